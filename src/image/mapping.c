#include "image/mapping.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"

static smv_status map_file(int descriptor, span *bytes, struct stat *about, smv_error *error)
{
    if (descriptor < 0 || fstat(descriptor, about) != 0)
        return error_set(error, SMV_UNREADABLE, "%s", strerror(errno));
    if (!S_ISREG(about->st_mode))
        return error_set(error, SMV_UNREADABLE, "%s",
                         S_ISDIR(about->st_mode) ? strerror(EISDIR) : "not a regular file");
    if (about->st_size == 0)
        return SMV_OK;
    void *data = mmap(NULL, (size_t)about->st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED)
        return error_set(error, SMV_UNREADABLE, "%s", strerror(errno));
    *bytes = (span){data, (size_t)about->st_size};
    return SMV_OK;
}

smv_status mapping_open(const char *path, span *bytes, struct stat *about, smv_error *error)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    smv_status status = map_file(descriptor, bytes, about, error);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

void mapping_close(span bytes)
{
    if (bytes.size)
        munmap((void *)bytes.data, bytes.size);
}
