/* Opening what the user names, and watching it for changes. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/cli.h"
#include "output/save.h"

enum { READ_CHUNK = 1 << 16 };
#define MAX_PIPED_BINARY ((size_t)1 << 31)

static cli_exit read_stream(FILE *stream, const char *name, size_t limit, char **read, size_t *size)
{
    struct stat about;
    bool known = fstat(fileno(stream), &about) == 0;
    if (known && !save_guard_for_good(&about))
        return cli_fail_memory();
    bool too_large = known && (uint64_t)about.st_size > limit;
    ARRAY(char) bytes = {0};
    while (!too_large && ARRAY_RESERVE(&bytes, (uint64_t)bytes.count + READ_CHUNK + 1)) {
        size_t got = fread(bytes.items + bytes.count, 1, READ_CHUNK, stream);
        bytes.count += (uint32_t)got;
        too_large = bytes.count > limit;
        if (ferror(stream))
            break;
        if (got < READ_CHUNK && !too_large) {
            bytes.items[bytes.count] = '\0';
            *read = bytes.items;
            *size = bytes.count;
            return CLI_SUCCESS;
        }
    }
    cli_exit result = too_large
                          ? cli_fail("%s: larger than the limit of %zu MiB", name, limit >> 20)
                          : cli_fail("%s: %s", name, strerror(errno));
    free(bytes.items);
    return result;
}

cli_exit cli_read_all(const char *path, size_t limit, char **bytes, size_t *size)
{
    *bytes = NULL;
    *size = 0;
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, cli_path_name(path), limit, bytes, size);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return cli_fail("%s: %s", path, strerror(errno));
    cli_exit result = read_stream(stream, path, limit, bytes, size);
    fclose(stream);
    return result;
}

/* Lists the files behind --with, once each, to notice when they change. */
static bool note_added(cli_input *input)
{
    for (uint32_t i = 0; i < smv_module_count(input->file); i++) {
        const smv_module *module = smv_module_at(input->file, i);
        cli_added file = {.path = module->path};
        if (!module->added ||
            (i && strcmp(file.path, smv_module_at(input->file, i - 1)->path) == 0))
            continue;
        stat(file.path, &file.opened);
        if (!ARRAY_PUSH(&input->added, file))
            return false;
    }
    return true;
}

/* Nothing may be saved over an input. That includes standard input: a binary or a trace. */
static bool guard_all(const cli_input *input, const cli_options *options)
{
    struct stat about;
    bool done = save_guard(input->file, &input->opened) &&
                (fstat(STDIN_FILENO, &about) != 0 || save_guard(input->file, &about));
    for (uint32_t i = 0; done && i < input->added.count; i++)
        done = save_guard(input->file, &input->added.items[i].opened);
    for (uint32_t i = 0; done && i < options->with.count; i++)
        done = stat(options->with.items[i], &about) != 0 || save_guard(input->file, &about);
    return done;
}

static void go_on_without(cli_input *input, const char *path, const smv_error *error, bool quiet)
{
    if (!quiet)
        cli_note("%s: %s; going on without it", cli_path_name(path), error->message);
    if (!input->mapless)
        input->mapless = cli_path_name(path);
}

/*
 * Adds each --with. If the file itself did not open, `error` says why on entry. Returns the path
 * at fault, or NULL.
 */
static const char *add_modules(cli_input *input, const cli_options *options, bool quiet,
                               smv_error *error)
{
    /* A host program may keep all its managed code in libraries. */
    if (!input->file && error->status == SMV_NOT_FOUND && options->with.count) {
        go_on_without(input, input->path, error, quiet);
        input->file = smv_open_empty(error);
    }
    if (!input->file)
        return input->path;
    for (uint32_t i = 0; i < options->with.count; i++) {
        const char *path = options->with.items[i];
        smv_status status = smv_add_modules(input->file, path, &options->open, error);
        if (status == SMV_NOT_FOUND)
            go_on_without(input, path, error, quiet);
        else if (status != SMV_OK)
            return path;
    }
    if (!smv_module_count(input->file)) {
        bool failed = !quiet && cli_report_problems(input) != CLI_SUCCESS;
        error_format(error, failed ? SMV_DAMAGED : SMV_NOT_FOUND,
                     "no stack maps can be read from it or from any --with");
        return input->path;
    }
    if (note_added(input) && guard_all(input, options))
        return NULL;
    (void)error_no_memory(error);
    return input->path;
}

cli_exit cli_open(cli_input *input, const char *path, const cli_options *options)
{
    *input = (cli_input){.path = path};
    smv_error error;
    if (strcmp(path, "-") == 0 ||
        (stat(path, &input->opened) == 0 && S_ISFIFO(input->opened.st_mode))) {
        size_t size;
        if (cli_read_all(path, MAX_PIPED_BINARY, &input->piped, &size) != CLI_SUCCESS)
            return CLI_FAILED;
        input->file = smv_open_memory(input->piped, size, &options->open, &error);
    } else {
        input->file = smv_open(path, &options->open, &error);
    }
    const char *failed = add_modules(input, options, false, &error);
    return failed ? cli_close(input, cli_fail_file(failed, &error)) : CLI_SUCCESS;
}

bool cli_reopen(cli_input *input, const cli_input *old, const cli_options *options,
                smv_error *error)
{
    *input = (cli_input){.path = old->path};
    if (old->piped) {
        error_format(error, SMV_UNREADABLE, "it came through a pipe");
        return false;
    }
    stat(input->path, &input->opened);
    input->file = smv_open(input->path, &options->open, error);
    const char *failed = add_modules(input, options, true, error);
    if (failed && failed != input->path)
        error_prefix(error, "%s", failed);
    if (failed)
        cli_release(input);
    return !failed;
}

cli_changes cli_find_changes(const cli_input *input)
{
    file_change own = input->piped ? FILE_UNCHANGED : watch_compare(input->path, &input->opened);
    cli_changes found = {own, input->path, own != FILE_UNCHANGED};
    for (uint32_t i = 0; i < input->added.count; i++) {
        const cli_added *file = &input->added.items[i];
        file_change change = watch_compare(file->path, &file->opened);
        found.count += change != FILE_UNCHANGED;
        if (change > found.worst) {
            found.worst = change;
            found.path = file->path;
        }
    }
    return found;
}

cli_exit cli_report_problems(const cli_input *input)
{
    cli_exit result = CLI_SUCCESS;
    for (uint32_t i = 0, count = smv_problem_count(input->file); i < count; i++) {
        const char *message = smv_problem_at(input->file, i)->message;
        smv_problem_place place = smv_problem_place_of(input->file, i);
        if (place == SMV_IN_FILE)
            result = cli_fail("%s: %s", cli_path_name(input->path), message);
        else if (place == SMV_IN_ADDED)
            result = cli_fail("%s", message);
        else
            cli_note("warning: %s", message);
    }
    return result;
}

cli_exit cli_close(cli_input *input, cli_exit result)
{
    const smv_error *failure = input->file ? smv_file_failure(input->file) : NULL;
    if (failure)
        result = cli_fail("%s: some names or lines were left out: %s", cli_path_name(input->path),
                          failure->message);
    cli_changes changes =
        input->file && !input->change_shown ? cli_find_changes(input) : (cli_changes){0};
    if (changes.worst == FILE_REWRITTEN)
        result = cli_fail("%s: changed while it was being read, so the output may be wrong",
                          changes.path);
    cli_release(input);
    return result;
}

void cli_release(cli_input *input)
{
    save_unguard(input->file);
    smv_close(input->file);
    free(input->piped);
    free(input->added.items);
    *input = (cli_input){.path = input->path};
}
