/* Binaries and bare maps, through every call of the library. */
#include <string.h>

#include "base/array.h"
#include "fuzz.h"
#include "smview/build.h"
#include "smview/check.h"
#include "smview/code.h"
#include "smview/diff.h"
#include "smview/lifetimes.h"
#include "smview/lookup.h"
#include "smview/stats.h"
#include "smview/variables.h"

/* Past these, one more of the same teaches the fuzzer nothing. */
enum { MOST_FUNCTIONS = 12, MOST_ROWS = 16, MOST_FIELDS = 400, MOST_INSTRUCTIONS = 24 };

static void is_explained(const smv_error *error)
{
    insist(error->status != SMV_OK && error->message[0]);
    fuzz_touch(error->message);
}

static void read_fields(const smv_map *map)
{
    uint32_t next_bit = 0, count = smv_map_field_count(map);
    for (uint32_t i = 0; i < count; i++) {
        const smv_field *field = smv_map_field(map, i);
        insist(field->end > i && field->end <= count && field->group < SMV_GROUP_COUNT);
        insist(field->parent == SMV_NONE || field->parent < i);
        insist(field->bit == next_bit);
        next_bit += field->leaf ? field->width : 0;
        if (i >= MOST_FIELDS && i % (count / 64) && i + 8 < count)
            continue;
        char path[SMV_PATH_TEXT];
        smv_description words;
        fuzz_touch(smv_map_field_path(map, i, path));
        smv_map_describe(map, i, &words);
        fuzz_touch(words.label);
        fuzz_touch(words.summary);
        fuzz_touch(words.explanation);
        insist(!field->leaf || !field->width || smv_map_leaf_at(map, field->bit) == i);
        smv_map_field_within(map, field->link_bit, field->link_width);
        smv_map_byte(map, field->bit / 8);
    }
    /* A varint can end inside a byte. */
    insist(next_bit <= smv_map_size(map) * 8);
    insist(smv_map_error(map) || (next_bit + 7) / 8 == smv_map_size(map));
}

static void read_rows(smv_file *file, uint32_t function, const smv_map *map)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    smv_arch arch = smv_function_part(file, function)->target.arch;
    uint32_t counted;
    bool sound = smv_function_row_count(file, function, &counted);
    insist(smv_map_error(map) || (sound && counted == meaning->row_count));
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        fuzz_touch(smv_register_name(arch, meaning->saved[i].reg));
    for (uint32_t i = 0; i < meaning->row_count; i++) {
        const smv_row *row = &meaning->rows[i];
        insist((uint64_t)row->first_use + row->use_count <= meaning->use_count);
        if (i >= MOST_ROWS)
            continue;
        smv_row found;
        smv_use uses[4];
        smv_error error;
        if (smv_function_find_row(file, function, row->offset, &found, uses, COUNT_OF(uses),
                                  &error) == SMV_OK)
            insist(found.offset == row->offset);
        else
            is_explained(&error);
        char text[SMV_LOCATION_TEXT];
        for (uint32_t use = 0; use < row->use_count && use < MOST_ROWS; use++)
            fuzz_touch(smv_location_text(arch, meaning->uses[row->first_use + use].at, text));
        for (uint32_t note = 0; note < row->note_count; note++)
            fuzz_touch(meaning->notes[row->first_note + note].name);
    }
}

static void read_lifetimes(const smv_meaning *meaning)
{
    smv_error error;
    smv_lifetimes *lifetimes = smv_lifetimes_new();
    if (lifetimes && smv_lifetimes_read(lifetimes, meaning, &error) == SMV_OK) {
        for (uint32_t i = 0; i < smv_lifetimes_count(lifetimes) && i < MOST_ROWS; i++) {
            insist(smv_lifetimes_find(lifetimes, smv_lifetimes_location(lifetimes, i)) == i);
            smv_lifetimes_change(lifetimes, i, i);
        }
    }
    smv_lifetimes_free(lifetimes);
}

static void read_code(smv_code *code, smv_file *file, uint32_t function)
{
    smv_error error;
    if (smv_code_read(code, file, function, &error) != SMV_OK)
        is_explained(&error);
    for (uint32_t i = 0; i < smv_code_count(code) && i < MOST_INSTRUCTIONS; i++) {
        smv_instruction_text text;
        smv_code_text(code, i, &text);
        fuzz_touch(text.target);
        insist(smv_code_holding(code, smv_code_at(code, i)->offset) == i);
        for (uint32_t span = 0; span < text.span_count; span++)
            insist(text.spans[span].start + text.spans[span].length <= strlen(text.operands));
    }
}

static void read_variables(smv_variables *variables, uint32_t function, const smv_meaning *meaning)
{
    smv_error error;
    smv_variables_are_ready(variables, function);
    smv_variables_absence(variables, function);
    bool failed = smv_variables_read(variables, function, meaning, &error) != SMV_OK;
    if (failed)
        is_explained(&error);
    for (uint32_t row = 0; row < meaning->row_count && row < MOST_ROWS; row++) {
        for (uint32_t i = 0; i < smv_row_use_count(meaning, row) && i < MOST_ROWS; i++) {
            smv_use use;
            smv_variable found;
            if (!smv_row_use(meaning, row, i, &use) ||
                !smv_variables_of_use(variables, row, &use, &found))
                continue;
            insist(!failed && *found.name && smv_variables_at_row(variables, row, use.at, &found));
            fuzz_touch(found.name);
            fuzz_touch(found.type);
        }
    }
}

