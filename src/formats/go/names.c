#include "formats/go/names.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "formats/go/record.h"

smv_status go_read_string(const go_module *module, const format_function *function,
                          format_string which, char text[SMV_MAX_NAME], smv_error *error)
{
    go_record record = go_record_of(module, function);
    bool wants_name = which == FORMAT_NAME;
    int32_t file = wants_name || !function->size_known ? -1 : go_own_file(&record, function->size);
    char room[SMV_MAX_NAME];
    const char *whole = wants_name   ? go_function_name(&record, room)
                        : file == -1 ? ""
                                     : go_file_name(&record, file);
    if (!whole)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": the %s is outside its table, or longer than "
                         "the limit of %d bytes",
                         record.place.file_offset +
                             go_record_offset(&record, wants_name ? GO_NAME : GO_UNIT),
                         wants_name ? "function's name" : "source file's name", SMV_MAX_NAME - 1);
    /* Go writes paths with slashes on every system. */
    const char *slash = wants_name ? NULL : strrchr(whole, '/');
    if (which == FORMAT_DIRECTORY)
        snprintf(text, SMV_MAX_NAME, "%.*s", slash ? (int)(slash - whole) + (slash == whole) : 0,
                 whole);
    else
        snprintf(text, SMV_MAX_NAME, "%s", slash ? slash + 1 : whole);
    return SMV_OK;
}

/* The compiler's own functions, such as "type:.eq.[2]string", are grouped by their prefix. */
static size_t generated_prefix(const char *name)
{
    static const char *const prefixes[] = {"type:", "type..", "go:"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return strcspn(name, ":.");
    return 0;
}

/* The linker escapes the dots in the last element of an import path, so the next one ends it. */
static size_t import_path_length(const char *name)
{
    size_t end = strcspn(name, "[("), last = end;
    while (last && name[last - 1] != '/')
        last--;
    size_t dot = last + strcspn(name + last, ".");
    return dot < end ? dot : 0;
}

void go_label(const char *name, char label[SMV_MAX_NAME], size_t *package_length)
{
    size_t generated = generated_prefix(name);
    const char *open = strchr(name, '['), *close = strrchr(name, ']');
    *package_length = generated ? generated : import_path_length(name);
    if (!generated && open && close && close > open)
        snprintf(label, SMV_MAX_NAME, "%.*s[...]%s", (int)(open - name), name, close + 1);
    else
        snprintf(label, SMV_MAX_NAME, "%s", name);
}
