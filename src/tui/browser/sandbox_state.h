/* The inside of the sandbox, shared by the files that edit and that save. */
#ifndef SMVIEW_TUI_BROWSER_SANDBOX_STATE_H
#define SMVIEW_TUI_BROWSER_SANDBOX_STATE_H

#include "base/array.h"
#include "tui/browser/edit.h"
#include "tui/browser/state.h"

typedef struct {
    browser_mode mode;
    const view_state *origin;
    smv_options options; /* that open a version */
    ARRAY(edited_map) versions;
    uint32_t current;
    uint32_t saved; /* the version that is safe to leave, or SMV_NONE */
    smv_file *file;
    browser *shown;
    /* What an edit replaced. It may be in the middle of the event that made the edit. */
    smv_file *retired_file;
    browser *retired;
    char heading[512];
    bool leaving;
} sandbox;

/* sandbox_findings.c: the mode's banner, with what verifying the shown version finds. */
int sandbox_banner(void *owner, canvas *sheet, rect area);

/* sandbox_save.c */
void sandbox_ask_to_save(sandbox *box);

#endif
