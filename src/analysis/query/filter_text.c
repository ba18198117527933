/* Words, quotations and regular expressions, as people type them. */
#include <stdarg.h>
#include <stdio.h>

#include "analysis/query/filter_reader.h"
#include "analysis/query/names.h"
#include "analysis/trace/lines.h"
#include "base/array.h"
#include "base/error.h"

/* Writes the ASCII for one character, which is never longer. Returns its end. */
static char *put_plain(char *out, slice character)
{
    static const char *const signs[][2] = {
        {"≥", ">="},    {"≤", "<="},    {"≠", "!="},     {"–", "-"},      {"−", "-"},
        {"“", "\""},    {"”", "\""},    {"‘", "'"},      {"’", "'"},      {"\t", " "},
        {"\r", " "},    {"\n", " "},    {"\u00a0", " "}, {"\u202f", " "}, {"\u3000", " "},
        {"\u200b", ""}, {"\ufeff", ""},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (slice_equals(character, signs[i][0]))
            return stpcpy(out, signs[i][1]);
    return out + slice_length(lines_as_ascii(character, out));
}

void reader_start(term_reader *r, const char *text)
{
    size_t length = 0;
    for (slice character = {text, text}; *character.start; character.start = character.end) {
        for (character.end++; *character.start & 0x80 && (*character.end & 0xc0) == 0x80;)
            character.end++;
        for (char *end = put_plain(r->plain + length, character); r->plain + length < end;
             length++) {
            r->folded[length] = filter_fold(r->plain[length]);
            r->origin[length] = (uint16_t)(character.start - text);
        }
    }
    r->plain[length] = r->folded[length] = '\0';
    r->origin[length] = (uint16_t)strlen(text);
    r->typed = text;
    r->at = r->folded;
}

const char *reader_skip_spaces(const char *at)
{
    return at + strspn(at, " ");
}

slice reader_take_word(term_reader *r)
{
    const char *start = r->at = reader_skip_spaces(r->at);
    for (bool in_brackets = false; *r->at && (in_brackets || *r->at != ' '); r->at++)
        in_brackets = *r->at == '[' || (in_brackets && *r->at != ']');
    return (slice){start, r->at};
}

slice reader_key_at(const char *at)
{
    slice key = {at, at};
    while (scan_is_letter(*key.end) || *key.end == '-' || *key.end == '_')
        key.end++;
    return key;
}

static bool ends_word(char c)
{
    return !c || c == ' ';
}

const char *reader_closing_quote(const char *open)
{
    const char *close = strchr(open + 1, *open);
    while (close && !ends_word(close[1]))
        close = strchr(close + 1, *open);
    return close;
}

static const char *unfolded(const term_reader *r, const char *at)
{
    return r->plain + (at - r->folded);
}

static unsigned keep(term_reader *r, slice text, bool fold)
{
    char *kept = r->terms->words + r->words_used;
    for (const char *at = text.start; at < text.end; at++)
        r->terms->words[r->words_used++] = (char)(fold ? filter_fold(*at) : *at);
    r->terms->words[r->words_used++] = '\0';
    return (unsigned)(kept - r->terms->words);
}

void reader_keep_text(term_reader *r, slice text)
{
    slice typed = {r->typed + r->origin[text.start - r->folded],
                   r->typed + r->origin[text.end - r->folded]};
    r->term.value = r->term.typed = keep(r, text, true);
    if (slice_length(typed) > slice_length(text))
        r->term.typed = keep(r, typed, true);
}

term_reading reader_half(term_reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->hint, sizeof r->hint, format, arguments);
    va_end(arguments);
    return READ_HALF;
}

