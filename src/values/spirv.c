/* A SPIR-V module as fields: functions, then instructions, then operands. */
#include "values/spirv.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

typedef struct {
    const spirv_module *module;
    const spirv_piece *piece;
    const map_sink *sink;
    smv_status status;
} spirv_reporter;

static uint32_t bit_of(const spirv_reporter *r, uint32_t word)
{
    return (word - r->piece->word) * 32;
}

/* A field without a width is a branch. */
static void report(spirv_reporter *r, spirv_kind kind, smv_group group, smv_field field)
{
    field.kind = (uint16_t)kind;
    field.group = (uint8_t)group;
    field.row = SMV_NONE;
    field.leaf = field.width > 0;
    field.value =
        value_of_bits(value_bytes(&r->module->value), r->piece->word * 32 + field.bit, field.width);
    if (r->status == SMV_OK)
        r->status = r->sink->field(r->sink->context, &field);
}

static void end_branch(const spirv_reporter *r)
{
    if (r->status == SMV_OK)
        r->sink->end_branch(r->sink->context);
}

static void report_operand(spirv_reporter *r, const spirv_operand *operand, smv_group group,
                           const char *name, uint32_t number)
{
    const spirv_module *module = r->module;
    smv_field field = {.name = name,
                       .number = number,
                       .bit = bit_of(r, operand->word),
                       .width = operand->word_count * 32};
    const spirv_instruction *definition =
        spirv_is_reference(operand)
            ? spirv_look_up(module, &module->definitions, spirv_word(module, operand->word))
            : NULL;
    if (definition && definition->word >= r->piece->word && definition->word < r->piece->end_word) {
        field.link_bit = bit_of(r, definition->word);
        field.link_width = spirv_word_count(module, definition) * 32;
    }
    report(r, SPIRV_OPERAND, group, field);
}

static void report_words(spirv_reporter *r, const spirv_instruction *instruction)
{
    bool line = spirv_is_line(instruction);
    uint32_t bit = bit_of(r, instruction->word);
    smv_group group = line ? SMV_GROUP_LINES : SMV_GROUP_ROWS;
    report(r, SPIRV_OPCODE, group, (smv_field){.name = "opcode", .bit = bit, .width = 16});
    report(r, SPIRV_WORD_COUNT, group,
           (smv_field){.name = "word_count", .bit = bit + 16, .width = 16});
    uint32_t inputs = 0;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        const spirv_operand *operand = &r->module->operands.items[instruction->first_operand + i];
        if (!inputs && operand->role == SPIRV_RESULT_TYPE) {
            report_operand(r, operand, SMV_GROUP_PROLOGUE, "result_type", 0);
        } else if (!inputs && operand->role == SPIRV_RESULT_ID) {
            report_operand(r, operand, SMV_GROUP_DERIVED, "result_id", 0);
        } else {
            group = line                          ? SMV_GROUP_LINES
                    : spirv_is_reference(operand) ? SMV_GROUP_REGISTERS
                                                  : SMV_GROUP_SLOTS;
            if (!inputs)
                report(r, SPIRV_INPUTS, group,
                       (smv_field){.name = "operands", .bit = bit_of(r, operand->word)});
            report_operand(r, operand, group, NULL, inputs++);
        }
    }
    if (inputs)
        end_branch(r);
}

static void report_header(spirv_reporter *r)
{
    static const char *const names[SPIRV_HEADER_WORDS] = {"magic", "version", "generator", "bound",
                                                          "schema"};
    report(r, SPIRV_HEADER, SMV_GROUP_HEADER, (smv_field){.name = "header"});
    for (spirv_kind word = 0; word < SPIRV_HEADER; word++)
        report(r, word, SMV_GROUP_HEADER,
               (smv_field){.name = names[word], .bit = bit_of(r, word), .width = 32});
    end_branch(r);
}

static void report_body(spirv_reporter *r)
{
    const spirv_instruction *next = r->module->instructions.items + r->piece->first;
    const spirv_instruction *end = r->module->instructions.items + r->piece->end;
    report(r, SPIRV_BODY, SMV_GROUP_ROWS,
           (smv_field){.name = r->piece->path, .bit = bit_of(r, next->word)});
    for (uint32_t number = 0; next < end && r->status == SMV_OK; number++) {
        smv_field field = {.number = number, .bit = bit_of(r, next->word)};
        report(r, SPIRV_INSTRUCTION, SMV_GROUP_ROWS, field);
        if (spirv_is_line(next) && next + 1 < end && !spirv_is_line(next + 1)) {
            field.name = "line";
            report(r, SPIRV_LINE, SMV_GROUP_LINES, field);
            report_words(r, next++);
            end_branch(r);
        }
        report_words(r, next++);
        end_branch(r);
    }
    end_branch(r);
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    const spirv_module *module = unit->state;
    spirv_reporter r = {module, &module->pieces.items[function->handle], sink, SMV_OK};
    uint64_t start = (uint64_t)r.piece->word * 4;
    if (sink->bytes)
        r.status = sink->bytes(sink->context,
                               span_clip(value_bytes(&module->value), start, function->size), start,
                               start);
    if (sink->field && function->handle == 0)
        report_header(&r);
    if (sink->field && r.piece->first < r.piece->end)
        report_body(&r);
    if (r.status != SMV_OK || module->fault.status == SMV_OK ||
        function->handle + 1 < module->pieces.count)
        return r.status;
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
