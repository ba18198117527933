/* Opening what the user names, and saying what went wrong. */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/cli.h"
#include "support/array.h"
#include "text/json.h"
#include "text/text.h"
#include "text/words.h"

enum { MAX_PIPED_BINARY = 1 << 29, READ_CHUNK = 1 << 16 };

cli_exit cli_complain(const char *format, ...)
{
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fputs("smview: ", stderr);
    text_put(stderr, message);
    putc('\n', stderr);
    return CLI_FAILED;
}

const char *cli_path_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

cli_exit cli_report(const char *path, const smv_error *error)
{
    cli_complain("%s: %s", cli_path_name(path), error->message);
    return error->status == SMV_NOT_FOUND ? CLI_NO : CLI_FAILED;
}

cli_exit cli_report_function(const char *path, smv_file *file, uint32_t function,
                             const smv_error *error)
{
    const char *member = smv_function_part(file, function)->member;
    return cli_complain("%s: %s%s%.1000s: %s", cli_path_name(path), member ? member : "",
                        member ? ": " : "", words_function(file, function, false), error->message);
}

static char *read_stream(FILE *stream, const char *name, size_t limit, size_t *size)
{
    struct stat about;
    bool too_large = fstat(fileno(stream), &about) == 0 && (uint64_t)about.st_size > limit;
    ARRAY(char) bytes = {0};
    while (!too_large && ARRAY_RESERVE(&bytes, (uint64_t)bytes.count + READ_CHUNK + 1)) {
        size_t got = fread(bytes.items + bytes.count, 1, READ_CHUNK, stream);
        bytes.count += (uint32_t)got;
        too_large = bytes.count > limit;
        if (ferror(stream))
            break;
        if (got < READ_CHUNK && !too_large) {
            bytes.items[bytes.count] = '\0';
            *size = bytes.count;
            return bytes.items;
        }
    }
    if (too_large)
        cli_complain("%s: larger than the limit of %zu MiB", name, limit >> 20);
    else
        cli_complain("%s: %s", name, strerror(errno));
    free(bytes.items);
    return NULL;
}

char *cli_read_all(const char *path, size_t limit, size_t *size)
{
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, cli_path_name(path), limit, size);
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        cli_complain("%s: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = read_stream(stream, path, limit, size);
    fclose(stream);
    return bytes;
}

cli_exit cli_open(cli_input *input, const char *path, const cli_options *options)
{
    *input = (cli_input){.path = path};
    smv_error error;
    if (strcmp(path, "-") == 0 ||
        (stat(path, &input->opened) == 0 && S_ISFIFO(input->opened.st_mode))) {
        size_t size;
        input->piped = cli_read_all(path, MAX_PIPED_BINARY, &size);
        if (!input->piped)
            return CLI_FAILED;
        input->file = smv_open_memory(input->piped, size, &options->open, &error);
    } else {
        input->file = smv_open(path, &options->open, &error);
    }
    if (input->file)
        return CLI_SUCCESS;
    return cli_close(input, cli_report(path, &error));
}

file_change cli_change(const cli_input *input)
{
    return input->piped ? FILE_UNCHANGED : watch_compare(input->path, &input->opened);
}

cli_exit cli_report_problems(const cli_input *input)
{
    uint32_t count = smv_problem_count(input->file);
    for (uint32_t i = 0; i < count; i++)
        cli_report(input->path, smv_problem_at(input->file, i));
    return count ? CLI_FAILED : CLI_SUCCESS;
}

cli_exit cli_close(cli_input *input, cli_exit result)
{
    const smv_error *failure = input->file ? smv_file_failure(input->file) : NULL;
    if (failure)
        result = cli_complain("%s: some names or lines were left out: %s",
                              cli_path_name(input->path), failure->message);
    if (input->file && !input->change_shown && cli_change(input) == FILE_REWRITTEN)
        result = cli_complain("%s: changed while it was being read, so the output may be wrong",
                              input->path);
    if (jsonout_take_failure())
        result = cli_complain("out of memory");
    smv_close(input->file);
    free(input->piped);
    input->file = NULL;
    input->piped = NULL;
    return result;
}
