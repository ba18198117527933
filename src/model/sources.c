#include "model/sources.h"

#include "base/error.h"
#include "image/archive/package.h"
#include "image/mapping.h"
#include "image/set.h"
#include "model/links.h"

sources_mark sources_mark_of(const smv_file *file)
{
    return (sources_mark){file->modules.count, file->problems.count, file->named.count};
}

void sources_undo(smv_file *file, sources_mark mark)
{
    links_forget_after(file, mark.names);
    module_drop_after(file, mark.modules);
    file->problems.count = mark.problems;
}

static smv_status afford_one_more(const smv_file *file, smv_error *error)
{
    if (file->modules.count + file->problems.count < SMV_MAX_MODULES)
        return SMV_OK;
    return error_set(error, SMV_TOO_LARGE, "more binaries than the limit of %d", SMV_MAX_MODULES);
}

smv_status sources_step_over(search *s, const module_source *source, bool foreign, smv_error *error)
{
    if (error->status == SMV_NO_MEMORY)
        return SMV_NO_MEMORY;
    if (foreign && error->status == SMV_INVALID)
        s->other_arch = true;
    if (foreign || error->status == SMV_NOT_FOUND)
        return SMV_OK;
    if (afford_one_more(s->file, error) != SMV_OK)
        return error->status;
    if (source->member)
        error_prefix(error, "member %s", source->member);
    if (source->added)
        error_prefix(error, "%s", source->path);
    file_problem problem = {*error, module_place(source)};
    return ARRAY_PUSH(&s->file->problems, problem) ? SMV_OK : error_no_memory(error);
}

smv_status sources_none(const search *s, const char *what, smv_error *error)
{
    if (s->other_arch)
        return error_set(error, SMV_NOT_FOUND, "no stack maps for %s in this %s",
                         smv_arch_name(s->options.arch), what);
    return error_set(error, SMV_NOT_FOUND, "no stack maps in this %s", what);
}

/* A package often holds the very file that is open. Adding it again would double every answer. */
static uint32_t find_original(const smv_file *file, const module_source *source)
{
    for (uint32_t i = 0; source->added && i < file->modules.count; i++) {
        const file_module *module = file->modules.items[i];
        if (module->source.bytes.size == source->bytes.size && links_share_name(module, source) &&
            span_matches(module->source.bytes, 0, source->bytes.data, source->bytes.size))
            return i;
    }
    return SMV_NONE;
}

static bool is_damage(smv_status status, bool foreign)
{
    return status != SMV_OK && status != SMV_NOT_FOUND && !foreign;
}

/* A module for each slice of a universal file. The first owns the bytes, as it is freed last. */
static smv_status add_slices(search *s, const module_source *source, bool *foreign,
                             smv_error *error)
{
    module_source borrowed = *source;
    borrowed.owner = BYTES_BORROWED;
    smv_options options = s->options;
    options.has_arch = true;
    uint32_t first = s->file->modules.count;
    error_format(error, SMV_UNSUPPORTED, "no supported slice in this universal file");
    *foreign = true;
    for (options.arch = 0; options.arch < SMV_ARCH_COUNT; options.arch++) {
        smv_error said;
        bool absent;
        smv_status status = module_add(s->file, &borrowed, NULL, &options, &absent, &said);
        if (status == SMV_NO_MEMORY ||
            (status != SMV_OK && !absent && !is_damage(error->status, *foreign))) {
            *error = said;
            *foreign = false;
        }
    }
    if (s->file->modules.count == first) {
        module_release_bytes(source);
        return error->status;
    }
    s->file->modules.items[first]->source.owner = source->owner;
    return sources_step_over(s, source, *foreign, error);
}

/* `*module` becomes the first module that has these bytes. */
static smv_status add_binary(search *s, const module_source *source, uint32_t *module,
                             bool *foreign, smv_error *error)
{
    smv_status status = afford_one_more(s->file, error);
    *module = find_original(s->file, source);
    if (status != SMV_OK || *module != SMV_NONE) {
        module_release_bytes(source);
    } else {
        bool all_slices = (source->added || source->member) && !s->options.has_arch &&
                          universal_recognise(source->bytes);
        *module = s->file->modules.count;
        status = all_slices ? add_slices(s, source, foreign, error)
                            : module_add(s->file, source, NULL, &s->options, foreign, error);
    }
    s->found |= status == SMV_OK;
    if (status == SMV_OK && !links_name_after(s->file, *module, source))
        return error_no_memory(error);
    return status;
}

