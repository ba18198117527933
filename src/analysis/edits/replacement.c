#include "analysis/edits/replacement.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/edits/keys.h"
#include "base/search.h"
#include "base/sort.h"
#include "model/file.h"
#include "smview/code.h"

/* JSON's numbers are exact up to here. */
#define MAX_OFFSET ((int64_t)1 << 53)

/* A row of the file. The first of those at an offset counts how many of them the spec has had. */
typedef struct {
    uint64_t offset;
    uint32_t row;
    uint32_t taken;
} own_row;

typedef struct {
    replacement *map;
    const smv_meaning *own;
    const smv_part *part;
    const format *format;
    uint64_t code_size;
    arena *text;
    ARRAY(own_row) by_offset;
    json_t *note_names; /* as keys */
    bool reordered;     /* the rows so far are not the file's, in its order */
} map_reader;

static int compare_own_rows(const void *left, const void *right)
{
    const own_row *a = left, *b = right;
    return a->offset != b->offset ? compare_numbers(a->offset, b->offset)
                                  : compare_numbers(a->row, b->row);
}

static int compare_rows(const void *left, const void *right)
{
    const smv_row *a = left, *b = right;
    return a->offset != b->offset ? compare_numbers(a->offset, b->offset)
                                  : compare_numbers(a->first_use, b->first_use);
}

static bool allow_note(map_reader *r, const char *name)
{
    return json_object_get(r->note_names, name) ||
           json_object_set_new(r->note_names, name, json_null()) == 0;
}

static bool index_own(map_reader *r)
{
    r->note_names = json_object();
    bool done = r->note_names && (!r->format->size_note || allow_note(r, r->format->size_note));
    for (uint32_t i = 0; done && i < r->own->row_count; i++) {
        const smv_row *row = &r->own->rows[i];
        done = ARRAY_PUSH(&r->by_offset, (own_row){row->offset, i, 0});
        for (uint32_t note = 0; done && note < row->note_count; note++)
            done = allow_note(r, r->own->notes[row->first_note + note].name);
    }
    sort_if_needed(r->by_offset.items, r->by_offset.count, sizeof(own_row), compare_own_rows);
    return done;
}

/* Starts `row` as the file's next one at that offset, if there is one. */
static bool start_row(map_reader *r, uint64_t offset, smv_row *row, smv_error *error)
{
    own_row *items = r->by_offset.items;
    uint32_t first, count = r->by_offset.count, own = SMV_NONE;
    SEARCH(first, 0, count, items[first].offset < offset);
    bool known = first < count && items[first].offset == offset;
    if (known && first + items[first].taken < count &&
        items[first + items[first].taken].offset == offset)
        own = items[first + items[first].taken++].row;
    else if (known && !r->part->rows_share_offsets)
        return spec_refuse(error, "offset", "%" PRIu64 " is repeated", offset);
    else if (!known && offset > r->code_size)
        return spec_refuse(error, "offset", "%" PRIu64 " is past the function's %" PRIu64 " bytes",
                           offset, r->code_size);
    r->reordered |= own != r->map->rows.count;
    *row = own == SMV_NONE ? (smv_row){.offset = offset} : r->own->rows[own];
    row->source = NULL;
    return true;
}

static bool read_kind(json_t *object, smv_row *row, smv_error *error)
{
    const char *name = smv_row_kind_name(row->kind);
    if (!spec_string(object, "kind", SPEC_OPTIONAL, &name, error))
        return false;
    for (row->kind = 0; row->kind < SMV_ROW_KIND_COUNT; row->kind++)
        if (strcmp(name, smv_row_kind_name(row->kind)) == 0)
            return true;
    return spec_refuse(error, "kind", "\"%.40s\" is no kind of safepoint, as call and poll are",
                       name);
}

