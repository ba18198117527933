/* A SPIR-V module as SPIRV-Tools divides it: instructions, and their logical operands. */
#ifndef SMVIEW_VALUES_SPIRV_H
#define SMVIEW_VALUES_SPIRV_H

#include "values/value.h"

enum { SPIRV_HEADER_WORDS = 5 };
enum { OP_NAME = 5, OP_STRING = 7, OP_LINE = 8, OP_FUNCTION = 54, OP_NO_LINE = 317 };

/* Part of the disassembly. */
typedef struct {
    uint32_t at;
    uint32_t length;
} spirv_text;

typedef enum {
    SPIRV_LITERAL,
    SPIRV_REFERENCE,
    SPIRV_RESULT_TYPE,
    SPIRV_RESULT_ID,
    SPIRV_STRING
} spirv_role;

typedef struct {
    uint32_t word; /* counted from the module's start, like all here */
    uint32_t word_count;
    spirv_role role;
    const char *noun;
    spirv_text text;
} spirv_operand;

typedef struct {
    uint32_t word;
    uint32_t first_operand;
    uint16_t operand_count;
    uint16_t opcode;
    spirv_text text;
} spirv_instruction;

typedef struct {
    uint32_t id;
    uint32_t instruction;
} spirv_mention;

/* Sorted by id. */
typedef ARRAY(spirv_mention) spirv_index;

/* A function, or what comes before the first. Its function's handle is its number. */
typedef struct {
    uint32_t word, end_word;
    uint32_t first, end; /* instructions */
    uint32_t id;         /* of a function */
    const char *path;
} spirv_piece;

typedef struct {
    packed_value value; /* its words are little-endian, whatever the file's were */
    bool big_endian;
    ARRAY(spirv_instruction) instructions;
    ARRAY(spirv_operand) operands;
    spirv_index definitions, names;
    ARRAY(spirv_piece) pieces;
    const char *disassembly;
    uint32_t sound_words; /* those before the fault, or all */
    smv_error fault;
} spirv_module;

/* The first five are the words of the header. */
typedef enum {
    SPIRV_MAGIC,
    SPIRV_VERSION,
    SPIRV_GENERATOR,
    SPIRV_BOUND,
    SPIRV_SCHEMA,
    SPIRV_HEADER,
    SPIRV_BODY,
    SPIRV_INSTRUCTION,
    SPIRV_LINE, /* an OpLine or OpNoLine, inside the instruction that it precedes */
    SPIRV_OPCODE,
    SPIRV_WORD_COUNT,
    SPIRV_INPUTS,
    SPIRV_OPERAND,
} spirv_kind;

/* Fills in all but `pieces`. Damage after the header is no failure: it goes in `fault`. */
smv_status spirv_parse(spirv_module *module, span input, smv_error *error);
void spirv_parse_free(spirv_module *module);

static inline uint32_t spirv_word(const spirv_module *module, uint32_t word)
{
    return span_u32(value_bytes(&module->value), (uint64_t)word * 4);
}

static inline uint32_t spirv_word_count(const spirv_module *module,
                                        const spirv_instruction *instruction)
{
    return spirv_word(module, instruction->word) >> 16;
}

static inline bool spirv_is_line(const spirv_instruction *instruction)
{
    return instruction->opcode == OP_LINE || instruction->opcode == OP_NO_LINE;
}

/* The instruction that `index` has for `id`, or NULL. */
const spirv_instruction *spirv_look_up(const spirv_module *module, const spirv_index *index,
                                       uint32_t id);
/* The string of the OpName or OpString that `index` has for `id`, or NULL. */
const char *spirv_string_of(const spirv_module *module, const spirv_index *index, uint32_t id);
/* Whether the operand names something that is defined elsewhere. */
bool spirv_is_reference(const spirv_operand *operand);

/* Without its "Op". */
const char *spirv_opcode_name(uint16_t opcode);

void spirv_describe(const decoded_map *map, const smv_field *field, smv_description *description);

#endif
