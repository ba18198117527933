/*
 * Where a call leads. This is stricter than the target in an instruction's text, which also names
 * what is merely referred to: a call through a variable has no callee, whatever that holds at
 * first.
 */
#ifndef SMVIEW_ANALYSIS_CODE_CALLEE_H
#define SMVIEW_ANALYSIS_CODE_CALLEE_H

#include "analysis/code/code.h"

/* It has an address, a symbol or both. The symbol lasts until smv_close(). */
typedef struct {
    const char *symbol; /* as a relocation or an import names it, or NULL */
    int64_t addend;     /* to the symbol */
    uint64_t address;   /* in the caller's image; 0 unless `located` */
    bool located;
} code_callee;

/* False unless the instruction calls a known place, or jumps to one outside its function. */
bool code_find_callee(smv_code *code, uint32_t index, code_callee *callee);
/* The same for the call that returns to `offset`. */
bool code_callee_before(smv_code *code, uint64_t offset, code_callee *callee);

typedef struct {
    const char *label, *raw; /* `raw` is "" for code without a name */
    uint32_t function;       /* the file's function that holds the callee, or SMV_NONE */
} callee_names;

/* Both names last until smv_close(), unless the label is `text`. */
callee_names code_name_callee(const smv_code *code, const code_callee *callee,
                              char text[SMV_MAX_NAME]);
/* The function that starts at `address`, or whose known size covers it; or SMV_NONE. */
uint32_t code_function_holding(const smv_code *code, uint64_t address);
/* What the code's image defines under that name, or NULL. One of them, if there are several. */
const image_symbol *code_symbol_named(smv_code *code, const char *name);

/* Whether the program leaves the slot as the loader filled it. Only its section's name tells. */
bool code_is_constant(const image *binary, uint64_t slot);

/* Whether the instruction may be a jump. Quicker than decoding it. */
bool code_may_jump(smv_code *code, uint32_t index);
/* Whether a direct jump of the function leads to an offset above `after`, up to `last`. */
bool code_is_jumped_into(smv_code *code, uint32_t after, uint32_t last);

#endif
