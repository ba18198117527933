/*
 * Finds the places that a frame may mean, trying its most exact parts first: an address, a PC with
 * a load base, a name with an offset or with the low bits of a PC, then a source line.
 */
#include "analysis/lookup/state.h"

unsigned candidates_additions(const trace_frame *frame, smv_arch arch, uint64_t printed,
                              unsigned additions[2])
{
    bool either = frame->kind == PC_RETURN_OR_IN_CALL;
    additions[0] = 0;
    if (frame->kind != PC_IN_CALL && !either)
        return 1;
    const architecture *table = arch_of(arch);
    if (table->instruction_size) {
        /*
         * Tools subtract a byte or an instruction. Those that may print either PC subtract a byte.
         */
        unsigned past = (unsigned)(printed % table->instruction_size);
        additions[0] = either && !past ? 0 : table->instruction_size - past;
        return 1;
    }
    /* With Thumb, a tool may have gone back by a narrow instruction or by a wide one. */
    unsigned shortest = table->instruction_alignment;
    additions[0] = either ? 0 : shortest;
    additions[1] = either ? shortest : 2 * shortest;
    return either || table->has_thumb ? 2 : 1;
}

static void add_judged(smv_lookup *lookup, candidate place)
{
    lookup->index.steps += 8;
    if (!lookup_going(lookup))
        return;
    judge_candidate(lookup, &place);
    /* A search by line also finds other files' rows with that line number: drop them. */
    if (place.route == ROUTE_LINE && place.conflict && place.conflict != CONFLICT_COLUMNS &&
        place.conflict != CONFLICT_INLINED && place.conflict < CONFLICT_BASES)
        return;
    if (place.route == ROUTE_MARK && place.conflict)
        return;
    candidate_list *list = &lookup->candidates;
    if (list->count && place.rank > list->items[0].rank)
        list->count = 0;
    if (!list->count || place.rank == list->items[0].rank)
        LOOKUP_PUSH(lookup, list, place);
}

/* One candidate for each row at the place, or one without a row. */
static void add(smv_lookup *lookup, candidate place)
{
    const brief_map *map = rows_of(lookup, place.at.function);
    bool several = smv_function_part(lookup->file, place.at.function)->rows_share_offsets;
    place.row = rows_at(map, place.at.offset);
    add_judged(lookup, place);
    while (several && place.row != SMV_NONE && ++place.row < map->count &&
           map->rows[place.row].offset == place.at.offset)
        add_judged(lookup, place);
}

static bool add_at(smv_lookup *lookup, const open_module *module, uint64_t address, candidate place)
{
    unsigned additions[2];
    bool found = false;
    bool thumb = sites_thumb_bit(module->arch, address);
    for (unsigned i = 0,
                  count = candidates_additions(lookup->asked, module->arch, address, additions);
         i < count; i++) {
        place.added = additions[i];
        place.bits_off = sites_at(lookup, module, address - thumb + place.added);
        place.bits_off = thumb ? ", without the Thumb bit" : place.bits_off;
        for (uint32_t j = 0; j < lookup->sites.count; j++) {
            place.at = lookup->sites.items[j];
            add(lookup, place);
            found = true;
        }
    }
    return found;
}

static void find_by_address(smv_lookup *lookup, open_module *module)
{
    const trace_frame *frame = lookup->asked;
    uint64_t lowest = module->about->lowest_address;
    module->pinned = true;
    /* An address below the module's lowest must be relative to that, whatever the tool. */
    if (frame->address_kind == ADDRESS_LINKED && frame->address >= lowest)
        add_at(lookup, module, frame->address, (candidate){.route = ROUTE_ADDRESS});
    else
        add_at(lookup, module, lowest + frame->address,
               (candidate){.route = lowest ? ROUTE_RELATIVE : ROUTE_ADDRESS});
}

static void find_by_base(smv_lookup *lookup, open_module *module, uint64_t pc)
{
    const stack_base *own = bases_of_stack(lookup, module);
    load_base base = module->base;
    module->pinned = base.origin > BASE_INFERRED || (own && own->firm && !own->split);
    if (!module->pinned)
        base = bases_guess(lookup, module, pc);
    /* Any small number is inside a module that starts at 0, so an added one needs more evidence. */
    if (base.origin || !module->added || module->about->lowest_address || lookup->scope)
        add_at(lookup, module, pc - base.address + module->about->lowest_address,
               (candidate){.route = base.origin ? ROUTE_BASE : ROUTE_ADDRESS, .base = base});
}

/* Only for a perf frame without a symbol, as a symbol is more reliable than its address. */
static void find_by_sample(smv_lookup *lookup, open_module *module)
{
    uint64_t address;
    if (image_address_of_offset(module->binary, lookup->asked->address, &address))
        add_at(lookup, module, address, (candidate){.route = ROUTE_FILE_OFFSET});
    else
        find_by_base(lookup, module, lookup->asked->address);
}

