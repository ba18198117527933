/* smview diff: what differs between the maps of two files. */
#include <inttypes.h>
#include <string.h>

#include "base/array.h"
#include "cli/interactive.h"
#include "output/json.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/diff.h"

typedef struct {
    cli_input inputs[SMV_SIDE_COUNT];
    smv_diff *diff;
    /* Of the selected pair: */
    const smv_function_pair *pair;
    smv_side named; /* the newest side that has the function */
    smv_arch arch;
    const smv_meaning *meanings[SMV_SIDE_COUNT];
    smv_error faults[SMV_SIDE_COUNT];
    bool again; /* a file changed while it was shown, and is to be read again */
} diff_run;

static const char *const state_names[SMV_DIFF_STATE_COUNT] = {"same", "changed", "added", "removed",
                                                              "damaged"};
static const char *const side_names[SMV_SIDE_COUNT] = {"old", "new"};
static const char signs[SMV_SIDE_COUNT] = {'-', '+'};

static void put_text_frame(const diff_run *c, smv_side side)
{
    const smv_meaning *meaning = c->meanings[side];
    if (c->pair->differs & (SMV_DIFFERS_MAP | SMV_DIFFERS_FRAME)) {
        char size[WORDS_FRAME];
        if (meaning->has_frame)
            printf("  %c %s, slots from %s\n", signs[side], words_frame(&meaning->frame, size),
                   smv_register_name(c->arch, meaning->frame.base));
        else
            printf("  %c no map\n", signs[side]);
    }
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        char slot[WORDS_LOCATION];
        if (smv_diff_saved_only_in(c->diff, side, i))
            printf("  %c saved %s %s\n", signs[side],
                   smv_register_name(c->arch, meaning->saved[i].reg),
                   words_location(c->arch, &meaning->frame, meaning->saved[i].slot, slot));
    }
    for (uint32_t i = 0; i < meaning->function_use_count; i++) {
        char text[WORDS_USE];
        if (smv_diff_use_only_in(c->diff, side, i))
            printf("  %c %s %s\n", signs[side], smv_role_about(meaning->uses[i].role)->name,
                   words_use(c->arch, &meaning->frame, &meaning->uses[i], text));
    }
}

static void add_line(strbuf *words, const char *before, uint32_t line)
{
    if (line)
        strbuf_add(words, "%s%" PRIu32, before, line);
    else
        strbuf_add(words, "%snone", before);
}

static void put_text_place(const smv_row *old_row, const smv_row *new_row)
{
    char text[96];
    strbuf words = STRBUF(text);
    strbuf_add(&words, "  ~ +0x%" PRIx64, old_row->offset);
    if (new_row->offset != old_row->offset)
        strbuf_add(&words, " → +0x%" PRIx64, new_row->offset);
    if (old_row->line || new_row->line)
        add_line(&words, " line ", old_row->line);
    if (new_row->line != old_row->line)
        add_line(&words, " → ", new_row->line);
    text_put(stdout, text);
}

static void put_text_notes(const diff_run *c, const smv_row_pair *rows, const char *separator)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        char notes[1024];
        strbuf words = STRBUF(notes);
        words_notes(&words, c->meanings[side], rows->row[side]);
        text_put(stdout, side == SMV_OLD ? separator : " →");
        fputs(" (", stdout);
        text_put(stdout, words.length ? notes : "nothing noted");
        putchar(')');
    }
}

/* A value that only changed its size would otherwise be lost and gained in the same words. */
static bool shows_size(const smv_use *use)
{
    return !smv_role_about(use->role)->aligned && use->size && use->at.place != SMV_IS_CONSTANT;
}

static void put_text_change(const diff_run *c, const smv_row_pair *rows)
{
    static const char *const verbs[SMV_SIDE_COUNT] = {"lost", "gained"};
    put_text_place(&c->meanings[SMV_OLD]->rows[rows->row[SMV_OLD]],
                   &c->meanings[SMV_NEW]->rows[rows->row[SMV_NEW]]);
    const char *separator = ":";
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        const smv_meaning *meaning = c->meanings[side];
        const smv_row *row = &meaning->rows[rows->row[side]];
        unsigned role = SMV_ROLE_COUNT;
        for (uint32_t use = row->first_use; use < row->first_use + row->use_count; use++) {
            char text[WORDS_USE];
            if (!smv_diff_use_only_in(c->diff, side, use))
                continue;
            if (meaning->uses[use].role == role) {
                fputs(", ", stdout);
            } else {
                role = meaning->uses[use].role;
                printf("%s %s %s ", separator, verbs[side], smv_role_about(role)->name);
                separator = ";";
            }
            text_put(stdout, words_use(c->arch, &meaning->frame, &meaning->uses[use], text));
            if (shows_size(&meaning->uses[use]))
                printf(":%" PRIu32, meaning->uses[use].size);
        }
    }
    if (rows->differs & SMV_DIFFERS_NOTES)
        put_text_notes(c, rows, separator);
}

