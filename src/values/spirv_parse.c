/* Has SPIRV-Tools parse and disassemble a module, and ties its text to its words. */
#include <inttypes.h>
/* In C this header defines a variable, so no second file can include it. */
#include <spirv-tools/libspirv.h>
#include <stdlib.h>

#include "base/error.h"
#include "values/spirv.h"
#include "values/typed.h"

enum { MAGIC = 0x07230203 };

static const char *operand_noun(spv_operand_type_t type)
{
    static const char *const nouns[SPV_OPERAND_TYPE_NUM_OPERAND_TYPES] = {
        [SPV_OPERAND_TYPE_ID] = "id",
        [SPV_OPERAND_TYPE_TYPE_ID] = "result type",
        [SPV_OPERAND_TYPE_RESULT_ID] = "result id",
        [SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID] = "semantics id",
        [SPV_OPERAND_TYPE_SCOPE_ID] = "scope id",
        [SPV_OPERAND_TYPE_LITERAL_INTEGER] = "literal",
        [SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER] = "extended opcode",
        [SPV_OPERAND_TYPE_SPEC_CONSTANT_OP_NUMBER] = "operation",
        [SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER] = "number",
        [SPV_OPERAND_TYPE_LITERAL_STRING] = "string",
        [SPV_OPERAND_TYPE_SOURCE_LANGUAGE] = "language",
        [SPV_OPERAND_TYPE_EXECUTION_MODEL] = "execution model",
        [SPV_OPERAND_TYPE_ADDRESSING_MODEL] = "addressing model",
        [SPV_OPERAND_TYPE_MEMORY_MODEL] = "memory model",
        [SPV_OPERAND_TYPE_EXECUTION_MODE] = "execution mode",
        [SPV_OPERAND_TYPE_STORAGE_CLASS] = "storage class",
        [SPV_OPERAND_TYPE_DIMENSIONALITY] = "dimensions",
        [SPV_OPERAND_TYPE_SAMPLER_IMAGE_FORMAT] = "image format",
        [SPV_OPERAND_TYPE_DECORATION] = "decoration",
        [SPV_OPERAND_TYPE_BUILT_IN] = "built-in",
        [SPV_OPERAND_TYPE_CAPABILITY] = "capability",
        [SPV_OPERAND_TYPE_IMAGE] = "image mask",
        [SPV_OPERAND_TYPE_FP_FAST_MATH_MODE] = "fast-math mask",
        [SPV_OPERAND_TYPE_SELECTION_CONTROL] = "selection mask",
        [SPV_OPERAND_TYPE_LOOP_CONTROL] = "loop mask",
        [SPV_OPERAND_TYPE_FUNCTION_CONTROL] = "function mask",
        [SPV_OPERAND_TYPE_MEMORY_ACCESS] = "access mask",
    };
    return type < COUNT_OF(nouns) && nouns[type] ? nouns[type] : "enumerant";
}

static spirv_role role_of(spv_operand_type_t type)
{
    switch (type) {
    case SPV_OPERAND_TYPE_TYPE_ID:
        return SPIRV_RESULT_TYPE;
    case SPV_OPERAND_TYPE_RESULT_ID:
        return SPIRV_RESULT_ID;
    case SPV_OPERAND_TYPE_LITERAL_STRING:
        return SPIRV_STRING;
    case SPV_OPERAND_TYPE_ID:
    case SPV_OPERAND_TYPE_SCOPE_ID:
    case SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID:
        return SPIRV_REFERENCE;
    default:
        return SPIRV_LITERAL;
    }
}

const char *spirv_opcode_name(uint16_t opcode)
{
    return spvOpcodeString(opcode);
}

static spv_result_t keep_instruction(void *context, const spv_parsed_instruction_t *parsed)
{
    spirv_module *module = context;
    uint32_t word = module->sound_words;
    uint32_t number = module->instructions.count;
    spirv_instruction instruction = {
        word, module->operands.count, parsed->num_operands, parsed->opcode, {0, 0}};
    bool kept = ARRAY_PUSH(&module->instructions, instruction);
    for (const spv_parsed_operand_t *each = parsed->operands;
         each < parsed->operands + parsed->num_operands; each++)
        kept &= ARRAY_PUSH(&module->operands, (spirv_operand){word + each->offset,
                                                              each->num_words,
                                                              role_of(each->type),
                                                              operand_noun(each->type),
                                                              {0, 0}});
    if (parsed->result_id)
        kept &= ARRAY_PUSH(&module->definitions, (spirv_mention){parsed->result_id, number});
    if (parsed->opcode == OP_NAME)
        kept &= ARRAY_PUSH(&module->names, (spirv_mention){spirv_word(module, word + 1), number});
    module->sound_words += parsed->num_words;
    return kept ? SPV_SUCCESS : SPV_ERROR_OUT_OF_MEMORY;
}

static int compare_ids(const void *a, const void *b)
{
    uint32_t left = ((const spirv_mention *)a)->id;
    uint32_t right = ((const spirv_mention *)b)->id;
    return (left > right) - (left < right);
}

static void sort(spirv_index *index)
{
    if (index->count)
        qsort(index->items, index->count, sizeof *index->items, compare_ids);
}

const spirv_instruction *spirv_look_up(const spirv_module *module, const spirv_index *index,
                                       uint32_t id)
{
    spirv_mention wanted = {.id = id};
    const spirv_mention *found =
        index->count ? bsearch(&wanted, index->items, index->count, sizeof wanted, compare_ids)
                     : NULL;
    return found ? &module->instructions.items[found->instruction] : NULL;
}

