/*
 * The other encodings that `stats` measures, read back as doc/guide/stats.md describes them.
 * RECODE_FILES may name more files to try, with spaces between.
 */
#include "lib/unit.h"

#include <stdio.h>
#include <string.h>

#include "formats/cangjie/encode/numbers.h"
#include "formats/cangjie/encode/recode.h"
#include "formats/cangjie/map/layout.h"
#include "model/file.h"
#include "smview/build.h"
#include "smview/map.h"
#include "smview/stats.h"

/* Reads one encoding and writes the real one, which the real decoder can then read. */
typedef struct {
    span bytes;
    uint32_t bit;
    unsigned changes, columns;
    bit_cursor out;
} restorer;

static uint64_t take(restorer *r, unsigned width)
{
    r->bit += width;
    return span_bits(r->bytes, r->bit - width, width);
}

static uint32_t take_varint(restorer *r)
{
    uint32_t tag = (uint32_t)take(r, 4);
    return tag < 12 ? tag : (uint32_t)take(r, 8 * (tag - 11));
}

static uint32_t pass_varint(restorer *r)
{
    uint32_t value = take_varint(r);
    cj_put_varint(&r->out, 0, value);
    return value;
}

static void pass_entries(restorer *r, uint32_t count, uint32_t width)
{
    for (uint64_t bits = (uint64_t)count * width; bits; bits--)
        cursor_put(&r->out, 0, take(r, 1), 1);
}

static void pass_tables(restorer *r, const unsigned *widths)
{
    for (cj_column table = 0; table < CJ_DERIVED; table++) {
        uint32_t count = pass_varint(r), width = pass_varint(r);
        pass_entries(r, count, width + (table == CJ_SLOTS ? pass_varint(r) : 0));
    }
    pass_entries(r, pass_varint(r), widths[CJ_REGISTERS] + widths[CJ_SLOTS]);
}

static void restore(restorer *r)
{
    unsigned widths[CJ_MAX_COLUMNS] = {0}, pc_width = 32, total = 0, spare = 0;
    pass_varint(r);
    pass_varint(r);
    for (uint32_t saved = pass_varint(r); saved; saved &= saved - 1)
        pass_varint(r);
    uint32_t rows = pass_varint(r), pc = 0;
    if (rows && r->changes & (CJ_NARROW_PCS | CJ_DELTA_PCS))
        pc_width = take_varint(r);
    for (unsigned i = 0; rows && i < r->columns; i++) {
        total += widths[i] = take_varint(r);
        spare = i + 1 == r->columns ? -total % 8 : 0;
        cj_put_varint(&r->out, 0, widths[i] + spare);
    }
    if (!(r->changes & CJ_PACKED_ROWS)) {
        require(take(r, take_varint(r)) == 0);
        require(r->bit % 8 == 0 && (pc_width + total) % 8 == 0);
    }
    cj_put_row_padding(&r->out);
    for (uint32_t row = 0; row < rows; row++) {
        pc = (r->changes & CJ_DELTA_PCS ? pc : 0) + (uint32_t)take(r, pc_width);
        cursor_put(&r->out, 0, pc, 32);
        pass_entries(r, 1, total);
        cursor_put_zeros(&r->out, 0, spare);
    }
    if (rows)
        pass_tables(r, widths);
    require(!r->out.failed && (r->bit + 7) / 8 == r->bytes.size);
}

static void expect_same(const smv_meaning *a, const smv_meaning *b)
{
    require(a->frame.size == b->frame.size && a->saved_count == b->saved_count &&
            a->row_count == b->row_count && a->use_count == b->use_count);
    for (uint32_t i = 0; i < a->saved_count; i++)
        require(a->saved[i].reg == b->saved[i].reg &&
                smv_location_compare(a->saved[i].slot, b->saved[i].slot) == 0);
    for (uint32_t i = 0; i < a->row_count; i++)
        require(a->rows[i].offset == b->rows[i].offset && a->rows[i].line == b->rows[i].line &&
                a->rows[i].use_count == b->rows[i].use_count &&
                a->rows[i].ignored == b->rows[i].ignored);
    for (uint32_t i = 0; i < a->use_count; i++)
        require(a->uses[i].role == b->uses[i].role &&
                smv_location_compare(a->uses[i].at, b->uses[i].at) == 0 &&
                smv_location_compare(a->uses[i].base, b->uses[i].base) == 0);
}

