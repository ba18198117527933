#include "tui/view/watch.h"

/* An edit changes the map but not the code, so the return address stays the original's. */
static const char *find_return_address(machine_request *request, const selection *at)
{
    const smv_meaning *original = smv_map_meaning(request->original.map);
    if (!smv_function_has_map(request->original.file, request->original.function))
        return "This function has no map.";
    if (!original->row_count)
        return "This function's map has no safepoints, so the collector never stops it.";
    if (!at->has_pc)
        return "No safepoint is selected. Choose one in Safepoints.";
    request->offset = at->pc;
    if (row_holding(original, at->pc) != SMV_NONE)
        return NULL;
    if (at->row == SMV_NONE || smv_map_meaning(request->read.map)->row_count != original->row_count)
        return "The code has no safepoint at this offset, so no frame ever waits here.";
    request->offset = original->rows[at->row].offset;
    return NULL;
}

collection *watch_collection(collector_watch *watch, machine_request request, const selection *at,
                             unsigned load, const char **reason)
{
    *reason = find_return_address(&request, at);
    if (*reason)
        return NULL;
    if (!watch->plans || watch->load != load || watch->offset != request.offset ||
        watch->roles != request.roles) {
        watch_close(watch);
        *watch = (collector_watch){.plans = watch->plans + 1,
                                   .load = load,
                                   .roles = request.roles,
                                   .offset = request.offset};
        watch->error.status = collection_plan(&watch->planned, &request, &watch->error);
    }
    *reason = watch->error.message;
    return watch->error.status == SMV_OK ? &watch->planned : NULL;
}

void watch_close(collector_watch *watch)
{
    collection_free(&watch->planned);
}
