/* The table of dialects; and for other lines, memory mappings and the signs of an unread frame. */
#include "analysis/trace/dialect.h"

enum {
    GO = FRAME_WHOLE_NAME,
    CANGJIE = FRAME_WHOLE_NAME | FRAME_ROW_LINE,
};

/* The first dialect that reads a line wins, so the stricter ones come first. */
static const trace_dialect dialects[] = {
    {"go", read_go_traceback, .traits = GO},
    {"pprof", read_pprof, .traits = GO | FRAME_HOST_OFFSET | FRAME_MARKS_INLINED,
     .after_prefix = true},
    {"pprof -raw", read_pprof_raw, .traits = FRAME_WHOLE_NAME | FRAME_ALONE},
    {"tombstone", read_tombstone, .after_prefix = true},
    {"lldb", read_lldb, .traits = FRAME_DEBUGGER_LINE, .after_prefix = true},
    {"gdb", read_gdb, extend_gdb, FRAME_DEBUGGER_LINE, .after_prefix = true},
    {"sanitizer", read_sanitizer, .traits = FRAME_DEBUGGER_LINE, .after_prefix = true},
    {"cangjie", read_cangjie_frame, .after_prefix = true},
    {"coredumpctl", read_coredump, .after_prefix = true},
    {"eu-stack", read_eu_stack, extend_eu_stack, FRAME_DEBUGGER_LINE, .after_prefix = true},
    {"gdb stop", read_gdb_stop, extend_gdb, FRAME_DEBUGGER_LINE | FRAME_ALONE,
     .after_prefix = true},
    {"delve", read_delve, extend_gdb, GO | FRAME_DEBUGGER_LINE, .after_prefix = true},
    {"apple", read_apple_report, .traits = FRAME_NEAREST_SYMBOL, .after_prefix = true},
    {"word", read_symbolised_word, .traits = FRAME_ALONE},
    {"ocaml", read_ocaml, .traits = FRAME_WHOLE_NAME | FRAME_ROW_LINE},
    {"glibc", read_glibc, .traits = FRAME_SYMBOL_OVER_PC},
    {"perf", read_perf, .traits = 0},
    {"keyed", read_keyed, .traits = FRAME_ALONE},
    {"gdb stop", read_gdb_line_stop, .traits = FRAME_DEBUGGER_LINE | FRAME_ALONE},
    {"cangjie exception", read_cangjie_exception, .traits = CANGJIE},
    {"gin", read_gin, extend_gin, GO | FRAME_MARKS_INLINED, .extends_once = true},
    {"zap", read_go_callers, .traits = FRAME_WHOLE_NAME},
    {"build id", read_build_id, .traits = FRAME_ALONE},
    {"windbg", read_windbg, .traits = FRAME_NEAREST_SYMBOL},
};

/* Bounds the work on one line, as a reader may go through all the rest of it from each word. */
enum { PREFIX_WORDS = 32 };

/* Finds where a frame may start behind a log's prefix: at a word with '#' or a hex digit first. */
static unsigned find_starts(slice line, const char *starts[PREFIX_WORDS])
{
    unsigned count = 0, words = 0;
    for (const char *at = line.start; at < line.end && words < PREFIX_WORDS; at++) {
        if (*at == ' ' || (at > line.start && !strchr(" ]>|", at[-1]) && *at != '#'))
            continue;
        words++;
        if (*at == '#' || scan_is_hex(*at))
            starts[count++] = at;
    }
    return count;
}

static bool try_dialect(const trace_dialect *dialect, trace_frame *frame, trace_line *line,
                        const char *start)
{
    trace_line attempt = *line;
    attempt.text.start = start;
    *frame = (trace_frame){.dialect = dialect->name, .traits = dialect->traits};
    if (!dialect->read(frame, &attempt))
        return false;
    line->taken = attempt.taken;
    line->rest = attempt.rest;
    return true;
}

/* Detects a trace that has lost its line breaks. Reading only one frame would hide the others. */
static bool has_several_frames(slice line)
{
    static const char *const twice[] = {"% +0x*:% +0x", "#% 0x* #% 0x", "#% pc * #% pc ",
                                        "cj:%) *at *cj:%)", "characters %* file \""};
    for (size_t i = 0; i < COUNT_OF(twice); i++)
        if (scan_pattern(line, twice[i], NULL))
            return true;
    return false;
}

const trace_dialect *dialects_read(trace_frame *frame, trace_line *line)
{
    const char *starts[PREFIX_WORDS];
    unsigned count = find_starts(line->text, starts);
    for (const trace_dialect *dialect = dialects; dialect < dialects + COUNT_OF(dialects);
         dialect++) {
        for (unsigned i = 0; i < (dialect->after_prefix ? count : 1); i++)
            if (try_dialect(dialect, frame, line,
                            dialect->after_prefix ? starts[i] : line->text.start))
                return has_several_frames(line->text) ? NULL : dialect;
    }
    return NULL;
}

bool dialects_looks_like_frame(slice line)
{
    static const char *const signs[] = {
        "#% 0x",     "#% pc ",       "frame #%",         "^at *(*)",   "^at *.*:%",
        "0x* in *(", "Called from ", "Raised at ",       "^%: 0x* - ", "at 0x*: * (*)$",
        "by 0x*: ",  "0x* at *.*:%", "segfault at * ip "};
    if (slice_is_empty(line) || scan_pattern(line, "SUMMARY: ", NULL))
        return false;
    if (has_several_frames(line))
        return true;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (scan_pattern(line, signs[i], NULL))
            return true;
    slice path = slice_last_word(line);
    if (*path.start == '/' && scan_pattern(path, "go:%$", NULL))
        return true;
    return slice_find(line, "+0x") || slice_find(line, " + 0x") ||
           (path.start == line.start && scan_last_line(&path, &(uint32_t){0}) &&
            slice_find(path, "/") && !slice_find(path, "://") &&
            slice_find(slice_base_name(path), "."));
}

static bool scan_permissions(slice *text)
{
    slice rest = *text;
    slice token;
    if (!scan_token(&rest, &token) || slice_length(token) != 4 ||
        strspn(token.start, "rwxps-") != 4)
        return false;
    *text = rest;
    return true;
}

/* "START-END r-xp OFFSET [DEVICE INODE] PATH", and gdb's "START END SIZE OFFSET [r-xp] PATH". */
static bool read_mapping(trace_mapping *mapping, slice rest)
{
    scanned_number start, end, size, offset, unused;
    if (!scan_number(&rest, 16, &start))
        return false;
    bool dashed = scan_literal(&rest, "-");
    if (!scan_number(&rest, 16, &end) || end.value <= start.value)
        return false;
    if (dashed ? !scan_permissions(&rest)
               : !start.prefixed || !scan_number(&rest, 16, &size) ||
                     size.value != end.value - start.value)
        return false;
    if (!scan_number(&rest, 16, &offset))
        return false;
    scan_permissions(&rest);
    slice device = rest;
    if (scan_number(&device, 16, &unused) && scan_literal(&device, ":") &&
        scan_number(&device, 16, &unused) && scan_number(&device, 10, &unused))
        rest = device;
    *mapping = (trace_mapping){start.value, end.value, offset.value, frame_without_deleted(rest)};
    return true;
}

bool dialects_read_mapping(trace_mapping *mapping, slice line)
{
    const char *starts[PREFIX_WORDS];
    for (unsigned i = 0, count = find_starts(line, starts); i < count; i++)
        if (read_mapping(mapping, (slice){starts[i], line.end}))
            return true;
    return false;
}
