/*
 * Infers load bases. A base is page-aligned, so a frame that fits one row implies a base. The
 * frames of a stack vote.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "analysis/lookup/state.h"

typedef struct {
    uint32_t module, frame;
    uint64_t base;
} vote;

typedef ARRAY(vote) vote_list;

const char *bases_origin_name(base_origin origin)
{
    static const char *const names[] = {[BASE_USUAL] = "where gdb loads a program",
                                        [BASE_EARLIER] = "from an earlier trace",
                                        [BASE_INFERRED] = "inferred",
                                        [BASE_MAPPED] = "from the mappings",
                                        [BASE_GIVEN] = "given"};
    return names[origin];
}

bool bases_are_fixed(const open_module *module)
{
    return module->binary && module->binary->fixed && module->base.origin <= BASE_INFERRED;
}

uint64_t bases_usual(const open_module *module)
{
    bool library = module->about->soname || (module->name && strstr(module->name, ".so"));
    bool moves = module->binary && module->binary->container == SMV_ELF && !module->binary->fixed;
    return moves && !library ? arch_of(module->arch)->gdb_base : 0;
}

bool bases_implied(const smv_lookup *lookup, const candidate *place, uint64_t *base)
{
    const open_module *module = lookup_module_of(lookup, place->at.function);
    uint64_t address;
    const trace_frame *frame = lookup->asked;
    uint64_t pc = frame->pc ? frame->pc : place->faulted ? frame->fault_pc : 0;
    if (!pc || place->route == ROUTE_NAME || place->route == ROUTE_MARK ||
        !smv_function_address(lookup->file, place->at.function, &address))
        return false;
    pc = sites_plain_pc(module->arch, pc) + place->added;
    uint64_t distance = address + place->at.offset - module->about->lowest_address;
    *base = pc - distance;
    if (bases_are_fixed(module))
        return *base == module->about->lowest_address;
    return pc >= distance && *base % LOAD_ALIGNMENT == 0;
}

static int compare_votes(const void *left, const void *right)
{
    const vote *a = left, *b = right;
    if (a->module != b->module)
        return a->module < b->module ? -1 : 1;
    if (a->base != b->base)
        return a->base < b->base ? -1 : 1;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

static void collect_votes(smv_lookup *lookup, uint32_t number, vote_list *votes)
{
    const trace_frame *frame = &lookup->read.frames.items[number];
    bool repeats = frame->traits & FRAME_HOLDS_INNER && !(frame[-1].traits & FRAME_INLINED);
    modules_ask(lookup, frame);
    if ((!frame->pc && !frame->fault_pc) || repeats || (lookup->scope && !lookup->scope->count))
        return;
    candidates_find(lookup, SEARCH_UNAIDED);
    for (uint32_t i = 0; i < lookup->candidates.count; i++) {
        const candidate *place = &lookup->candidates.items[i];
        bool exact = place->route == ROUTE_OFFSET || frame->address_kind ||
                     (place->row != SMV_NONE && !place->faulted);
        vote cast = {smv_function_module(lookup->file, place->at.function), number, 0};
        if (exact && !place->conflict && bases_implied(lookup, place, &cast.base))
            LOOKUP_PUSH(lookup, votes, cast);
    }
}

/* Whether some frame voted, but not for the winner. */
static bool has_dissent(const vote *votes, uint32_t count, const vote *winner, uint32_t support)
{
    for (uint32_t i = 0; i < count; i++) {
        vote wanted = {winner->module, votes[i].frame, winner->base};
        if (!bsearch(&wanted, winner, support, sizeof wanted, compare_votes))
            return true;
    }
    return false;
}

