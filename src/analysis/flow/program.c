#include "analysis/flow/program.h"

#include <stdlib.h>

#include "base/error.h"

/* Steps of the analysis that count as one of smv_map_effort(). */
enum { STEPS_PER_EFFORT = 8 };

typedef struct {
    flow_summary *summary; /* NULL until `summarised`, and if the function was skipped */
    uint32_t number;       /* in the order of the search, from 1; 0 before it is found */
    uint32_t lowest;       /* the least number that it reaches among the open functions */
    uint32_t circle;       /* the number of its circle's first function; 0 while it is open */
    bool summarised;
    bool never_returns, returns; /* neither if its code cannot be read */
} callee_record;

/* A function on the search's path, whose callees from `first` on are still in `callees`. */
typedef struct {
    uint32_t function, first;
} search_frame;

struct flow_program {
    smv_file *file;
    smv_map_source maps;
    _Atomic uint64_t work;

    pthread_mutex_t lock; /* for all below */
    callee_record *records;
    uint32_t found;
    bool out_of_memory;
    ARRAY(search_frame) path;
    ARRAY(uint32_t) callees, open;
};

flow_program *program_new(smv_file *file, const smv_map_source *maps)
{
    flow_program *program = calloc(1, sizeof *program);
    if (!program)
        return NULL;
    program->file = file;
    program->maps = maps ? *maps : (smv_map_source){0};
    pthread_mutex_init(&program->lock, NULL);
    return program;
}

void program_free(flow_program *program)
{
    if (!program)
        return;
    for (uint32_t i = 0; program->records && i < program->file->function_count; i++)
        free(program->records[i].summary);
    pthread_mutex_destroy(&program->lock);
    free(program->records);
    free(program->path.items);
    free(program->callees.items);
    free(program->open.items);
    free(program);
}

void worker_free(flow_worker *worker)
{
    flow_free(&worker->f);
    smv_map_free(worker->map);
}

void program_charge(flow_program *program, const flow_worker *worker)
{
    program->work += worker->reading + worker->f.work;
}

smv_status program_afford(flow_program *program, smv_error *error)
{
    return smv_file_afford(program->file, program->work / STEPS_PER_EFFORT, error) == SMV_OK
               ? SMV_OK
               : error_set(
                     error, SMV_TOO_LARGE,
                     "following the code takes far more work than a file of this size can need");
}

static const smv_meaning *read_map(const flow_program *program, flow_worker *worker,
                                   uint32_t function, uint64_t *work)
{
    smv_error *error = &worker->f.error;
    const smv_meaning *given =
        program->maps.find ? program->maps.find(program->maps.context, function) : NULL;
    if (given)
        return given;
    worker->map = worker->map ? worker->map : smv_map_new();
    if (!worker->map) {
        *error = error_out_of_memory;
        return NULL;
    }
    if (!smv_function_has_map(program->file, function)) {
        error_format(error, SMV_NOT_FOUND, "it has no map");
        return NULL;
    }
    smv_status status = smv_map_read(worker->map, program->file, function, SMV_READ_ROWS);
    *work = smv_map_effort(worker->map) * STEPS_PER_EFFORT;
    if (status == SMV_OK)
        return smv_map_meaning(worker->map);
    *error = *smv_map_error(worker->map);
    if (status != SMV_NO_MEMORY)
        error_prefix(error, "its map cannot be read");
    return NULL;
}

/* The records of its callees are complete, and do not change any more. */
static void introduce_callees(const flow_program *program, dataflow *f, uint32_t function)
{
    for (uint32_t i = 0; i < f->body.callees.count; i++) {
        flow_callee *callee = &f->body.callees.items[i];
        if (callee->function == SMV_NONE || callee->helper)
            continue;
        const callee_record *record = &program->records[callee->function];
        callee->returns = record->returns;
        callee->traits |= record->never_returns ? HELPER_NEVER_RETURNS : 0;
        if (record->circle != program->records[function].circle)
            callee->summary = record->summary;
    }
}

static bool has_summaries(const flow_program *program, uint32_t function)
{
    const format_unit *unit = file_unit(program->file, function);
    const runtime_conventions *conventions = unit->format->conventions;
    return conventions && conventions->has_summaries && conventions->registers(unit->part.target);
}

