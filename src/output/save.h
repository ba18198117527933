/*
 * Writing a file that the user names, without losing anything of theirs. A link is followed, a pipe
 * or device is written straight, and a file is replaced in one step with its mode and owner.
 */
#ifndef SMVIEW_OUTPUT_SAVE_H
#define SMVIEW_OUTPUT_SAVE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

typedef enum {
    SAVE_FREE,     /* nothing is there to lose */
    SAVE_REPLACES, /* an ordinary file is there */
    SAVE_RISKY,    /* it needs `force`: a program (see smv_is_replaceable()), terminal or disk */
    SAVE_REFUSED,
} save_outlook;

typedef struct {
    const char *path;
    bool force;
    bool patient; /* waits as long as a pipe's reader takes */
    /* Why it is risky, refused or failed; after a success "", or what the user should know. */
    char said[160];
} save_request;

/* Whether a name ends in ".json" or the like, in either case. */
bool save_has_ending(const char *path, const char *ending);

save_outlook save_look(save_request *request);
/* Writes unless save_look() forbids it. */
bool save_file(save_request *request, const void *bytes, size_t size);

/* Refuses to save over `file` until save_unguard(holder). False when memory runs out. */
bool save_guard(const void *holder, const struct stat *file);
void save_unguard(const void *holder);
/*
 * The same until the program ends, for what is read once and then shown. Threads may call it at
 * the same time as each other, but not as the other functions here.
 */
bool save_guard_for_good(const struct stat *file);

#endif
