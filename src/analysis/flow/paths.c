#include "analysis/flow/paths.h"

#include <stdlib.h>

#include "analysis/flow/machine.h"
#include "base/search.h"
#include "base/sort.h"

void paths_free(path_finder *finder)
{
    free(finder->nodes.items);
    free(finder->edges.items);
    free(finder->seen.items);
}

static int compare_edges(const void *left, const void *right)
{
    const path_edge *a = left, *b = right;
    return a->to != b->to ? compare_numbers(a->to, b->to) : compare_numbers(a->from, b->from);
}

static bool index_edges(path_finder *finder, dataflow *f)
{
    finder->edges.count = 0;
    for (uint32_t i = 0; i < f->blocks.count; i++)
        for (uint32_t at = f->blocks.items[i].first_event; at < f->blocks.items[i].end_event; at++)
            if (f->events.items[at].kind == EVENT_EDGE &&
                !ARRAY_PUSH(&finder->edges, (path_edge){f->events.items[at].index, i, at}))
                return flow_lack_memory(f);
    sort_if_needed(finder->edges.items, finder->edges.count, sizeof(path_edge), compare_edges);
    finder->indexed = true;
    return true;
}

static bool add_node(path_finder *finder, dataflow *f, path_node node)
{
    if (finder->nodes.count == FLOW_MAX_EVENTS)
        flow_exceed_memory(f);
    return f->error.status == SMV_OK && (ARRAY_PUSH(&finder->nodes, node) || flow_lack_memory(f));
}

static bool begin(path_finder *finder, dataflow *f, uint32_t event, flow_place place, uint32_t skip)
{
    uint32_t block =
        (uint32_t)(flow_block_of(f, f->events.items[event].instruction) - f->blocks.items);
    size_t words = (size_t)f->blocks.count * f->words;

    if (!ARRAY_RESERVE(&finder->seen, words))
        return flow_lack_memory(f);
    memset(finder->seen.items, 0, words * sizeof *finder->seen.items);
    finder->nodes.count = 0;
    return flow_spend(f, words / PLACES_PER_STEP) &&
           add_node(finder, f, (path_node){block, event + skip, place, SMV_NONE, SMV_NONE});
}

static bool is_new(path_finder *finder, const dataflow *f, uint32_t block, flow_place place)
{
    uint64_t *seen = finder->seen.items + (size_t)block * f->words;
    bool was = places_has(seen, place);
    places_add(seen, place);
    return !was;
}

/* From `last` back through the nodes to the first. Both ends of the way are kept. */
static void collect(const path_finder *finder, uint32_t node, uint32_t last, flow_path *path)
{
    path->count = 0;
    if (last != SMV_NONE)
        path->events[path->count++] = last;
    for (; node != SMV_NONE; node = finder->nodes.items[node].parent) {
        if (finder->nodes.items[node].step == SMV_NONE)
            continue;
        path->count -= path->count == PATH_MOST_EVENTS;
        path->events[path->count++] = finder->nodes.items[node].step;
    }
}

static bool clobbers(const flow_event *event, flow_place place)
{
    return event->kind == EVENT_CLOBBER &&
           (place < PLACE_VECTORS ? event->index >> place & 1 : place < PLACE_SPARE && event->how);
}

static void follow_edges_back(path_finder *finder, dataflow *f, uint32_t index, flow_value origin)
{
    path_node node = finder->nodes.items[index];
    const path_edge *edges = finder->edges.items;
    uint32_t at;
    if (!values_has(&f->values, flow_entry_state(f, node.block)[node.place], origin) ||
        !is_new(finder, f, node.block, node.place))
        return;
    SEARCH(at, 0, finder->edges.count, edges[at].to < node.block);
    for (; at < finder->edges.count && edges[at].to == node.block; at++)
        add_node(finder, f,
                 (path_node){edges[at].from, edges[at].event, node.place, index, SMV_NONE});
}

