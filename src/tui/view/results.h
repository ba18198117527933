/* A list to step through: the answers to a query or trace, a search's hits, or findings. */
#ifndef SMVIEW_TUI_VIEW_RESULTS_H
#define SMVIEW_TUI_VIEW_RESULTS_H

#include "base/array.h"
#include "base/strbuf.h"
#include "smview/check.h"
#include "smview/lookup.h"
#include "tui/view/findings.h"
#include "tui/view/hits.h"
#include "tui/view/selection.h"

typedef enum {
    RESULTS_NONE,
    RESULTS_ANSWERS,
    RESULTS_HITS,
    RESULTS_FINDINGS, /* of check */
    RESULTS_VERIFIED, /* verify's findings, and then the functions that it skipped */
} results_kind;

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

    smv_map *map;        /* for results_frame() */
    bool has_base;       /* from --base, a typed one or a trace */
    bool has_given_base; /* by results_set_base() */
    uint64_t base, given_base;

    hit_results hits;
    uint32_t last_hit;
    unsigned sortings_seen;

    job checking;
    smv_check *check; /* the job's; NULL until it is first asked for */
    bool check_goes_on;
    ARRAY(smv_finding) findings; /* copied from `check`, as is `checked` */
    smv_check_progress checked;

    file_findings verified;
    uint32_t verified_seen; /* its findings, when `current` was last put right */
} results;

typedef struct {
    uint32_t function; /* SMV_NONE if it leads nowhere */
    choice within;
    const char *verdict;
    bool good, bad;
    const smv_answer *answer; /* NULL for a hit or a finding */
    const smv_lookup *lookup; /* that gave the answer */
    uint32_t number;          /* of the answer, there */
    smv_file *file;
    const smv_hit *hit;
    const smv_finding *finding;
    const smv_verify_finding *verified;
    const smv_skipped *skipped;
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
/* For spelling the slots of a function that is not the selected one. */
smv_frame results_frame(const results *list, uint32_t function);
result_line results_at(const results *list, uint32_t number);
/* All that there is to say of one, for the explanation line. */
void results_explain(const result_line *line, strbuf *words);

/*
 * A query or trace is answered in three steps, of which the second can be slow and may be a job's.
 * Typed offsets count from `function`. The first is false when memory runs out.
 */
bool results_pose(results *list, uint32_t function, const char *text, size_t size);
void results_search(results *list, job *task);
/* The blamed answer, or else the first in this file. A load base alone leads nowhere. */
smv_status results_best(const results *list, result_line *best, smv_error *error);
/*
 * After a success: keeps the load base for later queries and, if there are several answers, makes
 * them the list. Returns whether it did that.
 */
bool results_keep(results *list);

/* For all later queries, whatever a trace says. */
void results_set_base(results *list, uint64_t base);

/* Shows the next of the last answers, hits and findings. False if there are none of them. */
bool results_reopen(results *list);
/* Takes a load base that was given. The trace of `old` is answered again when it is next shown. */
void results_inherit(results *list, results *old);
/* Whether such a trace has yet to be answered. */
bool results_are_stale(const results *list);
void results_hide(results *list);
/* Takes over `search`, and shows its hits as they come. */
void results_find(results *list, smv_search *search, const char *title, bool of_callers);
/* Whether the list has results but none is current, as when it is new or was sorted anew. */
bool results_lack_current(results *list);
/* Shows the findings, and starts `checking` or goes on with it. False when memory runs out. */
bool results_check(results *list);
/* The same for `verified`. */
bool results_verify(results *list);
/* Call it after the jobs have worked: a new finding moves the skipped functions down. */
void results_keep_place(results *list);

#endif
