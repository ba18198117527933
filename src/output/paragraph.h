/* Prose for a pipe or a printer, broken at spaces into lines that fit 80 columns. */
#ifndef SMVIEW_OUTPUT_PARAGRAPH_H
#define SMVIEW_OUTPUT_PARAGRAPH_H

#include <stdio.h>

enum { PARAGRAPH_WIDTH = 79 };

/* Escapes `text`, and ends its last line. The first line has `indent` spaces, the others `hang`. */
void paragraph_put(FILE *out, const char *text, unsigned indent, unsigned hang);

#endif
