#include "tui/term/job.h"

#include "tui/term/clock.h"

enum { HOLD_MS = 500, SPINNER_MS = 16, UNKNOWN_PERCENT = -1, STACK_BYTES = 2 << 20 };

void jobs_open(job_list *list)
{
    *list = (job_list){.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};
}

void jobs_add(job_list *list, job *added, const job_type *type, void *context)
{
    *added = (job){.type = type, .context = context, .list = list, .next = list->first};
    list->first = added;
}

void jobs_close(job_list *list)
{
    for (job *each = list->first; each; each = each->next)
        job_stop(each);
    for (job *each = list->first; each; each = each->next)
        job_reclaim(each);
    list->first = NULL;
}

void job_continue(job *self)
{
    self->live = true;
}

void job_stop(job *self)
{
    self->live = false;
    self->stopped = true;
}

static void join(job *self)
{
    if (self->running)
        pthread_join(self->thread, NULL);
    self->running = self->ended = false;
}

void job_reclaim(job *self)
{
    job_stop(self);
    join(self);
}

bool job_is_live(const job *self)
{
    return self->live;
}

bool job_is_running(const job *self)
{
    return self->running;
}

bool job_is_recent(const job *self)
{
    return self->live && clock_milliseconds() - self->began < HOLD_MS;
}

int job_percent(const job *self)
{
    int percent = self->percent;
    return percent == UNKNOWN_PERCENT ? 0 : percent;
}

bool job_report(job *self, uint64_t done, uint64_t total)
{
    if (!self)
        return true;
    if (self->stopped)
        return false;
    if (total)
        atomic_store_explicit(&self->percent, (int)(100 * done / total), memory_order_relaxed);
    return true;
}

static void *run(void *argument)
{
    job *self = argument;
    self->type->run(self->context, self);
    pthread_mutex_lock(&self->list->lock);
    self->ended = true;
    pthread_cond_signal(&self->list->ended);
    pthread_mutex_unlock(&self->list->lock);
    return NULL;
}

static void finish(job *self)
{
    join(self);
    if (self->stopped)
        return;
    self->live = false;
    if (self->type->finish)
        self->type->finish(self->context);
}

/* Some systems give a thread far less stack than the library may use. */
static bool start_thread(job *self)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(&self->thread, &attributes, run, self) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void launch(job *self, bool on_thread)
{
    self->stopped = false;
    if (self->type->prepare)
        self->type->prepare(self->context);
    self->running = on_thread && start_thread(self);
    if (self->running)
        return;
    run(self);
    finish(self);
}

void job_start(job *self, const char *doing, job_length length)
{
    job_stop(self);
    self->doing = doing;
    self->length = length;
    self->began = clock_milliseconds();
    self->percent = UNKNOWN_PERCENT;
    self->live = true;
    if (length == JOB_INSTANT && !self->running)
        launch(self, false);
}

static job *first_ended(const job_list *list)
{
    job *each = list->first;
    while (each && !each->ended)
        each = each->next;
    return each;
}

/* Waits up to a millisecond for a job to end. NULL if none has. */
static job *await_end(job_list *list)
{
    enum { MILLISECOND = 1000000, SECOND = 1000 * MILLISECOND };
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_sec += (limit.tv_nsec + MILLISECOND) / SECOND;
    limit.tv_nsec = (limit.tv_nsec + MILLISECOND) % SECOND;
    pthread_mutex_lock(&list->lock);
    while (!first_ended(list) && pthread_cond_timedwait(&list->ended, &list->lock, &limit) == 0)
        continue;
    job *ended = first_ended(list);
    pthread_mutex_unlock(&list->lock);
    return ended;
}

work_state jobs_work(job_list *list)
{
    bool busy = false, running = false;
    for (job *each = list->first; each; each = each->next) {
        busy |= each->live;
        if (each->live && !each->running)
            launch(each, true);
        running |= each->running;
    }
    job *ended = running ? await_end(list) : NULL;
    if (ended)
        finish(ended);
    return busy || running ? WORK_BUSY : WORK_IDLE;
}

void jobs_wait(job_list *list)
{
    while (jobs_work(list) == WORK_BUSY)
        continue;
}

bool jobs_hold(const job_list *list, const event *input)
{
    if (input->kind == EVENT_KEY && (input->key == PRESS_ESCAPE || input->key == CONTROL('C')))
        return false;
    for (const job *each = list->first; each; each = each->next)
        if (each->length < JOB_LONG && job_is_recent(each))
            return true;
    return false;
}

static bool is_noticed(const job *self)
{
    return self->live && self->length != JOB_QUIET;
}

bool jobs_cancel(job_list *list)
{
    bool any = false;
    for (job *each = list->first; each; each = each->next) {
        if (!is_noticed(each))
            continue;
        job_stop(each);
        if (each->type->undo)
            each->type->undo(each->context);
        any = true;
    }
    return any;
}

/* Most quiet work is over at once, and would only flicker. */
static bool is_shown(const job *self)
{
    return is_noticed(self) ||
           (self->live && self->doing && clock_milliseconds() - self->began >= SPINNER_MS);
}

static bool shows_before(const job *a, const job *b)
{
    return is_noticed(a) == is_noticed(b) ? a->began > b->began : is_noticed(a);
}

void jobs_describe(const job_list *list, strbuf *words)
{
    const job *newest = NULL;
    for (const job *each = list->first; each; each = each->next)
        if (is_shown(each) && (!newest || shows_before(each, newest)))
            newest = each;
    if (!newest)
        return;
    int percent = newest->percent;
    strbuf_add(words, " %c %s", "-\\|/"[(clock_milliseconds() - newest->began) / SPINNER_MS % 4],
               newest -> doing);
    if (percent != UNKNOWN_PERCENT)
        strbuf_add(words, " %d%%", percent);
    strbuf_put(words, is_noticed(newest) ? " · Esc stops " : " ");
}
