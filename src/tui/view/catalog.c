#include "tui/view/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

/* A list this short is arranged sooner than anyone could want to go on without it. */
enum { SHORT_LIST = 4096 };

typedef struct {
    order_rule rule;
    char filter[SMV_MAX_FILTER + 1];
} list_settings;

/* What is on the screen. */
typedef struct {
    list_settings settings;
    list_outline lines;
    uint32_t cursor;
    uint32_t followed; /* the function that the cursor keeps to when the lines change */
    bool on_heading;   /* or to the heading of its group */
} list_state;

struct catalog {
    smv_file *file;
    catalog_watcher *changed;
    void *context;
    list_state shown, saved;
    ARRAY(uint32_t) opened; /* the groups that were open before a filter, by number */
    list_settings asked, saved_asked;
    uint32_t count;
    bool has_saved;
    bool insists;     /* on the followed function, even against the filter that is under way */
    bool goes_home;   /* nobody has moved the cursor yet */
    bool first_order; /* nor chosen an order */

    /* The rest is the job's. */
    job arranging;
    smv_filter *filter;
    bool *hidden; /* by function: the filter is known to leave it out */
    ordering sorted;
    list_outline next;
    smv_error failure;
    list_settings wanted;
    order_rule sorted_by;
    uint32_t home; /* SMV_NONE until it is found */
    char filter_text[SMV_MAX_FILTER + 1];
};

static bool same_rule(order_rule a, order_rule b)
{
    return a.key == b.key && a.group == b.group && a.reversed == b.reversed &&
           (a.raw_names == b.raw_names || a.key != BY_NAME);
}

static bool gather(catalog *list, job *task)
{
    list_outline *next = &list->next;
    bool filters = *list->wanted.filter;
    next->functions.count = next->groups.count = 0;
    if (!ARRAY_RESERVE(&next->functions, list->count))
        return false;
    for (uint32_t number = 0, i = 0; number < list->sorted.ends.count; number++) {
        outline_group group = {.number = number, .first = next->functions.count};
        for (; i < list->sorted.ends.items[number]; i++) {
            uint32_t function = list->sorted.functions[i];
            if (!job_report(task, i, filters ? list->count : 0))
                return false;
            if (filters && !list->hidden[function])
                list->hidden[function] = !smv_filter_matches(list->filter, function);
            if (!list->hidden[function])
                next->functions.items[next->functions.count++] = function;
        }
        group.count = next->functions.count - group.first;
        if (group.count && !ARRAY_PUSH(&next->groups, group))
            return false;
    }
    return true;
}

static bool sort(catalog *list, job *task)
{
    if (list->home == SMV_NONE) {
        uint32_t home = groups_find_home(list->file, task);
        if (!job_report(task, 0, 0))
            return false;
        list->home = home;
    }
    if (list->sorted.functions && same_rule(list->sorted_by, list->wanted.rule))
        return true;
    ordering sorted;
    if (!order_sort(&sorted, list->file, list->wanted.rule, list->home, task))
        return false;
    order_free(&list->sorted);
    list->sorted = sorted;
    list->sorted_by = list->wanted.rule;
    return true;
}

/* Telling a wrong term from a part of a name can take a pass over all names. */
static smv_status read_filter(catalog *list)
{
    if (strcmp(list->filter_text, list->wanted.filter) == 0)
        return SMV_OK;
    smv_status status = smv_filter_set(list->filter, list->wanted.filter, &list->failure);
    if (status != SMV_OK)
        return status;
    memcpy(list->filter_text, list->wanted.filter, sizeof list->filter_text);
    if (!smv_filter_narrows(list->filter))
        memset(list->hidden, 0, list->count * sizeof *list->hidden);
    return SMV_OK;
}

static void prepare(void *context)
{
    catalog *list = context;
    list->wanted = list->asked;
}

static void arrange(void *context, job *task)
{
    catalog *list = context;
    list->failure.status = read_filter(list);
    if (list->failure.status == SMV_OK && !(sort(list, task) && gather(list, task)))
        (void)error_no_memory(&list->failure);
}

