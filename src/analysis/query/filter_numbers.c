/* Comparisons: "roots>5", "roots >= 0x10", "line:138", "line:130-140". */
#include "analysis/query/filter_reader.h"
#include "base/array.h"

enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };

/* Longer ones first. */
static const struct {
    const char *text;
    unsigned holds;
} operators[] = {
    {"<=", BELOW | EQUAL}, {"=<", BELOW | EQUAL}, {">=", ABOVE | EQUAL}, {"=>", ABOVE | EQUAL},
    {"!=", BELOW | ABOVE}, {"<>", BELOW | ABOVE}, {"==", EQUAL},         {"<", BELOW},
    {">", ABOVE},          {"=", EQUAL},          {":", EQUAL},
};

/* The index of the operator at `at`, or the number of operators. */
static size_t find_operator(const char *at)
{
    size_t i = 0;
    while (i < COUNT_OF(operators) &&
           strncmp(at, operators[i].text, strlen(operators[i].text)) != 0)
        i++;
    return i;
}

slice reader_operator_at(const char *at)
{
    at = reader_skip_spaces(at);
    size_t i = find_operator(at);
    bool found = i < COUNT_OF(operators) && strncmp(at, "::", 2) != 0;
    return (slice){at, at + (found ? strlen(operators[i].text) : 0)};
}

/* An offset may be written as the browser shows it, "+0xeb", or as bare hex with a letter in it. */
static bool scan_value(slice *text, unsigned measure, uint64_t *value)
{
    scanned_number number;
    bool is_offset = measure == MEASURE_OFFSET;
    if (is_offset)
        scan_literal(text, "+");
    if (!scan_number(text, 10, &number) && !(is_offset && scan_number(text, 16, &number)))
        return false;
    *value = number.value;
    return true;
}

static bool scan_dash(slice *text)
{
    return scan_literal(text, "-") || scan_literal(text, "..") || scan_literal(text, "~");
}

static bool begins_number(slice rest)
{
    return slice_is_empty(rest) || slice_equals(rest, "0x");
}

/* Takes "130-140", with or without spaces around the dash. */
static slice take_value(term_reader *r)
{
    slice value = reader_take_word(r), rest = slice_of(r->at), ahead = rest;
    scanned_number ignored;
    bool open = slice_ends_with(value, "-") || slice_ends_with(value, "..");
    if ((open || scan_dash(&ahead)) && scan_number(&ahead, 10, &ignored))
        value.end = r->at = ahead.start;
    if (slice_length(value) > 1 && strchr("\"'", *value.start) && value.end[-1] == *value.start)
        value = (slice){value.start + 1, value.end - 1};
    return value;
}

static term_reading refuse(term_reader *r, const filter_key *key)
{
    reader_wrong(r,
                 "%s is compared with a whole number, as in %s>5 or %s=0x10, or with a range, "
                 "as in %s:2-5",
                 key->name, key->name, key->name, key->name);
    return READ_DOUBTFUL;
}

static term_reading read_range_end(term_reader *r, const filter_key *key, slice rest)
{
    if (!slice_equals(rest, ".") && !scan_dash(&rest))
        return refuse(r, key);
    bool whole = scan_value(&rest, key->first, &r->term.high);
    if (whole ? !slice_is_empty(rest) : !begins_number(rest) && !slice_equals(rest, "."))
        return refuse(r, key);
    if (whole && r->term.low <= r->term.high)
        return READ_WHOLE;
    /* "130-14" is on its way to "130-140". */
    return whole && r->context->finished ? reader_wrong(r, "the range ends before it starts")
                                         : reader_half(r, "%s:FIRST-LAST", key->name);
}

term_reading reader_read_comparison(term_reader *r, const filter_key *key, slice sign)
{
    filter_term *term = &r->term;
    /* "roots:>5" */
    if (*sign.start == ':' && !slice_is_empty(reader_operator_at(sign.end)))
        sign = reader_operator_at(sign.end);
    size_t which = find_operator(sign.start);
    unsigned holds = operators[which].holds;
    r->at = sign.end;
    slice value = take_value(r);
    term->kind = TERM_COMPARISON;
    term->value = key->first;
    term->outside = holds == (BELOW | ABOVE);
    if (!scan_value(&value, key->first, &term->low))
        return begins_number(value) ? reader_half(r, "%s%sNUMBER", key->name, operators[which].text)
                                    : refuse(r, key);
    term->high = term->low;
    if (holds == EQUAL || term->outside)
        return slice_is_empty(value) ? READ_WHOLE : read_range_end(r, key, value);
    if (!slice_is_empty(value))
        return refuse(r, key);
    /* "<5" is all outside 5 and up, which needs no sum that could overflow. */
    term->outside = !(holds & EQUAL);
    if (holds == BELOW || holds == (ABOVE | EQUAL))
        term->high = UINT64_MAX;
    else
        term->low = 0;
    return READ_WHOLE;
}
