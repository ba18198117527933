/* smview dump: functions and their safepoints. */
#include "cli/commands/dump.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/parallel.h"
#include "cli/batches.h"
#include "cli/progress.h"
#include "smview/find.h"

/* What one thread reads functions with. */
typedef struct {
    smv_map *map;
    smv_code *code;           /* NULL without --disassemble */
    source_cache *source;     /* NULL without --source */
    smv_variables *variables; /* NULL without --variables */
} dump_reader;

typedef struct {
    const cli_options *options;
    const dump_form *form;
    cli_input input;
    smv_matches only; /* empty for every function */
    printer out;
    uint64_t effort; /* of the functions that have been printed */
    smv_error limit; /* SMV_OK unless that effort ended the dump */
    cli_exit result;
    uint32_t warned; /* 1 + the last module whose DWARF has had a warning; 0 for none */
    dump_reader readers[PARALLEL_MAX_THREADS];
} dump;

/* What went wrong in reading a function; SMV_OK for nothing. */
typedef struct {
    smv_error names, code, variables;
} dump_faults;

static uint32_t function_at(const dump *d, uint32_t position)
{
    return d->only.functions ? d->only.functions[position] : position;
}

/* False when memory runs out. */
static bool prepare_reader(dump_reader *reader, smv_file *file, const cli_options *options)
{
    if (!reader->variables && options->variables)
        reader->variables = smv_variables_new(file);
    if (!reader->map)
        reader->map = smv_map_new();
    if (!reader->code && options->disassemble)
        reader->code = smv_code_new();
    if (!reader->source && options->source)
        reader->source = source_new(options->source);
    return reader->map && (reader->code || !options->disassemble) &&
           (reader->source || !options->source) && (reader->variables || !options->variables);
}

/* Prints a function as far as it can be read. Returns the fault to report, or NULL. */
static const smv_error *put_function(const dump *d, const dump_reader *reader, uint32_t position,
                                     printer *out, dump_faults *faults)
{
    smv_file *file = d->input.file;
    uint32_t function = function_at(d, position);
    smv_map_read(reader->map, file, function, SMV_READ_ROWS);
    const smv_error *error = smv_map_error(reader->map);
    if (!error && smv_function_verify_names(file, function, &faults->names) != SMV_OK)
        error = &faults->names;
    smv_status code =
        reader->code ? smv_code_read(reader->code, file, function, &faults->code) : SMV_OK;
    const smv_meaning *meaning = smv_map_meaning(reader->map);
    faults->variables.status = reader->variables ? smv_variables_read(reader->variables, function,
                                                                      meaning, &faults->variables)
                                                 : SMV_OK;
    d->form->function(out,
                      &(dumped_function){.file = file,
                                         .function = function,
                                         .position = position,
                                         .meaning = meaning,
                                         .error = error,
                                         .code = reader->code,
                                         .no_code = code == SMV_OK ? NULL : faults->code.message,
                                         .source = reader->source,
                                         .variables = reader->variables,
                                         .no_variables = faults->variables.status == SMV_OK
                                                             ? NULL
                                                             : faults->variables.message});
    if (!error && faults->variables.status == SMV_NO_MEMORY)
        error = &faults->variables;
    return error || code == SMV_OK || code == SMV_NOT_FOUND ? error : &faults->code;
}

static uint64_t effort_of(const dump_reader *reader)
{
    return smv_map_effort(reader->map) + (reader->code ? smv_code_count(reader->code) : 0);
}

static uint64_t estimate(void *context, uint32_t position)
{
    enum { BYTES_PER_FUNCTION = 1024 };
    const dump *d = context;
    uint64_t size = smv_function_size(d->input.file, function_at(d, position));
    return BYTES_PER_FUNCTION +
           (size < SMV_MAX_CODE ? size : SMV_MAX_CODE) * d->form->growth[d->options->disassemble];
}

static bool draft(void *context, unsigned worker, uint32_t position, printer *out, uint64_t *effort)
{
    dump *d = context;
    dump_reader *reader = &d->readers[worker];
    dump_faults faults;
    if (!prepare_reader(reader, d->input.file, d->options) ||
        put_function(d, reader, position, out, &faults) || faults.variables.status != SMV_OK)
        return false;
    *effort = effort_of(reader);
    return true;
}

static bool accept_drafts(void *context, uint64_t effort)
{
    dump *d = context;
    smv_error ignored;
    if (smv_file_afford(d->input.file, d->effort + effort, &ignored) != SMV_OK)
        return false;
    d->effort += effort;
    return true;
}

