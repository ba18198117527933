#include "tui/view/groups.h"

#include <stdlib.h>
#include <string.h>

typedef enum { RANK_HOME, RANK_OWN, RANK_LIBRARY, RANK_NAMELESS } group_rank;

/* Neighbours in the file that are in one group. Sorting these is far quicker than functions. */
typedef struct {
    group_name name;
    group_rank rank;
    uint32_t first, end;
} group_run;

group_name groups_name_of(smv_file *file, order_group grouping, uint32_t function)
{
    if (grouping == BY_PACKAGE)
        return (group_name){smv_function_label(file, function),
                            smv_function_package_length(file, function), 0};
    const char *name = grouping == BY_FILE     ? smv_function_source(file, function)
                       : grouping == BY_MEMBER ? smv_function_part(file, function)->member
                                               : NULL;
    uint32_t module = grouping == BY_MEMBER ? smv_function_module(file, function) : 0;
    return name ? (group_name){name, strlen(name), module} : (group_name){"", 0, module};
}

static int compare_names(group_name a, group_name b)
{
    if (a.module != b.module)
        return a.module < b.module ? -1 : 1;
    int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static int compare_runs(const void *left, const void *right)
{
    const group_run *a = left, *b = right;
    if (a->rank != b->rank && a->name.module == b->name.module)
        return a->rank < b->rank ? -1 : 1;
    return compare_names(a->name, b->name);
}

static group_rank rank_of(smv_file *file, order_group grouping, const group_run *run,
                          group_name home)
{
    group_name name = run->name;
    if (!name.length)
        return RANK_NAMELESS;
    if (grouping != BY_PACKAGE)
        return RANK_OWN;
    if (home.length && name.length >= home.length &&
        memcmp(name.text, home.text, home.length) == 0 &&
        (name.length == home.length || strchr("./", name.text[home.length])))
        return RANK_HOME;
    return smv_function_origin(file, run->first) == SMV_LIBRARY ? RANK_LIBRARY : RANK_OWN;
}

bool groups_number(smv_file *file, order_group grouping, uint32_t home, uint32_t *numbers,
                   job *task)
{
    ARRAY(group_run) runs = {0};
    group_name home_name = groups_name_of(file, grouping, home);
    uint32_t count = smv_function_count(file);
    bool going = true;
    for (uint32_t i = 0; going && i < count; i++) {
        group_run run = {groups_name_of(file, grouping, i), RANK_OWN, i, i + 1};
        if (runs.count && compare_names(runs.items[runs.count - 1].name, run.name) == 0) {
            runs.items[runs.count - 1].end++;
        } else {
            run.rank = rank_of(file, grouping, &run, home_name);
            going = ARRAY_PUSH(&runs, run);
        }
        going = going && job_report(task, 0, 0);
    }
    if (going && runs.count)
        qsort(runs.items, runs.count, sizeof *runs.items, compare_runs);
    for (uint32_t i = 0, number = 0; going && i < runs.count; i++) {
        number += i && compare_runs(&runs.items[i - 1], &runs.items[i]) != 0;
        for (uint32_t function = runs.items[i].first; function < runs.items[i].end; function++)
            numbers[function] = number;
    }
    free(runs.items);
    return going;
}

uint32_t groups_find_home(smv_file *file, job *task)
{
    enum { NOTHING, ANY_ROWS, OWN_ROWS, OWN_PACKAGE, MAIN };
    uint32_t count = smv_function_count(file), home = 0, rows;
    for (uint32_t i = 0, best = NOTHING; i < count && best < MAIN && job_report(task, i, count);
         i++) {
        smv_origin origin = smv_function_origin(file, i);
        uint32_t merit = origin == SMV_MAIN                     ? MAIN
                         : origin == SMV_LIBRARY                ? ANY_ROWS
                         : smv_function_package_length(file, i) ? OWN_PACKAGE
                                                                : OWN_ROWS;
        if (merit > best && smv_function_row_count(file, i, &rows) && rows) {
            best = merit;
            home = i;
        }
    }
    return home;
}
