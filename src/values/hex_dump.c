#include "values/hex_dump.h"

#include "base/error.h"

enum {
    USUAL_WIDTH = 16,
    WIDEST_LINE = 256,
    OCTAL_ADDRESS_DIGITS = 7,
    SHORTEST_ADDRESS = 4,
    SHORTEST_BARE_ADDRESS = 6
};

typedef struct {
    typed address;
    bool colon;
    bool set_apart; /* by more than one space after the address */
    uint32_t width; /* see hex_dump */
    uint8_t data[WIDEST_LINE];
    uint32_t count;
    bool single_bytes; /* each stands alone */
    bool has_column;   /* text follows that spells the same bytes */
    typed rest;        /* what could not be read */
} dump_line;

static uint8_t byte_at(typed digits, size_t at)
{
    return (uint8_t)(typed_digit(typed_peek(digits, at)) << 4 |
                     typed_digit(typed_peek(digits, at + 1)));
}

void hex_append(packed_value *value, typed digits)
{
    for (size_t at = 0; at < typed_length(digits); at += 2)
        value_append_number(value, byte_at(digits, at), 1);
}

/* Whether `column` shows the line's bytes, taken in the order index ^ `swap`. Spaces get lost. */
static bool spells(const dump_line *line, typed column, uint32_t swap)
{
    for (uint32_t i = 0; i < line->count; i++) {
        uint8_t byte = line->data[(i ^ swap) < line->count ? i ^ swap : i];
        if (byte == ' ')
            continue;
        typed_skip_space(&column);
        if (typed_peek(column, 0) != (byte > ' ' && byte <= '~' ? byte : '.'))
            return false;
        column.at++;
    }
    typed_skip_space(&column);
    return typed_length(column) == 0;
}

static bool stands_for_itself(uint8_t byte)
{
    return byte > ' ' && byte <= '~' && byte != '.';
}

/* The same where other bytes show as blanks, Latin-1 letters or U+FFFD, as in PowerShell. */
static bool spells_loosely(const dump_line *line, typed column)
{
    uint32_t next = 0;
    for (;; column.at++, next++) {
        while (typed_length(column) && !stands_for_itself(typed_peek(column, 0)))
            column.at++;
        while (next < line->count && !stands_for_itself(line->data[next]))
            next++;
        if (!typed_length(column) || next == line->count)
            return !typed_length(column) && next == line->count;
        if (typed_peek(column, 0) != line->data[next])
            return false;
    }
}

static bool is_column(const dump_line *line, typed rest, size_t gap)
{
    uint8_t last = span_u8(rest.whole, rest.end - 1);
    bool framed = typed_length(rest) > 1 && ((typed_peek(rest, 0) == '|' && last == '|') ||
                                             (typed_peek(rest, 0) == '>' && last == '<'));
    if (framed && spells(line, (typed){rest.whole, rest.at + 1, rest.end - 1}, 0))
        return true;
    typed after_hex = rest;
    typed_take_while(&after_hex, HEX_DIGITS " ");
    if (gap <= 1 && !typed_length(after_hex))
        return line->count == (line->width ? line->width : USUAL_WIDTH) && line->single_bytes &&
               spells_loosely(line, rest);
    return spells(line, rest, 0) || (line->single_bytes && spells_loosely(line, rest));
}

/* gdb writes "0x4a104 <name+8>:", and the name may hold anything. */
static bool read_address(typed *text, dump_line *line)
{
    typed_skip(text, "=> ");
    typed_skip(text, "0x");
    line->address = typed_take_while(text, HEX_DIGITS);
    if (typed_begins(*text, " <"))
        while (typed_length(*text) && !(typed_begins(*text, ">:") && typed_peek(*text, 2) != ':'))
            text->at++;
    line->colon =
        typed_skip(text, ">:") || typed_skip(text, ":") || typed_skip(text, "h:") ||
        (typed_begins(*text, "h ") && typed_length(line->address) > 2 && typed_skip(text, "h"));
    size_t gap = typed_skip_space(text);
    line->set_apart = gap > 1;
    return typed_length(line->address) && typed_length(line->address) <= 16 &&
           (gap || !typed_length(*text));
}

