#include "tui/view/disassembly.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"

/* What there is time for between a key and its paint. */
enum { CODE_BYTES_AT_ONCE = 8192, MAX_QUICK_JUMP_BYTES = 2048 };

/* While its job is live, only `function` may be used here. */
typedef struct {
    job reading;
    uint32_t function;
    smv_code *code;
    smv_error error;
} code_reader;

struct disassembly {
    smv_file *file;
    code_reader shown;
    char progress[32];
    /* Finding the jumps takes longer than showing the code, so it has a handle of its own. */
    code_reader scanned;
    ARRAY(code_jump) jumps;
};

/* Returns whether there is more. */
static bool read_some(code_reader *reader)
{
    smv_error *error = &reader->error;
    if (error->status == SMV_OK && smv_code_percent(reader->code) < 100)
        error->status = smv_code_continue(reader->code, CODE_BYTES_AT_ONCE, error);
    return error->status == SMV_OK && smv_code_percent(reader->code) < 100;
}

static void read_rest(void *context, job *task)
{
    code_reader *reader = context;
    while (read_some(reader) && job_report(task, smv_code_percent(reader->code), 100))
        continue;
}

static void find_jumps(void *context, job *task)
{
    disassembly *own = context;
    smv_code *code = own->scanned.code;
    own->jumps.count = 0;
    read_rest(&own->scanned, task);
    for (uint32_t i = 0; job_report(task, 0, 0) && i < smv_code_count(code); i++) {
        smv_instruction_text text;
        if (smv_code_at(code, i)->call)
            continue;
        smv_code_text(code, i, &text);
        uint32_t to =
            text.target_offset == SMV_NONE ? SMV_NONE : smv_code_holding(code, text.target_offset);
        if (to != SMV_NONE && !ARRAY_PUSH(&own->jumps, (code_jump){i, to}))
            return;
    }
}

disassembly *disassembly_new(smv_file *file, job_list *jobs)
{
    static const job_type reading = {.run = read_rest}, scanning = {.run = find_jumps};
    disassembly *own = calloc(1, sizeof *own);
    if (!own)
        return NULL;
    own->file = file;
    own->shown.function = own->scanned.function = SMV_NONE;
    own->shown.code = smv_code_new();
    own->scanned.code = smv_code_new();
    if (!own->shown.code || !own->scanned.code) {
        disassembly_free(own);
        return NULL;
    }
    jobs_add(jobs, &own->shown.reading, &reading, &own->shown);
    jobs_add(jobs, &own->scanned.reading, &scanning, own);
    return own;
}

void disassembly_free(disassembly *own)
{
    if (!own)
        return;
    smv_code_free(own->shown.code);
    smv_code_free(own->scanned.code);
    free(own->jumps.items);
    free(own);
}

static void begin(code_reader *reader, smv_file *file, uint32_t function)
{
    job_reclaim(&reader->reading);
    reader->function = function;
    reader->error.status = smv_code_begin(reader->code, file, function, &reader->error);
}

smv_code *disassembly_code(disassembly *own, uint32_t function, const char **reason)
{
    code_reader *reader = &own->shown;
    if (reader->function != function) {
        job_stop(&own->scanned.reading);
        own->scanned.function = SMV_NONE;
        begin(reader, own->file, function);
        if (read_some(reader))
            job_start(&reader->reading, NULL, JOB_QUIET);
    }
    if (disassembly_is_pending(own)) {
        snprintf(own->progress, sizeof own->progress, "Disassembling… %d%%",
                 job_percent(&reader->reading));
        *reason = own->progress;
        return NULL;
    }
    *reason = reader->error.message;
    return reader->error.status == SMV_OK ? reader->code : NULL;
}

bool disassembly_is_pending(const disassembly *own)
{
    return job_is_live(&own->shown.reading);
}

const code_jump *disassembly_jumps(disassembly *own, uint32_t function, uint32_t *count)
{
    code_reader *reader = &own->scanned;
    if (reader->function != function) {
        uint64_t size = smv_function_size(own->file, function);
        begin(reader, own->file, function);
        job_start(&reader->reading, NULL,
                  size && size <= MAX_QUICK_JUMP_BYTES ? JOB_INSTANT : JOB_QUIET);
    }
    bool known = !job_is_live(&reader->reading);
    *count = known ? own->jumps.count : 0;
    return known ? own->jumps.items : NULL;
}
