/* Work on many items with several threads, whose results are taken in the order of the items. */
#ifndef SMVIEW_BASE_PARALLEL_H
#define SMVIEW_BASE_PARALLEL_H

#include <stdbool.h>
#include <stdint.h>

enum { PARALLEL_MAX_THREADS = 256, PARALLEL_SLOTS_PER_THREAD = 4 };

typedef struct {
    void *context;
    unsigned threads; /* from 1, the caller's own, to PARALLEL_MAX_THREADS */
    /*
     * Does one item, on any thread. `worker` is below `threads`, and picks scratch memory: no two
     * calls have it at once. `slot` is below parallel_slots(), and picks where the result goes: it
     * is this item's until merge() has returned.
     */
    void (*work)(void *context, unsigned worker, unsigned slot, uint32_t item);
    /* Takes a result, on the caller's thread, which is worker 0 and idle meanwhile. False stops. */
    bool (*merge)(void *context, unsigned slot, uint32_t item);
} parallel_job;

static inline unsigned parallel_slots(unsigned threads)
{
    return threads == 1 ? 1 : threads * PARALLEL_SLOTS_PER_THREAD;
}

/* How many batches of `size` it takes to hold `count` things. */
static inline uint32_t parallel_batches(uint32_t count, uint32_t size)
{
    return count / size + (count % size != 0);
}

/* How many of those things are in batch number `item`. */
static inline uint32_t parallel_batch_size(uint32_t count, uint32_t size, uint32_t item)
{
    uint32_t left = count - item * size;
    return left < size ? left : size;
}

/*
 * Runs the items from 0 up to `count`. False if merge() stopped it; some later items may then have
 * run without being merged. If a thread cannot be created, the others do its share.
 */
bool parallel_run(const parallel_job *job, uint32_t count);

#endif
