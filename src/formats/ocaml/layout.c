#include "formats/ocaml/layout.h"

#include <stdlib.h>

#include "base/error.h"

/* Compilers stay far below these. Offsets that all lead to one long chain would not. */
enum {
    MAX_BYTES = 1 << 27,
    FREE_EFFORT = 1 << 18,
    EFFORT_PER_BYTE = 1 << 10,
    EFFORT_PER_TABLE_BYTE = 64, /* for a long chain that one descriptor has to itself */
    LOCATION_EFFORT = 64
};

ml_function_walk ml_walk_function(const ml_program *program, const format_function *function)
{
    const ml_owner *owner = &program->owners.items[function->handle];
    return (ml_function_walk){.function = function,
                              .next_run = owner->first_run,
                              .end_run = owner->first_run + owner->run_count,
                              .walk.program = program};
}

bool ml_function_walk_next(ml_function_walk *rows)
{
    const ml_program *program = rows->walk.program;
    while (!ml_walk_next(&rows->walk)) {
        if (rows->next_run == rows->end_run)
            return false;
        rows->walk = ml_walk_run(program, &program->runs.items[rows->next_run++]);
    }
    const ml_descriptor *d = &rows->walk.descriptor;
    bool has_address = d->fault != ML_CUT_SHORT && d->fault != ML_NOT_CODE;
    rows->offset = has_address ? d->return_address - rows->function->address : UINT64_MAX;
    return true;
}

ml_string ml_function_file(const ml_program *program, const format_function *function)
{
    ml_function_walk rows = ml_walk_function(program, function);
    while (ml_function_walk_next(&rows)) {
        for (uint32_t i = 0; i < rows.walk.descriptor.debug_count; i++) {
            /* Whatever was inlined, a chain ends in the function itself. */
            ml_chain chain = ml_chain_of(program, &rows.walk.descriptor, i);
            while (ml_chain_next(&chain))
                continue;
            if (chain.length || chain.fault)
                return chain.fault ? (ml_string){0} : chain.location.file;
        }
    }
    return (ml_string){0};
}

static int compare_pieces(const void *left, const void *right)
{
    const ml_piece *a = left, *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->table != b->table)
        return a->table < b->table ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

const ml_piece *ml_piece_at(const ml_layout *layout, ml_list list, uint32_t table,
                            uint64_t position)
{
    const ml_pieces *pieces = &layout->lists[list];
    ml_piece key = {.table = table, .position = (uint32_t)position};
    if (!pieces->count || position > UINT32_MAX)
        return NULL;
    return bsearch(&key, pieces->items, pieces->count, sizeof key, compare_pieces);
}

span ml_piece_bytes(const ml_layout *layout, const ml_piece *piece)
{
    return span_clip(layout->program->tables.items[piece->table].bytes, piece->position,
                     piece->size);
}

/* Neighbours mostly share their name and file, so this spares the sorting most of its work. */
static bool add_piece(ml_layout *layout, ml_list list, ml_piece piece)
{
    ml_pieces *pieces = &layout->lists[list];
    piece.size = (uint32_t)ml_piece_bytes(layout, &piece).size;
    return (pieces->count && compare_pieces(&pieces->items[pieces->count - 1], &piece) == 0) ||
           ARRAY_PUSH(pieces, piece);
}

static bool add_location(ml_layout *layout, uint32_t table, const ml_location *at, uint64_t *effort)
{
    uint32_t name_size = ml_name_text_at(at->extended) + at->name.size;
    ml_piece location = {.table = table, .position = at->position, .size = ML_LOCATION_SIZE};
    ml_piece name = {.table = table,
                     .position = at->name_position,
                     .size = (name_size + 3) / 4 * 4,
                     .extended = at->extended};
    ml_piece file = {.table = table, .position = at->file_position, .size = at->file.size};
    *effort += (uint64_t)LOCATION_EFFORT + name.size + file.size;
    return add_piece(layout, ML_LOCATION_PIECES, location) &&
           add_piece(layout, ML_NAME_PIECES, name) && add_piece(layout, ML_FILE_PIECES, file);
}

static void note_frame(ml_layout *layout, const ml_descriptor *d)
{
    if (d->fault)
        return;
    layout->has_frame = true;
    if (!d->callback && (layout->only_callbacks || d->frame_size < layout->frame_size))
        layout->frame_size = d->frame_size;
    layout->only_callbacks &= d->callback;
}

static smv_status collect(ml_layout *layout, smv_error *error)
{
    uint64_t effort = 0, allowed = FREE_EFFORT;
    ml_function_walk rows = ml_walk_function(layout->program, layout->function);
    const ml_descriptor *d = &rows.walk.descriptor;
    while (ml_function_walk_next(&rows)) {
        uint32_t table = rows.walk.table;
        if (layout->lists[ML_ROW_PIECES].count == SMV_MAX_ROWS)
            return error_set(error, SMV_TOO_LARGE, "it has more than the limit of %d rows",
                             SMV_MAX_ROWS);
        ml_piece row = {rows.offset, table, d->position, (uint32_t)d->bytes.size, 0, false};
        if (!add_piece(layout, ML_ROW_PIECES, row))
            return error_no_memory(error);
        note_frame(layout, d);
        allowed += d->bytes.size * EFFORT_PER_BYTE;
        for (uint32_t i = 0; i < d->debug_count; i++) {
            for (ml_chain chain = ml_chain_of(layout->program, d, i); ml_chain_next(&chain);)
                if (!add_location(layout, table, &chain.location, &effort))
                    return error_no_memory(error);
            layout->steps = effort / LOCATION_EFFORT;
            if (effort > allowed + d->table->bytes.size * EFFORT_PER_TABLE_BYTE ||
                effort > MAX_BYTES * UINT64_C(2))
                return error_set(error, SMV_TOO_LARGE,
                                 "its debug locations, written out, pass the limit of %d times "
                                 "its descriptors and %d times its frame table, or %d bytes",
                                 EFFORT_PER_BYTE, EFFORT_PER_TABLE_BYTE, MAX_BYTES * 2);
        }
    }
    return SMV_OK;
}

/* Sorts each list, drops repeats and numbers the bits. */
static smv_status arrange(ml_layout *layout, smv_error *error)
{
    uint32_t size = 0;
    for (ml_pieces *list = layout->lists; list < layout->lists + ML_LISTS; list++) {
        if (list->count)
            qsort(list->items, list->count, sizeof(ml_piece), compare_pieces);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            ml_piece piece = list->items[i];
            if (kept && compare_pieces(&list->items[kept - 1], &piece) == 0)
                continue;
            piece.bit = size * 8;
            list->items[kept++] = piece;
            size += piece.size;
            if (size > MAX_BYTES)
                return error_set(error, SMV_TOO_LARGE, "it has more than the limit of %d bytes",
                                 MAX_BYTES);
        }
        list->count = kept;
    }
    return SMV_OK;
}

ml_layout *ml_layout_new(const ml_program *program, const format_function *function)
{
    ml_layout *layout = malloc(sizeof *layout);
    if (layout)
        *layout = (ml_layout){.program = program, .function = function, .only_callbacks = true};
    return layout;
}

smv_status ml_layout_gather(ml_layout *layout, smv_error *error)
{
    smv_status status = collect(layout, error);
    return status == SMV_OK ? arrange(layout, error) : status;
}

void ml_layout_free(ml_layout *layout)
{
    for (ml_list list = 0; list < ML_LISTS; list++)
        free(layout->lists[list].items);
    free(layout);
}
