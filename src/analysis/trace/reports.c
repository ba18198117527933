/* Frames as crash reports, sanitizers, profilers and OCaml print them. */
#include <stdio.h>

#include "analysis/trace/dialect.h"
#include "smview/target.h"

static void set_address(trace_frame *frame, address_kind kind, uint64_t address)
{
    frame->address_kind = kind;
    frame->address = address;
}

/* HarmonyOS and Android: "#01 pc 0004a158 MODULE (foo+88) (BuildId: 0123abcd)". */
bool read_tombstone(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest) || !scan_literal(&rest, "pc ") ||
        !scan_address(&rest, &frame->address))
        return false;
    frame->address_kind = ADDRESS_LINKED;
    frame->kind = frame->number ? PC_IN_CALL : PC_FAULT;
    for (slice group; scan_last_group(&rest, &group);) {
        if (scan_literal(&group, "buildid:") || (slice_is_hex(group) && slice_length(group) >= 8))
            frame->build_id = slice_trim(group);
        else if (!slice_starts_with(group, "offset 0x") && !slice_equals(group, "deleted"))
            frame_set_symbol(frame, group);
    }
    frame->module = slice_trim(rest);
    return true;
}

/* Takes "(MODULE+0x4a15b)" and "(BuildId: 0123abcd)" off the end. */
static bool scan_module_offset(trace_frame *frame, slice *text, const char *plus)
{
    slice rest = *text;
    slice group;
    scanned_number offset;
    if (!scan_last_group(&rest, &group))
        return false;
    if (scan_literal(&group, "buildid:")) {
        frame->build_id = slice_trim(group);
        if (!scan_last_group(&rest, &group))
            return false;
    }
    if (!slice_find(group, plus) || !scan_last_offset(&group, &offset))
        return false;
    /* Apple's sanitizers name the architecture. */
    const char *colon = memrchr(group.start, ':', slice_length(group));
    char name[16] = "";
    if (colon)
        snprintf(name, sizeof name, "%.*s", (int)(group.end - colon - 1), colon + 1);
    if (!strchr(name, '.') && smv_arch_parse(name, &(smv_arch){0}))
        group.end = colon;
    frame->module = frame_without_deleted(group);
    set_address(frame, ADDRESS_LINKED, offset.value);
    *text = rest;
    return true;
}

/*
 * ASan: "#1 0x55555559e15b in foo /src/main.c:12:7", "… in foo (/opt/app+0x4a15b)" and
 * "#1 0x55555559e15b (/opt/app+0x4a15b)". TSan: "#1 foo main.c:12 (app+0x4a15b)".
 */
bool read_sanitizer(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest))
        return false;
    bool has_pc = scan_address(&rest, &frame->pc);
    bool named = !has_pc || scan_literal(&rest, "in ");
    bool has_module = !slice_find(rest, " + 0x") && scan_module_offset(frame, &rest, "+0x");
    if (!has_module &&
        (!has_pc || !named || slice_find(rest, " at ") || slice_find(rest, " from ")))
        return false;
    rest = slice_trim(rest);
    slice place = frame_last_path(rest);
    bool has_source =
        place.start != rest.start &&
        (frame_set_source(frame, place) || *place.start == '/' || slice_equals(place, "<null>"));
    if (!has_source || slice_equals(place, "<null>"))
        frame->source = (slice){0};
    frame_set_symbol(frame, (slice){rest.start, has_source ? place.start : rest.end});
    frame->kind = PC_IN_CALL;
    frame->traits |= FRAME_WHOLE_NAME;
    return has_module || has_source || line->section == SECTION_SANITIZER;
}

/* systemd's journal: "#1  0x000055555559e15c foo (app + 0x4a15c)". */
bool read_coredump(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    if (!frame_scan_number(frame, &rest) || !scan_address(&rest, &frame->pc) ||
        !scan_module_offset(frame, &rest, " + 0x"))
        return false;
    frame->address_kind = ADDRESS_RELATIVE;
    frame->traits |= FRAME_WHOLE_NAME;
    frame_set_symbol(frame, rest);
    if (slice_equals(frame->module, "n/a")) {
        frame->module = (slice){0};
        frame->address_kind = ADDRESS_NONE;
    }
    return true;
}

/* "1  app  0x10004a15c foo + 92 (main.cj:12)", and "… 0x100000000 + 303452" without a symbol. */
bool read_apple_report(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    scanned_number number, pc, base;
    if (!scan_number(&rest, 10, &number) || number.prefixed || number.value > UINT32_MAX ||
        !scan_token(&rest, &frame->module) || !scan_number(&rest, 16, &pc) || !pc.prefixed ||
        !slice_find(rest, " + "))
        return false;
    frame->numbered = true;
    frame->number = (uint32_t)number.value;
    frame->pc = pc.value;
    slice source;
    if (scan_last_group(&rest, &source))
        frame_set_source(frame, source);
    frame_set_symbol(frame, rest);
    if (!frame->offset.digits || scan_only_number(frame->name, 16, &base)) {
        set_address(frame, frame->offset.digits ? ADDRESS_RELATIVE : ADDRESS_NONE,
                    frame->offset.value);
        frame->name = (slice){0};
        frame->offset = (scanned_number){0};
    }
    return true;
}

