#include "tui/view/row_order.h"

#include "base/sort.h"

static uint32_t key_of(const smv_meaning *meaning, uint32_t row, row_key key)
{
    if (key != ROWS_BY_ROOTS)
        return key == ROWS_BY_LINE ? meaning->rows[row].line - 1 : row;
    uint32_t roots = 0;
    smv_use use;
    for (uint32_t i = 0; i < smv_row_use_count(meaning, row); i++)
        roots += smv_row_use(meaning, row, i, &use) && use.role == SMV_ROOT;
    return ~roots;
}

static int compare_keyed(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool row_order_sort(row_order *order, const smv_meaning *meaning, row_key key, bool reversed)
{
    row_order_free(order);
    if (key == ROWS_BY_OFFSET && !reversed)
        return true;
    uint64_t *keyed = calloc((size_t)meaning->row_count + 1, sizeof *keyed);
    if (!keyed)
        return false;
    for (uint32_t row = 0; row < meaning->row_count; row++)
        keyed[row] =
            (uint64_t)(key_of(meaning, row, key) ^ (reversed ? UINT32_MAX : 0)) << 32 | row;
    sort_if_needed(keyed, meaning->row_count, sizeof *keyed, compare_keyed);
    *order = (row_order){key, reversed, meaning->row_count, keyed};
    return true;
}

void row_order_free(row_order *order)
{
    free(order->keyed);
    *order = (row_order){0};
}

uint32_t row_order_at(const row_order *order, uint32_t place)
{
    return place < order->count ? (uint32_t)order->keyed[place] : place;
}

uint32_t row_order_place(const row_order *order, uint32_t row)
{
    for (uint32_t place = 0; place < order->count; place++)
        if ((uint32_t)order->keyed[place] == row)
            return place;
    return row;
}
