#include "formats/cangjie/locate/overview.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/strbuf.h"
#include "formats/cangjie/map/abi.h"

/* Each object file leaves these three bytes. */
enum { SAFEPOINTS_FLAG, BARRIERS_FLAG, STACK_POINTERS_FLAG, FLAG_COUNT };

void cj_describe_rows(smv_part *part, bool stack_pointer_columns)
{
    const cj_abi *abi = cj_abi_of(part->target);
    part->has_role[SMV_ROOT] = part->has_role[SMV_DERIVED] = true;
    part->has_role[SMV_STACK_POINTER] = stack_pointer_columns;
    part->registers = abi->registers;
    part->register_count = abi->root_register_count;
}

static void describe_layout(smv_part *part, const cj_sections *layout)
{
    strbuf words = format_add_fact(part, "generation");
    strbuf_add(&words, "%s", layout->before_1_0 ? "0.4x to 0.5x" : "1.x");
    words = format_add_fact(part, "layout");
    if (layout->section_names) {
        strbuf_add(&words, "a named section for each table");
        return;
    }
    const char *section = layout->header.section->name;
    strbuf_add(&words, "a header in %s, at file offset 0x%" PRIx64,
               *section ? section : "a segment", cj_file_offset(layout->header));
}

static void describe_flags(format_unit *unit, cj_extent table)
{
    static const char *const names[] = {"safepoints", "barriers", "stack-pointer columns"};
    strbuf words = format_add_fact(&unit->part, "GC flags");
    for (unsigned flag = 0; flag < FLAG_COUNT; flag++)
        strbuf_add(&words, "%s%s%s", flag ? ", " : "", span_u8(table.bytes, flag) ? "" : "no ",
                   names[flag]);
    bool columns = span_u8(table.bytes, STACK_POINTERS_FLAG);
    cj_describe_rows(&unit->part, columns);
    for (uint64_t at = FLAG_COUNT; span_holds(table.bytes, at, FLAG_COUNT); at += FLAG_COUNT) {
        bool padding = span_number(table.bytes, at, FLAG_COUNT) == 0;
        if (padding || (span_u8(table.bytes, at + STACK_POINTERS_FLAG) != 0) == columns)
            continue;
        strbuf_add(&words, " (object files disagree)");
        error_format(&unit->inconsistency, SMV_DAMAGED,
                     "file offset 0x%" PRIx64 ": GC flags %" PRIu64 " %s stack-pointer columns and "
                     "the first %s; the runtime reads every map by the first",
                     cj_file_offset(table) + at, at / FLAG_COUNT + 1, columns ? "lack" : "have",
                     columns ? "have them" : "lack them");
        return;
    }
}

/* The runtime takes the first version, and so does the part. */
static void describe_versions(format_unit *unit, cj_extent list)
{
    enum { MOST_LISTED = 8 };
    const char *versions[MOST_LISTED];
    unsigned count = 0, step = unit->binary->target.slot_size;
    for (uint64_t at = 0; span_holds(list.bytes, at, step) && count < MOST_LISTED; at += step) {
        uint64_t address;
        if (!image_read_pointer(unit->binary, list.address + at, &address) || !address)
            continue;
        span text = image_bytes_at(unit->binary, address);
        const char *version = span_string(span_clip(text, 0, sizeof unit->part.version), 0);
        bool is_new = version && *version;
        for (unsigned i = 0; is_new && i < count; i++)
            is_new = strcmp(versions[i], version) != 0;
        if (is_new)
            versions[count++] = version;
    }
    if (count)
        snprintf(unit->part.version, sizeof unit->part.version, "%s", versions[0]);
    if (count < 2)
        return;
    strbuf words = format_add_fact(&unit->part, "compilers");
    for (unsigned i = 0; i < count; i++)
        strbuf_add(&words, "%s%s", i ? ", " : "", versions[i]);
}

static void describe_tables(format_unit *unit, const cj_sections *layout)
{
    smv_part *part = &unit->part;
    for (cj_table_kind kind = 0; kind <= CJ_GC_FLAGS; kind++) {
        cj_extent table = layout->tables[kind];
        if (table.section)
            part->tables[part->table_count++] = (smv_table){.name = cj_table_name(kind),
                                                            .section = table.section->name,
                                                            .address = table.address,
                                                            .file_offset = cj_file_offset(table),
                                                            .size = table.bytes.size,
                                                            .holds_maps = kind == CJ_MAPS};
    }
    uint32_t sections = 0;
    for (uint32_t i = 0; i < unit->binary->sections.count; i++)
        if (cj_table_in(layout, CJ_DESCRIPTORS, &unit->binary->sections.items[i]).section)
            sections++;
    if (sections > 1) {
        strbuf words = format_add_fact(part, "descriptors");
        strbuf_add(&words, "in %" PRIu32 " sections, of which the first is listed", sections);
    }
}

smv_status cj_describe_image(format_unit *unit, const cj_sections *layout, smv_error *error)
{
    if (layout->tables[CJ_GC_FLAGS].bytes.size < FLAG_COUNT)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": these descriptors come without GC flags, "
                         "which say how many columns a row has",
                         cj_file_offset(layout->tables[CJ_DESCRIPTORS]));
    describe_layout(&unit->part, layout);
    describe_flags(unit, layout->tables[CJ_GC_FLAGS]);
    describe_versions(unit, layout->tables[CJ_VERSIONS]);
    describe_tables(unit, layout);
    return SMV_OK;
}
