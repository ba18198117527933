#include "text/answer.h"

#include <inttypes.h>

static void add_neighbours(phrase *words, const smv_answer *answer)
{
    if (answer->before != SMV_NONE && answer->after != SMV_NONE)
        phrase_add(words, ": it lies between +0x%" PRIx64 " and +0x%" PRIx64, answer->before_offset,
                   answer->after_offset);
    else if (answer->before != SMV_NONE)
        phrase_add(words, ": it lies after the last, +0x%" PRIx64, answer->before_offset);
    else if (answer->after != SMV_NONE)
        phrase_add(words, ": it lies before the first, +0x%" PRIx64, answer->after_offset);
}

void answer_sentence(phrase *words, const smv_answer *answer)
{
    if (answer->verdict == SMV_OUTSIDE) {
        phrase_add(words, "%s", answer->how);
        return;
    }
    if (answer->verdict == SMV_SAFEPOINT) {
        phrase_add(words, "+0x%" PRIx64 " is a safepoint%s", answer->offset,
                   answer->ignored ? ", but it holds nothing, so the runtime treats it as absent"
                                   : "");
        return;
    }
    if (answer->error) {
        phrase_add(words, "no row was found before the damage in the map: %s",
                   answer->error->message);
        return;
    }
    if (answer->has_offset)
        phrase_add(words, "+0x%" PRIx64 " is not a safepoint", answer->offset);
    else if (answer->line)
        phrase_add(words, "line %" PRIu32 " has no safepoint", answer->line);
    if (answer->verdict == SMV_BETWEEN)
        add_neighbours(words, answer);
    else
        phrase_add(words, "%sthe function has no %s",
                   answer->has_offset || answer->line ? ": " : "",
                   answer->verdict == SMV_NO_MAP ? "map" : "safepoints");
}
