/*
 * The list of functions as it is sorted, filtered and grouped. A job carries out each change, and
 * the old lines stay until it has finished.
 */
#ifndef SMVIEW_TUI_VIEW_CATALOG_H
#define SMVIEW_TUI_VIEW_CATALOG_H

#include "smview/filter.h"
#include "tui/view/order.h"
#include "tui/view/outline.h"

typedef struct catalog catalog;

/*
 * It starts by package, or by module if there are several, with the cursor on groups_find_home().
 * A long list is in the order of the file until a job has done that.
 * NULL when memory runs out. Close `jobs` before freeing it.
 */
catalog *catalog_new(smv_file *file, job_list *jobs);
void catalog_free(catalog *list);
/*
 * `changed` is called when a job has replaced the lines. If memory ran out or the filter is not
 * understood, it gets the reason, and the lines and the filter are as they were.
 */
typedef void catalog_watcher(void *context, const smv_error *failure);
void catalog_watch(catalog *list, catalog_watcher *changed, void *context);

/* The order that was asked for last. */
order_rule catalog_order(const catalog *list);
void catalog_set_order(catalog *list, order_rule rule);

const char *catalog_filter_text(const catalog *list);
/* Only for `changed`: what could follow a half-typed term. */
const char *catalog_filter_hint(const catalog *list);
void catalog_set_filter(catalog *list, const char *text);

/* Notes the filter, the lines and the cursor, in place of any earlier note. */
void catalog_save(catalog *list);
/* Puts those back at once, and forgets them. False if there is no note. */
bool catalog_restore(catalog *list);
bool catalog_has_saved(const catalog *list);
/* Forgets them, and keeps to the function that the filter has put under the cursor. */
void catalog_accept(catalog *list);

/* The job that carries out changes. When it ends, the cursor may move. */
const job *catalog_job(const catalog *list);

uint32_t catalog_match_count(const catalog *list);
uint32_t catalog_line_count(const catalog *list);
outline_line catalog_line_at(const catalog *list, uint32_t line);
/* What the lines are grouped by now. */
order_group catalog_grouping(const catalog *list);

/* The line of the cursor, or SMV_NONE in an empty list. */
uint32_t catalog_cursor(const catalog *list);
void catalog_move_to(catalog *list, uint32_t line);
/* Opens or closes the group at the cursor, and moves to its heading. */
void catalog_fold(catalog *list);
/* Puts the cursor on a function, opening its group. False if the filter hides it. */
bool catalog_reveal(catalog *list, uint32_t function);
/* The same, but clears a filter that hides it, or that turns out to when its job ends. */
void catalog_insist_on(catalog *list, uint32_t function);

#endif