typedef struct {
    uint8_t *data; /* free() it */
    size_t size;
} written_map;

static written_map write_map(smv_file *file, uint32_t function, const smv_map *map,
                             unsigned changes)
{
    const format_unit *unit = file_unit(file, function);
    size_t room = 2 * (size_t)smv_map_size(map) + 8;
    uint8_t *bytes = calloc(room, 1);
    require(bytes);
    format_recoding way = {changes, cursor_writing(bytes, room, NULL)};
    unit->format->recode(unit, unit_function(unit, function), &way, 1);
    require(!way.cursor.failed);
    return (written_map){bytes, cursor_size(&way.cursor)};
}

static void expect_read_back(const smv_part *part, written_map written, unsigned changes,
                             const smv_meaning *expected)
{
    smv_options options = {.raw = true,
                           .raw_target = part->target,
                           .raw_stack_pointers = part->has_role[SMV_STACK_POINTER]};
    size_t room = written.size + 8 * (size_t)expected->row_count + 8;
    uint8_t *real = calloc(room, 1);
    smv_map *map = smv_map_new();
    require(real && map);
    restorer r = {{written.data, written.size},
                  0,
                  changes,
                  options.raw_stack_pointers ? CJ_MAX_COLUMNS : CJ_TABLES,
                  cursor_writing(real, room, NULL)};
    restore(&r);
    smv_error error;
    smv_file *file = smv_open_memory(real, cursor_size(&r.out), &options, &error);
    require(file && smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK);
    expect_same(expected, smv_map_meaning(map));
    smv_map_free(map);
    smv_close(file);
    free(real);
}

static bool is_among(const written_map *maps, uint32_t count, written_map wanted)
{
    for (uint32_t i = 0; i < count; i++)
        if (maps[i].size == wanted.size && maps[i].data &&
            memcmp(maps[i].data, wanted.data, wanted.size) == 0)
            return true;
    return false;
}

/* What the encoding saves on a file in which each function has a map of its own, or none. */
static int64_t measure(smv_file *file, const format_encoding *encoding, smv_map *map)
{
    uint32_t count = smv_function_count(file);
    written_map *written = calloc(count, sizeof *written);
    int64_t saved = 0;
    require(written);
    for (uint32_t i = 0; i < count; i++) {
        if (!smv_function_has_map(file, i))
            continue;
        require(smv_map_read(map, file, i, SMV_READ_ROWS) == SMV_OK);
        written[i] = write_map(file, i, map, encoding->changes);
        expect_read_back(smv_function_part(file, i), written[i], encoding->changes,
                         smv_map_meaning(map));
        require(encoding->changes || written[i].size == smv_map_size(map));
        for (uint32_t byte = 0; !encoding->changes && byte < written[i].size; byte++)
            require(written[i].data[byte] == smv_map_byte(map, byte));
        saved += smv_map_size(map);
        if (!encoding->shares || !is_among(written, i, written[i]))
            saved -= (int64_t)written[i].size;
    }
    for (uint32_t i = 0; i < count; i++)
        free(written[i].data);
    free(written);
    return saved;
}

static void check_file(smv_file *file)
{
    require(file);
    const format *cangjie = file_unit(file, 0)->format;
    smv_stats *stats = smv_stats_new(file);
    smv_map *map = smv_map_new();
    require(stats && map && stats->encoding_count == cangjie->encoding_count);
    for (unsigned i = 0; i < cangjie->encoding_count; i++)
        assert_int_equal(stats->encodings[i].saved_bytes,
                         measure(file, &cangjie->encodings[i], map));
    smv_map_free(map);
    smv_stats_free(stats);
    smv_close(file);
}

static void files_read_back_and_add_up(void **state)
{
    static const char *const samples[] = {"shop-x86_64", "mail-aarch64", "meter-arm"};
    const char *folder = getenv("BUILD_DIR"), *more = getenv("RECODE_FILES");
    char text[4096];
    smv_error error;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        snprintf(text, sizeof text, "%s/data/%s.elf", folder ? folder : ".", samples[i]);
        check_file(smv_open(text, NULL, &error));
    }
    snprintf(text, sizeof text, "%s", more ? more : "");
    for (char *rest = text, *path; (path = strtok_r(rest, " ", &rest));)
        check_file(smv_open(path, NULL, &error));
    (void)state;
}

