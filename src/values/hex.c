#include "values/hex.h"

#include "base/error.h"
#include "values/hex_dump.h"
#include "values/hex_ruler.h"

#define SEPARATORS " \t\r,;:-{}[]()\"'`"
#define NAME_CHARACTERS HEX_DIGITS "ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ_.$"

typedef struct {
    packed_value *value;
    smv_error *error;
    hex_dump dump;
    bool in_comment;
    uint32_t groups; /* runs of digits so far */
    typed wide;      /* the first that has 0x and more than one byte */
} hex_reader;

static bool begins_with_any(typed text, const char *const *words)
{
    for (; *words; words++)
        if (typed_begins(text, *words))
            return true;
    return false;
}

/* Prompts and headings that are copied along with the bytes. */
static bool is_chatter(typed line)
{
    static const char *const openings[] = {
        "(gdb)", "(lldb)", "$ ", "```", "Contents of section", "Hex dump of section", NULL};
    return begins_with_any(line, openings) ||
           typed_find(line, " file format ") < typed_length(line);
}

/* Moves to the next thing that is neither a comment nor in `separators`; false at the line's end.
 */
static bool skip_to_data(hex_reader *reader, typed *line, const char *separators)
{
    for (size_t before = SIZE_MAX; before != line->at;) {
        before = line->at;
        if (reader->in_comment) {
            line->at += typed_find(*line, "*/");
            reader->in_comment = !typed_skip(line, "*/");
        }
        typed_skip_space(line);
        if (typed_begins(*line, "#") || typed_begins(*line, "//") ||
            (typed_begins(*line, ";") && span_u8(line->whole, line->at - 1) <= ' '))
            return false;
        if (typed_skip(line, "/*"))
            reader->in_comment = true;
        else if (typed_peek(*line, 0) && strchr(separators, typed_peek(*line, 0)))
            line->at++;
    }
    return typed_length(*line);
}

/* As an assembler reads them: decimal unless marked, and octal after a 0. */
static smv_status read_numbers(hex_reader *reader, typed line, unsigned size)
{
    int64_t most = (INT64_C(1) << 8 * size) - 1;
    while (skip_to_data(reader, &line, ",") && !typed_begins(line, ";") &&
           !typed_begins(line, "@")) {
        typed word = line;
        line.at++;
        typed_take_until(&line, " \t,;#@/");
        word.end = line.at;
        int64_t number = 0;
        uint64_t octal = 0;
        bool is_octal = typed_begins(word, "0") && typed_digit(typed_peek(word, 1)) < 10;
        smv_status status =
            is_octal ? typed_digits(word, 8, &octal, reader->error)
                     : typed_number(word, size == 1 ? "a byte" : "this directive's number",
                                    -most / 2 - 1, most, &number, reader->error);
        if (status != SMV_OK)
            return status;
        if (octal > (uint64_t)most)
            return typed_fault(reader->error, word, "out of range for this directive");
        value_append_number(reader->value, is_octal ? octal : (uint64_t)number, size);
    }
    return SMV_OK;
}

static smv_status read_directive(hex_reader *reader, typed line)
{
    static const struct {
        const char *name;
        unsigned size; /* 0 if it emits nothing of a map */
    } directives[] = {{".byte", 1},  {".short", 2}, {".2byte", 2},   {".hword", 2}, {".long", 4},
                      {".4byte", 4}, {".int", 4},   {".section", 0}, {".globl", 0}, {".type", 0},
                      {".size", 0},  {".data", 0},  {".text", 0}};
    typed name = typed_take_while(&line, NAME_CHARACTERS);
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (typed_is(name, directives[i].name))
            return directives[i].size ? read_numbers(reader, line, directives[i].size) : SMV_OK;
    if (!reader->value->bytes.count && typed_find(name, "align") < typed_length(name))
        return SMV_OK;
    return typed_fault(reader->error, name, "only .byte, .short and .long can be read");
}

