/* A lesson away from the terminal: as text with its figures, and as slides. */
#ifndef SMVIEW_TUI_LEARN_HANDOUT_H
#define SMVIEW_TUI_LEARN_HANDOUT_H

#include <stdio.h>

#include "tui/learn/course.h"

/* Each step's text, what its panes show, and any answer worked out. */
smv_status handout_put_text(FILE *out, const course *all, uint32_t number, smv_error *error);

/*
 * Shows `visit` a slide for each step, and for each press of Space within one. It stops, with
 * SMV_OK, if `visit` returns false.
 */
smv_status handout_slides(const course *all, uint32_t number,
                          bool (*visit)(void *context, const canvas *slide), void *context,
                          smv_error *error);

#endif
