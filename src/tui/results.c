#include "tui/results.h"

#include <inttypes.h>

#include "text/answer.h"

enum { FUNCTIONS_IN_SLICE = 8 };

uint32_t results_count(const results *list)
{
    if (list->kind == RESULTS_ANSWERS)
        return smv_lookup_answer_count(list->lookup);
    return list->kind == RESULTS_FINDINGS ? smv_check_count(list->check) : 0;
}

static result_line of_answer(const smv_answer *answer)
{
    result_line found = {.function = answer->function,
                         .verdict = smv_verdict_name(answer->verdict),
                         .good = answer->verdict == SMV_SAFEPOINT,
                         .bad = answer->verdict != SMV_SAFEPOINT && answer->verdict != SMV_OUTSIDE,
                         .answer = answer};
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
        return of_answer(smv_lookup_answer_at(list->lookup, number));
    return of_finding(smv_check_at(list->check, number));
}

void results_explain(const results *list, uint32_t number, phrase *words)
{
    result_line found = results_at(list, number);
    if (found.answer) {
        answer_sentence(words, found.answer);
        if (found.answer->verdict != SMV_OUTSIDE)
            phrase_add(words, " · %s", found.answer->how);
        for (uint32_t i = 0; i < smv_lookup_warning_count(list->lookup); i++)
            phrase_add(words, " · warning: %s", smv_lookup_warning_at(list->lookup, i));
        return;
    }
    phrase_add(words, "%s: ", found.verdict);
    if (*found.finding->path)
        phrase_add(words, "%s at bit %" PRIu32 ": ", found.finding->path, found.finding->bit);
    phrase_add(words, "%s", found.finding->message);
}

void results_show_answers(results *list)
{
    list->kind = RESULTS_ANSWERS;
    list->checking = false;
    list->current = 0;
    for (uint32_t i = results_count(list); i--;)
        if (smv_lookup_answer_at(list->lookup, i)->function != SMV_NONE)
            list->current = i;
}

bool results_check(results *list)
{
    if (!list->check)
        list->check = smv_check_new(list->file);
    if (!list->check)
        return false;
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
