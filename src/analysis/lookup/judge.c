/* Compares a frame with a candidate. Only one that agrees in everything is called its safepoint. */
#include "analysis/lookup/spelling.h"
#include "analysis/lookup/state.h"
#include "model/file.h"

/*
 * Whether the printed value equals `actual` under `mask`, once what the tool subtracted is added.
 */
static bool fits(const trace_frame *frame, smv_arch arch, uint64_t printed, uint64_t actual,
                 uint64_t mask, unsigned *added)
{
    unsigned additions[2];
    uint64_t even = printed - sites_thumb_bit(arch, printed);
    for (unsigned i = 0, count = candidates_additions(frame, arch, printed, additions); i < count;
         i++) {
        if (((even + additions[i]) ^ actual) & mask)
            continue;
        *added = additions[i];
        return true;
    }
    return false;
}

uint64_t judge_frame_span(smv_lookup *lookup, const candidate *place)
{
    const brief_map *map = rows_of(lookup, place->at.function);
    unsigned pushed = arch_call_pushes(arch_of(lookup_module_of(lookup, place->at.function)->arch));
    return map->frame.size - (uint64_t)(int64_t)map->rows[place->row].shift + pushed;
}

/* Another build can have the same offsets and lines but another frame size, and so other slots. */
static bool has_other_size(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    return frame->traits & FRAME_FP_IS_TOP && place->row != SMV_NONE && !place->faulted &&
           place->route < ROUTE_MARK &&
           file_unit(lookup->file, place->at.function)->format->prints_frame_top &&
           frame->frame_pointer - frame->stack_pointer != judge_frame_span(lookup, place);
}

static conflict judge_numbers(smv_lookup *lookup, candidate *place)
{
    const trace_frame *frame = lookup->asked;
    open_module *module = lookup_module_of(lookup, place->at.function);
    uint64_t address;
    if (place->route == ROUTE_NAME || place->route == ROUTE_INNER || place->route == ROUTE_MARK)
        return CONFLICT_NONE;
    bool nearest = place->route == ROUTE_NEAREST_SYMBOL;
    if (frame->offset.digits && !nearest &&
        !fits(frame, module->arch, frame->offset.value, place->at.offset, UINT64_MAX,
              &place->added))
        return CONFLICT_OFFSET;
    if (frame->start &&
        sites_plain_pc(module->arch, frame->pc) - sites_plain_pc(module->arch, frame->start) !=
            place->at.offset)
        return CONFLICT_OFFSET;
    uint64_t kept_bits =
        bases_are_fixed(module) ? sites_address_bits(module->arch) : LOAD_ALIGNMENT - 1;
    if (frame->pc && smv_function_address(lookup->file, place->at.function, &address) &&
        !fits(frame, module->arch, frame->pc, address + place->at.offset, kept_bits, &place->added))
        return CONFLICT_PC;
    return CONFLICT_NONE;
}

/* Whether the frame has the name of the function itself, and not of a call inlined into it. */
static bool names_function(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    const open_module *module = lookup_module_of(lookup, place->at.function);
    uint64_t address;
    if (slice_is_empty(frame->name) || index_lists(&lookup->named, place->at.function) ||
        place->route == ROUTE_NEAREST_SYMBOL)
        return true;
    if (place->route == ROUTE_LINE || !module->binary ||
        !smv_function_address(lookup->file, place->at.function, &address))
        return false;
    const image_symbol *symbol = image_symbol_at(module->binary, address);
    return symbol && strcmp(symbol->name, frame->name.start) == 0;
}

static bool names_level(const smv_lookup *lookup, const trace_frame *frame,
                        const source_level *level)
{
    const char *name = level_text(lookup, level->function);
    return *name && !slice_is_empty(frame->name) && spelling_agrees(name, frame->name.start);
}

