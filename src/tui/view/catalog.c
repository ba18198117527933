#include "tui/view/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/search.h"

/* A list this short is arranged sooner than anyone could want to go on without it. */
enum { SHORT_LIST = 4096 };

typedef struct {
    order_rule rule;
    char filter[SMV_MAX_FILTER + 1];
} list_settings;

typedef struct {
    uint32_t first; /* among the matches */
    uint32_t count;
    uint32_t line; /* its first, which is its heading if groups have those */
    bool open;
} group;

/* What the filter leaves, in order. An ungrouped list is one open group without a heading. */
typedef struct {
    ARRAY(uint32_t) matches;
    ARRAY(group) groups;
} arrangement;

struct catalog {
    smv_file *file;
    uint32_t count;
    list_settings applied;
    arrangement shown;
    uint32_t line_count;
    uint32_t cursor;
    uint32_t followed; /* the function that the cursor keeps to when the lines change */
    bool insists;      /* on that function, even against the filter that is under way */
    void (*changed)(void *context, bool failed);
    void *context;

    /* The job reads `wanted`, and has the rest to itself. */
    job arranging;
    list_settings wanted;
    smv_filter *filter;
    bool *hidden; /* by function: the filter is known to leave it out */
    uint32_t *sorted;
    bool is_sorted; /* else `sorted` is in the order of the file */
    order_rule sorted_by;
    arrangement next;
    bool complete;
};

static void free_arrangement(arrangement *lines)
{
    free(lines->matches.items);
    free(lines->groups.items);
    *lines = (arrangement){0};
}

static bool same_rule(order_rule a, order_rule b)
{
    return a.key == b.key && a.group == b.group && a.reversed == b.reversed &&
           (a.raw_names == b.raw_names || a.key != BY_NAME);
}

static bool starts_group(const catalog *list, uint32_t function)
{
    const arrangement *next = &list->next;
    order_group grouping = list->wanted.rule.group;
    if (next->matches.count == 0 || grouping == UNGROUPED)
        return next->matches.count == 0;
    uint32_t previous = next->matches.items[next->matches.count - 1];
    return order_compare_names(order_group_of(list->file, grouping, previous),
                               order_group_of(list->file, grouping, function)) != 0;
}

static bool gather(catalog *list, job *task)
{
    arrangement *next = &list->next;
    /* Closed groups give an overview, but whoever filters wants to see the matches. */
    bool open = list->wanted.rule.group == UNGROUPED || *list->wanted.filter;
    next->matches.count = next->groups.count = 0;
    if (!ARRAY_RESERVE(&next->matches, list->count))
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t function = list->sorted[i];
        if (!job_report(task, i, *list->wanted.filter ? list->count : 0))
            return false;
        if (*list->wanted.filter && !list->hidden[function])
            list->hidden[function] = !smv_filter_matches(list->filter, function);
        if (list->hidden[function])
            continue;
        if (starts_group(list, function) &&
            !ARRAY_PUSH(&next->groups, (group){.first = next->matches.count, .open = open}))
            return false;
        next->groups.items[next->groups.count - 1].count++;
        next->matches.items[next->matches.count++] = function;
    }
    return true;
}

static void arrange(void *context, job *task)
{
    catalog *list = context;
    list->complete = false;
    if (!list->is_sorted || !same_rule(list->sorted_by, list->wanted.rule)) {
        uint32_t *sorted = order_sort(list->file, list->wanted.rule, task);
        if (!sorted)
            return;
        free(list->sorted);
        list->sorted = sorted;
        list->sorted_by = list->wanted.rule;
        list->is_sorted = true;
    }
    list->complete = gather(list, task);
}

static uint32_t heading_lines(const catalog *list)
{
    return list->applied.rule.group != UNGROUPED;
}

static void number_lines(catalog *list)
{
    list->line_count = 0;
    for (uint32_t i = 0; i < list->shown.groups.count; i++) {
        group *members = &list->shown.groups.items[i];
        members->line = list->line_count;
        list->line_count += heading_lines(list) + (members->open ? members->count : 0);
    }
}

static void show_next(catalog *list)
{
    /* Whoever sorts from the top of the list wants to see what comes first. */
    bool resorted = list->wanted.rule.key != list->applied.rule.key ||
                    list->wanted.rule.reversed != list->applied.rule.reversed;
    if (resorted && list->cursor == 0 && !list->insists)
        list->followed = SMV_NONE;
    free_arrangement(&list->shown);
    list->shown = list->next;
    list->next = (arrangement){0};
    list->applied = list->wanted;
    number_lines(list);
    if (catalog_reveal(list, list->followed))
        return;
    list->cursor = list->line_count ? heading_lines(list) && *list->applied.filter : SMV_NONE;
    if (list->followed == SMV_NONE && list->line_count)
        catalog_move_to(list, 0);
}

static smv_status set_filter(catalog *list, const char *text, smv_error *error)
{
    smv_status status = smv_filter_set(list->filter, text, error);
    if (status != SMV_OK)
        return status;
    snprintf(list->wanted.filter, sizeof list->wanted.filter, "%s", text);
    if (!smv_filter_narrows(list->filter))
        memset(list->hidden, 0, list->count * sizeof *list->hidden);
    return SMV_OK;
}