term_reading reader_wrong(term_reader *r, const char *format, ...)
{
    enum { MOST_QUOTED = 96 };
    char why[sizeof r->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    size_t length = slice_length(slice_trim((slice){r->start, r->at}));
    error_format(r->error, SMV_INVALID, "%.*s: %s",
                 (int)(length < MOST_QUOTED ? length : MOST_QUOTED), unfolded(r, r->start), why);
    return READ_WRONG;
}

static const char unclosed[] = "/RE/, with a slash at its end";

static bool is_path(term_kind kind)
{
    return kind == TERM_FILE || kind == TERM_MEMBER;
}

/*
 * The slash that ends both a word and the regular expression at `open`, or NULL. Paths begin with
 * slashes too, so theirs hold no spaces, and none reaches over the start of another.
 */
static const char *closing_slash(const term_reader *r, const char *open)
{
    bool spaced = false;
    for (const char *at = unfolded(r, open) + 1; *at; at++) {
        spaced |= *at == ' ';
        if ((spaced && is_path(r->term.kind)) || (spaced && *at == '/' && strchr(" :!", at[-1])))
            break;
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '/' && ends_word(at[1 + (at[1] == 'i')]))
            return r->folded + (at - r->plain);
    }
    return NULL;
}

/* "file:/usr/src/" and "file:/cart/" look alike. The file's own paths tell which is meant. */
static bool is_in_a_path(const term_reader *r, slice text)
{
    char word[SMV_MAX_FILTER + 1];
    snprintf(word, sizeof word, "%.*s", (int)slice_length(text), text.start);
    return is_path(r->term.kind) && names_any_has(r->context->file, r->term.kind, word);
}

static term_reading read_pattern(term_reader *r, slice inside)
{
    smv_error problem;
    if (slice_is_empty(inside))
        return reader_half(r, "/RE/");
    r->term.is_pattern = true;
    r->term.value = r->term.typed =
        keep(r, (slice){unfolded(r, inside.start), unfolded(r, inside.end)}, false);
    name_pattern *pattern = pattern_new(r->terms->words + r->term.value, &problem);
    pattern_free(pattern);
    if (pattern)
        return READ_WHOLE;
    reader_wrong(r, "%s", problem.message);
    r->error->status = problem.status;
    return READ_WRONG;
}

/* What begins with a slash is a regular expression, a path, or part of a name: "/http.Get". */
static term_reading read_slashed(term_reader *r)
{
    const char *open = r->at, *close = closing_slash(r, open);
    slice word = reader_take_word(r);
    if (close && !is_in_a_path(r, word)) {
        r->at = close + 1 + (close[1] == 'i');
        return read_pattern(r, (slice){open + 1, close});
    }
    bool is_name = !is_path(r->term.kind);
    if (open[1] == '^' || slice_find(word, ".*") || slice_find(word, "|") ||
        (is_name && r->context->finished && !reader_is_in_a_name(r, word)))
        return reader_half(r, "%s", unclosed);
    if (is_name)
        stpcpy(r->terms->hint, unclosed);
    reader_keep_text(r, word);
    return READ_WHOLE;
}

term_reading reader_read_text(term_reader *r)
{
    const char *open = r->at;
    if (*unfolded(r, open) == '/')
        return read_slashed(r);
    slice text = reader_take_word(r);
    if (*open == '"' || *open == '\'') {
        const char *close = reader_closing_quote(open);
        r->at = close ? close + 1 : open + strlen(open);
        if (!close || close == open + 1)
            return reader_half(r, "%cTEXT%c", *open, *open);
        text = (slice){open + 1, close};
        if (slice_length(text) > 2 && *unfolded(r, text.start) == '/' &&
            *unfolded(r, close - 1) == '/' && !is_in_a_path(r, text))
            return read_pattern(r, (slice){text.start + 1, close - 1});
    }
    /* A callee is one name, so "add(Int64, Int64)" stays whole. */
    while (r->term.kind == TERM_CALLS && text.end == r->at && text.end[-1] == ',' &&
           *reader_skip_spaces(r->at))
        text.end = reader_take_word(r).end;
    reader_keep_text(r, text);
    return READ_WHOLE;
}
