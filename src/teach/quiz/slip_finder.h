/* What the slips of numbers and those of locations share. */
#ifndef SMVIEW_TEACH_QUIZ_SLIP_FINDER_H
#define SMVIEW_TEACH_QUIZ_SLIP_FINDER_H

#include "teach/quiz/fields.h"
#include "teach/quiz/slips.h"

extern const char slip_of_tag[], slip_of_index[], slip_of_zero[], slip_of_order[],
    slip_of_index_order[], slip_of_unsigned[], slip_of_row[];

void slips_add(slip_list *slips, const question *q, slip_kind kind, const char *words,
               const quiz_answer *answer);
void slips_add_number(slip_list *slips, const question *q, slip_kind kind, const char *words,
                      int64_t number);
/* The value of a cell, read from its other end. */
uint64_t slips_reversed(const smv_map *map, uint32_t cell);

void slips_of_places(const question *q, slip_list *slips);

#endif
