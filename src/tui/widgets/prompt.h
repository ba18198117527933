/* One line of typing, with the editing keys of a shell. */
#ifndef SMVIEW_TUI_WIDGETS_PROMPT_H
#define SMVIEW_TUI_WIDGETS_PROMPT_H

#include "tui/term/canvas.h"
#include "tui/term/keys.h"

enum { PROMPT_CAPACITY = 1024 };

typedef struct {
    char label[48];
    char text[PROMPT_CAPACITY];
    size_t cursor; /* in bytes */
} prompt;

typedef enum {
    PROMPT_IGNORED, /* the key is not one of the prompt's */
    PROMPT_MOVED,
    PROMPT_CHANGED,
    PROMPT_FULL,
    PROMPT_ACCEPTED,
    PROMPT_CANCELLED,
} prompt_outcome;

void prompt_start(prompt *line, const char *label, const char *text);
void prompt_replace(prompt *line, const char *text);
/* A paste loses its line ends and surrounding blanks. */
prompt_outcome prompt_handle(prompt *line, const event *input);
bool prompt_says_yes(const char *text);
void prompt_draw(const prompt *line, pen p);

#endif
