/*
 * Prints many items in order, with several threads. The threads draft batches of neighbouring items
 * into memory, and the caller's thread copies the drafts to the output. An item that cannot be
 * drafted is printed by the caller's thread, so messages and stops come as with one thread.
 */
#ifndef SMVIEW_CLI_BATCHES_H
#define SMVIEW_CLI_BATCHES_H

#include "output/printer.h"

enum {
    BATCH_BYTES = 1 << 16,    /* a batch takes items until their estimates reach this */
    BATCHES_MEMORY = 1 << 26, /* for all drafts together, however many threads there are */
};

typedef struct {
    void *context;
    unsigned threads; /* up to PARALLEL_MAX_THREADS; 0 is the same as 1 */
    printer *out;     /* to a stream; an error on it stops the job */
    /* About how many bytes the item prints, and at least 1. */
    uint64_t (*estimate)(void *context, uint32_t item);
    /*
     * Prints an item into `draft`, on any thread, and gives the effort that it took. False leaves
     * the item to print(). No two calls have the same `worker`, which is below `threads`, at once.
     */
    bool (*draft)(void *context, unsigned worker, uint32_t item, printer *draft, uint64_t *effort);
    /* Asked before drafts of that much effort are copied. False leaves their items to print(). */
    bool (*accept)(void *context, uint64_t effort);
    /* Prints an item to `out`, while no draft() runs as worker 0. False stops the job. */
    bool (*print)(void *context, uint32_t item);
} batch_job;

/* Prints the items from 0 up to `count`, and reports its progress. It does not flush `out`. */
void batches_print(const batch_job *job, uint32_t count);

#endif
