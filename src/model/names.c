/* A function's strings, read and demangled when first asked for. */
#include "model/file.h"

#include "base/error.h"

/* A few bytes can spell a long name, and any number of functions can share it. */
static smv_status afford(smv_file *file, smv_error *error)
{
    if (file->name_bytes <= SMV_FREE_NAME_BYTES + file->size * SMV_NAME_BYTES_PER_BYTE)
        return SMV_OK;
    return error_set(error, SMV_TOO_LARGE,
                     "the names add up to more than the limit of %d times the file, plus %d MiB",
                     SMV_NAME_BYTES_PER_BYTE, SMV_FREE_NAME_BYTES >> 20);
}

static smv_status spell(smv_file *file, uint32_t function, format_string which,
                        char text[SMV_MAX_NAME], smv_error *error)
{
    const format_unit *unit = file_unit(file, function);
    function_names *names = &file->names[function];
    uint8_t bit = (uint8_t)(1U << which);
    if (!(names->charged & bit) && afford(file, error) != SMV_OK) {
        file->failure = *error;
        return error->status;
    }
    text[0] = '\0';
    smv_status status =
        unit->format->string(unit, unit_function(unit, function), which, text, error);
    if (!(names->charged & bit))
        file->name_bytes += strlen(text);
    names->charged |= bit;
    if (status == SMV_NO_MEMORY)
        file->failure = *error;
    else if (status != SMV_OK)
        names->unreadable |= bit;
    return status;
}

static const char *keep(smv_file *file, const char *text)
{
    const char *kept = arena_copy(&file->text, text, strlen(text));
    if (!kept)
        (void)error_no_memory(&file->failure);
    return kept;
}

/* In `text`, unless it is cached already. NULL if it cannot be read. */
static const char *peek(smv_file *file, uint32_t function, format_string which,
                        char text[SMV_MAX_NAME])
{
    const function_names *names = &file->names[function];
    smv_error ignored;
    if (names->strings[which] || names->unreadable >> which & 1)
        return names->strings[which];
    return spell(file, function, which, text, &ignored) == SMV_OK ? text : NULL;
}

/* Caches what peek() gave. */
static const char *cache(smv_file *file, uint32_t function, format_string which, const char *text)
{
    const char **cached = &file->names[function].strings[which];
    if (text && !*cached) {
        /* Neighbours mostly share their file and directory. */
        const char **last = &file->last_read[which];
        if (!*last || strcmp(*last, text) != 0)
            *last = keep(file, text);
        *cached = *last;
    }
    return *cached ? *cached : "";
}

static const char *read_string(smv_file *file, uint32_t function, format_string which)
{
    char text[SMV_MAX_NAME];
    return cache(file, function, which, peek(file, function, which, text));
}

const char *file_peek_name(smv_file *file, uint32_t function, char text[SMV_MAX_NAME])
{
    const char *name = peek(file, function, FORMAT_NAME, text);
    return name ? name : "";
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
    char text[SMV_MAX_NAME], label[SMV_MAX_NAME];
    const char *name = peek(file, function, FORMAT_NAME, text);
    size_t package_length = 0;
    if (name && unit->format->demangle &&
        unit->format->demangle(unit, name, label, &package_length)) {
        names->label =
            strcmp(label, name) == 0 ? cache(file, function, FORMAT_NAME, name) : keep(file, label);
        file->name_bytes += strlen(label);
    }
    names->package_length = names->label && *names->label ? (uint32_t)package_length : 0;
    if (!names->label)
        names->label = cache(file, function, FORMAT_NAME, name);
    return names->label;
}

bool file_leaves_name(const smv_file *file, const char *name)
{
    const format_unit *unit = file->units.items[0];
    char label[SMV_MAX_NAME];
    return file->units.count == 1 &&
           !(unit->format->demangle && unit->format->demangle(unit, name, label, &(size_t){0}));
}

size_t smv_function_package_length(smv_file *file, uint32_t function)
{
    smv_function_label(file, function);
    return file->names[function].package_length;
}

smv_status smv_function_verify_names(smv_file *file, uint32_t function, smv_error *error)
{
    smv_status status = SMV_OK;
    for (format_string which = 0; status == SMV_OK && which <= FORMAT_DIRECTORY; which++) {
        char text[SMV_MAX_NAME];
        if (!file->names[function].strings[which])
            status = spell(file, function, which, text, error);
    }
    return status;
}