typedef struct {
    search inner;
    module_source package;
    package_links links;
} unpacking;

static smv_status take_member(void *context, const char *member, span bytes, smv_error *error)
{
    unpacking *u = context;
    module_source source = u->package;
    source.member = member;
    source.bytes = bytes;
    source.owner = BYTES_ALLOCATED;
    bool foreign = false;
    uint32_t module;
    if (add_binary(&u->inner, &source, &module, &foreign, error) != SMV_OK)
        return sources_step_over(&u->inner, &source, foreign, error);
    return links_note(&u->links, member, NULL, module) ? SMV_OK : error_no_memory(error);
}

static smv_status take_link(void *context, const char *member, const char *target, smv_error *error)
{
    unpacking *u = context;
    return links_note(&u->links, member, target, SMV_NONE) ? SMV_OK : error_no_memory(error);
}

static smv_status take_damage(void *context, const char *member, smv_error *error)
{
    unpacking *u = context;
    module_source source = u->package;
    source.member = member;
    return sources_step_over(&u->inner, &source, false, error);
}

static smv_status add_package(search *s, const module_source *source, bool *foreign,
                              smv_error *error)
{
    unpacking u = {.inner = {.file = s->file, .options = s->options}, .package = *source};
    sources_mark mark = sources_mark_of(s->file);
    package_visitor visitor = {&u, take_member, take_link, take_damage};
    smv_status status = package_walk(source->bytes, &visitor, error);
    module_release_bytes(source);
    if (status == SMV_OK && !links_follow(&u.links, s->file))
        status = error_no_memory(error);
    links_free(&u.links);
    *foreign = status == SMV_UNSUPPORTED;
    if (status == SMV_OK && !u.inner.found) {
        if (s->file->problems.count == mark.problems) {
            status = sources_none(&u.inner, "package", error);
        } else if (!source->added) {
            *error = s->file->problems.items[mark.problems].error;
            status = error->status;
        }
    }
    if (status != SMV_OK)
        sources_undo(s->file, mark);
    s->found |= status == SMV_OK && u.inner.found;
    s->other_arch |= u.inner.other_arch;
    return status;
}

smv_status sources_add_bytes(search *s, const module_source *source, bool *foreign,
                             smv_error *error)
{
    uint32_t module;
    *foreign = false;
    return !s->options.raw && package_recognise(source->bytes)
               ? add_package(s, source, foreign, error)
               : add_binary(s, source, &module, foreign, error);
}

smv_status sources_map(module_source *source, smv_error *error)
{
    source->owner = BYTES_MAPPED;
    source->on_disk = true;
    struct stat about = {0};
    smv_status status = mapping_open(source->path, &source->bytes, &about, error);
    source->device = about.st_dev;
    source->inode = about.st_ino;
    return status;
}

static uint32_t find_open(const smv_file *file, const module_source *source)
{
    for (uint32_t i = 0; i < file->modules.count; i++) {
        const module_source *other = &file->modules.items[i]->source;
        if (other->on_disk && other->device == source->device && other->inode == source->inode)
            return i;
    }
    return SMV_NONE;
}

smv_status sources_add_file(search *s, module_source *source, bool *foreign, smv_error *error)
{
    *foreign = false;
    smv_status status = sources_map(source, error);
    if (status != SMV_OK)
        return status;
    uint32_t module = find_open(s->file, source);
    if (module == SMV_NONE)
        return sources_add_bytes(s, source, foreign, error);
    module_release_bytes(source);
    s->found = true;
    /* A package's name is none of its members'. */
    if (smv_module_at(s->file, module)->member || links_name_after(s->file, module, source))
        return SMV_OK;
    return error_no_memory(error);
}
