/* What stands where a file is to be saved, and whether it may be replaced. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/array.h"
#include "output/save.h"
#include "smview/build.h"

typedef struct {
    const void *holder;
    dev_t device;
    ino_t inode;
} guarded_file;

/* One list for the process, as any screen can save over the file of any other. */
static ARRAY(guarded_file) guarded;

bool save_guard(const void *holder, const struct stat *file)
{
    return !S_ISREG(file->st_mode) ||
           ARRAY_PUSH(&guarded, (guarded_file){holder, file->st_dev, file->st_ino});
}

void save_unguard(const void *holder)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < guarded.count; i++)
        if (guarded.items[i].holder != holder)
            guarded.items[kept++] = guarded.items[i];
    guarded.count = kept;
}

static bool is_guarded(const struct stat *file)
{
    for (uint32_t i = 0; i < guarded.count; i++)
        if (guarded.items[i].device == file->st_dev && guarded.items[i].inode == file->st_ino)
            return true;
    return false;
}

static bool is_guarded_for_good(const struct stat *file)
{
    for (uint32_t i = guarded.count; i--;) {
        const guarded_file *known = &guarded.items[i];
        if (known->holder == &guarded && known->device == file->st_dev &&
            known->inode == file->st_ino)
            return true;
    }
    return false;
}

bool save_guard_for_good(const struct stat *file)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool done = is_guarded_for_good(file) || save_guard(&guarded, file);
    pthread_mutex_unlock(&lock);
    return done;
}

bool save_has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

static save_outlook say(save_request *request, save_outlook outlook, const char *why)
{
    snprintf(request->said, sizeof request->said, "%s", why);
    return outlook;
}

static save_outlook look_at_file(save_request *request, const struct stat *file)
{
    if (is_guarded(file))
        return say(request, SAVE_REFUSED, "it is an open file, which is never written");
    /* The system lets root write anything, but the mode still says what was meant. */
    if (geteuid() == 0 && !(file->st_mode & S_IWUSR))
        return say(request, SAVE_REFUSED, "it is read-only");
    if (faccessat(AT_FDCWD, request->path, W_OK, AT_EACCESS) != 0)
        return say(request, SAVE_REFUSED, errno == EACCES ? "it is read-only" : strerror(errno));
    bool replaceable;
    smv_error error;
    if (smv_is_replaceable(request->path, &replaceable, &error) != SMV_OK)
        return say(request, SAVE_RISKY, "it cannot be read, and may be a program");
    return replaceable ? SAVE_REPLACES
                       : say(request, SAVE_RISKY, "it may be a program that smview did not write");
}

static bool is_terminal(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return false;
    bool terminal = isatty(descriptor);
    close(descriptor);
    return terminal;
}

save_outlook save_look(save_request *request)
{
    struct stat target;
    request->said[0] = '\0';
    if (stat(request->path, &target) != 0)
        return errno == ENOENT ? SAVE_FREE : say(request, SAVE_REFUSED, strerror(errno));
    if (S_ISREG(target.st_mode))
        return look_at_file(request, &target);
    if (S_ISDIR(target.st_mode))
        return say(request, SAVE_REFUSED, "it is a folder, not a regular file");
    if (S_ISBLK(target.st_mode))
        return say(request, SAVE_RISKY, "it is a disk");
    if (S_ISCHR(target.st_mode) && is_terminal(request->path))
        return say(request, SAVE_RISKY, "it is a terminal");
    return SAVE_FREE;
}
