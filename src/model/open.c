/* The life of an smv_file: opening it, adding modules to it, and closing it. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/parallel.h"
#include "model/sources.h"
#include "values/kinds.h"

static search begin(const smv_options *options, smv_error *error)
{
    search s = {.file = malloc(sizeof(smv_file))};
    if (options)
        s.options = *options;
    unsigned threads = s.options.threads ? s.options.threads : 1;
    if (s.file)
        *s.file =
            (smv_file){.threads = threads < PARALLEL_MAX_THREADS ? threads : PARALLEL_MAX_THREADS,
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    else
        (void)error_no_memory(error);
    return s;
}

static smv_file *finish(smv_file *file, smv_status status, smv_error *error)
{
    if (status == SMV_OK && !file_extend_names(file, 0))
        status = error_no_memory(error);
    if (status == SMV_OK)
        return file;
    smv_close(file);
    return NULL;
}

smv_file *smv_open(const char *path, const smv_options *options, smv_error *error)
{
    search s = begin(options, error);
    module_source source = {.path = path};
    bool foreign;
    return s.file ? finish(s.file, sources_add_file(&s, &source, &foreign, error), error) : NULL;
}

smv_file *smv_open_empty(smv_error *error)
{
    return begin(NULL, error).file;
}

smv_file *smv_open_memory(const void *data, size_t size, const smv_options *options,
                          smv_error *error)
{
    search s = begin(options, error);
    module_source source = {.path = "", .bytes = {data, size}};
    bool foreign;
    return s.file ? finish(s.file, sources_add_bytes(&s, &source, &foreign, error), error) : NULL;
}

smv_file *smv_explain(const char *kind, const void *input, size_t size, const smv_options *options,
                      smv_error *error)
{
    const format *value;
    if (value_format_for(kind, size, &value, error) != SMV_OK)
        return NULL;
    search s = begin(options, error);
    module_source source = {.path = "", .bytes = {input, size}};
    bool foreign;
    if (!s.file ||
        !finish(s.file, module_add(s.file, &source, value, &s.options, &foreign, error), error))
        return NULL;
    /* The caller need not keep its input. */
    s.file->modules.items[0]->source.bytes = (span){NULL, 0};
    s.file->size = 0;
    return s.file;
}

const smv_property *smv_properties(const smv_file *file, uint32_t *count)
{
    return value_properties(file->units.items[0], count);
}

smv_status smv_add_modules(smv_file *file, const char *path, const smv_options *options,
                           smv_error *error)
{
    search s = {.file = file};
    module_source source = {.path = path, .added = true};
    if (options)
        s.options = *options;
    s.options.raw = false;
    sources_mark mark = sources_mark_of(file);
    uint32_t first = file->function_count;
    struct stat about;
    bool foreign;
    smv_status status = stat(path, &about) == 0 && S_ISDIR(about.st_mode)
                            ? sources_add_folder(&s, path, error)
                            : sources_add_file(&s, &source, &foreign, error);
    if (status == SMV_OK && !file_extend_names(file, first))
        status = error_no_memory(error);
    if (status != SMV_OK)
        sources_undo(file, mark);
    return status;
}

void smv_close(smv_file *file)
{
    if (!file)
        return;
    module_drop_after(file, 0);
    free(file->modules.items);
    free(file->problems.items);
    free(file->named.items);
    free(file->units.items);
    file_free_names(&file->names);
    arena_free(&file->text);
    string_pool_free(&file->name_text);
    free(file);
}
