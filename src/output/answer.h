/* How the browser and `lookup` put an answer into words. Escape the result. */
#ifndef SMVIEW_OUTPUT_ANSWER_H
#define SMVIEW_OUTPUT_ANSWER_H

#include "base/strbuf.h"
#include "smview/lookup.h"

/*
 * "+0x50 is not a safepoint: it lies between +0x2a and +0x51". It does not name the function, nor
 * repeat `how` unless that is all there is to say (SMV_OUTSIDE).
 */
void answer_sentence(strbuf *words, const smv_answer *answer);

/*
 * "[rbp-56] at 0x7ffe0fc8", or which inner frame saved a register and where. False, and no words,
 * if the text tells nothing of that use of an answer's row.
 */
bool answer_whereabouts(strbuf *words, smv_file *file, const smv_lookup *lookup, uint32_t answer,
                        const smv_use *use);

#endif
