/* A frame of a trace: weighs its PC, its symbol and the load base against each other. */
#include <inttypes.h>
#include <stdio.h>

#include "analysis/lookup/state.h"
#include "support/phrase.h"

#define MISFIT "a frame's PC does not fit its symbol: is this the same build?"

static void find_named(smv_lookup *lookup)
{
    slice name = lookup->asked->name;
    slice arguments;
    name_match match = names_find(&lookup->index, lookup_keep(lookup, name), &lookup->named);
    if (match == NAME_UNKNOWN && scan_last_group(&name, &arguments))
        names_find(&lookup->index, lookup_keep(lookup, name), &lookup->named);
}

static bool spots_are_named(const smv_lookup *lookup)
{
    for (uint32_t i = 0, j = 0; i < lookup->spots.count; i++) {
        while (j < lookup->named.count && lookup->named.items[j] < lookup->spots.items[i].function)
            j++;
        if (j < lookup->named.count && lookup->named.items[j] == lookup->spots.items[i].function)
            return true;
    }
    return false;
}

/* Drops the spots that have no row, or none on `line` (unless 0), provided that some have. */
static bool prefer_rows(smv_lookup *lookup, uint32_t line)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lookup->spots.count; i++) {
        spot at = lookup->spots.items[i];
        const brief_map *map = rows_of(lookup, at.function);
        if (rows_include(lookup, at) &&
            (!line || map->rows[rows_before(map, at.offset)].line == line))
            lookup->spots.items[kept++] = at;
    }
    if (kept)
        lookup->spots.count = kept;
    return kept != 0;
}

static uint64_t even_if_thumb(const smv_lookup *lookup, uint64_t address)
{
    return lookup->arch == SMV_ARM ? address & ~UINT64_C(1) : address;
}

/* Adds where the PC can be in `function`, under any page-aligned base. */
static void add_aligned(smv_lookup *lookup, uint32_t function, bool has_offset, uint64_t offset)
{
    uint64_t address;
    if (!smv_function_address(lookup->file, function, &address))
        return;
    uint64_t low = (even_if_thumb(lookup, lookup->asked->pc) - address) % LOAD_ALIGNMENT;
    const brief_map *map = rows_of(lookup, function);
    uint64_t end = index_extent(&lookup->index, function);
    if (map->count && map->rows[map->count - 1].offset > end)
        end = map->rows[map->count - 1].offset;
    if (has_offset) {
        if (offset % LOAD_ALIGNMENT == low && (offset <= end || !end))
            spots_add(lookup, (spot){function, offset});
        return;
    }
    for (; low <= end && lookup->spots.count < SMV_MAX_ANSWERS; low += LOAD_ALIGNMENT) {
        lookup->index.steps += 8;
        spots_add(lookup, (spot){function, low});
    }
}

/* The base that puts the PC at `at`; false if it would be negative. */
static bool base_for(const smv_lookup *lookup, spot at, uint64_t *base)
{
    uint64_t pc = even_if_thumb(lookup, lookup->asked->pc);
    if (lookup->arch == SMV_AARCH64)
        pc &= (UINT64_C(1) << 48) - 1;
    uint64_t address;
    smv_function_address(lookup->file, at.function, &address);
    uint64_t distance = address + at.offset - smv_lowest_address(lookup->file);
    *base = pc - distance;
    return pc >= distance;
}

/* Replaces the spots with those that the frame allows by itself. True if they are more than
 * guesses. */
static bool find_without_base(smv_lookup *lookup)
{
    const clue *frame = lookup->asked;
    bool has_offset = frame->start || frame->offset.digits;
    uint64_t offset = frame->start
                          ? even_if_thumb(lookup, frame->pc) - even_if_thumb(lookup, frame->start)
                          : even_if_thumb(lookup, frame->offset.value);
    lookup->spots.count = 0;
    for (uint32_t i = 0; i < lookup->named.count && lookup_going(lookup); i++)
        add_aligned(lookup, lookup->named.items[i], has_offset, offset);
    if (frame->offset.digits)
        return lookup->spots.count != 0;
    return (frame->line && prefer_rows(lookup, frame->line)) || prefer_rows(lookup, 0);
}

