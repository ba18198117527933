#include "tui/learn/lesson.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"

static const char signature[] = "smview lesson ";
static const char blanks[] = " \t\r";

typedef struct {
    lesson *parsed;
    lesson_step step;
    char *text, *text_end; /* the steps' paragraphs are gathered here */
    bool paragraph_ended;
    unsigned line;
    smv_error *error;
} lesson_reader;

static char *trim(char *text)
{
    text += strspn(text, blanks);
    char *end = text + strlen(text);
    while (end > text && strchr(blanks, end[-1]))
        *--end = '\0';
    return text;
}

static smv_status end_step(lesson_reader *r)
{
    if (r->text_end == r->text)
        return error_set(r->error, SMV_INVALID, "line %u: this step has no text", r->step.line);
    if (!r->step.settings[STEP_FILE] && !r->step.settings[STEP_EXPLAIN])
        return error_set(r->error, SMV_INVALID, "line %u: the first step needs @file or @explain",
                         r->step.line);
    r->step.text = r->text;
    r->text = ++r->text_end;
    if (!ARRAY_PUSH(&r->parsed->steps, r->step))
        return error_no_memory(r->error);
    for (step_setting once = STEP_FIELD; once < STEP_SETTING_COUNT; once++)
        r->step.settings[once] = NULL;
    r->step.line = r->line + 1;
    return SMV_OK;
}

static smv_status take_setting(lesson_reader *r, char *name)
{
    static const char *const names[STEP_SETTING_COUNT] = {
        "file", "explain", "show",   "at",      "pointers", "field", "location",
        "bits", "edit",    "search", "collect", "verify",   "ask"};
    char *value = name + strcspn(name, blanks);
    if (*value)
        *value++ = '\0';
    value = trim(value);
    step_setting which = 0;
    while (which < STEP_SETTING_COUNT && strcasecmp(name, names[which]) != 0)
        which++;
    if (which == STEP_SETTING_COUNT && strcasecmp(name, "title") != 0)
        return error_set(r->error, SMV_INVALID, "line %u: there is no setting @%.40s", r->line,
                         name);
    if (!*value)
        return error_set(r->error, SMV_INVALID, "line %u: @%s needs a value", r->line, name);
    if (which < STEP_SETTING_COUNT && r->step.settings[which] &&
        r->step.lines[which] >= r->step.line && !*r->error->message)
        error_format(
            r->error, SMV_OK,
            "line %u: this @%s replaces that of line %u, as no line of just --- has ended the step",
            r->line, names[which], r->step.lines[which]);
    if (which <= STEP_EXPLAIN)
        r->step.settings[STEP_FILE] = r->step.settings[STEP_EXPLAIN] = r->step.settings[STEP_AT] =
            NULL;
    if (which == STEP_SETTING_COUNT) {
        r->parsed->title = value;
    } else {
        r->step.settings[which] = value;
        r->step.lines[which] = r->line;
    }
    return SMV_OK;
}

/* Lines join into paragraphs, except that an indented one stands alone. */
static void take_text(lesson_reader *r, const char *line, bool indented)
{
    if (r->text_end > r->text)
        *r->text_end++ = r->paragraph_ended || indented ? '\n' : ' ';
    r->text_end = stpcpy(indented ? stpcpy(r->text_end, "  ") : r->text_end, line);
    r->paragraph_ended = indented;
}

static smv_status take_line(lesson_reader *r, char *whole)
{
    char *line = trim(whole);
    if (*line == '@')
        return take_setting(r, line + 1);
    if (strcmp(line, "---") == 0)
        return end_step(r);
    if (!*line)
        r->paragraph_ended = true;
    else if (*whole != '#')
        take_text(r, line, line > whole);
    return SMV_OK;
}

static smv_status take_signature(char *line, smv_error *error)
{
    line = trim(line + (strncmp(line, "\uFEFF", strlen("\uFEFF")) == 0 ? strlen("\uFEFF") : 0));
    if (strncmp(line, signature, strlen(signature)) != 0)
        return error_set(error, SMV_INVALID, "line 1: a lesson begins \"%s1\"", signature);
    if (strcmp(line + strlen(signature), "1") != 0)
        return error_set(error, SMV_UNSUPPORTED,
                         "line 1: lesson version %.20s is unknown; this smview reads 1",
                         line + strlen(signature));
    return SMV_OK;
}

smv_status lesson_check_start(const char *bytes, size_t size, smv_error *error)
{
    static const char starts[][2] = {{'\xff', '\xfe'}, {'\xfe', '\xff'}, {'s', 0}, {0, 's'}};
    if (!memchr(bytes, '\0', size))
        return SMV_OK;
    for (size_t i = 0; size >= sizeof *starts && i < COUNT_OF(starts); i++)
        if (memcmp(bytes, starts[i], sizeof *starts) == 0)
            return error_set(error, SMV_INVALID,
                             "it holds NUL bytes: save it as UTF-8, not UTF-16");
    return error_set(error, SMV_INVALID,
                     "it is a binary file, and no lesson. `smview FILE` browses a program, and a "
                     "lesson names one with @file");
}

smv_status lesson_parse(lesson *parsed, const char *text, size_t size, smv_error *error)
{
    *parsed = (lesson){0};
    *error = (smv_error){0};
    if (size > LESSON_MAX_SIZE)
        return error_set(error, SMV_TOO_LARGE, "larger than the limit of 1 MiB");
    if (lesson_check_start(text, size, error) != SMV_OK)
        return error->status;
    /* A copy to cut into settings, then room for the paragraphs, which indenting can lengthen. */
    parsed->storage = calloc(3 * size + 8, 1);
    if (!parsed->storage)
        return error_no_memory(error);
    char *rest = memcpy(parsed->storage, text, size);
    lesson_reader r = {.parsed = parsed, .step.line = 2, .line = 1, .error = error};
    r.text = r.text_end = rest + size + 1;
    smv_status status = take_signature(strsep(&rest, "\n"), error);
    while (status == SMV_OK && rest) {
        r.line++;
        status = take_line(&r, strsep(&rest, "\n"));
    }
    if (status == SMV_OK && (r.text_end > r.text || parsed->steps.count == 0))
        status = end_step(&r);
    if (status == SMV_OK && !parsed->title)
        status = error_set(error, SMV_INVALID, "line 2: the lesson needs a @title");
    return status;
}

void lesson_free(lesson *parsed)
{
    free(parsed->steps.items);
    free(parsed->storage);
    *parsed = (lesson){0};
}
