#include "analysis/trace/lines.h"

#include <stdlib.h>

#include "analysis/trace/records.h"
#include "base/array.h"
#include "base/error.h"

/* Records can nest, as when a container's JSON log wraps a program's JSON log. */
enum { MAX_NESTING = 4 };

typedef struct {
    const char *text;
    char plain; /* 0 to drop it */
} look_alike;

/* Editors and browsers put these in place of ASCII. They are unlikely in a real name or path. */
static const look_alike always[] = {
    {"\u00a0", ' '}, {"\u202f", ' '},  {"\u3000", ' '},  {"\uff1a", ':'},
    {"\uff0b", '+'}, {"\ufeff", 0},    {"\u200b", 0},    {"\u201c", '"'},
    {"\u201d", '"'}, {"\u2018", '\''}, {"\u2019", '\''}, {NULL, 0},
};

/* A Chinese input method types these for ASCII keys. A real name or path may contain them. */
static const look_alike when_typed[] = {
    {"\u3002", '.'}, {"\u3001", '/'},       {"\u300a", '<'}, {"\u300b", '>'},
    {"\u3010", '['}, {"\u3011", ']'},       {"\u300c", '"'}, {"\u300d", '"'},
    {"\uffe5", '$'}, {"\u2014\u2014", '_'}, {NULL, 0},
};

/* Takes a character of `table` off `text` and returns its replacement, or else takes one byte. */
static char take_character(slice *text, const look_alike *table)
{
    for (; *text->start & 0x80 && table->text; table++) {
        if (slice_starts_with(*text, table->text)) {
            text->start += strlen(table->text);
            return table->plain;
        }
    }
    return *text->start++;
}

slice lines_as_ascii(slice text, char *plain)
{
    enum { FULL_WIDTH = 0xff01, LAST_FULL_WIDTH = 0xff5e };
    char *out = plain;
    while (text.start < text.end) {
        const unsigned char *bytes = (const unsigned char *)text.start;
        unsigned code = bytes[0] == 0xef && slice_length(text) >= 3
                            ? 0xf000 | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU)
                            : 0;
        if (code >= FULL_WIDTH && code <= LAST_FULL_WIDTH) {
            *out++ = (char)(code - FULL_WIDTH + '!');
            text.start += 3;
        } else {
            *out++ = take_character(&text, when_typed);
        }
    }
    return (slice){plain, out};
}

/* Returns the end of the colour code or other terminal sequence that starts `text`. */
static const char *skip_escape(slice text)
{
    const char *at = text.start + 1;
    if (at < text.end && *at == ']') {
        while (at < text.end && *at != '\a' && *at != '\033')
            at++;
        return at < text.end && *at == '\a' ? at + 1 : at;
    }
    char last_parameter = at < text.end && *at == '[' ? '?' : '/';
    for (at += last_parameter == '?'; at < text.end && *at >= ' ' && *at <= last_parameter;)
        at++;
    return at < text.end ? at + 1 : at;
}

static clean_line clean(slice raw, char *buffer)
{
    clean_line line = {0};
    char *out = buffer;
    while (raw.start < raw.end) {
        if (*raw.start == '\033') {
            raw.start = skip_escape(raw);
        } else if (*raw.start == '#' &&
                   (slice_starts_with(raw, "#011") || slice_starts_with(raw, "#015"))) {
            line.tabbed |= raw.start[3] == '1';
            raw.start += strlen("#011");
            *out++ = ' ';
        } else if (*raw.start == '\t' || *raw.start == '\0') {
            line.tabbed |= *raw.start++ == '\t';
            *out++ = ' ';
        } else if ((*out = take_character(&raw, always))) {
            out++;
        }
    }
    line.text = slice_trim((slice){buffer, out});
    /* Behind a log's prefix, an indent shows only as a run of spaces inside the line. */
    line.indented = line.tabbed || line.text.start > buffer || slice_find(line.text, "  ");
    return line;
}

static slice without_quotes(slice text)
{
    if (slice_length(text) > 2 && strchr("\"'`", *text.start) && text.end[-1] == *text.start)
        return slice_trim((slice){text.start + 1, text.end - 1});
    return text;
}

/* syslog writes a control character as '#' and its code in octal. */
static slice take_line(slice *text)
{
    for (slice rest = *text; rest.start < rest.end; rest.start++) {
        bool escaped = *rest.start == '#' && slice_starts_with(rest, "#012");
        if (escaped || *rest.start == '\n' || *rest.start == '\r') {
            slice line = {text->start, rest.start};
            text->start = rest.start + (escaped ? strlen("#012") : 1);
            return line;
        }
    }
    slice line = *text;
    text->start = text->end;
    return line;
}

typedef struct {
    line_visitor *visit;
    void *context;
    smv_error *error;
    unsigned depth;
} line_walk;

static smv_status visit_text(void *context, slice text)
{
    const line_walk *outer = context;
    line_walk inner = {outer->visit, outer->context, outer->error, outer->depth + 1};
    char *buffer = malloc(slice_length(text) + 1);
    smv_status status = buffer ? SMV_OK : error_no_memory(outer->error);
    while (status == SMV_OK && !slice_is_empty(text)) {
        clean_line line = clean(take_line(&text), buffer);
        line.embedded = outer->depth > 0;
        if (outer->depth < MAX_NESTING && record_is_one(line.text)) {
            status = record_visit(buffer + (line.text.start - buffer), slice_length(line.text),
                                  visit_text, &inner);
            continue;
        }
        line.text = without_quotes(line.text);
        if (!slice_is_empty(line.text))
            status = outer->visit(outer->context, &line, outer->error);
    }
    free(buffer);
    return status;
}

/* A log may have a run of NULs where a write was lost. UTF-16 has many on every line. */
static bool is_text(slice text)
{
    size_t runs = 0, lines = 0;
    for (const char *at = text.start; at < text.end; at++) {
        runs += !*at && (at == text.start || at[-1]);
        lines += *at == '\n';
    }
    return runs <= 2 + lines && !slice_starts_with(text, "\xff\xfe") &&
           !slice_starts_with(text, "\xfe\xff");
}

smv_status lines_visit(slice text, line_visitor *visit, void *context, smv_error *error)
{
    if (!is_text(text))
        return error_set(
            error, SMV_INVALID,
            "the text is full of NUL bytes, so it is UTF-16 or binary; save it as UTF-8");
    return visit_text(&(line_walk){visit, context, error, 0}, text);
}
