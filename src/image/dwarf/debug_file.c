#include "image/dwarf/debug_file.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/error.h"
#include "image/dwarf/debug_sections.h"
#include "image/mapping.h"

enum { MOST_ID_BYTES = 64 };

typedef struct {
    const image *binary;
    debug_file *found;                  /* NULL to stop at the first file that is there */
    const char *link;                   /* the name in .gnu_debuglink, or NULL */
    uint32_t crc;                       /* of the file that has that name */
    char by_id[2 * MOST_ID_BYTES + 32]; /* ".build-id/ab/cdef.debug", or "" */
    struct stat own;
    bool done;
} debug_search;

static bool is_same_build(const debug_search *s, const image *other, span bytes)
{
    span id = s->binary->build_id;
    if (other->container != s->binary->container || !other->linked)
        return false;
    if (id.size && other->build_id.size)
        return id.size == other->build_id.size &&
               span_matches(other->build_id, 0, id.data, id.size);
    return s->link && crc32_z(0, bytes.data, bytes.size) == s->crc;
}

static smv_status open_candidate(const debug_search *s, const char *path, smv_error *error)
{
    debug_file *file = s->found;
    struct stat about;
    file->images.debug_only = true;
    smv_status status = mapping_open(path, &file->bytes, &about, error);
    if (status == SMV_OK)
        status = image_set_open(&file->images, file->bytes, &s->binary->target.arch, error);
    if (status != SMV_OK)
        return error_prefix(error, "the separate debug file is not used");
    const image *other = file->images.images.items[0];
    if (!is_same_build(s, other, file->bytes))
        return error_set(error, SMV_INVALID, "the separate debug file is of another build");
    if (!debug_section_named(other, ".debug_info"))
        return error_set(error, SMV_INVALID, "the separate debug file has no DWARF");
    return SMV_OK;
}

static void close_candidate(debug_file *file)
{
    image_set_close(&file->images);
    mapping_close(file->bytes);
    file->bytes = (span){0};
}

__attribute__((format(printf, 2, 3))) static void try_path(debug_search *s, const char *format, ...)
{
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    struct stat about;
    /* A link often has the name of the file itself, and means the one in another folder. */
    if (s->done || length >= PATH_MAX || stat(path, &about) != 0 || !S_ISREG(about.st_mode) ||
        (about.st_dev == s->own.st_dev && about.st_ino == s->own.st_ino))
        return;
    smv_error error;
    s->done = !s->found || open_candidate(s, path, &error) == SMV_OK;
    if (s->done)
        return;
    close_candidate(s->found);
    strbuf words = strbuf_over(error.message + strlen(error.message),
                               sizeof error.message - strlen(error.message));
    if (words.capacity > 8)
        strbuf_add(&words, ": %s", path);
    if (s->found->refusal.status == SMV_OK)
        s->found->refusal = error;
}

/* `folder` has `length` bytes, with its final slash. */
static void try_beside(debug_search *s, const char *folder, int length)
{
    const char *name = folder + length;
    if (s->binary->container == SMV_MACHO && s->binary->build_id.size) {
        try_path(s, "%s.dSYM/Contents/Resources/DWARF/%s", folder, name);
        try_path(s, "%s.dSYM", folder);
        try_path(s, "%s.dsym", folder);
        try_path(s, "%s.dwarf", folder);
    }
    if (s->link) {
        try_path(s, "%.*s%s", length, folder, s->link);
        try_path(s, "%.*s.debug/%s", length, folder, s->link);
    }
    if (*s->by_id)
        try_path(s, "%.*s%s", length, folder, s->by_id);
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* `path` is absolute, or NULL. */
static void try_roots(debug_search *s, const char *path)
{
    const char *roots = secure_getenv("SMVIEW_DEBUG_DIRS");
    for (roots = roots ? roots : "/usr/lib/debug"; *roots; roots += *roots == ':') {
        int length = (int)strcspn(roots, ":");
        if (length && *s->by_id)
            try_path(s, "%.*s/%s", length, roots, s->by_id);
        if (length && s->link && path)
            try_path(s, "%.*s%.*s%s", length, roots, folder_length(path), path, s->link);
        if (length && s->link)
            try_path(s, "%.*s/%s", length, roots, s->link);
        roots += length;
    }
}

static void read_clues(debug_search *s)
{
    const image_section *section = image_section_named(s->binary, ".gnu_debuglink");
    const char *link = section ? span_string(span_clip(section->bytes, 0, NAME_MAX + 1), 0) : NULL;
    /* The name comes from the file, and must not lead out of the folders that are searched. */
    if (link && *link && !strchr(link, '/')) {
        s->link = link;
        s->crc = span_u32(section->bytes, (strlen(link) + 4) / 4 * 4);
    }
    span id = s->binary->build_id;
    if (s->binary->container != SMV_ELF || id.size < 2 || id.size > MOST_ID_BYTES)
        return;
    strbuf words = STRBUF(s->by_id);
    for (size_t i = 0; i < id.size; i++)
        strbuf_add(&words, "%s%02x", i == 0 ? ".build-id/" : i == 1 ? "/" : "", span_u8(id, i));
    strbuf_put(&words, ".debug");
}

static bool look_for(const image *binary, debug_file *found)
{
    debug_search s = {.binary = binary, .found = found};
    read_clues(&s);
    if (!binary->linked || (!s.link && !binary->build_id.size))
        return false;
    char resolved[PATH_MAX];
    const char *path = binary->inner->set->path;
    const char *real = path && stat(path, &s.own) == 0 ? realpath(path, resolved) : NULL;
    if (real) {
        try_beside(&s, path, folder_length(path));
        try_beside(&s, real, folder_length(real));
    }
    try_roots(&s, real);
    return s.done;
}

bool debug_file_may_exist(const image *binary)
{
    return look_for(binary, NULL);
}

const debug_file *debug_file_of(image *binary)
{
    struct image_inner *inner = binary->inner;
    if (debug_section_named(binary, ".debug_info"))
        return NULL;
    pthread_mutex_lock(&inner->debug_file_lock);
    if (!inner->debug_file && (inner->debug_file = calloc(1, sizeof(debug_file))) &&
        look_for(binary, inner->debug_file))
        inner->debug_file->refusal.status = SMV_OK;
    const debug_file *file = inner->debug_file;
    pthread_mutex_unlock(&inner->debug_file_lock);
    if (!file)
        inner->set->out_of_memory = true;
    return file;
}

image *debug_file_holder(image *binary)
{
    const debug_file *file = debug_file_of(binary);
    return file && file->images.images.count ? file->images.images.items[0] : binary;
}

void image_debug_file_free(debug_file *file)
{
    if (file)
        close_candidate(file);
    free(file);
}
