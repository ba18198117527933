/* Questions about what a row gets wrong. The verifier gives their answers. */
#ifndef SMVIEW_TEACH_QUIZ_FAULT_H
#define SMVIEW_TEACH_QUIZ_FAULT_H

#include "teach/quiz/fresh.h"
#include "teach/quiz/working.h"

/* The locations of the row's errors. SMV_UNSUPPORTED if there are none, as one may be unseen. */
smv_status fault_solve(question *q, smv_error *error);
/* A step for each instruction of the evidence. */
void fault_add_working(working *w, const question *q);
/* Why a location is not the answer. */
void fault_tell_of(const question *q, smv_location place, strbuf *why);

/*
 * Takes a root out of a row of some small function of `file`, which the verifier of `made->asked`
 * is for. Returns whether verifying finds that and nothing else; `made` has the question then.
 */
bool fault_plant(fresh_question *made, smv_file *file, dice *d);

#endif
