/* Frames as gdb, lldb, eu-stack and WinDbg print them. */
#include "analysis/trace/dialect.h"

/* Finds gdb's argument list: the first " (" outside brackets, and before any "at" or "from". */
static const char *find_arguments(slice call)
{
    size_t depth = 0;
    for (; call.start < call.end; call.start++) {
        char c = *call.start;
        if (c == '(' || c == '[' || c == '{')
            depth++;
        else if (c == ')' || c == ']' || c == '}')
            depth -= depth > 0;
        else if (c != ' ' || depth)
            continue;
        else if (slice_starts_with(call, " ("))
            return call.start;
        else if (slice_starts_with(call, " at ") || slice_starts_with(call, " from "))
            break;
    }
    return NULL;
}

/* "at FILE:LINE" or "from MODULE", which follow the arguments and may be wrapped onto a line. */
bool extend_gdb(trace_frame *frame, slice line)
{
    if (frame->line || !slice_is_empty(frame->module))
        return false;
    const char *at = slice_find_last(line, "at ");
    const char *from = slice_find_last(line, "from ");
    if (at && (at == line.start || at[-1] == ' ')) {
        slice source = {at + strlen("at "), line.end};
        if (scan_last_line(&source, &frame->line)) {
            frame->source = source;
            return true;
        }
    }
    if (!from || !slice_find((slice){from, line.end}, "/") ||
        (from != line.start && !slice_ends_with((slice){line.start, from}, ") ")) ||
        line.end[-1] == ')')
        return false;
    frame->module = slice_trim((slice){from + strlen("from "), line.end});
    return true;
}

/* "foo (a=1) at main.cj:12". Wrapping may have cut it anywhere after the parenthesis. */
static bool read_call(trace_frame *frame, slice call)
{
    const char *arguments = find_arguments(call);
    if (!arguments)
        return false;
    slice rest = {arguments, call.end};
    /* That is a sanitizer's "(MODULE+0x4a15b)", and no argument list. */
    if (scan_pattern(rest, "^ (*+0x*)", NULL) && !scan_pattern(rest, "^ (*=", NULL))
        return false;
    frame_set_symbol(frame, (slice){call.start, arguments});
    extend_gdb(frame, rest);
    return true;
}

/* "#1  0x55555559e15c in foo () at main.cj:12". The first frame and inlined ones have no PC. */
bool read_gdb(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest))
        return false;
    if (scan_address(&rest, &frame->pc))
        return scan_literal(&rest, "in ") && read_call(frame, rest);
    rest = slice_trim(rest);
    frame->traits |= FRAME_NO_PC;
    if (slice_equals(rest, "<signal handler called>")) {
        frame->name = rest;
        return true;
    }
    return read_call(frame, rest) && (frame->line || !slice_is_empty(frame->module) ||
                                      slice_find(rest, "=") || slice_ends_with(rest, " ()"));
}

/* "0x000055555559e15c in foo () at main.cj:12", as when the program stops. */
bool read_gdb_stop(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!slice_starts_with(rest, "0x") || !scan_address(&rest, &frame->pc) ||
        !scan_literal(&rest, "in "))
        return false;
    /* `info frame` has the source in place of arguments, and then another frame's PC. */
    const char *other = slice_find(rest, "); saved ");
    return read_call(frame, (slice){rest.start, other ? other + 1 : rest.end});
}

/* The same without a PC, as at the start of a line of source: "foo (a=1) at main.cj:12". */
bool read_gdb_line_stop(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    slice heading;
    if (scan_pattern(rest, "{Breakpoint %, }", &heading))
        rest.start = heading.end;
    return slice_find(rest, ") at ") && read_call(frame, rest) && frame->line &&
           !slice_find(frame->name, " ");
}

/* "frame #1: 0x55555559e15c app`foo + 92 at main.cj:12:7" */
bool read_lldb(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest) || rest.start[-1] != ':' ||
        !scan_address(&rest, &frame->pc))
        return false;
    rest = slice_trim(rest);
    const char *tick = slice_find(rest, "`");
    frame->module = (slice){rest.start, tick ? tick : rest.end};
    if (!tick)
        return !slice_find(rest, " ");
    rest.start = tick + 1;
    while (scan_suffix(&rest, "[opt]") || scan_suffix(&rest, "[inlined]") ||
           scan_suffix(&rest, "[artificial]"))
        continue;
    const char *at = slice_find_last(rest, " at ");
    if (at && rest.end[-1] != ')') {
        frame_set_source(frame, (slice){at + strlen(" at "), rest.end});
        rest.end = at;
    }
    const char *inlined = slice_find(rest, " [inlined] ");
    if (inlined)
        rest.start = inlined + strlen(" [inlined] ");
    frame_set_symbol(frame, rest);
    /* The offset would count from the inlined code, whose start is unknown. */
    if (inlined)
        frame->offset = (scanned_number){0};
    frame->name_suffix = "$withoutTI";
    return true;
}

