/* Pairing the functions of two files, and the state of each pair. */
#include "analysis/diff/diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "model/file.h"

typedef struct {
    const char *name;
    uint32_t length; /* of the part that counts */
    smv_arch arch;
    uint32_t scope;
    uint32_t function;
} named;

typedef enum { BY_RAW_NAME, BY_LABEL } pairing;

static int compare_names(const named *a, const named *b)
{
    if (a->arch != b->arch)
        return (int)a->arch - (int)b->arch;
    if (a->scope != b->scope)
        return a->scope < b->scope ? -1 : 1;
    int order = memcmp(a->name, b->name, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

static int compare_named(const void *left, const void *right)
{
    const named *a = left, *b = right;
    int order = compare_names(a, b);
    return order ? order : (a->function > b->function) - (a->function < b->function);
}

static named name_of(smv_file *file, uint32_t function, pairing by)
{
    const format_unit *unit = file_unit(file, function);
    const char *name =
        by == BY_LABEL ? smv_function_label(file, function) : smv_function_name(file, function);
    size_t length = by == BY_LABEL && unit->format->lasting_length
                        ? unit->format->lasting_length(name)
                        : strlen(name);
    return (named){name, (uint32_t)length, unit->part.target.arch, 0, function};
}

/* The functions of one side while they are being paired. */
typedef struct {
    smv_file *file;
    uint32_t count;
    bool *paired;
    named *unpaired;
    uint32_t *scopes; /* by module: a number that it shares with its counterpart, or 0 */
} candidates;

static candidates candidates_of(smv_file *file)
{
    uint32_t count = smv_function_count(file);
    return (candidates){file, count, calloc((size_t)count + 1, sizeof(bool)),
                        calloc((size_t)count + 1, sizeof(named)),
                        calloc(smv_module_count(file), sizeof(uint32_t))};
}

static bool is_counterpart(const smv_file *old_file, const smv_module *a, const smv_file *new_file,
                           const smv_module *b, bool by_member)
{
    bool named_alike = by_member ? a->member && b->member && strcmp(a->member, b->member) == 0
                                 : strcmp(a->name, b->name) == 0;
    return named_alike && smv_part_at(old_file, a->first_part)->target.arch ==
                              smv_part_at(new_file, b->first_part)->target.arch;
}

/* Libraries have namesake functions, and two packages need not list them in one order. */
static void pair_modules(candidates *earlier, candidates *later, bool by_member)
{
    for (uint32_t i = 0; i < smv_module_count(earlier->file); i++)
        for (uint32_t j = 0; !earlier->scopes[i] && j < smv_module_count(later->file); j++)
            if (!later->scopes[j] &&
                is_counterpart(earlier->file, smv_module_at(earlier->file, i), later->file,
                               smv_module_at(later->file, j), by_member))
                earlier->scopes[i] = later->scopes[j] = i + 1;
}

static uint32_t sort_unpaired(candidates *side, pairing by)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < side->count; i++) {
        if (side->paired[i])
            continue;
        side->unpaired[count] = name_of(side->file, i, by);
        side->unpaired[count++].scope = side->scopes[smv_function_module(side->file, i)];
    }
    qsort(side->unpaired, count, sizeof(named), compare_named);
    return count;
}

static void pair_namesakes(smv_diff *diff, candidates *earlier, candidates *later, pairing by)
{
    uint32_t old_count = sort_unpaired(earlier, by), new_count = sort_unpaired(later, by);
    for (uint32_t i = 0, j = 0; i < old_count && j < new_count;) {
        const named *a = &earlier->unpaired[i], *b = &later->unpaired[j];
        int order = compare_names(a, b);
        if (order == 0) {
            diff->pairs.items[a->function].function[SMV_NEW] = b->function;
            earlier->paired[a->function] = later->paired[b->function] = true;
        }
        i += order <= 0;
        j += order >= 0;
    }
}

static bool pair_functions(smv_diff *diff)
{
    candidates earlier = candidates_of(diff->sides[SMV_OLD].file);
    candidates later = candidates_of(diff->sides[SMV_NEW].file);
    bool done = earlier.paired && earlier.unpaired && earlier.scopes && later.paired &&
                later.unpaired && later.scopes;
    for (uint32_t i = 0; done && i < earlier.count; i++)
        done = ARRAY_PUSH(&diff->pairs, (smv_function_pair){.function = {i, SMV_NONE}});
    if (done) {
        pair_modules(&earlier, &later, true);
        pair_modules(&earlier, &later, false);
        pair_namesakes(diff, &earlier, &later, BY_RAW_NAME);
        /* A raw name may hold a serial number, which any edit above the function changes. */
        pair_namesakes(diff, &earlier, &later, BY_LABEL);
    }
    for (uint32_t j = 0; done && j < later.count; j++)
        done = later.paired[j] ||
               ARRAY_PUSH(&diff->pairs, (smv_function_pair){.function = {SMV_NONE, j}});
    free(earlier.paired);
    free(earlier.unpaired);
    free(earlier.scopes);
    free(later.scopes);
    free(later.paired);
    free(later.unpaired);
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
