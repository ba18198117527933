/* A bottom-up merge sort, because qsort() can neither tell its progress nor be stopped. */
#include "tui/view/order.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "smview/map.h"

typedef struct {
    smv_file *file;
    order_rule rule;
    uint32_t count;
    bool several_modules;
    uint32_t *groups;
    smv_map *map;
    uint64_t *keys;
    uint32_t *from, *to;
    job *task;
    uint64_t done, total; /* reading the keys counts for as much as all of the merging */
} sorter;

/* A sorted run that is being merged, with what is compared of its first function. */
typedef struct {
    uint64_t next, end;
    uint32_t function;
    const char *name;
    char text[SMV_MAX_NAME];
} sorted_run;

/* Raw names are not kept, as they would take as much memory again as the labels. */
static const char *name_of(const sorter *s, uint32_t function, char text[SMV_MAX_NAME])
{
    return s->rule.raw_names ? smv_function_peek_name(s->file, function, text)
                             : smv_function_label(s->file, function);
}

/* Also reads the names that comparing will need, which is the slow part. */
static uint64_t key_of(const sorter *s, uint32_t function)
{
    uint64_t address;
    uint32_t rows;
    char text[SMV_MAX_NAME];
    switch (s->rule.key) {
    case BY_ROWS:
        smv_function_row_count(s->file, function, &rows);
        return ~(uint64_t)rows;
    case BY_MAP:
        smv_map_read(s->map, s->file, function, SMV_READ_ROWS);
        return ~(uint64_t)smv_map_size(s->map);
    case BY_SIZE:
        return ~smv_function_size(s->file, function);
    case BY_NAME:
        return !*name_of(s, function, text);
    default:
        return smv_function_address(s->file, function, &address) ? address : UINT64_MAX;
    }
}

static void move_to(const sorter *s, sorted_run *run, uint64_t next)
{
    run->next = next;
    if (next == run->end)
        return;
    run->function = s->from[next];
    run->name = s->rule.key == BY_NAME ? name_of(s, run->function, run->text) : "";
}

static bool goes_first(const sorter *s, const sorted_run *left, const sorted_run *right)
{
    if (left->next == left->end || right->next == right->end)
        return right->next == right->end;
    uint32_t a = left->function, b = right->function;
    if (s->groups[a] != s->groups[b])
        return s->groups[a] < s->groups[b];
    /* Each module has addresses of its own. */
    if (s->rule.key == BY_ADDRESS && s->several_modules &&
        smv_function_module(s->file, a) != smv_function_module(s->file, b))
        return (a < b) != s->rule.reversed;
    int order = (s->keys[a] > s->keys[b]) - (s->keys[a] < s->keys[b]);
    if (!order && s->rule.key == BY_NAME)
        order = strcasecmp(left->name, right->name);
    return (order ? order < 0 : a < b) != s->rule.reversed;
}

/* Merges the two sorted runs of `length` that begin at `start`. */
static bool merge(sorter *s, uint64_t start, uint64_t length)
{
    sorted_run left, right;
    left.end = start + length < s->count ? start + length : s->count;
    right.end = left.end + length < s->count ? left.end + length : s->count;
    move_to(s, &left, left.end - 1);
    move_to(s, &right, left.end);
    /* As most are in a list by address. */
    if (goes_first(s, &left, &right)) {
        memcpy(s->to + start, s->from + start, (right.end - start) * sizeof *s->to);
        return job_report(s->task, s->done += right.end - start, s->total);
    }
    move_to(s, &left, start);
    for (uint64_t out = start; out < right.end; out++) {
        sorted_run *first = goes_first(s, &left, &right) ? &left : &right;
        s->to[out] = s->from[first->next];
        move_to(s, first, first->next + 1);
        if (!job_report(s->task, ++s->done, s->total))
            return false;
    }
    return true;
}

/* Group by group, and otherwise as in the file, which leaves little to merge in a list by address.
 */
static void deal_into_groups(sorter *s)
{
    uint32_t *next = s->to;
    for (uint32_t function = 0; function < s->count; function++)
        next[s->groups[function]]++;
    for (uint32_t group = 0, start = 0; start < s->count; group++) {
        start += next[group];
        next[group] = start - next[group];
    }
    for (uint32_t function = 0; function < s->count; function++)
        s->from[next[s->groups[function]]++] = function;
}

static bool sort(sorter *s)
{
    deal_into_groups(s);
    uint64_t passes = 32 - (unsigned)__builtin_clz(s->count | 1);
    s->total = 2 * passes * s->count;
    for (uint32_t function = 0; function < s->count; function++) {
        s->keys[function] = key_of(s, function);
        if (!job_report(s->task, s->done += passes, s->total))
            return false;
    }
    for (uint64_t length = 1; length < s->count; length *= 2) {
        for (uint64_t start = 0; start < s->count; start += 2 * length)
            if (!merge(s, start, length))
                return false;
        uint32_t *merged = s->to;
        s->to = s->from;
        s->from = merged;
    }
    return true;
}

static bool find_ends(const sorter *s, ordering *sorted)
{
    for (uint32_t end = 1; end <= s->count; end++)
        if ((end == s->count || s->groups[s->from[end]] != s->groups[s->from[end - 1]]) &&
            !ARRAY_PUSH(&sorted->ends, end))
            return false;
    return true;
}

bool order_sort(ordering *sorted, smv_file *file, order_rule rule, uint32_t home, job *task)
{
    sorter s = {.file = file,
                .rule = rule,
                .count = smv_function_count(file),
                .several_modules = smv_module_count(file) > 1,
                .map = smv_map_new(),
                .task = task};
    s.groups = calloc(s.count, sizeof *s.groups);
    s.keys = calloc(s.count, sizeof *s.keys);
    s.from = calloc(s.count, sizeof *s.from);
    s.to = calloc(s.count, sizeof *s.to);
    *sorted = (ordering){0};
    bool done = s.map && s.groups && s.keys && s.from && s.to &&
                groups_number(file, rule.group, home, s.groups, task) && sort(&s) &&
                find_ends(&s, sorted);
    sorted->functions = s.from;
    if (!done)
        order_free(sorted);
    smv_map_free(s.map);
    free(s.groups);
    free(s.keys);
    free(s.to);
    return done;
}

void order_free(ordering *sorted)
{
    free(sorted->functions);
    free(sorted->ends.items);
    *sorted = (ordering){0};
}
