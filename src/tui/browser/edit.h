/* Changing what a map means, and having the encoder lay it out again. */
#ifndef SMVIEW_TUI_BROWSER_EDIT_H
#define SMVIEW_TUI_BROWSER_EDIT_H

#include "tui/view/view.h"

typedef struct {
    uint8_t *bytes; /* the caller frees them */
    size_t size;
    selection at; /* only has_pc, pc, has_location and location: what was changed */
} edited_map;

/*
 * Carries out "root rbx", "derived r12 from rbx", "stack [rbp-64]", "row 0x60", "line 15" or
 * "frame 80" on the selected row. A location alone is a root.
 */
smv_status edit_add(const view_state *view, const char *command, edited_map *made,
                    smv_error *error);
/* Removes the selected location from the selected row, or failing one, the row. */
smv_status edit_remove(const view_state *view, edited_map *made, smv_error *error);

#endif
