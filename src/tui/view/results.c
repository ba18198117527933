#include "tui/view/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/search.h"
#include "output/answer.h"

enum { FUNCTIONS_IN_SLICE = 8 };

void results_close(results *list)
{
    smv_lookup_free(list->lookup);
    smv_lookup_free(list->spare);
    results_stop_waiting(list);
    free(list->listed);
    smv_check_free(list->check);
    free(list->headed.items);
}

uint32_t results_count(const results *list)
{
    if (list->kind == RESULTS_ANSWERS)
        return smv_lookup_answer_count(list->lookup);
    return list->kind == RESULTS_FINDINGS ? smv_check_count(list->check) : 0;
}

static uint32_t heading_count(const results *list)
{
    return list->kind == RESULTS_ANSWERS ? list->headed.count : 0;
}

uint32_t results_line_count(const results *list)
{
    return results_count(list) + heading_count(list);
}

/* How many headings are above a result or, `by_line`, above a line. */
static uint32_t headings_above(const results *list, uint32_t place, bool by_line)
{
    uint32_t at;
    SEARCH(at, 0, heading_count(list), list->headed.items[at] + (by_line ? at + 1 : 0) <= place);
    return at;
}

uint32_t results_line_of(const results *list, uint32_t number)
{
    return number == SMV_NONE ? SMV_NONE : number + headings_above(list, number, false);
}

uint32_t results_on_line(const results *list, uint32_t line)
{
    return line - headings_above(list, line, true);
}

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

static result_line of_answer(smv_file *file, const smv_lookup *lookup, uint32_t number)
{
    const smv_answer *answer = smv_lookup_answer_at(lookup, number);
    result_line found = {.function = answer->function,
                         .verdict = smv_verdict_name(answer->verdict),
                         .good = answer->verdict == SMV_SAFEPOINT && !answer->guess,
                         .bad = answer->verdict != SMV_SAFEPOINT &&
                                answer->verdict != SMV_OUTSIDE && answer->verdict != SMV_NOT_LIVE,
                         .answer = answer,
                         .lookup = lookup,
                         .number = number,
                         .file = file};
    if (answer->row != SMV_NONE)
        found.within = (choice){.kind = SELECT_ROW, .value = answer->row};
    else if (answer->has_offset)
        found.within = (choice){.kind = SELECT_PC, .value = answer->offset};
    return found;
}

static result_line of_finding(const smv_finding *finding)
{
    result_line found = {.function = finding->function,
                         .verdict = finding->severity == SMV_ERROR ? "error" : "warning",
                         .bad = finding->severity == SMV_ERROR,
                         .finding = finding};
    if (finding->bit != SMV_NONE)
        found.within = (choice){.kind = SELECT_BIT, .value = finding->bit};
    else if (finding->row != SMV_NONE)
        found.within = (choice){.kind = SELECT_ROW, .value = finding->row};
    return found;
}

result_line results_at(const results *list, uint32_t number)
{
    if (list->kind == RESULTS_ANSWERS)
        return of_answer(list->file, list->lookup, number);
    return of_finding(smv_check_at(list->check, number));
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
    strbuf_add(words, "%s: ", found.verdict);
    if (*found.finding->path)
        strbuf_add(words, "%s at bit %" PRIu32 ": ", found.finding->path, found.finding->bit);
    strbuf_add(words, "%s", found.finding->message);
}

/* A name alone is answered with every row, but one function is no list to step through. */
static bool is_one_place(const smv_lookup *lookup)
{
    uint32_t count = smv_lookup_answer_count(lookup);
    const smv_answer *first = smv_lookup_answer_at(lookup, 0);
    const smv_answer *last = smv_lookup_answer_at(lookup, count - 1);
    return count == 1 || (first->whole_function && first->function == last->function &&
                          first->query_number == last->query_number);
}

static uint32_t first_to_show(const smv_lookup *lookup)
{
    uint32_t first = SMV_NONE;
    for (uint32_t i = 0; i < smv_lookup_answer_count(lookup); i++) {
        const smv_answer *answer = smv_lookup_answer_at(lookup, i);
        if (answer->has_blamed)
            return i;
        if (first == SMV_NONE && answer->function != SMV_NONE)
            first = i;
    }
    return first == SMV_NONE ? 0 : first;
}

static void find_headings(results *list)
{
    list->headed.count = 0;
    for (uint32_t i = 0; i < smv_lookup_answer_count(list->lookup); i++) {
        /* Some of them would put frames under the wrong thread. */
        if (smv_lookup_answer_at(list->lookup, i)->heading && !ARRAY_PUSH(&list->headed, i)) {
            list->headed.count = 0;
            return;
        }
    }
}

smv_status results_ask(results *list, uint32_t function, const char *text, size_t size,
                       result_line *first, bool *listed, smv_error *error)
{
    smv_lookup *asked = list->spare;
    smv_lookup_set_function(asked, function);
    smv_lookup_defer_indexing(asked);
    smv_status status = smv_lookup_run(asked, text, size, error);
    bool waits = smv_lookup_is_indexing(asked, &(unsigned){0});
    *listed = status == SMV_OK && !is_one_place(asked);
    /* `text` may be the query that was waiting. */
    char *copy = waits || *listed ? malloc(size) : NULL;
    if (copy)
        memcpy(copy, text, size);
    results_stop_waiting(list);
    if (*listed) {
        free(list->listed);
        list->listed = copy;
        list->listed_size = size;
    } else {
        list->waiting = copy;
        list->waiting_size = size;
    }
    if (status != SMV_OK)
        return status;
    uint64_t base;
    if (smv_lookup_base(asked, &base)) {
        smv_lookup_suggest_base(list->lookup, base);
        smv_lookup_suggest_base(list->spare, base);
    }
    uint32_t number = first_to_show(asked);
    *first = of_answer(list->file, asked, number);
    if (*listed) {
        results_hide(list);
        list->spare = list->lookup;
        list->lookup = asked;
        list->kind = RESULTS_ANSWERS;
        list->current = number;
        find_headings(list);
    }
    return SMV_OK;
}

void results_stop_waiting(results *list)
{
    free(list->waiting);
    list->waiting = NULL;
}

void results_inherit(results *list, results *old)
{
    list->listed = old->listed;
    list->listed_size = old->listed_size;
    old->listed = NULL;
}

bool results_are_stale(const results *list)
{
    return list->listed && !smv_lookup_answer_count(list->lookup);
}

void results_hide(results *list)
{
    if (list->kind == RESULTS_ANSWERS)
        list->last_answer = list->current;
    list->kind = RESULTS_NONE;
    list->checking = false;
}

bool results_reopen(results *list)
{
    if (list->kind != RESULTS_ANSWERS && smv_lookup_answer_count(list->lookup)) {
        results_hide(list);
        list->kind = RESULTS_ANSWERS;
        list->current = list->last_answer;
    } else if (list->kind != RESULTS_FINDINGS && list->check) {
        results_check(list);
    }
    return list->kind != RESULTS_NONE;
}

bool results_check(results *list)
{
    if (!list->check)
        list->check = smv_check_new(list->file);
    if (!list->check)
        return false;
    results_hide(list);
    list->kind = RESULTS_FINDINGS;
    list->checking = true;
    list->current = SMV_NONE;
    return true;
}

bool results_work(results *list)
{
    list->checking = list->checking && list->kind == RESULTS_FINDINGS &&
                     smv_check_step(list->check, FUNCTIONS_IN_SLICE);
    return list->checking;
}