/* A missing file or line is no conflict, unless the runtime took the frame's line from this row. */
static conflict judge_position(const smv_lookup *lookup, const trace_frame *frame,
                               const source_level *level, bool has_row, path_match *path)
{
    const char *file = level_text(lookup, level->file);
    bool has_files = *file && !slice_is_empty(frame->source);
    *path = has_files ? paths_compare(file, frame->source.start) : PATH_UNKNOWN;
    if ((has_files && !*path) || *path < lookup->least_path)
        return CONFLICT_FILE;
    if (has_row && frame->line && level->line != frame->line &&
        (level->line || frame->traits & FRAME_ROW_LINE))
        return CONFLICT_LINE;
    if (has_row && frame->has_columns && level->has_columns &&
        (level->column != frame->column || level->end_column != frame->end_column))
        return CONFLICT_COLUMNS;
    return CONFLICT_NONE;
}

/*
 * Most tools print a frame for each level of inlining, with that level's name. The others print
 * the function's own name with the innermost line.
 */
static conflict judge_levels(smv_lookup *lookup, candidate *place, bool own_name)
{
    const trace_frame *frame = lookup->asked;
    bool has_row = place->row != SMV_NONE && !place->faulted;
    conflict furthest = CONFLICT_NAME;
    for (int by_level = 1; by_level >= !own_name; by_level--) {
        /*
         * A line can occur at several levels. A frame with inlined frames in it means the
         * outermost.
         */
        for (uint32_t n = 0; n < lookup->levels.count; n++) {
            uint32_t i = lookup->inner_count ? lookup->levels.count - 1 - n : n;
            const source_level *level = &lookup->levels.items[i];
            if (by_level && !names_level(lookup, frame, level))
                continue;
            conflict found = judge_position(lookup, frame, level, has_row, &place->path);
            if (!found && ((place->route == ROUTE_LINE && level->line != frame->line) ||
                           (place->route == ROUTE_MARK && !level->depth)))
                found = CONFLICT_LINE;
            if (!found) {
                place->level = by_level || slice_is_empty(frame->name) ? i : SMV_NONE;
                place->line_agrees = has_row && frame->line && level->line == frame->line;
                return CONFLICT_NONE;
            }
            furthest = found > furthest ? found : furthest;
        }
    }
    return furthest;
}

static void load_levels(smv_lookup *lookup, const candidate *place)
{
    const brief_map *map = rows_of(lookup, place->at.function);
    bool has_row = place->row != SMV_NONE;
    levels_clear(lookup);
    if (place->route != ROUTE_NAME) {
        /* A return address stands for the call before it, and any other PC for itself. */
        levels_add_recorded(lookup, place->at);
        if (place->faulted || !has_row || lookup->asked->traits & FRAME_INNERMOST)
            levels_add_recorded(lookup, (site){place->at.function, place->at.offset + 1});
    }
    if (lookup->levels.count)
        return;
    char path[PATH_TEXT];
    const char *file = has_row ? map->rows[place->row].source : NULL;
    bool may_be_inlined = (!has_row || place->faulted) && lookup->name_match >= NAME_WHOLE &&
                          levels_are_recorded(lookup, place->at.function);
    if (!file && !may_be_inlined)
        file = paths_of(lookup->file, place->at.function, path);
    levels_add(lookup, file, has_row ? map->rows[place->row].line : 0);
}

/* Counts the inlined frames before this one that are levels of its row, from the outermost in. */
static conflict judge_inner_frames(smv_lookup *lookup, candidate *place)
{
    const trace_frame *inner = lookup->asked - 1;
    place->folded = lookup->inner_count;
    if (place->row == SMV_NONE || place->faulted || !(inner->traits & FRAME_WHOLE_NAME))
        return CONFLICT_NONE;
    place->folded = 0;
    for (uint32_t i = place->level == SMV_NONE ? 0 : place->level;
         place->folded < lookup->inner_count && i && lookup->levels.items[i].depth; i--) {
        const source_level *level = &lookup->levels.items[i - 1];
        /* Go leaves out wrappers, and the runtime's own functions. */
        if (!slice_is_empty(inner->name) && !names_level(lookup, inner, level))
            continue;
        if (judge_position(lookup, inner, level, true, &(path_match){0})) {
            place->folded = lookup->inner_count;
            return CONFLICT_INLINED;
        }
        place->folded++;
        inner -= place->folded < lookup->inner_count;
    }
    return CONFLICT_NONE;
}

