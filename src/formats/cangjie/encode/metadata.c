/* The .cjmetadata section in its 1.x layout: header, descriptors, names, maps and GC flags. */
#include <stdlib.h>

#include "base/cursor.h"
#include "base/error.h"
#include "formats/cangjie/encode/program.h"
#include "formats/common/pool.h"

/* The kinds of data. Each has a mark at its start and one at its end. */
enum { HEADER, VERSION, DESCRIPTORS, DICTIONARIES, STRINGS, MAPS, GC_FLAGS, PADDING, KINDS };

enum {
    HEADER_ENTRIES = 18,
    TABLE_ALIGNMENT = 16,
    /* The runtime expects further offsets in a dictionary of more pieces than this. */
    MOST_PIECES = 1000,
    /* Functions share a dictionary in batches, as those of an object file do. */
    BATCH = MOST_PIECES / CJ_STRINGS,
};

typedef struct {
    const cj_program *program;
    uint32_t batch_count;
    byte_pool *dictionaries;        /* one a batch; a whole string is one piece */
    uint32_t (*pieces)[CJ_STRINGS]; /* by function */
    uint64_t *marks;
} metadata;

static size_t start_mark(unsigned kind)
{
    return (size_t)kind * 2;
}

static size_t end_mark(unsigned kind)
{
    return start_mark(kind) + 1;
}

/* After those of the kinds, each batch has a block of marks. */
enum {
    DICTIONARY_MARK,
    STRING_MARKS, /* by piece; 0 is the empty string */
    DESCRIPTOR_MARKS = STRING_MARKS + 1 + MOST_PIECES,
    MAP_MARKS = DESCRIPTOR_MARKS + BATCH,
    BATCH_MARKS = MAP_MARKS + BATCH,
};

static size_t batch_mark(uint32_t batch, size_t mark)
{
    return start_mark(KINDS) + (size_t)batch * BATCH_MARKS + mark;
}

static size_t function_mark(uint32_t function, size_t first)
{
    return batch_mark(function / BATCH, first + function % BATCH);
}

static void put_header(bit_cursor *cursor, const metadata *m)
{
    /* The tables that are not written are left as HEADER, and listed as empty. */
    static const unsigned entries[HEADER_ENTRIES] = {
        [0] = DESCRIPTORS, [2] = DICTIONARIES, [3] = STRINGS, [4] = MAPS, [14] = GC_FLAGS};
    size_t header = start_mark(HEADER);
    cursor_put(cursor, HEADER, UINT64_C(0x8000000012345678), 64);
    cursor_put_zeros(cursor, HEADER, 32);
    cursor_put_offset(cursor, HEADER, header, end_mark(GC_FLAGS));
    cursor_put(cursor, HEADER, CJ_VERSION_LIST_AT, 32);
    for (unsigned i = 0; i < HEADER_ENTRIES; i++) {
        size_t end = end_mark(entries[i]);
        size_t start = entries[i] == HEADER ? end : start_mark(entries[i]);
        cursor_put_offset(cursor, HEADER, header, start);
        cursor_put_offset(cursor, HEADER, start, end);
    }
    cursor_align(cursor, PADDING, TABLE_ALIGNMENT);
    cursor_put(cursor, HEADER, m->program->metadata_address + m->marks[start_mark(VERSION)], 64);
}

static void put_descriptors(bit_cursor *cursor, const metadata *m)
{
    for (uint32_t i = 0; i < m->program->function_count; i++) {
        const cj_routine *function = &m->program->routines.items[i];
        size_t self = function_mark(i, DESCRIPTOR_MARKS);
        cursor_mark(cursor, self);
        cursor_put_offset(cursor, DESCRIPTORS, self,
                          function->map.size ? function_mark(i, MAP_MARKS) : self);
        cursor_put(cursor, DESCRIPTORS, function->size, 32);
        for (unsigned s = 0; s < CJ_STRINGS; s++)
            cursor_put_offset(cursor, DESCRIPTORS, self,
                              batch_mark(i / BATCH, STRING_MARKS + m->pieces[i][s]));
        cursor_put_offset(cursor, DESCRIPTORS, self, batch_mark(i / BATCH, DICTIONARY_MARK));
        cursor_put_zeros(cursor, DESCRIPTORS, 32); /* no exception table */
    }
}

static void put_dictionaries(bit_cursor *cursor, const metadata *m)
{
    for (uint32_t batch = 0; batch < m->batch_count; batch++) {
        const byte_pool *pieces = &m->dictionaries[batch];
        cursor_align(cursor, PADDING, TABLE_ALIGNMENT);
        cursor_put(cursor, DICTIONARIES, 1, 8); /* compilers put this byte before each */
        cursor_mark(cursor, batch_mark(batch, DICTIONARY_MARK));
        cursor_put(cursor, DICTIONARIES, byte_pool_count(pieces), 32);
        cursor_put(cursor, DICTIONARIES, 8, 32); /* the pieces follow these two words */
        for (uint32_t number = 1; number <= byte_pool_count(pieces); number++) {
            span piece = byte_pool_value(pieces, number);
            cursor_put_bytes(cursor, DICTIONARIES, piece.data, piece.size);
            cursor_put(cursor, DICTIONARIES, ',', 8);
        }
        cursor_put_zeros(cursor, DICTIONARIES, 8);
    }
}

