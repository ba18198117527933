/* One reader for each way that tools print a frame. Any of them may follow a log's prefix. */
#include "analysis/lookup/clue.h"

#include "support/array.h"

/* Fewer hex digits than this are more likely a count or a word than an address. */
enum { ADDRESS_DIGITS = 8, BUILD_ID_DIGITS = 17 };

static bool scan_address(slice *text, uint64_t *address)
{
    slice rest = *text;
    scanned_number number;
    if (!scan_number(&rest, 16, &number) || (!number.prefixed && number.digits < ADDRESS_DIGITS))
        return false;
    *address = number.value;
    *text = rest;
    return true;
}

/* The address after the word `key`, as in "pc=0x4a15c" and "pc: 0x4a15c". */
static bool find_keyed(slice line, const char *key, uint64_t *address)
{
    for (const char *at = line.start; at < line.end; at++) {
        slice rest = {at, line.end};
        if (scan_lower(*at) != *key || (at > line.start && scan_is_word(at[-1])) ||
            !scan_literal(&rest, key) || scan_is_word(*rest.start))
            continue;
        if (!scan_literal(&rest, ":"))
            scan_literal(&rest, "=");
        if (scan_address(&rest, address))
            return true;
    }
    return false;
}

static void set_symbol(clue *read, slice symbol)
{
    symbol = slice_trim(symbol);
    scan_last_offset(&symbol, &read->offset);
    slice rest = symbol;
    if (!scan_literal(&rest, "??") && !scan_literal(&rest, "[unknown]"))
        read->name = symbol;
}

