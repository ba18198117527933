/* The steps of a run: modules, load bases, each frame in turn, then checks of whole stacks. */
#include <inttypes.h>

#include "analysis/lookup/state.h"
#include "base/strbuf.h"

enum { MAX_INLINED_FRAMES = 1024 };

/* How many frames from `first` on say that they are inlined into the one after them. */
static uint32_t count_inlined(const trace *read, uint32_t first)
{
    const trace_frame *frames = read->frames.items;
    uint32_t end = first;
    while (end + 1 < read->frames.count && end - first < MAX_INLINED_FRAMES &&
           frames[end].traits & FRAME_INLINED && frames[end + 1].traits & FRAME_HOLDS_INNER)
        end++;
    return end - first;
}

/* If the previous frame was inlined into this one, its candidates serve for this frame too. */
static bool find_as_outer_level(smv_lookup *lookup)
{
    const trace_frame *frame = lookup->asked;
    candidate_list *list = &lookup->candidates;
    if (frame == lookup->read.frames.items || frame[-1].stack != frame->stack || !list->count ||
        lookup->inner_count)
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        if (!judge_outer_level(lookup, &list->items[i]))
            return false;
    return true;
}

static void find_candidates(smv_lookup *lookup, const trace_frame *frame, uint32_t inner_count)
{
    modules_ask(lookup, frame);
    lookup->inner_count = inner_count;
    if (lookup->scope && !lookup->scope->count)
        lookup->candidates.count = 0;
    else if (!find_as_outer_level(lookup))
        candidates_find(lookup, SEARCH_FULL);
}

/* Counts a query's alternative places. Several rows at one PC are one place. */
static void end_query(smv_lookup *lookup, uint32_t first)
{
    answer_record *answers = lookup->answers.items;
    uint32_t end = lookup->answers.count, places = 0;
    for (uint32_t i = first; i < end; i++)
        places += i == first || answers[i].answer.function != answers[i - 1].answer.function ||
                  answers[i].answer.offset != answers[i - 1].answer.offset;
    for (uint32_t i = first; i < end && !(lookup->asked->traits & LINE_OTHER); i++)
        answers[i].answer.candidates = places;
    lookup->query_number += end > first;
}

static void answer_frame(smv_lookup *lookup)
{
    uint32_t first = lookup->answers.count;
    frame_answer(lookup);
    end_query(lookup, first);
}

/* Inlined frames share the answer of the frame that holds them, if its row says that it does. */
static void answer_with_inlined(smv_lookup *lookup, const trace_frame *frame, uint32_t inner_count)
{
    find_candidates(lookup, frame, inner_count);
    uint32_t folded = inner_count;
    for (uint32_t i = 0; i < lookup->candidates.count; i++)
        if (!lookup->candidates.items[i].conflict && lookup->candidates.items[i].folded < folded)
            folded = lookup->candidates.items[i].folded;
    if (folded < inner_count) {
        lookup->candidates.count = 0;
        for (const trace_frame *inner = frame - inner_count; inner < frame - folded; inner++) {
            find_candidates(lookup, inner, 0);
            answer_frame(lookup);
        }
        lookup->candidates.count = 0;
        find_candidates(lookup, frame, folded);
    }
    answer_frame(lookup);
}

static bool has_only_line(const trace_frame *frame)
{
    return !frame->pc && !frame->address_kind && !frame->offset.digits &&
           !(frame->traits & (LINE_OTHER | FRAME_NO_PC));
}

/*
 * A trace of only names and lines does not mark inlined frames. So take the faulting frame as
 * inlined into the next one, unless the next one's line has a call that can lead to it.
 */
static void pass_on_fault(smv_lookup *lookup, trace_frame *frame)
{
    trace_frame *outer = frame + 1;
    if (!lookup->inlines || frame->kind != PC_FAULT || !has_only_line(frame) ||
        outer == lookup->read.frames.items + lookup->read.frames.count ||
        outer->stack != frame->stack || !has_only_line(outer))
        return;
    modules_ask(lookup, frame);
    candidates_find(lookup, SEARCH_UNAIDED);
    uint32_t callee = lookup->named.count ? lookup->named.items[0] : SMV_NONE;
    bool called = false;
    if (callee != SMV_NONE) {
        callees_prepare(lookup);
        modules_ask(lookup, outer);
        candidates_find(lookup, SEARCH_FULL);
    }
    for (uint32_t i = 0; callee != SMV_NONE && i < lookup->candidates.count && !called; i++)
        called = lookup->candidates.items[i].row != SMV_NONE &&
                 !callees_differ(lookup, lookup->candidates.items[i].at, callee);
    lookup->candidates.count = 0;
    if (called)
        return;
    frame->traits |= FRAME_INLINED;
    outer->traits |= FRAME_HOLDS_INNER;
    outer->kind = PC_FAULT;
}

