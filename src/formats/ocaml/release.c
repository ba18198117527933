/*
 * Which compiler wrote the tables. They carry no version: a program has one only if it links
 * Stdlib.Sys, so the rest is read from the symbols and from what the tables can and cannot mean.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/ocaml/debug.h"

/* Major × 1000 + minor. */
enum { OLDEST = 4011, FIRST_WITH_RANGES = 5002, NEWEST = 5004 };
static const char known[] = "only the frame tables of 4.11 to 5.4 are known";

/* Sys.ocaml_version is the one string in that module that starts like "4.13.". 0 for none. */
static unsigned long find_version(span data, smv_part *part)
{
    enum { STRING_TAG = 252 };
    for (uint64_t at = 0; at < data.size; at += ML_WORD) {
        const char *text = span_string(span_clip(data, at + ML_WORD, sizeof part->version), 0);
        if (span_u8(data, at) != STRING_TAG || !text || !isdigit((unsigned char)*text))
            continue;
        char *end;
        unsigned long major = strtoul(text, &end, 10);
        if (*end != '.' || !isdigit((unsigned char)end[1]))
            continue;
        unsigned long minor = strtoul(end + 1, &end, 10);
        if (*end != '.' || major >= 1000 || minor >= 1000)
            continue;
        snprintf(part->version, sizeof part->version, "%s", text);
        return major * 1000 + minor;
    }
    return 0;
}

static bool has_relative_return_address(const ml_program *program, const ml_descriptor *first)
{
    uint64_t address = first->table->address + first->position;
    int64_t distance;
    if (first->fault != ML_NOT_CODE || !image_read_relative32(program->binary, address, &distance))
        return false;
    const image_section *code = image_section_at(program->binary, address + (uint64_t)distance - 1);
    return code && code->executable;
}

/* Before 4.11 a whole aligned pointer followed the live offsets. */
static bool has_debug_pointer(const ml_program *program, const ml_descriptor *d)
{
    ml_chain chain = ml_chain_of(program, d, 0);
    uint64_t field = d->table->address + d->position + d->allocs_at;
    uint64_t target;
    field += -field % ML_WORD;
    return !d->allocates && !ml_chain_next(&chain) &&
           image_read_pointer(program->binary, field, &target) && target > field &&
           target - d->table->address < d->table->bytes.size && target % ML_WORD == 0 &&
           /* An offset in the new way is its own bytes; in an object, a pointer is not. */
           (program->binary->linked ||
            target != span_u64(d->table->bytes, field - d->table->address));
}

/* The first descriptor, and the first with debug information, show a table's layout. */
static smv_status refuse_other_layout(const ml_program *program, uint32_t table, smv_error *error)
{
    ml_walk walk = ml_walk_table(program, table);
    const ml_descriptor *d = &walk.descriptor;
    while (ml_walk_next(&walk) && !d->debug_count)
        continue;
    if (d->position == ML_WORD && has_relative_return_address(program, d))
        return error_set(error, SMV_UNSUPPORTED,
                         "%.200s has 32-bit relative return addresses, as OxCaml writes: %s",
                         d->table->name, known);
    if (d->debug_count && has_debug_pointer(program, d))
        return error_set(error, SMV_UNSUPPORTED,
                         "%.200s has pointers to its debug information, as OCaml 4.10 and older "
                         "write: %s",
                         d->table->name, known);
    return SMV_OK;
}

/* What one location proves. Most can be read in one way only. */
static ml_packing packing_of(uint64_t word)
{
    if (ml_location_field(ML_LINE_RANGE, word, ML_EXTENDED) ||
        ml_location_field(ML_ONE_LINE, word, ML_START_COLUMN) >
            ml_location_field(ML_ONE_LINE, word, ML_END_COLUMN))
        return ML_LINE_RANGE;
    bool has_line = ml_location_field(ML_LINE_RANGE, word, ML_LINE);
    bool more_lines = ml_location_field(ML_LINE_RANGE, word, ML_MORE_LINES);
    bool last_line_offset = ml_location_field(ML_LINE_RANGE, word, ML_LAST_LINE_OFFSET);
    if (!ml_location_field(ML_ONE_LINE, word, ML_LINE))
        return ML_UNDECIDED;
    if (!has_line || (last_line_offset && !more_lines))
        return ML_ONE_LINE;
    /* Read in the old way, a range within one line ends at column 0 or 512 exactly. */
    return more_lines ? ML_UNDECIDED : ML_LINE_RANGE;
}

/* By majority, so that one damaged location does not change the meaning of the others. */
static ml_packing packing_of_tables(const ml_program *program)
{
    enum { ENOUGH = 64 };
    unsigned votes[ML_LINE_RANGE + 1] = {0};
    for (uint32_t table = 0; table < program->tables.count; table++) {
        ml_walk walk = ml_walk_table(program, table);
        const ml_descriptor *d = &walk.descriptor;
        while (votes[ML_ONE_LINE] + votes[ML_LINE_RANGE] < ENOUGH && ml_walk_next(&walk))
            for (uint32_t i = 0; i < d->debug_count; i++)
                if (ml_debug_target(d, i))
                    votes[packing_of(span_u64(d->table->bytes, ml_debug_target(d, i)))]++;
    }
    if (votes[ML_ONE_LINE] == votes[ML_LINE_RANGE])
        return ML_UNDECIDED;
    return votes[ML_ONE_LINE] > votes[ML_LINE_RANGE] ? ML_ONE_LINE : ML_LINE_RANGE;
}

smv_status ml_identify_release(ml_program *program, smv_part *part, smv_error *error)
{
    unsigned long version = find_version(program->sys_data, part);
    if (version && (version < OLDEST || version > NEWEST))
        return error_set(error, SMV_UNSUPPORTED, "compiled by OCaml %s: %s", part->version, known);
    if (version)
        program->packing = version < FIRST_WITH_RANGES ? ML_ONE_LINE : ML_LINE_RANGE;
    else if (program->modules.count && strcmp(program->separator, "__") == 0)
        program->packing = ML_ONE_LINE;
    else
        program->packing = packing_of_tables(program);

    smv_status status = SMV_OK;
    for (uint32_t table = 0; status == SMV_OK && table < program->tables.count; table++)
        status = refuse_other_layout(program, table, error);
    return status;
}
