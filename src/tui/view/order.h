/* Sorting all functions, a slice at a time. */
#ifndef SMVIEW_TUI_VIEW_ORDER_H
#define SMVIEW_TUI_VIEW_ORDER_H

#include "smview/modules.h"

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

typedef struct order_job order_job;

/* NULL when memory runs out. */
order_job *order_begin(smv_file *file, order_rule rule);
/* Does one slice. Once it returns false, `sorted` holds every function. */
bool order_step(order_job *job, uint32_t *sorted);
unsigned order_percent(const order_job *job);
void order_end(order_job *job);

#endif
