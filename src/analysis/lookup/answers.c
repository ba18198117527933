/* From a place in a function to its verdict, and the list of answers. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "analysis/lookup/near.h"
#include "analysis/lookup/state.h"
#include "base/error.h"

smv_answer answers_blank(uint32_t function, smv_verdict verdict)
{
    return (smv_answer){.function = function,
                        .verdict = verdict,
                        .row = SMV_NONE,
                        .before = SMV_NONE,
                        .after = SMV_NONE,
                        .unused_row = SMV_NONE,
                        .candidates = 1};
}

static const char *module_name(const smv_lookup *lookup, uint32_t function)
{
    if (function != SMV_NONE)
        return lookup_module_of(lookup, function)->name;
    return lookup->scope ? slice_base_name(lookup->scope->path).start : NULL;
}

void answers_add(smv_lookup *lookup, smv_answer answer, const char *how)
{
    const trace_frame *frame = lookup->asked;
    uint32_t count = lookup->answers.count;
    if (count == SMV_MAX_ANSWERS)
        error_format(&lookup->failure, SMV_TOO_LARGE,
                     "the queries have more than %d answers; ask fewer at a time", SMV_MAX_ANSWERS);
    if (!lookup_going(lookup))
        return;
    const answer_record *last = count ? &lookup->answers.items[count - 1] : NULL;
    answer.how = last && strcmp(last->answer.how, how) == 0 ? last->answer.how
                                                            : lookup_keep(lookup, slice_of(how));
    answer.query = frame->text;
    answer.query_number = lookup->query_number;
    /* "r11=" is Arm's frame pointer, and just another register on x86-64. */
    unsigned arch =
        answer.function == SMV_NONE ? 0 : 1U << lookup_module_of(lookup, answer.function)->arch;
    answer.frame_pointer = frame->fp_foreign & arch ? 0 : frame->frame_pointer;
    answer.has_frame_pointer = answer.frame_pointer != 0;
    answer.stack_pointer = frame->sp_foreign & arch ? 0 : frame->stack_pointer;
    answer.has_stack_pointer = answer.stack_pointer != 0;
    answer.module = module_name(lookup, answer.function);
    answer.thread = frame->thread;
    if (frame->heading != (last ? last->frame->heading : NULL))
        answer.heading = frame->heading ? frame->heading : "no thread is named";
    answer.inlined = lookup->inner_count;
    const brief_map *map = answer.function == SMV_NONE ? NULL : rows_of(lookup, answer.function);
    answer.error = map ? map->error : NULL;
    if (map && map->unsorted) {
        lookup->index.steps += answer.whole_function ? 0 : map->count;
        lookup_warn(lookup,
                    "the rows of %.200s are out of order, so the runtime's search may miss one "
                    "that is there",
                    smv_function_label(lookup->file, answer.function));
    }
    LOOKUP_PUSH(lookup, &lookup->answers, (answer_record){answer, frame});
}

