/* The cursors, and the encoder against known bytes and against the decoder. */
#include "lib/unit.h"

#include <stdio.h>
#include <string.h>

#include "base/cursor.h"
#include "formats/cangjie/encode/encode.h"
#include "formats/cangjie/encode/spec_map.h"
#include "formats/cangjie/map/abi.h"
#include "formats/common/pool.h"
#include "smview/build.h"
#include "smview/map.h"

enum { HEAD, BODY };
enum { START, TAIL };

static void put_example(bit_cursor *cursor)
{
    cursor_mark(cursor, START);
    cursor_put(cursor, HEAD, 0xfd, 3);
    cursor_put(cursor, BODY, 0x1ff, 9);
    cursor_align(cursor, HEAD, 2);
    cursor_put_offset(cursor, HEAD, START, TAIL);
    cursor_put_bytes(cursor, BODY, "ab", 2);
    cursor_mark(cursor, TAIL);
    cursor_put_offset(cursor, HEAD, TAIL, START);
    cursor_put_zeros(cursor, BODY, 70);
}

static const uint8_t example[21] = {0xfd, 0x0f, 8, 0, 0, 0, 'a', 'b', 0xf8, 0xff, 0xff, 0xff};

static void cursors_count_and_write(void **state)
{
    uint64_t marks[2];
    bit_cursor counter = cursor_counting(marks);
    put_example(&counter);
    assert_int_equal(counter.bits_of[HEAD], 3 + 4 + 32 + 32);
    assert_int_equal(counter.bits_of[BODY], 9 + 16 + 70);
    assert_int_equal(cursor_size(&counter), sizeof example);

    uint8_t bytes[sizeof example] = {0};
    bit_cursor writer = cursor_writing(bytes, sizeof bytes, marks);
    put_example(&writer);
    assert_false(writer.failed);
    assert_memory_equal(bytes, example, sizeof example);

    uint8_t few[7] = {0};
    writer = cursor_writing(few, sizeof few, marks);
    put_example(&writer);
    assert_true(writer.failed);
    assert_int_equal(writer.failed_bit, 56);

    marks[TAIL] = UINT32_MAX;
    writer = cursor_writing(bytes, sizeof bytes, marks);
    cursor_put_offset(&writer, HEAD, START, TAIL);
    assert_true(writer.failed);
    (void)state;
}

static void comparing_finds_each_flipped_bit(void **state)
{
    uint64_t marks[] = {0, 8};
    for (unsigned bit = 0; bit < sizeof example * 8; bit++) {
        uint8_t bytes[sizeof example];
        memcpy(bytes, example, sizeof bytes);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        bit_cursor comparer = cursor_comparing((span){bytes, sizeof bytes}, marks);
        put_example(&comparer);
        assert_int_equal(comparer.failed, bit < comparer.bit);
        assert_true(!comparer.failed || comparer.failed_bit == bit);
        assert_true(bit != 4 || comparer.failed_kind == BODY);
    }
    (void)state;
}

static void a_pool_numbers_by_first_use(void **state)
{
    byte_pool pool = {0};
    for (uint32_t i = 0; i < 3000; i++) {
        uint32_t value = i % 1000 * 4096, number;
        require(byte_pool_enter(&pool, &value, sizeof value, &number));
        assert_int_equal(number, i % 1000 + 1);
    }
    byte_pool_free(&pool);
    (void)state;
}

static void expect_uses(const smv_use *expected, const smv_use *actual, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(expected[i].role, actual[i].role);
        assert_int_equal(smv_location_compare(expected[i].at, actual[i].at), 0);
        if (expected[i].role == SMV_DERIVED)
            assert_int_equal(smv_location_compare(expected[i].base, actual[i].base), 0);
    }
}

enum { MOST_ROW_USES = 1024 };

/* Row `index` must come out the same from the full decode and from the direct search. */
static void expect_row(const smv_file *file, const smv_meaning *expected, const smv_meaning *actual,
                       uint32_t index)
{
    static smv_use uses[MOST_ROW_USES];
    const smv_row *row = &expected->rows[index], *decoded = &actual->rows[index];
    smv_row found;
    smv_error error;
    require(smv_function_find_row(file, 0, row->offset, &found, uses, MOST_ROW_USES, &error) ==
            SMV_OK);
    assert_true(decoded->offset == row->offset && found.offset == row->offset);
    assert_true(decoded->line == row->line && found.line == row->line);
    assert_true(found.bit == decoded->bit && found.ignored == decoded->ignored);
    require(decoded->use_count == row->use_count && found.use_count == row->use_count);
    if (row->use_count) {
        expect_uses(&expected->uses[row->first_use], &actual->uses[decoded->first_use],
                    row->use_count);
        expect_uses(&expected->uses[row->first_use], uses, row->use_count);
    }
    if (index + 1 == expected->row_count || row[1].offset != row->offset + 1)
        assert_int_equal(smv_function_find_row(file, 0, row->offset + 1, &found, uses, 0, &error),
                         SMV_NOT_FOUND);
}

