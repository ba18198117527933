/*
 * conform [--plant FAULT] FILE...: holds sound files of any format to the promises of all formats.
 * It prints what it looked at in each, and exits with 1 if a promise is broken.
 * conform --formats: lists the registered formats.
 */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "conform.h"
#include "formats/registry.h"

static void check_bytes(trial *t, span bytes)
{
    smv_error error;
    if (!trial_open(t, bytes, &error)) {
        expect(t, false, "%s", error.message);
        return;
    }
    if (!expect(t, smv_function_count(t->file), "it has no functions")) {
        trial_close(t);
        return;
    }
    tally seen = {0};
    t->seen = &seen;
    check_functions(t, UINT32_MAX);
    trial cut = *t;
    check_cuts(&cut, t->file, bytes);
    t->faults = cut.faults;
    printf("%s %" PRIu64 " maps %" PRIu64 " fields %" PRIu64 " links %" PRIu64 " lookups %" PRIu64
           " damaged-by-cuts %s\n",
           smv_function_part(t->file, 0)->format, seen.maps, seen.fields, seen.links, seen.lookups,
           seen.damaged, t->path);
    t->seen = NULL;
    trial_close(t);
}

static bool conforms(const char *path, const char *planted)
{
    struct stat about;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    size_t size = descriptor >= 0 && fstat(descriptor, &about) == 0 ? (size_t)about.st_size : 0;
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    trial t = {.path = path, .planted = planted, .map = smv_map_new()};
    if (data == MAP_FAILED || !t.map) {
        perror(path);
        exit(2);
    }
    check_bytes(&t, (span){data, size});
    smv_map_free(t.map);
    munmap(data, size);
    close(descriptor);
    return !t.faults;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--formats") == 0) {
        for (const format *const *kind = format_registry; *kind; kind++)
            puts((*kind)->name);
        return 0;
    }
    bool plants = argc > 2 && strcmp(argv[1], "--plant") == 0;
    const char *planted = plants ? argv[2] : NULL;
    int first = plants ? 3 : 1, status = 0;
    if (first >= argc) {
        fputs("usage: conform [--plant FAULT] FILE... | --formats\n", stderr);
        return 2;
    }
    for (int i = first; i < argc; i++)
        status |= !conforms(argv[i], planted);
    return status;
}