static slice without_deleted(slice path)
{
    const char *mark = slice_find_last(path, " (deleted)");
    return slice_trim((slice){path.start, mark ? mark : path.end});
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
static bool read_mapping(clue *read, slice rest)
{
    scanned_number start, end, size, offset;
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
    scanned_number unused;
    if (scan_number(&device, 16, &unused) && scan_literal(&device, ":") &&
        scan_number(&device, 16, &unused) && scan_number(&device, 10, &unused))
        rest = device;
    read->kind = CLUE_MAPPING;
    read->start = start.value;
    read->pc = end.value;
    read->module = without_deleted(rest);
    return true;
}

static bool scan_frame_number(slice *text, uint64_t *frame)
{
    scanned_number number;
    if (!scan_literal(text, "#") || !scan_number(text, 10, &number))
        return false;
    scan_literal(text, ":");
    *frame = number.value;
    return true;
}

/* HarmonyOS and Android: "#01 pc 0004a158 MODULE (foo+88) (BuildId: 0123abcd)". */
static bool read_tombstone(clue *read, slice rest)
{
    uint64_t frame;
    if (!scan_frame_number(&rest, &frame) || !scan_literal(&rest, "pc ") ||
        !scan_address(&rest, &read->pc))
        return false;
    read->pc_kind = PC_MODULE;
    read->moved_back = frame > 0;
    for (slice group; scan_last_group(&rest, &group);) {
        slice symbol = group;
        if (scan_literal(&group, "buildid:") || (slice_is_hex(group) && slice_length(group) >= 8))
            read->build_id = slice_trim(group);
        else if (scan_last_offset(&group, &read->offset))
            set_symbol(read, symbol);
    }
    read->module = slice_trim(rest);
    return true;
}

/* Takes " at FILE:LINE" or " from MODULE" off the end. */
static slice take_origin(clue *read, slice rest)
{
    const char *at = slice_find_last(rest, " at ");
    slice source = {at ? at + strlen(" at ") : rest.end, rest.end};
    if (at && scan_last_line(&source, &read->line)) {
        read->source = source;
        rest.end = at;
    }
    const char *from = slice_find_last(rest, " from ");
    if (from) {
        read->module = slice_trim((slice){from + strlen(" from "), rest.end});
        rest.end = from;
    }
    return rest;
}

/* gdb's "foo (a=1)" and lldb's "app`foo + 92", with where they are from. */
static void read_call(clue *read, slice rest)
{
    rest = take_origin(read, rest);
    scan_literal(&rest, "in ");
    const char *arguments = slice_find(rest, " (");
    const char *tick = slice_find(rest, "`");
    if (tick && (!arguments || tick < arguments)) {
        read->module = slice_trim((slice){rest.start, tick});
        rest.start = tick + 1;
    } else if (arguments) {
        rest.end = arguments;
    }
    set_symbol(read, rest);
}

/* "#1 0x55555559e15c …", or gdb's innermost frame, which may have no PC. */
static bool read_numbered(clue *read, slice rest)
{
    uint64_t frame;
    if (!scan_frame_number(&rest, &frame))
        return false;
    if (scan_address(&rest, &read->pc))
        read->pc_kind = PC_PROCESS;
    read_call(read, rest);
    return read->pc_kind || (read->line && slice_find(rest, " ("));
}

/* gdb's "0x55555559e15c <foo+92>:" and "0x55555559e15c in foo ()". */
static bool read_unnumbered(clue *read, slice rest)
{
    scanned_number pc;
    if (!scan_number(&rest, 16, &pc) || !pc.prefixed)
        return false;
    read->pc = pc.value;
    read->pc_kind = PC_PROCESS;
    if (scan_literal(&rest, "<")) {
        const char *close = slice_find(rest, ">:");
        close = close ? close : slice_find_last(rest, ">");
        set_symbol(read, (slice){rest.start, close ? close : rest.end});
        return true;
    }
    if (pc.digits < ADDRESS_DIGITS || !scan_literal(&rest, "in ") || !slice_find(rest, " ("))
        return false;
    read_call(read, rest);
    return true;
}

/* perf: "55555559e15c foo+0x5c (/opt/app)". The PC is the last hex word before the symbol. */
static bool read_sample(clue *read, slice line)
{
    slice module;
    if (!scan_last_group(&line, &module) || !strchr("/[", *module.start))
        return false;
    slice symbol = {0};
    scanned_number pc;
    for (slice token; scan_token(&line, &token) && line.start < line.end;) {
        if (slice_length(token) >= 3 && scan_only_number(token, 16, &pc)) {
            read->pc = pc.value;
            symbol = line;
        }
    }
    if (!symbol.start)
        return false;
    set_symbol(read, symbol);
    read->pc_kind = PC_DOUBTFUL;
    read->module = without_deleted(module);
    return read->offset.prefixed || (!read->name.start && !read->offset.digits);
}

/* A runtime's "start ip: … frame pc: …" and "signal pc: …". */
static bool read_keyed(clue *read, slice line)
{
    if (!find_keyed(line, "pc", &read->pc))
        return false;
    read->pc_kind = PC_PROCESS;
    if (!find_keyed(line, "start ip", &read->start) || read->start > read->pc)
        read->start = 0;
    return true;
}

/* An exception's "at foo(FILE:LINE)" and "at FILE:LINE". */
static bool read_exception(clue *read, slice line)
{
    const char *at = slice_find_last(line, " at ");
    slice rest = {at ? at : line.start, line.end};
    if (!scan_literal(&rest, "at "))
        return false;
    if (scan_last_group(&rest, &read->source))
        read->name = rest;
    else
        read->source = slice_trim(rest);
    return scan_last_line(&read->source, &read->line) && slice_find(read->source, ".");
}

/* A profiler's "BUILD_ID+0x4a15c". */
static bool read_build_id(clue *read, slice line)
{
    scanned_number offset;
    if (!scan_last_offset(&line, &offset))
        return false;
    const char *space = slice_find_last(line, " ");
    read->module = read->build_id = (slice){space ? space + 1 : line.start, line.end};
    read->pc = offset.value;
    read->pc_kind = PC_MODULE;
    return slice_is_hex(read->build_id) && slice_length(read->build_id) >= BUILD_ID_DIGITS;
}

/* The name in "main.foo(0x1, 0x2)" or "created by main.foo in goroutine 1"; empty if neither. */
static slice called_in(slice line)
{
    static const char creator[] = "created by ";
    const char *created = slice_find(line, creator);
    slice name, arguments;
    if (created) {
        line.start = created + strlen(creator);
        return scan_token(&line, &name) ? name : (slice){0};
    }
    if (!scan_last_group(&line, &arguments))
        return (slice){0};
    const char *space = slice_find_last(line, " ");
    name = (slice){space ? space + 1 : line.start, line.end};
    bool renamed = slice_length(name) == strlen("panic") && slice_find(name, "panic");
    return renamed ? slice_of("runtime.gopanic") : name;
}

/* Go: "main.foo(...)", then "FILE:LINE" without an offset. */
static void read_inlined(clue *read, slice line, clue *previous)
{
    uint32_t number;
    slice call = slice_of(previous && previous->kind == CLUE_OTHER ? previous->text : "");
    const char *dots = slice_find_last(call, "(...)");
    if (previous && dots && dots + strlen("(...)") == call.end && scan_last_line(&line, &number)) {
        read->inlined = true;
        previous->kind = CLUE_USED;
    }
}

/* Go: "main.foo(0x1, 0x2)", then "FILE:LINE +0x5c fp=… sp=… pc=…". */
static bool read_second_line(clue *read, slice line, clue *previous)
{
    const char *plus = slice_find(line, " +0x");
    if (!plus)
        return false;
    slice rest = {plus + strlen(" +"), line.end};
    slice source = {line.start, plus};
    if (!scan_last_line(&source, &read->line) || !scan_number(&rest, 16, &read->offset))
        return false;
    const char *space = slice_find_last(source, " ");
    read->source = (slice){space ? space + 1 : source.start, source.end};
    if (find_keyed(rest, "pc", &read->pc))
        read->pc_kind = PC_PROCESS;
    if (previous && previous->kind == CLUE_OTHER)
        read->name = called_in(slice_of(previous->text));
    if (previous && read->name.start)
        previous->kind = CLUE_USED;
    return true;
}

typedef bool reader(clue *read, slice text);

static bool try_reader(reader *read_as, clue *read, slice text)
{
    clue attempt = *read;
    attempt.kind = CLUE_FRAME;
    if (!read_as(&attempt, text))
        return false;
    *read = attempt;
    return true;
}

void clue_read(clue *read, clue *previous)
{
    /* Bounds the work on one line, as each of these may read all the rest of it. */
    enum { PREFIX_WORDS = 32 };
    static reader *const after_prefix[] = {read_mapping, read_tombstone, read_numbered,
                                           read_unnumbered};
    static reader *const whole_line[] = {
        clue_read_quoted_file, clue_read_bracketed_pc, read_sample,          read_keyed,
        read_exception,        read_build_id,          clue_read_module_bang};
    slice line = slice_of(read->text);
    clue attempt = *read;
    attempt.kind = CLUE_FRAME;
    if (read_second_line(&attempt, line, previous))
        *read = attempt;
    unsigned words = 0;
    for (const char *at = line.start; at < line.end && !read->kind && words < PREFIX_WORDS; at++) {
        if (*at == ' ' || (at > line.start && !strchr(" ]>|", at[-1]) && *at != '#'))
            continue;
        words++;
        for (size_t i = 0; i < COUNT_OF(after_prefix); i++)
            if (try_reader(after_prefix[i], read, (slice){at, line.end}))
                break;
    }
    for (size_t i = 0; i < COUNT_OF(whole_line) && !read->kind; i++)
        try_reader(whole_line[i], read, line);
    if (read->kind == CLUE_FRAME) {
        find_keyed(line, "fp", &read->frame_pointer);
        find_keyed(line, "sp", &read->stack_pointer);
        clue_join_inlined(read, previous);
    } else if (read->kind == CLUE_OTHER) {
        read_inlined(read, line, previous);
    }
}
