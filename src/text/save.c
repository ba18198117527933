#include "text/save.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_and_close(int descriptor, const void *bytes, size_t size)
{
    mode_t mask = umask(0);
    umask(mask);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        return false;
    }
    bool written = fchmod(descriptor, 0666 & ~mask) == 0 && fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

bool save_file(const char *path, const void *bytes, size_t size)
{
    const char *slash = strrchr(path, '/');
    char *temporary;
    if (asprintf(&temporary, "%.*s.smview-XXXXXX", slash ? (int)(slash - path) + 1 : 0, path) < 0)
        return false;
    int descriptor = mkstemp(temporary);
    bool saved =
        descriptor >= 0 && write_and_close(descriptor, bytes, size) && rename(temporary, path) == 0;
    int cause = errno;
    if (!saved && descriptor >= 0)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return saved;
}
