/* A real format with one fault added, to show that the checks can fail. */
#include <stdlib.h>

#include "conform.h"

typedef enum { GAP, LINK, VALUE, WORDS, COUNT, LOOKUP, ALLOCATION, CUT } fault;

static const char *const names[] = {"cover", "link",   "value",      "words",
                                    "count", "lookup", "allocation", "cut"};

static fault planted;
static const format *real;
static const map_sink *real_sink;

static smv_status pass_field(void *context, const smv_field *field)
{
    smv_field changed = *field;
    changed.width -= planted == GAP && field->width > 1;
    changed.link_bit += planted == LINK;
    changed.value ^= planted == VALUE;
    return real_sink->field(context, &changed);
}

static smv_status decode(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error)
{
    map_sink changed = *sink;
    changed.field = pass_field;
    real_sink = sink;
    smv_status status = real->decode(unit, function, &changed, error);
    if (planted == CUT && status != SMV_OK)
        *error->message = '\0';
    return status;
}

static bool count_rows(const format_unit *unit, const format_function *function, uint32_t *count)
{
    bool sound = real->count_rows(unit, function, count);
    *count += planted == COUNT;
    return sound;
}

static smv_status pass_use(void *context, const smv_use *use)
{
    smv_use changed = *use;
    changed.at.offset += planted == LOOKUP;
    return real_sink->use(context, &changed);
}

static smv_status find_row(const format_unit *unit, const format_function *function,
                           uint64_t offset, const map_sink *sink, smv_error *error)
{
    map_sink changed = *sink;
    changed.use = pass_use;
    real_sink = sink;
    /* Inside a shared library, and freed again. */
    if (planted == ALLOCATION)
        free(realpath("/", NULL));
    return real->find_row(unit, function, offset, &changed, error);
}

static void describe(const decoded_map *map, const smv_field *field, smv_description *description)
{
    if (planted != WORDS)
        real->describe(map, field, description);
}

bool plant_fault(smv_file *file, const char *name)
{
    static format faulty;
    format_unit *unit = file->units.items[0];
    real = unit->format;
    faulty = *real;
    faulty.decode = decode;
    faulty.count_rows = count_rows;
    faulty.find_row = find_row;
    faulty.describe = describe;
    unit->format = &faulty;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        planted = (fault)i;
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}
