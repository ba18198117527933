#include "analysis/trace/typed_base.h"

/* "base 0x5c" is an offset in a function called base, unless no offset would look like that. */
static bool is_like_base(uint64_t value)
{
    enum { PAGE = 0x1000, BEYOND_OFFSETS = 0x100000 };
    return value % PAGE == 0 || value >= BEYOND_OFFSETS;
}

static typed_base_result scan_term(slice *text, uint64_t *base)
{
    slice rest = *text;
    scanned_number number;
    if (!scan_literal(&rest, "--"))
        scan_literal(&rest, "load ");
    if (!scan_literal(&rest, "base"))
        return TYPED_BASE_ABSENT;
    bool assigned = scan_literal(&rest, "=");
    if (!assigned && !scan_literal(&rest, ": ") && !slice_starts_with(rest, " "))
        return TYPED_BASE_ABSENT;
    if (!scan_number(&rest, 16, &number) || (!slice_is_empty(rest) && *rest.start != ' '))
        return assigned ? TYPED_BASE_MALFORMED : TYPED_BASE_ABSENT;
    if (!assigned && !is_like_base(number.value))
        return TYPED_BASE_ABSENT;
    *base = number.value;
    *text = slice_trim(rest);
    return TYPED_BASE_READ;
}

typed_base_result typed_base_scan(slice *line, uint64_t *base)
{
    enum { MOST_WORDS = 4 }; /* load base = 0x1000 */
    typed_base_result result = scan_term(line, base);
    slice before = *line, query = {0};
    for (int words = 0; !result && words < MOST_WORDS && !slice_is_empty(before); words++) {
        slice term = {slice_last_word(before).start, line->end};
        before = slice_trim((slice){before.start, term.start});
        if (scan_term(&term, base) == TYPED_BASE_READ && slice_is_empty(term))
            query = before;
    }
    if (!query.start)
        return result;
    *line = query;
    return TYPED_BASE_READ;
}