/* `votes` are those for one module, sorted. */
static void count_votes(smv_lookup *lookup, const trace_frame *first, const vote *votes,
                        uint32_t count)
{
    const vote *winner = votes;
    uint32_t most = 0, winner_size = 0;
    bool tied = false;
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        uint32_t frames = 0;
        for (; end < count && votes[end].base == votes[start].base; end++)
            frames += end == start || votes[end].frame != votes[end - 1].frame;
        tied = frames == most || (tied && frames < most);
        if (frames > most) {
            most = frames;
            winner = votes + start;
            winner_size = end - start;
        }
    }
    const open_module *module = &lookup->modules[votes->module];
    stack_base found = {first->stack, votes->module, winner->base, first->numbered, tied};
    if (module->base.origin) {
        if (!tied && winner->base != module->base.address)
            lookup_warn(lookup, "the load base is 0x%" PRIx64 ", but a frame suggests 0x%" PRIx64,
                        module->base.address, winner->base);
    } else if (!tied || (found.firm && has_dissent(votes, count, winner, winner_size))) {
        LOOKUP_PUSH(lookup, &lookup->bases, found);
    }
}

void bases_infer(smv_lookup *lookup)
{
    const trace_frame *frames = lookup->read.frames.items;
    vote_list votes = {0};
    for (uint32_t first = 0, end = 0; first < lookup->read.frames.count; first = end) {
        votes.count = 0;
        for (; end < lookup->read.frames.count &&
               (frames[end].stack == frames[first].stack || frames[end].traits & LINE_OTHER) &&
               lookup_going(lookup);
             end++)
            collect_votes(lookup, end, &votes);
        if (!lookup_going(lookup))
            break;
        if (votes.count)
            qsort(votes.items, votes.count, sizeof(vote), compare_votes);
        for (uint32_t start = 0, stop = 0; start < votes.count; start = stop) {
            while (stop < votes.count && votes.items[stop].module == votes.items[start].module)
                stop++;
            count_votes(lookup, &frames[first], votes.items + start, stop - start);
        }
    }
    free(votes.items);
}

/*
 * The module's first inferred base from the current stack on. A base that is passed on the way
 * becomes the module's, for stacks that imply none.
 */
static const stack_base *next_base(smv_lookup *lookup, open_module *module)
{
    for (; module->next_base < lookup->bases.count; module->next_base++) {
        const stack_base *next = &lookup->bases.items[module->next_base];
        if (&lookup->modules[next->module] != module)
            continue;
        if (next->stack <= lookup->asked->stack && !next->split)
            module->base = (load_base){next->address, BASE_INFERRED};
        if (next->stack >= lookup->asked->stack)
            return next;
    }
    return NULL;
}

const stack_base *bases_of_stack(smv_lookup *lookup, open_module *module)
{
    const stack_base *next = next_base(lookup, module);
    return next && next->stack == lookup->asked->stack ? next : NULL;
}

bool bases_are_known(smv_lookup *lookup, open_module *module)
{
    return next_base(lookup, module) || module->base.origin;
}

load_base bases_guess(smv_lookup *lookup, open_module *module, uint64_t pc)
{
    const trace_frame *frame = lookup->asked;
    const stack_base *next = next_base(lookup, module);
    uint64_t lowest = module->about->lowest_address;
    bool unaided = !bases_are_known(lookup, module) && !module->added;
    /*
     * gdb's base is tried only for a bare PC: other frames imply their own, or come from a runtime.
     */
    bool usual = unaided && bases_usual(module) && slice_is_empty(frame->name) && !frame->start &&
                 !frame->line && !(frame->traits & FRAME_MANAGED);
    const load_base guesses[] = {
        module->base,
        next && !next->split ? (load_base){next->address, BASE_INFERRED} : (load_base){0},
        unaided ? lookup->earlier_base : (load_base){0},
        usual ? (load_base){bases_usual(module), BASE_USUAL} : (load_base){0},
    };
    for (size_t i = 0; i < COUNT_OF(guesses); i++)
        if (guesses[i].origin && sites_inside(module, pc - guesses[i].address + lowest))
            return guesses[i];
    return (load_base){lowest, BASE_UNKNOWN};
}
