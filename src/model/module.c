/* Making a module: its images, and in each the formats that recognise it. */
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/registry.h"
#include "image/mapping.h"
#include "model/file.h"

static void free_unit(format_unit *unit)
{
    unit->format->close(unit);
    free(unit->functions.items);
    free(((open_unit *)unit)->by_address.order);
    free(unit);
}

/* The module that is being opened. */
static file_module *last_module(const smv_file *file)
{
    return file->modules.items[file->modules.count - 1];
}

static smv_status add_unit(smv_file *file, const format *kind, image *binary,
                           const smv_options *options, smv_error *error)
{
    open_unit *opened = calloc(1, sizeof *opened);
    if (!opened)
        return error_no_memory(error);
    format_unit *unit = &opened->unit;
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
    part->has_target = true;
    part->editable = kind->encode;
    part->bit_packed = kind->bit_packed;
    part->first_function = file->function_count;

    smv_status status = binary
                            ? kind->open(unit, error)
                            : kind->open_raw(unit, last_module(file)->source.bytes, options, error);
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
        if (!ARRAY_PUSH(&last_module(file)->images.problems, *error))
            return error_no_memory(error);
    }
    return SMV_OK;
}

static smv_status add_images(smv_file *file, const smv_options *options, bool *foreign,
                             smv_error *error)
{
    file_module *module = last_module(file);
    image_set *set = &module->images;
    if (module->source.on_disk && !module->source.member)
        set->path = module->source.path;
    smv_status status =
        image_set_open(set, module->source.bytes, options->has_arch ? &options->arch : NULL, error);
    *foreign = status == SMV_UNSUPPORTED || (status == SMV_INVALID && options->has_arch);
    smv_error absent;
    error_format(&absent, SMV_NOT_FOUND, "no stack maps in this file");
    for (uint32_t i = 0; status == SMV_OK && i < set->images.count; i++)
        status = add_image(file, set->images.items[i], options, &absent, error);
    if (status != SMV_OK || file->units.count > module->about.first_part)
        return status;
    *error = set->problems.count ? set->problems.items[0] : absent;
    return error->status;
}

static smv_status add_bare_map(smv_file *file, const smv_options *options, smv_error *error)
{
    const format *kind;
    smv_status status = format_for_bare_maps(options->raw_format, &kind, error);
    return status == SMV_OK ? add_unit(file, kind, NULL, options, error) : status;
}

/* Starts each of a module's problems with where the module is, unless it is the file itself. */
static void place_problems(file_module *module)
{
    const module_source *source = &module->source;
    char text[sizeof module->images.problems.items->message];
    strbuf place = STRBUF(text);
    if (source->added)
        strbuf_add(&place, "%s", source->path);
    if (source->member)
        strbuf_add(&place, "%smember %s", source->added ? ": " : "", source->member);
    for (uint32_t i = 0; place.length && i < module->images.problems.count; i++)
        error_prefix(&module->images.problems.items[i], "%s", text);
}

/* A member of an archive in a package is named as linkers do: "libs/libfoo.a(foo.o)". */
static const char *name_part(smv_file *file, const char *outer, const char *inner)
{
    char name[SMV_MAX_NAME];
    if (!inner)
        return outer;
    snprintf(name, sizeof name, "%s(%s)", outer, inner);
    return arena_copy(&file->text, name, strlen(name));
}

static bool describe(smv_file *file, file_module *module)
{
    smv_module *about = &module->about;
    module_source *source = &module->source;
    about->path = source->path = arena_copy(&file->text, source->path, strlen(source->path));
    if (module->images.path)
        module->images.path = about->path;
    if (source->member)
        about->member = arena_copy(&file->text, source->member, strlen(source->member));
    if (!about->path || (source->member && !about->member))
        return false;
    source->member = about->member;
    const char *whole = about->member ? about->member : about->path, *slash = strrchr(whole, '/');
    about->name = slash ? slash + 1 : whole;
    about->part_count = file->units.count - about->first_part;
    about->function_count = file->function_count - about->first_function;
    about->added = source->added;

    const image *binary = file->units.items[about->first_part]->binary;
    if (binary) {
        about->soname = binary->soname;
        about->build_id = binary->build_id.size ? binary->build_id.data : NULL;
        about->build_id_size = binary->build_id.size;
        about->lowest_address = binary->lowest_address;
    }
    for (uint32_t i = about->first_part; about->member && i < file->units.count; i++) {
        smv_part *part = &file->units.items[i]->part;
        part->member = name_part(file, about->member, part->member);
        if (!part->member)
            return false;
    }
    place_problems(module);
    return true;
}

smv_status module_add(smv_file *file, const module_source *source, const format *value,
                      const smv_options *options, bool *foreign, smv_error *error)
{
    *foreign = false;
    file_module *module = calloc(1, sizeof *module);
    if (!module || !ARRAY_PUSH(&file->modules, module)) {
        free(module);
        module_release_bytes(source);
        return error_no_memory(error);
    }
    module->source = *source;
    module->about.first_part = file->units.count;
    module->about.first_function = file->function_count;
    file->size += source->bytes.size;
    smv_status status = value          ? add_unit(file, value, NULL, options, error)
                        : options->raw ? add_bare_map(file, options, error)
                                       : add_images(file, options, foreign, error);
    if (status == SMV_OK && !describe(file, module))
        status = error_no_memory(error);
    if (status != SMV_OK)
        module_drop_after(file, file->modules.count - 1);
    return status;
}

void module_release_bytes(const module_source *source)
{
    if (source->owner == BYTES_MAPPED)
        mapping_close(source->bytes);
    else if (source->owner == BYTES_ALLOCATED)
        free((void *)source->bytes.data);
}

void module_drop_after(smv_file *file, uint32_t count)
{
    for (; file->modules.count > count; file->modules.count--) {
        file_module *module = last_module(file);
        while (file->units.count > module->about.first_part)
            free_unit(file->units.items[--file->units.count]);
        file->function_count = module->about.first_function;
        file->size -= module->source.bytes.size;
        image_set_close(&module->images);
        module_release_bytes(&module->source);
        free(module->other_names.items);
        free(module);
    }
}
