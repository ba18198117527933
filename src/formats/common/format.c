#include "formats/common/format.h"

#include "base/error.h"

strbuf format_add_fact(smv_part *part, const char *name)
{
    smv_fact *fact = &part->facts[part->fact_count++];
    fact->name = name;
    return STRBUF(fact->value);
}

smv_status format_copy_string(char text[SMV_MAX_NAME], const char *found, smv_error *error)
{
    size_t length = strnlen(found, SMV_MAX_NAME);
    if (length == SMV_MAX_NAME)
        return error_set(error, SMV_TOO_LARGE, "a name is longer than the limit of %d bytes",
                         SMV_MAX_NAME - 1);
    memcpy(text, found, length + 1);
    return SMV_OK;
}

bool format_package_is_in(const char *package, size_t length, const char *outer)
{
    size_t end = strlen(outer);
    return end && end <= length && memcmp(package, outer, end) == 0 &&
           (end == length || package[end] == '.' || package[end] == '/');
}
