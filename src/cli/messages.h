/* How a command fails. Whatever can fail in src/cli reports it here, and returns the status. */
#ifndef SMVIEW_CLI_MESSAGES_H
#define SMVIEW_CLI_MESSAGES_H

#include "smview/file.h"

typedef enum {
    CLI_SUCCESS = 0,
    CLI_NO = 1,     /* a sound "no" */
    CLI_FAILED = 2, /* could not do it */
} cli_exit;

/*
 * Prints "smview: " and one line on standard error, all of it escaped, and returns CLI_FAILED.
 * Flush any printer first, so that the message stands where it belongs. For the main thread only.
 */
__attribute__((format(printf, 1, 2), warn_unused_result)) cli_exit cli_fail(const char *format,
                                                                            ...);
/* The same line for a warning, or for anything else that leaves the exit status alone. */
__attribute__((format(printf, 1, 2))) void cli_note(const char *format, ...);

/* The usual wordings of cli_fail(). */
cli_exit cli_fail_memory(void);
/* "PATH: message". SMV_NOT_FOUND is a sound "no", and gives CLI_NO. */
cli_exit cli_fail_file(const char *path, const smv_error *error);
/* "PATH: FUNCTION: message". */
cli_exit cli_fail_function(const char *path, smv_file *file, uint32_t function,
                           const smv_error *error);

/* `path`, or "standard input" for "-". */
const char *cli_path_name(const char *path);

#endif
