/* The orders that the list of functions can have. */
#ifndef SMVIEW_TUI_VIEW_ORDER_H
#define SMVIEW_TUI_VIEW_ORDER_H

#include "smview/modules.h"
#include "tui/term/job.h"

typedef enum { BY_ADDRESS, BY_NAME, BY_ROWS, BY_SIZE, ORDER_KEY_COUNT } order_key;
typedef enum { UNGROUPED, BY_PACKAGE, BY_FILE, BY_MEMBER, ORDER_GROUP_COUNT } order_group;

/* Rows and size put the largest first. Groups go by name, whatever the key. */
typedef struct {
    order_key key;
    order_group group;
    bool reversed;
    bool raw_names;
} order_rule;

typedef struct {
    const char *text; /* not terminated */
    size_t length;
    uint32_t module; /* members go by this first; otherwise 0 */
} order_name;

order_name order_group_of(smv_file *file, order_group group, uint32_t function);
int order_compare_names(order_name a, order_name b);

/* Every function, in memory that the caller frees. NULL if `task` is stopped or memory runs out. */
uint32_t *order_sort(smv_file *file, order_rule rule, job *task);

#endif
