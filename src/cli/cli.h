/* What the commands share: their options and their input. */
#ifndef SMVIEW_CLI_CLI_H
#define SMVIEW_CLI_CLI_H

#include <stdio.h>

#include "base/array.h"
#include "cli/messages.h"
#include "cli/watch.h"
#include "smview/map.h"
#include "smview/modules.h"

typedef struct {
    char **operands; /* after the command's name */
    int operand_count;
    smv_options open;
    const char *function; /* -f */
    const char *output;   /* -o */
    const char *at;
    const char *source;
    const char *maps;
    const char *as; /* what a trace calls the file */
    ARRAY(const char *) with;
    bool has_base;
    uint64_t base;
    bool has_seed;
    uint64_t seed;
    bool json;
    bool svg;
    bool has_stack_pointers; /* open.raw_stack_pointers was given */
    bool has_target;         /* by --target or --data-layout */
    bool disassemble;
    bool variables;
    bool by_roots; /* --sort roots */
    bool offsets;
    bool ignore_renumbering;
    bool force;
} cli_options;

/* How many functions to give the library between two reports of progress. */
static inline uint32_t cli_step(const cli_options *options)
{
    return 1024 * (options->open.threads ? options->open.threads : 1);
}

/* --seed, or else a short one that differs from run to run. */
uint64_t cli_seed(const cli_options *options);

/*
 * Reads all of a file or pipe ("-" is standard input), and puts a NUL after it. Free `*bytes` after
 * a success. Nothing is saved over that file afterwards.
 */
cli_exit cli_read_all(const char *path, size_t limit, char **bytes, size_t *size);

/* A kind of file that a command makes. */
typedef struct {
    const char *noun;
    const char *mark; /* near the start of each; without --force, no other file is replaced */
    bool (*put)(FILE *out, const void *what); /* false when memory runs out */
} cli_product;

/* By the rules of output/save.h. */
cli_exit cli_save(const char *path, bool force, const cli_product *kind, const void *what);

/* A file that an added module is mapped from. */
typedef struct {
    const char *path;
    struct stat opened;
} cli_added;

typedef struct {
    const char *path;
    smv_file *file;
    char *piped; /* holds the bytes of what could not be mapped */
    struct stat opened;
    ARRAY(cli_added) added;
    const char *mapless; /* the file or the first --with that has no maps, or NULL */
    bool change_shown;   /* the user has been told of any change to the file */
} cli_input;

/* Opens `path` and each --with, or reports why not. Call cli_close() after a success. */
cli_exit cli_open(cli_input *input, const char *path, const cli_options *options);
/* Opens `old`'s files again, and prints nothing. `error` names the file if it is a --with. */
bool cli_reopen(cli_input *input, const cli_input *old, const cli_options *options,
                smv_error *error);

typedef struct {
    file_change worst;
    const char *path; /* of the first file with that change */
    unsigned count;   /* of the files with any change */
} cli_changes;

/* What has happened to its files since they were opened. */
cli_changes cli_find_changes(const cli_input *input);
/*
 * Reports damage that opening stepped over. That is a failure, except in a file that was only found
 * inside the folder or package of a --with.
 */
cli_exit cli_report_problems(const cli_input *input);
/* Returns `result`, but fails if names were left out or a file changed while it was read. */
cli_exit cli_close(cli_input *input, cli_exit result);
/* cli_close() without those checks. */
void cli_release(cli_input *input);

/* Reports why not, if `wanted` names none or several. */
cli_exit cli_find_function(const cli_input *input, const char *wanted, uint32_t *function);

/* The commands, one file each. Their operands have been counted. */
cli_exit cli_browse(const cli_options *options);
cli_exit cli_dump(const cli_options *options);
cli_exit cli_lookup(const cli_options *options);
cli_exit cli_find(const cli_options *options);
cli_exit cli_fields(const cli_options *options);
cli_exit cli_build(const cli_options *options);
cli_exit cli_check(const cli_options *options);
cli_exit cli_verify(const cli_options *options);
cli_exit cli_stats(const cli_options *options);
cli_exit cli_learn(const cli_options *options);
cli_exit cli_worksheet(const cli_options *options);
cli_exit cli_diff(const cli_options *options);
cli_exit cli_explain(const cli_options *options);

#endif
