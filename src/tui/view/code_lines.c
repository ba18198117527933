#include "tui/view/code_lines.h"

#include "base/search.h"

bool code_lines_open(code_lines *list, view_state *view)
{
    *list = (code_lines){.view = view};
    list->code = view_code(view, &list->reason);
    if (!list->code || !smv_code_count(list->code))
        return false;
    list->count = smv_code_count(list->code) + view->meaning->row_count;
    return true;
}

static uint32_t line_of_row(const code_lines *list, uint32_t row)
{
    uint32_t before;
    SEARCH(before, 0, smv_code_count(list->code),
           smv_code_at(list->code, before)->offset < list->view->meaning->rows[row].offset);
    return row + before;
}

code_line code_lines_at(const code_lines *list, uint32_t line)
{
    uint32_t row, rows = list->view->meaning->row_count, last = smv_code_count(list->code) - 1;
    SEARCH(row, 0, rows, line_of_row(list, row) < line);
    if (row < rows && line_of_row(list, row) == line)
        return (code_line){row, SMV_NONE};
    /* Only rows that are out of order can lead outside the code. */
    return (code_line){SMV_NONE, line - row < last ? line - row : last};
}

uint32_t code_lines_of_instruction(const code_lines *list, uint32_t instruction)
{
    uint64_t offset = smv_code_at(list->code, instruction)->offset;
    return instruction + row_from(list->view->meaning, offset + 1);
}

uint32_t code_lines_cursor(const code_lines *list)
{
    const selection *at = &list->view->at;
    /* Further into a row's range, an instruction has the cursor. */
    if (at->row != SMV_NONE && !at->on_instruction &&
        list->view->meaning->rows[at->row].offset == at->pc)
        return line_of_row(list, at->row);
    uint32_t holder = at->has_pc ? smv_code_holding(list->code, at->pc) : 0;
    return holder == SMV_NONE ? list->count - 1 : code_lines_of_instruction(list, holder);
}

choice code_lines_choice(const code_lines *list, uint32_t line)
{
    code_line there = code_lines_at(list, line);
    if (there.row != SMV_NONE)
        return (choice){.kind = SELECT_ROW, .value = there.row};
    return (choice){.kind = SELECT_INSTRUCTION,
                    .value = smv_code_at(list->code, there.instruction)->offset};
}

bool code_lines_touch(const code_lines *list, uint32_t line)
{
    uint32_t instruction = code_lines_at(list, line).instruction;
    smv_instruction_text text;
    if (instruction == SMV_NONE)
        return false;
    smv_code_text(list->code, instruction, &text);
    for (uint32_t i = 0; i < text.span_count; i++)
        if (smv_code_touches(list->code, &text.spans[i], list->view->at.location))
            return true;
    return false;
}
