/* The row count and the direct lookup, against the full decode. */
#include <inttypes.h>

#include "conform.h"

/* A lookup may walk the whole map, so a long one is sampled. */
enum { MOST_ROWS = 100, MOST_USES = 64 };

static bool same_place(smv_location a, smv_location b)
{
    return a.place == b.place && a.reg == b.reg && a.offset == b.offset && a.shift == b.shift;
}

static bool same_use(const smv_use *a, const smv_use *b)
{
    return same_place(a->at, b->at) && same_place(a->base, b->base) && a->constant == b->constant &&
           a->base_constant == b->base_constant && a->size == b->size && a->bit == b->bit &&
           a->role == b->role && a->flags == b->flags && a->undefined == b->undefined &&
           a->base_undefined == b->base_undefined;
}

static bool same_row(const smv_row *a, const smv_row *b)
{
    return a->offset == b->offset && a->end == b->end && a->line == b->line && a->bit == b->bit &&
           a->width == b->width && a->shift == b->shift && a->kind == b->kind &&
           a->ignored == b->ignored && a->inlined == b->inlined;
}

static void compare(trial *t, uint32_t number, const smv_row *found, const smv_use *uses)
{
    const smv_meaning *meaning = smv_map_meaning(t->map);
    smv_row wanted = meaning->rows[number];
    if (file_unit(t->file, t->function)->format->lines_in_dwarf) {
        wanted.line = 0;
        wanted.inlined = false;
    }
    expect(t, same_row(found, &wanted), "lookup: the row at +0x%" PRIx64 " differs", wanted.offset);
    uint32_t held = 0;
    for (uint32_t i = 0; i < smv_row_use_count(meaning, number); i++) {
        smv_use use;
        if (smv_row_use(meaning, number, i, &use) && held++ < MOST_USES && held <= found->use_count)
            expect(t, same_use(&uses[held - 1], &use),
                   "lookup: location %" PRIu32 " at +0x%" PRIx64 " differs", i, wanted.offset);
    }
    expect(t, found->use_count == held,
           "lookup: +0x%" PRIx64 " has %" PRIu32 " locations, not %" PRIu32, wanted.offset,
           found->use_count, held);
}

static void look_up(trial *t, uint64_t offset)
{
    smv_row found;
    smv_use uses[MOST_USES];
    smv_error error = {0};
    uint64_t before = allocation_count();
    smv_status status =
        smv_function_find_row(t->fresh, t->function, offset, &found, uses, MOST_USES, &error);
    expect(t, allocation_count() == before, "allocation: in the lookup of +0x%" PRIx64, offset);
    expect(t, status == SMV_OK || *error.message, "lookup: it fails without a message");
    if (smv_map_error(t->map))
        return;

    const smv_meaning *meaning = smv_map_meaning(t->map);
    uint32_t first = 0;
    while (first < meaning->row_count && !smv_row_holds(&meaning->rows[first], offset))
        first++;
    if (first == meaning->row_count) {
        expect(t, status == SMV_NOT_FOUND, "lookup: +0x%" PRIx64 " has no row, but is answered",
               offset);
    } else if (expect(t, status == SMV_OK, "lookup: +0x%" PRIx64 ": %s", offset, error.message)) {
        compare(t, first, &found, uses);
        t->seen->lookups++;
    }
}

static void check_roles(trial *t, const smv_row *row)
{
    const smv_meaning *meaning = smv_map_meaning(t->map);
    for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++) {
        uint8_t role = meaning->uses[i].role;
        expect(t, role < SMV_ROLE_COUNT && meaning->roles >> role & 1,
               "role: +0x%" PRIx64 " has one that its part does not list", row->offset);
        expect(t, i == row->first_use || meaning->uses[i - 1].role <= role,
               "role: those of +0x%" PRIx64 " are out of order", row->offset);
    }
}

void check_rows(trial *t)
{
    const smv_meaning *meaning = smv_map_meaning(t->map);
    uint32_t count;
    bool counted = smv_function_row_count(t->file, t->function, &count);
    expect(t, smv_map_error(t->map) || (counted && count == meaning->row_count),
           "count: the headers give %" PRIu32 " rows, not %" PRIu32, count, meaning->row_count);
    look_up(t, 0);
    look_up(t, UINT64_MAX);
    uint32_t stride = meaning->row_count / MOST_ROWS + 1;
    for (uint32_t i = 0; i < meaning->row_count; i++) {
        const smv_row *row = &meaning->rows[i];
        check_roles(t, row);
        if (i % stride && i + 1 < meaning->row_count)
            continue;
        look_up(t, row->offset - 1);
        look_up(t, row->offset);
        look_up(t, row->end ? row->end : row->offset + 1);
        if (row->end)
            look_up(t, row->end - 1);
    }
}
