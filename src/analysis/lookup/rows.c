/* The rows of the functions that a run has touched. */
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "base/error.h"
#include "base/search.h"

enum { MAX_BRIEF_ROWS = 1 << 24 };

static brief_map *summarise(smv_lookup *lookup, uint32_t function)
{
    if (smv_map_read(lookup->map, lookup->file, function, SMV_READ_ROWS) == SMV_NO_MEMORY)
        return NULL;
    const smv_meaning *meaning = smv_map_meaning(lookup->map);
    const smv_error *error = smv_map_error(lookup->map);
    brief_map *brief = malloc(sizeof *brief + meaning->row_count * sizeof *brief->rows);
    smv_error *kept = error ? malloc(sizeof *kept) : NULL;
    size_t saved_size = meaning->saved_count * sizeof *meaning->saved;
    smv_saved *saved = saved_size ? malloc(saved_size) : NULL;
    if (!brief || (error && !kept) || (saved_size && !saved)) {
        free(brief);
        free(kept);
        free(saved);
        return NULL;
    }
    if (error)
        *kept = *error;
    if (saved)
        memcpy(saved, meaning->saved, saved_size);
    *brief = (brief_map){kept,           function, meaning->row_count,  false,
                         meaning->frame, saved,    meaning->saved_count};
    const char *seen = NULL, *source = NULL;
    for (uint32_t i = 0; i < brief->count; i++) {
        const smv_row *row = &meaning->rows[i];
        brief->unsorted |= i && row->offset < row[-1].offset;
        if (row->source && row->source != seen) {
            seen = row->source;
            source = lookup_keep(lookup, slice_of(seen));
        }
        brief->rows[i] = (brief_row){.offset = row->offset,
                                     .end = row->end,
                                     .source = row->source ? source : NULL,
                                     .line = row->line,
                                     .shift = row->shift,
                                     .ignored = row->ignored,
                                     .inlined = row->inlined};
    }
    lookup->index.steps += smv_map_effort(lookup->map);
    return brief;
}

const brief_map *rows_of(smv_lookup *lookup, uint32_t function)
{
    static const brief_map empty = {0};
    if (lookup->brief_of[function])
        return lookup->briefs.items[lookup->brief_of[function] - 1];
    if (lookup->brief_rows > MAX_BRIEF_ROWS)
        error_format(&lookup->failure, SMV_TOO_LARGE,
                     "the queries touch more than %d rows; ask fewer at a time", MAX_BRIEF_ROWS);
    if (!lookup_going(lookup))
        return &empty;
    brief_map *brief = ARRAY_RESERVE(&lookup->briefs, (uint64_t)lookup->briefs.count + 1)
                           ? summarise(lookup, function)
                           : NULL;
    if (!brief) {
        lookup->index.out_of_memory = true;
        return &empty;
    }
    lookup->briefs.items[lookup->briefs.count++] = brief;
    lookup->brief_of[function] = lookup->briefs.count;
    lookup->brief_rows += brief->count;
    return brief;
}

void rows_forget(smv_lookup *lookup)
{
    while (lookup->briefs.count) {
        brief_map *brief = lookup->briefs.items[--lookup->briefs.count];
        lookup->brief_of[brief->function] = 0;
        free(brief->error);
        free(brief->saved);
        free(brief);
    }
    lookup->brief_rows = 0;
}

uint32_t rows_before(const brief_map *map, uint64_t offset)
{
    uint32_t at;
    SEARCH(at, 0, map->count, map->rows[at].offset < offset);
    return at;
}

uint32_t rows_at(const brief_map *map, uint64_t offset)
{
    /* In a sorted map, only the two rows around the offset can hold it. */
    uint32_t next = rows_before(map, offset);
    uint32_t first = map->unsorted || !next ? 0 : next - 1;
    uint32_t end = map->unsorted || next == map->count ? map->count : next + 1;
    uint32_t around = SMV_NONE;
    for (uint32_t row = first; row < end; row++) {
        if (map->rows[row].offset == offset)
            return row;
        if (map->rows[row].offset < offset && offset < map->rows[row].end)
            around = row;
    }
    return around;
}

bool rows_include(smv_lookup *lookup, site at)
{
    return rows_at(rows_of(lookup, at.function), at.offset) != SMV_NONE;
}
