/* Comparing two files in steps: first their functions are paired, then each pair is judged. */
#include "analysis/diff/diff.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/parallel.h"
#include "model/file.h"

/* For steps and progress: names read in the time of one comparison, and their share of the work. */
enum { NAMES_PER_PAIR = 16, PAIRING_PERCENT = 10 };

static bool is_damaged(const diff_side *side)
{
    smv_error ignored;
    return side->function != SMV_NONE &&
           (smv_map_error(side->map) ||
            smv_function_verify_names(side->file, side->function, &ignored) != SMV_OK);
}

static void set_differences(smv_function_pair *pair, unsigned differs)
{
    pair->differs = (uint8_t)differs;
    pair->state = differs ? SMV_DIFF_CHANGED : SMV_DIFF_SAME;
}

/*
 * Of the pair that `reader` has just read. It is judged with and without renumbering, so that the
 * choice can change at once. False when memory runs out.
 */
static bool judge(const smv_diff *diff, diff_reader *reader, smv_function_pair *pair,
                  diff_facts *facts)
{
    if (is_damaged(&reader->sides[SMV_OLD]) || is_damaged(&reader->sides[SMV_NEW])) {
        pair->state = SMV_DIFF_DAMAGED;
        return true;
    }
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        diff_measure(&reader->sides[side], facts->sums[side]);
    if (pair->function[SMV_OLD] == SMV_NONE || pair->function[SMV_NEW] == SMV_NONE) {
        pair->state = pair->function[SMV_OLD] == SMV_NONE ? SMV_DIFF_ADDED : SMV_DIFF_REMOVED;
        return true;
    }
    uint8_t plain = diff_reader_differences(reader), excused = plain;
    if (diff_reader_may_be_excused(reader)) {
        if (!diff_reader_excuse(reader))
            return false;
        excused = diff_reader_differences(reader);
    }
    facts->only_renumbered = excused != plain;
    set_differences(pair, diff->ignores_renumbering ? excused : plain);
    return true;
}

static smv_status afford(const smv_diff *diff, const uint64_t efforts[SMV_SIDE_COUNT],
                         smv_error *error)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        const smv_file *file = diff->pairing.files[side];
        if (smv_file_failure(file)) {
            *error = *smv_file_failure(file);
            return error->status;
        }
        if (smv_file_afford(file, efforts[side], error) != SMV_OK)
            return error->status;
    }
    return SMV_OK;
}

static void judge_batch(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    smv_diff *diff = context;
    diff_reader *reader = &diff->readers[worker];
    diff_batch *batch = &diff->batches[slot];
    *batch = (diff_batch){0};
    smv_error ignored;
    for (uint32_t i = diff->first + item * DIFF_BATCH; i < diff->end && batch->count < DIFF_BATCH;
         i++, batch->count++) {
        smv_function_pair *pair = &diff->pairing.pairs[i];
        batch->out_of_memory = !diff_reader_read(reader, pair->function);
        if (batch->out_of_memory || afford(diff, batch->efforts, &ignored) != SMV_OK)
            return;
        batch->out_of_memory = !judge(diff, reader, pair, &diff->facts[i]);
        if (batch->out_of_memory)
            return;
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
            batch->efforts[side] += reader->sides[side].effort;
    }
}

static bool count_batch(void *context, unsigned slot, uint32_t item)
{
    (void)item;
    smv_diff *diff = context;
    const diff_batch *batch = &diff->batches[slot];
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        diff->efforts[side] += batch->efforts[side];
    if (batch->out_of_memory)
        diff->error = error_out_of_memory;
    if (batch->out_of_memory || afford(diff, diff->efforts, &diff->error) != SMV_OK)
        return false;
    for (uint32_t i = 0; i < batch->count; i++, diff->judged++) {
        diff->state_counts[diff->pairing.pairs[diff->judged].state]++;
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
            for (smv_measure measure = 0; measure < SMV_MEASURE_COUNT; measure++)
                diff->totals[side][measure] += diff->facts[diff->judged].sums[side][measure];
    }
    return true;
}

static void pair_functions(smv_diff *diff, uint64_t steps)
{
    pairing_continue(&diff->pairing, steps);
    if (pairing_percent(&diff->pairing) < 100)
        return;
    if (diff->wanted[SMV_OLD].count || diff->wanted[SMV_NEW].count)
        pairing_keep(&diff->pairing, diff->wanted);
    diff->facts = calloc((size_t)diff->pairing.count + 1, sizeof *diff->facts);
    if (!diff->facts)
        diff->error = error_out_of_memory;
}