/* Whether the origin is one that a block starts with, and no event gives. */
static bool starts_in(const dataflow *f, const path_node *node, flow_value origin)
{
    const flow_origin *about = &f->values.origins.items[origin];
    bool given = about->kind == ORIGIN_RESULT && about->number < 0 &&
                 about->site == f->blocks.items[node->block].instruction;
    return (given || node->block == 0) &&
           values_has(&f->values, flow_entry_state(f, node->block)[node->place], origin);
}

bool paths_find_source(path_finder *finder, dataflow *f, uint32_t event, flow_place place,
                       flow_value origin, flow_path *path)
{
    *path = (flow_path){.entry = SMV_NONE};
    if ((!finder->indexed && !index_edges(finder, f)) || !begin(finder, f, event, place, 0))
        return false;
    for (uint32_t i = 0; i < finder->nodes.count; i++) {
        path_node node = finder->nodes.items[i];
        uint32_t at = node.event, first = f->blocks.items[node.block].first_event;
        const flow_event *write = NULL;
        while (at > first && !write) {
            const flow_event *each = &f->events.items[--at];
            if ((each->kind == EVENT_SET && each->place == node.place) ||
                clobbers(each, node.place))
                write = each;
        }
        if (!flow_spend(f, 1 + (node.event - at) / 4))
            return false;
        if (!write && !starts_in(f, &node, origin)) {
            follow_edges_back(finder, f, i, origin);
            continue;
        }
        if (write &&
            !values_has(&f->values, write->kind == EVENT_SET ? write->value : ORIGIN_CLOBBERED,
                        origin))
            continue;
        if (!write || write->kind != EVENT_SET || write->how != SET_COPIED) {
            collect(finder, i, write ? at : SMV_NONE, path);
            path->entry = write || node.block ? SMV_NONE : node.place;
            return true;
        }
        if (write->source != SMV_NONE)
            add_node(finder, f, (path_node){node.block, at, write->source, i, at});
        if (write->second != SMV_NONE)
            add_node(finder, f, (path_node){node.block, at, write->second, i, at});
    }
    return false;
}

static bool is_wanted_use(const flow_event *event, wanted_use wanted)
{
    if (event->kind != EVENT_USE || event->how == USE_LISTED_STACK_POINTER)
        return false;
    return wanted == WANT_USE ? event->how < USE_LISTED
                              : event_is_listing(event) == (wanted == WANT_LISTING);
}

static void reverse(flow_path *path)
{
    for (uint32_t i = 0; i < path->count / 2; i++) {
        uint32_t kept = path->events[i];
        path->events[i] = path->events[path->count - 1 - i];
        path->events[path->count - 1 - i] = kept;
    }
}

bool paths_find_use(path_finder *finder, dataflow *f, uint32_t event, flow_place place,
                    wanted_use wanted, flow_path *path)
{
    *path = (flow_path){.entry = SMV_NONE};
    if (!begin(finder, f, event, place, 1))
        return false;
    for (uint32_t i = 0; i < finder->nodes.count; i++) {
        path_node node = finder->nodes.items[i];
        uint32_t at = node.event;
        for (; at < f->blocks.items[node.block].end_event; at++) {
            const flow_event *each = &f->events.items[at];
            if (is_wanted_use(each, wanted) && each->place == node.place) {
                collect(finder, i, at, path);
                reverse(path);
                return true;
            }
            if (each->kind == EVENT_EDGE && edge_carries(each, node.place) &&
                (wanted == WANT_READ || places_has(flow_entry_live(f, each->index), node.place)) &&
                is_new(finder, f, each->index, node.place))
                add_node(finder, f,
                         (path_node){each->index, f->blocks.items[each->index].first_event,
                                     node.place, i, SMV_NONE});
            if (each->kind == EVENT_SET && (each->live || wanted == WANT_READ) &&
                (each->source == node.place || each->second == node.place))
                add_node(finder, f, (path_node){node.block, at + 1, each->place, i, at});
            if ((each->kind == EVENT_SET && each->place == node.place) ||
                clobbers(each, node.place))
                break;
        }
        if (!flow_spend(f, 1 + (at - node.event) / 4))
            return false;
    }
    return false;
}
