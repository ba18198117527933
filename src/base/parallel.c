#include "base/parallel.h"

#include <pthread.h>

/* Far more than any path through the library needs, and less address space than the default. */
enum { STACK_SIZE = 2 << 20 };

typedef struct {
    const parallel_job *job;
    unsigned slots;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t slot_freed, item_done;
    uint32_t end, taken, merged;
    unsigned workers;
    bool done[PARALLEL_MAX_THREADS * PARALLEL_SLOTS_PER_THREAD];
} work_queue;

static bool can_take(const work_queue *queue)
{
    return queue->taken < queue->end && queue->taken - queue->merged < queue->slots;
}

/* Call it with the lock, which it lets go meanwhile. */
static void do_next(work_queue *queue, unsigned worker)
{
    uint32_t item = queue->taken++;
    pthread_mutex_unlock(&queue->lock);
    queue->job->work(queue->job->context, worker, item % queue->slots, item);
    pthread_mutex_lock(&queue->lock);
    queue->done[item % queue->slots] = true;
    pthread_cond_signal(&queue->item_done);
}

static void *run_worker(void *context)
{
    work_queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    for (unsigned worker = queue->workers++; queue->taken < queue->end;) {
        if (can_take(queue))
            do_next(queue, worker);
        else
            pthread_cond_wait(&queue->slot_freed, &queue->lock);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* The caller's thread merges what is ready, and works while nothing is. */
static bool merge_all(work_queue *queue)
{
    bool going = true;
    pthread_mutex_lock(&queue->lock);
    while (going && queue->merged < queue->end) {
        unsigned slot = queue->merged % queue->slots;
        if (queue->done[slot]) {
            pthread_mutex_unlock(&queue->lock);
            going = queue->job->merge(queue->job->context, slot, queue->merged);
            pthread_mutex_lock(&queue->lock);
            queue->done[slot] = false;
            queue->merged += going;
            pthread_cond_signal(&queue->slot_freed);
        } else if (can_take(queue)) {
            do_next(queue, 0);
        } else {
            pthread_cond_wait(&queue->item_done, &queue->lock);
        }
    }
    queue->end = 0;
    pthread_cond_broadcast(&queue->slot_freed);
    pthread_mutex_unlock(&queue->lock);
    return going;
}

bool parallel_run(const parallel_job *job, uint32_t count)
{
    work_queue queue = {.job = job,
                        .slots = parallel_slots(job->threads),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .slot_freed = PTHREAD_COND_INITIALIZER,
                        .item_done = PTHREAD_COND_INITIALIZER,
                        .end = count,
                        .workers = 1};
    pthread_t threads[PARALLEL_MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    unsigned started = 0;
    while (started + 1 < job->threads && started + 1 < count &&
           pthread_create(&threads[started], &attributes, run_worker, &queue) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    bool finished = merge_all(&queue);
    while (started)
        pthread_join(threads[--started], NULL);
    return finished;
}
