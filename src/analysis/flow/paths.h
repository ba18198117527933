/* The way that a value takes through an analysed function, as the events that move it. */
#ifndef SMVIEW_ANALYSIS_FLOW_PATHS_H
#define SMVIEW_ANALYSIS_FLOW_PATHS_H

#include "analysis/flow/flow.h"

enum { PATH_MOST_EVENTS = 6 };

/* In the order of execution. Of a longer way, some copies in the middle are left out. */
typedef struct {
    uint32_t events[PATH_MOST_EVENTS];
    uint32_t count;
    flow_place entry; /* where the value is when the function is entered; else SMV_NONE */
} flow_path;

typedef struct {
    uint32_t block, event; /* where the search goes on */
    flow_place place;
    uint32_t parent; /* a node, or SMV_NONE */
    uint32_t step;   /* the event that led here, or SMV_NONE */
} path_node;

typedef struct {
    uint32_t to, from, event;
} path_edge;

/* All zero before its first use. Set `indexed` to false for each new function. */
typedef struct {
    ARRAY(path_node) nodes;
    ARRAY(path_edge) edges; /* by `to` */
    ARRAY(uint64_t) seen;   /* the places with which each block has been entered */
    bool indexed;
} path_finder;

void paths_free(path_finder *finder);

/* These search the nearest ways first. They are false if there is none, or `f` has failed. */

/* How `origin` comes to be in `place` just before that event. */
bool paths_find_source(path_finder *finder, dataflow *f, uint32_t event, flow_place place,
                       flow_value origin, flow_path *path);
typedef enum {
    WANT_USE,     /* one that a stale reference would break */
    WANT_LISTING, /* by a row */
    WANT_READ,    /* of any kind, harmless or only possible */
} wanted_use;

/* How the value in `place` after that event comes to a use. */
bool paths_find_use(path_finder *finder, dataflow *f, uint32_t event, flow_place place,
                    wanted_use wanted, flow_path *path);

#endif
