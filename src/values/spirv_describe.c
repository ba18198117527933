/* Each field of a SPIR-V module in words, from its own numbers. */
#include <inttypes.h>

#include "base/search.h"
#include "values/spirv.h"

enum { LONGEST_QUOTE = 400, LONGEST_NAME = 60 };

typedef struct {
    const spirv_module *module;
    const spirv_piece *piece;
    const smv_field *field;
    uint32_t word;
    strbuf label, summary, why;
} spirv_describer;

static void add_text(const spirv_describer *t, strbuf *words, spirv_text text)
{
    bool cut = text.length > LONGEST_QUOTE;
    strbuf_add(words, "%.*s%s", cut ? LONGEST_QUOTE : (int)text.length,
               t->module->disassembly + text.at, cut ? "…" : "");
}

static const spirv_instruction *instruction_at(const spirv_describer *t)
{
    const spirv_instruction *all = t->module->instructions.items;
    uint32_t next;
    SEARCH(next, t->piece->first + 1, t->piece->end, all[next].word <= t->word);
    return &all[next - 1];
}

static const spirv_operand *operand_at(const spirv_describer *t,
                                       const spirv_instruction *instruction)
{
    const spirv_operand *first = &t->module->operands.items[instruction->first_operand];
    if (t->field->name)
        return first->word == t->word ? first : first + 1;
    /* Inputs are numbered from after the result type and id. */
    const spirv_operand *inputs = first + (first->role == SPIRV_RESULT_TYPE);
    return inputs + (inputs->role == SPIRV_RESULT_ID) + t->field->number;
}

static void tell_header_word(spirv_describer *t)
{
    static const char *const labels[] = {"magic number", "version", "generator", "id bound",
                                         "schema"};
    uint32_t value = (uint32_t)t->field->value;
    strbuf_add(&t->label, "%s", labels[t->word]);
    const char *lesson = "It is reserved, and 0";
    if (t->word == SPIRV_MAGIC) {
        strbuf_add(&t->summary, "SPIR-V, %s-endian", t->module->big_endian ? "big" : "little");
        lesson = t->module->big_endian
                     ? "The file has the bytes of every word reversed; they are shown swapped back"
                     : "The order of its bytes is that of every word";
    } else if (t->word == SPIRV_VERSION) {
        strbuf_add(&t->summary, "%" PRIu32 ".%" PRIu32, value >> 16 & 0xff, value >> 8 & 0xff);
        lesson = "Bits 16–23 are the major version and bits 8–15 the minor";
    } else if (t->word == SPIRV_GENERATOR) {
        strbuf_add(&t->summary, "tool %" PRIu32 ", its version %" PRIu32, value >> 16,
                   value & 0xffff);
        lesson = "The high half is the tool's number in Khronos's registry";
    } else {
        strbuf_add(&t->summary, "%" PRIu32, value);
        if (t->word == SPIRV_BOUND)
            lesson = "Every id is above 0 and below it";
    }
    strbuf_add(&t->why, "%s: word %" PRIu32 " = 0x%08" PRIx32 " → %s. %s", t->label.text, t->word,
               value, t->summary.text, lesson);
}

static void add_place(const spirv_describer *t, strbuf *words, const spirv_instruction *line)
{
    const spirv_module *module = t->module;
    if (line->opcode == OP_NO_LINE) {
        strbuf_add(words, "no source line");
        return;
    }
    uint32_t id = spirv_word(module, line->word + 1);
    const char *file = spirv_string_of(module, &module->definitions, id);
    if (file)
        strbuf_add(words, "%.*s", LONGEST_QUOTE / 4, file);
    else
        strbuf_add(words, "%%%" PRIu32, id);
    strbuf_add(words, ":%" PRIu32 ":%" PRIu32, spirv_word(module, line->word + 2),
               spirv_word(module, line->word + 3));
}

static void tell_instruction(spirv_describer *t, const spirv_instruction *first)
{
    uint32_t count = spirv_word_count(t->module, first);
    const spirv_instruction *own = first + (t->field->width > count * 32);
    count = spirv_word_count(t->module, own);
    strbuf_add(&t->label, "instruction %" PRIu32, t->field->number);
    add_text(t, &t->summary, own->text);
    strbuf_add(&t->why, "%" PRIu32 " word%s from word %" PRIu32, count, plural(count), own->word);
    if (own != first) {
        strbuf_add(&t->why, ", at ");
        add_place(t, &t->why, first);
    }
    strbuf_add(&t->why, ": %s", t->summary.text);
}

