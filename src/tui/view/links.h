/* What the selection points at, and what points at it: the second highlight of every pane. */
#ifndef SMVIEW_TUI_VIEW_LINKS_H
#define SMVIEW_TUI_VIEW_LINKS_H

#include "tui/view/selection.h"

enum { LINKS_MAX = 64 };

/* The bits that a field's indices lead to, and those that the indices there lead to. */
typedef struct {
    struct {
        uint32_t bit, width;
    } ranges[LINKS_MAX];
    unsigned count;
} links;

/* None for SMV_NONE, and for a whole table. */
void links_from(links *found, const smv_map *map, uint32_t field);
bool links_overlap(const links *found, uint32_t bit, uint32_t width);

/* The numbered table entry that holds `field`, or SMV_NONE. Rows are not entries. */
uint32_t links_entry_of(const smv_map *map, uint32_t field);
/* Whether a row uses the selected location or, failing one, the selected table entry. */
bool links_mark_row(const smv_map *map, const selection *at, uint32_t row);

#endif
