/* Picks the command, and sees that its output arrived. */
#include "config.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/parallel.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/watch.h"
#include "output/text.h"

typedef struct {
    const char *name;
    const char *operands;
    const char *purpose;
    int fewest;
    int most;
    unsigned options;
    cli_exit (*run)(const cli_options *options);
} command;

/* The first has no name: it runs when the first operand names no other. */
static const command commands[] = {
    {"", "[--at QUERY] FILE", "browse; prints `dump` into a pipe", 1, 1,
     TAKES_INPUT | TAKES(AT) | TAKES(BASE) | TAKES(WITH) | TAKES(AS) | TAKES(SOURCE), cli_browse},
    {"dump", "[-f FUNCTION] FILE", "functions and their safepoints", 1, 1,
     TAKES_INPUT | TAKES(FUNCTION) | TAKES(DISASSEMBLE) | TAKES(VARIABLES) | TAKES(SOURCE),
     cli_dump},
    {"lookup", "[--base ADDR] FILE [QUERY...]", "what is live at a PC, a line or a trace", 1,
     INT_MAX, TAKES_INPUT | TAKES(BASE) | TAKES(WITH) | TAKES(AS) | TAKES(SOURCE), cli_lookup},
    {"find", "FILE TERM...", "the safepoints that match: calls:NAME, 'roots>5'", 2, INT_MAX,
     TAKES_INPUT | TAKES(SORT), cli_find},
    {"fields", "FILE FUNCTION", "every field of a map, with its bits", 1, 2,
     TAKES_INPUT | TAKES(SVG), cli_fields},
    {"build", "SPEC.json -o FILE", "write an ELF file from what `dump --json` prints", 1, 1,
     TAKES(OUTPUT) | TAKES(FORCE) | TAKES(JSON), cli_build},
    {"check", "FILE...", "look for damaged and suspicious maps", 1, INT_MAX, TAKES_INPUT,
     cli_check},
    {"verify", "[--maps SPEC.json] FILE...", "hold the maps against the machine code", 1, INT_MAX,
     TAKES_INPUT | TAKES(FUNCTION) | TAKES(MAPS), cli_verify},
    {"stats", "FILE", "where the bits of the maps go", 1, 1, TAKES_INPUT, cli_stats},
    {"diff", "OLD NEW", "what differs between the maps of two files", 2, 2,
     TAKES_INPUT | TAKES(FUNCTION) | TAKES(OFFSETS) | TAKES(IGNORE_RENUMBERING), cli_diff},
    {"explain", "KIND VALUE", "a varint, map, frame-word, layout or spirv", 0, INT_MAX,
     TAKES(JSON) | TAKES(SVG) | TAKES(FUNCTION) | TAKES_BARE_MAP, cli_explain},
    {"learn", "[NUMBER | FILE]", "short lessons on the format", 0, 1,
     TAKES(JSON) | TAKES(SVG) | TAKES(OUTPUT) | TAKES(FORCE) | TAKES(SEED), cli_learn},
    {"worksheet", "[-o FILE] [FILE [FUNCTION]]", "exercises and their key, as text or HTML", 0, 2,
     TAKES_INPUT | TAKES(FUNCTION) | TAKES(OUTPUT) | TAKES(FORCE) | TAKES(SEED), cli_worksheet},
};

static const command *command_of(const cli_options *options)
{
    for (size_t i = 1; options->operand_count && i < COUNT_OF(commands); i++)
        if (strcmp(options->operands[0], commands[i].name) == 0)
            return &commands[i];
    return commands;
}

static void put_usage(FILE *out, const command *shown)
{
    char usage[64];
    snprintf(usage, sizeof usage, "%s%s%s", shown->name, *shown->name ? " " : "", shown->operands);
    fprintf(out, "  smview %-37s %s\n", usage, shown->purpose);
}

static void put_help(FILE *out, const command *chosen)
{
    bool all = chosen == commands;
    if (all)
        fputs(
            "Browse the stack maps that a compiler left in a binary for the garbage collector.\n\n",
            out);
    for (const command *each = commands; each < commands + COUNT_OF(commands); each++)
        if (all || each == chosen)
            put_usage(out, each);
    putc('\n', out);
    options_put_help(out, all ? ~0U : chosen->options);
    fputs("\nExit status: 0 for success, 1 for a sound \"no\", 2 if it could not be done.\n"
          "In the browser, ? lists the keys. `man smview` has the rest.\n",
          out);
}

static cli_exit run(cli_options options, unsigned given, bool bare)
{
    const command *chosen = command_of(&options);
    if (given & TAKES(VERSION)) {
        puts(PACKAGE_STRING);
        return CLI_SUCCESS;
    }
    if (given & TAKES(HELP) || bare) {
        put_help(bare ? stderr : stdout, chosen);
        return bare ? CLI_FAILED : CLI_SUCCESS;
    }
    if (*chosen->name) {
        options.operands++;
        options.operand_count--;
    } else if (options.operand_count > 1) {
        return cli_fail("'%s' is not a command, and the browser opens one file; "
                        "try 'smview --help'",
                        options.operands[0]);
    }
    if (options.operand_count < chosen->fewest || options.operand_count > chosen->most)
        return cli_fail("usage: smview %s%s%s", chosen->name, *chosen->name ? " " : "",
                        chosen->operands);
    if (options_verify(*chosen->name ? chosen->name : "the browser", given, chosen->options))
        return CLI_FAILED;
    return chosen->run(&options);
}

/* Those that this process may run on, so taskset(1) limits them. */
static unsigned count_cores(void)
{
    cpu_set_t allowed[16]; /* the call fails unless there is a bit for every core of the machine */
    if (sched_getaffinity(0, sizeof allowed, allowed) != 0)
        return 1;
    int count = CPU_COUNT_S(sizeof allowed, allowed);
    return count < PARALLEL_MAX_THREADS ? (unsigned)count : PARALLEL_MAX_THREADS;
}

int main(int argc, char **argv)
{
    text_start();
    watch_start();
    progress_setup(STDERR_FILENO, STDOUT_FILENO, progress_clock);
    cli_options options;
    unsigned given;
    cli_exit result = options_parse(argc, argv, &options, &given);
    options.open.threads = count_cores();
    if (result == CLI_SUCCESS)
        result = run(options, given, argc == 1);
    free(options.with.items);
    if (watch_take_fault())
        result = cli_fail("the file was truncated while it was being read; the output is wrong");
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE)
        result = cli_fail("cannot write the output: %s", strerror(errno));
    return (int)result;
}
