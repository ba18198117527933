/* Another question of the same kind as one that was asked. */
#ifndef SMVIEW_TEACH_QUIZ_FRESH_H
#define SMVIEW_TEACH_QUIZ_FRESH_H

#include "teach/quiz/question.h"
#include "teach/quiz/specimen.h"

typedef struct {
    question asked;
    smv_file *file; /* that has its map */
    uint32_t function;
    specimen own;
} fresh_question;

/*
 * `like` is about a map of `file`. The new one is about a made-up map if the format has an encoder,
 * and otherwise about another place in `file`. `value` is NULL, or the "KIND VALUE" that `file`
 * explains, whose digits then change. For a fault, one is planted in a map of `file`. Its answer is
 * not `avoided`. False if none was found. Free `made->own` whatever the result.
 */
bool fresh_find(fresh_question *made, const question *like, smv_file *file, const char *value,
                const quiz_answer *avoided, dice *d);

#endif
