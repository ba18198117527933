#include "output/answer.h"

#include <inttypes.h>

#include "output/words.h"

static void add_neighbours(strbuf *words, const smv_answer *answer)
{
    if (answer->before != SMV_NONE && answer->after != SMV_NONE)
        strbuf_add(words, ": it lies between +0x%" PRIx64 " and +0x%" PRIx64, answer->before_offset,
                   answer->after_offset);
    else if (answer->before != SMV_NONE)
        strbuf_add(words, ": it lies after the last, +0x%" PRIx64, answer->before_offset);
    else if (answer->after != SMV_NONE)
        strbuf_add(words, ": it lies before the first, +0x%" PRIx64, answer->after_offset);
}

static void add_withheld(strbuf *words, const smv_answer *answer)
{
    if (answer->verdict == SMV_MISMATCH) {
        strbuf_put(words, "mismatch");
    } else if (answer->verdict == SMV_NOT_LIVE) {
        strbuf_put(words, "not live: this is where a thread was started, so it has no roots");
    } else {
        strbuf_put(words, "faulted: a fault or a signal stopped it");
        if (answer->has_offset)
            strbuf_add(words, " at +0x%" PRIx64, answer->offset);
        strbuf_put(words, answer->unused_row == SMV_NONE
                              ? ", where no row holds"
                              : "; the row there is for a call that is under way, and none is");
    }
}

static void add_verdict(strbuf *words, const smv_answer *answer)
{
    if (answer->verdict > SMV_OUTSIDE) {
        add_withheld(words, answer);
        return;
    }
    if (answer->verdict == SMV_OUTSIDE) {
        strbuf_add(words, "%s", answer->how);
        return;
    }
    if (answer->verdict == SMV_SAFEPOINT) {
        strbuf_add(words, "+0x%" PRIx64 " is a safepoint%s", answer->offset,
                   answer->ignored ? ", but it holds nothing, so the runtime treats it as absent"
                                   : "");
        return;
    }
    if (answer->error) {
        strbuf_add(words, "no row was found before the damage in the map: %s",
                   answer->error->message);
        return;
    }
    if (answer->has_offset)
        strbuf_add(words, "+0x%" PRIx64 " is not a safepoint", answer->offset);
    else if (answer->line)
        strbuf_add(words, "line %" PRIu32 " has no safepoint", answer->line);
    if (answer->verdict == SMV_BETWEEN)
        add_neighbours(words, answer);
    else
        strbuf_add(words, "%sthe function has no %s",
                   answer->has_offset || answer->line ? ": " : "",
                   answer->verdict == SMV_NO_MAP ? "map" : "safepoints");
}

void answer_sentence(strbuf *words, const smv_answer *answer)
{
    strbuf_put(words, answer->guess ? "only a guess: " : "");
    add_verdict(words, answer);
    if (answer->reason)
        strbuf_add(words, "%s %s; is it from another build?",
                   answer->verdict == SMV_MISMATCH ? ":" : ", but", answer->reason);
}

static void add_keeping(strbuf *words, smv_file *file, const smv_lookup *lookup, smv_arch arch,
                        const smv_whereabouts *where)
{
    const smv_answer *inner =
        where->inner == SMV_NONE ? NULL : smv_lookup_answer_at(lookup, where->inner);
    char slot[SMV_LOCATION_TEXT];
    if (where->keeping == SMV_NOT_SAVED)
        strbuf_put(words, " is saved by no listed inner frame: it is as the innermost has it");
    else if (!inner)
        strbuf_put(words, " may be saved by an inner frame that is not listed");
    else if (where->keeping == SMV_SAVED)
        strbuf_add(words, " is saved by %.300s, in its %s",
                   words_function(file, inner->function, false),
                   smv_location_text(arch, where->slot, slot));
    else
        strbuf_add(words, " may be saved by an inner frame whose saves are not known: %.300s",
                   inner->function == SMV_NONE ? inner->query
                                               : words_function(file, inner->function, false));
}

bool answer_whereabouts(strbuf *words, smv_file *file, const smv_lookup *lookup, uint32_t answer,
                        const smv_use *use)
{
    smv_whereabouts where = smv_lookup_whereabouts(lookup, answer, use->at, use->size);
    if (!where.has_address && where.keeping == SMV_IN_PLACE)
        return false;
    smv_arch arch =
        smv_function_part(file, smv_lookup_answer_at(lookup, answer)->function)->target.arch;
    char location[SMV_LOCATION_TEXT];
    strbuf_put(words, smv_location_text(arch, use->at, location));
    if (where.keeping != SMV_IN_PLACE)
        add_keeping(words, file, lookup, arch, &where);
    if (where.has_address)
        strbuf_add(words, " at 0x%" PRIx64, where.address);
    if (where.blamed)
        strbuf_put(words, " is BLAMED for the bad pointer");
    if (where.value)
        strbuf_add(words, " 0x%" PRIx64, where.value);
    return true;
}
