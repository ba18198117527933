/* `diff --json`. */
#include "cli/commands/diff.h"
#include "output/json_map.h"

static const char *const side_names[SMV_SIDE_COUNT] = {"old", "new"};

static void add_differs(json_writer *json, unsigned differs)
{
    static const char *const names[] = {"row",   "uses",  "offset", "line",
                                        "frame", "saved", "map",    "notes"};
    json_begin_array(json, "differs");
    for (; differs; differs &= differs - 1)
        json_put_string(json, NULL, names[__builtin_ctz(differs)]);
    json_end_array(json);
}

/* `pair` is SMV_NONE for all of them. */
static void add_sums(json_writer *json, const smv_diff *diff, uint32_t pair)
{
    json_begin_object(json, "sums");
    for (smv_measure measure = 0; measure < SMV_MEASURE_COUNT; measure++) {
        json_begin_object(json, smv_measure_name(measure));
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
            json_put_unsigned(json, side_names[side], smv_diff_sum(diff, pair, side, measure));
        json_put_signed(json, "change", smv_diff_change(diff, pair, measure));
        json_end_object(json);
    }
    json_end_object(json);
}

static void add_side(json_writer *json, const shown_pair *shown, smv_side side)
{
    const smv_meaning *meaning = shown->meanings[side];
    const smv_error *fault = &shown->faults[side];
    json_break(json, 3);
    if (!meaning) {
        json_put_null(json, side_names[side]);
        return;
    }
    json_begin_object(json, side_names[side]);
    json_add_address(json, shown->files[side], shown->pair->function[side]);
    json_add_member(json, shown->files[side], shown->pair->function[side]);
    json_add_frame_size(json, meaning);
    json_begin_array(json, "saved_only_here");
    for (uint32_t i = 0; shown->pair->differs && i < meaning->saved_count; i++)
        if (smv_diff_saved_only_in(shown->diff, side, i))
            json_put_saved(json, NULL, shown->arch, &meaning->saved[i]);
    json_end_array(json);
    json_put_unsigned(json, "safepoint_count", meaning->row_count);
    json_put_string(json, "error", fault->status == SMV_OK ? NULL : fault->message);
    json_end_object(json);
}

/* Those of `count` uses from `first` on that only this side has. */
static void add_uses(json_writer *json, const shown_pair *shown, smv_side side, uint32_t first,
                     uint32_t count)
{
    json_begin_array(json, side == SMV_OLD ? "lost" : "gained");
    for (uint32_t index = first; index < first + count; index++) {
        const smv_use *use = &shown->meanings[side]->uses[index];
        if (!smv_diff_use_only_in(shown->diff, side, index))
            continue;
        json_begin_object(json, NULL);
        json_put_string(json, "role", smv_role_about(use->role)->key);
        json_add_use(json, shown->arch, use);
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_rows(json_writer *json, const shown_pair *shown, uint32_t number)
{
    const smv_row_pair *rows = smv_diff_row(shown->diff, number);
    json_break(json, 4);
    json_begin_object(json, NULL);
    add_differs(json, rows->differs);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        const smv_meaning *meaning = shown->meanings[side];
        smv_row row = rows->row[side] == SMV_NONE ? (smv_row){0} : meaning->rows[rows->row[side]];
        json_break(json, 5);
        json_put_row(json, side_names[side], shown->arch, meaning, rows->row[side]);
        add_uses(json, shown, side, row.first_use, row.use_count);
    }
    char callee[SMV_MAX_NAME];
    json_break(json, 5);
    json_put_string(json, "callee",
                    smv_diff_callee(shown->diff, number, callee) == SMV_CALLEE_NAMED ? callee
                                                                                     : NULL);
    json_put_bool(json, "moved", smv_diff_row_moved(shown->diff, number));
    json_end_object(json);
}

void diff_json_head(json_writer *json)
{
    json_begin_object(json, NULL);
    json_put_unsigned(json, "schema", 1);
    json_begin_array(json, "functions");
}

void diff_json_pair(json_writer *json, const shown_pair *shown)
{
    const smv_function_pair *pair = shown->pair;
    json_break(json, 2);
    json_begin_object(json, NULL);
    json_put_string(json, "state", diff_state_names[pair->state]);
    json_add_names(json, "name", shown->files[shown->named], pair->function[shown->named]);
    add_differs(json, pair->differs);
    add_side(json, shown, SMV_OLD);
    add_side(json, shown, SMV_NEW);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        add_uses(json, shown, side, 0,
                 pair->differs ? shown->meanings[side]->function_use_count : 0);
    json_break(json, 3);
    json_begin_array(json, "safepoints");
    for (uint32_t i = 0; pair->differs && i < smv_diff_row_count(shown->diff); i++)
        if (smv_diff_row(shown->diff, i)->differs)
            put_rows(json, shown, i);
    json_end_array(json);
    json_break(json, 3);
    if (pair->state == SMV_DIFF_DAMAGED)
        json_put_null(json, "sums");
    else
        add_sums(json, shown->diff, shown->number);
    json_end_object(json);
}

void diff_json_tail(json_writer *json, const smv_diff *diff)
{
    json_end_array(json);
    json_break(json, 1);
    json_begin_object(json, "counts");
    for (smv_diff_state state = 0; state < SMV_DIFF_STATE_COUNT; state++)
        json_put_unsigned(json, diff_state_names[state], smv_diff_state_count(diff, state));
    json_end_object(json);
    json_break(json, 1);
    add_sums(json, diff, SMV_NONE);
    json_end_object(json);
    json_finish(json);
}
