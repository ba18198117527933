/* A list to step through: the answers to a query or trace, or what `check` finds. */
#ifndef SMVIEW_TUI_VIEW_RESULTS_H
#define SMVIEW_TUI_VIEW_RESULTS_H

#include "base/array.h"
#include "base/strbuf.h"
#include "smview/check.h"
#include "smview/lookup.h"
#include "tui/view/selection.h"

typedef enum { RESULTS_NONE, RESULTS_ANSWERS, RESULTS_FINDINGS } results_kind;

typedef struct {
    smv_file *file;
    smv_lookup *lookup; /* holds the listed answers */
    smv_lookup *spare;  /* takes each new query, so that one that is no list leaves them alone */
    smv_check *check;   /* NULL until it is first asked for */
    ARRAY(uint32_t) headed; /* the listed answers that have a thread's heading above them */
    results_kind kind;
    bool checking;
    char *waiting; /* a query to ask again once `spare` has its index; or NULL */
    size_t waiting_size;
    char *listed; /* the text that `lookup` answers, for when the file is read again; or NULL */
    size_t listed_size;
    uint32_t last_answer; /* where to go on when the answers are shown again */
    uint32_t current;     /* or SMV_NONE */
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
 * Answers a query or trace, and gives the blamed answer, or else the first in this file. `*listed`
 * tells whether there were several, which then replace the list. A load base is kept for later
 * queries. In a large file it may fail only for now, and leave the query `waiting`.
 */
smv_status results_ask(results *list, uint32_t function, const char *text, size_t size,
                       result_line *first, bool *listed, smv_error *error);
/* Shows the last answers again or, if they are shown, the findings. False if there are neither. */
bool results_reopen(results *list);
/* The trace of `old` is answered again when it is next shown. */
void results_inherit(results *list, results *old);
/* Whether such a trace has yet to be answered. */
bool results_are_stale(const results *list);
void results_hide(results *list);
void results_stop_waiting(results *list);
/* Starts checking, or shows and goes on with the earlier check. False when memory runs out. */
bool results_check(results *list);
/* Does one slice of that. False once there is nothing left. */
bool results_work(results *list);

#endif
