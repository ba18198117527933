#include "tui/view/survey.h"

enum { FUNCTIONS_AT_ONCE = 512 };

static void survey(void *context, job *task)
{
    file_survey *own = context;
    if (own->result || (!own->under_way && !(own->under_way = smv_survey_begin(own->file))))
        return;
    while (smv_survey_continue(own->under_way, FUNCTIONS_AT_ONCE))
        if (!job_report(task, smv_survey_percent(own->under_way), 100))
            return;
    own->result = smv_survey_finish(own->under_way);
    own->under_way = NULL;
}

static void take_result(void *context)
{
    file_survey *own = context;
    own->stats = own->result;
}

void survey_open(file_survey *own, smv_file *file, job_list *jobs)
{
    static const job_type surveying = {.run = survey, .finish = take_result};
    *own = (file_survey){.file = file};
    jobs_add(jobs, &own->surveying, &surveying, own);
}

void survey_close(file_survey *own)
{
    smv_stats_free(smv_survey_finish(own->under_way));
    smv_stats_free(own->result);
}

void survey_start(file_survey *own)
{
    if (!own->stats && !job_is_live(&own->surveying))
        job_start(&own->surveying, "counting", JOB_LONG);
}
