/* What the browser relies on, on a large real program: the `go` command that is first in PATH. */
#include "lib/replay.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "formats/go/names.h"
#include "smview/code.h"
#include "smview/filter.h"
#include "smview/lifetimes.h"
#include "smview/map.h"

static smv_file *open_go(void)
{
    smv_file *file = NULL;
    smv_error error = {.status = SMV_UNREADABLE};
    for (const char *rest = getenv("PATH"); rest && *rest && error.status == SMV_UNREADABLE;) {
        char path[4096];
        size_t length = strcspn(rest, ":");
        snprintf(path, sizeof path, "%.*s/go", (int)length, rest);
        error.status = SMV_OK;
        file = smv_open(path, NULL, &error);
        rest += length + (rest[length] == ':');
    }
    if (!file && error.status == SMV_UNREADABLE)
        skip();
    return file;
}

/* Shows `test` the maps of an even sample of the functions. */
static void for_each_map(uint32_t stride, void (*test)(smv_file *, uint32_t, const smv_map *))
{
    smv_file *file = open_go();
    smv_map *map = smv_map_new();
    require(file && map);
    assert_true(smv_function_count(file) > 5000);
    for (uint32_t function = 0; function < smv_function_count(file); function += stride) {
        assert_int_equal(smv_map_read(map, file, function, SMV_READ_FIELDS), SMV_OK);
        test(file, function, map);
    }
    smv_map_free(map);
    smv_close(file);
}

static const char *table_of(const smv_map *map, uint32_t field)
{
    while (smv_map_field(map, field)->parent != SMV_NONE)
        field = smv_map_field(map, field)->parent;
    return smv_map_field(map, field)->name;
}

static bool links_to(const smv_field *field, uint32_t bit)
{
    return bit - field->link_bit < field->link_width;
}

static void tied_together(smv_file *file, uint32_t function, const smv_map *map)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    bool stub = strcmp(smv_function_name(file, function), "reflect.makeFuncStub") == 0 ||
                strcmp(smv_function_name(file, function), "reflect.methodValueCall") == 0;
    for (uint32_t i = 0; i < meaning->function_use_count; i++)
        assert_string_equal(table_of(map, smv_map_leaf_at(map, meaning->uses[i].bit)),
                            stub ? "function" : "stack_objects");
    for (uint32_t r = 0; r < meaning->row_count; r++) {
        const smv_row *row = &meaning->rows[r];
        uint32_t own = smv_map_field_within(map, row->bit, row->width);
        const smv_field *pair = smv_map_field(map, own);
        assert_true(!pair->name && !pair->leaf && pair->width == row->width);
        bool shared = (r && row[-1].bit == row->bit) ||
                      (r + 1 < meaning->row_count && row[1].bit == row->bit);
        assert_int_equal(pair->row, shared ? SMV_NONE : r);
        for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++) {
            uint32_t bit = meaning->uses[i].bit;
            assert_true(smv_map_byte(map, bit / 8) >> bit % 8 & 1);
            if (strcmp(table_of(map, own), "map_index") == 0)
                assert_true(links_to(pair, bit) || links_to(smv_map_field(map, own + 1), bit));
        }
    }
}

static void rows_lead_to_their_range_and_that_to_their_bits(void **state)
{
    (void)state;
    for_each_map(3, tied_together);
}

static unsigned spills_seen;

static void expect_used(smv_file *file, uint32_t function, smv_location at)
{
    char name[SMV_LOCATION_TEXT], term[2 * SMV_LOCATION_TEXT];
    smv_error error;
    smv_filter *filter = smv_filter_new(file);
    snprintf(term, sizeof term, "uses:%s",
             smv_location_text(smv_part_at(file, 0)->target.arch, at, name));
    require(filter && smv_filter_set(filter, term, &error) == SMV_OK);
    assert_true(smv_filter_matches(filter, function));
    smv_filter_free(filter);
}

/* Around its call to morestack, a function spills its arguments to the slots that it has later. */
static void one_slot_under_two_names(smv_file *file, uint32_t function, const smv_map *map)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    const smv_row *row = meaning->row_count ? &meaning->rows[meaning->row_count - 1] : NULL;
    if (!row || !row->use_count || row->shift != (int32_t)meaning->frame.size || !row->shift)
        return;
    smv_location at = meaning->uses[row->first_use].at, usual = smv_location_usual(at);
    smv_location local = {at.offset, at.reg, SMV_IN_SLOT, 0};
    assert_int_equal(usual.offset, at.offset + row->shift);
    expect_used(file, function, at);
    expect_used(file, function, usual);
    smv_error error;
    smv_lifetimes *lifetimes = smv_lifetimes_new();
    smv_code *code = smv_code_new();
    require(lifetimes && smv_lifetimes_read(lifetimes, meaning, &error) == SMV_OK);
    require(code && smv_code_read(code, file, function, &error) == SMV_OK);
    assert_int_equal(smv_lifetimes_find(lifetimes, at), smv_lifetimes_find(lifetimes, usual));
    assert_int_not_equal(smv_lifetimes_find(lifetimes, at), smv_lifetimes_find(lifetimes, local));

    uint32_t call = smv_code_ending_at(code, row->offset);
    for (uint32_t i = call - 1; i <= call + 1 && i < smv_code_count(code); i += 2) {
        smv_instruction_text text;
        smv_code_text(code, i, &text);
        for (const smv_operand_span *operand = text.spans; operand < text.spans + text.span_count;
             operand++) {
            if (operand->at.place != SMV_IN_SLOT || operand->at.reg != at.reg ||
                operand->at.offset != at.offset)
                continue;
            assert_true(smv_code_touches(code, operand, at) &&
                        smv_code_touches(code, operand, usual));
            assert_true(operand->size > row->shift || !smv_code_touches(code, operand, local));
            spills_seen++;
        }
    }
    smv_code_free(code);
    smv_lifetimes_free(lifetimes);
}