static conflict judge_source(smv_lookup *lookup, candidate *place)
{
    const trace_frame *frame = lookup->asked;
    bool own_name = names_function(lookup, place);
    levels_clear(lookup);
    if (own_name && frame->traits & FRAME_ROW_LINE &&
        index_lists(&lookup->named, place->at.function) &&
        spelling_other_parameters(smv_function_label(lookup->file, place->at.function),
                                  frame->name.start))
        return CONFLICT_PARAMETERS;
    if (own_name && !frame->line && slice_is_empty(frame->source) && !lookup->inner_count)
        return CONFLICT_NONE;
    load_levels(lookup, place);
    conflict found = judge_levels(lookup, place, own_name);
    if (!found && lookup->inner_count)
        return judge_inner_frames(lookup, place);
    if (!found || !(frame->traits & FRAME_DEBUGGER_LINE) || place->route >= ROUTE_LINE)
        return found;
    /* A debugger goes by DWARF, which can know of inlining that the map does not. */
    levels_clear(lookup);
    levels_add_dwarf(lookup, place->at);
    if (place->faulted || frame->traits & FRAME_INNERMOST)
        levels_add_dwarf(lookup, (site){place->at.function, place->at.offset + 1});
    bool agrees = !judge_levels(lookup, place, own_name) &&
                  (place->line_agrees || !frame->line || place->row == SMV_NONE || place->faulted);
    place->level = SMV_NONE;
    return agrees ? CONFLICT_NONE : found;
}

/* The level that `level` was inlined at, or NULL. */
static const source_level *outer_level(const smv_lookup *lookup, uint32_t level)
{
    if (level == SMV_NONE || level + 1 >= lookup->levels.count)
        return NULL;
    const source_level *outer = &lookup->levels.items[level + 1];
    return outer->depth ? outer : NULL;
}

static bool is_at(const smv_lookup *lookup, const trace_frame *frame, const source_level *level)
{
    return frame->line && level->line == frame->line &&
           (slice_is_empty(frame->name) || names_level(lookup, frame, level)) &&
           !judge_position(lookup, frame, level, true, &(path_match){0});
}

bool judge_outer_level(smv_lookup *lookup, candidate *inner)
{
    if (inner->conflict || inner->level == SMV_NONE || inner->route == ROUTE_NAME)
        return false;
    load_levels(lookup, inner);
    const source_level *outer = outer_level(lookup, inner->level);
    if (!outer || !is_at(lookup, lookup->asked, outer))
        return false;
    inner->level++;
    inner->route = ROUTE_INNER;
    inner->folded = 0;
    return true;
}

bool judge_is_mark(smv_lookup *lookup, const candidate *place)
{
    levels_clear(lookup);
    levels_add_recorded(lookup, place->at);
    return lookup->levels.count && is_at(lookup, lookup->asked, lookup->levels.items);
}

/* Of the copies of an inlined function, a frame is in the one whose caller comes next. */
static bool fits_neighbours(const smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    const trace *read = &lookup->read;
    if (place->route != ROUTE_LINE || frame->traits & LINE_OTHER || place->level == SMV_NONE)
        return true;
    const trace_frame *next = frame + 1, *end = read->frames.items + read->frames.count;
    for (uint32_t i = place->level; outer_level(lookup, i); i++) {
        const source_level *outer = outer_level(lookup, i);
        if (next == end || next->stack != frame->stack || !next->line)
            break;
        /* Traces leave out generated wrappers, whose file is "<autogenerated>". */
        if (*level_text(lookup, outer->file) != '<' && !is_at(lookup, next++, outer))
            return false;
    }
    if (lookup->inner_count)
        return place->folded == lookup->inner_count;
    const source_level *level = &lookup->levels.items[place->level];
    bool has_previous = frame > read->frames.items && frame[-1].stack == frame->stack;
    return !level->depth || !has_previous || *level_text(lookup, level[-1].file) == '<' ||
           is_at(lookup, frame - 1, level - 1);
}

