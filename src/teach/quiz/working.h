/* An answer worked out step by step, each over the bits of one field. */
#ifndef SMVIEW_TEACH_QUIZ_WORKING_H
#define SMVIEW_TEACH_QUIZ_WORKING_H

#include "teach/quiz/question.h"

enum { MAX_WORKED_STEPS = 48 };

typedef struct {
    uint32_t field;  /* to show with it, or SMV_NONE */
    uint32_t offset; /* of the instruction or safepoint to show with it, or SMV_NONE */
    bool at_safepoint;
    char text[320];
} worked_step;

/* Steps past the limit are left out. All zero is empty. */
typedef struct {
    worked_step steps[MAX_WORKED_STEPS];
    unsigned count;
} working;

/* Adds the steps that lead to the answer, but not the answer itself. A field is worked once. */
void working_add(working *w, const question *q);
/* The same for the cells of one field. */
void working_add_field(working *w, const smv_map *map, const smv_part *part, uint32_t field);
/* A step for the caller to word. NULL if there is no room. */
worked_step *working_next_step(working *w, uint32_t field);

#endif
