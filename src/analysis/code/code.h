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

/* The form of an instruction, as in `outline`, and whether those of that form are jumps. */
typedef struct {
    uint64_t form;
    bool jumps;
} code_form;

/* What the search for callees has worked out. Each part is made when it is first needed. */
typedef struct {
    code_form *forms;
    bool landings_found;
    ARRAY(uint32_t) landings; /* the offsets that the function's own jumps lead to, in order */
    const image *listed;
    ARRAY(image_symbol) symbols; /* of that image, by name */
} code_memo;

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
    code_memo memo;
};

/*
 * Decodes the instruction with that index, which is readable. Its addresses count from `origin`.
 * The result is good until the handle's next use.
 */
decoded code_decode(const smv_code *code, uint32_t index);

/* Fills in the three target members of `text`. */
void code_name_target(const smv_code *code, const smv_instruction *place, reference refers,
                      smv_instruction_text *text);

/* Gives smv_file_failure() a lack of memory, which has made an answer wrong. */
void code_lacks_memory(const smv_code *code);

#endif