static void put_text_pair(const diff_run *c)
{
    smv_file *file = c->inputs[c->named].file;
    uint32_t function = c->pair->function[c->named];
    const char *member = smv_function_part(file, function)->member;
    uint64_t address;
    printf("%-8s", state_names[c->pair->state]);
    text_put(stdout, words_function(file, function, false));
    if (smv_function_address(file, function, &address))
        printf("  at 0x%" PRIx64, address);
    if (member) {
        fputs("  in ", stdout);
        text_put(stdout, member);
    }
    putchar('\n');
    if (!c->meanings[SMV_OLD] || !c->meanings[SMV_NEW] || !c->pair->differs)
        return;
    put_text_frame(c, SMV_OLD);
    put_text_frame(c, SMV_NEW);
    for (uint32_t i = 0; i < smv_diff_row_count(c->diff); i++) {
        const smv_row_pair *rows = smv_diff_row(c->diff, i);
        if (rows->differs == SMV_DIFFERS_ROW) {
            smv_side side = rows->row[SMV_OLD] == SMV_NONE ? SMV_NEW : SMV_OLD;
            printf("  %c ", signs[side]);
            words_put_row(stdout, c->arch, c->meanings[side], rows->row[side]);
        } else if (rows->differs) {
            put_text_change(c, rows);
        }
        if (rows->differs)
            putchar('\n');
    }
}

static void put_json_differs(unsigned differs)
{
    static const char *const names[] = {"row",   "uses",  "offset", "line",
                                        "frame", "saved", "map",    "notes"};
    fputs("\"differs\": [", stdout);
    for (; differs; differs &= differs - 1)
        printf("\"%s\"%s", names[__builtin_ctz(differs)], differs & (differs - 1) ? ", " : "");
    putchar(']');
}

static void put_json_saved(const diff_run *c, smv_side side)
{
    const char *separator = "";
    fputs(", \"saved_only_here\": [", stdout);
    for (uint32_t i = 0; c->pair->differs && i < c->meanings[side]->saved_count; i++) {
        const smv_saved *saved = &c->meanings[side]->saved[i];
        if (!smv_diff_saved_only_in(c->diff, side, i))
            continue;
        printf("%s{\"register\": \"%s\", \"offset\": %" PRId32 "}", separator,
               smv_register_name(c->arch, saved->reg), saved->slot.offset);
        separator = ", ";
    }
    putchar(']');
}

static void put_json_side(const diff_run *c, smv_side side)
{
    const smv_meaning *meaning = c->meanings[side];
    printf(",\n   \"%s\": ", side_names[side]);
    if (!meaning) {
        fputs("null", stdout);
        return;
    }
    fputs("{\"address\": ", stdout);
    jsonout_address(stdout, c->inputs[side].file, c->pair->function[side]);
    fputs(", \"member\": ", stdout);
    jsonout_string(stdout,
                   smv_function_part(c->inputs[side].file, c->pair->function[side])->member);
    fputs(", \"frame_size\": ", stdout);
    jsonout_frame_size(stdout, meaning);
    put_json_saved(c, side);
    printf(", \"safepoint_count\": %" PRIu32 ", \"error\": ", meaning->row_count);
    jsonout_string(stdout, c->faults[side].status == SMV_OK ? NULL : c->faults[side].message);
    putchar('}');
}

static void put_json_uses(const diff_run *c, smv_side side, uint32_t first, uint32_t count)
{
    const smv_meaning *meaning = c->meanings[side];
    printf(", \"%s\": [", side == SMV_OLD ? "lost" : "gained");
    const char *separator = "";
    for (uint32_t index = first; index < first + count; index++) {
        const smv_use *use = &meaning->uses[index];
        if (!smv_diff_use_only_in(c->diff, side, index))
            continue;
        printf("%s{\"role\": \"%s\", \"location\": ", separator, smv_role_about(use->role)->key);
        jsonout_use_places(stdout, c->arch, use);
        putchar('}');
        separator = ", ";
    }
    putchar(']');
}