/* Synthetic: twins, a map without rows, and offsets of one bit and of all 32. */
static smv_built build_extremes(bool stack_pointers)
{
    static const char twin[] =
        "\"size\": 99, \"frame_size\": 8, \"safepoints\": [{\"offset\": 7, "
        "\"line\": 3}, {\"offset\": 90, \"roots\": [{\"register\": \"rbx\"}, "
        "{\"base\": \"rbp\", \"offset\": -8}]}]";
    char spec[2048];
    snprintf(spec, sizeof spec,
             "{\"arch\": \"x86_64\", \"stack_pointer_columns\": %s, \"functions\": ["
             "{\"name\": \"a\", %s}, {\"name\": \"b\", %s},"
             "{\"name\": \"c\", \"size\": 8, \"frame_size\": 8},"
             "{\"name\": \"d\", \"size\": 8, \"frame_size\": 8, \"safepoints\": [{\"offset\": 0}]},"
             "{\"name\": \"e\", \"size\": 8, \"frame_size\": 8, \"safepoints\": [{\"offset\": 1},"
             " {\"offset\": 4294967295}]}]}",
             stack_pointers ? "true" : "false", twin, twin);
    smv_built built;
    smv_error error;
    if (smv_build(spec, strlen(spec), &built, &error) != SMV_OK)
        fail_msg("%s", error.message);
    return built;
}

static void so_do_extremes(void **state)
{
    for (int stack_pointers = 0; stack_pointers < 2; stack_pointers++) {
        smv_built built = build_extremes(stack_pointers);
        smv_error error;
        smv_file *file = smv_open_memory(built.bytes, built.size, NULL, &error);
        require(file && smv_part_at(file, 0)->has_role[SMV_STACK_POINTER] == stack_pointers);
        check_file(file);
        free(built.bytes);
    }
    (void)state;
}

/* Synthetic: one row, whose five columns of 11 bits and last of 17 are too wide for one read. */
static void so_does_a_wide_row(void **state)
{
    static const uint32_t header[] = {8, 0, 0, 1, 11, 11, 11, 11, 11, 17};
    /* One register mask, no slots, one line and nothing derived: an entry of 4 bits is a varint. */
    static const uint32_t tables[] = {1, 4, 8, 0, 8, 1, 1, 4, 9, 0};
    uint8_t bytes[64] = {0};
    bit_cursor out = cursor_writing(bytes, sizeof bytes, NULL);
    for (size_t i = 0; i < COUNT_OF(header); i++)
        cj_put_varint(&out, 0, header[i]);
    cj_put_row_padding(&out);
    cursor_put(&out, 0, 77, 32);
    for (cj_column column = 0; column < CJ_MAX_COLUMNS; column++)
        cursor_put(&out, 0, column % 2 == 0, header[4 + column]);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        cj_put_varint(&out, 0, tables[i]);
    smv_options options = {.raw = true, .raw_stack_pointers = true};
    options.raw_target = (smv_target){.arch = SMV_X86_64, .slot_size = 8};
    smv_error error;
    check_file(smv_open_memory(bytes, cursor_size(&out), &options, &error));
    (void)state;
}

/* Such as rows out of order, and columns wider than they need be. */
static void maps_that_no_compiler_writes_read_back(void **state)
{
    smv_built built = build_extremes(true);
    smv_error error;
    smv_map *map = smv_map_new();
    smv_file *file = smv_open_memory(built.bytes, built.size, NULL, &error);
    require(map && file && smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK);
    uint8_t *bytes = built.bytes + smv_map_byte_file_offset(map, 0);
    unsigned bits = 8 * smv_map_size(map), sound = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        bool is_sound = smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK;
        for (unsigned changes = 0; is_sound && changes < 2 * CJ_PACKED_ROWS; changes++) {
            written_map written = write_map(file, 0, map, changes);
            expect_read_back(smv_part_at(file, 0), written, changes, smv_map_meaning(map));
            free(written.data);
        }
        sound += is_sound;
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    assert_true(sound > 64);
    smv_map_free(map);
    smv_close(file);
    free(built.bytes);
    (void)state;
}

RUN_TESTS(TEST(files_read_back_and_add_up), TEST(so_do_extremes), TEST(so_does_a_wide_row),
          TEST(maps_that_no_compiler_writes_read_back))
