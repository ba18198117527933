/* The sink that keeps what a decoder reports, and the questions that can be asked of it. */
#include "model/map.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"
#include "base/strbuf.h"
#include "model/file.h"

enum { MAX_DEPTH = 16, MAX_BYTES = 1 << 28 };

typedef struct {
    span bytes;
    uint64_t address;
    uint64_t file_offset;
    uint32_t start; /* among the map's bytes */
} piece;

struct smv_map {
    const format_unit *unit;
    const format_function *function;
    uint32_t most_uses, most_fields; /* the first goes for notes too */
    smv_meaning meaning;
    ARRAY(smv_saved) saved;
    ARRAY(smv_row) rows;
    ARRAY(smv_use) uses;
    ARRAY(smv_field) fields;
    uint32_t open_branch;
    uint32_t next_bit; /* the end of the newest leaf */
    ARRAY(piece) pieces;
    uint32_t size;
    ARRAY(smv_note) notes;
    uint32_t notes_taken; /* by the rows so far */
    arena text;
    uint64_t text_size;
    uint64_t hidden_effort;
    const char *last_source;
    map_memo memo;
    smv_error error;
};

static smv_map *new_map(uint32_t most_uses, uint32_t most_fields)
{
    smv_map *map = calloc(1, sizeof *map);
    if (map) {
        map->most_uses = most_uses;
        map->most_fields = most_fields;
    }
    return map;
}

smv_map *smv_map_new(void)
{
    return new_map(SMV_MAX_MAP_USES, SMV_MAX_FIELDS);
}

smv_map *map_new_small(uint32_t most_items)
{
    return new_map(most_items, most_items);
}

static void release_memo(smv_map *map)
{
    if (map->memo.release)
        map->memo.release(map->memo.data);
    map->memo = (map_memo){0};
}

void smv_map_free(smv_map *map)
{
    if (!map)
        return;
    release_memo(map);
    free(map->saved.items);
    free(map->rows.items);
    free(map->uses.items);
    free(map->fields.items);
    free(map->pieces.items);
    free(map->notes.items);
    arena_free(&map->text);
    free(map);
}

static smv_status keep_bytes(void *context, span bytes, uint64_t address, uint64_t file_offset)
{
    smv_map *map = context;
    if (bytes.size > MAX_BYTES - map->size)
        return error_set(&map->error, SMV_TOO_LARGE, "it has more than the limit of %d bytes",
                         MAX_BYTES);
    if (!ARRAY_PUSH(&map->pieces, (piece){bytes, address, file_offset, map->size}))
        return error_no_memory(&map->error);
    map->size += (uint32_t)bytes.size;
    return SMV_OK;
}

static smv_status keep_frame(void *context, const smv_frame *frame)
{
    smv_map *map = context;
    map->meaning.has_frame = true;
    map->meaning.frame = *frame;
    return SMV_OK;
}

static smv_status keep_saved(void *context, const smv_saved *saved)
{
    smv_map *map = context;
    return ARRAY_PUSH(&map->saved, *saved) ? SMV_OK : error_no_memory(&map->error);
}

static smv_status keep_use(void *context, const smv_use *use)
{
    smv_map *map = context;
    if (map->uses.count == map->most_uses) {
        error_format(&map->error, SMV_TOO_LARGE,
                     "its rows name more than the limit of %" PRIu32 " locations", map->most_uses);
        map->error.fault = SMV_FAULT_TOTAL;
        return SMV_TOO_LARGE;
    }
    return ARRAY_PUSH(&map->uses, *use) ? SMV_OK : error_no_memory(&map->error);
}

static smv_status keep_function_use(void *context, const smv_use *use)
{
    smv_map *map = context;
    smv_status status = keep_use(map, use);
    map->meaning.function_use_count = map->meaning.use_count = map->uses.count;
    return status;
}