static void answer_without_base(smv_lookup *lookup, bool sure)
{
    const clue *frame = lookup->asked;
    for (uint32_t i = 0; i < lookup->spots.count && lookup_going(lookup); i++) {
        char text[HOW_TEXT];
        phrase how = PHRASE(text);
        if (frame->offset.digits)
            phrase_add(&how, "name and %s offset", radix_name(frame->offset));
        else
            phrase_add(&how, "%s",
                       frame->start ? "hex PC minus the start, in a function with its low 12 bits"
                                    : "name and the low 12 bits of the hex PC");
        if (frame->start && sure && lookup->named.count > lookup->spots.count)
            phrase_add(&how, " (%" PRIu32 " more without a row there)",
                       lookup->named.count - lookup->spots.count);
        uint64_t base;
        if (base_for(lookup, lookup->spots.items[i], &base)) {
            bool fixed = sure && lookup->spots.count == 1;
            phrase_add(&how, "%s; load base 0x%" PRIx64 " (%s)",
                       even_if_thumb(lookup, frame->pc) != frame->pc ? ", without the Thumb bit"
                                                                     : "",
                       base, fixed ? "inferred" : "a guess");
            if (fixed && lookup->base.origin <= BASE_INFERRED)
                lookup->base = (load_base){base, BASE_INFERRED};
        }
        answer_spot(lookup, lookup->spots.items[i], text);
    }
}

static void answer_symbol(smv_lookup *lookup, uint64_t added, const char *adjustment)
{
    char how[HOW_TEXT];
    scanned_number offset = lookup->asked->offset;
    snprintf(how, sizeof how, "name and %s offset%s", radix_name(offset), adjustment);
    answer_named(lookup, even_if_thumb(lookup, offset.value) + added, how);
}

/* Whether the spots, found by the base, are what the rest of the frame describes. */
static bool base_fits(smv_lookup *lookup)
{
    const clue *frame = lookup->asked;
    if (lookup->spots.count == 0 || (!frame->start && lookup->named.count == 0))
        return lookup->spots.count != 0;
    if (frame->offset.digits)
        return spots_are_named(lookup) &&
               lookup->spots.items[0].offset == even_if_thumb(lookup, frame->offset.value);
    /* The name may be that of an inlined function. */
    return spots_are_named(lookup) || (lookup->base.origin && spots_have_row(lookup));
}

static void answer_process_pc(smv_lookup *lookup)
{
    const clue *frame = lookup->asked;
    char how[HOW_TEXT];
    spots_at_pc(lookup, frame->pc, how);
    if (base_fits(lookup)) {
        if (frame->offset.digits && lookup->named.count)
            snprintf(how + strlen(how), sizeof how - strlen(how), "; the name and %s offset agree",
                     radix_name(frame->offset));
        answer_spots(lookup, how);
        return;
    }
    bool sure = find_without_base(lookup);
    bool stated = lookup->base.origin > BASE_INFERRED;
    bool has_symbol = frame->offset.digits && lookup->named.count;
    uint64_t implied;
    if (stated && sure && frame->pc_kind == PC_PROCESS && lookup->spots.count == 1 &&
        base_for(lookup, lookup->spots.items[0], &implied))
        lookup_warn(lookup, "the load base is 0x%" PRIx64 ", but a frame suggests 0x%" PRIx64,
                    lookup->base.address, implied);
    if (lookup->spots.count && (has_symbol || !lookup->base.origin || (sure && !stated))) {
        answer_without_base(lookup, sure);
    } else if (has_symbol) {
        if (frame->pc_kind == PC_PROCESS && smv_part_at(lookup->file, 0)->linked)
            lookup_warn(lookup, MISFIT);
        answer_symbol(lookup, 0, "");
    } else if (!lookup->base.origin && lookup->named.count && !frame->start) {
        answer_outside(lookup, "no load base puts 0x%" PRIx64 " in '%.200s'", frame->pc,
                       lookup_keep(lookup, frame->name));
    } else {
        spots_at_pc(lookup, frame->pc, how);
        if (lookup->spots.count)
            answer_spots(lookup, how);
        else if (slice_length(frame->name) && lookup->named.count == 0)
            answer_unknown_name(lookup, frame->name);
        else
            answer_no_address(lookup, frame->pc);
    }
}