static void read_bytes(typed text, dump_line *line)
{
    line->single_bytes = true;
    line->rest = text;
    while (typed_length(text) && !line->has_column) {
        bool prefixed = typed_skip(&text, "0x");
        typed digits = typed_take_while(&text, HEX_DIGITS);
        size_t length = typed_length(digits);
        size_t gap = typed_skip_space(&text);
        if (!length || length % 2 || (prefixed && length > 2) || (!gap && typed_length(text)) ||
            length / 2 > WIDEST_LINE - line->count)
            return;
        for (size_t at = 0; at < length; at += 2)
            line->data[line->count++] = byte_at(digits, at);
        line->single_bytes &= length == 2;
        line->has_column = typed_length(text) && is_column(line, text, gap);
        line->rest = text;
    }
}

/* Without a colon, the first number might be bytes too. */
static bool is_dump(const hex_dump *dump, const dump_line *line)
{
    if (line->colon)
        return line->count || typed_length(line->address) != 2;
    if (line->has_column && typed_length(line->address) > 2)
        return true;
    size_t shortest = line->set_apart || dump->width ? SHORTEST_ADDRESS : SHORTEST_BARE_ADDRESS;
    if (typed_length(line->address) < shortest || !line->single_bytes)
        return false;
    return dump->started || dump->width || typed_begins(line->rest, "|") ||
           (line->count > 2 && typed_begins(line->address, "00"));
}

/* What follows the bytes is let pass if it looks like a text column, as after an edit. */
static smv_status judge_rest(const dump_line *line, smv_error *error)
{
    typed rest = line->rest;
    if (line->has_column || !typed_length(rest) || typed_begins(rest, "#") ||
        typed_begins(rest, "//"))
        return SMV_OK;
    if (!line->single_bytes && (spells(line, rest, 3) || spells(line, rest, 7)))
        return typed_fault(
            error, rest,
            "this column shows that the groups are reversed; dump single bytes, without xxd -e");
    if (typed_begins(rest, "|") || (span_matches(rest.whole, rest.at - 2, "  ", 2) &&
                                    typed_length(rest) <= line->count && !typed_begins(rest, "0x")))
        return SMV_OK;
    return typed_fault(error, typed_take_until(&rest, " \t"), "%s",
                       typed_begins(line->rest, "0x") ? "not one byte; in gdb, use x/xb"
                                                      : "expected pairs of hex digits");
}

/* A "*" stands for copies of the line before it, up to the next address. */
static smv_status repeat(const hex_dump *dump, uint64_t until, packed_value *value,
                         smv_error *error)
{
    uint64_t distance = until - dump->address;
    if (until <= dump->address || !dump->count || distance % dump->count)
        return typed_fault(error, dump->star, "the addresses around it are not whole lines apart");
    if (distance > SMV_MAX_VALUE || value->bytes.count + distance > SMV_MAX_VALUE)
        return typed_fault(error, dump->star, "it stands for more than the limit of %d MiB",
                           SMV_MAX_VALUE >> 20);
    for (uint64_t i = dump->count; i < distance && !value->out_of_memory; i++)
        value_append_number(value, value->bytes.items[value->bytes.count - dump->count], 1);
    return SMV_OK;
}

static bool read_line(const hex_dump *dump, typed text, dump_line *line)
{
    *line = (dump_line){.width = dump->width};
    if (!read_address(&text, line))
        return false;
    read_bytes(text, line);
    return is_dump(dump, line);
}

bool hex_dump_takes(const hex_dump *dump, typed text)
{
    dump_line line;
    return read_line(dump, text, &line) && line.count;
}

smv_status hex_dump_line(hex_dump *dump, typed text, packed_value *value, smv_error *error)
{
    if (dump->started && typed_is(text, "*")) {
        dump->repeats = true;
        dump->star = text;
        return SMV_OK;
    }
    dump_line line;
    if (!read_line(dump, text, &line))
        return SMV_NOT_FOUND;
    bool octal = !line.colon && typed_length(line.address) == OCTAL_ADDRESS_DIGITS;
    uint64_t address;
    if (octal && typed_digits(line.address, 8, &address, error) != SMV_OK)
        octal = false;
    smv_status status = typed_digits(line.address, octal ? 8 : 16, &address, error);
    if (status == SMV_OK)
        status = judge_rest(&line, error);
    if (status == SMV_OK && dump->repeats)
        status = repeat(dump, address, value, error);
    value_append(value, (span){line.data, line.count});
    *dump =
        (hex_dump){.started = true, .address = address, .count = line.count, .width = dump->width};
    return status;
}
