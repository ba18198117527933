/* What there is to say of one result. */
#include <inttypes.h>

#include "output/answer.h"
#include "tui/view/results.h"
#include "tui/view/summaries.h"

/* A paint has time to read a few maps with this many rows. */
enum { MAX_QUICK_ROWS = 2048 };

uint32_t results_uses(const result_line *line, smv_use uses[RESULT_USES])
{
    smv_row row;
    smv_error error;
    if (!line->answer || line->answer->row == SMV_NONE ||
        smv_function_find_row(line->file, line->function, line->answer->offset, &row, uses,
                              RESULT_USES, &error) != SMV_OK)
        return 0;
    return row.use_count;
}

/* Only Windows code has other names for its slots, so no other map need be read. */
smv_frame results_frame(const results *list, uint32_t function)
{
    if (smv_function_part(list->file, function)->target.os != SMV_OS_WINDOWS ||
        !function_is_small(list->file, function, MAX_QUICK_ROWS))
        return (smv_frame){0};
    smv_map_read(list->map, list->file, function, SMV_READ_ROWS);
    return smv_map_meaning(list->map)->frame;
}

/* The frame pane has the slots' addresses, so only registers are told of here. */
static void add_registers(const result_line *line, bool saved, strbuf *words)
{
    smv_use uses[RESULT_USES];
    uint32_t count = results_uses(line, uses);
    for (uint32_t i = 0; i < count && i < RESULT_USES; i++) {
        char text[1024];
        strbuf part = STRBUF(text);
        smv_keeping keeping =
            smv_lookup_whereabouts(line->lookup, line->number, uses[i].at, 0).keeping;
        if (keeping != SMV_IN_PLACE && (keeping == SMV_SAVED) == saved &&
            answer_whereabouts(&part, line->file, line->lookup, line->number, &uses[i]))
            strbuf_add(words, " · %s", text);
    }
}

static void add_blame(const result_line *line, strbuf *words)
{
    smv_use blamed = {.at = line->answer->blamed, .size = UINT32_MAX};
    if (line->answer->has_blamed &&
        answer_whereabouts(words, line->file, line->lookup, line->number, &blamed))
        strbuf_put(words, " · ");
}

void results_explain(const result_line *line, strbuf *words)
{
    result_line found = *line;
    if (found.answer) {
        add_blame(line, words);
        if (found.answer->candidates > 1)
            strbuf_add(words, "one of %" PRIu32 " candidates: ", found.answer->candidates);
        answer_sentence(words, found.answer);
        add_registers(line, true, words);
        for (uint32_t i = 0; i < smv_lookup_warning_count(found.lookup); i++)
            strbuf_add(words, " · warning: %s", smv_lookup_warning_at(found.lookup, i));
        if (found.answer->verdict != SMV_OUTSIDE)
            strbuf_add(words, " · %s", found.answer->how);
        add_registers(line, false, words);
        return;
    }
    if (found.verified)
        strbuf_add(words, "%s: %s: %s", found.verdict, found.verified->kind,
                   found.verified->message);
    if (found.skipped)
        strbuf_add(words, "skipped, so neither passed nor blamed: %s", found.skipped->reason);
    if (!found.finding)
        return;
    strbuf_add(words, "%s: ", found.verdict);
    if (*found.finding->path)
        strbuf_add(words, "%s at bit %" PRIu32 ": ", found.finding->path, found.finding->bit);
    strbuf_add(words, "%s", found.finding->message);
}
