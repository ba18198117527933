/*
 * Where a decoder reports what it reads. Every callback is optional, and returns SMV_OK to go on
 * or the status to stop with. A decoder does no work for callbacks that are missing.
 */
#ifndef SMVIEW_FORMATS_COMMON_SINK_H
#define SMVIEW_FORMATS_COMMON_SINK_H

#include "base/span.h"
#include "smview/error.h"
#include "smview/types.h"

/*
 * What a decoder worked out and describe() needs again, such as a layout that is slow to read. It
 * belongs to one reader, so it may be written to. The reader calls release(), if that is set.
 */
typedef struct {
    void *data;
    void (*release)(void *data);
} map_memo;

typedef struct {
    void *context;
    /*
     * The map's own bytes and where they are. A map in several pieces gives each in turn, and its
     * bits are numbered as if they were joined.
     */
    smv_status (*bytes)(void *context, span bytes, uint64_t address, uint64_t file_offset);
    smv_status (*frame)(void *context, const smv_frame *frame);
    smv_status (*saved)(void *context, const smv_saved *saved);
    /* One that holds for the whole function. These come before all rows. */
    smv_status (*function_use)(void *context, const smv_use *use);
    /*
     * A row's uses and notes come before the row, whose first_use, first_note and note_count are
     * left to the sink, but not its use_count. A note's text and a row's source need last only for
     * the call.
     */
    smv_status (*note)(void *context, const smv_note *note);
    smv_status (*use)(void *context, const smv_use *use);
    smv_status (*row)(void *context, const smv_row *row);
    /* Fields come in bit order. The sink works out parent, end and the width of a branch. */
    smv_status (*field)(void *context, const smv_field *field);
    /* Ends the newest open branch. Branches may be left open by a failure. */
    void (*end_branch)(void *context);
    /* Told of steps that the callbacks above do not show, such as over empty bitmaps. */
    void (*effort)(void *context, uint64_t steps);
    /* Empty. Given by a reader that will have the fields described. */
    map_memo *memo;
} map_sink;

static inline void sink_effort(const map_sink *sink, uint64_t steps)
{
    if (sink->effort)
        sink->effort(sink->context, steps);
}

#endif
