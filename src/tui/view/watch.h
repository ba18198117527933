/* The collection that the Collector pane shows. It is planned when first asked for. */
#ifndef SMVIEW_TUI_VIEW_WATCH_H
#define SMVIEW_TUI_VIEW_WATCH_H

#include "teach/collector/collection.h"
#include "tui/view/selection.h"

/* All zero has none yet. */
typedef struct {
    collection planned;
    smv_error error;
    unsigned plans; /* counts them */
    unsigned load, roles;
    uint64_t offset;
} collector_watch;

/*
 * Takes the request's offset from the selection. It starts again if that, the roles or `load` have
 * changed. NULL, with the reason, if there can be no collection.
 */
collection *watch_collection(collector_watch *watch, machine_request request, const selection *at,
                             unsigned load, const char **reason);
void watch_close(collector_watch *watch);

#endif
