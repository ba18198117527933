/* Completing a name. It keeps nothing, so any thread may do it. */
#include <stdlib.h>

#include "analysis/lookup/near.h"
#include "analysis/lookup/spelling.h"
#include "analysis/trace/scan.h"
#include "base/error.h"
#include "smview/find.h"

/* From the best to the worst. */
typedef enum {
    FIT_WHOLE,     /* the text reaches the end of the name */
    FIT_LAST_WORD, /* it ends in the name's last word */
    FIT_EARLIER,   /* it ends in a package or a type */
    FIT_RAW,
    FIT_NONE,
} name_fit;

/* What follows `start` in `text`, ignoring case; NULL if it does not start so. */
static const char *after(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (scan_lower(*text) != scan_lower(*start))
            return NULL;
    return text;
}

/* How the plain form of a label has `wanted` at the start of a word, outside its parameters. */
static name_fit fit_plain(const plain_name *label, const char *wanted)
{
    const char *head = label->text + label->head;
    name_fit best = FIT_NONE;
    for (const char *word = label->text; word && word < head;) {
        const char *rest = after(word, wanted);
        if (rest && rest >= head)
            return FIT_WHOLE;
        if (rest)
            best = memchr(rest, '.', (size_t)(head - rest)) ? FIT_EARLIER : FIT_LAST_WORD;
        word = memchr(word, '.', (size_t)(head - word));
        word = word ? word + 1 : NULL;
    }
    return best;
}

/* Whether it has `text` at its start or after a separator: in just that case, or in any. */
static bool has_word_start(const char *name, const char *text, bool any_case)
{
    size_t length = strlen(text);
    for (const char *word = name;; word++) {
        if (any_case ? after(word, text) != NULL : strncmp(word, text, length) == 0)
            return true;
        if (!*(word += strcspn(word, "./")))
            return false;
    }
}

static name_fit fit_function(smv_file *file, uint32_t function, const char *text,
                             const char *wanted)
{
    const char *label = smv_function_label(file, function);
    char buffer[SMV_MAX_NAME];
    plain_name plain;
    spelling_make_plain(&plain, label, false, true);
    name_fit found = fit_plain(&plain, wanted);
    /* A bracket that is still open has no plain form. */
    if (found == FIT_NONE && strpbrk(text, "(<[") && has_word_start(label, text, true))
        return FIT_EARLIER;
    if (found != FIT_NONE)
        return found;
    const char *raw = smv_function_peek_name(file, function, buffer);
    return strcmp(raw, label) != 0 && has_word_start(raw, text, true) ? FIT_RAW : FIT_NONE;
}

smv_status smv_complete_name(smv_file *file, const char *text, smv_matches *matches,
                             smv_error *error)
{
    shortlist found = {0};
    plain_name wanted;
    text += strspn(text, " ");
    spelling_make_plain(&wanted, text, false, true);
    for (uint32_t i = 0; i < smv_function_count(file); i++) {
        const char *label = smv_function_label(file, i);
        name_fit how = fit_function(file, i, text, wanted.text);
        if (how != FIT_NONE)
            shortlist_add(&found, i, 2 * how + !has_word_start(label, text, false), label);
    }
    if (!found.count)
        near_find(file, text, &found);
    *matches = (smv_matches){0};
    if (!found.count)
        return error_set(error, SMV_NOT_FOUND, "no function's name starts with '%.200s'", text);
    if (!(matches->functions = calloc(found.count, sizeof *matches->functions)))
        return error_no_memory(error);
    for (; matches->count < found.count; matches->count++)
        matches->functions[matches->count] = found.items[matches->count].function;
    return SMV_OK;
}
