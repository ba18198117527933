/* The orders that a function's rows can be listed in. */
#ifndef SMVIEW_TUI_VIEW_ROW_ORDER_H
#define SMVIEW_TUI_VIEW_ROW_ORDER_H

#include "smview/map.h"

typedef enum { ROWS_BY_OFFSET, ROWS_BY_ROOTS, ROWS_BY_LINE, ROW_KEY_COUNT } row_key;

/* All zero is the map's own order. Roots put the most first. */
typedef struct {
    row_key key;
    bool reversed;
    uint32_t count;
    uint64_t *keyed; /* each row's number, below its key */
} row_order;

/* False, and the map's own order, when memory runs out. */
bool row_order_sort(row_order *order, const smv_meaning *meaning, row_key key, bool reversed);
void row_order_free(row_order *order);

static inline bool row_order_is_plain(const row_order *order)
{
    return !order->keyed;
}

uint32_t row_order_at(const row_order *order, uint32_t place);
uint32_t row_order_place(const row_order *order, uint32_t row);

#endif
