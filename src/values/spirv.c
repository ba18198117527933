/* A SPIR-V module as fields: functions, then instructions, then operands. */
#include "values/spirv.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

enum {
    HEADER_GROUP = SMV_GROUP_PLAIN,
    TYPE_GROUP,
    INSTRUCTION_GROUP,
    REFERENCE_GROUP,
    LITERAL_GROUP,
    LINE_GROUP,
    RESULT_GROUP,
};

/* Labels depend on the instruction, so spirv_describe() makes them. */
static const field_kind kinds[] = {
    [SPIRV_MAGIC] = {"magic", NULL, GROUP_OF_PARENT, 32},
    [SPIRV_VERSION] = {"version", NULL, GROUP_OF_PARENT, 32},
    [SPIRV_GENERATOR] = {"generator", NULL, GROUP_OF_PARENT, 32},
    [SPIRV_BOUND] = {"bound", NULL, GROUP_OF_PARENT, 32},
    [SPIRV_SCHEMA] = {"schema", NULL, GROUP_OF_PARENT, 32},
    [SPIRV_HEADER] = {"header", NULL, HEADER_GROUP, 0},
    [SPIRV_BODY] = {"body", NULL, INSTRUCTION_GROUP, 0},
    [SPIRV_INSTRUCTION] = {NULL, NULL, INSTRUCTION_GROUP, 0},
    [SPIRV_LINE] = {"line", NULL, LINE_GROUP, 0},
    [SPIRV_OPCODE] = {"opcode", NULL, INSTRUCTION_GROUP, 16},
    [SPIRV_WORD_COUNT] = {"word_count", NULL, INSTRUCTION_GROUP, 16},
    [SPIRV_INPUTS] = {"operands", NULL, GROUP_OF_PARENT, 0},
    [SPIRV_OPERAND] = {NULL, NULL, GROUP_OF_PARENT, 0},
};

typedef struct {
    field_writer out;
    const spirv_module *module;
    const spirv_piece *piece;
} spirv_reporter;

static uint32_t bit_of(const spirv_reporter *r, uint32_t word)
{
    return (word - r->piece->word) * 32;
}

static smv_field field_in(const spirv_reporter *r, spirv_kind kind, unsigned group)
{
    smv_field field = field_of(&r->out, kind);
    field.group = (uint8_t)group;
    return field;
}

static void report_operand(spirv_reporter *r, const spirv_operand *operand, unsigned group,
                           const char *name, uint32_t number)
{
    const spirv_module *module = r->module;
    smv_field field = field_in(r, SPIRV_OPERAND, group);
    field.name = name;
    field.number = number;
    const spirv_instruction *definition =
        spirv_is_reference(operand)
            ? spirv_look_up(module, &module->definitions, spirv_word(module, operand->word))
            : NULL;
    if (definition && definition->word >= r->piece->word && definition->word < r->piece->end_word)
        field = field_linked(field, (field_link){bit_of(r, definition->word),
                                                 spirv_word_count(module, definition) * 32});
    field_put_leaf(&r->out, field, operand->word_count * 32);
}

static void report_words(spirv_reporter *r, const spirv_instruction *instruction)
{
    bool line = spirv_is_line(instruction);
    unsigned group = line ? LINE_GROUP : INSTRUCTION_GROUP;
    for (spirv_kind kind = SPIRV_OPCODE; kind <= SPIRV_WORD_COUNT; kind++)
        field_put_leaf(&r->out, field_in(r, kind, group), kinds[kind].width);
    uint32_t inputs = 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const spirv_operand *operand = &r->module->operands.items[instruction->first_operand + i];
        if (!inputs && operand->role == SPIRV_RESULT_TYPE) {
            report_operand(r, operand, TYPE_GROUP, "result_type", 0);
        } else if (!inputs && operand->role == SPIRV_RESULT_ID) {
            report_operand(r, operand, RESULT_GROUP, "result_id", 0);
        } else {
            group = line                          ? LINE_GROUP
                    : spirv_is_reference(operand) ? REFERENCE_GROUP
                                                  : LITERAL_GROUP;
            if (!inputs)
                field_put_branch(&r->out, field_in(r, SPIRV_INPUTS, group));
            report_operand(r, operand, group, NULL, inputs++);
        }
    }
    if (inputs)
        field_end(&r->out);
}

static void report_header(field_writer *out)
{
    field_begin(out, SPIRV_HEADER);
    for (spirv_kind word = 0; word < SPIRV_HEADER; word++)
        field_fixed(out, word);
    field_end(out);
}

