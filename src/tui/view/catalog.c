#include "tui/view/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { TESTS_IN_SLICE = 256, HEADING = 1 << 30 };

typedef struct {
    uint32_t first; /* among the matches */
    uint32_t count;
    bool open;
} group;

struct catalog {
    smv_file *file;
    uint32_t count;
    order_rule wanted, applied;
    order_job *sorting;
    uint32_t *sorted;

    smv_filter *filter;
    char text[SMV_MAX_FILTER + 1];
    bool *hidden;    /* by function */
    uint32_t tested; /* how many functions the filter has seen */

    ARRAY(uint32_t) matches;
    ARRAY(group) groups;
    ARRAY(uint32_t) lines; /* a function, or HEADING and a group */
    order_group grouping;
    uint32_t cursor;
    uint32_t followed; /* the function that the cursor keeps to when the lines change */
};

static void list_lines(catalog *list)
{
    list->lines.count = 0;
    for (uint32_t g = 0; g < list->groups.count; g++) {
        const group *members = &list->groups.items[g];
        if (list->grouping != UNGROUPED)
            list->lines.items[list->lines.count++] = HEADING | g;
        for (uint32_t i = 0; members->open && i < members->count; i++)
            list->lines.items[list->lines.count++] = list->matches.items[members->first + i];
    }
}

static bool starts_group(const catalog *list, uint32_t function)
{
    if (list->matches.count == 0 || list->grouping == UNGROUPED)
        return list->matches.count == 0;
    uint32_t previous = list->matches.items[list->matches.count - 1];
    return order_compare_names(order_group_of(list->file, list->grouping, previous),
                               order_group_of(list->file, list->grouping, function)) != 0;
}

static void gather(catalog *list)
{
    list->grouping = list->applied.group;
    list->matches.count = list->groups.count = 0;
    /* Closed groups show what there is; a filter has already said what is wanted. */
    bool open = list->grouping == UNGROUPED || *list->text;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t function = list->sorted[i];
        if (list->hidden[function])
            continue;
        if (starts_group(list, function))
            list->groups.items[list->groups.count++] = (group){list->matches.count, 0, open};
        list->groups.items[list->groups.count - 1].count++;
        list->matches.items[list->matches.count++] = function;
    }
    list_lines(list);
    if (catalog_reveal(list, list->followed))
        return;
    list->cursor = list->lines.count ? list->grouping != UNGROUPED && open : SMV_NONE;
    if (list->followed == SMV_NONE && list->lines.count)
        catalog_move_to(list, 0);
}

static bool in_address_order(const smv_file *file)
{
    uint64_t previous = 0;
    for (uint32_t i = 0; i < smv_function_count(file); i++) {
        uint64_t address;
        if (!smv_function_address(file, i, &address))
            address = UINT64_MAX;
        if (address < previous)
            return false;
        previous = address;
    }
    return true;
}

static bool reserve_groups(catalog *list, uint32_t count)
{
    return ARRAY_RESERVE(&list->groups, count) &&
           ARRAY_RESERVE(&list->lines, (uint64_t)list->count + count);
}

catalog *catalog_new(smv_file *file)
{
    catalog *list = calloc(1, sizeof *list);
    if (!list)
        return NULL;
    list->file = file;
    list->tested = list->count = smv_function_count(file);
    list->sorted = calloc(list->count, sizeof *list->sorted);
    list->hidden = calloc(list->count, sizeof *list->hidden);
    list->filter = smv_filter_new(file);
    if (!list->sorted || !list->hidden || !list->filter || list->count >= HEADING ||
        !ARRAY_RESERVE(&list->matches, list->count) || !reserve_groups(list, 1)) {
        catalog_free(list);
        return NULL;
    }
    for (uint32_t i = 0; i < list->count; i++)
        list->sorted[i] = i;
    gather(list);
    if (smv_module_count(file) > 1)
        catalog_set_order(list, (order_rule){.group = BY_MEMBER});
    else if (!in_address_order(file))
        catalog_set_order(list, list->wanted);
    return list;
}

void catalog_free(catalog *list)
{
    if (!list)
        return;
    order_end(list->sorting);
    smv_filter_free(list->filter);
    free(list->sorted);
    free(list->hidden);
    free(list->matches.items);
    free(list->groups.items);
    free(list->lines.items);
    free(list);
}

