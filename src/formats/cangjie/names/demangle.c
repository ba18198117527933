#include "formats/cangjie/names/demangle.h"

#include "formats/cangjie/names/legacy.h"
#include "formats/cangjie/names/symbols.h"

static bool read_any_scheme(struct cj_reader *reader)
{
    if (cj_accept_prefix(&reader->input, "_C"))
        return cj_read_symbol(reader);
    if (cj_starts_with(&reader->input, "_ZN"))
        return cj_read_legacy_symbol(reader);
    return cj_read_legacy_generated(reader);
}

bool cj_demangle(const char *name, char *out, size_t capacity, size_t *package_length)
{
    size_t length = strlen(name);
    if (capacity == 0 || length > CJ_MAX_NAME_LENGTH)
        return false;

    /* Kept outside the reader, whose initialiser would clear all of it on every call. */
    struct cj_cursor fragments[CJ_MAX_FRAGMENTS];
    struct cj_reader reader = {
        .input = {name, name + length},
        .label = {.bytes = out,
                  .limit = capacity > CJ_MAX_LABEL_LENGTH ? CJ_MAX_LABEL_LENGTH : capacity - 1},
        .fragments = fragments,
    };
    if (!read_any_scheme(&reader))
        return false;
    out[reader.label.length] = '\0';
    *package_length = reader.label.package_length;
    return true;
}