/* Closed groups give an overview, but whoever filters wants to see the matches. */
static void open_groups(catalog *list)
{
    const list_state *old = &list->shown;
    bool regrouped = old->settings.rule.group != list->wanted.rule.group;
    if (regrouped || !*old->settings.filter)
        list->opened.count = 0;
    for (uint32_t i = 0; !regrouped && !*old->settings.filter && i < old->lines.groups.count; i++)
        if (old->lines.groups.items[i].open)
            (void)ARRAY_PUSH(&list->opened, old->lines.groups.items[i].number);
    list_outline *next = &list->next;
    next->has_headings = list->wanted.rule.group != UNGROUPED;
    for (uint32_t i = 0; i < next->groups.count; i++)
        next->groups.items[i].open = !next->has_headings || *list->wanted.filter;
    for (uint32_t i = 0; !*list->wanted.filter && i < list->opened.count; i++)
        next->groups.items[list->opened.items[i]].open = true;
    outline_number(next);
}

static void show_next(catalog *list)
{
    list_state *shown = &list->shown;
    order_rule *rule = &list->wanted.rule;
    /* One heading would tell nothing. */
    if (list->first_order && list->sorted.ends.count == 1)
        rule->group = list->sorted_by.group = UNGROUPED;
    /* Whoever sorts from the top of the list wants to see what comes first. */
    bool from_top =
        shown->cursor == 0 && !list->insists &&
        (rule->key != shown->settings.rule.key || rule->reversed != shown->settings.rule.reversed);
    bool on_heading = shown->on_heading && !list->insists && !*list->wanted.filter &&
                      rule->group == shown->settings.rule.group;
    if (list->goes_home)
        shown->followed = list->home;
    list->first_order = list->goes_home = false;
    open_groups(list);
    outline_free(&shown->lines);
    shown->lines = list->next;
    shown->settings = list->asked = list->wanted;
    list->next = (list_outline){0};

    const outline_group *group = outline_find(&shown->lines, shown->followed, &(uint32_t){0});
    if (!group)
        shown->cursor = shown->lines.line_count
                            ? shown->lines.has_headings && *shown->settings.filter
                            : SMV_NONE;
    else if (from_top || on_heading)
        catalog_move_to(list, from_top ? 0 : group->line);
    else
        catalog_reveal(list, shown->followed);
}

static void undo(void *context)
{
    catalog *list = context;
    list->first_order = list->goes_home = false;
    list->asked = list->shown.settings;
}

static void finish(void *context)
{
    catalog *list = context;
    bool failed = list->failure.status != SMV_OK;
    if (!failed && list->insists && list->hidden[list->shown.followed]) {
        list->asked.filter[0] = '\0';
        job_continue(&list->arranging);
        return;
    }
    if (failed)
        undo(list);
    else
        show_next(list);
    if (list->changed)
        list->changed(list->context, failed ? &list->failure : NULL);
}

static void start(catalog *list)
{
    bool sorts = !same_rule(list->shown.settings.rule, list->asked.rule);
    bool brief = list->count <= SHORT_LIST || (!sorts && !*list->asked.filter);
    job_start(&list->arranging, sorts ? "sorting" : "filtering", brief ? JOB_BRIEF : JOB_LONG);
}

static void start_if_needed(catalog *list)
{
    job_stop(&list->arranging);
    if (!same_rule(list->asked.rule, list->shown.settings.rule) ||
        strcmp(list->asked.filter, list->shown.settings.filter) != 0)
        start(list);
}

static bool show_file_order(catalog *list)
{
    list_outline *lines = &list->shown.lines;
    if (!ARRAY_RESERVE(&lines->functions, list->count) ||
        !ARRAY_PUSH(&lines->groups, (outline_group){.count = list->count, .open = true}))
        return false;
    for (; lines->functions.count < list->count; lines->functions.count++)
        lines->functions.items[lines->functions.count] = lines->functions.count;
    outline_number(lines);
    return true;
}

catalog *catalog_new(smv_file *file, job_list *jobs)
{
    static const job_type arranging = {
        .prepare = prepare, .run = arrange, .finish = finish, .undo = undo};
    catalog *list = calloc(1, sizeof *list);
    if (!list)
        return NULL;
    list->file = file;
    list->count = smv_function_count(file);
    list->hidden = calloc(list->count, sizeof *list->hidden);
    list->filter = smv_filter_new(file);
    if (!list->hidden || !list->filter || !show_file_order(list)) {
        catalog_free(list);
        return NULL;
    }
    list->home = SMV_NONE;
    list->first_order = list->goes_home = true;
    list->asked.rule.group = smv_module_count(file) > 1 ? BY_MEMBER : BY_PACKAGE;
    jobs_add(jobs, &list->arranging, &arranging, list);
    job_start(&list->arranging, "grouping", list->count <= SHORT_LIST ? JOB_INSTANT : JOB_BRIEF);
    return list;
}

