#include "tui/view/outline.h"

#include <stdlib.h>
#include <string.h>

#include "base/search.h"

void outline_free(list_outline *lines)
{
    free(lines->functions.items);
    free(lines->groups.items);
    *lines = (list_outline){0};
}

bool outline_copy(list_outline *copy, const list_outline *lines)
{
    *copy = (list_outline){.has_headings = lines->has_headings, .line_count = lines->line_count};
    if (!lines->functions.count)
        return true;
    if (!ARRAY_RESERVE(&copy->functions, lines->functions.count) ||
        !ARRAY_RESERVE(&copy->groups, lines->groups.count)) {
        outline_free(copy);
        return false;
    }
    copy->functions.count = lines->functions.count;
    copy->groups.count = lines->groups.count;
    memcpy(copy->functions.items, lines->functions.items, copy->functions.count * sizeof(uint32_t));
    memcpy(copy->groups.items, lines->groups.items, copy->groups.count * sizeof(outline_group));
    return true;
}

void outline_number(list_outline *lines)
{
    lines->line_count = 0;
    for (uint32_t i = 0; i < lines->groups.count; i++) {
        outline_group *group = &lines->groups.items[i];
        group->line = lines->line_count;
        lines->line_count += lines->has_headings + (group->open ? group->count : 0);
    }
}

outline_group *outline_group_on(const list_outline *lines, uint32_t line)
{
    uint32_t next;
    SEARCH(next, 1, lines->groups.count, lines->groups.items[next].line <= line);
    return &lines->groups.items[next - 1];
}

outline_line outline_line_at(const list_outline *lines, uint32_t line)
{
    const outline_group *group = outline_group_on(lines, line);
    const uint32_t *functions = lines->functions.items + group->first;
    if (lines->has_headings && line == group->line)
        return (outline_line){*functions, group->count, group->open, line};
    return (outline_line){.function = functions[line - group->line - lines->has_headings],
                          .heading = lines->has_headings ? group->line : SMV_NONE};
}

outline_group *outline_find(const list_outline *lines, uint32_t function, uint32_t *place)
{
    uint32_t at = 0;
    while (at < lines->functions.count && lines->functions.items[at] != function)
        at++;
    if (at == lines->functions.count)
        return NULL;
    outline_group *group = lines->groups.items;
    while (at >= group->first + group->count)
        group++;
    *place = at - group->first;
    return group;
}
