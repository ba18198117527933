/* Choosing the fields of an excerpt. */
#include "teach/quiz/excerpt.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "teach/quiz/fields.h"

/* A table shows its entries, and anything else all of itself. */
static bool shows(const smv_map *map, uint32_t outer, uint32_t inner)
{
    const smv_field *field = smv_map_field(map, outer);
    return inner == outer ||
           (inner > outer && inner < field->end &&
            (field->parent != SMV_NONE || !smv_map_field(map, field_entry(map, inner))->name));
}

bool excerpt_pick(excerpt_choice *choice, const smv_map *map, uint32_t field)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < choice->count; i++)
        if (shows(map, choice->fields[i], field))
            return true;
    for (unsigned i = 0; i < choice->count; i++)
        if (!shows(map, field, choice->fields[i]))
            choice->fields[kept++] = choice->fields[i];
    if (kept == EXCERPT_MAX_FIELDS)
        return false;
    choice->count = kept + 1;
    /* A table's own header comes before its entries. */
    uint32_t key = smv_map_field(map, field)->end;
    for (; kept && smv_map_field(map, choice->fields[kept - 1])->end > key; kept--)
        choice->fields[kept] = choice->fields[kept - 1];
    choice->fields[kept] = field;
    return true;
}

static smv_status parse_bytes(excerpt_choice *choice, const smv_map *map, const char *text,
                              smv_error *error)
{
    char *end;
    unsigned long first = strtoul(text, &end, 10);
    unsigned long last = *end == '-' ? strtoul(end + 1, &end, 10) : first;
    if (*end || last < first || last >= smv_map_size(map) || choice->byte_count)
        return error_set(error, SMV_INVALID,
                         "@bits takes one range of the map's %" PRIu32
                         " bytes, such as 0-2, not '%.40s'",
                         smv_map_size(map), text);
    choice->first_byte = (uint32_t)first;
    choice->byte_count = (uint32_t)(last - first + 1);
    return SMV_OK;
}

smv_status excerpt_parse(excerpt_choice *choice, const smv_map *map, const char *text,
                         smv_error *error)
{
    *choice = (excerpt_choice){0};
    while (*(text += strspn(text, " \t,"))) {
        char path[SMV_PATH_TEXT];
        size_t length = strcspn(text, " \t,");
        snprintf(path, sizeof path, "%.*s", (int)length, text);
        text += length;
        uint32_t field = field_at_path(map, path);
        if (field == SMV_NONE && !isdigit((unsigned char)*path))
            return error_set(error, SMV_INVALID, "there is no field '%.80s'", path);
        if (field == SMV_NONE && parse_bytes(choice, map, path, error) != SMV_OK)
            return error->status;
        if (field != SMV_NONE && !excerpt_pick(choice, map, field))
            return error_set(error, SMV_TOO_LARGE, "@bits takes up to %d fields",
                             EXCERPT_MAX_FIELDS);
    }
    return SMV_OK;
}
