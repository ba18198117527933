/* What must hold of one function. Errors come first, so that the limit drops warnings. */
#include <inttypes.h>
#include <stdio.h>

#include "analysis/check/check.h"
#include "base/search.h"

static void report_fault(checker *check, const smv_error *fault)
{
    static const char *const kinds[] = {[SMV_FAULT_OTHER] = "undecodable-map",
                                        [SMV_FAULT_INDEX] = "index-past-table",
                                        [SMV_FAULT_REGISTER] = "unknown-register",
                                        [SMV_FAULT_DERIVED] = "derived-run-out"};
    finding_place place = NOWHERE;
    const char *cause = fault->message;
    if (*fault->path) {
        const char *after_place = strstr(cause, ": ");
        place = (finding_place){SMV_NONE, fault->bit, fault->path};
        cause = after_place ? after_place + 2 : cause;
    }
    if (fault->fault == SMV_FAULT_TOTAL)
        check_report(check, SMV_WARNING, "unread-map", place, "not read to its end: %s", cause);
    else
        check_report(check, SMV_ERROR, kinds[fault->fault], place, "%s", cause);
}

static void check_overlap(checker *check)
{
    const map_overlap *overlaps = check->whole->overlaps.items;
    uint32_t at, count = check->whole->overlaps.count;
    SEARCH(at, 0, count, overlaps[at].function < check->function);
    if (at == count || overlaps[at].function != check->function)
        return;
    const map_overlap *overlap = &overlaps[at];
    check_report(
        check, SMV_ERROR, "overlapping-maps", (finding_place){SMV_NONE, overlap->byte * 8, NULL},
        "another map starts at byte %" PRIu32 " of these %" PRIu32 ": that of %.200s",
        overlap->byte, smv_map_size(check->map), smv_function_label(check->file, overlap->other));
}

static void check_pc(checker *check, const smv_meaning *meaning, uint32_t index)
{
    const smv_row *row = &meaning->rows[index];
    finding_place place = {index, row->bit, NULL};
    uint64_t size = smv_function_size(check->file, check->function);
    if (index && row->offset == row[-1].offset &&
        !smv_function_part(check->file, check->function)->rows_share_offsets)
        check_report(check, SMV_ERROR, "repeated-pc", place,
                     "the row before is at +0x%" PRIx64 " too, and a search finds only one of them",
                     row->offset);
    if (index && row->offset < row[-1].offset)
        check_report(check, SMV_ERROR, "unsorted-pc", place,
                     "+0x%" PRIx64 " comes after +0x%" PRIx64 ", so a binary search can miss rows",
                     row->offset, row[-1].offset);
    uint64_t last = row->end ? row->end : row->offset;
    if (size && last > size)
        check_report(check, SMV_ERROR, "pc-past-end", place,
                     "+0x%" PRIx64 " is past the function's end at +0x%" PRIx64, last, size);
}

/* False after reporting it. */
static bool check_aligned(checker *check, smv_location at, uint32_t row, uint32_t bit)
{
    smv_target target = smv_function_part(check->file, check->function)->target;
    char text[SMV_LOCATION_TEXT];
    if (at.place != SMV_IN_SLOT || at.offset % (int32_t)target.slot_size == 0)
        return true;
    check_report(check, SMV_ERROR, "misaligned-slot", (finding_place){row, bit, NULL},
                 "%s is not at a multiple of %u bytes", smv_location_text(target.arch, at, text),
                 target.slot_size);
    return false;
}

/* Other values lie wherever their type allows, and so do compressed references. */
static bool needs_alignment(const checker *check, const smv_use *use)
{
    unsigned slot_size = smv_function_part(check->file, check->function)->target.slot_size;
    return smv_role_about(use->role)->aligned && (use->size == 0 || use->size >= slot_size);
}

/* One wrong base shifts all later slots, so report only the first. */
static void check_uses(checker *check, const smv_meaning *meaning, uint32_t row, uint32_t first,
                       uint32_t count)
{
    for (uint32_t use = first; use < first + count; use++)
        if (needs_alignment(check, &meaning->uses[use]) &&
            !check_aligned(check, meaning->uses[use].at, row, meaning->uses[use].bit))
            break;
}

