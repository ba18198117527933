/* What the commands share: their options, their messages and their exit statuses. */
#ifndef SMVIEW_CLI_CLI_H
#define SMVIEW_CLI_CLI_H

#include "base/array.h"
#include "cli/watch.h"
#include "smview/map.h"
#include "smview/modules.h"

typedef enum {
    CLI_SUCCESS = 0,
    CLI_NO = 1,     /* a sound "no" */
    CLI_FAILED = 2, /* could not do it */
} cli_exit;

typedef struct {
    char **operands; /* after the command's name */
    int operand_count;
    smv_options open;
    const char *function; /* -f */
    const char *output;   /* -o */
    const char *at;
    const char *source;
    const char *as; /* what a trace calls the file */
    ARRAY(const char *) with;
    bool has_base;
    uint64_t base;
    bool json;
    bool svg;
    bool has_stack_pointers; /* open.raw_stack_pointers was given */
    bool has_target;         /* by --target or --data-layout */
    bool disassemble;
    bool offsets;
    bool force;
} cli_options;

/* Prints "smview: " and one line on standard error, all of it escaped. Returns CLI_FAILED. */
__attribute__((format(printf, 1, 2))) cli_exit cli_complain(const char *format, ...);
/* `path`, or "standard input" for "-". */
const char *cli_path_name(const char *path);
/* Prints "smview: PATH: message". Returns CLI_NO for SMV_NOT_FOUND, otherwise CLI_FAILED. */
cli_exit cli_report(const char *path, const smv_error *error);
/* The same for a fault in one function, which it names. Returns CLI_FAILED. */
cli_exit cli_report_function(const char *path, smv_file *file, uint32_t function,
                             const smv_error *error);

/*
 * All of a file or pipe ("-" is standard input), with a NUL after it. NULL after complaining.
 * Nothing is saved over that file afterwards.
 */
char *cli_read_all(const char *path, size_t limit, size_t *size);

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
/* The same without a word. `error` names the file if that is not `old`'s own. */
bool cli_reopen(cli_input *input, const cli_input *old, const cli_options *options,
                smv_error *error);
/* The worst that has become of its files since they were opened. */
file_change cli_change(const cli_input *input);
/* The same, with the path of that file. */
file_change cli_find_change(const cli_input *input, const char **path);
/* Reports damage that opening stepped over: CLI_FAILED unless all was merely found in a --with. */
cli_exit cli_report_problems(const cli_input *input);
/* Returns `result`, or CLI_FAILED after saying that names were lost along the way. */
cli_exit cli_close(cli_input *input, cli_exit result);
/* cli_close() without a word. */
void cli_release(cli_input *input);

/* The commands, one file each. Their operands have been counted. */
cli_exit cli_browse(const cli_options *options);
cli_exit cli_dump(const cli_options *options);
cli_exit cli_lookup(const cli_options *options);
cli_exit cli_fields(const cli_options *options);
cli_exit cli_build(const cli_options *options);
cli_exit cli_check(const cli_options *options);
cli_exit cli_stats(const cli_options *options);
cli_exit cli_learn(const cli_options *options);
cli_exit cli_diff(const cli_options *options);
cli_exit cli_explain(const cli_options *options);

#endif
