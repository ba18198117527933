/* Tries each line as a heading, a continuation of a frame, a mapping, a frame, and last a query. */
#include <inttypes.h>
#include <stdlib.h>

#include "analysis/trace/lines.h"
#include "analysis/trace/stacks.h"
#include "analysis/trace/typed_base.h"
#include "base/error.h"
#include "base/strbuf.h"
#include "smview/lookup.h"

struct trace_reader {
    trace *read;
    stack_state stacks;
    const trace_dialect *dialect; /* that of the last frame, while a line may still extend it */
    uint32_t last_frame;          /* 1 + the index of the last real frame, or 0 */
    slice previous;               /* the last line, unless it was part of a frame or heading */
    slice call;                   /* see trace_line */
    uint32_t first_line;          /* of the text that is being read */
    bool is_one_line;             /* that text is */
    bool out_of_memory;
};

typedef struct trace_reader trace_reader;

static slice keep(trace_reader *r, slice text)
{
    if (slice_is_empty(text))
        return slice_of("");
    const char *copy = arena_copy(&r->read->text, text.start, slice_length(text));
    r->out_of_memory |= !copy;
    return copy ? (slice){copy, copy + slice_length(text)} : slice_of("");
}

/* Returns lines_as_ascii() of `text` in the trace's arena, or `text` if that changes nothing. */
static slice as_ascii(trace_reader *r, slice text)
{
    const char *at = text.start;
    while (at < text.end && !(*at & 0x80))
        at++;
    char *copy = at < text.end ? arena_copy(&r->read->text, text.start, slice_length(text)) : NULL;
    r->out_of_memory |= at < text.end && !copy;
    if (!copy)
        return text;
    slice plain = lines_as_ascii(text, copy);
    copy[slice_length(plain)] = '\0';
    return slice_length(plain) == slice_length(text) ? text : plain;
}

static const char *join(trace_reader *r, slice first, const char *second)
{
    char both[1024];
    strbuf words = STRBUF(both);
    strbuf_add(&words, "%s %s", first.start, second);
    return keep(r, slice_of(both)).start;
}

static trace_frame *last_frame(const trace_reader *r)
{
    return r->last_frame ? &r->read->frames.items[r->last_frame - 1] : NULL;
}

/* Removes an earlier line that was kept as a query, but is the first half of a two-line frame. */
static void take_back(trace_reader *r, slice line)
{
    trace_frame *frames = r->read->frames.items;
    uint32_t kept = r->last_frame;
    for (uint32_t i = kept; i < r->read->frames.count; i++)
        if (frames[i].text != line.start)
            frames[kept++] = frames[i];
    r->read->frames.count = kept;
    if (line.start == r->previous.start)
        r->previous = (slice){0};
}

/* An unrelated line ends a stack. Call this once it is clear that it starts no two-line frame. */
static void settle_previous(trace_reader *r)
{
    /* A goroutine's stack runs to the next heading, unless it says that it has a gap. */
    r->stacks.separated |=
        !slice_is_empty(r->previous) &&
        (r->stacks.section != SECTION_GOROUTINE || slice_find(r->previous, " elided"));
    r->previous = (slice){0};
}

static bool read_frames(trace_reader *r, const clean_line *clean, slice text, const char *shown,
                        bool at_signal)
{
    trace_line line = {
        text, r->previous, r->call, r->stacks.section, clean->indented, .tabbed = clean->tabbed};
    trace_frame frame;
    const trace_dialect *dialect = dialects_read(&frame, &line);
    if (!dialect)
        return false;
    if (!slice_is_empty(line.taken)) {
        /* An inlined frame gets no answer that would name it, so its text must have the name. */
        if (frame.traits & FRAME_INLINED)
            shown = join(r, line.taken, shown);
        take_back(r, line.taken);
    }
    r->call = (slice){0};
    settle_previous(r);
    if (!frame.stack_pointer && !frame.frame_pointer && !slice_find(text, " in "))
        keyed_read_pointers(&frame, text);
    do {
        frame.text = shown;
        stacks_take_frame(&r->stacks, &frame, last_frame(r), at_signal);
        r->out_of_memory |= !ARRAY_PUSH(&r->read->frames, frame);
        r->last_frame = r->read->frames.count;
        line = (trace_line){.text = line.rest};
        frame = (trace_frame){.dialect = dialect->name, .traits = dialect->traits};
    } while (!slice_is_empty(line.text) && r->read->frames.count < SMV_MAX_QUERY_LINES &&
             dialect->read(&frame, &line));
    r->read->has_frames = true;
    r->dialect = r->out_of_memory ? NULL : dialect;
    return true;
}

