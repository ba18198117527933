/*
 * Turns the bytes that a terminal sends into events. It knows the keys and mouse reports of xterm,
 * tmux, screen, rxvt and the Linux console. The caller reads the terminal and the clock.
 */
#ifndef SMVIEW_TUI_TERM_INPUT_H
#define SMVIEW_TUI_TERM_INPUT_H

#include "base/array.h"
#include "tui/term/keys.h"

/* How long a silence must be to end what has begun, in milliseconds. */
enum {
    INPUT_ESCAPE_WAIT = 10,    /* Esc alone is then the key */
    INPUT_SEQUENCE_WAIT = 100, /* part of a sequence or of a character is then dropped */
    INPUT_PASTE_WAIT = 5000,   /* a paste then ends without its closing mark */
};

typedef struct {
    const char *bytes;
    int key;
} key_sequence;

/* All zero is an empty queue, once `longest_paste` is set. */
typedef struct {
    uint32_t longest_paste;       /* bytes past this are dropped */
    const key_sequence *own_keys; /* the terminal's own spellings, which are tried first */
    size_t own_key_count;

    ARRAY(char) bytes;
    uint32_t taken;
    int64_t arrived, now;
    bool pasting;
    ARRAY(char) pasted;
} input_queue;

/*
 * Adds what the terminal had sent by the time `now`, in milliseconds. A size of 0 only says that
 * it was silent until then. False when memory runs out.
 */
bool input_add(input_queue *queue, const char *bytes, size_t size, int64_t now);
/*
 * False if no whole event waits. Characters are in the locale's encoding. What is not understood is
 * skipped whole. The text of a paste is good until the next call.
 */
bool input_next(input_queue *queue, event *next);
/* After input_next() was false: how much more silence would end what has begun; -1 if nothing has.
 */
int input_wait(const input_queue *queue);
void input_free(input_queue *queue);

#endif
