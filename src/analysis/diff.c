/* Pairing the functions of two files, and the state of each pair. */
#include "analysis/diff.h"

#include <stdlib.h>
#include <string.h>

#include "support/error.h"

typedef struct {
    const char *name;
    smv_arch arch;
    uint32_t function;
} named;

static int compare_names(const named *a, const named *b)
{
    return a->arch != b->arch ? (int)a->arch - (int)b->arch : strcmp(a->name, b->name);
}

static int compare_named(const void *left, const void *right)
{
    const named *a = left, *b = right;
    int order = compare_names(a, b);
    return order ? order : (a->function > b->function) - (a->function < b->function);
}

static named *sorted_names(smv_file *file)
{
    uint32_t count = smv_function_count(file);
    named *names = calloc((size_t)count + 1, sizeof *names);
    if (!names)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        names[i] = (named){smv_function_name(file, i), smv_function_part(file, i)->target.arch, i};
    qsort(names, count, sizeof *names, compare_named);
    return names;
}

static bool pair_functions(smv_diff *diff)
{
    smv_file *old_file = diff->sides[SMV_OLD].file, *new_file = diff->sides[SMV_NEW].file;
    uint32_t old_count = smv_function_count(old_file), new_count = smv_function_count(new_file);
    named *old_names = sorted_names(old_file), *new_names = sorted_names(new_file);
    bool *paired = calloc((size_t)new_count + 1, sizeof *paired);
    bool done = old_names && new_names && paired;
    for (uint32_t i = 0; done && i < old_count; i++)
        done = ARRAY_PUSH(&diff->pairs, (smv_function_pair){.function = {i, SMV_NONE}});
    for (uint32_t i = 0, j = 0; done && i < old_count && j < new_count;) {
        int order = compare_names(&old_names[i], &new_names[j]);
        if (order == 0) {
            diff->pairs.items[old_names[i].function].function[SMV_NEW] = new_names[j].function;
            paired[new_names[j].function] = true;
        }
        i += order <= 0;
        j += order >= 0;
    }
    for (uint32_t j = 0; done && j < new_count; j++)
        done =
            paired[j] || ARRAY_PUSH(&diff->pairs, (smv_function_pair){.function = {SMV_NONE, j}});
    free(old_names);
    free(new_names);
    free(paired);
    return done;
}

static bool is_damaged(const diff_side *side, uint32_t function)
{
    smv_error ignored;
    return side->present && (smv_map_error(side->map) ||
                             smv_function_verify_names(side->file, function, &ignored) != SMV_OK);
}

/* Of the selected pair. */
static smv_diff_state judge(const smv_diff *diff, smv_function_pair *pair)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (is_damaged(&diff->sides[side], pair->function[side]))
            return SMV_DIFF_DAMAGED;
    if (!diff->sides[SMV_OLD].present)
        return SMV_DIFF_ADDED;
    if (!diff->sides[SMV_NEW].present)
        return SMV_DIFF_REMOVED;
    pair->differs = diff_selected_differences(diff);
    return pair->differs ? SMV_DIFF_CHANGED : SMV_DIFF_SAME;
}

static smv_status judge_all(smv_diff *diff, smv_error *error)
{
    uint64_t efforts[SMV_SIDE_COUNT] = {0};
    for (uint32_t i = 0; i < diff->pairs.count; i++) {
        smv_function_pair *pair = &diff->pairs.items[i];
        if (smv_diff_select(diff, i, error) != SMV_OK)
            return error->status;
        pair->state = (uint8_t)judge(diff, pair);
        diff->state_counts[pair->state]++;
        for (smv_side each = 0; each < SMV_SIDE_COUNT; each++) {
            const diff_side *side = &diff->sides[each];
            const smv_error *failure = smv_file_failure(side->file);
            if (failure) {
                *error = *failure;
                return error->status;
            }
            efforts[each] += side->present ? smv_map_effort(side->map) : 0;
            if (smv_file_afford(side->file, efforts[each], error) != SMV_OK)
                return error->status;
        }
    }
    return SMV_OK;
}

static unsigned architectures(const smv_file *file)
{
    unsigned set = 0;
    for (uint32_t i = 0; i < smv_part_count(file); i++)
        set |= 1U << smv_part_at(file, i)->target.arch;
    return set;
}

smv_diff *smv_diff_new(smv_file *old_file, smv_file *new_file, bool offsets, smv_error *error)
{
    if (!(architectures(old_file) & architectures(new_file))) {
        error_format(error, SMV_INVALID, "maps for %s cannot be compared with maps for %s",
                     smv_arch_title(smv_part_at(old_file, 0)->target.arch),
                     smv_arch_title(smv_part_at(new_file, 0)->target.arch));
        return NULL;
    }
    smv_diff *diff = calloc(1, sizeof *diff);
    if (diff) {
        diff->sides[SMV_OLD] = (diff_side){.file = old_file, .map = smv_map_new()};
        diff->sides[SMV_NEW] = (diff_side){.file = new_file, .map = smv_map_new()};
        diff->offsets = offsets;
    }
    bool done =
        diff && diff->sides[SMV_OLD].map && diff->sides[SMV_NEW].map && pair_functions(diff);
    if ((done ? judge_all(diff, error) : error_no_memory(error)) == SMV_OK)
        return diff;
    smv_diff_free(diff);
    return NULL;
}

void smv_diff_free(smv_diff *diff)
{
    if (!diff)
        return;
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        smv_map_free(diff->sides[side].map);
        free(diff->sides[side].only_here.items);
        free(diff->sides[side].sorted.items);
    }
    free(diff->pairs.items);
    free(diff->rows.items);
    free(diff);
}

uint32_t smv_diff_pair_count(const smv_diff *diff)
{
    return diff->pairs.count;
}

const smv_function_pair *smv_diff_pair(const smv_diff *diff, uint32_t pair)
{
    return &diff->pairs.items[pair];
}

uint32_t smv_diff_state_count(const smv_diff *diff, smv_diff_state state)
{
    return diff->state_counts[state];
}
