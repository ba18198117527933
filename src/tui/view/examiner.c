#include "tui/view/examiner.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"
#include "teach/quiz/specimen.h"
#include "tui/term/job.h"

/* What there is time for between a key and its paint, once the callees are known. */
enum { MAX_QUICK_BYTES = 4096 };

struct examiner {
    job_list jobs;
    job running;
    smv_file *file;
    uint32_t asked;       /* the function, or SMV_NONE */
    ARRAY(uint8_t) bytes; /* of its edited map; none for its own */
    smv_frame frame;      /* of its own map */
    /* The rest is the job's while that runs. */
    smv_verifier *verifier;
    uint32_t function;
    specimen edited;
    smv_meaning meaning; /* of that */
    smv_error error;
};

static void take_question(void *context)
{
    examiner *own = context;
    own->function = own->asked;
    own->error.status = SMV_OK;
    specimen_free(&own->edited);
    if (own->bytes.count)
        own->error.status = specimen_open(&own->edited, smv_function_part(own->file, own->function),
                                          own->bytes.items, own->bytes.count, &own->error);
    if (!own->edited.map)
        return;
    /* A bare map does not know by which other register the code reaches its frame. */
    own->meaning = *smv_map_meaning(own->edited.map);
    smv_frame *frame = &own->meaning.frame;
    frame->has_alias = own->frame.has_alias;
    frame->alias = own->frame.alias;
    frame->alias_bias =
        frame->has_alias ? own->frame.alias_bias + frame->size - own->frame.size : 0;
}

static void verify(void *context, job *task)
{
    (void)task;
    examiner *own = context;
    if (!own->verifier && !(own->verifier = smv_verifier_new(own->file, NULL)))
        (void)error_no_memory(&own->error);
    if (own->error.status == SMV_OK)
        own->error.status = smv_verifier_run(own->verifier, own->function,
                                             own->edited.map ? &own->meaning : NULL, &own->error);
}

examiner *examiner_new(void)
{
    static const job_type running = {.prepare = take_question, .run = verify};
    examiner *own = calloc(1, sizeof *own);
    if (!own)
        return NULL;
    own->asked = own->function = SMV_NONE;
    jobs_open(&own->jobs);
    jobs_add(&own->jobs, &own->running, &running, own);
    return own;
}

void examiner_free(examiner *own)
{
    if (!own)
        return;
    jobs_close(&own->jobs);
    smv_verifier_free(own->verifier);
    specimen_free(&own->edited);
    free(own->bytes.items);
    free(own);
}

static bool was_asked(const examiner *own, uint32_t function, const smv_map *edited)
{
    bool same = own->asked == function && own->bytes.count == (edited ? smv_map_size(edited) : 0);
    for (uint32_t i = 0; same && i < own->bytes.count; i++)
        same = own->bytes.items[i] == smv_map_byte(edited, i);
    return same;
}

static bool start(examiner *own, mapped_function original, const smv_map *edited)
{
    uint32_t size = edited ? smv_map_size(edited) : 0;
    if (!ARRAY_RESERVE(&own->bytes, size))
        return false;
    for (own->bytes.count = 0; own->bytes.count < size; own->bytes.count++)
        own->bytes.items[own->bytes.count] = smv_map_byte(edited, own->bytes.count);
    if (!own->file)
        own->file = original.file;
    own->asked = original.function;
    own->frame = smv_map_meaning(original.map)->frame;
    uint64_t code_size = smv_function_size(original.file, original.function);
    bool quick = !job_is_running(&own->running) && own->function == original.function &&
                 code_size && code_size <= MAX_QUICK_BYTES;
    job_start(&own->running, NULL, quick ? JOB_INSTANT : JOB_QUIET);
    return true;
}

smv_verifier *examiner_ask(examiner *own, mapped_function original, const smv_map *edited,
                           const char **reason)
{
    *reason = NULL;
    if (edited && smv_map_error(edited))
        *reason = "the map is broken";
    else if (!was_asked(own, original.function, edited) && !start(own, original, edited))
        *reason = "out of memory";
    if (*reason || job_is_live(&own->running))
        return NULL;
    *reason = own->error.status == SMV_OK ? NULL : own->error.message;
    return *reason ? NULL : own->verifier;
}

work_state examiner_work(examiner *own)
{
    return jobs_work(&own->jobs);
}