static bool read_mapping(trace_reader *r, slice text)
{
    trace_mapping mapping;
    if (!dialects_read_mapping(&mapping, text))
        return false;
    mapping.module = keep(r, mapping.module);
    r->out_of_memory |= !ARRAY_PUSH(&r->read->mappings, mapping);
    return true;
}

static bool is_bare(slice query)
{
    scan_last_offset(&query, &(scanned_number){0});
    return !slice_find(query, " ");
}

/* "0x4a155 0x4a25a": each is a query. */
static bool read_addresses(trace_reader *r, slice text)
{
    slice rest = text, word;
    unsigned count = 0;
    for (; scan_token(&rest, &word); count++) {
        scan_suffix(&word, ",");
        if (!slice_starts_with(word, "0x") || !scan_only_number(word, 16, &(scanned_number){0}))
            return false;
    }
    while (count > 1 && r->read->frames.count < SMV_MAX_QUERY_LINES && scan_token(&text, &word)) {
        word = keep(r, word);
        trace_frame query = {"typed", word.start, .name = word, .traits = LINE_OTHER | LINE_BARE};
        r->out_of_memory |= !ARRAY_PUSH(&r->read->frames, query);
    }
    return count > 1;
}

static void read_other(trace_reader *r, const clean_line *clean, slice text, slice plain)
{
    trace *read = r->read;
    settle_previous(r);
    if (!clean->embedded && read_addresses(r, plain))
        return;
    r->previous = text;
    if (go_is_call_line(text))
        r->call = text;
    trace_frame other = {.dialect = "typed", .text = text.start, .traits = LINE_OTHER};
    other.traits |= dialects_looks_like_frame(text) ? LINE_LIKE_FRAME : 0;
    if (!clean->embedded) {
        other.name = slice_trim((slice){plain.start, keyed_read_pointers(&other, plain)});
        other.source = plain.start == text.start ? (slice){0} : text;
        other.traits |= is_bare(other.name) ? LINE_BARE : 0;
    }
    /* Most lines of a log are prose, and need not be kept. */
    if (other.traits != LINE_OTHER ||
        (!clean->embedded && (!read->has_frames || read->lines == r->first_line)))
        r->out_of_memory |= !ARRAY_PUSH(&read->frames, other);
}

static bool extend_frame(trace_reader *r, const clean_line *clean, slice text)
{
    /* A continuation is indented, and does not look like a numbered frame itself. */
    if (!r->dialect || !r->dialect->extend || !clean->indented ||
        scan_pattern(text, "#% 0x", NULL) || scan_pattern(text, "#% * (", NULL) ||
        !r->dialect->extend(last_frame(r), text))
        return false;
    if (r->dialect->extends_once)
        r->dialect = NULL;
    return true;
}

/*
 * Takes a load base off `text`. Logs speak of all kinds of bases, so among several lines it counts
 * only before any frame, and alone or beside an address.
 */
static smv_status read_base(trace_reader *r, slice *text, smv_error *error)
{
    trace *read = r->read;
    if (!r->is_one_line && read->has_frames)
        return SMV_OK;
    slice rest = as_ascii(r, *text);
    uint64_t base;
    typed_base_result result = typed_base_scan(&rest, &base);
    if (result == TYPED_BASE_MALFORMED && r->is_one_line)
        return error_set(error, SMV_INVALID, "'%.100s': a load base is an address in hex",
                         text->start);
    if (result != TYPED_BASE_READ || (!r->is_one_line && !slice_is_empty(rest) &&
                                      !scan_only_number(rest, 16, &(scanned_number){0})))
        return SMV_OK;
    if (read->has_base && read->base != base)
        return error_set(error, SMV_INVALID,
                         "there are two load bases, 0x%" PRIx64 " and 0x%" PRIx64
                         ": ask for one at a time",
                         read->base, base);
    read->has_base = true;
    read->base = base;
    *text = rest;
    return SMV_OK;
}

