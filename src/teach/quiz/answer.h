/* An answer to a question: a number, or a set of registers and slots. */
#ifndef SMVIEW_TEACH_QUIZ_ANSWER_H
#define SMVIEW_TEACH_QUIZ_ANSWER_H

#include "base/strbuf.h"
#include "smview/types.h"

enum { ANSWER_MAX_PLACES = 128 };

typedef struct {
    bool is_number;
    bool is_huge; /* `number` has the bits of one that is above INT64_MAX */
    int64_t number;
    smv_location places[ANSWER_MAX_PLACES];
    uint32_t count;
} quiz_answer;

/* Where it stands among the places, or SMV_NONE. */
uint32_t answer_find(const quiz_answer *answer, smv_location place);
/* False if there is no room. A place counts once. */
bool answer_add(quiz_answer *answer, smv_location place);
bool answer_equals(const quiz_answer *a, const quiz_answer *b);
/* "56", "rbx [rbp-40]", "none" */
void answer_put(strbuf *words, const quiz_answer *answer, smv_arch arch, const smv_frame *frame);

/* "81", "+0x51", "-40", "0b101" */
bool answer_read_number(const char *text, int64_t *number);
/*
 * Reads what a person typed: "56 bytes", "2+4 = 6", "RBX and rbp - 40", "none". A slot may go by
 * the frame's alias. False if it is neither, with the part that was not understood in `why`.
 */
bool answer_read(quiz_answer *answer, const char *text, smv_arch arch, const smv_frame *frame,
                 strbuf *why);

#endif
