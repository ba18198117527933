/* Opening a file: its images, and in each the formats that recognise it. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/value_kinds.h"
#include "model/file.h"
#include "support/error.h"

static void free_unit(format_unit *unit)
{
    unit->format->close(unit);
    free(unit->functions.items);
    free(unit);
}

static smv_status add_unit(smv_file *file, const format *kind, image *binary,
                           const smv_options *options, smv_error *error)
{
    format_unit *unit = calloc(1, sizeof *unit);
    if (!unit)
        return error_no_memory(error);
    unit->format = kind;
    unit->binary = binary;
    unit->options = *options;
    smv_part *part = &unit->part;
    part->format = kind->name;
    part->title = kind->title;
    part->member = binary ? binary->member : NULL;
    part->container = binary ? binary->container : SMV_RAW;
    part->target = binary ? binary->target : options->raw_target;
    part->linked = binary && binary->linked;
    part->editable = !binary || kind->open_raw;
    part->first_function = file->function_count;

    smv_status status =
        binary ? kind->open(unit, error) : kind->open_raw(unit, file->bytes, options, error);
    if (status == SMV_OK && unit->functions.count >= SMV_NONE - file->function_count)
        status = error_set(error, SMV_TOO_LARGE, "too many functions");
    if (status == SMV_OK && !ARRAY_PUSH(&file->units, unit))
        status = error_no_memory(error);
    if (status != SMV_OK) {
        free_unit(unit);
        return status;
    }
    part->function_count = unit->functions.count;
    file->function_count += unit->functions.count;
    return SMV_OK;
}

/* Damage in one member or format must not hide the others, so it becomes a problem. */
static smv_status add_image(smv_file *file, image *binary, const smv_options *options,
                            smv_error *absent, smv_error *error)
{
    for (const format *const *kind = format_registry; *kind; kind++) {
        error->message[0] = '\0';
        smv_status status = add_unit(file, *kind, binary, options, error);
        if (status == SMV_NO_MEMORY)
            return status;
        if (status == SMV_NOT_FOUND && error->message[0] && !binary->member)
            *absent = *error;
        if (status == SMV_OK || status == SMV_NOT_FOUND)
            continue;
        if (binary->member)
            error_prefix(error, "member %s", binary->member);
        if (!ARRAY_PUSH(&file->images.problems, *error))
            return error_no_memory(error);
    }
    return SMV_OK;
}

static smv_status add_images(smv_file *file, const smv_options *options, smv_error *error)
{
    smv_status status = image_set_open(&file->images, file->bytes,
                                       options->has_arch ? &options->arch : NULL, error);
    smv_error absent;
    error_format(&absent, SMV_NOT_FOUND, "no stack maps in this file");
    for (uint32_t i = 0; status == SMV_OK && i < file->images.images.count; i++)
        status = add_image(file, file->images.images.items[i], options, &absent, error);
    if (status != SMV_OK || file->units.count)
        return status;
    *error = file->images.problems.count ? file->images.problems.items[0] : absent;
    return error->status;
}

static smv_status add_bare_map(smv_file *file, const smv_options *options, smv_error *error)
{
    for (const format *const *kind = format_registry; *kind; kind++)
        if ((*kind)->open_raw)
            return add_unit(file, *kind, NULL, options, error);
    return error_set(error, SMV_UNSUPPORTED, "no format reads bare maps");
}

/* `value` is the one format that reads the bytes, or NULL to let the options and the bytes say. */
static smv_file *open_bytes(span bytes, const format *value, const smv_options *options,
                            smv_error *error)
{
    static const smv_options defaults;
    if (!options)
        options = &defaults;
    smv_file *file = calloc(1, sizeof *file);
    if (!file) {
        (void)error_no_memory(error);
        return NULL;
    }
    file->bytes = bytes;
    smv_status status = value          ? add_unit(file, value, NULL, options, error)
                        : options->raw ? add_bare_map(file, options, error)
                                       : add_images(file, options, error);
    if (status == SMV_OK) {
        file->names = calloc((size_t)file->function_count + 1, sizeof *file->names);
        if (file->names)
            return file;
        (void)error_no_memory(error);
    }
    smv_close(file);
    return NULL;
}

smv_file *smv_open_memory(const void *data, size_t size, const smv_options *options,
                          smv_error *error)
{
    return open_bytes((span){data, size}, NULL, options, error);
}

smv_file *smv_explain(const char *kind, const void *input, size_t size, const smv_options *options,
                      smv_error *error)
{
    const format *value;
    if (value_format_for(kind, size, &value, error) != SMV_OK)
        return NULL;
    smv_file *file = open_bytes((span){input, size}, value, options, error);
    if (file)
        file->bytes = (span){NULL, 0};
    return file;
}

const smv_property *smv_properties(const smv_file *file, uint32_t *count)
{
    return value_properties(file->units.items[0], count);
}

static smv_status map_file(int descriptor, span *mapping, smv_error *error)
{
    struct stat about;
    if (descriptor < 0 || fstat(descriptor, &about) != 0)
        return error_set(error, SMV_UNREADABLE, "%s", strerror(errno));
    if (!S_ISREG(about.st_mode))
        return error_set(error, SMV_UNREADABLE, "%s",
                         S_ISDIR(about.st_mode) ? strerror(EISDIR) : "not a regular file");
    if (about.st_size == 0)
        return SMV_OK;
    void *data = mmap(NULL, (size_t)about.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED)
        return error_set(error, SMV_UNREADABLE, "%s", strerror(errno));
    *mapping = (span){data, (size_t)about.st_size};
    return SMV_OK;
}

static void unmap(span mapping)
{
    if (mapping.size)
        munmap((void *)mapping.data, mapping.size);
}

smv_file *smv_open(const char *path, const smv_options *options, smv_error *error)
{
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    span mapping = {NULL, 0};
    smv_status status = map_file(descriptor, &mapping, error);
    if (descriptor >= 0)
        close(descriptor);
    if (status != SMV_OK)
        return NULL;
    smv_file *file = smv_open_memory(mapping.data, mapping.size, options, error);
    if (file)
        file->mapping = mapping;
    else
        unmap(mapping);
    return file;
}

void smv_close(smv_file *file)
{
    if (!file)
        return;
    for (uint32_t i = 0; i < file->units.count; i++)
        free_unit(file->units.items[i]);
    free(file->units.items);
    free(file->names);
    arena_free(&file->text);
    image_set_close(&file->images);
    unmap(file->mapping);
    free(file);
}