static smv_status read_line(void *context, const clean_line *clean, smv_error *error)
{
    trace_reader *r = context;
    if (++r->read->lines > SMV_MAX_QUERY_LINES)
        return error_set(error, SMV_TOO_LARGE, "the text has more than the limit of %d lines",
                         SMV_MAX_QUERY_LINES);
    slice text = keep(r, clean->text);
    smv_status status = clean->embedded ? SMV_OK : read_base(r, &text, error);
    if (status != SMV_OK || slice_is_empty(text))
        return r->out_of_memory ? error_no_memory(error) : status;
    trace_heading heading;
    bool is_heading = heading_read(&heading, text);
    if (is_heading) {
        settle_previous(r);
        r->call = (slice){0};
        slice thread = keep(r, heading.thread);
        stacks_take_heading(&r->stacks, &heading, text.start, *thread.start ? thread.start : NULL);
    }
    bool at_signal = heading.stop == STOP_SIGNAL;
    if (r->out_of_memory || (!is_heading && extend_frame(r, clean, text))) {
        r->previous = (slice){0};
    } else if (read_mapping(r, text)) {
        settle_previous(r);
    } else if (!read_frames(r, clean, text, text.start, at_signal) && !is_heading) {
        slice plain = as_ascii(r, text);
        if (plain.start == text.start || !read_frames(r, clean, plain, text.start, false))
            read_other(r, clean, text, plain);
        /* gdb may wrap a frame's arguments over several lines. */
        if (!clean->indented && r->previous.start)
            r->dialect = NULL;
    } else if (is_heading && (!r->last_frame || last_frame(r)->text != text.start)) {
        r->dialect = NULL;
    }
    return r->out_of_memory ? error_no_memory(error) : SMV_OK;
}

static bool is_one_line(slice text)
{
    while (!slice_is_empty(text) && strchr(" \t\r\n", text.end[-1]))
        text.end--;
    while (!slice_is_empty(text) && strchr(" \t\r\n", *text.start))
        text.start++;
    return !slice_find(text, "\n") && !slice_find(text, "\r");
}

smv_status trace_read(trace *read, const char *text, size_t size, smv_error *error)
{
    read->bytes += size;
    if (read->bytes > SMV_MAX_QUERY_TEXT)
        return error_set(error, SMV_TOO_LARGE, "the text is larger than the limit of %d MiB",
                         SMV_MAX_QUERY_TEXT >> 20);
    if (size == 0)
        return SMV_OK;
    if (!read->reader && !(read->reader = calloc(1, sizeof *read->reader)))
        return error_no_memory(error);
    read->reader->read = read;
    read->reader->first_line = read->lines + 1;
    read->reader->is_one_line = is_one_line((slice){text, text + size});
    uint32_t frames = read->frames.count;
    smv_status status = lines_visit((slice){text, text + size}, read_line, read->reader, error);
    if (status == SMV_OK && read->lines == read->reader->first_line &&
        read->frames.count == frames + 1)
        read->frames.items[frames].traits |= LINE_ONLY;
    return status;
}

static void terminate(trace_reader *r, slice *part)
{
    if (slice_is_empty(*part) || *part->end)
        *part = keep(r, *part);
}

smv_status trace_finish(trace *read, smv_error *error)
{
    trace_reader *r = read->reader;
    for (uint32_t i = 0; i < read->frames.count; i++) {
        trace_frame *frame = &read->frames.items[i];
        terminate(r, &frame->name);
        terminate(r, &frame->source);
        terminate(r, &frame->module);
        terminate(r, &frame->build_id);
    }
    return r && r->out_of_memory ? error_no_memory(error) : SMV_OK;
}

void trace_free(trace *read)
{
    free(read->frames.items);
    free(read->mappings.items);
    free(read->reader);
    arena_free(&read->text);
    *read = (trace){0};
}