static smv_status keep_text(smv_map *map, const char *text, const char **kept)
{
    size_t length = strlen(text);
    map->text_size += length;
    if (map->text_size > MAX_BYTES)
        return error_set(&map->error, SMV_TOO_LARGE,
                         "the names in its rows add up to more than the limit of %d bytes",
                         MAX_BYTES);
    *kept = arena_copy(&map->text, text, length);
    return *kept ? SMV_OK : error_no_memory(&map->error);
}

static smv_status keep_note(void *context, const smv_note *note)
{
    smv_map *map = context;
    smv_note kept = *note;
    if (map->notes.count == map->most_uses)
        return error_set(&map->error, SMV_TOO_LARGE,
                         "it has more than the limit of %" PRIu32 " notes", map->most_uses);
    if (note->text && keep_text(map, note->text, &kept.text) != SMV_OK)
        return map->error.status;
    return ARRAY_PUSH(&map->notes, kept) ? SMV_OK : error_no_memory(&map->error);
}

static smv_status keep_row(void *context, const smv_row *row)
{
    smv_map *map = context;
    if (row->source && (!map->last_source || strcmp(map->last_source, row->source) != 0) &&
        keep_text(map, row->source, &map->last_source) != SMV_OK)
        return map->error.status;
    if (!ARRAY_PUSH(&map->rows, *row))
        return error_no_memory(&map->error);
    smv_row *kept = &map->rows.items[map->rows.count - 1];
    kept->source = row->source ? map->last_source : NULL;
    kept->first_use = map->meaning.use_count;
    kept->first_note = map->notes_taken;
    kept->note_count = map->notes.count - map->notes_taken;
    map->notes_taken = map->notes.count;
    map->meaning.use_count = map->uses.count;
    return SMV_OK;
}

static smv_status keep_field(void *context, const smv_field *field)
{
    smv_map *map = context;
    uint32_t index = map->fields.count;
    if (index == map->most_fields)
        return error_set(&map->error, SMV_TOO_LARGE,
                         "it has more than the limit of %" PRIu32 " fields", map->most_fields);
    if (!ARRAY_PUSH(&map->fields, *field))
        return error_no_memory(&map->error);
    map->fields.items[index].parent = map->open_branch;
    map->fields.items[index].end = index + 1;
    map->next_bit = field->bit + (field->leaf ? field->width : 0);
    if (!field->leaf)
        map->open_branch = index;
    return SMV_OK;
}

static void end_branch(void *context)
{
    smv_map *map = context;
    smv_field *branch = &map->fields.items[map->open_branch];
    branch->end = map->fields.count;
    branch->width = map->next_bit - branch->bit;
    map->open_branch = branch->parent;
}

static void add_effort(void *context, uint64_t steps)
{
    ((smv_map *)context)->hidden_effort += steps;
}

smv_status smv_map_read(smv_map *map, const smv_file *file, uint32_t function, smv_depth depth)
{
    map->unit = file_unit(file, function);
    map->function = unit_function(map->unit, function);
    map->meaning = (smv_meaning){0};
    map->saved.count = map->rows.count = map->uses.count = map->fields.count = 0;
    map->open_branch = SMV_NONE;
    map->pieces.count = map->size = map->notes.count = map->notes_taken = 0;
    map->last_source = NULL;
    release_memo(map);
    map->text_size = map->hidden_effort = 0;
    arena_free(&map->text);
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++)
        map->meaning.roles |= (unsigned)map->unit->part.has_role[role] << role;

    map_sink sink = {.context = map,
                     .bytes = keep_bytes,
                     .frame = keep_frame,
                     .saved = keep_saved,
                     .function_use = keep_function_use,
                     .note = keep_note,
                     .use = keep_use,
                     .row = keep_row,
                     .effort = add_effort};
    if (depth == SMV_READ_FIELDS) {
        sink.field = keep_field;
        sink.end_branch = end_branch;
        sink.memo = &map->memo;
    }
    smv_status status = SMV_OK;
    if (map->function->has_map)
        status = map->unit->format->decode(map->unit, map->function, &sink, &map->error);
    map->error.status = status;
    while (map->open_branch != SMV_NONE)
        end_branch(map);

    map->meaning.saved = map->saved.items;
    map->meaning.saved_count = map->saved.count;
    map->meaning.rows = map->rows.items;
    map->meaning.row_count = map->rows.count;
    map->meaning.uses = map->uses.items;
    map->meaning.notes = map->notes.items;
    return status;
}