static void check_rows(checker *check, const smv_meaning *meaning)
{
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        check_aligned(check, meaning->saved[i].slot, SMV_NONE, meaning->saved[i].bit);
    check_uses(check, meaning, SMV_NONE, 0, meaning->function_use_count);
    for (uint32_t index = 0; index < meaning->row_count; index++) {
        const smv_row *row = &meaning->rows[index];
        check_pc(check, meaning, index);
        check_uses(check, meaning, index, row->first_use, row->use_count);
    }
}

static void check_boundaries(checker *check, const smv_meaning *meaning)
{
    smv_error error;
    if (!meaning->row_count)
        return;
    smv_status status =
        check_note(check, smv_code_read(check->code, check->file, check->function, &error));
    if (status == SMV_TOO_LARGE)
        check_report(check, SMV_WARNING, "unread-code", NOWHERE, "%s", error.message);
    if (status != SMV_OK)
        return;
    check->result->effort += smv_code_count(check->code);
    for (uint32_t index = 0; index < meaning->row_count; index++) {
        const smv_row *row = &meaning->rows[index];
        uint32_t holder = smv_code_holding(check->code, row->offset);
        const smv_instruction *cut = holder == SMV_NONE ? NULL : smv_code_at(check->code, holder);
        if (cut && cut->offset != row->offset)
            check_report(check, SMV_WARNING, "inside-instruction",
                         (finding_place){index, row->bit, NULL},
                         "+0x%" PRIx64 " is inside the instruction from +0x%" PRIx32
                         " to +0x%" PRIx32 ", so no return address can equal it",
                         row->offset, cut->offset, cut->offset + cut->size);
    }
}

/* Returns the first bit of padding that is set, or SMV_NONE. */
static uint32_t check_padding(checker *check)
{
    const smv_map *map = check_fields(check);
    uint32_t first = SMV_NONE;
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        if (!field->leaf || field->group != SMV_GROUP_PADDING)
            continue;
        uint32_t bit = field->bit, end = field->bit + field->width;
        while (bit < end && !(smv_map_byte(map, bit / 8) >> bit % 8 & 1))
            bit++;
        if (bit == end)
            continue;
        first = first == SMV_NONE ? bit : first;
        check_report(check, SMV_WARNING, "nonzero-padding", (finding_place){SMV_NONE, bit, NULL},
                     "a bit of padding is set");
    }
    return first;
}

static void check_encoding(checker *check, const smv_meaning *meaning)
{
    const format_unit *unit = file_unit(check->file, check->function);
    if (!unit->format->compare_encoding) {
        check_padding(check);
        return;
    }
    smv_error difference;
    smv_status status = unit->format->compare_encoding(unit, unit_function(unit, check->function),
                                                       meaning, &difference);
    /* A map that the encoder reproduces exactly has clean padding too. */
    if (check_note(check, status) == SMV_DAMAGED && check_padding(check) != difference.bit)
        check_report(check, SMV_WARNING, "unusual-encoding",
                     (finding_place){SMV_NONE, difference.bit, NULL}, "%s", difference.message);
}

void check_function(checker *check)
{
    smv_error names;
    if (check_note(check, smv_map_read(check->map, check->file, check->function, SMV_READ_ROWS)) ==
        SMV_NO_MEMORY)
        return;
    const smv_meaning *meaning = smv_map_meaning(check->map);
    check->result->rows = meaning->row_count;
    check->result->effort += smv_map_effort(check->map);
    if (smv_map_error(check->map))
        report_fault(check, smv_map_error(check->map));
    check_overlap(check);
    check_rows(check, meaning);
    bool sound = !check->result->errors && !smv_map_error(check->map);

    smv_status named = smv_function_verify_names(check->file, check->function, &names);
    if (check_note(check, named) != SMV_OK && !smv_file_failure(check->file))
        check_report(check, SMV_ERROR, "unreadable-name", NOWHERE, "%s", names.message);
    /* A map with errors always differs, and saying so adds nothing. */
    if (sound && smv_function_has_map(check->file, check->function))
        check_encoding(check, meaning);
    check_boundaries(check, meaning);
}