static void expect_meaning(const cj_source *source, const smv_meaning *expected)
{
    smv_options options = {.raw = true,
                           .raw_target = source->target,
                           .raw_stack_pointers = source->stack_pointer_columns};
    smv_error error;
    smv_file *file = smv_open_memory(source->bytes.data, source->bytes.size, &options, &error);
    smv_map *map = smv_map_new();
    require(file && map && smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK);
    const smv_meaning *actual = smv_map_meaning(map);
    assert_int_equal(smv_map_size(map), source->bytes.size);
    assert_int_equal(actual->frame.size, expected->frame.size);
    require(actual->saved_count == expected->saved_count);
    for (uint32_t i = 0; i < expected->saved_count; i++) {
        assert_int_equal(actual->saved[i].reg, expected->saved[i].reg);
        assert_int_equal(smv_location_compare(actual->saved[i].slot, expected->saved[i].slot), 0);
    }
    require(actual->row_count == expected->row_count);
    for (uint32_t i = 0; i < expected->row_count; i++)
        expect_row(file, expected, actual, i);
    assert_int_equal(cj_compare(source, actual, &error), SMV_OK);
    smv_map_free(map);
    smv_close(file);
}

/* The caller frees the result, which `source` is set to. */
static uint8_t *encode(const smv_meaning *meaning, cj_source *source)
{
    uint8_t *bytes = NULL;
    smv_error error;
    if (smv_encode_map(meaning, source->target, source->stack_pointer_columns, &bytes,
                       &source->bytes.size, &error) != SMV_OK)
        fail_msg("%s", error.message);
    require(bytes);
    source->bytes.data = bytes;
    return bytes;
}

static const char *text_of(json_t *vector, const char *key)
{
    const char *text = json_string_value(json_object_get(vector, key));
    require(text);
    return text;
}

