/* One line of Code, after its gutter. `lanes` is the room to leave for the arrows of jumps. */
#ifndef SMVIEW_TUI_PANES_CODE_LINE_H
#define SMVIEW_TUI_PANES_CODE_LINE_H

#include "tui/term/canvas.h"
#include "tui/view/code_lines.h"

/* Returns whether it touches the selected location. */
bool code_put_instruction(pen *p, const code_lines *list, int lanes, uint32_t number);
void code_put_safepoint(pen *p, const code_lines *list, int lanes, uint32_t row);
void code_put_missing_row(pen *p, const code_lines *list, int lanes, uint64_t offset);

int code_pc_width(const code_lines *list);
/*
 * Where the function starts, if Code shows addresses: in the process if a load base is known, else
 * in the file.
 */
bool code_start_address(const view_state *view, uint64_t *address, bool *in_process);

#endif