static void put_strings(bit_cursor *cursor, const metadata *m)
{
    for (uint32_t batch = 0; batch < m->batch_count; batch++) {
        for (uint32_t piece = 0; piece <= byte_pool_count(&m->dictionaries[batch]); piece++) {
            cursor_mark(cursor, batch_mark(batch, STRING_MARKS + piece));
            for (uint32_t rest = piece; rest; rest >>= 7) { /* ULEB128 */
                cursor_put(cursor, STRINGS, rest, 7);
                cursor_put(cursor, STRINGS, rest >> 7 != 0, 1);
            }
            cursor_put_zeros(cursor, STRINGS, 8);
        }
    }
}

static void put_maps(bit_cursor *cursor, const metadata *m)
{
    for (uint32_t i = 0; i < m->program->function_count; i++) {
        span map = m->program->routines.items[i].map;
        cursor_mark(cursor, function_mark(i, MAP_MARKS));
        cursor_put_bytes(cursor, MAPS, map.data, map.size);
    }
}

static void put_version(bit_cursor *cursor, const metadata *m)
{
    cursor_put_bytes(cursor, VERSION, m->program->compiler, strlen(m->program->compiler) + 1);
}

static void put_gc_flags(bit_cursor *cursor, const metadata *m)
{
    cursor_put(cursor, GC_FLAGS, 1, 8); /* safepoints */
    cursor_put(cursor, GC_FLAGS, 1, 8); /* barriers */
    cursor_put(cursor, GC_FLAGS, m->program->stack_pointer_columns, 8);
}

static void put_metadata(bit_cursor *cursor, const metadata *m)
{
    static const struct {
        unsigned kind;
        void (*put)(bit_cursor *, const metadata *);
    } parts[] = {
        {HEADER, put_header},
        {DESCRIPTORS, put_descriptors},
        {DICTIONARIES, put_dictionaries},
        {STRINGS, put_strings},
        {MAPS, put_maps},
        {VERSION, put_version},
        {GC_FLAGS, put_gc_flags},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        cursor_align(cursor, PADDING, TABLE_ALIGNMENT);
        cursor_mark(cursor, start_mark(parts[i].kind));
        parts[i].put(cursor, m);
        cursor_mark(cursor, end_mark(parts[i].kind));
    }
}

static smv_status write_metadata(metadata *m, uint8_t **bytes, size_t *size, smv_error *error)
{
    for (uint32_t i = 0; i < m->program->function_count; i++) {
        for (unsigned s = 0; s < CJ_STRINGS; s++) {
            const char *text = m->program->routines.items[i].strings[s];
            if (!byte_pool_enter(&m->dictionaries[i / BATCH], text, strlen(text), &m->pieces[i][s]))
                return error_no_memory(error);
        }
    }
    bit_cursor counter = cursor_counting(m->marks);
    put_metadata(&counter, m);
    if (cursor_size(&counter) > SMV_MAX_BUILT_SECTION)
        return error_set(error, SMV_TOO_LARGE,
                         "functions: their descriptors, names and maps pass the limit of %d MiB",
                         SMV_MAX_BUILT_SECTION >> 20);
    *size = (size_t)cursor_size(&counter);
    *bytes = calloc(*size, 1);
    if (!*bytes)
        return error_no_memory(error);
    bit_cursor writer = cursor_writing(*bytes, *size, m->marks);
    put_metadata(&writer, m);
    return SMV_OK;
}

smv_status cj_write_metadata(const cj_program *program, uint8_t **bytes, size_t *size,
                             smv_error *error)
{
    metadata m = {.program = program, .batch_count = (program->function_count + BATCH - 1) / BATCH};
    m.dictionaries = calloc(m.batch_count, sizeof *m.dictionaries);
    m.pieces = calloc(program->function_count, sizeof *m.pieces);
    m.marks = calloc(batch_mark(m.batch_count, 0), sizeof *m.marks);
    smv_status status = m.dictionaries && m.pieces && m.marks
                            ? write_metadata(&m, bytes, size, error)
                            : (smv_status)error_no_memory(error);
    for (uint32_t batch = 0; m.dictionaries && batch < m.batch_count; batch++)
        byte_pool_free(&m.dictionaries[batch]);
    free(m.dictionaries);
    free(m.pieces);
    free(m.marks);
    return status;
}
