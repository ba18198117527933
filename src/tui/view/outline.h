/* The lines of the list of functions: groups that open and close. */
#ifndef SMVIEW_TUI_VIEW_OUTLINE_H
#define SMVIEW_TUI_VIEW_OUTLINE_H

#include "base/array.h"
#include "smview/types.h"

typedef struct {
    uint32_t number; /* among all groups, whatever the filter leaves */
    uint32_t first;  /* among the functions below */
    uint32_t count;
    uint32_t line; /* its first, which is its heading if groups have those */
    bool open;
} outline_group;

/* All zero is empty. A list without headings is one open group. */
typedef struct {
    ARRAY(uint32_t) functions;
    ARRAY(outline_group) groups;
    bool has_headings;
    uint32_t line_count;
} list_outline;

typedef struct {
    uint32_t function; /* a heading's is the first of its group */
    uint32_t members;  /* 0 unless it is a heading */
    bool open;
    uint32_t heading; /* the line of its group's heading, or SMV_NONE */
} outline_line;

void outline_free(list_outline *lines);
/* False, with `copy` empty, when memory runs out. */
bool outline_copy(list_outline *copy, const list_outline *lines);
/* Call it after any change to the groups. */
void outline_number(list_outline *lines);

outline_group *outline_group_on(const list_outline *lines, uint32_t line);
outline_line outline_line_at(const list_outline *lines, uint32_t line);
/* The group that has a function, and its place there. NULL if it is in none. */
outline_group *outline_find(const list_outline *lines, uint32_t function, uint32_t *place);

#endif
