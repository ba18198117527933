/* A binary through the front ends: each command that prints, and a tour of the browser. */
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/array.h"
#include "cli/interactive.h"
#include "fuzz.h"

typedef struct {
    cli_exit (*run)(const cli_options *options);
    const char *operand; /* after the file; "" for the file again */
} command;

typedef struct {
    cli_exit status;
    char *text;
    size_t size;
} outcome;

/* These two stand in for the terminal. */
bool cli_is_interactive(const cli_options *options)
{
    (void)options;
    return false;
}

cli_exit cli_run_on_pair(screen first, cli_input inputs[2], bool *again)
{
    (void)inputs;
    *again = false;
    fuzz_play(first, NULL, 0);
    return CLI_SUCCESS;
}

/* glibc lets a program assign to its standard streams. */
static outcome run(const command *what, char *path, bool json)
{
    char *operands[] = {path, what->operand && *what->operand ? (char *)what->operand : path};
    cli_options options = {.operands = operands,
                           .operand_count = what->operand ? 2 : 1,
                           .has_seed = true,
                           .json = json,
                           .disassemble = what->run == cli_dump};
    outcome result = {0};
    FILE *out = stdout, *messages = stderr;
    FILE *kept = fuzz_memory_stream(&result.text, &result.size);
    stdout = stderr = kept;
    result.status = what->run(&options);
    stdout = out;
    stderr = messages;
    fclose(kept);
    insist(!memchr(result.text, '\033', result.size));
    return result;
}

/* A command that lacks memory must say so, or else do exactly what it does with enough. */
static void try_command(const command *what, char *path, bool json)
{
    unsigned out_of_memory = fuzz_out_of_memory();
    fuzz_count_again();
    outcome first = run(what, path, json);
    if (fuzz_out_of_memory() > out_of_memory) {
        outcome fed = run(what, path, json);
        bool same = first.status == fed.status && strcmp(first.text, fed.text) == 0;
        bool said = first.status == CLI_FAILED && strstr(first.text, "memory");
        if (!same && !said)
            fprintf(stderr, "with exit status %d:\n%s", first.status, first.text);
        insist(same || said);
        free(fed.text);
    }
    free(first.text);
}

static void tour(const uint8_t *data, size_t size)
{
    static const uint8_t keys[] = "2j.y3 j467\033c89Ge4x9G";
    smv_error error;
    smv_file *file = smv_open_memory(data, size, NULL, &error);
    if (file)
        fuzz_play(browser_screen(browser_new(file, &(browser_options){.path = "app"})), keys,
                  sizeof keys - 1);
    smv_close(file);
}

void fuzz_commands(const uint8_t *data, size_t size)
{
    static const command commands[] = {
        {cli_dump, NULL},       {cli_fields, "#0"},    {cli_lookup, "#0"},
        {cli_check, NULL},      {cli_stats, NULL},     {cli_diff, ""},
        {cli_find, "!calls:x"}, {cli_worksheet, NULL}, {cli_verify, NULL}};
    int descriptor = memfd_create("input", 0);
    insist(descriptor >= 0 && write(descriptor, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++)
        try_command(&commands[i / 2], path, i % 2);
    close(descriptor);
    fuzz_count_again();
    tour(data, size);
}
