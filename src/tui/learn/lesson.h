/* A lesson file, read into steps. doc/guide/learn.md describes the format. */
#ifndef SMVIEW_TUI_LEARN_LESSON_H
#define SMVIEW_TUI_LEARN_LESSON_H

#include "base/array.h"
#include "smview/error.h"

enum { LESSON_MAX_SIZE = 1 << 20 };

typedef enum {
    /* These hold until a later step gives another, */
    STEP_FILE,
    STEP_EXPLAIN,
    STEP_SHOW,
    STEP_AT,
    STEP_POINTERS,
    /* and these for one step. */
    STEP_FIELD,
    STEP_LOCATION,
    STEP_BITS,
    STEP_EDIT,
    STEP_SEARCH,
    STEP_COLLECT,
    STEP_VERIFY,
    STEP_ASK,
    STEP_SETTING_COUNT,
} step_setting;

typedef struct {
    const char *text;                         /* paragraphs, a line each */
    const char *settings[STEP_SETTING_COUNT]; /* NULL for those not given */
    unsigned lines[STEP_SETTING_COUNT];
    unsigned line;
} lesson_step;

typedef struct {
    const char *title;
    ARRAY(lesson_step) steps; /* at least one */
    char *storage;
} lesson;

/* Fails if the first bytes of a file are not text in UTF-8, and says what it is instead. */
smv_status lesson_check_start(const char *bytes, size_t size, smv_error *error);
/*
 * Messages begin with a line number. After a success the message is "", or tells of what is likely
 * a mistake. Call lesson_free() whatever the result.
 */
smv_status lesson_parse(lesson *parsed, const char *text, size_t size, smv_error *error);
void lesson_free(lesson *parsed);

#endif
