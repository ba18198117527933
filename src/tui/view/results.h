/* A list to step through: the answers to a query or trace, or what `check` finds. */
#ifndef SMVIEW_TUI_VIEW_RESULTS_H
#define SMVIEW_TUI_VIEW_RESULTS_H

#include "base/array.h"
#include "base/strbuf.h"
#include "smview/check.h"
#include "smview/lookup.h"
#include "tui/term/job.h"
#include "tui/view/selection.h"

typedef enum { RESULTS_NONE, RESULTS_ANSWERS, RESULTS_FINDINGS } results_kind;

/* A query or trace, and the lookup that answers it. */
typedef struct {
    smv_lookup *lookup;
    char *text; /* or NULL */
    size_t size;
} answered_text;

typedef struct {
    smv_file *file;
    results_kind kind;
    uint32_t current; /* or SMV_NONE */

    answered_text listed;
    ARRAY(uint32_t) headed; /* the listed answers that have a thread's heading above them */
    uint32_t last_answer;   /* where to go on when the answers are shown again */
    /* Each new query goes here, so that one with a single answer leaves the list alone. */
    answered_text asked;
    smv_error asking_error;

    job checking;
    smv_check *check; /* the job's; NULL until it is first asked for */
    bool check_goes_on;
    ARRAY(smv_finding) findings; /* copied from `check`, as is `checked` */
    smv_check_progress checked;
} results;

typedef struct {
    uint32_t function; /* SMV_NONE if it leads nowhere */
    choice within;
    const char *verdict;
    bool good, bad;
    const smv_answer *answer; /* NULL for a finding */
    const smv_lookup *lookup; /* that gave the answer */
    uint32_t number;          /* of the answer, there */
    smv_file *file;
    const smv_finding *finding;
} result_line;

enum { RESULT_USES = 64 };

/* Whatever the result, close `jobs` and then call results_close(). */
bool results_open(results *list, smv_file *file, const char *path, job_list *jobs);
void results_close(results *list);
uint32_t results_count(const results *list);
/* The list has a line for each result, and one for each heading. */
uint32_t results_line_count(const results *list);
uint32_t results_line_of(const results *list, uint32_t number);
/* The result on a line, or the one under it if it is a heading. */
uint32_t results_on_line(const results *list, uint32_t line);
/* Fills in the first uses of a safepoint's row. Returns how many it has in all. */
uint32_t results_uses(const result_line *line, smv_use uses[RESULT_USES]);
result_line results_at(const results *list, uint32_t number);
/* All that there is to say of one, for the explanation line. */
void results_explain(const result_line *line, strbuf *words);

/*
 * A query or trace is answered in three steps, of which the second can be slow and may be a job's.
 * Typed offsets count from `function`. The first is false when memory runs out.
 */
bool results_pose(results *list, uint32_t function, const char *text, size_t size);
void results_search(results *list, job *task);
/* The blamed answer, or else the first in this file. */
smv_status results_best(const results *list, result_line *best, smv_error *error);
/*
 * After a success: keeps the load base for later queries and, if there are several answers, makes
 * them the list. Returns whether it did that.
 */
bool results_keep(results *list);

/* Shows the last answers again or, if they are shown, the findings. False if there are neither. */
bool results_reopen(results *list);
/* The trace of `old` is answered again when it is next shown. */
void results_inherit(results *list, results *old);
/* Whether such a trace has yet to be answered. */
bool results_are_stale(const results *list);
void results_hide(results *list);
/* Shows the findings, and starts `checking` or goes on with it. False when memory runs out. */
bool results_check(results *list);

#endif
