#include "output/source.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "base/strbuf.h"
#include "output/save.h"
#include "output/text.h"
#include "smview/types.h"

enum { PATH_TEXT = 2 * SMV_MAX_NAME, TAB_STOP = 4, MOST_SUFFIXES = 64 };

static const char withheld[] = "not shown: no source file's extension, and not under --source";

struct source_cache {
    const char *root;
    char trusted[PATH_MAX]; /* the root, resolved; "" for none */
    char path[PATH_TEXT];   /* as recorded, with forward slashes */
    char *bytes;            /* NULL if that file could not be read */
    ARRAY(uint32_t) line_starts;
    char problem[128];
    char line[SOURCE_MAX_LINE];
};

source_cache *source_new(const char *root)
{
    source_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->root = root;
    if (root && !realpath(root, cache->trusted))
        source_distrust_root(cache);
    return cache;
}

void source_distrust_root(source_cache *cache)
{
    cache->trusted[0] = '\0';
}

void source_free(source_cache *cache)
{
    if (!cache)
        return;
    free(cache->bytes);
    free(cache->line_starts.items);
    free(cache);
}

static bool refuse(source_cache *cache, const char *problem)
{
    snprintf(cache->problem, sizeof cache->problem, "%s", problem);
    free(cache->bytes);
    cache->bytes = NULL;
    return false;
}

/* Ends each line with a NUL, and notes where it starts. */
static bool split_lines(source_cache *cache, uint32_t size)
{
    char *bytes = cache->bytes;
    if (memchr(bytes, '\0', size))
        return refuse(cache, "holds NUL bytes: it is UTF-16, or not text");
    bytes[size] = '\0';
    cache->line_starts.count = 0;
    for (uint32_t at = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; at < size;) {
        if (!ARRAY_PUSH(&cache->line_starts, at))
            return refuse(cache, strerror(ENOMEM));
        uint32_t end = at + (uint32_t)strcspn(bytes + at, "\n");
        bytes[end] = '\0';
        if (end > at && bytes[end - 1] == '\r')
            bytes[end - 1] = '\0';
        at = end + 1;
    }
    return true;
}

/* Compiled languages only: settings, which hold secrets, are often written as scripts. */
static bool has_source_extension(const char *path)
{
    static const char *const known[] = {"cj",   "go",  "ml",    "mli", "mll", "mly",  "re",  "c",
                                        "h",    "cc",  "cpp",   "cxx", "c++", "hh",   "hpp", "hxx",
                                        "m",    "mm",  "s",     "asm", "ll",  "mlir", "y",   "l",
                                        "rs",   "zig", "swift", "d",   "nim", "cr",   "jl",  "hs",
                                        "java", "kt",  "scala", "cs",  "fs",  "dart", "f90"};
    const char *name = strrchr(path, '/') + 1, *dot = strrchr(name, '.');
    for (size_t i = 0; dot && dot > name && i < COUNT_OF(known); i++)
        if (strcasecmp(dot + 1, known[i]) == 0)
            return true;
    return false;
}

static bool is_under_root(const source_cache *cache, const char *path)
{
    size_t length = strlen(cache->trusted);
    return length && strncmp(path, cache->trusted, length) == 0 &&
           (path[length] == '/' || length == 1);
}

static bool load(source_cache *cache, const char *recorded)
{
    char path[PATH_MAX];
    struct stat about;
    if (!realpath(recorded, path) || stat(path, &about) != 0)
        return false;
    if (!is_under_root(cache, path) && !has_source_extension(path))
        return refuse(cache, withheld);
    /* Opening a device or a FIFO could act or wait. */
    if (!S_ISREG(about.st_mode))
        return refuse(cache, "not a regular file");
    if (about.st_size > SOURCE_MAX_FILE) {
        snprintf(cache->problem, sizeof cache->problem, "larger than the limit of %d MiB",
                 SOURCE_MAX_FILE >> 20);
        return false;
    }
    if (!save_guard_for_good(&about))
        return refuse(cache, strerror(ENOMEM));
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (descriptor < 0)
        return refuse(cache, strerror(errno));
    cache->bytes = malloc((size_t)about.st_size + 1);
    ssize_t size = cache->bytes ? read(descriptor, cache->bytes, (size_t)about.st_size) : -1;
    bool loaded = size < 0 ? refuse(cache, strerror(errno)) : split_lines(cache, (uint32_t)size);
    close(descriptor);
    return loaded;
}

static void find(source_cache *cache)
{
    refuse(cache, "not found");
    if (load(cache, cache->path) || !cache->root)
        return;
    /* Start at the longest suffix that is worth trying, and that ".." cannot lead out of DIR. */
    const char *suffix = cache->path + strlen(cache->path);
    for (unsigned steps = 0; suffix > cache->path && steps < MOST_SUFFIXES; suffix--) {
        steps += suffix[-1] == '/';
        if (suffix - cache->path >= 3 && strncmp(suffix - 3, "../", 3) == 0)
            break;
    }
    while (*(suffix += strspn(suffix, "/"))) {
        char path[PATH_TEXT];
        strbuf words = STRBUF(path);
        strbuf_add(&words, "%s/%s", cache->root, suffix);
        if (!words.full && load(cache, path))
            return;
        suffix += strcspn(suffix, "/");
    }
}

static void join(char path[PATH_TEXT], const char *directory, const char *file)
{
    bool absolute = file[0] == '/' || file[0] == '\\' || (file[0] && file[1] == ':');
    strbuf words = strbuf_over(path, PATH_TEXT);
    if (*directory && !absolute)
        strbuf_add(&words, "%s/", directory);
    strbuf_add(&words, "%s", file);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
}

static const char *expand_tabs(source_cache *cache, const char *text)
{
    strbuf words = STRBUF(cache->line);
    for (unsigned column = 0; *text && !words.full;) {
        text_glyph glyph = text_glyph_at(text, false);
        if (*text == '\t') {
            glyph.width = TAB_STOP - column % TAB_STOP;
            strbuf_add(&words, "%*s", (int)glyph.width, "");
        } else {
            strbuf_add(&words, "%.*s", (int)glyph.length, text);
        }
        column += glyph.width;
        text += glyph.length;
    }
    return cache->line;
}

const char *source_line(source_cache *cache, const char *directory, const char *file, uint32_t line)
{
    if (!*file) {
        cache->path[0] = '\0';
        refuse(cache, "no file is recorded");
        return NULL;
    }
    char path[PATH_TEXT];
    join(path, directory, file);
    if (strcmp(path, cache->path) != 0) {
        memcpy(cache->path, path, strlen(path) + 1);
        find(cache);
    }
    if (!cache->bytes)
        return NULL;
    uint32_t count = cache->line_starts.count;
    if (line && line <= count)
        return expand_tabs(cache, cache->bytes + cache->line_starts.items[line - 1]);
    if (line)
        snprintf(cache->problem, sizeof cache->problem, "has only %" PRIu32 " line%s", count,
                 plural(count));
    else
        snprintf(cache->problem, sizeof cache->problem, "no line is recorded");
    return NULL;
}

const char *source_problem(const source_cache *cache)
{
    return cache->problem;
}

bool source_is_withheld(const source_cache *cache)
{
    return !cache->bytes && strcmp(cache->problem, withheld) == 0;
}

const char *source_of_row(source_cache *cache, smv_file *file, uint32_t function,
                          const smv_row *row)
{
    return source_line(cache, smv_function_directory(file, function),
                       row->source ? row->source : smv_function_source(file, function), row->line);
}
