/* Keeps only the cells of the grid that have a role, sorted by location and then by row. */
#include "smview/lifetimes.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"
#include "base/search.h"
#include "model/uses.h"

typedef struct {
    smv_location at;
    uint32_t row; /* SMV_NONE for the whole function, which sorts last */
    uint8_t roles;
} lifetime_cell;

struct smv_lifetimes {
    ARRAY(lifetime_cell) cells;
    ARRAY(uint32_t) first_cells; /* one for each location */
    ARRAY(int32_t) shifts;       /* one for each row */
};

smv_lifetimes *smv_lifetimes_new(void)
{
    return calloc(1, sizeof(smv_lifetimes));
}

void smv_lifetimes_free(smv_lifetimes *lifetimes)
{
    if (!lifetimes)
        return;
    free(lifetimes->cells.items);
    free(lifetimes->first_cells.items);
    free(lifetimes->shifts.items);
    free(lifetimes);
}

static int compare_rows(const void *left, const void *right)
{
    const lifetime_cell *a = left, *b = right;
    return (a->row > b->row) - (a->row < b->row);
}

static int compare_cells(const void *left, const void *right)
{
    const lifetime_cell *a = left, *b = right;
    int order = smv_location_compare(a->at, b->at);
    return order ? order : compare_rows(a, b);
}

static bool add_cells(smv_lifetimes *lifetimes, const smv_meaning *meaning, uint32_t row,
                      uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const smv_use *use = &meaning->uses[first + i];
        if (use->at.place != SMV_IS_CONSTANT &&
            !ARRAY_PUSH(&lifetimes->cells,
                        (lifetime_cell){use->at, row, (uint8_t)(1U << use->role)}))
            return false;
    }
    return true;
}

static bool collect_cells(smv_lifetimes *lifetimes, const smv_meaning *meaning)
{
    if (!add_cells(lifetimes, meaning, SMV_NONE, 0, meaning->function_use_count))
        return false;
    for (uint32_t i = 0; i < meaning->row_count; i++) {
        const smv_row *row = &meaning->rows[i];
        if (!ARRAY_PUSH(&lifetimes->shifts, row->shift) ||
            !add_cells(lifetimes, meaning, i, row->first_use, row->use_count))
            return false;
    }
    if (lifetimes->cells.count)
        qsort(lifetimes->cells.items, lifetimes->cells.count, sizeof(lifetime_cell), compare_cells);
    return true;
}

/* A location can have several roles at one row. */
static bool merge_cells(smv_lifetimes *lifetimes)
{
    lifetime_cell *cells = lifetimes->cells.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lifetimes->cells.count; i++) {
        if (!kept || smv_location_compare(cells[kept - 1].at, cells[i].at) != 0) {
            if (!ARRAY_PUSH(&lifetimes->first_cells, kept))
                return false;
        } else if (cells[kept - 1].row == cells[i].row) {
            cells[kept - 1].roles |= cells[i].roles;
            continue;
        }
        cells[kept++] = cells[i];
    }
    lifetimes->cells.count = kept;
    return true;
}

smv_status smv_lifetimes_read(smv_lifetimes *lifetimes, const smv_meaning *meaning,
                              smv_error *error)
{
    lifetimes->cells.count = lifetimes->first_cells.count = lifetimes->shifts.count = 0;
    if (collect_cells(lifetimes, meaning) && merge_cells(lifetimes))
        return SMV_OK;
    lifetimes->first_cells.count = 0;
    return error_no_memory(error);
}

uint32_t smv_lifetimes_count(const smv_lifetimes *lifetimes)
{
    return lifetimes->first_cells.count;
}

smv_location smv_lifetimes_location(const smv_lifetimes *lifetimes, uint32_t location)
{
    return smv_location_usual(lifetimes->cells.items[lifetimes->first_cells.items[location]].at);
}

uint32_t smv_lifetimes_find(const smv_lifetimes *lifetimes, smv_location at)
{
    uint32_t found, count = lifetimes->first_cells.count;
    SEARCH(found, 0, count, smv_location_compare(smv_lifetimes_location(lifetimes, found), at) < 0);
    return found < count && smv_location_compare(smv_lifetimes_location(lifetimes, found), at) == 0
               ? found
               : SMV_NONE;
}

unsigned smv_lifetimes_roles(const smv_lifetimes *lifetimes, uint32_t location, uint32_t row)
{
    if (location >= lifetimes->first_cells.count || row >= lifetimes->shifts.count)
        return 0;
    const uint32_t *first = &lifetimes->first_cells.items[location];
    uint32_t end = location + 1 < lifetimes->first_cells.count ? first[1] : lifetimes->cells.count;
    const lifetime_cell *found =
        bsearch(&(lifetime_cell){.row = row}, lifetimes->cells.items + *first, end - *first,
                sizeof(lifetime_cell), compare_rows);
    const lifetime_cell *last = &lifetimes->cells.items[end - 1];
    bool lasting = last->row == SMV_NONE && is_in_frame(last->at, lifetimes->shifts.items[row]);
    return (found ? found->roles : 0U) | (lasting ? last->roles : 0U);
}

smv_role_change smv_lifetimes_change(const smv_lifetimes *lifetimes, uint32_t location,
                                     uint32_t row)
{
    if (row >= lifetimes->shifts.count)
        return (smv_role_change){0, 0};
    unsigned before = row ? smv_lifetimes_roles(lifetimes, location, row - 1) : 0;
    unsigned now = smv_lifetimes_roles(lifetimes, location, row);
    return (smv_role_change){.gained = now & ~before, .lost = before & ~now};
}
