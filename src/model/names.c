/* A function's strings, read and demangled when first asked for. */
#include "model/file.h"

static const char *read_string(smv_file *file, uint32_t function, format_string which)
{
    const char **cached = &file->names[function].strings[which];
    if (*cached)
        return *cached;
    const format_unit *unit = file_unit(file, function);
    char text[SMV_MAX_NAME];
    smv_error ignored;
    if (unit->format->string(unit, unit_function(unit, function), which, text, &ignored) != SMV_OK)
        return "";
    /* Neighbours mostly share their file and directory. */
    const char **last = &file->last_read[which];
    if (!*last || strcmp(*last, text) != 0)
        *last = arena_copy(&file->text, text, strlen(text));
    *cached = *last;
    return *cached ? *cached : "";
}

const char *smv_function_name(smv_file *file, uint32_t function)
{
    return read_string(file, function, FORMAT_NAME);
}

const char *smv_function_source(smv_file *file, uint32_t function)
{
    return read_string(file, function, FORMAT_SOURCE);
}

const char *smv_function_directory(smv_file *file, uint32_t function)
{
    return read_string(file, function, FORMAT_DIRECTORY);
}

const char *smv_function_label(smv_file *file, uint32_t function)
{
    function_names *names = &file->names[function];
    if (names->label)
        return names->label;
    const format_unit *unit = file_unit(file, function);
    const char *name = smv_function_name(file, function);
    char label[SMV_MAX_NAME];
    size_t package_length;
    if (unit->format->demangle && unit->format->demangle(unit, name, label, &package_length))
        names->label =
            strcmp(label, name) == 0 ? name : arena_copy(&file->text, label, strlen(label));
    else
        package_length = 0;
    names->package_length = names->label ? (uint32_t)package_length : 0;
    if (!names->label)
        names->label = name;
    return names->label;
}

size_t smv_function_package_length(smv_file *file, uint32_t function)
{
    smv_function_label(file, function);
    return file->names[function].package_length;
}

smv_status smv_function_verify_names(smv_file *file, uint32_t function, smv_error *error)
{
    const format_unit *unit = file_unit(file, function);
    smv_status status = SMV_OK;
    for (format_string which = 0; status == SMV_OK && which <= FORMAT_DIRECTORY; which++) {
        char text[SMV_MAX_NAME];
        if (!file->names[function].strings[which])
            status = unit->format->string(unit, unit_function(unit, function), which, text, error);
    }
    return status;
}