smv_status smv_diff_continue(smv_diff *diff, uint32_t functions, smv_error *error)
{
    if (diff->error.status == SMV_OK && pairing_percent(&diff->pairing) < 100) {
        pair_functions(diff, (uint64_t)functions * NAMES_PER_PAIR);
    } else if (diff->error.status == SMV_OK) {
        uint32_t left = diff->pairing.count - diff->judged;
        uint32_t count = functions < left ? functions : left;
        diff->first = diff->judged;
        diff->end = diff->first + count;
        parallel_job job = {diff, diff->threads, judge_batch, count_batch};
        parallel_run(&job, parallel_batches(count, DIFF_BATCH));
    }
    if (diff->error.status != SMV_OK)
        *error = diff->error;
    return diff->error.status;
}

unsigned smv_diff_percent(const smv_diff *diff)
{
    unsigned paired = pairing_percent(&diff->pairing);
    if (paired < 100)
        return paired * PAIRING_PERCENT / 100;
    if (diff->judged == diff->pairing.count)
        return 100;
    return PAIRING_PERCENT +
           (unsigned)((100ULL - PAIRING_PERCENT) * diff->judged / diff->pairing.count);
}

static unsigned architectures(const smv_file *file)
{
    unsigned set = 0;
    for (uint32_t i = 0; i < smv_part_count(file); i++)
        set |= 1U << smv_part_at(file, i)->target.arch;
    return set;
}

smv_diff *smv_diff_begin(smv_file *old_file, smv_file *new_file, bool offsets, smv_error *error)
{
    if (!(architectures(old_file) & architectures(new_file))) {
        error_format(error, SMV_INVALID, "maps for %s cannot be compared with maps for %s",
                     smv_arch_title(smv_part_at(old_file, 0)->target.arch),
                     smv_arch_title(smv_part_at(new_file, 0)->target.arch));
        return NULL;
    }
    smv_diff *diff = calloc(1, sizeof *diff);
    if (diff) {
        diff->threads = old_file->threads;
        diff->readers = calloc(diff->threads, sizeof *diff->readers);
        diff->batches = calloc(parallel_slots(diff->threads), sizeof *diff->batches);
    }
    if (!diff || !diff->readers || !diff->batches ||
        !pairing_begin(&diff->pairing, old_file, new_file)) {
        smv_diff_free(diff);
        *error = error_out_of_memory;
        return NULL;
    }
    for (unsigned i = 0; i < diff->threads; i++)
        diff->readers[i] = (diff_reader){.sides = {{.file = old_file, .function = SMV_NONE},
                                                   {.file = new_file, .function = SMV_NONE}},
                                         .offsets = offsets};
    return diff;
}

smv_status smv_diff_restrict(smv_diff *diff, const char *function, smv_error *error)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        free(diff->wanted[side].functions);
        smv_status status =
            smv_find_functions(diff->pairing.files[side], function, &diff->wanted[side], error);
        if (status != SMV_OK && status != SMV_NOT_FOUND)
            return status;
    }
    return diff->wanted[SMV_OLD].count || diff->wanted[SMV_NEW].count ? SMV_OK : SMV_NOT_FOUND;
}

void smv_diff_ignore_renumbering(smv_diff *diff, bool ignore)
{
    for (uint32_t i = 0; ignore != diff->ignores_renumbering && i < diff->judged; i++) {
        smv_function_pair *pair = &diff->pairing.pairs[i];
        if (!diff->facts[i].only_renumbered)
            continue;
        diff->state_counts[pair->state]--;
        set_differences(pair, pair->differs ^ SMV_DIFFERS_USES);
        diff->state_counts[pair->state]++;
    }
    diff->ignores_renumbering = ignore;
}

bool smv_diff_ignores_renumbering(const smv_diff *diff)
{
    return diff->ignores_renumbering;
}

smv_diff *smv_diff_new(smv_file *old_file, smv_file *new_file, bool offsets, smv_error *error)
{
    smv_diff *diff = smv_diff_begin(old_file, new_file, offsets, error);
    while (diff && smv_diff_percent(diff) < 100) {
        if (smv_diff_continue(diff, UINT32_MAX, error) != SMV_OK) {
            smv_diff_free(diff);
            return NULL;
        }
    }
    return diff;
}

void smv_diff_free(smv_diff *diff)
{
    if (!diff)
        return;
    for (unsigned i = 0; diff->readers && i < diff->threads; i++)
        diff_reader_free(&diff->readers[i]);
    free(diff->readers);
    free(diff->batches);
    free(diff->facts);
    free(diff->wanted[SMV_OLD].functions);
    free(diff->wanted[SMV_NEW].functions);
    pairing_free(&diff->pairing);
    free(diff);
}

uint32_t smv_diff_pair_count(const smv_diff *diff)
{
    return diff->pairing.count;
}

const smv_function_pair *smv_diff_pair(const smv_diff *diff, uint32_t pair)
{
    return &diff->pairing.pairs[pair];
}

uint32_t smv_diff_state_count(const smv_diff *diff, smv_diff_state state)
{
    return diff->state_counts[state];
}
