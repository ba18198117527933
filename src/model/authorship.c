/* Decides which files may be saved over: never one that could be somebody's program. */
#include <sys/stat.h>

#include "image/elf/write.h"
#include "image/set.h"
#include "model/sources.h"
#include "smview/build.h"

/* A byte order mark may hide a script's first line, and an archive can be all text. */
static bool is_plain_text(span bytes)
{
    if (span_matches(bytes, 0, "#!", 2) || span_matches(bytes, 0, "\xef\xbb\xbf", 3) ||
        image_set_recognise(bytes))
        return false;
    for (size_t at = 0; at < bytes.size; at++) {
        uint8_t byte = span_u8(bytes, at);
        if (byte < ' ' && (byte < '\t' || byte > '\r'))
            return false;
    }
    return true;
}

static bool may_be_executable(const char *path)
{
    struct stat about;
    return stat(path, &about) != 0 || about.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH);
}

smv_status smv_is_replaceable(const char *path, bool *replaceable, smv_error *error)
{
    module_source source = {.path = path};
    smv_status status = sources_map(&source, error);
    if (status != SMV_OK)
        return status;
    span bytes = source.bytes;
    *replaceable =
        !bytes.size || elf_is_written(bytes) || (!may_be_executable(path) && is_plain_text(bytes));
    module_release_bytes(&source);
    return SMV_OK;
}
