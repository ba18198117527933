/* smview diff: what differs between the maps of two files. */
#include "cli/commands/diff.h"

#include <stdlib.h>

#include "cli/interactive.h"
#include "cli/progress.h"

const char *const diff_state_names[SMV_DIFF_STATE_COUNT] = {"same", "changed", "added", "removed",
                                                            "damaged"};

/* Selects a pair. Its damage is reported, but only a lack of memory is a failure. */
static cli_exit select_pair(smv_diff *diff, const cli_input inputs[], uint32_t pair, printer *out,
                            shown_pair *shown)
{
    smv_error error;
    shown->number = pair;
    shown->pair = smv_diff_pair(diff, pair);
    if (smv_diff_select(diff, pair, &error) != SMV_OK ||
        (shown->pair->differs && smv_diff_read_callees(diff, &error) != SMV_OK)) {
        printer_flush(out);
        return cli_fail("%s", error.message);
    }
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        const smv_map *map = smv_diff_map(diff, side);
        smv_file *file = inputs[side].file;
        uint32_t function = shown->pair->function[side];
        smv_error *fault = &shown->faults[side];
        shown->meanings[side] = map ? smv_map_meaning(map) : NULL;
        if (!map)
            continue;
        shown->named = side;
        shown->arch = smv_function_part(file, function)->target.arch;
        if (smv_map_error(map))
            *fault = *smv_map_error(map);
        else
            fault->status = smv_function_verify_names(file, function, fault);
        if (fault->status != SMV_OK) {
            printer_flush(out);
            cli_fail_function(inputs[side].path, file, function, fault);
        }
    }
    return CLI_SUCCESS;
}

/* `listed` has room for every pair. */
static cli_exit put_differences(smv_diff *diff, const cli_input inputs[], bool as_json,
                                uint32_t *listed)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    shown_pair shown = {.diff = diff, .files = {inputs[SMV_OLD].file, inputs[SMV_NEW].file}};
    uint32_t count = 0;
    for (uint32_t i = 0; i < smv_diff_pair_count(diff); i++)
        if (smv_diff_pair(diff, i)->state != SMV_DIFF_SAME)
            listed[count++] = i;
    if (as_json)
        diff_json_head(&json);
    else
        smv_diff_rank(diff, SMV_MEASURE_BYTES, listed, count);
    for (uint32_t i = 0; i < count && !ferror(stdout); i++) {
        if (select_pair(diff, inputs, listed[i], &out, &shown) != CLI_SUCCESS)
            return CLI_FAILED;
        if (as_json)
            diff_json_pair(&json, &shown);
        else
            diff_text_pair(&out, &shown);
        progress_show(i, count);
    }
    if (as_json)
        diff_json_tail(&json, diff);
    else if (count)
        diff_text_counts(&out, diff);
    if (smv_diff_state_count(diff, SMV_DIFF_DAMAGED))
        return CLI_FAILED;
    return count ? CLI_NO : CLI_SUCCESS;
}

smv_diff *diff_begin(const cli_input inputs[], const cli_options *options, smv_error *error)
{
    smv_diff *diff =
        smv_diff_begin(inputs[SMV_OLD].file, inputs[SMV_NEW].file, options->offsets, error);
    if (!diff)
        return NULL;
    smv_diff_ignore_renumbering(diff, options->ignore_renumbering);
    if (!options->function || smv_diff_restrict(diff, options->function, error) == SMV_OK)
        return diff;
    smv_diff_free(diff);
    return NULL;
}

/* smv_diff_new(), with a line of progress. */
static smv_diff *find_differences(const cli_input inputs[], const cli_options *options,
                                  smv_error *error)
{
    smv_diff *diff = diff_begin(inputs, options, error);
    progress_begin("comparing", false);
    while (diff && smv_diff_percent(diff) < 100) {
        progress_show(smv_diff_percent(diff), 100);
        if (smv_diff_continue(diff, cli_step(options), error) != SMV_OK) {
            smv_diff_free(diff);
            diff = NULL;
        }
    }
    progress_end();
    return diff;
}

static cli_exit compare(const cli_input inputs[], const cli_options *options)
{
    smv_error error;
    smv_diff *diff = find_differences(inputs, options, &error);
    if (!diff)
        return cli_fail("%s and %s: %s", cli_path_name(inputs[SMV_OLD].path),
                        cli_path_name(inputs[SMV_NEW].path), error.message);
    uint32_t *listed = calloc((size_t)smv_diff_pair_count(diff) + 1, sizeof *listed);
    progress_begin("listing differences", true);
    cli_exit result =
        listed ? put_differences(diff, inputs, options->json, listed) : cli_fail_memory();
    progress_end();
    free(listed);
    smv_diff_free(diff);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (cli_report_problems(&inputs[side]) != CLI_SUCCESS)
            result = CLI_FAILED;
    return result;
}

cli_exit cli_diff(const cli_options *options)
{
    if (strcmp(options->operands[SMV_OLD], "-") == 0 &&
        strcmp(options->operands[SMV_NEW], "-") == 0)
        return cli_fail("only one of the two files can be standard input");
    /* Status 1 means "different" here, so a file without maps gives 2. */
    for (;;) {
        cli_input inputs[SMV_SIDE_COUNT];
        cli_exit result = CLI_FAILED;
        bool again = false;
        if (cli_open(&inputs[SMV_OLD], options->operands[SMV_OLD], options) != CLI_SUCCESS)
            return result;
        if (cli_open(&inputs[SMV_NEW], options->operands[SMV_NEW], options) == CLI_SUCCESS)
            result = cli_close(&inputs[SMV_NEW], cli_is_interactive(options)
                                                     ? cli_compare(inputs, options, &again)
                                                     : compare(inputs, options));
        result = cli_close(&inputs[SMV_OLD], result);
        if (!again)
            return result;
    }
}