static void find_located(smv_lookup *lookup, search_kind search)
{
    const trace_frame *frame = lookup->asked;
    for (uint32_t i = 0; i < lookup->module_count; i++, lookup->index.steps++) {
        open_module *module = &lookup->modules[i];
        module->pinned = false;
        if (!module->binary || !modules_allow(lookup, i))
            continue;
        if (frame->address_kind == ADDRESS_LINKED || frame->address_kind == ADDRESS_RELATIVE)
            find_by_address(lookup, module);
        else if (search == SEARCH_FULL && frame->pc)
            find_by_base(lookup, module, frame->pc);
        else if (search == SEARCH_FULL && frame->address_kind && slice_is_empty(frame->name))
            find_by_sample(lookup, module);
    }
}

static bool is_open_to_search(const smv_lookup *lookup, uint32_t function)
{
    uint32_t module = smv_function_module(lookup->file, function);
    return modules_allow(lookup, module) && !lookup->modules[module].pinned;
}

static void find_by_offset(smv_lookup *lookup, uint32_t function, uint64_t offset,
                           candidate_route route)
{
    const open_module *module = lookup_module_of(lookup, function);
    unsigned additions[2];
    uint64_t address;
    if (lookup->asked->traits & FRAME_NEAREST_SYMBOL &&
        sites_past_end(lookup, (site){function, offset}) &&
        smv_function_address(lookup->file, function, &address)) {
        add_at(lookup, module, address + offset, (candidate){.route = ROUTE_NEAREST_SYMBOL});
        return;
    }
    for (unsigned i = 0,
                  count = candidates_additions(lookup->asked, module->arch, offset, additions);
         i < count; i++) {
        site at = {function, offset - sites_thumb_bit(module->arch, offset) + additions[i]};
        if (!sites_past_end(lookup, at))
            add(lookup, (candidate){.at = at, .route = route, .added = additions[i]});
    }
}

/* Where the PC can be in `function`, under any page-aligned base. */
static void find_by_low_bits(smv_lookup *lookup, uint32_t function, candidate_route route)
{
    smv_arch arch = lookup_module_of(lookup, function)->arch;
    uint64_t pc = sites_plain_pc(arch, lookup->asked->pc), address;
    if (!smv_function_address(lookup->file, function, &address))
        return;
    const brief_map *map = rows_of(lookup, function);
    uint64_t end = index_extent(&lookup->index, function);
    const brief_row last = map->count ? map->rows[map->count - 1] : (brief_row){0};
    end = last.end > end ? last.end : end;
    unsigned additions[2];
    for (unsigned i = 0, count = candidates_additions(lookup->asked, arch, pc, additions);
         i < count; i++) {
        for (uint64_t offset = (pc + additions[i] - address) % LOAD_ALIGNMENT;
             (offset < end || offset <= last.offset) && lookup_going(lookup);
             offset += LOAD_ALIGNMENT)
            add(lookup, (candidate){{function, offset}, .route = route, .added = additions[i]});
    }
}

static void find_in_function(smv_lookup *lookup, uint32_t function)
{
    const trace_frame *frame = lookup->asked;
    const open_module *module = lookup_module_of(lookup, function);
    if (frame->start)
        find_by_offset(lookup, function,
                       sites_plain_pc(module->arch, frame->pc) -
                           sites_plain_pc(module->arch, frame->start),
                       ROUTE_START);
    else if (frame->offset.digits)
        find_by_offset(lookup, function, frame->offset.value, ROUTE_OFFSET);
    else if (frame->pc && module->binary)
        find_by_low_bits(lookup, function, ROUTE_LOW_BITS);
    else
        add_judged(lookup, (candidate){{function, 0}, SMV_NONE, .route = ROUTE_NAME});
}

static void find_by_name(smv_lookup *lookup)
{
    const trace_frame *frame = lookup->asked;
    const function_list *functions = &lookup->named;
    if (slice_is_empty(frame->name) && frame->start) {
        index_with_low_bits(&lookup->index, frame->start & ~UINT64_C(1), &lookup->searched);
        functions = &lookup->searched;
    }
    for (uint32_t i = 0; i < functions->count && lookup_going(lookup); i++)
        if (is_open_to_search(lookup, functions->items[i]))
            find_in_function(lookup, functions->items[i]);
}

static void find_in_rows(smv_lookup *lookup, uint32_t function)
{
    const brief_map *map = rows_of(lookup, function);
    lookup->index.steps += map->count / 4;
    for (uint32_t row = 0; row < map->count; row++)
        if (map->rows[row].line == lookup->asked->line || map->rows[row].inlined)
            add_judged(lookup,
                       (candidate){{function, map->rows[row].offset}, row, .route = ROUTE_LINE});
    if (map->error)
        lookup_warn(lookup, "rows of %.200s may be missing, as its map is damaged",
                    smv_function_label(lookup->file, function));
}

