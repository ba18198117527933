/* `lookup --json`. */
#include "cli/commands/lookup.h"
#include "output/json_map.h"
#include "smview/modules.h"

static smv_arch arch_of(const shown_answer *shown)
{
    return smv_function_part(shown->file, shown->answer->function)->target.arch;
}

static void add_saved(json_writer *json, const shown_answer *shown, const smv_whereabouts *where)
{
    if (where->keeping == SMV_SAVED || where->keeping == SMV_NOT_SAVED)
        json_put_bool(json, "saved", where->keeping == SMV_SAVED);
    else if (where->keeping != SMV_IN_PLACE)
        json_put_null(json, "saved");
    if (where->keeping != SMV_SAVED)
        return;
    json_begin_object(json, "saved_by");
    json_put_unsigned(json, "result", where->inner);
    json_add_names(json, "function", shown->file,
                   smv_lookup_answer_at(shown->lookup, where->inner)->function);
    json_put_location(json, "location", arch_of(shown), where->slot);
    json_end_object(json);
}

static void add_whereabouts(const void *context, json_writer *json, const smv_use *use,
                            json_use_place place)
{
    const shown_answer *shown = context;
    json_add_variable(&(json_variables){shown->variables, shown->answer->row}, json, use, place);
    bool own = place == JSON_USE_AT;
    smv_whereabouts where = smv_lookup_whereabouts(shown->lookup, shown->number,
                                                   own ? use->at : use->base, own ? use->size : 0);
    if (where.has_address)
        json_put_hex(json, "address", where.address);
    if (where.blamed)
        json_put_bool(json, "blamed", true);
    if (where.value)
        json_put_hex(json, "value", where.value);
    add_saved(json, shown, &where);
}

static void add_row(json_writer *json, const shown_answer *shown, const char *key, uint32_t row,
                    const json_use_keys *more)
{
    json_use_keys names = {json_add_variable, &(json_variables){shown->variables, row}};
    json_break(json, 2);
    if (row == SMV_NONE)
        json_put_null(json, key);
    else
        json_put_whole_row(json, key, arch_of(shown), shown->meaning, row, more ? more : &names);
}

static void add_frame(json_writer *json, const shown_answer *shown)
{
    const smv_answer *answer = shown->answer;
    json_put_string(json, "module", answer->module);
    json_put_string(json, "thread", answer->thread);
    json_put_unsigned(json, "candidates", answer->candidates);
    json_put_bool(json, "guess", answer->guess);
    if (answer->reason)
        json_put_string(json, "reason", answer->reason);
    if (answer->inlined) {
        json_begin_array(json, "inlined");
        for (uint32_t i = 0; i < answer->inlined; i++)
            json_put_string(json, NULL, smv_lookup_inlined(shown->lookup, shown->number, i));
        json_end_array(json);
    }
    if (answer->has_frame_pointer)
        json_put_hex(json, "frame_pointer", answer->frame_pointer);
    if (answer->has_stack_pointer)
        json_put_hex(json, "stack_pointer", answer->stack_pointer);
}

void lookup_json_head(json_writer *json)
{
    json_begin_object(json, NULL);
    json_begin_array(json, "results");
}

void lookup_put_json(json_writer *json, const shown_answer *shown)
{
    const smv_answer *answer = shown->answer;
    json_break(json, 1);
    json_begin_object(json, NULL);
    json_put_string(json, "query", answer->query);
    json_put_string(json, "verdict", smv_verdict_name(answer->verdict));
    json_break(json, 2);
    json_add_names(json, "function", shown->file, answer->function);
    json_add_address(json, shown->file, answer->function);
    json_add_member(json, shown->file, answer->function);
    json_put_optional(json, "offset", answer->has_offset, answer->offset);
    json_put_bool(json, "ignored", answer->ignored);
    json_break(json, 2);
    json_put_string(json, "how", answer->how);
    add_frame(json, shown);
    if (answer->error)
        json_put_string(json, "error", answer->error->message);
    if (shown->has_sources)
        json_put_string(json, "source", shown->source);
    add_row(json, shown, "safepoint", answer->row, &(json_use_keys){add_whereabouts, shown});
    if (answer->unused_row != SMV_NONE)
        add_row(json, shown, "unused_row", answer->unused_row, NULL);
    add_row(json, shown, "before", answer->before, NULL);
    add_row(json, shown, "after", answer->after, NULL);
    json_end_object(json);
}

void lookup_json_tail(json_writer *json, const smv_file *file, const smv_lookup *lookup,
                      const char *warning)
{
    json_end_array(json);
    json_break(json, 1);
    json_begin_array(json, "warnings");
    for (uint32_t i = 0; i < smv_lookup_warning_count(lookup); i++)
        json_put_string(json, NULL, smv_lookup_warning_at(lookup, i));
    if (warning)
        json_put_string(json, NULL, warning);
    /* These problems leave the exit status alone, so a reader of the JSON would miss them. */
    for (uint32_t i = 0, count = smv_problem_count(file); i < count; i++)
        if (smv_problem_place_of(file, i) == SMV_IN_FOUND)
            json_put_string(json, NULL, smv_problem_at(file, i)->message);
    json_end_array(json);
    json_put_unsigned(json, "unread", smv_lookup_unread_count(lookup));
    json_end_object(json);
    json_finish(json);
}
