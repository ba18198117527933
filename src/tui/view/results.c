#include "tui/view/results.h"

#include <stdlib.h>
#include <string.h>

#include "base/search.h"
#include "output/words.h"

/* Enough to keep every core busy, and few enough for findings to show as they are made. */
enum { FUNCTIONS_CHECKED_AT_ONCE = 2048 };

static void check_more(void *context, job *task)
{
    (void)task;
    results *list = context;
    list->check_goes_on = smv_check_step(list->check, FUNCTIONS_CHECKED_AT_ONCE);
}

static void take_findings(void *context)
{
    results *list = context;
    for (uint32_t i = list->findings.count; i < smv_check_count(list->check); i++)
        if (!ARRAY_PUSH(&list->findings, *smv_check_at(list->check, i)))
            break;
    list->checked = *smv_check_status(list->check);
    job_report(&list->checking, list->checked.functions_done, list->checked.function_count);
    if (list->check_goes_on)
        job_continue(&list->checking);
}

bool results_open(results *list, smv_file *file, const char *path, job_list *jobs)
{
    static const job_type checking = {.run = check_more, .finish = take_findings};
    *list = (results){.file = file,
                      .listed.lookup = smv_lookup_new(file, path),
                      .asked.lookup = smv_lookup_new(file, path),
                      .map = smv_map_new()};
    jobs_add(jobs, &list->checking, &checking, list);
    hits_open(&list->hits, jobs);
    findings_open(&list->verified, jobs);
    return list->listed.lookup && list->asked.lookup && list->map;
}

void results_close(results *list)
{
    smv_lookup_free(list->listed.lookup);
    smv_lookup_free(list->asked.lookup);
    free(list->listed.text);
    free(list->asked.text);
    free(list->findings.items);
    smv_check_free(list->check);
    free(list->headed.items);
    smv_map_free(list->map);
    hits_close(&list->hits);
    findings_close(&list->verified);
}

uint32_t results_count(const results *list)
{
    if (list->kind == RESULTS_ANSWERS)
        return smv_lookup_answer_count(list->listed.lookup);
    if (list->kind == RESULTS_HITS)
        return list->hits.shown.count;
    if (list->kind == RESULTS_VERIFIED)
        return list->verified.found.count + list->verified.skipped.count;
    return list->kind == RESULTS_FINDINGS ? list->findings.count : 0;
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
    else if (answer->verdict == SMV_BETWEEN)
        found.within = (choice){.kind = SELECT_ROW, .value = SMV_NONE};
    return found;
}

static result_line of_finding(const smv_finding *finding)
{
    result_line found = {.function = finding->function,
                         .verdict = words_severity(finding->severity),
                         .bad = finding->severity == SMV_ERROR,
                         .finding = finding};
    if (finding->bit != SMV_NONE)
        found.within = (choice){.kind = SELECT_BIT, .value = finding->bit};
    else if (finding->row != SMV_NONE)
        found.within = (choice){.kind = SELECT_ROW, .value = finding->row};
    return found;
}

static result_line of_hit(const smv_hit *hit)
{
    return (result_line){.function = hit->function,
                         .within = hit->row == SMV_NONE
                                       ? (choice){.kind = SELECT_PC, .value = hit->offset}
                                       : (choice){.kind = SELECT_ROW, .value = hit->row},
                         .good = true,
                         .hit = hit};
}

static result_line of_verified(const file_findings *list, uint32_t number)
{
    if (number >= list->found.count) {
        const smv_skipped *skipped = &list->skipped.items[number - list->found.count];
        return (result_line){
            .function = skipped->function, .verdict = "skipped", .good = true, .skipped = skipped};
    }
    const smv_verify_finding *finding = &list->found.items[number];
    return (result_line){.function = finding->function,
                         .verdict = words_severity(finding->severity),
                         .bad = finding->severity == SMV_ERROR,
                         .verified = finding};
}

result_line results_at(const results *list, uint32_t number)
{
    if (list->kind == RESULTS_ANSWERS)
        return of_answer(list->file, list->listed.lookup, number);
    if (list->kind == RESULTS_HITS)
        return of_hit(&list->hits.shown.items[number]);
    if (list->kind == RESULTS_VERIFIED)
        return of_verified(&list->verified, number);
    return of_finding(&list->findings.items[number]);
}

/* A name alone is answered with every row, but one function is no list to step through. */
static bool is_one_place(const smv_lookup *lookup)
{
    uint32_t count = smv_lookup_answer_count(lookup);
    if (count <= 1)
        return true;
    const smv_answer *first = smv_lookup_answer_at(lookup, 0);
    const smv_answer *last = smv_lookup_answer_at(lookup, count - 1);
    return first->whole_function && first->function == last->function &&
           first->query_number == last->query_number;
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
    for (uint32_t i = 0; i < smv_lookup_answer_count(list->listed.lookup); i++) {
        /* Some of them would put frames under the wrong thread. */
        if (smv_lookup_answer_at(list->listed.lookup, i)->heading &&
            !ARRAY_PUSH(&list->headed, i)) {
            list->headed.count = 0;
            return;
        }
    }
}

bool results_pose(results *list, uint32_t function, const char *text, size_t size)
{
    char *copy = malloc(size + 1);
    if (!copy)
        return false;
    memcpy(copy, text, size);
    copy[size] = '\0';
    free(list->asked.text);
    list->asked.text = copy;
    list->asked.size = size;
    smv_lookup_set_function(list->asked.lookup, function);
    return true;
}