static void check_vector(json_t *vector)
{
    smv_arch arch;
    require(smv_arch_parse(text_of(vector, "arch"), &arch));
    const char *container = text_of(vector, "container");
    spec_map map = {.target =
                        smv_target_of(arch, strcmp(container, "pe") == 0      ? SMV_OS_WINDOWS
                                            : strcmp(container, "macho") == 0 ? SMV_OS_APPLE
                                                                              : SMV_OS_OTHER)};
    cj_source source = {.target = map.target,
                        .abi = cj_abi_of(map.target),
                        .stack_pointer_columns =
                            json_is_true(json_object_get(vector, "stack_pointer_columns"))};
    smv_error error;
    require(spec_map_read(&map, vector, &error));
    uint8_t *bytes = encode(&map.meaning, &source);

    char hex[256] = "";
    require(source.bytes.size < sizeof hex / 2);
    for (size_t i = 0; i < source.bytes.size; i++)
        snprintf(hex + 2 * i, 3, "%02x", bytes[i]);
    assert_string_equal(hex, text_of(vector, "bytes"));
    expect_meaning(&source, &map.meaning);

    for (unsigned bit = 0; bit < source.bytes.size * 8; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(cj_compare(&source, &map.meaning, &error), SMV_DAMAGED);
        assert_int_equal(error.bit, bit);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    source.bytes.size--;
    assert_int_equal(cj_compare(&source, &map.meaning, &error), SMV_DAMAGED);
    assert_int_equal(error.bit, source.bytes.size * 8);
    free(bytes);
    spec_map_free(&map);
}

static void vectors_encode_and_decode(void **state)
{
    const char *folder = getenv("SOURCE_DIR");
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/formats/cangjie/vectors.json", folder ? folder : ".");
    json_t *vectors = json_load_file(path, 0, NULL);
    require(json_array_size(vectors) >= 12);
    for (size_t i = 0; i < json_array_size(vectors); i++)
        check_vector(json_array_get(vectors, i));
    json_decref(vectors);
    (void)state;
}

/* Makes meanings in the order that the decoder gives them. */
typedef struct {
    uint64_t seed;
    cj_source source;
    const cj_abi *abi;
    smv_saved saved[32];
    smv_row rows[40];
    ARRAY(smv_use) uses;
} generator;

static uint32_t below(generator *g, uint32_t limit)
{
    g->seed = g->seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(g->seed >> 32) % limit;
}

/* Of any length up to `bits`, so that every size of varint turns up. */
static uint32_t any_number(generator *g, unsigned bits)
{
    return below(g, UINT32_MAX >> (32 - bits + below(g, bits)));
}

static smv_location slot_at(const generator *g, int32_t slots)
{
    return (smv_location){slots * (int32_t)g->source.target.slot_size, g->abi->frame_base,
                          SMV_IN_SLOT, 0};
}

static void add_places(generator *g, smv_use use)
{
    for (unsigned bit = below(g, 40); bit < g->abi->register_count; bit += 1 + below(g, 24)) {
        use.at = (smv_location){.reg = g->abi->registers[bit], .place = SMV_IN_REGISTER};
        require(ARRAY_PUSH(&g->uses, use));
    }
    /* Runs and gaps of whole groups bring out the run-length fills. */
    int32_t slot = below(g, 8) ? (int32_t)below(g, 6) - 4 : 20 - (int32_t)any_number(g, 20);
    for (unsigned runs = below(g, 4); runs; runs--) {
        bool long_run = use.role == SMV_ROOT && !below(g, 12);
        for (unsigned left = long_run ? 31 * (1 + below(g, 3)) + below(g, 2) : 1; left; left--) {
            use.at = slot_at(g, slot--);
            require(ARRAY_PUSH(&g->uses, use));
        }
        slot -= (int32_t)(below(g, 6) ? below(g, 3) : 31 * below(g, 20));
    }
}

static void add_uses(generator *g)
{
    uint32_t first = g->uses.count;
    add_places(g, (smv_use){.role = SMV_ROOT});
    bool derived = !below(g, 3);
    for (uint32_t root = first, end = g->uses.count; derived && root < end; root++)
        if (below(g, end - first) < 2)
            add_places(g, (smv_use){.role = SMV_DERIVED, .base = g->uses.items[root].at});
    if (g->source.stack_pointer_columns && below(g, 2))
        add_places(g, (smv_use){.role = SMV_STACK_POINTER});
}

static smv_meaning any_meaning(generator *g)
{
    smv_meaning meaning = {.frame.size = any_number(g, 32), .saved = g->saved, .rows = g->rows};
    for (unsigned bit = below(g, 8); bit < g->abi->saved_count; bit += 1 + below(g, 5))
        g->saved[meaning.saved_count++] =
            (smv_saved){.reg = g->abi->saved[bit],
                        .slot = slot_at(g, (int32_t)any_number(g, 26) *
                                               cj_saved_side(g->abi, g->abi->saved[bit]))};
    g->uses.count = 0;
    meaning.row_count = below(g, below(g, 4) ? 5 : COUNT_OF(g->rows));
    uint64_t offset = below(g, 2);
    for (uint32_t i = 0; i < meaning.row_count; i++, offset += 1 + any_number(g, 26)) {
        g->rows[i] = (smv_row){.offset = offset, .first_use = g->uses.count};
        g->rows[i].line = any_number(g, below(g, 4) ? 3 : 32);
        add_uses(g);
        g->rows[i].use_count = g->uses.count - g->rows[i].first_use;
    }
    meaning.uses = g->uses.items;
    meaning.use_count = g->uses.count;
    return meaning;
}

static void reverse_order(generator *g, uint32_t row_count)
{
    for (uint32_t i = 0; i < row_count / 2; i++) {
        smv_row row = g->rows[i];
        g->rows[i] = g->rows[row_count - 1 - i];
        g->rows[row_count - 1 - i] = row;
    }
    for (uint32_t i = 0; i < row_count; i++)
        g->rows[i].first_use = g->uses.count - g->rows[i].first_use - g->rows[i].use_count;
    for (uint32_t i = 0; i < g->uses.count / 2; i++) {
        smv_use use = g->uses.items[i];
        g->uses.items[i] = g->uses.items[g->uses.count - 1 - i];
        g->uses.items[g->uses.count - 1 - i] = use;
    }
}

static void random_maps_round_trip(void **state)
{
    static const char *const triples[] = {"x86_64-linux", "x86_64-windows", "aarch64-linux",
                                          "arm64-apple", "arm-linux"};
    generator g = {.seed = 1};
    for (unsigned round = 0; round < 4000; round++) {
        require(smv_target_parse(triples[round % COUNT_OF(triples)], &g.source.target));
        g.source.stack_pointer_columns = round % 2;
        g.abi = g.source.abi = cj_abi_of(g.source.target);
        smv_meaning meaning = any_meaning(&g);
        uint8_t *bytes = encode(&meaning, &g.source);
        expect_meaning(&g.source, &meaning);

        smv_error error;
        reverse_order(&g, meaning.row_count);
        assert_int_equal(cj_compare(&g.source, &meaning, &error), SMV_OK);
        free(bytes);
    }
    free(g.uses.items);
    (void)state;
}

static void apples_x30_encodes_alike_from_either_side(void **state)
{
    (void)state;
    cj_source source = {.target = smv_target_of(SMV_AARCH64, SMV_OS_APPLE)};
    source.abi = cj_abi_of(source.target);
    smv_saved x30 = {.reg = 30, .slot = {-8, 29, SMV_IN_SLOT, 0}};
    smv_meaning meaning = {.frame.size = 16, .saved = &x30, .saved_count = 1};
    uint8_t *bytes = encode(&meaning, &source);
    x30.slot.offset = 8;
    expect_meaning(&source, &meaning);
    smv_error error;
    assert_int_equal(cj_compare(&source, &meaning, &error), SMV_OK);
    free(bytes);
}

RUN_TESTS(TEST(apples_x30_encodes_alike_from_either_side), TEST(cursors_count_and_write),
          TEST(comparing_finds_each_flipped_bit), TEST(a_pool_numbers_by_first_use),
          TEST(vectors_encode_and_decode), TEST(random_maps_round_trip))
