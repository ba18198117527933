#include "tui/view/disassembly.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "smview/search.h"

/* What there is time for between a key and its paint. */
enum { CODE_BYTES_AT_ONCE = 8192, MAX_QUICK_JUMP_BYTES = 2048 };

typedef struct {
    job reading;
    smv_file *asked_of;
    uint32_t asked; /* the function, or SMV_NONE */
    /* The rest is the job's while that is live. */
    smv_file *file;
    uint32_t function;
    smv_code *code;
    smv_error error;
    ARRAY(code_jump) jumps;
} code_reader;

/* Finding the jumps takes longer than showing the code, so it has a reader of its own. */
struct disassembly {
    code_reader shown, scanned;
    char progress[32];
};

static void take_function(void *context)
{
    code_reader *reader = context;
    reader->file = reader->asked_of;
    reader->function = reader->asked;
}

/* Returns how many instructions there are; none after a failure, or if it is stopped. */
static uint32_t read_all(code_reader *reader, job *task)
{
    smv_error *error = &reader->error;
    error->status = smv_code_begin(reader->code, reader->file, reader->function, error);
    while (error->status == SMV_OK && smv_code_percent(reader->code) < 100) {
        if (!job_report(task, smv_code_percent(reader->code), 100))
            return 0;
        error->status = smv_code_continue(reader->code, CODE_BYTES_AT_ONCE, error);
    }
    return error->status == SMV_OK ? smv_code_count(reader->code) : 0;
}

/* Naming a callee can take a pass over long code, whose result the handle then keeps. */
static void read_and_name(void *context, job *task)
{
    code_reader *reader = context;
    char text[SMV_MAX_NAME];
    uint32_t count = read_all(reader, task);
    bool is_long = count && smv_code_at(reader->code, count - 1)->offset > CODE_BYTES_AT_ONCE;
    for (uint32_t i = 0; is_long && i < count && job_report(task, 0, 0); i++) {
        const smv_instruction *each = smv_code_at(reader->code, i);
        if (each->call)
            smv_code_callee(reader->code, (uint64_t)each->offset + each->size, text, NULL);
    }
}

static void find_jumps(void *context, job *task)
{
    code_reader *reader = context;
    smv_code *code = reader->code;
    uint32_t count = read_all(reader, task);
    reader->jumps.count = 0;
    for (uint32_t i = 0; i < count && job_report(task, 0, 0); i++) {
        smv_instruction_text text;
        if (smv_code_at(code, i)->call)
            continue;
        smv_code_text(code, i, &text);
        uint32_t to =
            text.target_offset == SMV_NONE ? SMV_NONE : smv_code_holding(code, text.target_offset);
        if (to != SMV_NONE && !ARRAY_PUSH(&reader->jumps, (code_jump){i, to}))
            return;
    }
}

disassembly *disassembly_new(job_list *jobs)
{
    static const job_type reading = {.prepare = take_function, .run = read_and_name};
    static const job_type scanning = {.prepare = take_function, .run = find_jumps};
    disassembly *own = calloc(1, sizeof *own);
    if (!own)
        return NULL;
    own->shown = (code_reader){.asked = SMV_NONE, .code = smv_code_new()};
    own->scanned = (code_reader){.asked = SMV_NONE, .code = smv_code_new()};
    if (!own->shown.code || !own->scanned.code) {
        disassembly_free(own);
        return NULL;
    }
    jobs_add(jobs, &own->shown.reading, &reading, &own->shown);
    jobs_add(jobs, &own->scanned.reading, &scanning, &own->scanned);
    return own;
}

void disassembly_free(disassembly *own)
{
    if (!own)
        return;
    smv_code_free(own->shown.code);
    smv_code_free(own->scanned.code);
    free(own->scanned.jumps.items);
    free(own);
}

/* Returns whether the reader has that function by now. */
static bool ask(code_reader *reader, smv_file *file, uint32_t function, uint64_t most_quick_bytes)
{
    if (reader->asked != function || reader->asked_of != file) {
        uint64_t size = smv_function_size(file, function);
        bool quick = size && size <= most_quick_bytes && !job_is_running(&reader->reading);
        reader->asked_of = file;
        reader->asked = function;
        job_start(&reader->reading, "disassembling", quick ? JOB_INSTANT : JOB_QUIET);
    }
    return !job_is_live(&reader->reading);
}

smv_code *disassembly_code(disassembly *own, smv_file *file, uint32_t function, const char **reason)
{
    code_reader *reader = &own->shown;
    if (own->scanned.asked != function) {
        job_stop(&own->scanned.reading);
        own->scanned.asked = SMV_NONE;
    }
    if (!ask(reader, file, function, CODE_BYTES_AT_ONCE)) {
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

const code_jump *disassembly_jumps(disassembly *own, uint32_t *count)
{
    bool known = ask(&own->scanned, own->shown.asked_of, own->shown.asked, MAX_QUICK_JUMP_BYTES);
    *count = known ? own->scanned.jumps.count : 0;
    return known ? own->scanned.jumps.items : NULL;
}
