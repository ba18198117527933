#include "teach/collector/frames.h"

#include <inttypes.h>

#include "base/error.h"

/* Leaves the pointers of those roles that are stored somewhere, under their slots' usual names. */
static void keep_pointers(use_list *uses, unsigned roles)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < uses->count; i++) {
        smv_use use = uses->items[i];
        bool derived = use.role == SMV_DERIVED;
        if (!(roles >> use.role & 1) || use.at.place == SMV_IS_CONSTANT ||
            (derived && use.base.place == SMV_IS_CONSTANT))
            continue;
        /* A root given by its address is a slot that holds one. */
        use.at.place = use.at.place == SMV_IS_ADDRESS ? SMV_IN_SLOT : use.at.place;
        use.base.place = use.base.place == SMV_IS_ADDRESS ? SMV_IN_SLOT : use.base.place;
        use.at = smv_location_usual(use.at);
        use.base = smv_location_usual(use.base);
        uses->items[kept++] = use;
    }
    uses->count = kept;
}

static smv_status make_room(use_list *uses, uint32_t count, smv_error *error)
{
    if (count > MACHINE_MAX_USES)
        return error_set(error, SMV_TOO_LARGE,
                         "This row names %" PRIu32 " locations, and a simulation takes up to %d.",
                         count, MACHINE_MAX_USES);
    return ARRAY_RESERVE(uses, count) ? SMV_OK : error_no_memory(error);
}

static smv_status list_held(machine_frame *frame, const smv_meaning *meaning, smv_error *error)
{
    uint32_t row = 0;
    while (row < meaning->row_count && !smv_row_holds(&meaning->rows[row], frame->offset))
        row++;
    uint32_t count = smv_row_use_count(meaning, row);
    smv_status status = make_room(&frame->held, count, error);
    for (uint32_t i = 0; status == SMV_OK && i < count; i++)
        frame->held.count += smv_row_use(meaning, row, i, &frame->held.items[frame->held.count]);
    return status;
}

static smv_status search(machine_frame *frame, smv_error *error)
{
    smv_error ignored;
    const mapped_function *read = &frame->read;
    frame->search = smv_function_find_row(read->file, read->function, frame->offset, &frame->row,
                                          NULL, 0, &ignored);
    if (frame->search != SMV_OK)
        return SMV_OK;
    if (make_room(&frame->named, frame->row.use_count, error) != SMV_OK)
        return error->status;
    frame->named.count = frame->row.use_count;
    return smv_function_find_row(read->file, read->function, frame->offset, &frame->row,
                                 frame->named.items, frame->named.count, error);
}

static smv_status read_frame(machine_frame *frame, unsigned roles, smv_error *error)
{
    if (list_held(frame, smv_map_meaning(frame->original.map), error) != SMV_OK ||
        search(frame, error) != SMV_OK)
        return error->status;
    keep_pointers(&frame->held, roles);
    keep_pointers(&frame->named, roles);
    return SMV_OK;
}

smv_status frames_read(machine *m, const machine_request *request, smv_error *error)
{
    smv_file *file = request->original.file;
    call_chain chain =
        calls_around(file, (waiting_call){request->original.function, request->offset});
    m->frame_count = chain.count;
    m->asked = chain.given;
    for (unsigned i = 0; i < chain.count; i++) {
        machine_frame *frame = &m->frames[i];
        waiting_call call = chain.calls[i];
        *frame = (machine_frame){request->original, request->read, .offset = call.offset};
        if (i != chain.given) {
            frame->own_map = smv_map_new();
            if (!frame->own_map ||
                smv_map_read(frame->own_map, file, call.function, SMV_READ_FIELDS) == SMV_NO_MEMORY)
                return error_no_memory(error);
            frame->original = frame->read = (mapped_function){file, call.function, frame->own_map};
        }
        if (read_frame(frame, m->roles, error) != SMV_OK)
            return error->status;
    }
    return SMV_OK;
}
