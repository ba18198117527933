/* smview diff on a terminal: the two files side by side. */
#include <stdio.h>

#include "cli/commands/diff.h"
#include "cli/interactive.h"
#include "tui/screens/compare.h"
#include "tui/term/clock.h"

/* Small files that are the same should not make the screen flash. */
enum { WAIT_BEFORE_SCREEN_MS = 20 };

static cli_exit show(smv_diff *diff, cli_input inputs[2], bool *again)
{
    compared_files files = {.diff = diff};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        files.files[side] = inputs[side].file;
        files.paths[side] = cli_path_name(inputs[side].path);
    }
    screen shown = compare_open(&files);
    int64_t deadline = clock_milliseconds() + WAIT_BEFORE_SCREEN_MS;
    work_state state = shown.self ? WORK_BUSY : WORK_IDLE;
    while (state == WORK_BUSY && clock_milliseconds() < deadline)
        state = shown.work(shown.self);
    if (state != WORK_QUIT)
        return cli_run_on_pair(shown, inputs, again);
    shown.release(shown.self);
    return CLI_SUCCESS;
}

static cli_exit fail(const cli_input inputs[2], const char *cause)
{
    return cli_fail("%s and %s: %s", cli_path_name(inputs[SMV_OLD].path),
                    cli_path_name(inputs[SMV_NEW].path), cause);
}

static cli_exit conclude(smv_diff *diff, const cli_input inputs[2])
{
    smv_error error;
    /* A step of nothing repeats the failure, if there was one. */
    if (smv_diff_percent(diff) < 100)
        return fail(inputs, smv_diff_continue(diff, 0, &error) == SMV_OK
                                ? "the comparison was stopped"
                                : error.message);
    if (smv_diff_state_count(diff, SMV_DIFF_SAME) < smv_diff_pair_count(diff))
        return smv_diff_state_count(diff, SMV_DIFF_DAMAGED) ? CLI_FAILED : CLI_NO;
    puts(smv_diff_ignores_renumbering(diff) ? "The maps are the same, with renumbering ignored."
                                            : "The maps are the same.");
    return CLI_SUCCESS;
}

cli_exit cli_compare(cli_input inputs[2], const cli_options *options, bool *again)
{
    smv_error error;
    smv_diff *diff = diff_begin(inputs, options, &error);
    if (!diff)
        return fail(inputs, error.message);
    cli_exit result = show(diff, inputs, again);
    /* The status goes by the command line, whatever was tried on the screen. */
    smv_diff_ignore_renumbering(diff, options->ignore_renumbering);
    if (result == CLI_SUCCESS && !*again)
        result = conclude(diff, inputs);
    smv_diff_free(diff);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (cli_report_problems(&inputs[side]) != CLI_SUCCESS)
            result = CLI_FAILED;
    return result;
}
