/* Which places hold a value that is still used. A copy is a use only if the copy is used. */
#include <string.h>

#include "analysis/flow/machine.h"
#include "base/error.h"

static void undo(dataflow *f, flow_event *event, uint64_t *live)
{
    switch ((flow_event_kind)event->kind) {
    case EVENT_SET:
        event->live = places_has(live, event->place);
        live[event->place / 64] &= ~(UINT64_C(1) << event->place % 64);
        if (event->live) {
            places_add(live, event->source);
            places_add(live, event->second);
        }
        break;
    case EVENT_USE:
        if (event->how < USE_LEFT_IN_ARGUMENT && event->place != PLACE_SPARE)
            places_add(live, event->place);
        break;
    case EVENT_CLOBBER:
        live[0] &= ~(event->index | (event->how ? UINT64_MAX << PLACE_VECTORS : 0));
        live[1] &= event->how ? UINT64_MAX << (PLACE_SPARE - 64) : UINT64_MAX;
        break;
    case EVENT_SAFEPOINT:
        memcpy(flow_live_at(f, event->index), live, f->words * sizeof *live);
        break;
    case EVENT_EDGE:
        for (uint32_t i = event->how; i < f->words; i++)
            live[i] |= flow_entry_live(f, event->index)[i] &
                       (event->how && i == 1 ? UINT64_MAX << (PLACE_SLOTS - 64) : UINT64_MAX);
        break;
    }
}

smv_status flow_find_liveness(dataflow *f)
{
    size_t bytes = f->words * sizeof *f->live.items;
    uint64_t sets = (uint64_t)f->blocks.count + f->safepoints.count;
    if (!ARRAY_RESERVE(&f->live, (sets + 1) * f->words))
        return error_no_memory(&f->error);
    memset(f->live.items, 0, sets * bytes);
    uint64_t *live = f->live.items + sets * f->words;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = f->blocks.count; i-- > 0;) {
            const flow_block *block = &f->blocks.items[i];
            uint64_t *entry = flow_entry_live(f, i);
            uint64_t events = block->end_event - block->first_event;
            if (!flow_spend(f, 1 + events * (1 + f->words / 64) / 2))
                return f->error.status;
            memset(live, 0, bytes);
            for (uint32_t at = block->end_event; at-- > block->first_event;)
                undo(f, &f->events.items[at], live);
            changed |= memcmp(entry, live, bytes) != 0;
            memcpy(entry, live, bytes);
        }
    }
    return SMV_OK;
}