/* glibc: "./app(foo+0x5c) [0x55555559e15c]", "./app(+0x4a15c)[0x…]" and "./app[0x44a15c]". */
bool read_glibc(trace_frame *frame, trace_line *line)
{
    const char *open = slice_find_last(line->text, "[0x");
    scanned_number pc, offset = {0};
    if (!open || line->text.end[-1] != ']' ||
        !scan_only_number((slice){open + 1, line->text.end - 1}, 16, &pc))
        return false;
    slice rest = {line->text.start, open};
    slice symbol;
    bool grouped = scan_last_group(&rest, &symbol);
    if (grouped && !slice_is_empty(symbol) && !scan_last_offset(&symbol, &offset))
        return false;
    frame->module = frame_last_path(rest);
    frame->pc = pc.value;
    if (offset.digits && !slice_is_empty(symbol)) {
        frame->name = symbol;
        frame->offset = offset;
    } else if (offset.digits) {
        set_address(frame, ADDRESS_LINKED, offset.value);
    }
    return grouped ? !slice_is_empty(frame->module) : slice_find(frame->module, "/") != NULL;
}

/*
 * perf: "55555559e15c foo+0x5c (/opt/app)". The PC is the last hex word before the symbol.
 * Unwinding with DWARF moves return addresses back, and with frame pointers does not.
 */
bool read_perf(trace_frame *frame, trace_line *line)
{
    slice rest = line->text;
    slice module;
    if (!scan_last_group(&rest, &module) || slice_is_empty(module))
        return false;
    bool inlined = slice_equals(module, "inlined");
    if (!inlined && !strchr("/[", *module.start))
        return false;
    slice symbol = {0};
    scanned_number pc;
    for (slice token; scan_token(&rest, &token) && !slice_is_empty(rest);) {
        if (slice_length(token) >= 3 && scan_only_number(token, 16, &pc)) {
            set_address(frame, ADDRESS_SAMPLED, pc.value);
            symbol = rest;
        }
    }
    if (!symbol.start)
        return false;
    frame_set_symbol(frame, symbol);
    frame->module = inlined ? (slice){0} : frame_without_deleted(module);
    frame->traits |= inlined ? FRAME_INLINED : 0;
    bool sample = scan_pattern((slice){line->text.start, symbol.start}, "%.%: *: ", NULL);
    frame->kind = sample ? PC_FAULT : PC_RETURN_OR_IN_CALL;
    frame->traits |= sample ? FRAME_ALONE : 0;
    return frame->offset.prefixed || (slice_is_empty(frame->name) && !frame->offset.digits);
}

/* A profiler's "BUILD_ID+0x4a15c". */
bool read_build_id(trace_frame *frame, trace_line *line)
{
    enum { LEAST_DIGITS = 17 }; /* more than an address has */
    slice rest = line->text;
    scanned_number offset;
    if (!scan_last_offset(&rest, &offset))
        return false;
    frame->module = frame->build_id = slice_last_word(rest);
    set_address(frame, ADDRESS_LINKED, offset.value);
    return slice_is_hex(frame->build_id) && slice_length(frame->build_id) >= LEAST_DIGITS;
}

static bool scan_small(slice *text, uint32_t *value)
{
    scanned_number number;
    if (!scan_number(text, 10, &number) || number.value > UINT32_MAX)
        return false;
    *value = (uint32_t)number.value;
    return true;
}

/* `Called from M.f in file "m.ml" (inlined), lines 3-5, characters 4-9` */
bool read_ocaml(trace_frame *frame, trace_line *line)
{
    if (!scan_pattern(line->text, "file \"{*}\"", &frame->source))
        return false;
    slice rest = {frame->source.end + 1, line->text.end};
    frame->traits |= scan_literal(&rest, "(inlined)") ? FRAME_INLINED : 0;
    if (!scan_literal(&rest, ",") ||
        !(scan_literal(&rest, "lines") || scan_literal(&rest, "line")) ||
        !scan_small(&rest, &frame->line) || !frame->line)
        return false;
    if (scan_literal(&rest, "-"))
        scan_small(&rest, &(uint32_t){0});
    frame->has_columns = scan_literal(&rest, ", characters") && scan_small(&rest, &frame->column) &&
                         scan_literal(&rest, "-") && scan_small(&rest, &frame->end_column);
    slice before = {line->text.start, frame->source.start};
    if (scan_suffix(&before, " in file \""))
        frame->name = slice_last_word(before);
    return true;
}
