/* Frames written as keys and values, such as "frame pc: 0x4a15c" or a crash report's "pc=0x…". */
#include "analysis/trace/dialect.h"

#include "arch/arch.h"

/*
 * Takes `key`, in any case, and a ':' or '=' after it, off the front of `text`. A space in `key`
 * matches ' ', '_' or nothing.
 */
static bool scan_key(slice *text, const char *key)
{
    const char *at = text->start;
    for (; *key; key++) {
        if (*key == ' ')
            at += at < text->end && (*at == ' ' || *at == '_');
        else if (at == text->end || scan_lower(*at++) != *key)
            return false;
    }
    if (at < text->end && scan_is_word(*at))
        return false;
    text->start = at;
    if (!scan_literal(text, ":"))
        scan_literal(text, "=");
    return true;
}

/* Finds the first of `keys` whose `value`, the text after it, passes `accept`. NULL for none. */
static const char *find_key(slice line, const char *const *keys, bool (*accept)(slice value),
                            slice *value)
{
    for (; *keys; keys++) {
        for (const char *at = line.start; at < line.end; at++) {
            if (scan_lower(*at) != **keys || (at > line.start && scan_is_word(at[-1])))
                continue;
            *value = (slice){at, line.end};
            if (scan_key(value, *keys) && accept(*value))
                return at;
        }
    }
    return NULL;
}

static bool is_address(slice value)
{
    return scan_address(&value, &(uint64_t){0});
}

static bool is_number(slice value)
{
    return scan_number(&value, 10, &(scanned_number){0});
}

static bool is_assigned(slice value)
{
    return value.start[-1] == '=' || value.start[-1] == ':';
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *find_address(slice line, const char *const *keys, uint64_t *address)
{
    slice value;
    const char *key = find_key(line, keys, is_address, &value);
    if (key)
        scan_address(&value, address);
    return key;
}

/* A name may hold spaces, but only inside its brackets. */
static slice name_in(slice value)
{
    slice name = slice_trim(value);
    bool mangled = slice_starts_with(name, "_") || slice_starts_with(name, "gv$");
    size_t parentheses = 0, angles = 0;
    for (name.end = name.start; name.end < value.end; name.end++) {
        char c = *name.end;
        /* The runtime can leave a part of the type arguments after its "<...>". */
        bool leftover = slice_ends_with(name, "<...>");
        if (c == ' ' && !parentheses && !angles && !leftover)
            break;
        if (slice_starts_with((slice){name.end, value.end}, "<compiler generated>"))
            name.end += strlen("<compiler generated");
        else if (c == '<' && !mangled && name.end > name.start && scan_is_word(name.end[-1]))
            angles++;
        angles -= angles && c == '>' && name.end[-1] != '-';
        parentheses += c == '(';
        parentheses -= parentheses && c == ')';
    }
    scan_suffix(&name, ",");
    return name;
}

/* Finds the stack or frame pointer by its general name, or else by an architecture's. */
static const char *find_pointer(slice text, bool stack, uint64_t *address, unsigned *foreign)
{
    const char *found = find_address(text, KEYS(stack ? "sp" : "fp"), address);
    for (smv_arch arch = 0; !found && arch < SMV_ARCH_COUNT; arch++) {
        const architecture *own = arch_of(arch);
        found = find_address(text, KEYS(stack ? own->sp_name : own->fp_name), address);
        *foreign = found ? ~(1U << arch) : 0;
    }
    return found;
}

const char *keyed_read_pointers(trace_frame *frame, slice text)
{
    const char *found[3];
    found[0] = find_pointer(text, true, &frame->stack_pointer, &frame->sp_foreign);
    found[1] = find_pointer(text, false, &frame->frame_pointer, &frame->fp_foreign);
    found[2] = find_address(text, KEYS("fa", "frame address"), &frame->frame_pointer);
    if (found[2]) {
        frame->fp_foreign = 0;
        frame->traits |= FRAME_FP_IS_BASE;
    }
    const char *first = text.end;
    for (size_t i = 0; i < COUNT_OF(found); i++)
        first = found[i] && found[i] < first ? found[i] : first;
    return first;
}

/* "visit frame 0x55555559e100-@0x55555559e15c, fp 0x7ffe1000" */
static bool read_visit(trace_frame *frame, slice line)
{
    slice rest;
    return scan_pattern(line, "visit frame {*}$", &rest) && scan_address(&rest, &frame->start) &&
           scan_literal(&rest, "-@") && scan_address(&rest, &frame->pc);
}

bool read_keyed(trace_frame *frame, trace_line *line)
{
    slice text = line->text;
    slice value;
    /* The collector prints such a line for each frame of a stack, so neighbours are related. */
    if (read_visit(frame, text)) {
        frame->traits &= ~(unsigned)FRAME_ALONE;
    } else {
        find_address(text, KEYS("start ip", "start pc", "frame func start"), &frame->start);
        if (!find_address(text, KEYS("frame pc", "frame ip", "pc"), &frame->pc) &&
            (!slice_find(text, "fa=") || !find_address(text, KEYS("ip"), &frame->pc)))
            return false;
    }
    keyed_read_pointers(frame, text);
    if (find_key(text, KEYS("symbol", "func name", "func", "method name"), is_assigned, &value)) {
        frame->name = name_in(value);
        frame->name_suffix = "$withoutTI";
    }
    if (find_key(text, KEYS("pc off", "pc offset"), is_number, &value))
        scan_number(&value, 10, &frame->offset);
    if (frame->start > frame->pc)
        frame->start = 0;
    if (frame->start || scan_pattern(text, "from managed frame", NULL))
        frame->traits |= FRAME_MANAGED | FRAME_FP_IS_BASE;
    return true;
}
