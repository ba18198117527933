#include "tui/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "text/answer.h"

enum { FUNCTIONS_IN_SLICE = 8 };

uint32_t results_count(const results *list)
{
    if (list->kind == RESULTS_ANSWERS)
        return smv_lookup_answer_count(list->lookup);
    return list->kind == RESULTS_FINDINGS ? smv_check_count(list->check) : 0;
}

static result_line of_answer(const smv_lookup *lookup, uint32_t number)
{
    const smv_answer *answer = smv_lookup_answer_at(lookup, number);
    result_line found = {.function = answer->function,
                         .verdict = smv_verdict_name(answer->verdict),
                         .good = answer->verdict == SMV_SAFEPOINT,
                         .bad = answer->verdict != SMV_SAFEPOINT && answer->verdict != SMV_OUTSIDE,
                         .answer = answer,
                         .lookup = lookup};
    if (found.good)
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
        return of_answer(list->lookup, number);
    return of_finding(smv_check_at(list->check, number));
}

void results_explain(const result_line *line, phrase *words)
{
    result_line found = *line;
    if (found.answer) {
        answer_sentence(words, found.answer);
        if (found.answer->verdict != SMV_OUTSIDE)
            phrase_add(words, " · %s", found.answer->how);
        for (uint32_t i = 0; i < smv_lookup_warning_count(found.lookup); i++)
            phrase_add(words, " · warning: %s", smv_lookup_warning_at(found.lookup, i));
        return;
    }
    phrase_add(words, "%s: ", found.verdict);
    if (*found.finding->path)
        phrase_add(words, "%s at bit %" PRIu32 ": ", found.finding->path, found.finding->bit);
    phrase_add(words, "%s", found.finding->message);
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

smv_status results_ask(results *list, uint32_t function, const char *text, size_t size,
                       result_line *first, bool *listed, smv_error *error)
{
    smv_lookup *asked = list->spare;
    smv_lookup_set_function(asked, function);
    smv_lookup_defer_indexing(asked);
    smv_status status = smv_lookup_run(asked, text, size, error);
    /* `text` may be the query that was waiting. */
    char *copy = smv_lookup_is_indexing(asked, &(unsigned){0}) ? malloc(size) : NULL;
    if (copy)
        memcpy(copy, text, size);
    results_stop_waiting(list);
    list->waiting = copy;
    list->waiting_size = size;
    if (status != SMV_OK)
        return status;
    uint64_t base;
    if (smv_lookup_base(asked, &base)) {
        smv_lookup_suggest_base(list->lookup, base);
        smv_lookup_suggest_base(list->spare, base);
    }
    uint32_t number = 0;
    for (uint32_t i = smv_lookup_answer_count(asked); i--;)
        if (smv_lookup_answer_at(asked, i)->function != SMV_NONE)
            number = i;
    *first = of_answer(asked, number);
    *listed = !is_one_place(asked);
    if (*listed) {
        results_hide(list);
        list->spare = list->lookup;
        list->lookup = asked;
        list->kind = RESULTS_ANSWERS;
        list->current = number;
    }
    return SMV_OK;
}

void results_stop_waiting(results *list)
{
    free(list->waiting);
    list->waiting = NULL;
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
