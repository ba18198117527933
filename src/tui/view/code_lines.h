/* A function's instructions and rows as one list: a row comes after the instruction that it ends.
 */
#ifndef SMVIEW_TUI_VIEW_CODE_LINES_H
#define SMVIEW_TUI_VIEW_CODE_LINES_H

#include "tui/view/view.h"

typedef struct {
    view_state *view;
    smv_code *code;
    uint32_t count;
    const char *reason; /* why `code` is NULL */
} code_lines;

/* One of the two is SMV_NONE. */
typedef struct {
    uint32_t row, instruction;
} code_line;

/* For the selected function. False if it has no instructions. */
bool code_lines_open(code_lines *list, view_state *view);
code_line code_lines_at(const code_lines *list, uint32_t line);
uint32_t code_lines_of_instruction(const code_lines *list, uint32_t instruction);
/* The line of the selection. */
uint32_t code_lines_cursor(const code_lines *list);
choice code_lines_choice(const code_lines *list, uint32_t line);
/* Whether an operand of the instruction on a line names the selected location. */
bool code_lines_touch(const code_lines *list, uint32_t line);

#endif
