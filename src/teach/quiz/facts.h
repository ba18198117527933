/* What one must be told, besides the bits, to answer a question. */
#ifndef SMVIEW_TEACH_QUIZ_FACTS_H
#define SMVIEW_TEACH_QUIZ_FACTS_H

#include "teach/quiz/question.h"

/* Adds the sentences that `words` does not have yet, each with a space after it. */
void facts_put(strbuf *words, const question *q);

/* "From bit 0, a register mask has rax rdx …", for masks of that width. */
void put_register_order(strbuf *words, const smv_part *part, uint32_t width);

#endif
