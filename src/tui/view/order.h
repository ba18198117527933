/* The orders that the list of functions can have. */
#ifndef SMVIEW_TUI_VIEW_ORDER_H
#define SMVIEW_TUI_VIEW_ORDER_H

#include "tui/view/groups.h"

typedef enum { BY_ADDRESS, BY_NAME, BY_ROWS, BY_MAP, BY_SIZE, ORDER_KEY_COUNT } order_key;

/* Rows and sizes put the largest first. The key orders each group, but not the groups. */
typedef struct {
    order_key key;
    order_group group;
    bool reversed;
    bool raw_names;
} order_rule;

typedef struct {
    uint32_t *functions;  /* all of them */
    ARRAY(uint32_t) ends; /* where in those each group ends */
} ordering;

/* `home` is as for groups_number(). False if `task` is stopped or memory runs out. */
bool order_sort(ordering *sorted, smv_file *file, order_rule rule, uint32_t home, job *task);
void order_free(ordering *sorted);

#endif