static void answer_adjusted(smv_lookup *lookup, uint64_t added)
{
    const clue *frame = lookup->asked;
    char how[HOW_TEXT];
    char adjustment[HOW_TEXT / 4] = "";
    if (added)
        snprintf(adjustment, sizeof adjustment,
                 "; %" PRIu64 " added back, as a caller's PC is printed inside its call", added);
    spots_in_module(lookup, frame->pc + added, how);
    snprintf(how + strlen(how), sizeof how - strlen(how), "%s", adjustment);
    answer_spots(lookup, how);
    uint64_t offset = even_if_thumb(lookup, frame->offset.value) + added;
    if (lookup->named.count && frame->offset.digits &&
        (!spots_are_named(lookup) || lookup->spots.items[0].offset != offset)) {
        if (smv_part_at(lookup->file, 0)->linked)
            lookup_warn(lookup, MISFIT);
        answer_symbol(lookup, added, adjustment);
    }
}

static void answer_module_pc(smv_lookup *lookup)
{
    const clue *frame = lookup->asked;
    uint32_t first = lookup->answers.count;
    if (!frame->moved_back) {
        answer_adjusted(lookup, 0);
    } else if (lookup->arch != SMV_ARM) {
        answer_adjusted(lookup, lookup->arch == SMV_X86_64 ? 1 : 4);
    } else {
        /* A Thumb call has 2 or 4 bytes: leave out a reading only if the other alone has a row. */
        char how[HOW_TEXT];
        spots_in_module(lookup, frame->pc + 2, how);
        bool after_short = spots_have_row(lookup);
        spots_in_module(lookup, frame->pc + 4, how);
        bool after_long = spots_have_row(lookup);
        if (after_short || !after_long)
            answer_adjusted(lookup, 2);
        if (after_long || !after_short)
            answer_adjusted(lookup, 4);
    }
    if (lookup->answers.count == first)
        answer_no_address(lookup, frame->pc);
}

/* Of namesakes, such as a function and its wrapper, a caller is one that has a row there. */
static void answer_return_address(smv_lookup *lookup)
{
    const clue *frame = lookup->asked;
    lookup->spots.count = 0;
    for (uint32_t i = 0; i < lookup->named.count; i++)
        spots_add(lookup, (spot){lookup->named.items[i], frame->offset.value});
    if (frame->line && (prefer_rows(lookup, frame->line) || prefer_rows(lookup, 0))) {
        lookup->named.count = lookup->spots.count;
        for (uint32_t i = 0; i < lookup->spots.count; i++)
            lookup->named.items[i] = lookup->spots.items[i].function;
    }
    answer_symbol(lookup, 0, "");
}

void frame_answer(smv_lookup *lookup)
{
    const clue *frame = lookup->asked;
    if (frame->foreign) {
        answer_outside(lookup, "it is in another module, %.200s",
                       lookup_keep(lookup, frame->module));
        return;
    }
    if (frame->start)
        index_with_low_bits(&lookup->index, even_if_thumb(lookup, frame->start), &lookup->named);
    else
        find_named(lookup);
    if (frame->pc_kind == PC_MODULE)
        answer_module_pc(lookup);
    else if (frame->pc_kind != PC_NONE)
        answer_process_pc(lookup);
    else if (frame->offset.digits && lookup->named.count)
        answer_return_address(lookup);
    else if (!frame->line)
        answer_unknown_name(lookup, frame->name);
    else
        answer_line(lookup, lookup_keep(lookup, frame->source), frame->line);
}
