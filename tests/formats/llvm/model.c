/* What the browser is told of LLVM's maps, on a synthetic COFF object with one plain record. */
#include "lib/unit.h"

#include "smview/filter.h"

enum { SECTION = 20, TABLE = 60, FUNCTION = TABLE + 16, RECORD = FUNCTION + 24, END = RECORD + 40 };

static const uint8_t object[END] = {
    /* x86-64, one section. */
    0x64, 0x86, 1,
    /* Its name, size and place. */
    [SECTION] = '.', 'l', 'l', 'v', 'm', '_', 's', 't', [SECTION + 16] = END - TABLE,
    [SECTION + 20] = TABLE,
    /* Version 3, one function and one record. */
    [TABLE] = 3, [TABLE + 4] = 1, [TABLE + 12] = 1, [FUNCTION + 16] = 1,
    /* One location: 8 bytes in rbx. */
    [RECORD + 14] = 1, [RECORD + 16] = 1, [RECORD + 18] = 8, [RECORD + 20] = 3};

static smv_file *open_object(void)
{
    smv_error error;
    smv_file *file = smv_open_memory(object, sizeof object, NULL, &error);
    require(file);
    return file;
}

static void plain_records_have_no_roots_and_no_register_mask(void **state)
{
    (void)state;
    smv_file *file = open_object();
    const smv_part *part = smv_part_at(file, 0);
    assert_true(part->has_role[SMV_VALUE] && !part->has_role[SMV_ROOT]);
    assert_int_equal(part->register_count, 0);
    smv_close(file);
}

static void the_filter_still_knows_the_registers(void **state)
{
    (void)state;
    smv_error error;
    smv_file *file = open_object();
    smv_filter *filter = smv_filter_new(file);
    require(filter && smv_filter_set(filter, "uses:rb", &error) == SMV_OK);
    assert_string_equal(smv_filter_hint(filter), "uses:rbx uses:rbp");
    assert_int_equal(smv_filter_set(filter, "uses:rbx", &error), SMV_OK);
    assert_true(smv_filter_matches(filter, 0));
    smv_filter_free(filter);
    smv_close(file);
}

RUN_TESTS(TEST(plain_records_have_no_roots_and_no_register_mask),
          TEST(the_filter_still_knows_the_registers))
