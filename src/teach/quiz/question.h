/* A question about a map. It stores no answer of anyone's: the decoder gives it. */
#ifndef SMVIEW_TEACH_QUIZ_QUESTION_H
#define SMVIEW_TEACH_QUIZ_QUESTION_H

#include "smview/verify.h"
#include "teach/quiz/answer.h"
#include "teach/quiz/excerpt.h"

typedef enum {
    ASK_VALUE, /* of a field */
    ASK_SIGNED,
    ASK_WIDTH,
    ASK_NAMES,
    ASK_ROLE, /* of a row */
    ASK_LINE,
    ASK_PROBES, /* of the whole map */
    ASK_FAULT,  /* of a row, against the code */
} question_kind;

typedef struct {
    const smv_map *map; /* read with its fields */
    const smv_part *part;
    question_kind kind;
    uint32_t field; /* or that of the row; SMV_NONE for neither */
    uint32_t row;
    smv_role role;
    uint64_t sought;
    /* For ASK_FAULT: the function of the verifier's file whose code goes with `map`. */
    smv_verifier *verifier;
    uint32_t function;
    /* The rest is worked out. */
    quiz_answer right;
    uint32_t bits[ANSWER_MAX_PLACES]; /* that name its places */
} question;

/* Works out the answer, given what stands before it in `q`. SMV_UNSUPPORTED if it is not known. */
smv_status question_solve(question *q, smv_error *error);
/* The same for the value of an @ask, given `map`, `part`, `row` and what ASK_FAULT needs. */
smv_status question_parse(question *q, const char *asked, smv_error *error);

void question_put(strbuf *words, const question *q);
void question_put_answer(strbuf *words, const question *q);
/* Adds the fields that are needed to answer it, or none if that takes the whole map. */
void question_pick_bits(const question *q, excerpt_choice *bits);

#endif