/* Gives `row` its own copy of its notes. Where one is its frame's size, that sets its shift. */
static bool read_notes(map_reader *r, json_t *object, smv_row *row, smv_error *error)
{
    replacement *map = r->map;
    int64_t size = -1;
    if (r->format->size_note &&
        !spec_integer(object, r->format->size_note, SPEC_OPTIONAL, 0, INT32_MAX, &size, error))
        return false;
    uint32_t first = map->notes.count;
    bool sized = false;
    for (uint32_t i = 0; i < row->note_count; i++) {
        smv_note note = r->own->notes[row->first_note + i];
        if (r->format->size_note && strcmp(note.name, r->format->size_note) == 0) {
            size = size < 0 ? (int64_t)note.number : size;
            note.number = (uint64_t)size;
            sized = true;
        }
        if ((note.text && !(note.text = arena_copy(r->text, note.text, strlen(note.text)))) ||
            !ARRAY_PUSH(&map->notes, note))
            return spec_no_memory(error);
    }
    if (size >= 0 && !sized &&
        !ARRAY_PUSH(&map->notes,
                    (smv_note){.name = r->format->size_note, .number = (uint64_t)size}))
        return spec_no_memory(error);
    if (size >= 0)
        row->shift = (int32_t)(map->meaning.frame.size - size);
    row->first_note = first;
    row->note_count = map->notes.count - first;
    return true;
}

static use_reading reading_of(const map_reader *r, uint32_t first, uint32_t count, int32_t shift)
{
    return (use_reading){.target = r->part->target,
                         .frame = &r->map->meaning.frame,
                         .shift = shift,
                         .own = count ? &r->own->uses[first] : NULL,
                         .own_count = count,
                         .out = &r->map->uses};
}

/* A fix that the format could not record must not seem to work. */
static bool read_list(const map_reader *r, const use_reading *reading, json_t *object,
                      smv_role role, smv_error *error)
{
    const smv_role_info *about = smv_role_about(role);
    bool possible = r->own->roles >> role & 1 || r->format->optional_roles >> role & 1;
    if (!possible && json_array_size(json_object_get(object, about->list_key)))
        return spec_refuse(error, about->list_key, "this file's %s maps cannot have such a list",
                           r->part->title);
    return uses_read(reading, object, role, error);
}

static bool read_row(void *context, json_t *object, smv_error *error)
{
    map_reader *r = context;
    smv_row row;
    int64_t offset = 0;
    if (!keys_allow_all(KEYS_OF_ROW, object, r->note_names, error) ||
        !spec_integer(object, "offset", SPEC_REQUIRED, 0, MAX_OFFSET, &offset, error) ||
        !start_row(r, (uint64_t)offset, &row, error))
        return false;
    int64_t line = row.line, end = (int64_t)row.end;
    if (!spec_integer(object, "line", SPEC_OPTIONAL, 0, UINT32_MAX, &line, error) ||
        !spec_integer(object, "end", SPEC_OPTIONAL, offset + 1, MAX_OFFSET, &end, error) ||
        !read_kind(object, &row, error) || !read_notes(r, object, &row, error))
        return false;
    use_reading reading = reading_of(r, row.first_use, row.use_count, row.shift);
    row.first_use = r->map->uses.count;
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++)
        if (!smv_role_about(role)->of_function && !read_list(r, &reading, object, role, error))
            return false;
    row.use_count = r->map->uses.count - row.first_use;
    row.line = (uint32_t)line;
    row.end = (uint64_t)end;
    row.ignored &= !row.use_count && !row.line;
    return ARRAY_PUSH(&r->map->rows, row) || spec_no_memory(error);
}

static bool is_given(json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return value && !json_is_null(value);
}

static bool keep_rows(map_reader *r, smv_error *error)
{
    for (uint32_t i = 0; i < r->own->row_count; i++) {
        smv_row row = r->own->rows[i];
        const uint32_t first = row.first_use;
        row.first_use = r->map->uses.count;
        row.source = NULL;
        if (!read_notes(r, NULL, &row, error))
            return false;
        for (uint32_t n = 0; n < row.use_count; n++) {
            smv_use use = r->own->uses[first + n];
            if (r->format->size_note && use.at.place == SMV_IN_SLOT)
                use.at.shift = row.shift;
            if (!ARRAY_PUSH(&r->map->uses, use))
                return spec_no_memory(error);
        }
        if (!ARRAY_PUSH(&r->map->rows, row))
            return spec_no_memory(error);
    }
    return true;
}

