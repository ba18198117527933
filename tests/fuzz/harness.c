/* What the targets share, and the functions that the linker's --wrap puts in the product's way. */
#include <errno.h>
#include <jansson.h>
#include <string.h>

#include "base/array.h"
#include "fuzz.h"
#include "output/save.h"
#include "output/text.h"
#include "smview/lookup.h"

static const struct {
    const char *name;
    fuzz_function *run;
} targets[] = {
    {"cangjie", fuzz_binary},      {"map", fuzz_map},      {"llvm", fuzz_binary},
    {"go", fuzz_binary},           {"ocaml", fuzz_binary}, {"commands", fuzz_commands},
    {"demangler", fuzz_demangler}, {"query", fuzz_query},  {"filter", fuzz_filter},
    {"spec", fuzz_spec},           {"value", fuzz_value},  {"spirv", fuzz_spirv},
    {"lesson", fuzz_lesson},       {"keys", fuzz_keys},    {"package", fuzz_binary},
    {"verify", fuzz_verify},       {"edits", fuzz_edits},
};

static unsigned long doomed, allocations_left;
static unsigned out_of_memory;

void fuzz_fail_allocation(unsigned long number)
{
    allocations_left = doomed = number;
    out_of_memory = 0;
}

void fuzz_count_again(void)
{
    allocations_left = doomed;
}

unsigned fuzz_out_of_memory(void)
{
    return out_of_memory;
}

static bool must_fail(void)
{
    if (allocations_left == 0 || --allocations_left)
        return false;
    errno = ENOMEM;
    out_of_memory++;
    return true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return must_fail() ? NULL : __real_##name arguments;                                       \
    }
WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *old, size_t size), (old, size))
WRAP(strdup, (const char *text), (text))
WRAP(strndup, (const char *text, size_t size), (text, size))
WRAP(open_memstream, (char **bytes, size_t *size), (bytes, size))

/* Keys can spell any path, so nothing is written. */
bool __wrap_save_file(save_request *request, const void *bytes, size_t size)
{
    (void)bytes;
    snprintf(request->said, sizeof request->said, "%s", strerror(EROFS));
    return (strlen(request->path) + size) % 4;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, condition);
    abort();
}

fuzz_function *fuzz_start(const char *target)
{
    insist(getenv("FUZZ_SEEDS") && getenv("FUZZ_SAMPLES") && target);
    setenv("LC_ALL", "C.UTF-8", 1);
    text_start();
    json_set_alloc_funcs(__wrap_malloc, free);
    json_object_seed(1);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, target) == 0)
            return targets[i].run;
    fuzz_fail(__FILE__, __LINE__, "the target exists");
}

smv_file *fuzz_open(const char *name)
{
    char path[4096];
    smv_error error;
    snprintf(path, sizeof path, "%s/%s", getenv("FUZZ_SEEDS"), name);
    smv_file *file = smv_open(path, NULL, &error);
    insist(file || out_of_memory);
    return file;
}

char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = __real_malloc(size + 1);
    insist(text);
    if (size)
        memcpy(text, data, size);
    text[size] = '\0';
    return text;
}

void fuzz_touch(const char *text)
{
    insist(text && strlen(text) < SMV_MAX_QUERY_TEXT + 1);
}

FILE *fuzz_memory_stream(char **bytes, size_t *size)
{
    FILE *stream = __real_open_memstream(bytes, size);
    insist(stream);
    return stream;
}