static void tell_operand(spirv_describer *t, const spirv_instruction *instruction)
{
    const spirv_module *module = t->module;
    const spirv_operand *operand = operand_at(t, instruction);
    uint32_t value = spirv_word(module, operand->word);
    bool defines = operand->role == SPIRV_RESULT_ID;
    bool refers = spirv_is_reference(operand);
    strbuf_add(&t->label, "%s", operand->noun);
    add_text(t, &t->summary, operand->text);
    const char *name = defines || refers ? spirv_string_of(module, &module->names, value) : NULL;
    if (name)
        strbuf_add(&t->summary, " (%.*s)", LONGEST_NAME, name);
    if (operand->word_count == 1)
        strbuf_add(&t->why, "%s: word %" PRIu32 " = 0x%" PRIx32 " → %s", t->label.text, t->word,
                   value, t->summary.text);
    else
        strbuf_add(&t->why, "%s: words %" PRIu32 "–%" PRIu32 " → %s", t->label.text, t->word,
                   t->word + operand->word_count - 1, t->summary.text);
    const spirv_instruction *definition =
        refers ? spirv_look_up(module, &module->definitions, value) : NULL;
    if (definition) {
        strbuf_add(&t->why, ", defined at word %" PRIu32 ": ", definition->word);
        add_text(t, &t->why, definition->text);
    } else if (refers) {
        strbuf_add(&t->why, ", which no instruction defines");
    } else if (defines) {
        strbuf_add(&t->why, ". Other instructions know this result by that number");
    } else if (operand->role == SPIRV_STRING) {
        strbuf_add(&t->why,
                   ". Four bytes a word, lowest first, then a NUL and zeros to the word's end");
    } else if (operand->word_count > 1) {
        strbuf_add(&t->why, ". Its type is wider than a word; the low word comes first");
    }
}

static void tell_part(spirv_describer *t, const spirv_instruction *instruction)
{
    uint64_t value = t->field->value;
    switch (t->field->kind) {
    case SPIRV_INSTRUCTION:
        tell_instruction(t, instruction);
        break;
    case SPIRV_LINE:
        strbuf_add(&t->label, "line");
        add_place(t, &t->summary, instruction);
        strbuf_add(&t->why, "line: ");
        add_text(t, &t->why, instruction->text);
        strbuf_add(&t->why, " → %s, for what follows, up to the next such mark or the block's end",
                   t->summary.text);
        break;
    case SPIRV_OPCODE:
        strbuf_add(&t->label, "opcode");
        strbuf_add(&t->summary, "Op%s", spirv_opcode_name(instruction->opcode));
        strbuf_add(&t->why, "opcode: the low half of word %" PRIu32 " = %" PRIu64 " → %s", t->word,
                   value, t->summary.text);
        break;
    case SPIRV_WORD_COUNT:
        strbuf_add(&t->label, "word count");
        strbuf_add(&t->summary, "%" PRIu64, value);
        strbuf_add(&t->why,
                   "word count: the high half of word %" PRIu32 " = %" PRIu64
                   ", that word included → the next instruction is at word %" PRIu64,
                   t->word, value, t->word + value);
        break;
    case SPIRV_INPUTS:
        strbuf_add(&t->label, "operands");
        strbuf_add(&t->summary, "%" PRIu32 " word%s", t->field->width / 32,
                   plural(t->field->width / 32));
        strbuf_add(&t->why, "operands: the inputs of Op%s, in %s. The grammar says where each ends",
                   spirv_opcode_name(instruction->opcode), t->summary.text);
        break;
    default:
        tell_operand(t, instruction);
    }
}

void spirv_describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    const spirv_module *module = map->unit->state;
    const spirv_piece *piece = &module->pieces.items[map->function->handle];
    spirv_describer t = {module,
                         piece,
                         field,
                         piece->word + field->bit / 32,
                         STRBUF(description->label),
                         STRBUF(description->summary),
                         STRBUF(description->explanation)};
    if (field->kind < SPIRV_HEADER) {
        tell_header_word(&t);
    } else if (field->kind == SPIRV_HEADER) {
        strbuf_add(&t.label, "header");
        strbuf_add(&t.summary, "%d words", SPIRV_HEADER_WORDS);
        strbuf_add(&t.why, "header: the only words that are not part of an instruction");
    } else if (field->kind == SPIRV_BODY) {
        const char *name = spirv_string_of(module, &module->names, piece->id);
        strbuf_add(&t.label, map->function->handle ? "function" : "declarations");
        if (map->function->handle)
            strbuf_add(&t.summary, "%%%" PRIu32 "%s%.*s, ", piece->id, name ? " " : "",
                       LONGEST_NAME, name ? name : "");
        strbuf_add(&t.summary, "%" PRIu32 " word%s", field->width / 32, plural(field->width / 32));
        strbuf_add(&t.why, "%s: %s from word %" PRIu32 ". %s", t.label.text, t.summary.text, t.word,
                   map->function->handle
                       ? "It runs from OpFunction to OpFunctionEnd"
                       : "Capabilities, names, decorations, types, constants and globals");
    } else {
        tell_part(&t, instruction_at(&t));
    }
}
