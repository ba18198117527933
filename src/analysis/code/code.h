/* The inside of an smv_code. */
#ifndef SMVIEW_ANALYSIS_CODE_CODE_H
#define SMVIEW_ANALYSIS_CODE_CODE_H

#include "arch/instructions_idioms.h"
#include "model/file.h"
#include "smview/code.h"

/* How far the code has been cut into instructions. */
typedef struct {
    uint32_t bytes;
    uint32_t rows;
    bool in_doubt;
} code_progress;

typedef struct {
    uint32_t offset;
    int32_t shift;
} code_row;

struct smv_code {
    smv_file *file;
    const format_unit *unit;
    decoder *reader; /* for the unit's machine, in the mode below */
    bool thumb;

    uint64_t address;
    uint64_t origin; /* what operands count from: 0, or in an object file the section's start */
    span bytes;
    smv_frame frame;
    fixed_stack stack;
    ARRAY(code_row) rows; /* by offset */
    ARRAY(smv_instruction) instructions;
    code_progress done;
};

/* Fills in the three target members of `text`. */
void code_name_target(const smv_code *code, const smv_instruction *instruction, reference refers,
                      smv_instruction_text *text);

#endif
