/* How the browser and `lookup` put an answer into words. Escape the result. */
#ifndef SMVIEW_TEXT_ANSWER_H
#define SMVIEW_TEXT_ANSWER_H

#include "smview/lookup.h"
#include "support/phrase.h"

/*
 * "+0x50 is not a safepoint: it lies between +0x2a and +0x51". It does not name the function, nor
 * repeat `how` unless that is all there is to say (SMV_OUTSIDE).
 */
void answer_sentence(phrase *words, const smv_answer *answer);

#endif
