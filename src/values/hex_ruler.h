/* The line of column numbers that PowerShell and hex editors put above a dump. */
#ifndef SMVIEW_VALUES_HEX_RULER_H
#define SMVIEW_VALUES_HEX_RULER_H

#include "values/typed.h"

/*
 * How many columns the first line of `text` numbers, or 0. Bytes can count up too, so it is a ruler
 * only if a line with an address comes next.
 */
uint32_t hex_ruler_width(typed text);
/* Whether a ruler stands a few lines into `text`, which makes the lines above it a title. */
bool hex_ruler_follows(typed text);
/* Takes the next line, trimmed, and the blank space after it. */
typed hex_take_line(typed *text);

#endif
