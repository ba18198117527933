/* From the best places for a frame to its verdicts. */
#include <inttypes.h>
#include <stdio.h>

#include "analysis/lookup/state.h"

static void withhold_row(smv_answer *answer, smv_verdict verdict)
{
    answer->verdict = verdict;
    answer->unused_row = answer->row;
    answer->row = SMV_NONE;
    answer->ignored = false;
}

void frame_contradict(smv_answer *answer, const char *reason)
{
    withhold_row(answer, SMV_MISMATCH);
    answer->before = answer->after = SMV_NONE;
    answer->reason = reason;
}

/* Why a frame of this very build could not lie between rows there, or NULL. */
static const char *doubt_between(smv_lookup *lookup, const candidate *place)
{
    unsigned traits = lookup->asked->traits;
    if (traits & (FRAME_MADE_UP | LINE_OTHER) || place->route == ROUTE_INNER)
        return NULL;
    if (traits & FRAME_ROW_LINE && lookup->asked->line)
        return "the runtime has a frame's line from its row";
    bool calls = traits & FRAME_CALLER && place->route < ROUTE_LINE &&
                 lookup->asked->kind != PC_RETURN_OR_IN_CALL;
    return calls && callees_none(lookup, place->at) ? "no call returns there" : NULL;
}

static void answer_candidate(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    uint32_t function = place->at.function;
    bool live = !(frame->traits & FRAME_NOT_LIVE);
    char how[HOW_TEXT];
    explain_route(lookup, place, how);
    smv_answer answer = answers_blank(function, SMV_BETWEEN);
    if (place->route != ROUTE_NAME) {
        answer = place->row == SMV_NONE ? answers_at(lookup, place->at)
                                        : answers_on_row(lookup, function, place->row);
        answer.offset = place->at.offset;
    } else if (live && !place->faulted && !place->conflict) {
        if (!frame->line) {
            answers_add_function(lookup, function, how);
            return;
        }
        answer = answers_near_line(lookup, function, frame->line);
    }
    answer.line = place->route == ROUTE_LINE ? frame->line : answer.line;
    answer.guess = place->route == ROUTE_ANYWHERE || (place->route == ROUTE_LINE && !frame->line) ||
                   (place->route == ROUTE_START && place->row == SMV_NONE && !lookup->name_match);
    if (!live)
        withhold_row(&answer, SMV_NOT_LIVE);
    else if (place->conflict)
        frame_contradict(&answer, explain_conflict(lookup, place));
    else if (place->faulted)
        withhold_row(&answer, SMV_FAULTED);
    else if (place->moved)
        answer.reason = "no load base puts its PC there";
    else if (answer.verdict == SMV_BETWEEN && !answer.error)
        answer.reason = doubt_between(lookup, place);
    if (place->faulted && !(frame->traits & FRAME_INLINED))
        lookup->faulted_stack = frame->stack;
    answers_add(lookup, answer, how);
}

void frame_answer_no_row(smv_lookup *lookup, path_match least)
{
    const trace_frame *frame = lookup->asked;
    const char *path = frame->source.start;
    char how[HOW_TEXT];
    path_match own = paths_find(&lookup->index, path, &lookup->searched);
    explain_route(lookup, &(candidate){.route = ROUTE_NAME, .path = own}, how);
    uint32_t first = lookup->answers.count;
    /* A function may hold the line if it is damaged, or has rows on both sides of it. */
    for (uint32_t i = 0; own >= least && i < lookup->searched.count && lookup_going(lookup); i++) {
        uint32_t function = lookup->searched.items[i];
        smv_answer answer = answers_near_line(lookup, function, frame->line);
        if (modules_allow(lookup, smv_function_module(lookup->file, function)) &&
            (rows_of(lookup, function)->error ||
             (answer.before != SMV_NONE && answer.after != SMV_NONE)))
            answers_add(lookup, answer, how);
    }
    char recorded[PATH_TEXT];
    if (lookup->answers.count > first)
        return;
    if (own >= least) {
        answers_add_outside(lookup, "no function has a safepoint on or around %s", how);
        return;
    }
    strbuf words = STRBUF(how);
    strbuf_add(&words, "no function comes from '%.200s'", path);
    if (own && lookup->searched.count)
        strbuf_add(&words, "; this file has %.200s",
                   paths_of(lookup->file, lookup->searched.items[0], recorded));
    else if (scan_base_name(path) == path)
        answers_suggest(lookup, path, &words); /* it may be a wrong NAME:LINE */
    answers_add_outside(lookup, "%s", how);
}

