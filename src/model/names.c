/* A function's strings, read and demangled when first asked for. */
#include "model/file.h"

#include <stdlib.h>

#include "base/error.h"

void file_free_names(name_table *names)
{
    for (unsigned kind = 0; kind < NAME_KINDS; kind++)
        free(names->strings[kind]);
    free(names->marks);
}

/* Not realloc(): calloc() leaves the pages of names that are never read untouched. */
static void *extended(const void *items, uint32_t kept, uint32_t count, size_t size)
{
    void *more = calloc((size_t)count + 1, size);
    return more && kept ? memcpy(more, items, kept * size) : more;
}

bool file_extend_names(smv_file *file, uint32_t first)
{
    uint32_t count = file->function_count;
    name_table names = {.marks = extended(file->names.marks, first, count, sizeof(name_marks))};
    bool made = names.marks;
    for (unsigned kind = 0; kind < NAME_KINDS; kind++) {
        names.strings[kind] = extended(file->names.strings[kind], first, count, sizeof(string_id));
        made = made && names.strings[kind];
    }
    file_free_names(made ? &file->names : &names);
    if (made)
        file->names = names;
    return made;
}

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
    name_marks *names = &file->names.marks[function];
    uint8_t bit = (uint8_t)(1U << which);
    if (!(names->charged & bit) && afford(file, error) != SMV_OK) {
        file_fail(file, error);
        return error->status;
    }
    text[0] = '\0';
    smv_status status =
        unit->format->string(unit, unit_function(unit, function), which, text, error);
    if (!(names->charged & bit))
        file->name_bytes += strlen(text);
    names->charged |= bit;
    if (status == SMV_NO_MEMORY)
        file_fail(file, error);
    else if (status != SMV_OK)
        names->unreadable |= bit;
    return status;
}

_Static_assert(SMV_MAX_NAME <= (int)STRING_POOL_BLOCK, "a name fits in a block");

/* Call it with the lock. */
static const char *text_of(const smv_file *file, string_id id)
{
    return id ? string_pool_at(&file->name_text, id) : "";
}

static string_id keep(smv_file *file, const char *text)
{
    string_id kept = string_pool_add(&file->name_text, text);
    if (!kept)
        file_fail(file, &error_out_of_memory);
    return kept;
}

/* Returns the cached string, or else reads it into `text`. NULL if it cannot be read. */
static const char *peek(smv_file *file, uint32_t function, format_string which,
                        char text[SMV_MAX_NAME])
{
    const char *cached = string_pool_at(&file->name_text, file->names.strings[which][function]);
    smv_error ignored;
    if (cached || file->names.marks[function].unreadable >> which & 1)
        return cached;
    return spell(file, function, which, text, &ignored) == SMV_OK ? text : NULL;
}

/* Caches what peek() gave. */
static string_id cache(smv_file *file, uint32_t function, format_string which, const char *text)
{
    string_id *cached = &file->names.strings[which][function];
    if (text && !*cached) {
        /* Neighbours mostly share their file and directory. */
        string_id *last = &file->last_read[which];
        if (!*last || strcmp(text_of(file, *last), text) != 0)
            *last = keep(file, text);
        *cached = *last;
    }
    return *cached;
}

static const char *read_string(smv_file *file, uint32_t function, format_string which)
{
    char text[SMV_MAX_NAME];
    pthread_mutex_lock(&file->lock);
    const char *read =
        text_of(file, cache(file, function, which, peek(file, function, which, text)));
    pthread_mutex_unlock(&file->lock);
    return read;
}

const char *smv_function_peek_name(smv_file *file, uint32_t function, char text[SMV_MAX_NAME])
{
    pthread_mutex_lock(&file->lock);
    const char *name = peek(file, function, FORMAT_NAME, text);
    pthread_mutex_unlock(&file->lock);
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

static string_id read_label(smv_file *file, uint32_t function)
{
    const format_unit *unit = file_unit(file, function);
    char text[SMV_MAX_NAME], readable[SMV_MAX_NAME];
    const char *name = peek(file, function, FORMAT_NAME, text);
    string_id label = 0;
    size_t package_length = 0;
    if (name && unit->format->demangle &&
        unit->format->demangle(unit, name, readable, &package_length)) {
        label = strcmp(readable, name) == 0 ? cache(file, function, FORMAT_NAME, name)
                                            : keep(file, readable);
        file->name_bytes += strlen(readable);
    }
    file->names.marks[function].package_length =
        *text_of(file, label) ? (uint16_t)package_length : 0;
    return label ? label : cache(file, function, FORMAT_NAME, name);
}

const char *smv_function_label(smv_file *file, uint32_t function)
{
    string_id *cached = &file->names.strings[NAME_LABEL][function];
    pthread_mutex_lock(&file->lock);
    /* A label that failed stays absent, or a later package length would not be its own. */
    name_marks *marks = &file->names.marks[function];
    if (!*cached && !(marks->unreadable >> NAME_LABEL & 1))
        *cached = read_label(file, function);
    marks->unreadable |= *cached ? 0 : 1 << NAME_LABEL;
    const char *label = text_of(file, *cached);
    pthread_mutex_unlock(&file->lock);
    return label;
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
    return file->names.marks[function].package_length;
}

smv_origin smv_function_origin(smv_file *file, uint32_t function)
{
    const format_unit *unit = file_unit(file, function);
    const char *label = smv_function_label(file, function);
    if (unit->format->origin)
        return unit->format->origin(unit, label, smv_function_package_length(file, function));
    return strcmp(label, "main") == 0 ? SMV_MAIN : SMV_OWN;
}

smv_status smv_function_verify_names(smv_file *file, uint32_t function, smv_error *error)
{
    smv_status status = SMV_OK;
    pthread_mutex_lock(&file->lock);
    for (format_string which = 0; status == SMV_OK && which <= FORMAT_DIRECTORY; which++) {
        char text[SMV_MAX_NAME];
        if (!file->names.strings[which][function])
            status = spell(file, function, which, text, error);
    }
    pthread_mutex_unlock(&file->lock);
    return status;
}
