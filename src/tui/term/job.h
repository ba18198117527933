/*
 * Work that may take longer than a key should wait. It runs on a thread of its own, so the screen
 * is painted and keys are taken however slow one call into the library is.
 *
 * While a job runs, what its run() uses belongs to it. The screen goes on showing the old state,
 * and finish() swaps in the new. All here but job_report() is for the screen's thread.
 */
#ifndef SMVIEW_TUI_TERM_JOB_H
#define SMVIEW_TUI_TERM_JOB_H

#include <pthread.h>
#include <stdatomic.h>

#include "tui/term/screen.h"

typedef struct job job;

typedef struct {
    /* Gives run() its input. No earlier run is under way by then. Optional. */
    void (*prepare)(void *context);
    /* On the job's thread. A long one calls job_report() as it goes. */
    void (*run)(void *context, job *self);
    /* Takes the result, unless the job was stopped. Optional. */
    void (*finish)(void *context);
    /* Puts things back after Esc, perhaps before run() has returned. Optional. */
    void (*undo)(void *context);
} job_type;

/* How long a job is likely to take. */
typedef enum {
    JOB_INSTANT, /* done within job_start(), unless an earlier run is still under way */
    JOB_BRIEF,   /* keys typed meanwhile are meant for its result, and wait a moment for it */
    JOB_LONG,    /* keys are taken as usual */
    JOB_QUIET,   /* nobody asked for it, so keys never wait for it and Esc leaves it be */
} job_length;

/* The jobs of one screen. */
typedef struct {
    job *first;
    pthread_mutex_t lock;
    pthread_cond_t ended;
} job_list;

/* Its members are private. It must not move once it is in a list. */
struct job {
    const job_type *type;
    void *context;
    job_list *list;
    job *next;
    const char *doing;
    job_length length;
    int64_t began;
    bool live;    /* started, and neither finished nor stopped */
    bool running; /* its thread has yet to be joined */
    pthread_t thread;
    bool ended; /* under the list's lock */
    atomic_bool stopped;
    atomic_int percent;
};

void jobs_open(job_list *list);
void jobs_add(job_list *list, job *added, const job_type *type, void *context);
/* Stops every job and waits for it. Call it before freeing what they use. */
void jobs_close(job_list *list);

/*
 * An earlier run is stopped, and the new one follows it. `doing` is a word such as "sorting",
 * or NULL for a quiet job that is not to show.
 */
void job_start(job *self, const char *doing, job_length length);
/* For finish(): runs it again, as the next part of the same work. */
void job_continue(job *self);
/* Never waits, so run() may go on for a while. */
void job_stop(job *self);
/* Stops it and waits for run() to return, so that what it uses can be changed. */
void job_reclaim(job *self);
bool job_is_live(const job *self);
/* Whether a run is under way, even one that was stopped. */
bool job_is_running(const job *self);
/* Whether it is live, and started so recently that a key may be kept waiting for it. */
bool job_is_recent(const job *self);
/* What it has reported, or 0. */
int job_percent(const job *self);
/* Tells how far it has come. False once it should give up. `self` may be NULL. */
bool job_report(job *self, uint64_t done, uint64_t total);

/* For a screen's work(). */
work_state jobs_work(job_list *list);
/* Returns when none is live, for a caller that has no screen to paint. */
void jobs_wait(job_list *list);
/* Whether a screen should postpone this event. */
bool jobs_hold(const job_list *list, const event *input);
/* For Esc: stops and undoes the live jobs. Returns whether there were any. */
bool jobs_cancel(job_list *list);
/* " / sorting 40% · Esc stops ", for the newest job. Nothing if none is live. */
void jobs_describe(const job_list *list, strbuf *words);

#endif