/* The module to name in a message about an address: one that holds it, or else the first. */
static open_module *likeliest_module(smv_lookup *lookup, load_base *base)
{
    const trace_frame *frame = lookup->asked;
    open_module *found = NULL;
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        open_module *module = &lookup->modules[i];
        if (!modules_allow(lookup, i))
            continue;
        load_base guess = module->pinned ? module->base : bases_guess(lookup, module, frame->pc);
        bool inside =
            sites_inside(module, frame->pc - guess.address + module->about->lowest_address);
        if (!found || inside) {
            found = module;
            *base = inside ? guess : module->base;
        }
    }
    return found;
}

/* The file has the named function, but the frame's PC or offset is outside it. */
static void answer_misplaced(smv_lookup *lookup)
{
    const trace_frame *frame = lookup->asked;
    uint32_t function = lookup->named.items[0];
    const open_module *module = lookup_module_of(lookup, function);
    char reason[HOW_TEXT];
    bool has_address =
        frame->address_kind == ADDRESS_LINKED || frame->address_kind == ADDRESS_RELATIVE;
    if (module->pinned && !has_address && !lookup->scope &&
        !sites_inside(module, frame->pc - module->base.address + module->about->lowest_address)) {
        answers_add_no_address(lookup, module, frame->pc, module->base);
        return;
    }
    if (module->pinned)
        snprintf(reason, sizeof reason, "the frame's PC is not in the function that it names");
    else if (frame->offset.digits || frame->start)
        snprintf(reason, sizeof reason,
                 "+0x%" PRIx64 " is past the end of the function, at +0x%" PRIx64,
                 frame->start ? frame->pc - frame->start : frame->offset.value,
                 index_extent(&lookup->index, function));
    else
        snprintf(reason, sizeof reason, "no load base puts 0x%" PRIx64 " in the function",
                 frame->pc);
    smv_answer answer = answers_blank(function, SMV_NOT_LIVE);
    if (!(frame->traits & FRAME_NOT_LIVE))
        frame_contradict(&answer, lookup_keep(lookup, slice_of(reason)));
    answers_add(lookup, answer, "the name");
}

static void answer_nowhere(smv_lookup *lookup)
{
    const trace_frame *frame = lookup->asked;
    load_base base = {0};
    const open_module *module = likeliest_module(lookup, &base);
    if (lookup->name_match >= NAME_WHOLE || (lookup->name_match && lookup->scope))
        answer_misplaced(lookup);
    else if (lookup->name_match)
        answers_add_outside(
            lookup, "the frame does not fit %.200s, so '%.200s' is another function",
            smv_function_label(lookup->file, lookup->named.items[0]), frame->name.start);
    else if (!slice_is_empty(frame->name))
        answers_add_unknown_name(lookup, frame->name);
    else if (frame->address_kind)
        answers_add_no_address(lookup, module, frame->address, (load_base){0});
    else if (frame->pc)
        answers_add_no_address(lookup, module, frame->pc, base);
    else if (frame->line && frame->offset.digits)
        answers_add_outside(lookup,
                            "no safepoint on that line is at +0x%" PRIx64
                            ", and the frame names no function: paste the line before it too",
                            frame->offset.value);
    else if (frame->line && !slice_is_empty(frame->source))
        frame_answer_no_row(lookup, PATH_LOOSE);
    else
        answers_add_outside(lookup, "the frame has no name, PC or line");
}

/* A conflict suggests another build only if there is evidence that the frame is of this module. */
static bool is_of_module(const smv_lookup *lookup, const candidate *place)
{
    return lookup->scope || lookup->name_match >= NAME_WHOLE || place->conflict == CONFLICT_BASES ||
           lookup_module_of(lookup, place->at.function)->pinned || place->route == ROUTE_LINE ||
           (place->conflict == CONFLICT_LINE && !slice_is_empty(lookup->asked->source));
}

void frame_answer(smv_lookup *lookup)
{
    const candidate_list *list = &lookup->candidates;
    if (lookup->scope && !lookup->scope->count) {
        answers_add_outside(lookup, "it is in another module, %.200s", lookup->scope->path.start);
    } else if (!list->count || (list->items[0].conflict && !is_of_module(lookup, list->items))) {
        answer_nowhere(lookup);
    } else {
        uint32_t count = list->items[0].conflict ? 1 : list->count;
        for (uint32_t i = 0; i < count && lookup_going(lookup); i++)
            answer_candidate(lookup, &list->items[i]);
    }
}
