/* What a call passes, and what the callee reads and writes in the frame through those pointers. */
#include "analysis/flow/machine.h"

enum { MOST_COPIED_BYTES = 1 << 12 };

unsigned flow_argument_registers(const dataflow *f, const calling_convention *calls,
                                 flow_place *places)
{
    unsigned count = 0;
    for (; calls->arguments[count] != ARCH_NO_REGISTER; count++)
        places[count] = calls->arguments[count];
    if (f->registers->result_address != ARCH_NO_REGISTER)
        places[count++] = f->registers->result_address;
    return count;
}

static bool is_fresh(const flow_machine *m, flow_place place)
{
    return place < PLACE_VECTORS ? !(m->untouched >> place & 1) : m->written[place] > m->last_call;
}

static const summary_argument *summary_of(const flow_callee *callee, unsigned nth)
{
    return callee->summary && nth < SUMMARY_ARGUMENTS ? &callee->summary->arguments[nth] : NULL;
}

static bool is_certain(const flow_machine *m, const flow_callee *callee, unsigned nth)
{
    const summary_argument *known = summary_of(callee, nth);
    /* A pointer for a result of no size is passed on, but may be anything. */
    return (known && (known->reads || known->writes ||
                      (known->used && !m->f->conventions->returns_result_address))) ||
           (!nth && !callee->helper && m->f->conventions->passes_references &&
            m->now->row != SMV_NONE);
}

/* Of a callee that is not known, an argument is what has been written since the last call. */
static use_kind use_of(const flow_machine *m, const flow_callee *callee, unsigned nth,
                       flow_place place, bool after_gap)
{
    const summary_argument *known = summary_of(callee, nth);
    if ((callee->helper && nth < 8 && callee->helper->references >> nth & 1) ||
        (known && known->reference))
        return USE_PASSED_REFERENCE;
    return is_certain(m, callee, nth) || (is_fresh(m, place) && !after_gap &&
                                          !(callee->traits & HELPER_TAKES_NO_REFERENCE))
               ? USE_PASSED
               : USE_LEFT_IN_ARGUMENT;
}

/* The bytes that a helper copies or sets; 0 unless they are few and known. */
static int64_t block_size(const flow_machine *m, const flow_callee *callee,
                          const machine_arguments *arguments)
{
    int64_t size;
    return callee->traits & (HELPER_COPIES | HELPER_SETS) &&
                   values_is(m->values, m->state[arguments->places[callee->helper->size]],
                             ORIGIN_CONSTANT, &size) &&
                   size > 0 && size <= MOST_COPIED_BYTES
               ? size
               : 0;
}

void machine_pass(flow_machine *m, const flow_callee *callee, const calling_convention *calls,
                  machine_arguments *arguments)
{
    unsigned count = flow_argument_registers(m->f, calls, arguments->places);
    int64_t offset;
    if (machine_stack_pointer(m, &offset)) {
        for (offset += calls->home_bytes; count < COUNT_OF(arguments->places);
             offset += FLOW_WORD) {
            flow_place slot = flow_slot_place(m->f, offset);
            const summary_argument *known = summary_of(callee, count);
            if (slot == SMV_NONE || offset >= 0 || !(is_fresh(m, slot) || (known && known->used)))
                break;
            arguments->places[count++] = slot;
        }
    }
    arguments->count = count;
    bool after_gap = false, moves_block = block_size(m, callee, arguments) != 0;
    for (unsigned i = 0; i < count; i++) {
        flow_place place = arguments->places[i];
        arguments->values[i] = m->state[place];
        /* Arguments are consecutive, but the address for a result of no size may be left out. */
        bool unset =
            m->state[place] == ORIGIN_CLOBBERED ||
            (values_is(m->values, m->state[place], ORIGIN_RESULT, NULL) && !is_fresh(m, place));
        after_gap = (after_gap || (unset && i)) && place != m->f->registers->result_address;
        if (m->state[place] == ORIGIN_CLOBBERED)
            continue;
        flow_event *event = machine_use(m, place, use_of(m, callee, i, place, after_gap));
        event->offset = (int32_t)i;
        event->guessed = event->how == USE_PASSED && !is_certain(m, callee, i);
        event->index = moves_block;
        if (summary_of(callee, i) && summary_of(callee, i)->integer)
            machine_use(m, place, USE_AS_INTEGER);
    }
}