const char *spirv_string_of(const spirv_module *module, const spirv_index *index, uint32_t id)
{
    const spirv_instruction *holder = spirv_look_up(module, index, id);
    if (!holder || (holder->opcode != OP_NAME && holder->opcode != OP_STRING))
        return NULL;
    /* The parser has seen the NUL, and to look for it at every use would be quadratic. */
    span text = span_from(value_bytes(&module->value), ((uint64_t)holder->word + 2) * 4);
    return span_u8(text, 0) ? (const char *)text.data : NULL;
}

bool spirv_is_reference(const spirv_operand *operand)
{
    return operand->role == SPIRV_REFERENCE || operand->role == SPIRV_RESULT_TYPE;
}

/* The next word of the line; a string may hold spaces and line ends. */
static spirv_text take_token(typed *rest)
{
    typed_take_while(rest, " ");
    size_t start = rest->at;
    if (typed_skip(rest, "\"")) {
        for (typed_take_until(rest, "\"\\"); typed_skip(rest, "\\"); typed_take_until(rest, "\"\\"))
            rest->at += typed_length(*rest) > 0;
    }
    typed_take_until(rest, " \n");
    return (spirv_text){(uint32_t)start, (uint32_t)(rest->at - start)};
}

/* A line is "[result =] opcode", then the other operands in order. */
static void tie_text(spirv_module *module)
{
    typed rest =
        typed_over((span){(const uint8_t *)module->disassembly, strlen(module->disassembly)});
    for (uint32_t i = 0; i < module->instructions.count; i++) {
        spirv_instruction *instruction = &module->instructions.items[i];
        spirv_text first = take_token(&rest);
        if (typed_skip(&rest, " ="))
            take_token(&rest);
        for (uint32_t n = 0; n < instruction->operand_count; n++) {
            spirv_operand *operand = &module->operands.items[instruction->first_operand + n];
            operand->text = operand->role == SPIRV_RESULT_ID ? first : take_token(&rest);
        }
        typed_take_until(&rest, "\n");
        instruction->text = (spirv_text){first.at, (uint32_t)rest.at - first.at};
        typed_skip(&rest, "\n");
    }
}

static smv_status run_tools(spirv_module *module, spv_context context, const uint32_t *words,
                            size_t count, smv_error *error)
{
    spv_diagnostic complaint = NULL;
    module->sound_words = SPIRV_HEADER_WORDS;
    spv_result_t parsed =
        spvBinaryParse(context, module, words, count, NULL, keep_instruction, &complaint);
    if (parsed != SPV_SUCCESS)
        error_format(&module->fault, SMV_DAMAGED, "the instruction at word %" PRIu32 ": %s",
                     module->sound_words, complaint ? complaint->error : "it cannot be parsed");
    spvDiagnosticDestroy(complaint);
    if (parsed == SPV_ERROR_OUT_OF_MEMORY)
        return error_no_memory(error);
    complaint = NULL;
    spv_text text = NULL;
    smv_status status = SMV_OK;
    if (spvBinaryToText(context, words, module->sound_words, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER,
                        &text, &complaint) != SPV_SUCCESS)
        status = error_set(error, SMV_UNSUPPORTED, "the header (version word 0x%08" PRIx32 "): %s",
                           words[1], complaint ? complaint->error : "SPIRV-Tools cannot read it");
    else if (!(module->disassembly = arena_copy(&module->value.text, text->str, text->length)))
        status = error_no_memory(error);
    spvTextDestroy(text);
    spvDiagnosticDestroy(complaint);
    return status;
}

smv_status spirv_parse(spirv_module *module, span input, smv_error *error)
{
    uint32_t first = span_u32(input, 0);
    module->big_endian = first == __builtin_bswap32(MAGIC);
    if (first != MAGIC && !module->big_endian)
        return error_set(error, SMV_UNSUPPORTED,
                         "not a SPIR-V binary: word 0 is 0x%08" PRIx32
                         ", not the magic number 0x%08x",
                         first, MAGIC);
    size_t count = input.size / 4;
    if (count < SPIRV_HEADER_WORDS)
        return error_set(error, SMV_DAMAGED, "word %zu: the header of %d words is cut short", count,
                         SPIRV_HEADER_WORDS);
    /* The tools misread strings unless the words are in this machine's order. */
    uint32_t *words = calloc(count, sizeof *words);
    for (size_t i = 0; words && i < count; i++) {
        words[i] =
            module->big_endian ? __builtin_bswap32(span_u32(input, 4 * i)) : span_u32(input, 4 * i);
        value_append_number(&module->value, words[i], 4);
    }
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    smv_status status = error_no_memory(error);
    if (words && context && !module->value.out_of_memory)
        status = run_tools(module, context, words, count, error);
    spvContextDestroy(context);
    free(words);
    if (status != SMV_OK)
        return status;
    if (input.size % 4 && module->fault.status == SMV_OK)
        error_format(&module->fault, SMV_DAMAGED,
                     "word %zu is cut short: it has %zu of its 4 bytes", count, input.size % 4);
    tie_text(module);
    sort(&module->definitions);
    sort(&module->names);
    return SMV_OK;
}

void spirv_parse_free(spirv_module *module)
{
    free(module->instructions.items);
    free(module->operands.items);
    free(module->definitions.items);
    free(module->names.items);
}