const smv_error *smv_map_error(const smv_map *map)
{
    return map->error.status == SMV_OK ? NULL : &map->error;
}

const smv_meaning *smv_map_meaning(const smv_map *map)
{
    return &map->meaning;
}

uint64_t smv_map_effort(const smv_map *map)
{
    return map->hidden_effort + map->size + map->uses.count + map->fields.count +
           map->text_size / sizeof(uint64_t);
}

uint32_t smv_map_size(const smv_map *map)
{
    return map->size;
}

/* The piece that holds byte `*index`, or else the last, and the byte's index in it. */
static const piece *piece_of(const smv_map *map, uint32_t *index)
{
    static const piece none;
    if (map->pieces.count == 0)
        return &none;
    uint32_t next;
    SEARCH(next, 1, map->pieces.count, map->pieces.items[next].start <= *index);
    *index -= map->pieces.items[next - 1].start;
    return &map->pieces.items[next - 1];
}

uint8_t smv_map_byte(const smv_map *map, uint32_t index)
{
    const piece *holder = piece_of(map, &index);
    return span_u8(holder->bytes, index);
}

uint64_t smv_map_byte_address(const smv_map *map, uint32_t index)
{
    const piece *holder = piece_of(map, &index);
    return holder->address + index;
}

uint64_t smv_map_byte_file_offset(const smv_map *map, uint32_t index)
{
    const piece *holder = piece_of(map, &index);
    return holder->file_offset + index;
}

uint32_t smv_map_field_count(const smv_map *map)
{
    return map->fields.count;
}

const smv_field *smv_map_field(const smv_map *map, uint32_t field)
{
    return &map->fields.items[field];
}

uint32_t smv_map_leaf_at(const smv_map *map, uint32_t bit)
{
    /* Fields start in bit order, so the last to start at or before `bit` is the innermost. */
    uint32_t at;
    SEARCH(at, 0, map->fields.count, map->fields.items[at].bit <= bit);
    if (at == 0)
        return SMV_NONE;
    const smv_field *field = &map->fields.items[at - 1];
    return field->leaf && bit - field->bit < field->width ? at - 1 : SMV_NONE;
}

uint32_t smv_map_field_within(const smv_map *map, uint32_t bit, uint32_t width)
{
    uint32_t found = smv_map_leaf_at(map, bit);
    for (uint32_t at = found; at != SMV_NONE; at = map->fields.items[at].parent) {
        const smv_field *field = &map->fields.items[at];
        if (field->bit != bit || field->width > width)
            break;
        found = at;
        if (!field->name)
            break;
    }
    return found;
}

const char *smv_map_field_path(const smv_map *map, uint32_t field, char path[SMV_PATH_TEXT])
{
    const smv_field *steps[MAX_DEPTH];
    unsigned depth = 0;
    for (; field != SMV_NONE && depth < MAX_DEPTH; field = map->fields.items[field].parent)
        steps[depth++] = &map->fields.items[field];
    strbuf words = strbuf_over(path, SMV_PATH_TEXT);
    while (depth--) {
        if (steps[depth]->name)
            strbuf_add(&words, "%s%s", steps[depth]->name, depth ? "/" : "");
        else
            strbuf_add(&words, "%" PRIu32 "%s", steps[depth]->number, depth ? "/" : "");
    }
    return path;
}

void smv_map_describe(const smv_map *map, uint32_t field, smv_description *description)
{
    decoded_map decoded = {map->unit, map->function, &map->meaning, map->memo.data};
    description->form = SMV_FORM_NUMBER;
    description->rule = NULL;
    map->unit->format->describe(&decoded, &map->fields.items[field], description);
}