static void answer_other(smv_lookup *lookup, const trace_frame *line)
{
    uint32_t first = lookup->answers.count;
    modules_ask(lookup, line);
    typed_answer(lookup);
    lookup->candidates.count = 0;
    end_query(lookup, first);
    bool found =
        lookup->answers.count > first &&
        (line->traits & LINE_BARE || lookup->answers.items[first].answer.function != SMV_NONE);
    if (line->traits & LINE_LIKE_FRAME && !found && !lookup->unread++)
        lookup->first_unread = line->text;
}

static bool starts_query(const smv_lookup *lookup, uint32_t answer)
{
    return !answer ||
           lookup->answers.items[answer].frame != lookup->answers.items[answer - 1].frame;
}

/*
 * Another build can have a row at the same offset and line, and other roots in it. So where most
 * of a stack contradicts the file, none of its frames in that module is a safepoint.
 */
static void distrust_stacks(smv_lookup *lookup)
{
    answer_record *answers = lookup->answers.items;
    for (uint32_t first = 0, end = 0; first < lookup->answers.count; first = end) {
        int64_t balance = 0;
        const char *module = NULL;
        for (; end < lookup->answers.count &&
               answers[end].frame->stack == answers[first].frame->stack;
             end++) {
            const smv_answer *answer = &answers[end].answer;
            bool against = answer->reason && answer->verdict != SMV_SAFEPOINT;
            module = against ? answer->module : module;
            if (starts_query(lookup, end))
                balance += against - (answer->verdict == SMV_SAFEPOINT);
        }
        for (uint32_t i = first; i < end && balance > 0 && answers[first].frame->stack; i++)
            if (answers[i].answer.verdict == SMV_SAFEPOINT && answers[i].answer.module == module)
                frame_contradict(&answers[i].answer,
                                 "most frames of its stack contradict this file");
    }
}

/* A function's start and a PC often fit a function of another large file by chance. */
static bool rests_on_low_bits(const smv_lookup *lookup)
{
    bool any = false;
    for (uint32_t i = 0; i < lookup->answers.count; i++) {
        const answer_record *record = &lookup->answers.items[i];
        if (record->answer.verdict != SMV_SAFEPOINT)
            continue;
        if (!record->frame->start || !slice_is_empty(record->frame->name) ||
            lookup_module_of(lookup, record->answer.function)->base.origin > BASE_INFERRED)
            return false;
        any = true;
    }
    return any;
}

static void warn_of_whole(smv_lookup *lookup)
{
    bool any_open = false;
    uint32_t misfits = 0;
    for (uint32_t i = 0; i < lookup->answers.count; i++) {
        any_open |= lookup->answers.items[i].answer.function != SMV_NONE;
        misfits += lookup->answers.items[i].answer.reason && starts_query(lookup, i);
    }
    for (uint32_t i = 0; i < lookup->pasted.count; i++)
        any_open |= lookup->pasted.items[i].count != 0;
    if (lookup->pasted.count && !any_open)
        lookup_warn(lookup, "none of the pasted modules has this file's name or build id; if one "
                            "is this file, give --as NAME");
    if (misfits)
        lookup_warn(lookup,
                    "%" PRIu32 " frame%s not fit this file: is the trace from the same build?",
                    misfits, misfits == 1 ? " does" : "s do");
    if (rests_on_low_bits(lookup))
        lookup_warn(lookup, "the frames have no names, so only the low bits of their addresses tie "
                            "them to this file; give --base to be sure");
    if (lookup->unread)
        lookup_warn(lookup, "%" PRIu32 " line%s looked like %s not understood%s: %.200s",
                    lookup->unread, plural(lookup->unread),
                    lookup->unread == 1 ? "a frame and was" : "frames and were",
                    lookup->unread == 1 ? "" : ", first", lookup->first_unread);
}

void run_answer(smv_lookup *lookup)
{
    const trace *read = &lookup->read;
    modules_identify(lookup);
    if (lookup_going(lookup))
        bases_infer(lookup);
    for (uint32_t i = 0; i < read->frames.count && lookup_going(lookup); i++)
        pass_on_fault(lookup, &read->frames.items[i]);
    lookup->candidates.count = 0;
    for (uint32_t i = 0; i < read->frames.count && lookup_going(lookup); i++) {
        if (read->frames.items[i].traits & LINE_OTHER) {
            answer_other(lookup, &read->frames.items[i]);
            continue;
        }
        uint32_t inner_count = count_inlined(read, i);
        i += inner_count;
        answer_with_inlined(lookup, &read->frames.items[i], inner_count);
    }
    if (!lookup_going(lookup))
        return;
    if (read->has_frames)
        callees_prepare(lookup);
    distrust_stacks(lookup);
    warn_of_whole(lookup);
    roots_blame(lookup);
}
