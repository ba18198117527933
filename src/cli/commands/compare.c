/* smview diff on a terminal: the two files side by side. */
#include <stdio.h>

#include "cli/interactive.h"
#include "tui/screens/compare.h"

static cli_exit show(smv_diff *diff, cli_input inputs[2], bool *again)
{
    compared_files files = {.diff = diff};
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        files.files[side] = inputs[side].file;
        files.paths[side] = cli_path_name(inputs[side].path);
    }
    if (smv_diff_state_count(diff, SMV_DIFF_SAME) == smv_diff_pair_count(diff)) {
        puts("The maps are the same.");
        return CLI_SUCCESS;
    }
    if (cli_run_on_pair(compare_open(&files), inputs, again) != CLI_SUCCESS ||
        smv_diff_state_count(diff, SMV_DIFF_DAMAGED))
        return CLI_FAILED;
    return CLI_NO;
}

cli_exit cli_compare(cli_input inputs[2], const cli_options *options, bool *again)
{
    smv_error error;
    smv_diff *diff =
        smv_diff_new(inputs[SMV_OLD].file, inputs[SMV_NEW].file, options->offsets, &error);
    if (!diff)
        return cli_fail("%s and %s: %s", cli_path_name(inputs[SMV_OLD].path),
                        cli_path_name(inputs[SMV_NEW].path), error.message);
    cli_exit result = show(diff, inputs, again);
    smv_diff_free(diff);
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++)
        if (cli_report_problems(&inputs[side]) != CLI_SUCCESS)
            result = CLI_FAILED;
    return result;
}