static void read_functions(smv_file *file, smv_map *map, smv_code *code, smv_variables *variables)
{
    for (uint32_t i = 0; i < smv_function_count(file) && i < MOST_FUNCTIONS; i++) {
        smv_error error;
        if (smv_function_verify_names(file, i, &error) != SMV_OK)
            is_explained(&error);
        fuzz_touch(smv_function_source(file, i));
        fuzz_touch(smv_function_directory(file, i));
        insist(smv_function_package_length(file, i) <= strlen(smv_function_label(file, i)));
        if (smv_map_read(map, file, i, SMV_READ_FIELDS) != SMV_OK)
            is_explained(smv_map_error(map));
        read_fields(map);
        read_rows(file, i, map);
        read_lifetimes(smv_map_meaning(map));
        read_code(code, file, i);
        read_variables(variables, i, smv_map_meaning(map));
    }
}

static void check(smv_file *file)
{
    smv_check *checking = smv_check_new(file);
    if (!checking)
        return;
    while (smv_check_step(checking, 3))
        continue;
    for (uint32_t i = 0; i < smv_check_count(checking); i++) {
        const smv_finding *finding = smv_check_at(checking, i);
        insist(finding->function == SMV_NONE || finding->function < smv_function_count(file));
        fuzz_touch(finding->kind);
        fuzz_touch(finding->path);
        fuzz_touch(finding->message);
    }
    smv_check_free(checking);
}

static void measure(smv_file *file)
{
    smv_stats *stats = smv_stats_new(file);
    if (!stats)
        return;
    uint64_t bits = 8 * (stats->unreferenced_bytes + stats->faulty_bytes + stats->stray_bytes);
    for (uint32_t i = 0; i < stats->share_count; i++)
        bits += stats->shares[i].bits;
    insist(bits == 8 * stats->table_bytes);
    smv_stats_free(stats);
}

static void compare_with_itself(smv_file *file)
{
    smv_error error;
    smv_diff *diff = smv_diff_new(file, file, true, &error);
    if (!diff)
        return;
    insist(fuzz_out_of_memory() || smv_diff_state_count(diff, SMV_DIFF_SAME) +
                                           smv_diff_state_count(diff, SMV_DIFF_DAMAGED) ==
                                       smv_function_count(file));
    for (uint32_t i = 0; i < smv_diff_pair_count(diff) && i < 2; i++)
        smv_diff_select(diff, i, &error);
    smv_diff_free(diff);
}

static void look_up(smv_file *file)
{
    char text[256];
    uint64_t address = 0;
    if (smv_function_count(file))
        smv_function_address(file, 0, &address);
    snprintf(text, sizeof text, "#0\n#1+0x2a\n%#llx\ncart.cj:14\ntotal\n#1 0x5555%08llx in ?? ()",
             (unsigned long long)address + 9, (unsigned long long)address + 9);
    smv_error error;
    smv_lookup *lookup = smv_lookup_new(file, NULL);
    if (lookup && smv_lookup_run(lookup, text, strlen(text), &error) != SMV_OK)
        is_explained(&error);
    smv_lookup_free(lookup);
}

void fuzz_exercise(smv_file *file, const smv_error *error)
{
    if (!file) {
        is_explained(error);
        return;
    }
    for (uint32_t i = 0; i < smv_problem_count(file); i++)
        is_explained(smv_problem_at(file, i));
    smv_map *map = smv_map_new();
    smv_code *code = smv_code_new();
    smv_variables *variables = smv_variables_new(file);
    if (map && code && variables)
        read_functions(file, map, code, variables);
    smv_variables_free(variables);
    smv_code_free(code);
    smv_map_free(map);
    check(file);
    measure(file);
    compare_with_itself(file);
    look_up(file);
    smv_close(file);
}

void fuzz_binary(const uint8_t *data, size_t size)
{
    smv_error error;
    smv_options options = {.has_arch = size && data[0] == 0xca, /* a universal file */
                           .arch = size % 2 ? SMV_AARCH64 : SMV_X86_64,
                           .records = size % 8 > SMV_RECORDS_STACKMAP ? 0 : size % 8};
    fuzz_exercise(smv_open_memory(data, size, &options, &error), &error);
}

/* What the encoder accepts must read back with as many rows. */
static void encode_again(const smv_file *file, const smv_options *options)
{
    smv_map *map = smv_map_new();
    uint8_t *bytes = NULL;
    size_t size;
    smv_error error;
    if (map && smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK &&
        smv_encode_map(smv_map_meaning(map), options->raw_target, options->raw_stack_pointers,
                       &bytes, &size, &error) == SMV_OK) {
        uint32_t rows = smv_map_meaning(map)->row_count;
        smv_file *again = smv_open_memory(bytes, size, options, &error);
        insist(fuzz_out_of_memory() || again);
        if (again && smv_map_read(map, again, 0, SMV_READ_ROWS) != SMV_NO_MEMORY)
            insist(!smv_map_error(map) && smv_map_meaning(map)->row_count == rows);
        smv_close(again);
        free(bytes);
    }
    smv_map_free(map);
}

/* The first byte is the architecture, plus 3 × the system, plus 9 for stack-pointer columns. */
void fuzz_map(const uint8_t *data, size_t size)
{
    if (size == 0)
        return;
    smv_error error;
    smv_options options = {.raw = true,
                           .raw_target = smv_target_of(data[0] % 3, data[0] / 3 % 3),
                           .raw_stack_pointers = data[0] / 9 % 2};
    smv_file *file = smv_open_memory(data + 1, size - 1, &options, &error);
    if (file)
        encode_again(file, &options);
    fuzz_exercise(file, &error);
}
