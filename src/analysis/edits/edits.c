/* A spec's text, a function at a time. */
#include "smview/edits.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/edits/keys.h"
#include "analysis/edits/matching.h"
#include "analysis/edits/replacement.h"
#include "formats/common/spec_text.h"
#include "smview/map.h"

struct smv_edits {
    smv_map_source source;
    ARRAY(replacement) maps;
    uint32_t *map_of; /* for each function, 1 + the index of its map, or 0 */
    uint32_t function_count;
    arena text;
};

typedef struct {
    smv_edits *edits;
    smv_file *file;
    spec_text text;
    json_t *head; /* the top-level members so far; null stands for the functions */
    uint32_t position;
    matching match;
    smv_map *own;
    uint64_t effort;
} edits_reader;

static bool refuse_new_map(json_t *object, smv_error *error)
{
    bool rows = json_array_size(json_object_get(object, "safepoints"));
    return (!rows && !json_is_number(json_object_get(object, "frame_size"))) ||
           spec_refuse(error, rows ? "safepoints" : "frame_size",
                       "the function has no map in the file, so there is none to replace");
}

static bool read_function(void *context, json_t *object, smv_error *error)
{
    edits_reader *r = context;
    smv_edits *edits = r->edits;
    uint32_t function;
    if (!keys_allow_all(KEYS_OF_FUNCTION, object, NULL, error) ||
        !matching_find(&r->match, object, r->position, &function, error))
        return false;
    if (!smv_function_has_map(r->file, function))
        return refuse_new_map(object, error);
    smv_status status = smv_map_read(r->own, r->file, function, SMV_READ_ROWS);
    r->effort += smv_map_effort(r->own);
    if (status == SMV_NO_MEMORY)
        return spec_no_memory(error);
    /* Its dump is incomplete, so it stays damaged, and is skipped. */
    if (status != SMV_OK)
        return true;
    if (!ARRAY_PUSH(&edits->maps, (replacement){0}))
        return spec_no_memory(error);
    edits->map_of[function] = edits->maps.count;
    return replacement_read(&edits->maps.items[edits->maps.count - 1], object, r->file, function,
                            smv_map_meaning(r->own), &edits->text, error);
}

static smv_status visit_function(void *context)
{
    edits_reader *r = context;
    smv_error *error = r->text.error;
    json_t *function;
    smv_status status = spec_text_value(&r->text, &function);
    if (status == SMV_OK &&
        !spec_element(function, "functions", r->position, read_function, r, error))
        status = error->status;
    json_decref(function);
    r->position++;
    return status == SMV_OK ? smv_file_afford(r->file, r->effort + r->match.effort, error) : status;
}

static bool check_arch(const edits_reader *r, smv_error *error)
{
    const char *name = NULL;
    smv_arch arch;
    if (!spec_string(r->head, "arch", SPEC_OPTIONAL, &name, error))
        return false;
    if (!name)
        return true;
    for (uint32_t i = 0; smv_arch_parse(name, &arch) && i < smv_part_count(r->file); i++)
        if (smv_part_at(r->file, i)->target.arch == arch)
            return true;
    return spec_refuse(error, "arch", "the file is for %s, not \"%.40s\"",
                       smv_arch_name(smv_part_at(r->file, 0)->target.arch), name);
}

static smv_status visit_member(void *context, const char *key)
{
    edits_reader *r = context;
    smv_error *error = r->text.error;
    if (!keys_allow(KEYS_OF_SPEC, key, NULL, error))
        return error->status;
    if (json_object_get(r->head, key))
        return error_set(error, SMV_INVALID, "%s: the key is repeated", key);
    json_t *value = json_null();
    smv_status status = strcmp(key, "functions") == 0
                            ? spec_text_elements(&r->text, visit_function, r)
                            : spec_text_value(&r->text, &value);
    if (status != SMV_OK)
        return status;
    if (json_object_set_new(r->head, key, value) != 0)
        return error_no_memory(error);
    /* At once, as they explain what would go wrong in the functions. */
    return spec_schema(r->head, error) && check_arch(r, error) ? SMV_OK : error->status;
}

static bool read_all(edits_reader *r, span bytes, smv_error *error)
{
    return spec_text_open(&r->text, bytes, error) == SMV_OK &&
           spec_text_members(&r->text, visit_member, r) == SMV_OK &&
           spec_text_close(&r->text) == SMV_OK &&
           (json_object_get(r->head, "functions") ||
            spec_refuse(error, "functions", "is missing")) &&
           matching_finish(&r->match, error);
}

static const smv_meaning *find_map(const void *context, uint32_t function)
{
    const smv_edits *edits = context;
    uint32_t number = function < edits->function_count ? edits->map_of[function] : 0;
    return number ? &edits->maps.items[number - 1].meaning : NULL;
}

static smv_edits *new_edits(uint32_t function_count)
{
    smv_edits *edits = calloc(1, sizeof *edits);
    uint32_t *map_of = calloc((size_t)function_count + 1, sizeof *map_of);
    if (!edits || !map_of) {
        free(edits);
        free(map_of);
        return NULL;
    }
    *edits = (smv_edits){{find_map, edits}, .map_of = map_of, .function_count = function_count};
    return edits;
}

smv_edits *smv_edits_read(smv_file *file, const char *spec, size_t size, smv_error *error)
{
    edits_reader r = {.edits = new_edits(smv_function_count(file)),
                      .file = file,
                      .head = json_object(),
                      .match.file = file,
                      .own = smv_map_new()};
    bool read = r.edits && r.head && r.own
                    ? read_all(&r, (span){(const uint8_t *)spec, size}, error)
                    : spec_no_memory(error);
    json_decref(r.head);
    matching_free(&r.match);
    smv_map_free(r.own);
    if (read)
        return r.edits;
    smv_edits_free(r.edits);
    return NULL;
}

void smv_edits_free(smv_edits *edits)
{
    if (!edits)
        return;
    for (uint32_t i = 0; i < edits->maps.count; i++)
        replacement_free(&edits->maps.items[i]);
    free(edits->maps.items);
    free(edits->map_of);
    arena_free(&edits->text);
    free(edits);
}

const smv_map_source *smv_edits_source(const smv_edits *edits)
{
    return &edits->source;
}
