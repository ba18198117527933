#include "tui/view/naming.h"

#include <stdlib.h>

enum { MAX_QUICK_ROWS = 1024 };

/* All of it is the job's while that is live. It is never stopped, as its first read cannot be. */
struct naming {
    job reading;
    smv_file *file;
    uint32_t function;
    smv_variables *variables;
    smv_error error;
    smv_map *map; /* the view's own may be replaced meanwhile */
};

static void read_with(naming *own, const smv_meaning *meaning)
{
    own->error.status = smv_variables_read(own->variables, own->function, meaning, &own->error);
}

static void read_slowly(void *context, job *task)
{
    (void)task;
    naming *own = context;
    smv_map_read(own->map, own->file, own->function, SMV_READ_ROWS);
    read_with(own, smv_map_meaning(own->map));
}

naming *naming_new(smv_file *file, job_list *jobs)
{
    static const job_type reading = {.run = read_slowly};
    naming *own = malloc(sizeof *own);
    if (!own)
        return NULL;
    *own = (naming){.file = file,
                    .function = SMV_NONE,
                    .variables = smv_variables_new(file),
                    .map = smv_map_new()};
    if (!own->variables || !own->map) {
        naming_free(own);
        return NULL;
    }
    jobs_add(jobs, &own->reading, &reading, own);
    return own;
}

void naming_free(naming *own)
{
    if (!own)
        return;
    smv_variables_free(own->variables);
    smv_map_free(own->map);
    free(own);
}

const smv_variables *naming_variables(naming *own, uint32_t function, const smv_meaning *meaning)
{
    if (!job_is_live(&own->reading) && own->function != function) {
        own->function = function;
        if (meaning->row_count <= MAX_QUICK_ROWS &&
            smv_variables_are_ready(own->variables, function))
            read_with(own, meaning);
        else
            job_start(&own->reading, "naming variables", JOB_QUIET);
    }
    return job_is_live(&own->reading) ? NULL : own->variables;
}

const char *naming_trouble(const naming *own)
{
    return job_is_live(&own->reading) || own->error.status == SMV_OK ? NULL : own->error.message;
}