static bool is_at_fault_pc(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    uint64_t address;
    /* Only a stack's first frame at that PC faulted: in a caller, it is a return address. */
    if (!frame->fault_pc || lookup->faulted_stack == frame->stack || place->route >= ROUTE_LINE ||
        frame->traits & FRAME_NOT_LIVE)
        return false;
    if (frame->pc)
        return frame->pc == frame->fault_pc;
    if (!smv_function_address(lookup->file, place->at.function, &address))
        return false;
    uint64_t distance = frame->fault_pc - (address + place->at.offset);
    return sites_inside(lookup_module_of(lookup, place->at.function), frame->fault_pc)
               ? distance == 0
               : distance % LOAD_ALIGNMENT == 0;
}

/* perf's address, a file offset or a PC, tells functions of the same name apart. */
static bool fits_sample(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    const open_module *module = lookup_module_of(lookup, place->at.function);
    uint64_t start, address;
    return frame->address_kind == ADDRESS_SAMPLED && module->binary &&
           smv_function_address(lookup->file, place->at.function, &start) &&
           image_address_of_offset(module->binary, frame->address + place->added, &address) &&
           address == start + place->at.offset;
}

/* The criteria in order of weight: each outweighs all that follow it. */
static unsigned rank_of(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    bool typed = frame->traits & LINE_OTHER;
    bool named = !slice_is_empty(frame->name) && index_lists(&lookup->named, place->at.function);
    uint64_t base, lowest = lookup_module_of(lookup, place->at.function)->about->lowest_address;
    /* A row on the right line, even at other columns, is closer than a match by name alone. */
    unsigned rank = place->route == ROUTE_NAME ? 1 : 3;
    if (place->conflict)
        rank = place->conflict == CONFLICT_COLUMNS || place->conflict == CONFLICT_INLINED ? 2 : 0;
    rank = 2 * rank + (place->conflict && named);
    rank = 2 * rank + !place->moved;
    rank = 2 * rank + fits_sample(lookup, place);
    rank = 2 * rank + (place->row != SMV_NONE || place->faulted);
    rank = 2 * rank + (!place->conflict && fits_neighbours(lookup, place));
    rank = 2 * rank + place->line_agrees;
    rank = 4 * rank + (place->conflict ? 0 : place->path);
    rank =
        4 * rank + (named && !typed
                        ? spelling_closeness(smv_function_label(lookup->file, place->at.function),
                                             frame->name.start)
                        : 0);
    rank = 2 * rank + (frame->kind == PC_RETURN_OR_IN_CALL && !place->added);
    return 2 * rank + (lowest && bases_implied(lookup, place, &base) && base == lowest);
}

void judge_candidate(smv_lookup *lookup, candidate *place)
{
    const trace_frame *frame = lookup->asked;
    open_module *module = lookup_module_of(lookup, place->at.function);
    place->level = SMV_NONE;
    place->conflict = judge_numbers(lookup, place);
    place->moved = place->conflict == CONFLICT_PC && frame->traits & FRAME_SYMBOL_OVER_PC &&
                   place->row != SMV_NONE && lookup->search == SEARCH_FULL &&
                   !bases_are_known(lookup, module) && !bases_are_fixed(module);
    place->conflict = place->moved ? CONFLICT_NONE : place->conflict;
    place->faulted = frame->kind == PC_FAULT || is_at_fault_pc(lookup, place);
    if (!place->conflict && !place->faulted && frame->traits & FRAME_AFTER_PANIC &&
        !frame->fault_pc && place->route < ROUTE_LINE)
        place->faulted = callees_panic_was_fault(lookup, place);
    /* A wrong name also explains wrong numbers, so report the name. */
    if (!place->conflict || place->route != ROUTE_LINE) {
        conflict source = judge_source(lookup, place);
        if (!place->conflict || source == CONFLICT_NAME)
            place->conflict = source;
    }
    if (!place->conflict && has_other_size(lookup, place))
        place->conflict = CONFLICT_FRAME_SIZE;
    const stack_base *own = frame->pc && lookup->search == SEARCH_FULL && !frame->address_kind
                                ? bases_of_stack(lookup, module)
                                : NULL;
    if (!place->conflict && own && own->split)
        place->conflict = CONFLICT_BASES;
    if (lookup->scope && lookup->scope->other_build &&
        (!place->conflict || place->route != ROUTE_LINE))
        place->conflict = CONFLICT_BUILD_ID;
    place->rank = rank_of(lookup, place);
}