static void find_by_line(smv_lookup *lookup, path_match least, search_kind search)
{
    const trace_frame *frame = lookup->asked;
    function_list *functions = &lookup->searched;
    bool named = !slice_is_empty(frame->name);
    path_match own = PATH_UNKNOWN;
    functions->count = 0;
    if (!named || (lookup->inlines && !slice_is_empty(frame->source)))
        own = paths_find(&lookup->index, frame->source.start, functions);
    if (search == SEARCH_FULL && frame->line)
        inlined_find(lookup, frame->source.start, frame->line, functions);
    for (uint32_t i = 0; i < lookup->named.count; i++)
        index_collect(&lookup->index, functions, lookup->named.items[i]);
    index_sort(functions);
    /*
     * Of two files with one base name, only the better match counts, even if it has no row there.
     */
    lookup->least_path = named || slice_is_empty(frame->source) ? PATH_UNKNOWN
                         : own > least                          ? own
                                                                : least;
    for (uint32_t i = 0; i < functions->count && lookup_going(lookup); i++)
        if (is_open_to_search(lookup, functions->items[i]))
            find_in_rows(lookup, functions->items[i]);
    lookup->least_path = PATH_UNKNOWN;
}

void candidates_find_line(smv_lookup *lookup, path_match least)
{
    lookup->candidates.count = 0;
    for (uint32_t i = 0; i < lookup->module_count; i++)
        lookup->modules[i].pinned = false;
    lookup->search = SEARCH_FULL;
    for (uint32_t i = 0; i < lookup->named.count; i++)
        find_in_function(lookup, lookup->named.items[i]);
    find_by_line(lookup, least, SEARCH_FULL);
}

/* The last resort: tries the low bits of the PC in every function. */
static void find_anywhere(smv_lookup *lookup)
{
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        open_module *module = &lookup->modules[i];
        if (!modules_allow(lookup, i) || bases_are_known(lookup, module) || bases_are_fixed(module))
            continue;
        for (uint32_t j = 0; j < module->about->function_count && lookup_going(lookup); j++)
            find_by_low_bits(lookup, module->about->first_function + j, ROUTE_ANYWHERE);
    }
}

static void find_named(smv_lookup *lookup)
{
    const trace_frame *frame = lookup->asked;
    function_list *named = &lookup->named;
    name_match match =
        names_find_printed(&lookup->index, frame->name.start, frame->name_suffix, named);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < named->count; i++) {
        uint32_t module = smv_function_module(lookup->file, named->items[i]);
        /* C's main is not Cart.main. */
        bool other = match == NAME_END &&
                     (frame->traits & FRAME_WHOLE_NAME ||
                      symbols_include(lookup, &lookup->modules[module], frame->name.start));
        if (modules_allow(lookup, module) && !other)
            named->items[kept++] = named->items[i];
    }
    named->count = kept;
    lookup->name_match = kept ? match : NAME_UNKNOWN;
}

static const candidate *best_agreeing(const smv_lookup *lookup)
{
    const candidate_list *list = &lookup->candidates;
    return list->count && !list->items[0].conflict ? list->items : NULL;
}

static bool needs_line(const smv_lookup *lookup, search_kind search)
{
    const trace_frame *frame = lookup->asked;
    const candidate *best = best_agreeing(lookup);
    bool nameless = slice_is_empty(frame->name);
    /* A runtime prints 0 for a row without a line. */
    bool has_line = frame->line || (nameless && !frame->numbered && frame->traits & FRAME_ROW_LINE);
    if (!has_line || frame->start || (search == SEARCH_UNAIDED && !nameless) ||
        (frame->offset.digits && !nameless && !(frame->traits & FRAME_HOST_OFFSET)))
        return false;
    /* A fault is not at a safepoint, so the rows of its line are irrelevant. */
    if (frame->kind == PC_FAULT && !frame->pc && !frame->offset.digits)
        return false;
    if (best && best->route == ROUTE_NAME)
        return true;
    /* The name may be that of an inlined call. */
    return (nameless || lookup->inlines) &&
           (!best || (best->row == SMV_NONE && !best->faulted && best->route != ROUTE_BASE));
}

/* For the caller of an inlined call, Go prints the PC of a marker instruction, which has no row. */
static void find_by_mark(smv_lookup *lookup)
{
    const candidate *best = best_agreeing(lookup);
    if (!(lookup->asked->traits & FRAME_MARKS_INLINED) || !best || best->row != SMV_NONE ||
        best->faulted || best->route >= ROUTE_LINE || !judge_is_mark(lookup, best))
        return;
    const brief_map *map = rows_of(lookup, best->at.function);
    for (uint32_t row = 0; row < map->count; row++)
        if (map->rows[row].inlined)
            add_judged(
                lookup,
                (candidate){{map->function, map->rows[row].offset}, row, .route = ROUTE_MARK});
}

void candidates_find(smv_lookup *lookup, search_kind search)
{
    const trace_frame *frame = lookup->asked;
    lookup->candidates.count = 0;
    lookup->search = search;
    find_named(lookup);
    find_located(lookup, search);
    if (!best_agreeing(lookup))
        find_by_name(lookup);
    if (needs_line(lookup, search))
        find_by_line(lookup, frame->pc ? PATH_ELSEWHERE : PATH_LOOSE, search);
    if (search == SEARCH_FULL)
        find_by_mark(lookup);
    if (!lookup->candidates.count && search == SEARCH_FULL && frame->traits & FRAME_MANAGED &&
        slice_is_empty(frame->name) && frame->pc && !frame->start && !frame->line)
        find_anywhere(lookup);
}