void results_search(results *list, job *task)
{
    const answered_text *asked = &list->asked;
    smv_error *error = &list->asking_error;
    unsigned percent;
    smv_lookup_defer_indexing(asked->lookup);
    for (;;) {
        error->status = smv_lookup_run(asked->lookup, asked->text, asked->size, error);
        if (!smv_lookup_is_indexing(asked->lookup, &percent))
            return;
        while (smv_lookup_index_some(asked->lookup)) {
            smv_lookup_is_indexing(asked->lookup, &percent);
            if (!job_report(task, percent, 100))
                return;
        }
    }
}

smv_status results_best(const results *list, result_line *best, smv_error *error)
{
    *error = list->asking_error;
    *best = (result_line){.function = SMV_NONE};
    if (error->status == SMV_OK && smv_lookup_answer_count(list->asked.lookup))
        *best = of_answer(list->file, list->asked.lookup, first_to_show(list->asked.lookup));
    return error->status;
}

bool results_keep(results *list)
{
    answered_text asked = list->asked;
    uint64_t base;
    if (smv_lookup_base(asked.lookup, &base)) {
        list->has_base = true;
        list->base = base;
        smv_lookup_suggest_base(list->listed.lookup, base);
        smv_lookup_suggest_base(asked.lookup, base);
    }
    if (is_one_place(asked.lookup))
        return false;
    results_hide(list);
    list->asked = list->listed;
    list->listed = asked;
    list->kind = RESULTS_ANSWERS;
    list->current = first_to_show(asked.lookup);
    find_headings(list);
    return true;
}

void results_set_base(results *list, uint64_t base)
{
    list->has_base = list->has_given_base = true;
    list->base = list->given_base = base;
    smv_lookup_set_base(list->listed.lookup, base);
    smv_lookup_set_base(list->asked.lookup, base);
}

void results_inherit(results *list, results *old)
{
    list->listed.text = old->listed.text;
    list->listed.size = old->listed.size;
    old->listed.text = NULL;
    if (old->has_given_base)
        results_set_base(list, old->given_base);
}

bool results_are_stale(const results *list)
{
    return list->listed.text && !smv_lookup_answer_count(list->listed.lookup);
}

void results_hide(results *list)
{
    if (list->kind == RESULTS_ANSWERS)
        list->last_answer = list->current;
    if (list->kind == RESULTS_HITS)
        list->last_hit = list->current;
    list->kind = RESULTS_NONE;
    job_stop(&list->hits.working);
    list->hits.order = list->hits.shown_by;
    job_stop(&list->checking);
    job_stop(&list->verified.working);
}

bool results_reopen(results *list)
{
    results_kind kind = list->kind;
    for (int tried = 0; tried < RESULTS_VERIFIED; tried++) {
        kind = kind % RESULTS_VERIFIED + 1;
        if (kind == list->kind)
            break;
        if (kind == RESULTS_FINDINGS && list->check)
            return results_check(list);
        if (kind == RESULTS_VERIFIED && list->verified.verify)
            return results_verify(list);
        if ((kind == RESULTS_ANSWERS && smv_lookup_answer_count(list->listed.lookup)) ||
            (kind == RESULTS_HITS && list->hits.search)) {
            results_hide(list);
            list->kind = kind;
            list->current = kind == RESULTS_HITS ? list->last_hit : list->last_answer;
            break;
        }
    }
    if (list->kind == RESULTS_HITS)
        hits_resume(&list->hits);
    return list->kind != RESULTS_NONE;
}

void results_find(results *list, smv_search *search, const char *title, bool of_callers)
{
    results_hide(list);
    list->kind = RESULTS_HITS;
    list->current = SMV_NONE;
    hits_start(&list->hits, search, title, of_callers);
}

bool results_lack_current(results *list)
{
    if (list->kind == RESULTS_HITS && list->sortings_seen != list->hits.sortings)
        list->current = SMV_NONE;
    list->sortings_seen = list->hits.sortings;
    /* A skipped function is not worth leaving the selected one for. */
    return list->current == SMV_NONE &&
           (list->kind == RESULTS_VERIFIED ? list->verified.found.count : results_count(list));
}

bool results_check(results *list)
{
    if (!list->check) {
        list->check = smv_check_new(list->file);
        list->checked.function_count = smv_function_count(list->file);
    }
    if (!list->check)
        return false;
    results_hide(list);
    list->kind = RESULTS_FINDINGS;
    list->current = SMV_NONE;
    job_start(&list->checking, "checking",
              list->checked.function_count <= FUNCTIONS_CHECKED_AT_ONCE ? JOB_BRIEF : JOB_LONG);
    return true;
}

bool results_verify(results *list)
{
    results_hide(list);
    if (!findings_start(&list->verified, list->file))
        return false;
    list->kind = RESULTS_VERIFIED;
    list->current = SMV_NONE;
    return true;
}

void results_keep_place(results *list)
{
    uint32_t seen = list->verified_seen;
    list->verified_seen = list->verified.found.count;
    if (list->kind == RESULTS_VERIFIED && list->current != SMV_NONE && list->current >= seen)
        list->current += list->verified_seen - seen;
}
