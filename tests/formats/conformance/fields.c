/* The tree of fields: what the panes rely on. */
#include <inttypes.h>
#include <stdlib.h>

#include "conform.h"

typedef struct {
    char text[SMV_PATH_TEXT];
} field_path;

static field_path path_of(const trial *t, uint32_t field)
{
    field_path path;
    smv_map_field_path(t->map, field, path.text);
    return path;
}

/* False if the other checks cannot rely on the tree. */
static bool check_cover(trial *t)
{
    uint64_t bit = 0, bits = (uint64_t)smv_map_size(t->map) * 8;
    for (uint32_t i = 0; i < smv_map_field_count(t->map); i++) {
        const smv_field *field = smv_map_field(t->map, i);
        if (field->bit != bit || (field->leaf && !field->width))
            return expect(t, false, "cover: %s has %" PRIu32 " bits at %" PRIu32 ", after %" PRIu64,
                          path_of(t, i).text, field->width, field->bit, bit);
        bit += field->leaf ? field->width : 0;
    }
    return expect(t, smv_map_error(t->map) ? bit <= bits : bit == bits,
                  "cover: the leaves have %" PRIu64 " bits, and the map %" PRIu64, bit, bits);
}

static void check_value(trial *t, uint32_t index)
{
    const smv_field *field = smv_map_field(t->map, index);
    uint64_t value = 0;
    for (uint32_t i = 0, bit = field->bit; i < field->width && i < 64; i++, bit++)
        value |= (uint64_t)(smv_map_byte(t->map, bit / 8) >> bit % 8 & 1) << i;
    if (field->value != value)
        expect(t, false, "value: %s is not what its bits say", path_of(t, index).text);
}

static void check_words(trial *t, uint32_t index)
{
    smv_description words = {0};
    smv_map_describe(t->map, index, &words);
    /* Damage can leave a name empty, and a summary may be just that name. */
    const char *lacking = !*words.label                 ? "label"
                          : !*words.explanation         ? "explanation"
                          : !*words.summary && !*t->cut ? "summary"
                                                        : NULL;
    if (lacking)
        expect(t, false, "words: %s has no %s", path_of(t, index).text, lacking);
}

/* Whether those bits are one field, or several that follow each other in one branch. */
static bool is_whole_fields(const smv_map *map, uint32_t bit, uint32_t width)
{
    uint32_t first = smv_map_field_within(map, bit, width);
    if (first == SMV_NONE || smv_map_field(map, first)->bit != bit)
        return false;
    uint32_t parent = smv_map_field(map, first)->parent;
    for (uint32_t at = first; at < smv_map_field_count(map); at = smv_map_field(map, at)->end) {
        const smv_field *field = smv_map_field(map, at);
        if (field->parent != parent || field->bit + field->width - bit >= width)
            return field->parent == parent && field->bit + field->width - bit == width;
    }
    return false;
}

static void check_ties(trial *t, uint32_t index)
{
    const smv_field *field = smv_map_field(t->map, index);
    t->seen->links += field->link_width != 0;
    if (field->link_width && !is_whole_fields(t->map, field->link_bit, field->link_width))
        expect(t, false, "link: %s points at %" PRIu32 " bits at %" PRIu32 ", which are no entry",
               path_of(t, index).text, field->link_width, field->link_bit);
    if (field->row != SMV_NONE && field->row >= smv_map_meaning(t->map)->row_count)
        expect(t, false, "row: %s is part of a row that is not there", path_of(t, index).text);
}

static void check_meaning_has_fields(trial *t)
{
    const smv_meaning *meaning = smv_map_meaning(t->map);
    for (uint32_t i = 0; i < meaning->row_count; i++) {
        const smv_row *row = &meaning->rows[i];
        expect(t, is_whole_fields(t->map, row->bit, row->width),
               "row: the bits of +0x%" PRIx64 " are no field", row->offset);
    }
    for (uint32_t i = 0; i < meaning->use_count; i++)
        expect(t, smv_map_leaf_at(t->map, meaning->uses[i].bit) != SMV_NONE,
               "row: no field names location %" PRIu32, i);
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        expect(t, smv_map_leaf_at(t->map, meaning->saved[i].bit) != SMV_NONE,
               "row: no field names saved register %" PRIu32, i);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void check_paths(trial *t, uint32_t count)
{
    field_path *paths = calloc(count + 1, sizeof *paths);
    if (!paths)
        abort();
    for (uint32_t i = 0; i < count; i++)
        paths[i] = path_of(t, i);
    qsort(paths, count, sizeof *paths, compare_paths);
    for (uint32_t i = 1; i < count; i++)
        expect(t, strcmp(paths[i - 1].text, paths[i].text) != 0, "path: two fields are called %s",
               paths[i].text);
    free(paths);
}

void check_fields(trial *t)
{
    if (!check_cover(t))
        return;
    uint32_t count = smv_map_field_count(t->map);
    bool sound = !smv_map_error(t->map);
    t->seen->fields += count;
    for (uint32_t i = 0; i < count; i++) {
        const smv_field *field = smv_map_field(t->map, i);
        expect(t, field->group < SMV_GROUP_COUNT, "group: field %" PRIu32 " has none", i);
        check_words(t, i);
        if (field->leaf)
            check_value(t, i);
        if (sound)
            check_ties(t, i);
    }
    if (sound)
        check_meaning_has_fields(t);
    check_paths(t, count);
}
