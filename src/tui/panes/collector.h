/* What the Collector pane's picture and words share. */
#ifndef SMVIEW_TUI_PANES_COLLECTOR_H
#define SMVIEW_TUI_PANES_COLLECTOR_H

#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

/* collector.c: what the cursor is on, as the selected function's map sees it. */
typedef enum {
    ON_NOTHING,
    ON_UNPLACED,
    ON_OTHER_FRAME,
    ON_ROW,
    ON_NAMED,
    ON_UNNAMED
} collector_subject;
/* The last two have a location. */
collector_subject collector_subject_of(const pane_turn *turn, smv_location *location);

/* collector_picture.c: a line for each word, one above each frame, and one to close the boxes. */
uint32_t collector_line_count(const machine *m);
uint32_t collector_line_of_word(const machine *m, uint32_t word);
uint32_t collector_line_of_frame(const machine *m, unsigned frame);
/* SMV_NONE on a line that has none. */
uint32_t collector_word_on(const machine *m, uint32_t line);
/* Draws the lines from `top` on. `cursor` may be SMV_NONE. */
void collector_draw(canvas *sheet, rect area, const view_state *view, const collection *shown,
                    uint32_t top, uint32_t cursor);
/* Only what stands in the stack's box. */
void collector_put_line(pen *p, const view_state *view, const collection *shown, uint32_t line);

/* collector_words.c */
/* "A", "B", … "A2" */
spelled collector_object_name(uint32_t object);
spelled collector_word_name(const view_state *view, const machine *m, uint32_t word);
/* A few words on what is wrong with it, or NULL. */
const char *collector_fault(const machine *m, uint32_t index);
void collector_tell_step(strbuf *words, const view_state *view, const collection *shown);
void collector_tell_word(strbuf *words, const view_state *view, const machine *m, uint32_t index);

#endif
