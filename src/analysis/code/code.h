/* The inside of an smv_code. */
#ifndef SMVIEW_ANALYSIS_CODE_CODE_H
#define SMVIEW_ANALYSIS_CODE_CODE_H

#include "arch/decoder.h"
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
    const architecture *arch;
    decoder *reader; /* for that machine, in the mode below */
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

/*
 * Decodes the instruction with that index, which is readable. Its addresses count from `origin`.
 * The result is good until the handle's next use.
 */
decoded code_decode(const smv_code *code, uint32_t index);

/* Fills in the three target members of `text`. */
void code_name_target(const smv_code *code, const smv_instruction *place, reference refers,
                      smv_instruction_text *text);

#endif
