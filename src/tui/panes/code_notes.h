/* The steps of the view's path, as notes beside lines of Code. */
#ifndef SMVIEW_TUI_PANES_CODE_NOTES_H
#define SMVIEW_TUI_PANES_CODE_NOTES_H

#include "tui/term/canvas.h"
#include "tui/view/code_lines.h"

style notes_verdict_ink(const evidence_path *path);
/* The safepoint in question has the verdict's. */
style notes_step_ink(const evidence_path *path, const smv_evidence *step);

/* "2 stored in [rbp-56]", for each step on that line. Returns the last of them, or NULL. */
const smv_evidence *notes_tell(strbuf *words, const code_lines *list, code_line there);
/* Ends a line with those, if there are any. */
void notes_put(pen *p, const code_lines *list, code_line there);
/* Ends an instruction's line with any note, which may cover the end of its operands. */
void notes_put_text(pen *p, style look, const char *note);

#endif