static void undo(void *context)
{
    catalog *list = context;
    smv_error ignored;
    job_reclaim(&list->arranging);
    list->wanted.rule = list->applied.rule;
    set_filter(list, list->applied.filter, &ignored);
}

static void finish(void *context)
{
    catalog *list = context;
    smv_error ignored;
    if (list->complete && list->insists && list->hidden[list->followed]) {
        set_filter(list, "", &ignored);
        job_continue(&list->arranging);
        return;
    }
    if (list->complete)
        show_next(list);
    else
        undo(list);
    if (list->changed)
        list->changed(list->context, !list->complete);
}

static void start(catalog *list)
{
    bool sorts = !list->is_sorted || !same_rule(list->sorted_by, list->wanted.rule);
    bool brief = list->count <= SHORT_LIST || (!sorts && !*list->wanted.filter);
    job_start(&list->arranging, sorts ? "sorting" : "filtering", brief ? JOB_BRIEF : JOB_LONG);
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

catalog *catalog_new(smv_file *file, job_list *jobs)
{
    static const job_type arranging = {.run = arrange, .finish = finish, .undo = undo};
    catalog *list = calloc(1, sizeof *list);
    if (!list)
        return NULL;
    list->file = file;
    list->count = smv_function_count(file);
    list->sorted = calloc(list->count, sizeof *list->sorted);
    list->hidden = calloc(list->count, sizeof *list->hidden);
    list->filter = smv_filter_new(file);
    for (uint32_t i = 0; list->sorted && i < list->count; i++)
        list->sorted[i] = i;
    if (!list->sorted || !list->hidden || !list->filter || !gather(list, NULL)) {
        catalog_free(list);
        return NULL;
    }
    show_next(list);
    jobs_add(jobs, &list->arranging, &arranging, list);
    if (smv_module_count(file) > 1)
        list->wanted.rule.group = BY_MEMBER;
    else
        list->is_sorted = in_address_order(file);
    if (!list->is_sorted)
        start(list);
    return list;
}

void catalog_free(catalog *list)
{
    if (!list)
        return;
    smv_filter_free(list->filter);
    free(list->sorted);
    free(list->hidden);
    free_arrangement(&list->shown);
    free_arrangement(&list->next);
    free(list);
}

void catalog_watch(catalog *list, void (*changed)(void *context, bool failed), void *context)
{
    list->changed = changed;
    list->context = context;
}

order_rule catalog_order(const catalog *list)
{
    return list->wanted.rule;
}

void catalog_set_order(catalog *list, order_rule rule)
{
    job_reclaim(&list->arranging);
    list->wanted.rule = rule;
    start(list);
}

const char *catalog_filter_text(const catalog *list)
{
    return list->wanted.filter;
}

const char *catalog_filter_hint(const catalog *list)
{
    return smv_filter_hint(list->filter);
}

smv_status catalog_set_filter(catalog *list, const char *text, smv_error *error)
{
    bool under_way = job_is_live(&list->arranging);
    list->insists = false;
    job_reclaim(&list->arranging);
    smv_status status = set_filter(list, text, error);
    if (under_way || strcmp(list->wanted.filter, list->applied.filter) != 0)
        start(list);
    return status;
}

const job *catalog_job(const catalog *list)
{
    return &list->arranging;
}

uint32_t catalog_match_count(const catalog *list)
{
    return list->shown.matches.count;
}

uint32_t catalog_line_count(const catalog *list)
{
    return list->line_count;
}

static group *group_on(const catalog *list, uint32_t line)
{
    uint32_t next;
    SEARCH(next, 1, list->shown.groups.count, list->shown.groups.items[next].line <= line);
    return &list->shown.groups.items[next - 1];
}

catalog_line catalog_line_at(const catalog *list, uint32_t line)
{
    const group *members = group_on(list, line);
    const uint32_t *functions = list->shown.matches.items + members->first;
    if (heading_lines(list) && line == members->line)
        return (catalog_line){*functions, members->count, members->open};
    return (catalog_line){.function = functions[line - members->line - heading_lines(list)]};
}

order_group catalog_grouping(const catalog *list)
{
    return list->applied.rule.group;
}

uint32_t catalog_cursor(const catalog *list)
{
    return list->cursor;
}

void catalog_move_to(catalog *list, uint32_t line)
{
    list->cursor = line;
    list->insists = false;
    list->followed = catalog_line_at(list, line).function;
}

void catalog_fold(catalog *list)
{
    if (!heading_lines(list) || list->cursor == SMV_NONE)
        return;
    group *members = group_on(list, list->cursor);
    members->open = !members->open;
    number_lines(list);
    catalog_move_to(list, members->line);
}

bool catalog_reveal(catalog *list, uint32_t function)
{
    uint32_t match = 0;
    while (match < list->shown.matches.count && list->shown.matches.items[match] != function)
        match++;
    if (match == list->shown.matches.count)
        return false;
    group *members = list->shown.groups.items;
    while (match >= members->first + members->count)
        members++;
    if (!members->open) {
        members->open = true;
        number_lines(list);
    }
    catalog_move_to(list, members->line + heading_lines(list) + match - members->first);
    return true;
}

void catalog_insist_on(catalog *list, uint32_t function)
{
    smv_error ignored;
    if (!catalog_reveal(list, function))
        catalog_set_filter(list, "", &ignored);
    list->followed = function;
    list->insists = job_is_live(&list->arranging);
}