static void slots_are_followed_when_the_stack_pointer_moves(void **state)
{
    (void)state;
    for_each_map(29, one_slot_under_two_names);
    assert_true(spills_seen > 50);
}

static unsigned objects_seen;

static void lasting_while_in_the_frame(smv_file *file, uint32_t function, const smv_map *map)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    smv_error error;
    smv_lifetimes *lifetimes = smv_lifetimes_new();
    require(lifetimes && smv_lifetimes_read(lifetimes, meaning, &error) == SMV_OK);
    for (uint32_t i = 0; i < meaning->function_use_count; i++, objects_seen++) {
        smv_location at = meaning->uses[i].at;
        for (uint32_t row = 0; row < meaning->row_count; row++) {
            unsigned roles = smv_lifetimes_roles(lifetimes, smv_lifetimes_find(lifetimes, at), row);
            assert_int_equal(roles >> SMV_STACK_OBJECT & 1, at.offset >= meaning->rows[row].shift);
        }
        if (i == 0)
            expect_used(file, function, at);
    }
    smv_lifetimes_free(lifetimes);
}

static void stack_objects_have_lifetimes_and_match_filters(void **state)
{
    (void)state;
    for_each_map(29, lasting_while_in_the_frame);
    assert_true(objects_seen > 50);
}

static void roots_first(smv_file *file, uint32_t function, const smv_map *map)
{
    (void)file, (void)function;
    const smv_meaning *meaning = smv_map_meaning(map);
    const smv_row *row = meaning->rows;
    if (!meaning->row_count || !row->use_count || meaning->uses[row->first_use].role != SMV_ROOT)
        return;
    uint32_t pair = smv_map_field_within(map, row->bit, row->width);
    smv_description words;
    smv_map_describe(map, pair, &words);
    if (strcmp(table_of(map, pair), "map_index") == 0)
        assert_int_equal(words.summary[0], '[');
}

static void the_summary_of_a_range_starts_with_its_roots(void **state)
{
    (void)state;
    for_each_map(29, roots_first);
}

static void labels_are_those_of_tracebacks(void **state)
{
    static const char *const cases[][3] = {
        {"main.main", "main.main", "main"},
        {"net/http.(*Server).Serve.func1", "net/http.(*Server).Serve.func1", "net/http"},
        {"example.org/a%2eb.Run", "example.org/a%2eb.Run", "example.org/a%2eb"},
        {"slices.Sort[go.shape.[]a/b.T]", "slices.Sort[...]", "slices"},
        {"sync.(*Map[go.shape.int]).Load", "sync.(*Map[...]).Load", "sync"},
        {"type:.eq.[2]a/b.T", "type:.eq.[2]a/b.T", "type"},
        {"type..eq.a/b.T", "type..eq.a/b.T", "type"},
        {"gosave_systemstack_switch", "gosave_systemstack_switch", ""},
        {"odd][", "odd][", ""},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char label[SMV_MAX_NAME];
        size_t package_length;
        go_label(cases[i][0], label, &package_length);
        assert_string_equal(label, cases[i][1]);
        label[package_length] = '\0';
        assert_string_equal(label, cases[i][2]);
    }
}

static void a_pasted_frame_gives_addresses_from_its_sp(void **state)
{
    (void)state;
    start_on(open_go());
    go_to("main.main");
    for (int i = 0; i < 20 && find("● root", 0).x < 0; i++)
        press("Down");
    press(".");
    selection at = *browser_selection(replay.shown);
    require(at.has_location);
    char text[256];
    snprintf(text, sizeof text,
             "main.main+0x%" PRIx64 " fp=0xc000090000 sp=0xc000080000\n\n#0  0x1 in ?? ()", at.pc);
    paste(text);
    snprintf(text, sizeof text, "0x%" PRIx64 "  ● root",
             UINT64_C(0xc000080000) + (uint64_t)at.location.offset);
    shows(text);
    for (int i = 0; i < 6 && find("4 Bits", STYLE_REVERSE).x < 0; i++)
        press("Right");
    has_focus("4 Bits");
    stop();
}

RUN_TESTS(TEST(a_pasted_frame_gives_addresses_from_its_sp),
          TEST(rows_lead_to_their_range_and_that_to_their_bits),
          TEST(slots_are_followed_when_the_stack_pointer_moves),
          TEST(stack_objects_have_lifetimes_and_match_filters),
          TEST(the_summary_of_a_range_starts_with_its_roots), TEST(labels_are_those_of_tracebacks))
