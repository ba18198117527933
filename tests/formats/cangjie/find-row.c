/* The direct lookup against the full decode, on a map with each bit and each pair of bits flipped.
 */
#include "lib/unit.h"

#include <string.h>

#include "formats/cangjie/map/layout.h"
#include "smview/map.h"

enum { MAP_BYTES = 47, MAP_BITS = 8 * MAP_BYTES, MAX_USES = 256, NEIGHBOURS = 12 };

/* The worked example of doc/formats/cangjie.md, and room after it, as in a table of maps. */
static const uint8_t example[MAP_BYTES + 64] =
    "\x8c\x04\x33\x32\x33\x32\xa3\x04\x2a\x00\x00\x00\x49\x00\x00\x51\x00\x00\x00\x91\xc1\x00\x7c"
    "\x00"
    "\x00\x00\x40\x18\x00\xc3\x0d\x08\x00\x00\x82\x80\xc1\xc1\x0e\x76\x81\x23\xc4\x3e\x80\x00\x00";

static void expect_row(const smv_file *file, const smv_meaning *meaning, const smv_row *row)
{
    smv_row found;
    smv_use uses[MAX_USES];
    smv_error error;
    require(smv_function_find_row(file, 0, row->offset, &found, uses, MAX_USES, &error) == SMV_OK);
    require(found.offset == row->offset && found.line == row->line && found.bit == row->bit &&
            found.width == row->width && found.ignored == row->ignored &&
            found.use_count == row->use_count);
    for (uint32_t i = 0; i < row->use_count && i < MAX_USES; i++) {
        const smv_use *use = &meaning->uses[row->first_use + i];
        require(uses[i].role == use->role && uses[i].bit == use->bit &&
                smv_location_compare(uses[i].at, use->at) == 0 &&
                smv_location_compare(uses[i].base, use->base) == 0);
    }
}

static bool is_sorted(const cj_layout *layout)
{
    for (uint32_t row = 1; row < layout->rows.count; row++)
        if (cj_row_offset(layout, row - 1) >= cj_row_offset(layout, row))
            return false;
    return true;
}

/* Returns whether the map is sound. */
static bool compare(const uint8_t *bytes, size_t size, smv_arch arch, smv_map *map)
{
    smv_options options = {.raw = true, .raw_stack_pointers = true};
    options.raw_target = (smv_target){.arch = arch, .slot_size = arch == SMV_ARM ? 4 : 8};
    cj_source source = {{bytes, size},
                        .target = options.raw_target,
                        .abi = cj_abi_of(options.raw_target),
                        .stack_pointer_columns = true};
    cj_layout full;
    smv_error error;
    bool whole = cj_layout_read(&full, &source, &error) == SMV_OK;
    bool searchable = whole && is_sorted(&full);
    smv_file *file = smv_open_memory(bytes, size, &options, &error);
    require(file);
    smv_status status = smv_map_read(map, file, 0, SMV_READ_ROWS);
    const smv_meaning *meaning = smv_map_meaning(map);
    for (uint32_t row = 0; searchable && row < meaning->row_count; row++)
        expect_row(file, meaning, &meaning->rows[row]);
    if (status != SMV_OK && (searchable || !whole)) {
        require(smv_function_find_row(file, 0, cj_row_offset(&full, meaning->row_count),
                                      &(smv_row){0}, NULL, 0, &error) == status);
        assert_string_equal(error.message, smv_map_error(map)->message);
    }
    smv_close(file);
    return status == SMV_OK;
}

static void flipped_bits_read_the_same(void **state)
{
    (void)state;
    smv_map *map = smv_map_new();
    require(map);
    unsigned sound = 0;
    for (unsigned first = 0; first < MAP_BITS; first++) {
        for (unsigned second = first; second < first + NEIGHBOURS; second++) {
            uint8_t bytes[sizeof example];
            memcpy(bytes, example, sizeof bytes);
            bytes[first / 8] ^= 1U << first % 8;
            bytes[second / 8] ^= second > first ? 1U << second % 8 : 0;
            sound += compare(bytes, sizeof bytes, SMV_X86_64, map);
            sound += compare(bytes, sizeof bytes, SMV_ARM, map);
        }
    }
    assert_true(sound > MAP_BITS);
    smv_map_free(map);
}

static void nothing_past_the_end_is_read(void **state)
{
    (void)state;
    smv_map *map = smv_map_new();
    for (size_t size = 1; size <= sizeof example; size++) {
        uint8_t *bytes = malloc(size);
        require(map && bytes);
        memcpy(bytes, example, size);
        assert_int_equal(compare(bytes, size, SMV_X86_64, map), size >= MAP_BYTES);
        free(bytes);
    }
    smv_map_free(map);
}

RUN_TESTS(TEST(flipped_bits_read_the_same), TEST(nothing_past_the_end_is_read))