static smv_status analyse(flow_program *program, flow_worker *worker, uint32_t function,
                          const smv_meaning *edited)
{
    dataflow *f = &worker->f;
    worker->reading = f->work = 0;
    const smv_meaning *map =
        edited ? edited : read_map(program, worker, function, &worker->reading);
    if (!map)
        return f->error.status;
    if (flow_open(f, program->file, function, map) == SMV_OK) {
        if (has_summaries(program, function))
            introduce_callees(program, f, function);
        flow_analyse(f);
    }

    return f->error.status;
}

/* NULL if it takes too much, or when memory runs out. */
static flow_summary *summarise(dataflow *f)
{
    flow_summary *summary = malloc(sizeof *summary);
    if (!summary) {
        f->error = error_out_of_memory;
        return NULL;
    }
    flow_summarise(f, summary);
    if (f->error.status == SMV_OK)
        return summary;
    free(summary);
    return NULL;
}

static void need_summary(flow_program *program, flow_worker *worker, uint32_t function)
{
    callee_record *record = &program->records[function];
    if (record->summarised)
        return;
    record->summarised = true;
    if (analyse(program, worker, function, NULL) == SMV_OK)
        record->summary = summarise(&worker->f);
    program_charge(program, worker);
    program->out_of_memory |= worker->f.error.status == SMV_NO_MEMORY;
}

static bool list_callees(flow_program *program, flow_body *body, callee_record *record)
{
    record->returns = body_may_return(body);
    record->never_returns = !record->returns;
    program->work += smv_code_count(body->code);
    for (uint32_t i = 0; i < smv_code_count(body->code); i++) {
        if (!smv_code_at(body->code, i)->call)
            continue;
        flow_callee callee = body_callee(body, i, code_decode(body->code, i).what);
        if (callee.function != SMV_NONE && !callee.helper &&
            !ARRAY_PUSH(&program->callees, callee.function))
            return false;
    }
    return true;
}

static void enter(flow_program *program, flow_worker *worker, uint32_t function)
{
    callee_record *record = &program->records[function];
    record->number = record->lowest = ++program->found;
    smv_error error;
    smv_status status = body_open(&worker->f.body, program->file, function, &error);
    program->out_of_memory |=
        status == SMV_NO_MEMORY || !ARRAY_PUSH(&program->open, function) ||
        !ARRAY_PUSH(&program->path, (search_frame){function, program->callees.count}) ||
        (status == SMV_OK && !list_callees(program, &worker->f.body, record));
}

static void leave(flow_program *program, uint32_t function)
{
    const callee_record *record = &program->records[function];
    program->path.count--;
    if (record->lowest != record->number)
        return;
    for (uint32_t member = SMV_NONE; member != function;) {
        member = program->open.items[--program->open.count];
        program->records[member].circle = record->number;
    }
}

/* Tarjan's search for circles. A callee is summarised once its circle is complete. */
static smv_status search(flow_program *program, flow_worker *worker, uint32_t root)
{
    if (!program->records)
        program->records = calloc(program->file->function_count, sizeof *program->records);
    program->out_of_memory |= !program->records;
    if (!program->out_of_memory && !program->records[root].number)
        enter(program, worker, root);
    while (program->path.count && !program->out_of_memory) {
        smv_error error;
        if (program_afford(program, &error) != SMV_OK) {
            worker->f.error = error;
            return error.status;
        }
        search_frame top = program->path.items[program->path.count - 1];
        if (program->callees.count == top.first) {
            leave(program, top.function);
            continue;
        }
        uint32_t callee = program->callees.items[program->callees.count - 1];
        callee_record *caller = &program->records[top.function],
                      *record = &program->records[callee];
        if (!record->number) {
            enter(program, worker, callee);
            continue;
        }
        program->callees.count--;
        if (record->circle)
            need_summary(program, worker, callee);
        else if (record->lowest < caller->lowest)
            caller->lowest = record->lowest;
    }
    return program->out_of_memory ? error_no_memory(&worker->f.error) : SMV_OK;
}

smv_status program_analyse(flow_program *program, flow_worker *worker, uint32_t function,
                           const smv_meaning *edited)
{
    smv_status status = SMV_OK;
    if (has_summaries(program, function)) {
        pthread_mutex_lock(&program->lock);
        status = search(program, worker, function);
        pthread_mutex_unlock(&program->lock);
    }
    return status == SMV_OK ? analyse(program, worker, function, edited) : status;
}