/* "#1  0x000055555559e15c - 1 foo - /opt/app". Despite the "- 1", the PC is not moved. */
bool read_eu_stack(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest) || !scan_address(&rest, &frame->pc))
        return false;
    slice remark = rest;
    if (scan_literal(&remark, "- 1") && (slice_is_empty(remark) || *remark.start == ' '))
        rest = remark;
    const char *dash = slice_find(rest, " - ");
    if (dash) {
        frame->module = frame_without_deleted((slice){dash + strlen(" - "), rest.end});
        rest.end = dash;
    }
    frame_set_symbol(frame, rest);
    if (!frame->offset.digits)
        frame->traits |= FRAME_WHOLE_NAME;
    return true;
}

/* "[BUILD_ID]@0x555555554000+0x4a15b", and "/src/main.c:12:7". */
bool extend_eu_stack(trace_frame *frame, slice line)
{
    slice id;
    if (scan_pattern(slice_last_word(line), "^[{*}]@0x", &id) && slice_is_hex(id)) {
        frame->build_id = id;
        return true;
    }
    slice source = frame_last_path(line);
    if (frame->line || !slice_find(source, "/") || !scan_last_line(&source, &frame->line))
        return false;
    frame->source = source;
    return true;
}

/* The columns of a stack listing: "01 0000002d`1234f7a0 00007ff6`1234abcd". */
static bool read_windbg_columns(trace_frame *frame, slice columns)
{
    scanned_number first, second;
    if (!scan_number(&columns, 16, &first))
        return false;
    if (first.digits <= 4) {
        frame->numbered = true;
        frame->number = (uint32_t)first.value;
        if (scan_literal(&columns, "(inline function)"))
            frame->traits |= FRAME_INLINED;
        if (!scan_number(&columns, 16, &first))
            return frame->traits & FRAME_INLINED;
    }
    if (first.digits != 16 || !scan_number(&columns, 16, &second) || second.digits != 16)
        return false;
    frame->stack_pointer = first.value;
    return true;
}

/* "app!foo+0x5c [C:\src\main.cj @ 12]", alone or after the columns; after them, "app+0x4a15c". */
bool read_windbg(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    slice source, number;
    if (scan_pattern(rest, "[{*} @ %]$", &source) && scan_pattern(rest, "@ {%}]$", &number)) {
        scanned_number value;
        if (scan_only_number(number, 10, &value) && value.value <= UINT32_MAX) {
            frame->source = source;
            frame->line = (uint32_t)value.value;
        }
        rest = slice_trim((slice){rest.start, source.start - 1});
    }
    bool listed = read_windbg_columns(frame, rest);
    frame->numbered &= listed;
    const char *bang = slice_find(rest, "!");
    if (!bang) {
        scanned_number offset;
        frame->module = slice_last_word(rest);
        if (!listed || !scan_last_offset(&frame->module, &offset))
            return false;
        frame->address = offset.value;
        frame->address_kind = ADDRESS_RELATIVE;
        return true;
    }
    if (bang == rest.start || !scan_is_word(bang[-1]) || !scan_is_word(bang[1]))
        return false;
    frame->module = slice_last_word((slice){rest.start, bang});
    const char *plus = slice_find((slice){bang, rest.end}, "+0x");
    frame->name = (slice){bang + 1, plus ? plus : rest.end};
    if (plus)
        return scan_number(&(slice){plus + 1, rest.end}, 16, &frame->offset);
    /* A listing leaves out an offset of 0. Alone, it is a name that someone has typed. */
    frame->offset = (scanned_number){.digits = listed, .prefixed = true};
    return listed ||
           (frame->module.start == rest.start && !slice_find(rest, " ") && rest.end[-1] != '!');
}

/*
 * An address that a tool has annotated with its symbol: gdb's "0x55555559e15c <foo+92>", and Go's
 * "^ <main.foo+0x5c>" under a hex dump. A line of a dump can have several.
 */
bool read_symbolised_word(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    for (const char *open; (open = slice_find(rest, " <"));) {
        slice before = slice_last_word((slice){rest.start, open});
        bool first = before.start == line->text.start || slice_starts_with(line->text, "=>");
        rest.start = open + strlen(" <");
        if (!slice_equals(before, "^") &&
            (!slice_starts_with(before, "0x") || !scan_address(&before, &frame->pc)))
            continue;
        const char *next = slice_find(rest, " <");
        slice symbol = {rest.start, next ? next : rest.end};
        const char *plus = slice_find(symbol, "+");
        const char *close = plus ? slice_find((slice){plus, symbol.end}, ">") : NULL;
        if (!close && first)
            close = slice_find_last(symbol, ">");
        /* A word without an offset points at a function, and was not pushed by a call. */
        if (!close) {
            frame->pc = 0;
            continue;
        }
        frame->traits |= slice_starts_with(line->text, "=>") ? FRAME_SELECTED : 0;
        frame_set_symbol(frame, (slice){rest.start, close});
        /* After a colon comes an instruction, and addresses in its operands are not frames. */
        if (close[1] != ':')
            line->rest = (slice){close + 1, rest.end};
        return true;
    }
    return false;
}