static bool read_rows(map_reader *r, json_t *object, smv_error *error)
{
    if (!is_given(object, "safepoints"))
        return keep_rows(r, error);
    if (json_array_size(json_object_get(object, "safepoints")) > SMV_MAX_ROWS) {
        error_format(error, SMV_TOO_LARGE, "safepoints: the limit is %d", SMV_MAX_ROWS);
        return false;
    }
    if (!index_own(r))
        return spec_no_memory(error);
    if (!spec_list(object, "safepoints", read_row, r, error))
        return false;
    if (r->reordered)
        sort_if_needed(r->map->rows.items, r->map->rows.count, sizeof(smv_row), compare_rows);
    return true;
}

static bool read_function_uses(map_reader *r, json_t *object, smv_error *error)
{
    const smv_meaning *own = r->own;
    use_reading reading = reading_of(r, 0, own->function_use_count, 0);
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        const smv_role_info *about = smv_role_about(role);
        bool given = about->of_function && is_given(object, about->list_key);
        if (given && !read_list(r, &reading, object, role, error))
            return false;
        for (uint32_t i = 0; !given && i < own->function_use_count; i++)
            if (own->uses[i].role == role && !ARRAY_PUSH(&r->map->uses, own->uses[i]))
                return spec_no_memory(error);
    }
    r->map->meaning.function_use_count = r->map->uses.count;
    return true;
}

static bool read_saved(void *context, json_t *object, smv_error *error)
{
    map_reader *r = context;
    smv_saved saved;
    return keys_allow_all(KEYS_OF_SAVED, object, NULL, error) &&
           spec_saved(object, r->part->target.arch, r->own->frame.base, &saved, error) &&
           (ARRAY_PUSH(&r->map->saved, saved) || spec_no_memory(error));
}

static bool read_frame(map_reader *r, json_t *object, smv_error *error)
{
    smv_frame *frame = &r->map->meaning.frame;
    int64_t size = frame->size;
    if (!spec_integer(object, "frame_size", SPEC_OPTIONAL, 0, UINT32_MAX, &size, error))
        return false;
    frame->dynamic &= !is_given(object, "frame_size");
    frame->alias_bias += frame->has_alias ? size - frame->size : 0;
    frame->size = (uint32_t)size;
    for (uint32_t i = 0; !is_given(object, "saved") && i < r->own->saved_count; i++)
        if (!ARRAY_PUSH(&r->map->saved, r->own->saved[i]))
            return spec_no_memory(error);
    return spec_list(object, "saved", read_saved, r, error);
}

bool replacement_read(replacement *map, json_t *object, const smv_file *file, uint32_t function,
                      const smv_meaning *own, arena *text, smv_error *error)
{
    uint64_t size = smv_function_size(file, function);
    map_reader r = {.map = map,
                    .own = own,
                    .part = smv_function_part(file, function),
                    .format = file_unit(file, function)->format,
                    .code_size = size ? size : SMV_MAX_CODE,
                    .text = text};
    map->meaning = *own;
    bool read = read_frame(&r, object, error) && read_function_uses(&r, object, error) &&
                read_rows(&r, object, error);
    json_decref(r.note_names);
    free(r.by_offset.items);
    map->meaning.saved = map->saved.items;
    map->meaning.saved_count = map->saved.count;
    map->meaning.rows = map->rows.items;
    map->meaning.row_count = map->rows.count;
    map->meaning.uses = map->uses.items;
    map->meaning.use_count = map->uses.count;
    map->meaning.notes = map->notes.items;
    return read;
}

void replacement_free(replacement *map)
{
    free(map->saved.items);
    free(map->rows.items);
    free(map->uses.items);
    free(map->notes.items);
}
