/* Where the values of a frame's roots are: slots' addresses, saved registers, and what is blamed.
 */
#include <inttypes.h>

#include "analysis/lookup/state.h"
#include "model/file.h"

/* Bounds the search for the frame that saved a register. In real stacks that frame is near. */
enum { MAX_INNER_ANSWERS = 256 };

static const brief_map *map_of(const smv_lookup *lookup, const smv_answer *answer)
{
    return lookup->briefs.items[lookup->brief_of[answer->function] - 1];
}

static bool address_of(const smv_lookup *lookup, const answer_record *record, smv_location slot,
                       uint64_t *address)
{
    const smv_answer *answer = &record->answer;
    const smv_frame *layout = &map_of(lookup, answer)->frame;
    const architecture *arch = arch_of(lookup_module_of(lookup, answer->function)->arch);
    smv_register sp = arch->stack_pointer, fp = arch->frame_pointer;
    uint64_t base = slot.reg == sp ? answer->stack_pointer : 0;
    if (slot.reg == fp ||
        (slot.reg == SMV_FRAME_ADDRESS && record->frame->traits & FRAME_FP_IS_BASE))
        base = answer->frame_pointer;
    else if (slot.reg == layout->base && layout->has_alias && layout->alias == fp &&
             answer->frame_pointer)
        base = answer->frame_pointer + (uint64_t)layout->alias_bias;
    *address = base + (uint64_t)(int64_t)slot.offset;
    return base && (slot.place == SMV_IN_SLOT || slot.place == SMV_IS_ADDRESS);
}

/* Whether the frame's prologue is known, and has run. */
static bool tells_saves(const smv_lookup *lookup, const smv_answer *answer)
{
    if (answer->function == SMV_NONE || answer->verdict == SMV_MISMATCH || answer->guess ||
        answer->error || !file_unit(lookup->file, answer->function)->format->lists_saves ||
        !smv_function_has_map(lookup->file, answer->function))
        return false;
    const brief_map *map = map_of(lookup, answer);
    return answer->verdict == SMV_SAFEPOINT || !map->saved_count ||
           (answer->has_offset && map->count && answer->offset >= map->rows[0].offset);
}

static const smv_saved *find_saved(const brief_map *map, smv_register reg)
{
    for (uint32_t i = 0; i < map->saved_count; i++)
        if (map->saved[i].reg == reg)
            return &map->saved[i];
    return NULL;
}

/* A register root's value is in the slot of the nearest callee that saved the register. */
static smv_whereabouts find_register(const smv_lookup *lookup, uint32_t number, smv_register reg)
{
    const answer_record *answers = lookup->answers.items;
    const trace_frame *outer = answers[number].frame;
    smv_whereabouts found = {SMV_IN_PLACE, SMV_NONE, .has_address = false};
    for (uint32_t i = number; i-- && answers[i].frame->stack == outer->stack;) {
        const answer_record *inner = &answers[i];
        if (inner->frame == outer || inner->frame->traits & (LINE_OTHER | FRAME_NOT_LIVE))
            continue;
        bool same_frame = outer->traits & FRAME_HOLDS_INNER && !answers[i + 1].answer.inlined;
        bool gap = outer->numbered &&
                   inner->frame->number + 1 + answers[i + 1].answer.inlined != outer->number;
        const smv_answer *caller = &answers[i + 1].answer;
        /* An exception's trace leaves out C, and the runtime's stubs. */
        if (!outer->numbered && !outer->pc && caller->candidates == 1 && caller->row != SMV_NONE &&
            inner->answer.function != SMV_NONE)
            gap = callees_differ(lookup, (site){caller->function, caller->offset},
                                 inner->answer.function);
        outer = inner->frame;
        if (same_frame)
            continue;
        uint32_t first = i + 1 - (inner->answer.candidates <= i + 1 ? inner->answer.candidates : 1);
        found.keeping = SMV_SAVE_UNKNOWN;
        found.inner = gap || number - i > MAX_INNER_ANSWERS ? SMV_NONE : i;
        if (found.inner == SMV_NONE || !tells_saves(lookup, &inner->answer) ||
            answers[first].answer.function != inner->answer.function)
            return found;
        const smv_saved *saved = find_saved(map_of(lookup, &inner->answer), reg);
        found.keeping = saved ? SMV_SAVED : SMV_NOT_SAVED;
        if (saved) {
            found.slot = saved->slot;
            found.has_address = address_of(lookup, inner, saved->slot, &found.address);
            return found;
        }
    }
    return found;
}

smv_whereabouts smv_lookup_whereabouts(const smv_lookup *lookup, uint32_t answer,
                                       smv_location location, uint32_t size)
{
    const answer_record *record = &lookup->answers.items[answer];
    smv_whereabouts found = {SMV_IN_PLACE, SMV_NONE, .has_address = false};
    if (record->answer.function == SMV_NONE || record->answer.verdict == SMV_MISMATCH)
        return found;
    if (location.place == SMV_IN_REGISTER && !(record->frame->traits & LINE_OTHER))
        return find_register(lookup, answer, location.reg);
    found.has_address = address_of(lookup, record, location, &found.address);
    uint64_t blamed = record->frame->blamed;
    found.blamed = found.has_address && blamed && blamed - found.address < (size ? size : 1);
    found.value = found.blamed ? record->frame->blamed_value : 0;
    return found;
}

static bool find_blamed(smv_lookup *lookup, uint32_t number)
{
    /* No slot lies further than this from its frame's stack or frame pointer. */
    static const uint64_t reach = UINT64_C(1) << 31;
    answer_record *record = &lookup->answers.items[number];
    smv_answer *answer = &record->answer;
    uint64_t near = answer->has_stack_pointer ? answer->stack_pointer : answer->frame_pointer;
    if (answer->row == SMV_NONE || record->frame->blamed - near + reach > 2 * reach)
        return false;
    if (smv_map_read(lookup->map, lookup->file, answer->function, SMV_READ_ROWS) == SMV_NO_MEMORY) {
        lookup->index.out_of_memory = true;
        return false;
    }
    lookup->index.steps += smv_map_effort(lookup->map);
    const smv_meaning *meaning = smv_map_meaning(lookup->map);
    for (uint32_t i = 0; i < smv_row_use_count(meaning, answer->row) && !answer->has_blamed; i++) {
        smv_use use;
        answer->has_blamed = smv_row_use(meaning, answer->row, i, &use) &&
                             smv_lookup_whereabouts(lookup, number, use.at, use.size).blamed;
        answer->blamed = answer->has_blamed ? use.at : answer->blamed;
    }
    return answer->has_blamed;
}

void roots_blame(smv_lookup *lookup)
{
    const answer_record *answers = lookup->answers.items;
    for (uint32_t first = 0, end = 0; first < lookup->answers.count; first = end) {
        uint64_t blamed = answers[first].frame->blamed;
        bool found = !blamed;
        for (; end < lookup->answers.count &&
               (answers[end].frame->blamed == blamed || answers[end].frame->traits & LINE_OTHER);
             end++)
            found = found || (lookup_going(lookup) && find_blamed(lookup, end));
        if (!found)
            lookup_warn(lookup,
                        "the trace blames the word at 0x%" PRIx64
                        ", which is no root of its frames "
                        "that have an sp=; it may be in the heap",
                        blamed);
    }
}
