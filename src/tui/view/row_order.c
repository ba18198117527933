#include "tui/view/row_order.h"

#include <stdlib.h>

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

/* By one byte of the keys, keeping the order of equals. qsort() would be too slow for a key. */
static void sort_by_byte(const uint64_t *from, uint64_t *to, uint32_t count, unsigned shift)
{
    uint32_t starts[UINT8_MAX + 2] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(uint8_t)(from[i] >> shift) + 1]++;
    for (unsigned byte = 1; byte <= UINT8_MAX; byte++)
        starts[byte] += starts[byte - 1];
    for (uint32_t i = 0; i < count; i++)
        to[starts[(uint8_t)(from[i] >> shift)]++] = from[i];
}

bool row_order_sort(row_order *order, const smv_meaning *meaning, row_key key, bool reversed)
{
    row_order_free(order);
    if (key == ROWS_BY_OFFSET && !reversed)
        return true;
    uint32_t count = meaning->row_count;
    uint64_t *keyed = calloc(2 * (size_t)count + 1, sizeof *keyed);
    if (!keyed)
        return false;
    for (uint32_t row = 0; row < count; row++)
        keyed[row] =
            (uint64_t)(key_of(meaning, row, key) ^ (reversed ? UINT32_MAX : 0)) << 32 | row;
    for (unsigned shift = 32; shift < 64; shift += 16) {
        sort_by_byte(keyed, keyed + count, count, shift);
        sort_by_byte(keyed + count, keyed, count, shift + 8);
    }
    *order = (row_order){key, reversed, count, keyed};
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
