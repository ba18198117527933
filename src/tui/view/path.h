/* The path of instructions that Code shows: a finding's evidence, or why a location is a root. */
#ifndef SMVIEW_TUI_VIEW_PATH_H
#define SMVIEW_TUI_VIEW_PATH_H

#include "smview/verify.h"
#include "tui/view/selection.h"

typedef enum {
    PATH_NONE,
    PATH_RESULT,  /* of the current line of Results */
    PATH_FINDING, /* one of the selected function's own, where there are no results */
    PATH_ANSWER,  /* to "why?"; it follows the selection */
} path_kind;

typedef enum { PATH_UNDECIDED, PATH_SOUND, PATH_DOUBTFUL, PATH_FAULTY } path_verdict;

/* All zero is none. */
typedef struct {
    path_kind kind;
    bool waits;      /* for the function to be verified, so it has no words yet */
    bool unfolded;   /* Code shows all instructions, and only marks the steps */
    bool took_focus; /* so closing it goes back */

    /* What it is about. `row` and `offset` may be SMV_NONE, as in a finding. */
    uint32_t function, row, offset;
    bool has_location;
    smv_location location;
    uint32_t number, count; /* of a PATH_FINDING, among the function's */

    path_verdict verdict;
    char title[64];
    char text[512];
    smv_evidence steps[SMV_MAX_EVIDENCE];
    uint32_t step_count;
    uint32_t cursor; /* a step */
} evidence_path;

/* These replace its words and steps. The first two replace what it is about too. */
void path_set_finding(evidence_path *path, const smv_verify_finding *finding);
void path_set_skipped(evidence_path *path, uint32_t function, const char *reason);
void path_set_reason(evidence_path *path, const smv_root_reason *reason);
void path_set_words(evidence_path *path, path_verdict verdict, const char *title, const char *text);

/* What selects the place that it is about, and then its location. */
choice path_place(const evidence_path *path);
choice path_location(const evidence_path *path);

/* Whether there is one for the selected function. */
bool path_is_shown(const evidence_path *path, const selection *at);
/* Whether Code lists the steps alone. It does so only while their place is selected. */
bool path_is_folded(const evidence_path *path, const selection *at);

/* Of a verifier's findings, the first at the selected offset; else 0. */
uint32_t path_nearest_finding(const smv_verifier *verifier, const selection *at);

static inline bool path_step_is_safepoint(const smv_evidence *step)
{
    return step->offset != step->instruction;
}

#endif
