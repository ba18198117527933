/* A bottom-up merge sort, because qsort() can neither tell its progress nor be stopped. */
#include "tui/view/order.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    smv_file *file;
    order_rule rule;
    uint32_t count;
    uint64_t *keys;
    uint32_t *from, *to;
    job *task;
    uint64_t done, total; /* reading the keys counts for as much as all of the merging */
} sorter;

/* A sorted run that is being merged, with what is compared of its first function. */
typedef struct {
    uint64_t next, end;
    uint32_t function;
    order_name group;
    const char *name;
    char text[SMV_MAX_NAME];
} sorted_run;

order_name order_group_of(smv_file *file, order_group group, uint32_t function)
{
    if (group == BY_PACKAGE)
        return (order_name){smv_function_label(file, function),
                            smv_function_package_length(file, function), 0};
    const char *name = group == BY_FILE     ? smv_function_source(file, function)
                       : group == BY_MEMBER ? smv_function_part(file, function)->member
                                            : NULL;
    uint32_t module = group == BY_MEMBER ? smv_function_module(file, function) : 0;
    return name ? (order_name){name, strlen(name), module} : (order_name){"", 0, module};
}

int order_compare_names(order_name a, order_name b)
{
    if (a.module != b.module)
        return a.module < b.module ? -1 : 1;
    /* The nameless group goes last. */
    if (!a.length || !b.length)
        return !a.length - !b.length;
    int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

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
    order_group_of(s->file, s->rule.group, function);
    switch (s->rule.key) {
    case BY_ROWS:
        smv_function_row_count(s->file, function, &rows);
        return ~(uint64_t)rows;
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
    run->group = order_group_of(s->file, s->rule.group, run->function);
    run->name = s->rule.key == BY_NAME ? name_of(s, run->function, run->text) : "";
}

static bool goes_first(const sorter *s, const sorted_run *left, const sorted_run *right)
{
    if (left->next == left->end || right->next == right->end)
        return right->next == right->end;
    uint32_t a = left->function, b = right->function;
    int order = order_compare_names(left->group, right->group);
    if (order)
        return order < 0;
    /* Each module has addresses of its own. */
    if (s->rule.key == BY_ADDRESS &&
        smv_function_module(s->file, a) != smv_function_module(s->file, b))
        return (a < b) != s->rule.reversed;
    order = (s->keys[a] > s->keys[b]) - (s->keys[a] < s->keys[b]);
    if (!order)
        order = strcasecmp(left->name, right->name);
    return (order ? order < 0 : a < b) != s->rule.reversed;
}

/* Merges the two sorted runs of `length` that begin at `start`. */
static bool merge(sorter *s, uint64_t start, uint64_t length)
{
    sorted_run left, right;
    left.end = start + length < s->count ? start + length : s->count;
    right.end = left.end + length < s->count ? left.end + length : s->count;
    move_to(s, &left, start);
    move_to(s, &right, left.end);
    for (uint64_t out = start; out < right.end; out++) {
        sorted_run *first = goes_first(s, &left, &right) ? &left : &right;
        s->to[out] = s->from[first->next];
        move_to(s, first, first->next + 1);
        if (!job_report(s->task, ++s->done, s->total))
            return false;
    }
    return true;
}

static bool sort(sorter *s)
{
    uint64_t passes = 32 - (unsigned)__builtin_clz(s->count | 1);
    s->total = 2 * passes * s->count;
    for (uint32_t function = 0; function < s->count; function++) {
        s->keys[function] = key_of(s, function);
        s->from[function] = function;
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

uint32_t *order_sort(smv_file *file, order_rule rule, job *task)
{
    sorter s = {.file = file, .rule = rule, .count = smv_function_count(file), .task = task};
    s.keys = calloc(s.count, sizeof *s.keys);
    s.from = calloc(s.count, sizeof *s.from);
    s.to = calloc(s.count, sizeof *s.to);
    bool sorted = s.keys && s.from && s.to && sort(&s);
    free(s.keys);
    free(s.to);
    if (sorted)
        return s.from;
    free(s.from);
    return NULL;
}
