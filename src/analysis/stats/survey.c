/*
 * Going through a file in steps. Threads read maps ahead, and they are counted in order, because a
 * byte that maps share belongs to the first of them.
 */
#include <stdlib.h>

#include "analysis/stats/stats.h"
#include "base/parallel.h"
#include "model/map.h"

/* Counting takes about a third of the work, so further threads would only wait for it. */
enum { MOST_THREADS = 4 };
/* Many maps are read ahead and each keeps its memory, so a larger one waits for its turn. */
enum { MOST_ITEMS_AHEAD = 1 << 13 };

static stats_job job_at(const smv_survey *s, uint32_t index)
{
    if (s->unit->format->measure)
        return s->jobs.items[index];
    uint32_t function = s->unit->part.first_function + index;
    return (stats_job){.function = function, .is_read = smv_function_has_map(s->file, function)};
}

static smv_depth depth_of(const stats_job *job)
{
    return job->size > job->room ? SMV_READ_ROWS : SMV_READ_FIELDS;
}

static uint32_t batch_size(const smv_survey *s, uint32_t first)
{
    return s->end - first < STATS_BATCH ? s->end - first : STATS_BATCH;
}

static void read_batch(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    (void)worker;
    smv_survey *s = context;
    stats_batch *batch = &s->batches[slot];
    uint32_t first = s->first + item * STATS_BATCH;
    for (uint32_t i = 0; i < batch_size(s, first); i++) {
        stats_job job = job_at(s, first + i);
        smv_map **map = &batch->maps[i];
        batch->ready[i] = s->threads > 1 && job.is_read && !s->exhausted &&
                          (*map || (*map = map_new_small(MOST_ITEMS_AHEAD))) &&
                          smv_map_read(*map, s->file, job.function, depth_of(&job)) == SMV_OK;
    }
}

static bool count_job(smv_survey *s, const stats_job *job, const smv_map *map)
{
    smv_error too_much;
    const smv_error *fault = NULL;
    if (!job->is_read) {
        map = NULL;
    } else if (smv_file_afford(s->file, s->effort, &too_much) != SMV_OK) {
        s->exhausted = true;
        map = NULL;
        fault = &too_much;
    } else {
        if (!map && smv_map_read(s->map, s->file, job->function, depth_of(job)) == SMV_NO_MEMORY)
            return false;
        map = map ? map : s->map;
        s->effort += smv_map_effort(map);
        fault = smv_map_error(map);
    }
    return s->unit->format->measure ? stats_count_whole(s, job, map, fault)
                                    : stats_count_pieces(s, job->function, map, fault);
}

static bool count_batch(void *context, unsigned slot, uint32_t item)
{
    smv_survey *s = context;
    const stats_batch *batch = &s->batches[slot];
    uint32_t first = s->first + item * STATS_BATCH;
    for (uint32_t i = 0; i < batch_size(s, first); i++) {
        stats_job job = job_at(s, first + i);
        if (!count_job(s, &job, batch->ready[i] ? batch->maps[i] : NULL))
            return false;
    }
    return true;
}

static bool enter_unit(smv_survey *s)
{
    s->unit = s->file->units.items[s->units_done];
    const file_module *module = s->file->modules.items[s->module];
    if (s->units_done == module->about.first_part + module->about.part_count) {
        module = s->file->modules.items[++s->module];
        free(s->claims.bytes);
        s->claims.bytes = NULL;
        byte_pool_free(&s->distinct);
        s->distinct = (byte_pool){0};
    }
    s->bytes = module->source.bytes;
    s->distinct.lender = s->bytes.data;
    s->end = 0;
    /* Only a map in one piece can be measured from its address. */
    bool whole = s->unit->format->measure;
    bool done = whole ? stats_plan_whole(s) : stats_begin_pieces(s);
    s->job_count = whole ? s->jobs.count : s->unit->functions.count;
    return done;
}

static bool step(smv_survey *s, uint32_t functions)
{
    if (!s->unit && !enter_unit(s))
        return false;
    s->first = s->end;
    s->end += functions < s->job_count - s->first ? functions : s->job_count - s->first;
    parallel_job job = {s, s->threads, read_batch, count_batch};
    if (!parallel_run(&job, parallel_batches(s->end - s->first, STATS_BATCH)))
        return false;
    if (s->end == s->job_count) {
        if (!s->unit->format->measure)
            stats_end_pieces(s);
        s->unit = NULL;
        s->units_done++;
    }
    return true;
}

smv_survey *smv_survey_begin(smv_file *file)
{
    smv_survey *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    s->file = file;
    s->threads = file->threads < MOST_THREADS ? file->threads : MOST_THREADS;
    s->stats = calloc(1, sizeof *s->stats);
    s->map = smv_map_new();
    s->functions = calloc((size_t)file->function_count + 1, sizeof *s->functions);
    s->batches = calloc(parallel_slots(s->threads), sizeof *s->batches);
    s->failed = !s->stats || !s->map || !s->functions || !s->batches;
    if (!s->failed)
        return s;
    smv_survey_finish(s);
    return NULL;
}

static bool is_done(const smv_survey *s)
{
    return s->units_done == s->file->units.count;
}

bool smv_survey_continue(smv_survey *s, uint32_t functions)
{
    if (!s->failed && !is_done(s))
        s->failed = !step(s, functions);
    return !s->failed && !is_done(s);
}

unsigned smv_survey_percent(const smv_survey *s)
{
    if (is_done(s))
        return 100;
    uint64_t done = smv_part_at(s->file, s->units_done)->first_function + (s->unit ? s->end : 0);
    return (unsigned)(100 * done / (s->file->function_count + 1ULL));
}

smv_stats *smv_survey_finish(smv_survey *s)
{
    if (!s)
        return NULL;
    for (unsigned slot = 0; s->batches && slot < parallel_slots(s->threads); slot++)
        for (unsigned i = 0; i < STATS_BATCH; i++)
            smv_map_free(s->batches[slot].maps[i]);
    free(s->batches);
    smv_map_free(s->map);
    free(s->jobs.items);
    byte_pool_free(&s->distinct);
    free(s->claims.bytes);
    free(s->claims.fresh.items);
    smv_stats *stats = s->stats;
    bool done = !s->failed && is_done(s) && stats_rank(stats, s->file, s->functions);
    free(s->functions);
    free(s);
    if (!done) {
        smv_stats_free(stats);
        return NULL;
    }
    stats_order_shares(stats);
    return stats;
}

smv_stats *smv_stats_new(smv_file *file)
{
    smv_survey *survey = smv_survey_begin(file);
    while (survey && smv_survey_continue(survey, UINT32_MAX))
        continue;
    return smv_survey_finish(survey);
}

void smv_stats_free(smv_stats *stats)
{
    if (stats)
        free(stats->packages);
    free(stats);
}

void stats_add_fault(smv_stats *stats, uint32_t function, uint32_t count, const smv_error *fault)
{
    if (!stats->functions_faulty) {
        stats->faulty_function = function;
        stats->fault = *fault;
    }
    stats->functions_faulty += count;
}
