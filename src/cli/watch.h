/* A rebuild may truncate or replace a file while it is mapped. That must not end in SIGBUS. */
#ifndef SMVIEW_CLI_WATCH_H
#define SMVIEW_CLI_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

/* From now on, a part of a mapped file that is gone reads as zeros. */
void watch_start(void);
/* Whether that has happened since the last call. */
bool watch_take_fault(void);

typedef enum {
    FILE_UNCHANGED,
    FILE_REPLACED,  /* or removed; what is mapped is still whole */
    FILE_REWRITTEN, /* in place, so what is mapped cannot be trusted */
} file_change;

file_change watch_compare(const char *path, const struct stat *opened);

#endif
