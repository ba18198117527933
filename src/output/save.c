#include "output/save.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_LINKS = 40, PATIENCE_MS = 3000 };

typedef struct {
    save_request *request;
    const char *bytes;
    size_t size;
    char path[PATH_MAX]; /* where the links lead */
    bool exists;
    struct stat before;
} job;

/* The functions that return bool leave the cause of a failure in errno. */

static bool write_all(const job *j, int descriptor)
{
    struct pollfd room = {.fd = descriptor, .events = POLLOUT};
    for (size_t done = 0; done < j->size;) {
        ssize_t written = write(descriptor, j->bytes + done, j->size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EAGAIN) {
            return false;
        } else if (poll(&room, 1, j->request->patient ? -1 : PATIENCE_MS) == 0) {
            errno = ETIMEDOUT;
            return false;
        }
    }
    return true;
}

static bool close_after(int descriptor, bool succeeded)
{
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* /dev/stdout leads to such a link, which stands for an open file and not for its name. */
static bool is_descriptor_link(const char *link)
{
    char folder[PATH_MAX + 1];
    struct statfs system;
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(link), link);
    return statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static bool follow_links(job *j, bool *to_descriptor)
{
    char target[PATH_MAX];
    ssize_t length = snprintf(j->path, sizeof j->path, "%s", j->request->path);
    for (int links = 0; length < PATH_MAX && links <= MOST_LINKS; links++) {
        length = readlink(j->path, target, sizeof target);
        *to_descriptor = length > 0 && is_descriptor_link(j->path);
        if (length <= 0 || *to_descriptor)
            return true;
        size_t kept = target[0] == '/' ? 0 : folder_length(j->path);
        length = (ssize_t)kept +
                 snprintf(j->path + kept, sizeof j->path - kept, "%.*s", (int)length, target);
    }
    errno = length < PATH_MAX ? ELOOP : ENAMETOOLONG;
    return false;
}

/* A descriptor of our own is duplicated: that keeps its position, and works for a socket too. */
static int open_stream(const job *j, bool to_descriptor)
{
    char *end;
    struct stat own;
    long number = strtol(j->path + folder_length(j->path), &end, 10);
    if (to_descriptor && !*end && fstat((int)number, &own) == 0 && own.st_dev == j->before.st_dev &&
        own.st_ino == j->before.st_ino)
        return fcntl((int)number, F_DUPFD_CLOEXEC, 0);
    return open(j->path,
                O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY | (j->request->patient ? 0 : O_NONBLOCK));
}

static bool write_stream(const job *j, bool to_descriptor)
{
    int descriptor = open_stream(j, to_descriptor);
    if (descriptor < 0)
        return false;
    void (*before)(int) = signal(SIGPIPE, SIG_IGN);
    bool written = write_all(j, descriptor);
    signal(SIGPIPE, before);
    return close_after(descriptor, written);
}

/* The room is claimed first, so that a full disk leaves the old contents. */
static bool write_in_place(const job *j)
{
    int descriptor = open(j->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool room = !j->size || fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)j->size) == 0 ||
                errno == EOPNOTSUPP;
    return close_after(descriptor, room && write_all(j, descriptor) &&
                                       ftruncate(descriptor, (off_t)j->size) == 0);
}

static bool take_mode_and_owner(const job *j, int descriptor)
{
    mode_t mask = umask(0);
    umask(mask);
    if (!j->exists)
        return fchmod(descriptor, 0666 & ~mask) == 0;
    return fchown(descriptor, j->before.st_uid, j->before.st_gid) == 0 &&
           fchmod(descriptor, j->before.st_mode & 07777) == 0;
}

static bool write_and_rename(const job *j)
{
    char temporary[PATH_MAX + sizeof ".smview-XXXXXX"];
    snprintf(temporary, sizeof temporary, "%.*s.smview-XXXXXX", (int)folder_length(j->path),
             j->path);
    int descriptor = mkostemp(temporary, O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool written =
        write_all(j, descriptor) && take_mode_and_owner(j, descriptor) && fsync(descriptor) == 0;
    if (close_after(descriptor, written) && rename(temporary, j->path) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static bool write_regular(const job *j)
{
    /* A new file would lose the old one's access list. */
    if (j->exists && getxattr(j->path, "system.posix_acl_access", NULL, 0) > 0)
        return write_in_place(j);
    /* Renaming fails for somebody else's file, one in a read-only folder, and a mount point. */
    if (!write_and_rename(j))
        return j->exists && (errno == EPERM || errno == EACCES || errno == EBUSY) &&
               write_in_place(j);
    if (j->exists && j->before.st_nlink > 1)
        snprintf(j->request->said, sizeof j->request->said,
                 "its other hard links still have the old contents");
    return true;
}

bool save_file(save_request *request, const void *bytes, size_t size)
{
    save_outlook outlook = save_look(request);
    if (outlook == SAVE_REFUSED || (outlook == SAVE_RISKY && !request->force))
        return false;
    request->said[0] = '\0';
    job j = {.request = request, .bytes = bytes, .size = size};
    j.exists = stat(request->path, &j.before) == 0;
    bool to_descriptor = false;
    if (follow_links(&j, &to_descriptor) &&
        (to_descriptor || (j.exists && !S_ISREG(j.before.st_mode)) ? write_stream(&j, to_descriptor)
                                                                   : write_regular(&j)))
        return true;
    bool unread = j.exists && S_ISFIFO(j.before.st_mode) && (errno == ENXIO || errno == ETIMEDOUT);
    snprintf(request->said, sizeof request->said, "%s",
             unread ? "nothing reads from that pipe" : strerror(errno));
    return false;
}
