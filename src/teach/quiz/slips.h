/* The usual ways to misread a map, each with the answer that it gives, and judging by them. */
#ifndef SMVIEW_TEACH_QUIZ_SLIPS_H
#define SMVIEW_TEACH_QUIZ_SLIPS_H

#include "teach/quiz/question.h"

typedef enum {
    SLIP_TAG,       /* for the value */
    SLIP_INDEX,     /* for the entry */
    SLIP_FROM_ZERO, /* counting entries */
    SLIP_FROM_ONE,  /* counting bits */
    SLIP_BIT_ORDER,
    SLIP_SIGN,
    SLIP_DIRECTION, /* of a bitmap */
    SLIP_UNITS,     /* bytes for slots */
    SLIP_GROUPS,    /* leaving out the tokens before a literal */
    SLIP_OTHER_ROW, /* or entry */
    SLIP_END_PROBES,
    SLIP_DIGITS, /* bits or hex typed as if they were decimal */
    SLIP_KIND_COUNT,
} slip_kind;

enum { MAX_SLIPS = 24 };

typedef struct {
    slip_kind kind;
    const char *words; /* they do not give the right answer away */
    quiz_answer answer;
} slip;

typedef struct {
    slip items[MAX_SLIPS];
    unsigned count;
} slip_list;

/* None has the right answer, and no two have the same: the likelier one is kept. */
void slips_list(const question *q, slip_list *slips);

/* Whether `typed` is right. If not, `why` names the slip or else says what can be said. */
bool question_accepts(const question *q, const char *typed, strbuf *why);

#endif
