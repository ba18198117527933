/* A list to step through: the answers to a query or trace, or what `check` finds. */
#ifndef SMVIEW_TUI_RESULTS_H
#define SMVIEW_TUI_RESULTS_H

#include "smview/check.h"
#include "smview/lookup.h"
#include "support/phrase.h"
#include "tui/selection.h"

typedef enum { RESULTS_NONE, RESULTS_ANSWERS, RESULTS_FINDINGS } results_kind;

typedef struct {
    smv_file *file;
    smv_lookup *lookup;
    smv_check *check; /* NULL until it is first asked for */
    results_kind kind;
    bool checking;
    uint32_t current; /* or SMV_NONE */
} results;

typedef struct {
    uint32_t function; /* SMV_NONE if it leads nowhere */
    choice within;
    const char *verdict;
    bool good, bad;
    const smv_answer *answer; /* NULL for a finding */
    const smv_finding *finding;
} result_line;

uint32_t results_count(const results *list);
result_line results_at(const results *list, uint32_t number);
/* All that there is to say of one, for the explanation line. */
void results_explain(const results *list, uint32_t number, phrase *words);

/* Lists the lookup's answers, starting at the first that is in this file. */
void results_show_answers(results *list);
/* Starts checking, or shows and goes on with the earlier check. False when memory runs out. */
bool results_check(results *list);
/* Does one slice of that. False once there is nothing left. */
bool results_work(results *list);

#endif