static void put_json_pair(const diff_run *c)
{
    smv_file *file = c->inputs[c->named].file;
    printf("\n  {\"state\": \"%s\", \"name\": ", state_names[c->pair->state]);
    jsonout_string(stdout, smv_function_name(file, c->pair->function[c->named]));
    fputs(", \"demangled\": ", stdout);
    jsonout_string(stdout, smv_function_label(file, c->pair->function[c->named]));
    fputs(", ", stdout);
    put_json_differs(c->pair->differs);
    put_json_side(c, SMV_OLD);
    put_json_side(c, SMV_NEW);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        put_json_uses(c, side, 0, c->pair->differs ? c->meanings[side]->function_use_count : 0);
    fputs(",\n   \"safepoints\": [", stdout);
    const char *separator = "";
    for (uint32_t i = 0; c->pair->differs && i < smv_diff_row_count(c->diff); i++) {
        const smv_row_pair *rows = smv_diff_row(c->diff, i);
        if (!rows->differs)
            continue;
        printf("%s\n    {", separator);
        put_json_differs(rows->differs);
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
            printf(",\n     \"%s\": ", side_names[side]);
            jsonout_safepoint(stdout, c->arch, c->meanings[side], rows->row[side]);
            smv_row row = rows->row[side] == SMV_NONE ? (smv_row){0}
                                                      : c->meanings[side]->rows[rows->row[side]];
            put_json_uses(c, side, row.first_use, row.use_count);
        }
        putchar('}');
        separator = ",";
    }
    fputs("]}", stdout);
}

/* Selects a pair, and reports its damage. False if memory ran out. */
static bool select_pair(diff_run *c, uint32_t pair)
{
    smv_error error;
    if (smv_diff_select(c->diff, pair, &error) != SMV_OK) {
        cli_complain("%s", error.message);
        return false;
    }
    c->pair = smv_diff_pair(c->diff, pair);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        const smv_map *map = smv_diff_map(c->diff, side);
        const cli_input *input = &c->inputs[side];
        uint32_t function = c->pair->function[side];
        smv_error *fault = &c->faults[side];
        c->meanings[side] = map ? smv_map_meaning(map) : NULL;
        if (!map)
            continue;
        c->named = side;
        c->arch = smv_function_part(input->file, function)->target.arch;
        if (smv_map_error(map))
            *fault = *smv_map_error(map);
        else
            fault->status = smv_function_verify_names(input->file, function, fault);
        if (fault->status != SMV_OK)
            cli_report_function(input->path, input->file, function, fault);
    }
    return true;
}

static void put_counts(const smv_diff *diff, bool json)
{
    fputs(json ? "],\n \"counts\": {" : "\nfunctions: ", stdout);
    for (smv_diff_state state = 0; state < SMV_DIFF_STATE_COUNT; state++) {
        uint32_t count = smv_diff_state_count(diff, state);
        if (json)
            printf("%s\"%s\": %" PRIu32, state ? ", " : "", state_names[state], count);
        else if (count || state == SMV_DIFF_SAME)
            printf("%s%" PRIu32 " %s", state ? ", " : "", count, state_names[state]);
    }
    puts(json ? "}}" : "");
}

static cli_exit put_differences(diff_run *c, bool json)
{
    uint32_t shown = 0;
    if (json)
        fputs("{\"schema\": 1, \"functions\": [", stdout);
    for (uint32_t i = 0; i < smv_diff_pair_count(c->diff) && !ferror(stdout); i++) {
        if (smv_diff_pair(c->diff, i)->state == SMV_DIFF_SAME)
            continue;
        if (!select_pair(c, i))
            return CLI_FAILED;
        if (shown++ && json)
            putchar(',');
        (json ? put_json_pair : put_text_pair)(c);
    }
    if (shown || json)
        put_counts(c->diff, json);
    if (smv_diff_state_count(c->diff, SMV_DIFF_DAMAGED))
        return CLI_FAILED;
    return shown ? CLI_NO : CLI_SUCCESS;
}

static cli_exit compare(diff_run *c, const cli_options *options)
{
    smv_error error;
    c->diff =
        smv_diff_new(c->inputs[SMV_OLD].file, c->inputs[SMV_NEW].file, options->offsets, &error);
    if (!c->diff)
        return cli_complain("%s and %s: %s", cli_path_name(c->inputs[SMV_OLD].path),
                            cli_path_name(c->inputs[SMV_NEW].path), error.message);
    cli_exit result = put_differences(c, options->json);
    smv_diff_free(c->diff);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (cli_report_problems(&c->inputs[side]) != CLI_SUCCESS)
            result = CLI_FAILED;
    return result;
}

cli_exit cli_diff(const cli_options *options)
{
    if (strcmp(options->operands[SMV_OLD], "-") == 0 &&
        strcmp(options->operands[SMV_NEW], "-") == 0)
        return cli_complain("only one of the two files can be standard input");
    /* Status 1 means "different" here, so a file without maps is trouble. */
    for (;;) {
        diff_run c = {0};
        cli_exit result = CLI_FAILED;
        if (cli_open(&c.inputs[SMV_OLD], options->operands[SMV_OLD], options) != CLI_SUCCESS)
            return result;
        if (cli_open(&c.inputs[SMV_NEW], options->operands[SMV_NEW], options) == CLI_SUCCESS)
            result = cli_close(&c.inputs[SMV_NEW], cli_is_interactive(options)
                                                       ? cli_compare(c.inputs, options, &c.again)
                                                       : compare(&c, options));
        result = cli_close(&c.inputs[SMV_OLD], result);
        if (!c.again)
            return result;
    }
}
