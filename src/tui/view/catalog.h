/*
 * The list of functions as it is sorted, filtered and grouped. Changes are carried out in slices by
 * catalog_work(), so that no key waits for a large file; until then the old lines stay.
 */
#ifndef SMVIEW_TUI_VIEW_CATALOG_H
#define SMVIEW_TUI_VIEW_CATALOG_H

#include "smview/filter.h"
#include "tui/view/order.h"

typedef struct {
    uint32_t function; /* a heading's is the first of its group */
    uint32_t members;  /* 0 unless it is a heading */
    bool open;
} catalog_line;

typedef struct catalog catalog;

/* NULL when memory runs out. */
catalog *catalog_new(smv_file *file);
void catalog_free(catalog *list);

/* The order that was asked for last. */
order_rule catalog_order(const catalog *list);
void catalog_set_order(catalog *list, order_rule rule);
/* Gives up sorting, if that is under way. */
bool catalog_cancel(catalog *list);

const char *catalog_filter_text(const catalog *list);
const char *catalog_filter_hint(const catalog *list);
smv_status catalog_set_filter(catalog *list, const char *text, smv_error *error);

/* Does one slice. False once there is nothing left. */
bool catalog_work(catalog *list);
/* What is under way, and how far in per cent; NULL if nothing is. */
const char *catalog_progress(const catalog *list, unsigned *percent);

uint32_t catalog_match_count(const catalog *list);
uint32_t catalog_line_count(const catalog *list);
catalog_line catalog_line_at(const catalog *list, uint32_t line);
/* What the lines are grouped by now. */
order_group catalog_grouping(const catalog *list);

/* The line of the cursor, or SMV_NONE in an empty list. */
uint32_t catalog_cursor(const catalog *list);
void catalog_move_to(catalog *list, uint32_t line);
/* Opens or closes the group at the cursor, and moves to its heading. */
void catalog_fold(catalog *list);
/* Puts the cursor on a function, opening its group. False if the filter hides it. */
bool catalog_reveal(catalog *list, uint32_t function);

#endif
