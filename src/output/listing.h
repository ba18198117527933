/* Instructions in words, and their order among the safepoints. */
#ifndef SMVIEW_OUTPUT_LISTING_H
#define SMVIEW_OUTPUT_LISTING_H

#include <stdio.h>

#include "output/json.h"
#include "smview/code.h"

/* A walk through a function's instructions and rows together. Start it with the rest all zero. */
typedef struct {
    const smv_code *code; /* NULL for rows alone */
    const smv_meaning *meaning;
    uint32_t instructions_done;
    uint32_t rows_done;
} listing;

typedef enum { LISTING_END, LISTING_INSTRUCTION, LISTING_ROW } listing_step;

/* What comes next, and its index. A row comes after the instruction that it ends or is inside. */
listing_step listing_next(listing *walk, uint32_t *index);

/* Prints "+0x25     37  call    0x4a10  ; shop.main()", escaped, without a newline. */
void listing_print_instruction(printer *out, smv_code *code, uint32_t instruction);
void listing_put_instruction(FILE *stream, smv_code *code, uint32_t instruction);
/* The same as an element of a JSON array. */
void listing_put_json(json_writer *json, smv_arch arch, smv_code *code, uint32_t instruction);

#endif
