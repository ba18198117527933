/* Typed queries that end in a line of source. */
#include "analysis/lookup/typed.h"

/* Resolves the line as a frame with nothing else in it. False if no function or file matches. */
static bool try_line(smv_lookup *lookup, slice name, slice path, uint32_t line, bool expected)
{
    const trace_frame *typed = lookup->asked;
    trace_frame frame = *typed;
    frame.name = slice_of(lookup_keep(lookup, name));
    frame.source = slice_of(lookup_keep(lookup, path));
    frame.line = line;
    lookup->name_match = names_find(&lookup->index, frame.name.start, &lookup->named);
    path_match least = paths_is_absolute(frame.source.start) ? PATH_ELSEWHERE : PATH_LOOSE;
    uint32_t first = lookup->answers.count;
    if (!slice_is_empty(name) && !lookup->name_match)
        return false;
    lookup->asked = &frame;
    candidates_find_line(lookup, least);
    if (lookup->candidates.count && !lookup->candidates.items[0].conflict)
        frame_answer(lookup);
    else if (slice_is_empty(name) &&
             (expected || paths_find(&lookup->index, frame.source.start, &lookup->nearby) >= least))
        frame_answer_no_row(lookup, least);
    lookup->asked = typed;
    for (uint32_t i = first; i < lookup->answers.count; i++)
        lookup->answers.items[i].frame = typed;
    return lookup->answers.count > first;
}

/* Keeps the answers from `first` on that agree with `frame`. If none does, they are mismatches. */
static void hold_against(smv_lookup *lookup, const trace_frame *frame, uint32_t first)
{
    const trace_frame *typed = lookup->asked;
    lookup->asked = frame;
    lookup->name_match = names_find(&lookup->index, frame->name.start, &lookup->named);
    uint32_t agreeing = first;
    for (uint32_t i = first; i < lookup->answers.count; i++) {
        smv_answer *answer = &lookup->answers.items[i].answer;
        candidate place = {{answer->function, answer->offset}, answer->row, .route = ROUTE_ADDRESS};
        if (answer->has_offset)
            judge_candidate(lookup, &place);
        if (place.conflict)
            frame_contradict(answer, explain_conflict(lookup, &place));
        else if (answer->has_offset)
            lookup->answers.items[agreeing++] = lookup->answers.items[i];
    }
    if (agreeing > first)
        lookup->answers.count = agreeing;
    lookup->asked = typed;
}

/* The PC leads to the place, and the line must agree. */
static bool try_pc_on_line(smv_lookup *lookup, slice text, slice path, uint32_t line)
{
    uint32_t first = lookup->answers.count;
    trace_frame frame = *lookup->asked;
    if (!typed_try_pc(lookup, text, &frame.name))
        return false;
    scan_last_offset(&frame.name, &frame.offset);
    frame.name = slice_of(lookup_keep(lookup, frame.name));
    frame.source = slice_of(lookup_keep(lookup, path));
    frame.line = line;
    hold_against(lookup, &frame, first);
    return true;
}

void typed_answer_line(smv_lookup *lookup, slice text, uint32_t line, bool expected)
{
    const slice none = {0};
    slice as_typed = lookup->asked->source;
    slice word = slice_last_word(text);
    slice before = slice_trim((slice){text.start, word.start});
    if (!scan_suffix(&before, " at"))
        scan_suffix(&before, " in");
    /* Try these first: only a path's last components must match, so any text can pass for one. */
    if (!slice_is_empty(before) &&
        (try_pc_on_line(lookup, before, word, line) || try_line(lookup, before, word, line, false)))
        return;
    /* A path may really have spaces or full-width characters. */
    if (scan_last_line(&as_typed, &(uint32_t){0}) && try_line(lookup, none, as_typed, line, false))
        return;
    if (try_line(lookup, none, text, line, false))
        return;
    if (!slice_is_empty(before) && try_line(lookup, none, word, line, false))
        return;
    if (expected && !try_line(lookup, text, none, line, false))
        try_line(lookup, none, text, line, true);
}
