/* Pasted bytes to clean lines. */
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "support/error.h"

/* What editors, browsers and input methods put in place of ASCII. */
static const struct {
    const char *text;
    char plain; /* 0 to drop it */
} look_alikes[] = {
    {"\t", ' '},     {"\u00a0", ' '}, {"\u202f", ' '}, {"\u3000", ' '},
    {"\uff1a", ':'}, {"\uff0b", '+'}, {"\ufeff", 0},   {"\u200b", 0},
};

/* Past the colour code or other terminal sequence at the start of `text`. */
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

static slice clean(slice line, char *buffer)
{
    char *out = buffer;
    while (line.start < line.end) {
        if (*line.start == '\033') {
            line.start = skip_escape(line);
            continue;
        }
        char plain = *line.start;
        size_t taken = 1;
        for (size_t i = 0; (plain == '\t' || plain & 0x80) && i < COUNT_OF(look_alikes); i++) {
            size_t length = strlen(look_alikes[i].text);
            if (slice_length(line) >= length && !memcmp(line.start, look_alikes[i].text, length)) {
                plain = look_alikes[i].plain;
                taken = length;
            }
        }
        line.start += taken;
        if (plain)
            *out++ = plain;
    }
    slice text = slice_trim((slice){buffer, out});
    if (slice_length(text) > 2 && strchr("\"'`", *text.start) && text.end[-1] == *text.start)
        return slice_trim((slice){text.start + 1, text.end - 1});
    return text;
}

static void add_line(smv_lookup *lookup, slice line)
{
    uint32_t count = lookup->clues.count;
    if (count == SMV_MAX_QUERY_LINES)
        error_format(&lookup->failure, SMV_TOO_LARGE,
                     "the text has more than the limit of %d lines", SMV_MAX_QUERY_LINES);
    else if (!ARRAY_PUSH(&lookup->clues, (clue){.text = lookup_keep(lookup, line)}))
        lookup->index.out_of_memory = true;
    else
        clue_read(&lookup->clues.items[count], count ? &lookup->clues.items[count - 1] : NULL);
}

void lines_read(smv_lookup *lookup, const char *text, size_t size)
{
    if (size == 0)
        return;
    if (memchr(text, '\0', size)) {
        error_format(&lookup->failure, SMV_INVALID,
                     "the text has NUL bytes, so it is UTF-16 or binary; save it as UTF-8");
        return;
    }
    char *buffer = malloc(size);
    if (!buffer) {
        lookup->index.out_of_memory = true;
        return;
    }
    uint32_t first = lookup->clues.count;
    for (size_t start = 0, end = 0; start < size && lookup_going(lookup); start = ++end) {
        while (end < size && text[end] != '\n' && text[end] != '\r')
            end++;
        slice line = clean((slice){text + start, text + end}, buffer);
        if (line.start < line.end)
            add_line(lookup, line);
    }
    free(buffer);
    if (lookup->clues.count == first + 1)
        lookup->clues.items[first].alone = true;
}
