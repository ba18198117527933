#include "model/links.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_HOPS = 40 };

static const char *last_step(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool has_name(const file_module *module, const char *name)
{
    for (uint32_t i = 0; i < module->other_names.count; i++)
        if (strcmp(module->other_names.items[i], name) == 0)
            return true;
    return strcmp(module->about.name, name) == 0;
}

static void publish(file_module *module)
{
    module->about.other_names = module->other_names.items;
    module->about.other_name_count = module->other_names.count;
}

static bool add_name(smv_file *file, uint32_t first, const char *name)
{
    const uint8_t *bytes = file->modules.items[first]->source.bytes.data;
    for (uint32_t i = first; i < file->modules.count; i++) {
        file_module *module = file->modules.items[i];
        if (module->source.bytes.data != bytes)
            break;
        if (module->other_names.count == SMV_MAX_OTHER_NAMES || has_name(module, name))
            continue;
        const char *kept = arena_copy(&file->text, name, strlen(name));
        if (!kept || !ARRAY_PUSH(&file->named, i))
            return false;
        if (!ARRAY_PUSH(&module->other_names, kept)) {
            file->named.count--;
            return false;
        }
        publish(module);
    }
    return true;
}

void links_forget_after(smv_file *file, uint32_t count)
{
    while (file->named.count > count) {
        file_module *module = file->modules.items[file->named.items[--file->named.count]];
        module->other_names.count--;
        publish(module);
    }
}

/* Iterates over a source's path and the paths that it links to. */
typedef struct {
    const module_source *source;
    unsigned hops;
    char path[PATH_MAX];
} chain;

/* NULL after the last. */
static const char *next_name(chain *c)
{
    const module_source *source = c->source;
    if (c->hops++ == 0) {
        snprintf(c->path, sizeof c->path, "%s", source->path);
        return last_step(source->member ? source->member : source->path);
    }
    if (source->member || !source->on_disk || c->hops > MOST_HOPS)
        return NULL;
    char target[PATH_MAX];
    ssize_t length = readlink(c->path, target, sizeof target);
    if (length <= 0)
        return NULL;
    size_t kept = target[0] == '/' ? 0 : (size_t)(last_step(c->path) - c->path);
    if (kept + (size_t)length >= sizeof c->path)
        return NULL;
    snprintf(c->path + kept, sizeof c->path - kept, "%.*s", (int)length, target);
    return last_step(c->path);
}

bool links_share_name(const file_module *module, const module_source *source)
{
    chain names = {.source = source};
    for (const char *name; (name = next_name(&names));)
        if (has_name(module, name))
            return true;
    return false;
}

bool links_name_after(smv_file *file, uint32_t module, const module_source *source)
{
    chain names = {.source = source};
    for (const char *name; (name = next_name(&names));)
        if (!add_name(file, module, name))
            return false;
    return true;
}

/* A copy without empty steps, "." and "..", so that one place has one spelling. */
static const char *keep_path(package_links *links, const char *path)
{
    char plain[PATH_MAX];
    size_t length = 0;
    for (size_t step; *(path += strspn(path, "/")); path += step) {
        step = strcspn(path, "/");
        if (step == 2 && strncmp(path, "..", 2) == 0) {
            while (length && plain[--length] != '/')
                continue;
        } else if ((step > 1 || *path != '.') && length + step < sizeof plain) {
            plain[length++] = '/';
            memcpy(plain + length, path, step);
            length += step;
        }
    }
    return arena_copy(&links->text, plain, length);
}

bool links_note(package_links *links, const char *path, const char *target, uint32_t module)
{
    package_entry entry = {keep_path(links, path), target ? keep_path(links, target) : NULL,
                           module};
    return entry.path && (entry.target || !target) && ARRAY_PUSH(&links->entries, entry);
}

static int compare_entries(const void *left, const void *right)
{
    const package_entry *a = left, *b = right;
    return strcmp(a->path, b->path);
}

bool links_follow(package_links *links, smv_file *file)
{
    package_entry *all = links->entries.items;
    uint32_t count = links->entries.count;
    if (count)
        qsort(all, count, sizeof *all, compare_entries);
    for (uint32_t i = 0; i < count; i++) {
        const package_entry *end = &all[i];
        for (unsigned hops = 0; end && end->target && hops < MOST_HOPS; hops++)
            end = bsearch(&(package_entry){.path = end->target}, all, count, sizeof *all,
                          compare_entries);
        if (end && !end->target && !add_name(file, end->module, last_step(all[i].path)))
            return false;
    }
    return true;
}

void links_free(package_links *links)
{
    free(links->entries.items);
    arena_free(&links->text);
}