order_rule catalog_order(const catalog *list)
{
    return list->wanted;
}

void catalog_set_order(catalog *list, order_rule rule)
{
    order_end(list->sorting);
    bool room = rule.group == UNGROUPED || reserve_groups(list, list->count);
    list->sorting = room ? order_begin(list->file, rule) : NULL;
    list->wanted = list->sorting ? rule : list->applied;
}

bool catalog_cancel(catalog *list)
{
    bool sorting = list->sorting;
    order_end(list->sorting);
    list->sorting = NULL;
    list->wanted = list->applied;
    return sorting;
}

const char *catalog_filter_text(const catalog *list)
{
    return list->text;
}

const char *catalog_filter_hint(const catalog *list)
{
    return smv_filter_hint(list->filter);
}

smv_status catalog_set_filter(catalog *list, const char *text, smv_error *error)
{
    smv_status status = smv_filter_set(list->filter, text, error);
    if (status != SMV_OK)
        return status;
    snprintf(list->text, sizeof list->text, "%s", text);
    if (!smv_filter_narrows(list->filter))
        memset(list->hidden, 0, list->count * sizeof *list->hidden);
    list->tested = *text ? 0 : list->count;
    if (!*text)
        gather(list);
    return SMV_OK;
}

static void test_some(catalog *list)
{
    for (int tests = 0; tests < TESTS_IN_SLICE && list->tested < list->count; list->tested++) {
        bool *hidden = &list->hidden[list->tested];
        if (!*hidden) {
            *hidden = !smv_filter_matches(list->filter, list->tested);
            tests++;
        }
    }
    if (list->tested == list->count)
        gather(list);
}

bool catalog_work(catalog *list)
{
    if (list->tested < list->count) {
        test_some(list);
    } else if (list->sorting && !order_step(list->sorting, list->sorted)) {
        /* Who sorts from the top of the list wants to see what comes first. */
        bool resorted = list->wanted.key != list->applied.key ||
                        list->wanted.reversed != list->applied.reversed;
        if (resorted && list->cursor == 0)
            list->followed = SMV_NONE;
        list->applied = list->wanted;
        catalog_cancel(list);
        gather(list);
    }
    return list->sorting || list->tested < list->count;
}

const char *catalog_progress(const catalog *list, unsigned *percent)
{
    if (list->tested < list->count) {
        *percent = (unsigned)(100ULL * list->tested / list->count);
        return "filtering";
    }
    *percent = list->sorting ? order_percent(list->sorting) : 0;
    return list->sorting ? "sorting" : NULL;
}

uint32_t catalog_match_count(const catalog *list)
{
    return list->matches.count;
}

uint32_t catalog_line_count(const catalog *list)
{
    return list->lines.count;
}

catalog_line catalog_line_at(const catalog *list, uint32_t line)
{
    uint32_t item = list->lines.items[line];
    if (item < HEADING)
        return (catalog_line){.function = item};
    const group *members = &list->groups.items[item - HEADING];
    return (catalog_line){list->matches.items[members->first], members->count, members->open};
}

order_group catalog_grouping(const catalog *list)
{
    return list->grouping;
}

uint32_t catalog_cursor(const catalog *list)
{
    return list->cursor;
}

void catalog_move_to(catalog *list, uint32_t line)
{
    list->cursor = line;
    list->followed = catalog_line_at(list, line).function;
}

void catalog_fold(catalog *list)
{
    if (list->grouping == UNGROUPED || list->cursor == SMV_NONE)
        return;
    while (list->lines.items[list->cursor] < HEADING)
        list->cursor--;
    group *members = &list->groups.items[list->lines.items[list->cursor] - HEADING];
    members->open = !members->open;
    list_lines(list);
    catalog_move_to(list, list->cursor);
}

bool catalog_reveal(catalog *list, uint32_t function)
{
    uint32_t match = 0;
    while (match < list->matches.count && list->matches.items[match] != function)
        match++;
    if (match == list->matches.count)
        return false;
    group *members = list->groups.items;
    while (match >= members->first + members->count)
        members++;
    if (!members->open) {
        members->open = true;
        list_lines(list);
    }
    uint32_t line = 0;
    while (list->lines.items[line] != function)
        line++;
    catalog_move_to(list, line);
    return true;
}
