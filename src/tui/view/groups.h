/* The groups that the list of functions can have, and the function that it opens on. */
#ifndef SMVIEW_TUI_VIEW_GROUPS_H
#define SMVIEW_TUI_VIEW_GROUPS_H

#include "base/array.h"
#include "smview/modules.h"
#include "tui/term/job.h"

typedef enum { UNGROUPED, BY_PACKAGE, BY_FILE, BY_MEMBER, ORDER_GROUP_COUNT } order_group;

typedef struct {
    const char *text; /* not terminated */
    size_t length;
    uint32_t module; /* members go by this first; otherwise 0 */
} group_name;

group_name groups_name_of(smv_file *file, order_group grouping, uint32_t function);

/*
 * Gives each function the number of its group. Groups go by name, but packages have the one of
 * `home` and those inside it first, and libraries last. False if `task` is stopped or memory runs
 * out.
 */
bool groups_number(smv_file *file, order_group grouping, uint32_t home, uint32_t *numbers,
                   job *task);

/* The program's main function if it has rows, or else the first of its own that has. */
uint32_t groups_find_home(smv_file *file, job *task);

#endif