static void report_body(spirv_reporter *r)
{
    field_writer *out = &r->out;
    const spirv_instruction *next = r->module->instructions.items + r->piece->first;
    const spirv_instruction *end = r->module->instructions.items + r->piece->end;
    smv_field body = field_of(out, SPIRV_BODY);
    body.name = r->piece->path;
    field_put_branch(out, body);
    for (uint32_t number = 0; next < end && out->status == SMV_OK; number++) {
        field_put_branch(out, field_numbered(out, SPIRV_INSTRUCTION, number));
        if (spirv_is_line(next) && next + 1 < end && !spirv_is_line(next + 1)) {
            field_begin(out, SPIRV_LINE);
            report_words(r, next++);
            field_end(out);
        }
        report_words(r, next++);
        field_end(out);
    }
    field_end(out);
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    const spirv_module *module = unit->state;
    const spirv_piece *piece = &module->pieces.items[function->handle];
    uint64_t start = (uint64_t)piece->word * 4;
    span bytes = span_clip(value_bytes(&module->value), start, function->size);
    spirv_reporter r = {field_writer_over(sink, kinds, bytes), module, piece};
    if (sink->bytes)
        r.out.status = sink->bytes(sink->context, bytes, start, start);
    if (sink->field && function->handle == 0)
        report_header(&r.out);
    if (sink->field && piece->first < piece->end)
        report_body(&r);
    if (r.out.status != SMV_OK || module->fault.status == SMV_OK ||
        function->handle + 1 < module->pieces.count)
        return r.out.status;
    *error = module->fault;
    error->bit = bit_of(&r, module->sound_words);
    return error->status;
}

/* A function takes the OpLine before it along. */
static bool divide(spirv_module *module)
{
    spirv_piece piece = {.path = "declarations"};
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        const spirv_instruction *instruction = &module->instructions.items[i];
        if (instruction->opcode != OP_FUNCTION)
            continue;
        piece.end = i - (i > 0 && spirv_is_line(instruction - 1));
        piece.end_word = module->instructions.items[piece.end].word;
        if (!ARRAY_PUSH(&module->pieces, piece))
            return false;
        piece = (spirv_piece){
            .word = piece.end_word,
            .first = piece.end,
            .id = spirv_word(module, instruction->word + 2),
            .path = value_text(&module->value, "functions/%" PRIu32, module->pieces.count - 1)};
    }
    piece.end = module->instructions.count;
    piece.end_word = module->value.bytes.count / 4;
    return ARRAY_PUSH(&module->pieces, piece);
}

static smv_status open_module(format_unit *unit, span input, const smv_options *options,
                              smv_error *error)
{
    (void)options;
    spirv_module *module = value_begin(unit, sizeof *module);
    if (!module)
        return error_no_memory(error);
    smv_status status = spirv_parse(module, input, error);
    if (status != SMV_OK)
        return status;
    packed_value *value = &module->value;
    value->out_of_memory |= !divide(module);
    for (uint32_t i = 0; i < module->pieces.count; i++) {
        const spirv_piece *piece = &module->pieces.items[i];
        format_function function = {
            .handle = i, .size = (uint64_t)(piece->end_word - piece->word) * 4, .has_map = true};
        value->out_of_memory |= !ARRAY_PUSH(&unit->functions, function);
    }
    uint32_t version = spirv_word(module, SPIRV_VERSION);
    snprintf(unit->part.version, sizeof unit->part.version, "%" PRIu32 ".%" PRIu32,
             version >> 16 & 0xff, version >> 8 & 0xff);
    value_find_text(value, "version", "version", unit->part.version);
    value_find_text(value, "byte_order",
                    module->big_endian ? "byte order (words are shown swapped)" : "byte order",
                    module->big_endian ? "big" : "little");
    value_find_number(value, "function_count", "functions", (int64_t)module->pieces.count - 1);
    value_find_number(value, "instruction_count", "instructions", module->instructions.count);
    return value_finish(unit, error);
}

static void close_module(format_unit *unit)
{
    spirv_module *module = unit->state;
    if (module) {
        spirv_parse_free(module);
        free(module->pieces.items);
    }
    value_close(unit);
}

static smv_status read_string(const format_unit *unit, const format_function *function,
                              format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    (void)error;
    const spirv_module *module = unit->state;
    uint32_t id = module->pieces.items[function->handle].id;
    const char *name = function->handle ? spirv_string_of(module, &module->names, id)
                                        : "(header and declarations)";
    if (which == FORMAT_NAME && !name)
        snprintf(text, SMV_MAX_NAME, "%%%" PRIu32, id);
    else
        snprintf(text, SMV_MAX_NAME, "%.*s", SMV_MAX_NAME - 1, which == FORMAT_NAME ? name : "");
    return SMV_OK;
}

const format spirv_format = {
    .name = "spirv",
    .title = "SPIR-V",
    .open_raw = open_module,
    .close = close_module,
    .string = read_string,
    .decode = decode,
    .describe = spirv_describe,
};
