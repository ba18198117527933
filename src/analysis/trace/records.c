/*
 * This scans for quoted strings itself. A JSON parser would refuse many records: they follow a
 * log's prefix, are often cut short, and in logfmt have Go's escapes.
 */
#include "analysis/trace/records.h"

#include "analysis/trace/dialect.h"

typedef struct {
    slice key;   /* empty for an element of an array */
    slice value; /* without its quotes, still escaped */
    bool is_value;
} quoted;

/* Moves `rest` past the next quoted string. `earlier` is the string before, and may be its key. */
static bool scan_quoted(slice line, slice *rest, slice earlier, quoted *found)
{
    const char *open = slice_find(*rest, "\"");
    if (!open)
        return false;
    const char *close = open + 1;
    while (close < rest->end && *close != '"')
        close += *close == '\\' && close + 1 < rest->end ? 2 : 1;
    slice before = slice_trim((slice){rest->start, open});
    *found = (quoted){.value = {open + 1, close}};
    rest->start = close + (close < rest->end);
    if (slice_equals(before, ":") && earlier.start) {
        found->key = earlier;
        found->is_value = true;
    } else if (open > line.start + 1 && open[-1] == '=' && scan_is_word(open[-2])) {
        found->key = slice_last_word((slice){before.start, open - 1});
        found->is_value = true;
    } else if (!slice_starts_with(slice_trim(*rest), ":")) {
        bool alone = open == line.start && slice_is_empty(*rest);
        found->is_value = alone ? slice_find(found->value, "\\n") != NULL
                          : open == line.start
                              ? slice_equals(*rest, ",")
                              : slice_ends_with(before, "[") || slice_equals(before, ",");
    }
    return true;
}

/* Other strings, such as a time or a level, must be dropped: they would split a two-line frame. */
static bool may_hold_frames(const quoted *string)
{
    static const char *const keys[] = {"log",  "msg",  "message", "line",        "text",
                                       "body", "data", "output",  "textpayload", "@message"};
    if (!string->is_value)
        return false;
    if (slice_is_empty(string->key) || slice_find(string->value, "\\n"))
        return true;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        slice key = string->key;
        if (scan_literal(&key, keys[i]) && slice_is_empty(key))
            return true;
    }
    return slice_find(string->value, " ") &&
           (dialects_looks_like_frame(string->value) || slice_find(string->value, " 0x") ||
            slice_find(string->value, "=0x"));
}

bool record_is_one(slice line)
{
    bool found = false;
    quoted string = {0};
    slice rest = line;
    const char *first = slice_find(line, "\"");
    if (!first || dialects_looks_like_frame((slice){line.start, first}))
        return false;
    while (scan_quoted(line, &rest, string.value, &string))
        found |= may_hold_frames(&string);
    return found && !dialects_looks_like_frame(slice_trim(rest));
}

static bool scan_hex_digits(slice *text, size_t count, uint32_t *value)
{
    scanned_number number;
    if (slice_length(*text) < count || !slice_is_hex((slice){text->start, text->start + count}) ||
        !scan_only_number((slice){text->start, text->start + count}, 16, &number))
        return false;
    *value = (uint32_t)number.value;
    text->start += count;
    return true;
}

static char *put_utf8(char *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

/* Writes the `code` of a "\u" as UTF-8. A high surrogate takes the low one from `text`. */
static char *put_code_point(char *out, slice *text, uint32_t code)
{
    slice rest = *text;
    uint32_t low;
    if (code >> 10 == 0xd800 >> 10 && scan_literal(&rest, "\\u") &&
        scan_hex_digits(&rest, 4, &low) && low >> 10 == 0xdc00 >> 10) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
        *text = rest;
    }
    return put_utf8(out, code);
}

/* Unescaping never lengthens the text, so `out` may be text.start. */
static slice unescape(slice text, char *out)
{
    const char *start = out;
    while (text.start < text.end) {
        char c = *text.start++;
        uint32_t code;
        if (c != '\\' || text.start == text.end) {
            *out++ = c;
            continue;
        }
        c = *text.start++;
        if (c == 'u' && scan_hex_digits(&text, 4, &code))
            out = put_code_point(out, &text, code);
        else if (c == 'x' && scan_hex_digits(&text, 2, &code))
            *out++ = (char)code;
        else
            *out++ = (char)(c == 'n' || c == 'r' ? '\n' : c == 't' ? '\t' : c);
    }
    return (slice){start, out};
}

smv_status record_visit(char *line, size_t length, record_visitor *visit, void *context)
{
    smv_status status = SMV_OK;
    slice whole = {line, line + length};
    quoted string = {0};
    for (slice rest = whole; status == SMV_OK && scan_quoted(whole, &rest, string.value, &string);)
        if (may_hold_frames(&string))
            status = visit(context, unescape(string.value, line + (string.value.start - line)));
    return status;
}