static machine_address pointed_at(const flow_machine *m, const machine_arguments *arguments,
                                  unsigned nth)
{
    machine_address at = {.base = arguments->places[nth], .value = arguments->values[nth]};
    at.in_frame = values_is(m->values, at.value, ORIGIN_STACK, &at.offset);
    return at;
}

static void move_block(flow_machine *m, const runtime_helper *helper,
                       const machine_arguments *arguments, int64_t size)
{
    machine_address target = pointed_at(m, arguments, 0),
                    origin = pointed_at(m, arguments, helper->source);
    flow_value source = origin.value;
    int64_t byte;
    bool clears = values_is(m->values, source, ORIGIN_CONSTANT, &byte) && !byte;
    for (int64_t at = 0; at < size; at += FLOW_WORD) {
        unsigned part = size - at < FLOW_WORD ? (unsigned)(size - at) : FLOW_WORD;
        flow_word word = helper->traits & HELPER_COPIES
                             ? machine_load(m, &origin, at, part)
                             : made_word(clears ? source : machine_origin(m, ORIGIN_INTEGER, 0));
        machine_store(m, &target, at, part, word);
    }
}

static void read_through(flow_machine *m, const summary_argument *known, int64_t address)
{
    for (uint32_t reads = known->reads; reads; reads &= reads - 1) {
        int word = __builtin_ctz(reads);
        flow_place slot = flow_slot_place(m->f, address + (int64_t)word * FLOW_WORD);
        /* What it writes too, it may write first. */
        if (slot != SMV_NONE && !(known->writes >> word & 1))
            machine_use(m, slot,
                        known->reads_references >> word & 1 ? USE_READ_AS_REFERENCE
                                                            : USE_READ_BY_CALLEE);
    }
}

static void write_through(flow_machine *m, const summary_argument *known, flow_value pointer)
{
    int64_t address = 0;
    bool exact = values_is(m->values, pointer, ORIGIN_STACK, &address) && address % FLOW_WORD == 0;
    for (uint32_t writes = known->writes; writes; writes &= writes - 1) {
        int word = __builtin_ctz(writes);
        int64_t offset = (int64_t)word * FLOW_WORD;
        if (!exact) {
            machine_blur(m, pointer, offset, FLOW_WORD);
            continue;
        }
        flow_event *event = machine_fill(m, flow_slot_place(m->f, address + offset));
        if (event && known->writes_references >> word & 1)
            event->how = SET_REFERENCE;
        else if (event && known->writes_integers >> word & 1)
            event->how = SET_INTEGER;
    }
    if (known->followed < SUMMARY_WORDS)
        machine_blur(m, pointer, (int64_t)known->followed * FLOW_WORD, 0);
}

void machine_follow_pointers(flow_machine *m, const flow_callee *callee,
                             const machine_arguments *arguments)
{
    if (callee->traits & (HELPER_COPIES | HELPER_SETS)) {
        int64_t size = block_size(m, callee, arguments);
        if (size) {
            move_block(m, callee->helper, arguments, size);
            return;
        }
        machine_expose(m, arguments->values[callee->helper->source], 0);
        machine_blur(m, arguments->values[0], 0, 0);
        return;
    }
    bool only_reads = callee->traits & HELPER_ONLY_READS;
    for (unsigned i = 0;
         only_reads && !(callee->traits & HELPER_TAKES_NO_REFERENCE) && i < arguments->count; i++)
        machine_expose(m, arguments->values[i], 0);
    if (only_reads || m->f->conventions->frame_is_private)
        return;
    int64_t address = 0;
    for (unsigned i = 0; i < arguments->count; i++)
        if (summary_of(callee, i) &&
            values_is(m->values, arguments->values[i], ORIGIN_STACK, &address))
            read_through(m, summary_of(callee, i), address);
    for (unsigned i = 0; i < arguments->count; i++) {
        if (values_find_stack(m->values, arguments->values[i]) == SMV_NONE)
            continue;
        if (summary_of(callee, i))
            write_through(m, summary_of(callee, i), arguments->values[i]);
        else
            machine_blur(m, arguments->values[i], 0, 0);
    }
}