/* Each function has its own message in the dump, so one warning for a module is enough. */
static void warn_of_variables(dump *d, uint32_t function, const smv_error *error)
{
    uint32_t module = smv_function_module(d->input.file, function);
    if (error->status == SMV_OK || error->status == SMV_NO_MEMORY || d->warned == module + 1)
        return;
    d->warned = module + 1;
    printer_flush(&d->out);
    cli_note("%s: warning: variables are not named: %s", cli_path_name(d->input.path),
             error->message);
}

/* Without this, a file that has no DWARF would look as if the option did nothing. */
static void explain_absence(const dump *d)
{
    smv_file *file = d->input.file;
    const char *reason = NULL;
    for (uint32_t i = 0; d->readers->variables && i < smv_part_count(file); i++) {
        const smv_part *part = smv_part_at(file, i);
        if (part->function_count &&
            !(reason = smv_variables_absence(d->readers->variables, part->first_function)))
            return;
    }
    if (reason)
        cli_note("%s: warning: variables are not named: %s", cli_path_name(d->input.path), reason);
}

static bool print(void *context, uint32_t position)
{
    dump *d = context;
    if (smv_file_afford(d->input.file, d->effort, &d->limit) != SMV_OK) {
        printer_flush(&d->out);
        d->result = cli_fail("%s: stopped after %u functions: %s; -f picks one",
                             cli_path_name(d->input.path), (unsigned)position, d->limit.message);
        return false;
    }
    dump_faults faults;
    const smv_error *error = put_function(d, d->readers, position, &d->out, &faults);
    d->effort += effort_of(d->readers);
    warn_of_variables(d, function_at(d, position), &faults.variables);
    if (!error)
        return true;
    printer_flush(&d->out);
    d->result = cli_fail_function(d->input.path, d->input.file, function_at(d, position), error);
    return cli_find_changes(&d->input).worst != FILE_REWRITTEN;
}

/*
 * The file keeps the names that it has read, up to a limit. Reading them first and in order makes
 * the dump meet that limit at the same function with any number of threads. Returns how many
 * functions to print: the one that meets the limit is the last.
 */
static uint32_t read_names(const dump *d)
{
    smv_file *file = d->input.file;
    uint32_t count = d->only.functions ? d->only.count : smv_function_count(file), done = 0;
    for (; done < count && !smv_file_failure(file); done++) {
        uint32_t function = function_at(d, done);
        smv_function_name(file, function);
        smv_function_source(file, function);
        smv_function_directory(file, function);
        smv_function_label(file, function);
    }
    return done;
}

static cli_exit put_functions(dump *d)
{
    /* With -f, the code may refer to functions whose names read_names() has not read. */
    unsigned threads = d->only.functions ? 1 : d->options->open.threads;
    batch_job job = {d, threads, &d->out, estimate, draft, accept_drafts, print};
    d->form->head(&d->out, &d->input);
    progress_begin("dumping", true);
    batches_print(&job, read_names(d));
    progress_end();
    d->form->tail(&d->out, d->input.file,
                  d->limit.status != SMV_OK ? &d->limit : smv_file_failure(d->input.file));
    explain_absence(d);
    return cli_report_problems(&d->input) == CLI_SUCCESS ? d->result : CLI_FAILED;
}

cli_exit cli_dump(const cli_options *options)
{
    struct stat about;
    if (options->source && stat(options->source, &about) != 0)
        return cli_fail("--source %s: %s", options->source, strerror(errno));
    if (options->source && !S_ISDIR(about.st_mode))
        return cli_fail("--source %s: %s", options->source, strerror(ENOTDIR));
    char buffer[BATCH_BYTES];
    dump d = {.options = options,
              .form = options->json ? &dump_as_json : &dump_as_text,
              .out = printer_to_stream(stdout, buffer, sizeof buffer)};
    cli_exit result = cli_open(&d.input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    smv_error error;
    if (!prepare_reader(d.readers, d.input.file, options))
        result = cli_fail_memory();
    else if (options->function &&
             smv_find_functions(d.input.file, options->function, &d.only, &error) != SMV_OK)
        result = cli_fail_file(d.input.path, &error);
    else
        result = put_functions(&d);
    free(d.only.functions);
    for (dump_reader *reader = d.readers; reader < d.readers + COUNT_OF(d.readers); reader++) {
        smv_variables_free(reader->variables);
        source_free(reader->source);
        smv_code_free(reader->code);
        smv_map_free(reader->map);
    }
    return cli_close(&d.input, result);
}
