#include "tui/view/hits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/sort.h"

/* Few enough for hits to show as they are found, and for a new search not to wait. */
enum { FUNCTIONS_AT_ONCE = 256, SHORT_LIST = 4096 };

static int compare_hits(const void *left, const void *right, void *context)
{
    const smv_hit *a = left, *b = right;
    const hits_order *order = context;
    int by_key = 0;
    if (order->key == HITS_BY_ROOTS)
        by_key = compare_numbers(b->roots, a->roots);
    else if (order->key == HITS_BY_LINE)
        by_key = compare_numbers(a->line - 1, b->line - 1);
    else if (order->key == HITS_BY_CALLEE)
        by_key =
            a->callee && b->callee ? strcasecmp(a->callee, b->callee) : !a->callee - !b->callee;
    if (!by_key)
        by_key = a->function == b->function ? compare_numbers(a->offset, b->offset)
                                            : compare_numbers(a->function, b->function);
    return order->reversed ? -by_key : by_key;
}

static void take_order(void *context)
{
    hit_results *list = context;
    list->sorted_by = list->order;
}

static bool copy_hits(hit_array *hits, const smv_search *search)
{
    uint32_t count = smv_search_count(search);
    if (!ARRAY_RESERVE(hits, count))
        return false;
    for (; hits->count < count; hits->count++)
        hits->items[hits->count] = *smv_search_at(search, hits->count);
    return true;
}

static bool has_ended(const hit_results *list)
{
    return list->error.status != SMV_OK || smv_search_percent(list->search) == 100;
}

static void work(void *context, job *task)
{
    (void)task;
    hit_results *list = context;
    list->sorted.count = 0;
    if (!has_ended(list))
        list->error.status = smv_search_continue(list->search, FUNCTIONS_AT_ONCE, &list->error);
    else if (copy_hits(&list->sorted, list->search) && list->sorted.count)
        qsort_r(list->sorted.items, list->sorted.count, sizeof(smv_hit), compare_hits,
                &list->sorted_by);
}

static void take_hits(void *context)
{
    hit_results *list = context;
    if (list->sorted.count) {
        free(list->shown.items);
        list->shown = list->sorted;
        list->sorted = (hit_array){0};
        list->shown_by = list->sorted_by;
        list->sortings++;
    } else if (!copy_hits(&list->shown, list->search)) {
        (void)error_no_memory(&list->error);
    }
    bool was_sorting = list->complete;
    list->complete = has_ended(list);
    list->failure = list->error;
    list->unread = smv_search_unread_count(list->search);
    job_report(&list->working, smv_search_percent(list->search), 100);
    if (!list->complete || (!was_sorting && (list->order.key || list->order.reversed)))
        job_continue(&list->working);
}

/* The heading must not claim an order that the list never got. */
static void keep_old_order(void *context)
{
    hit_results *list = context;
    list->order = list->shown_by;
}

void hits_open(hit_results *list, job_list *jobs)
{
    static const job_type working = {
        .prepare = take_order, .run = work, .finish = take_hits, .undo = keep_old_order};
    *list = (hit_results){0};
    jobs_add(jobs, &list->working, &working, list);
}

void hits_close(hit_results *list)
{
    smv_search_free(list->search);
    free(list->shown.items);
    free(list->sorted.items);
}

void hits_start(hit_results *list, smv_search *search, const char *title, bool of_callers)
{
    job_reclaim(&list->working);
    smv_search_free(list->search);
    snprintf(list->title, sizeof list->title, "%s", title);
    list->search = search;
    list->of_callers = of_callers;
    list->shown.count = list->unread = 0;
    list->order = list->shown_by = (hits_order){0};
    list->complete = false;
    list->error.status = list->failure.status = SMV_OK;
    hits_resume(list);
}

void hits_resume(hit_results *list)
{
    if (!list->complete)
        job_start(&list->working, "finding", JOB_LONG);
}

void hits_sort(hit_results *list, hits_order order)
{
    list->order = order;
    if (list->complete)
        job_start(&list->working, "sorting",
                  list->shown.count <= SHORT_LIST ? JOB_BRIEF : JOB_LONG);
    else if (!job_is_live(&list->working))
        hits_resume(list);
}
