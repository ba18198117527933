/* smview stats: where the bits of the maps go. */
#include "cli/commands/stats.h"

#include "cli/progress.h"

/* NULL when memory runs out. */
static smv_stats *count(smv_file *file, const cli_options *options)
{
    smv_survey *survey = smv_survey_begin(file);
    if (!survey)
        return NULL;
    progress_begin("counting", false);
    do
        progress_show(smv_survey_percent(survey), 100);
    while (smv_survey_continue(survey, cli_step(options)));
    smv_stats *stats = smv_survey_finish(survey);
    progress_end();
    return stats;
}

cli_exit cli_stats(const cli_options *options)
{
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    result = cli_report_problems(&input);
    smv_stats *stats = count(input.file, options);
    if (!stats)
        result = cli_fail_memory();
    else if (options->json)
        stats_put_json(stats, input.file);
    else
        stats_put_text(stats, &input);
    if (stats && stats->functions_faulty)
        result = cli_fail_function(input.path, input.file, stats->faulty_function, &stats->fault);
    smv_stats_free(stats);
    return cli_close(&input, result);
}