void answers_add_outside(smv_lookup *lookup, const char *format, ...)
{
    char how[2 * HOW_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(how, sizeof how, format, arguments);
    va_end(arguments);
    answers_add(lookup, answers_blank(SMV_NONE, SMV_OUTSIDE), how);
}

void answers_mark_guesses(smv_lookup *lookup, uint32_t first)
{
    for (uint32_t i = first; i < lookup->answers.count; i++)
        lookup->answers.items[i].answer.guess = true;
}

bool answers_suggest(smv_lookup *lookup, const char *name, strbuf *words)
{
    enum { MOST_SUGGESTIONS = 8 };
    unsigned traits = lookup->asked->traits;
    /* Each reads every label. A trace's names are not mistyped, and may be many. */
    return traits & LINE_OTHER && (traits & LINE_ONLY || !lookup->read.has_frames) &&
           lookup_going(lookup) && lookup->suggestions++ < MOST_SUGGESTIONS &&
           near_suggest(lookup->file, name, words);
}

void answers_add_unknown_name(smv_lookup *lookup, slice text)
{
    const char *name = lookup_keep(lookup, text);
    for (uint32_t i = 0; i < lookup->module_count; i++, lookup->index.steps++) {
        if (modules_allow(lookup, i) && symbols_include(lookup, &lookup->modules[i], name)) {
            answers_add_outside(lookup, "'%.200s' has no stack map in this file", name);
            return;
        }
    }
    char how[HOW_TEXT];
    strbuf words = STRBUF(how);
    strbuf_add(&words, "no function is called '%.200s'", name);
    bool suggested = answers_suggest(lookup, name, &words);
    if (lookup->inlines && lookup->asked->traits & LINE_OTHER)
        answers_add_outside(lookup, "%s%s it was inlined, ask for one of its lines as FILE:LINE",
                            how, suggested ? " Or if" : "; if");
    else
        answers_add_outside(lookup, "%s", how);
}

void answers_add_no_address(smv_lookup *lookup, const open_module *module, uint64_t address,
                            load_base base)
{
    uint64_t linked =
        base.origin ? address - base.address + module->about->lowest_address : address;
    const image_symbol *symbol =
        module->binary ? image_symbol_around(module->binary, linked) : NULL;
    if (!module->binary)
        answers_add_outside(lookup,
                            "this file is not linked, so it has no addresses; use NAME+OFFSET");
    else if (symbol && symbol->size)
        answers_add_outside(lookup, "0x%" PRIx64 " is in '%.200s', which has no stack map", address,
                            symbol->name);
    else if (base.origin)
        answers_add_outside(lookup,
                            "no function is at 0x%" PRIx64 " with load base 0x%" PRIx64 " (%s)",
                            address, base.address, bases_origin_name(base.origin));
    else
        answers_add_outside(
            lookup, "no function is at 0x%" PRIx64 " in the file%s", address,
            sites_inside(module, address)
                ? ""
                : "; for an address in a process, give --base or paste the mappings");
}

smv_answer answers_on_row(smv_lookup *lookup, uint32_t function, uint32_t row)
{
    const brief_map *map = rows_of(lookup, function);
    smv_answer answer = answers_blank(function, SMV_SAFEPOINT);
    answer.row = row;
    answer.has_offset = true;
    answer.offset = map->rows[row].offset;
    answer.ignored = map->rows[row].ignored;
    return answer;
}

/* `before` and `after` count as absent if they are not rows of the map. */
static smv_answer off_row(smv_lookup *lookup, uint32_t function, uint32_t before, uint32_t after)
{
    const brief_map *map = rows_of(lookup, function);
    smv_verdict if_empty =
        smv_function_has_map(lookup->file, function) ? SMV_NO_SAFEPOINTS : SMV_NO_MAP;
    smv_answer answer = answers_blank(function, map->count ? SMV_BETWEEN : if_empty);
    if (before < map->count) {
        answer.before = before;
        answer.before_offset = map->rows[before].offset;
    }
    if (after < map->count) {
        answer.after = after;
        answer.after_offset = map->rows[after].offset;
    }
    return answer;
}

smv_answer answers_at(smv_lookup *lookup, site at)
{
    const brief_map *map = rows_of(lookup, at.function);
    uint32_t row = rows_at(map, at.offset), next = rows_before(map, at.offset);
    smv_answer answer = row != SMV_NONE
                            ? answers_on_row(lookup, at.function, row)
                            : off_row(lookup, at.function, next ? next - 1 : SMV_NONE, next);
    answer.has_offset = true;
    answer.offset = at.offset;
    return answer;
}

smv_answer answers_near_line(smv_lookup *lookup, uint32_t function, uint32_t line)
{
    const brief_map *map = rows_of(lookup, function);
    uint32_t before = SMV_NONE;
    uint32_t after = SMV_NONE;
    for (uint32_t row = 0; row < map->count; row++) {
        uint32_t at = map->rows[row].source ? 0 : map->rows[row].line;
        if (at && at < line && (before == SMV_NONE || at >= map->rows[before].line))
            before = row;
        if (at > line && (after == SMV_NONE || at < map->rows[after].line))
            after = row;
    }
    smv_answer answer = off_row(lookup, function, before, after);
    answer.line = line;
    return answer;
}

void answers_add_function(smv_lookup *lookup, uint32_t function, const char *how)
{
    const brief_map *map = rows_of(lookup, function);
    for (uint32_t row = 0; row < map->count || row == 0; row++) {
        smv_answer answer = map->count ? answers_on_row(lookup, function, row)
                                       : off_row(lookup, function, SMV_NONE, SMV_NONE);
        answer.whole_function = true;
        answers_add(lookup, answer, how);
    }
}
