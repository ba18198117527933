/* Frames as Cangjie's runtime and standard library print them. keyed.c has its debug prints. */
#include "analysis/trace/dialect.h"

static void set_name(trace_frame *frame, slice name)
{
    /* The package is empty for a name that the runtime cannot demangle. */
    if (!scan_literal(&name, "::"))
        scan_literal(&name, ".");
    name = slice_trim(name);
    if (!slice_equals(name, "?"))
        frame->name = name;
    frame->name_suffix = "$withoutTI";
}

/*
 * "#1  0x55555559e15c in foo at /src/main.cj:12". The line or the whole "at" may be missing. A
 * frame in C has "from MODULE" instead.
 */
bool read_cangjie_frame(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest) || !scan_address(&rest, &frame->pc) ||
        !scan_literal(&rest, "in "))
        return false;
    const char *at = slice_find(rest, " at ");
    const char *from = slice_find(rest, " from ");
    if (from && (!at || from < at)) {
        frame->module = slice_trim((slice){from + strlen(" from "), rest.end});
        rest.end = from;
    } else {
        frame->traits |= FRAME_MANAGED | FRAME_ROW_LINE;
        if (at) {
            frame_set_source(frame, (slice){at + strlen(" at "), rest.end});
            rest.end = at;
        }
    }
    set_name(frame, rest);
    return true;
}

/* Whether the text before " at " is a typed "0x4a15c", "0x4a15c in foo" or "foo+92". */
static bool is_typed_pc(slice prefix)
{
    slice word = slice_last_word(prefix);
    scanned_number number;
    if (!scan_only_number(word, 16, &number))
        return scan_pattern(prefix, "0x* in ", NULL) ||
               (!scan_is_digit(*word.start) && scan_last_offset(&word, &number));
    return number.prefixed || (word.start == prefix.start && number.digits > 4 &&
                               number.digits <= 8 && !scan_only_number(word, 10, &number));
}

/* "at shop.foo(Int64)(/src/main.cj:12)" or "at /src/main.cj:12". Any part may be missing. */
bool read_cangjie_exception(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    slice place;
    scan_suffix(&rest, " misses releaseArrayRawData");
    bool grouped = scan_last_group(&rest, &place);
    if (grouped && slice_equals(slice_last_word(rest), "at") && *rest.end == ' ')
        rest.end++; /* it has no name: "at (main.cj:12)" */
    const char *at = slice_find_last(rest, " at ");
    rest.start = at ? at : rest.start;
    if (!scan_literal(&rest, "at "))
        return false;
    bool has_line = frame_set_source(frame, grouped ? place : rest);
    if (grouped)
        set_name(frame, rest);
    /* Without a name, any sentence could end in "at FILE:LINE", so insist on a Cangjie file. */
    if (!grouped && at && !slice_ends_with(frame->source, ".cj") && !slice_is_empty(frame->source))
        return false;
    if (!grouped && at && is_typed_pc((slice){line->text.start, at}))
        return false;
    if (has_line)
        return slice_find(frame->source, ".") || slice_is_empty(frame->source);
    /* A stack overflow's first frame has no line, and generated code no file. */
    return grouped && *rest.end == '(' &&
           (slice_ends_with(frame->source, ".cj") ||
            (slice_is_empty(frame->source) && !slice_is_empty(frame->name) &&
             (!at || slice_ends_with(frame->name, ")") || slice_starts_with(frame->name, "_"))));
}