static smv_status read_group(hex_reader *reader, typed *line)
{
    typed word = *line;
    bool escaped = typed_skip(line, "\\x");
    bool prefixed = !escaped && typed_skip(line, "0x");
    typed digits = typed_take_while(line, HEX_DIGITS);
    /* In "0x8c0x04" the second 0 begins the next byte. */
    if (typed_begins(*line, "x") && typed_length(digits) == 3 && typed_peek(digits, 2) == '0')
        digits.end = --line->at;
    word.end = line->at;
    size_t length = typed_length(digits);
    uint8_t next = typed_peek(*line, 0);
    typed after = *line;
    bool ended = !typed_length(after) || typed_skip_space(&after) ||
                 (next && strchr(SEPARATORS "\\#/0", next));
    if (!length || !ended)
        return typed_fault(reader->error, typed_first(*line, 1), "%s",
                           next ? "not a hex digit" : "expected hex digits");
    if (escaped && length != 2)
        return typed_fault(reader->error, word, "write every byte as \\x and two digits");
    if (length % 2 && !(prefixed && length == 1))
        return typed_fault(reader->error, word, "an odd number of hex digits; a byte has two%s",
                           length == 7 && !reader->groups ? " (with hexdump, use -C)" : "");
    if (prefixed && length > 2 && !typed_length(reader->wide))
        reader->wide = word;
    reader->groups++;
    if (length == 1)
        value_append_number(reader->value, typed_digit(typed_peek(digits, 0)), 1);
    else
        hex_append(reader->value, digits);
    return SMV_OK;
}

/* Steps over "name:" before a directive or alone, and over "unsigned char name[] =". */
static void skip_names(typed *line)
{
    typed rest = *line;
    typed label = typed_take_while(&rest, NAME_CHARACTERS);
    typed_take_while(&label, HEX_DIGITS);
    if (typed_skip(&rest, ":")) {
        typed_skip_space(&rest);
        if (typed_length(label) || typed_begins(rest, "."))
            *line = rest;
    }
    rest = *line;
    typed declaration = typed_take_while(&rest, NAME_CHARACTERS " \t[]*:&");
    if (typed_digit(typed_peek(declaration, 0)) < 10 || !typed_skip(&rest, "="))
        return;
    /* xxd -i ends with the length. */
    if (typed_find(declaration, "_len ") < typed_length(declaration))
        rest.at = rest.end;
    *line = rest;
}

static smv_status read_line(hex_reader *reader, typed line)
{
    if (!skip_to_data(reader, &line, "") || is_chatter(line))
        return SMV_OK;
    smv_status status = hex_dump_line(&reader->dump, line, reader->value, reader->error);
    if (status != SMV_NOT_FOUND)
        return status;
    skip_names(&line);
    if (typed_begins(line, "."))
        return read_directive(reader, line);
    status = SMV_OK;
    while (status == SMV_OK && skip_to_data(reader, &line, SEPARATORS)) {
        if (typed_begins(line, "b\"\\") || typed_begins(line, "b'\\") || typed_is(line, "\\"))
            line.at++;
        else
            status = read_group(reader, &line);
    }
    return status;
}

/* Reads the first line of `text`, unless it is part of a dump's heading. */
static smv_status read_next_line(hex_reader *reader, typed *text)
{
    static const char *const titles[] = {"Label:", "Path:", NULL};
    uint32_t width = hex_ruler_width(*text);
    typed line = hex_take_line(text);
    if (width) {
        reader->dump.width = width;
        return SMV_OK;
    }
    if (begins_with_any(line, titles) && hex_ruler_follows(*text))
        return SMV_OK;
    hex_reader before = *reader;
    uint32_t count = reader->value->bytes.count;
    smv_status status = read_line(reader, line);
    /* A title can be in any language. Below the first bytes, a bad line is a mistake. */
    if (status == SMV_OK || count || !hex_ruler_follows(*text))
        return status;
    *reader = before;
    reader->value->bytes.count = 0;
    return SMV_OK;
}

smv_status hex_read(span input, packed_value *value, smv_error *error)
{
    hex_reader reader = {.value = value, .error = error};
    typed text = typed_over(input);
    while (typed_length(text)) {
        smv_status status = read_next_line(&reader, &text);
        if (status != SMV_OK)
            return status;
    }
    if (value->out_of_memory)
        return error_no_memory(error);
    if (reader.dump.repeats)
        return typed_fault(error, reader.dump.star,
                           "no address after it says how many lines it stands for");
    if (reader.groups > 1 && typed_length(reader.wide))
        return typed_fault(
            error, reader.wide,
            "a number of several bytes among others, so their order is unclear; give single bytes");
    return value->bytes.count ? SMV_OK : error_set(error, SMV_INVALID, "there are no bytes in it");
}
