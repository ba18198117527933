/*
 * Truncation, at several places in each table and in three ways. Cutting the file tests the
 * container, cutting only the section tests how a format finds its tables, and overwriting the rest
 * of the table gets past both to the decoder.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "conform.h"

enum { CUTS_IN_TABLE = 5, MOST_FUNCTIONS = 24 };

/* The block has no spare byte, so that a sanitizer sees a read past the cut. */
static uint8_t *copy_of(span bytes)
{
    uint8_t *block = malloc(bytes.size);
    if (!block)
        abort();
    return memcpy(block, bytes.data, bytes.size);
}

static void try_cut(trial *t, span bytes)
{
    smv_error error = {0};
    tally *seen = t->seen, in_cut = {0};
    if (!trial_open(t, bytes, &error)) {
        expect(t, error.status != SMV_OK && *error.message, "it is refused without a message");
        return;
    }
    t->seen = &in_cut;
    check_functions(t, MOST_FUNCTIONS);
    t->seen = seen;
    seen->damaged += in_cut.damaged;
    trial_close(t);
}

static void cut_file(trial *t, span bytes, uint64_t end)
{
    span kept = span_clip(bytes, 0, end);
    if (!kept.data || !kept.size)
        return;
    uint8_t *block = copy_of(kept);
    snprintf(t->cut, sizeof t->cut, ", cut at 0x%" PRIx64, end);
    try_cut(t, (span){block, kept.size});
    free(block);
}

static void put_word(uint8_t *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

/* An ELF section header has the size right after the offset. */
static void cut_section(trial *t, span bytes, const image_section *section, uint64_t end)
{
    enum { CLASS_AT = 4 };
    size_t word = span_u8(bytes, CLASS_AT) == 1 ? 4 : 8;
    uint8_t pair[16], *block = copy_of(bytes);
    put_word(pair, section->file_offset, word);
    put_word(pair + word, section->bytes.size, word);
    uint8_t *header = memmem(block, bytes.size, pair, 2 * word);
    if (header) {
        put_word(header + word, end - section->file_offset, word);
        snprintf(t->cut, sizeof t->cut, ", its section cut at 0x%" PRIx64, end);
        try_cut(t, (span){block, bytes.size});
    }
    free(block);
}

static void overwrite(trial *t, span bytes, uint64_t from, uint64_t end, uint8_t filler)
{
    if (!expect(t, end <= bytes.size, "a table ends past the file"))
        return;
    uint8_t *block = copy_of(bytes);
    memset(block + from, filler, end - from);
    snprintf(t->cut, sizeof t->cut, ", a table cut at 0x%" PRIx64 " and filled with 0x%02x", from,
             filler);
    try_cut(t, (span){block, bytes.size});
    free(block);
}

void check_cuts(trial *t, const smv_file *whole, span bytes)
{
    const format_unit *unit = file_unit(whole, 0);
    bool elf = span_matches(bytes, 0, "\177ELF", 4);
    for (uint32_t i = 0; i < unit->part.table_count; i++) {
        const smv_table *table = &unit->part.tables[i];
        const image_section *section = image_section_at(unit->binary, table->address);
        for (unsigned cut = 1; table->size && cut <= CUTS_IN_TABLE; cut++) {
            /* The last loses one byte. */
            uint64_t end = table->file_offset + (table->size - 1) * cut / CUTS_IN_TABLE;
            cut_file(t, bytes, end);
            if (elf && section)
                cut_section(t, bytes, section, end);
            overwrite(t, bytes, end, table->file_offset + table->size, cut % 2 ? 0xff : 0);
        }
    }
    *t->cut = '\0';
}
