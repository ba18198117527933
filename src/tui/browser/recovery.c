/*
 * A bare map does not say how to read it, so its name does: "LABEL-UNIQUE,TRIPLE,yes|no.map", and
 * before ".map" also ",p:BITS:BITS" for slots of an unusual size.
 */
#include "tui/browser/recovery.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/state_folder.h"

enum { LONGEST_LABEL = 32 };

static struct {
    bool started;
    bool attempted;
    int failure;
} state;

void recovery_start(void)
{
    state.started = true;
}

static int create(const char *label, const smv_options *options)
{
    static const char *const systems[] = {"linux", "windows", "apple"};
    char folder[STATE_PATH], path[2 * STATE_PATH];
    if (!state_path("", true, folder))
        return -1;
    strbuf words = STRBUF(path);
    strbuf_put(&words, folder);
    size_t kept = 0;
    for (; kept < LONGEST_LABEL && label[kept] && !strchr("(<", label[kept]); kept++) {
        unsigned char letter = (unsigned char)label[kept];
        bool plain = (letter < 0x80 && isalnum(letter)) || (letter == '.' && kept);
        strbuf_add(&words, "%c", plain ? letter : '_');
    }
    strbuf_add(&words, "%s-XXXXXX", kept ? "" : "map");
    size_t unique_end = words.length;
    smv_target target = options->raw_target;
    strbuf_add(&words, ",%s-%s,%s", smv_arch_name(target.arch), systems[target.os],
               options->raw_stack_pointers ? "yes" : "no");
    if (target.slot_size != smv_target_of(target.arch, target.os).slot_size)
        strbuf_add(&words, ",p:%d:%d", target.slot_size * 8, target.slot_size * 8);
    strbuf_add(&words, ".map");
    return mkstemps(path, (int)(words.length - unique_end));
}

void recovery_keep(const char *label, const smv_options *options, const uint8_t *bytes, size_t size)
{
    if (!state.started)
        return;
    state.attempted = true;
    int descriptor = create(label, options);
    if (descriptor < 0) {
        state.failure = errno;
        return;
    }
    errno = ENOSPC; /* what a short write means */
    if (write(descriptor, bytes, size) != (ssize_t)size || fsync(descriptor) != 0)
        state.failure = errno;
    close(descriptor);
}

bool recovery_take_attempt(int *failure)
{
    bool attempted = state.attempted;
    *failure = state.failure;
    state.attempted = false;
    state.failure = 0;
    return attempted;
}

typedef struct {
    char name[NAME_MAX + 1];
    char triple[32], columns[4], layout[16];
    struct timespec written;
} kept_map;

static bool read_entry(DIR *folder, const char *name, kept_map *map)
{
    struct stat about;
    *map = (kept_map){0};
    snprintf(map->name, sizeof map->name, "%s", name);
    if (sscanf(name, "%*[^,],%31[a-z0-9_-],%3[a-z],%15[p0-9:]", map->triple, map->columns,
               map->layout) < 2 ||
        fstatat(dirfd(folder), name, &about, 0) != 0)
        return false;
    map->written = about.st_mtim;
    return about.st_size > 0;
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

static void add_for_shell(strbuf *words, const char *text)
{
    for (; *text; text++) {
        unsigned char letter = (unsigned char)*text;
        bool plain = letter >= 0x80 || isalnum(letter) || strchr("/.,:_-", letter);
        strbuf_add(words, "%s%c", plain ? "" : "\\", letter);
    }
}

bool recovery_describe(strbuf *words)
{
    char path[STATE_PATH];
    DIR *folder = state_path("", false, path) ? opendir(path) : NULL;
    if (!folder)
        return false;
    unsigned count = 0;
    kept_map newest, map;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (read_entry(folder, entry->d_name, &map) &&
            (!count++ || is_later(map.written, newest.written)))
            newest = map;
    closedir(folder);
    if (!count)
        return false;
    strbuf_add(words, "Unsaved edits are in a recovery file");
    if (count > 1)
        strbuf_add(words, ", the newest of %u in its folder", count);
    strbuf_add(words, "; delete it when done. To open it: smview --raw --target %s ",
               newest.triple);
    strbuf_add(words, "--stack-pointers=%s%s%s ", newest.columns,
               *newest.layout ? " --data-layout " : "", newest.layout);
    add_for_shell(words, path);
    add_for_shell(words, newest.name);
    return true;
}