void catalog_free(catalog *list)
{
    if (!list)
        return;
    smv_filter_free(list->filter);
    order_free(&list->sorted);
    free(list->hidden);
    free(list->opened.items);
    outline_free(&list->shown.lines);
    outline_free(&list->saved.lines);
    outline_free(&list->next);
    free(list);
}

void catalog_watch(catalog *list, catalog_watcher *changed, void *context)
{
    list->changed = changed;
    list->context = context;
}

static void forget(catalog *list)
{
    outline_free(&list->saved.lines);
    list->has_saved = false;
}

order_rule catalog_order(const catalog *list)
{
    return list->asked.rule;
}

void catalog_set_order(catalog *list, order_rule rule)
{
    forget(list);
    list->first_order = false;
    list->asked.rule = rule;
    start(list);
}

const char *catalog_filter_text(const catalog *list)
{
    return list->asked.filter;
}

const char *catalog_filter_hint(const catalog *list)
{
    return smv_filter_hint(list->filter);
}

void catalog_set_filter(catalog *list, const char *text)
{
    list->insists = false;
    snprintf(list->asked.filter, sizeof list->asked.filter, "%s", text);
    start_if_needed(list);
}

void catalog_save(catalog *list)
{
    forget(list);
    list->saved = list->shown;
    list->saved_asked = list->asked;
    list->has_saved = outline_copy(&list->saved.lines, &list->shown.lines);
}

bool catalog_restore(catalog *list)
{
    if (!list->has_saved)
        return false;
    list->asked = list->saved_asked;
    /* The numbers of the groups that were open are those of one grouping. */
    if (list->shown.settings.rule.group != list->saved.settings.rule.group)
        list->opened.count = 0;
    list_outline replaced = list->shown.lines;
    list->shown = list->saved;
    list->saved.lines = replaced;
    list->insists = false;
    forget(list);
    start_if_needed(list);
    return true;
}

bool catalog_has_saved(const catalog *list)
{
    return list->has_saved;
}

void catalog_accept(catalog *list)
{
    if (list->has_saved && list->shown.cursor != SMV_NONE)
        catalog_move_to(list, list->shown.cursor);
    forget(list);
}

const job *catalog_job(const catalog *list)
{
    return &list->arranging;
}

uint32_t catalog_match_count(const catalog *list)
{
    return list->shown.lines.functions.count;
}

uint32_t catalog_line_count(const catalog *list)
{
    return list->shown.lines.line_count;
}

outline_line catalog_line_at(const catalog *list, uint32_t line)
{
    return outline_line_at(&list->shown.lines, line);
}

order_group catalog_grouping(const catalog *list)
{
    return list->shown.settings.rule.group;
}

uint32_t catalog_cursor(const catalog *list)
{
    return list->shown.cursor;
}

void catalog_move_to(catalog *list, uint32_t line)
{
    outline_line there = catalog_line_at(list, line);
    list->shown.cursor = line;
    list->shown.followed = there.function;
    list->shown.on_heading = there.members;
    list->insists = list->goes_home = false;
}

void catalog_fold(catalog *list)
{
    list_outline *lines = &list->shown.lines;
    if (!lines->has_headings || list->shown.cursor == SMV_NONE)
        return;
    outline_group *group = outline_group_on(lines, list->shown.cursor);
    group->open = !group->open;
    outline_number(lines);
    catalog_move_to(list, group->line);
}

bool catalog_reveal(catalog *list, uint32_t function)
{
    list_outline *lines = &list->shown.lines;
    uint32_t place;
    outline_group *group = outline_find(lines, function, &place);
    if (!group)
        return false;
    if (!group->open) {
        group->open = true;
        outline_number(lines);
    }
    catalog_move_to(list, group->line + lines->has_headings + place);
    return true;
}

void catalog_insist_on(catalog *list, uint32_t function)
{
    if (!catalog_reveal(list, function))
        catalog_set_filter(list, "");
    list->shown.followed = function;
    list->goes_home = false;
    list->insists = job_is_live(&list->arranging);
}
