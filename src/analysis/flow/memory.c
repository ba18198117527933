/* Loads and stores. Only the function's own frame is followed. */
#include "analysis/code/callee.h"
#include "analysis/flow/machine.h"

/* Of a variable that is written through a pointer, so many words get an origin of their own. */
enum { MOST_FILLED_WORDS = 64 };

static int64_t word_start(int64_t offset)
{
    return (int64_t)((uint64_t)offset & ~(uint64_t)(FLOW_WORD - 1));
}

flow_place machine_slot(flow_machine *m, int64_t offset)
{
    offset = word_start(offset);
    flow_place place = flow_slot_place(m->f, offset);
    if (place != SMV_NONE)
        return place;
    if (offset < -FLOW_MAX_FRAME || offset >= FLOW_MAX_FRAME) {
        flow_fail(m->f, SMV_TOO_LARGE, "its frame is larger than the limit of %d MiB",
                  FLOW_MAX_FRAME >> 20);
        return SMV_NONE;
    }
    m->restart = true;
    m->wanted_lowest = offset < m->wanted_lowest ? offset : m->wanted_lowest;
    m->wanted_highest = offset > m->wanted_highest ? offset : m->wanted_highest;
    return SMV_NONE;
}

machine_address machine_resolve(flow_machine *m, const operand *memory)
{
    machine_address at = {.base = flow_register_place(m->f, memory->reg),
                          .offset = memory->writeback == WRITEBACK_AFTER ? 0 : memory->value};
    flow_place index =
        memory->writeback == WRITEBACK_AFTER ? SMV_NONE : flow_register_place(m->f, memory->index);
    if (memory->segmented)
        return (machine_address){.base = SMV_NONE};
    int64_t amount;
    if (index != SMV_NONE && at.base == m->f->arch->stack_pointer &&
        values_is(m->values, m->state[index], ORIGIN_CONSTANT, &amount) && memory->scale == 1 &&
        amount == (int32_t)amount) {
        at.offset = (int32_t)at.offset + amount;
    } else if (index != SMV_NONE) {
        at.indexed = true;
        if (memory->scale == 1 && values_find_stack(m->values, m->state[index]) != SMV_NONE) {
            flow_place term = at.base;
            at.base = index;
            index = term;
        }
        machine_use(m, index, memory->scale == 1 ? USE_INDEXED : USE_AS_INTEGER);
    }
    if (at.base == SMV_NONE)
        return at;
    at.value = m->state[at.base];
    int64_t address;
    at.offset = (int32_t)at.offset;
    /* Else the first turn of a loop would seem to be able to be the last. */
    at.indexed |= at.base < PLACE_VECTORS && m->now->stepped >> at.base & 1 &&
                  values_find_stack(m->values, at.value) != SMV_NONE;
    at.in_frame = !at.indexed && values_is(m->values, at.value, ORIGIN_STACK, &address);
    if (at.in_frame)
        at.offset += address;
    if (at.in_frame && at.offset + memory->size > m->f->frame.arguments_end)
        m->f->frame.arguments_end = at.offset + memory->size;
    /* What a pointer in any other register leads to is found only while it stays right. */
    bool own = at.base == m->f->arch->stack_pointer || at.base == m->f->arch->frame_pointer;
    if (at.indexed && memory->scale == 1)
        machine_use(m, at.base, USE_INDEXED);
    else if (at.indexed || (at.in_frame && !own))
        machine_use(m, at.base, USE_BASE);
    return at;
}

static void use_through(flow_machine *m, const machine_address *at, int64_t offset, use_kind how,
                        flow_value moved)
{
    if (at->base == SMV_NONE || at->indexed)
        return;
    flow_event *event = machine_use(m, at->base, how);
    event->value = at->value;
    event->offset = (int32_t)(at->offset + offset);
    event->other = moved;
}

/* The code's own literals, and words that never change, so that none leads to the heap. SMV_NONE
 * for any other memory. */
static flow_value load_constant(flow_machine *m, const machine_address *from, int64_t offset,
                                unsigned size)
{
    const smv_code *code = m->f->body.code;
    int64_t base = 0;
    if (from->in_frame || from->indexed ||
        (from->base != SMV_NONE &&
         (!values_is(m->values, from->value, ORIGIN_STATIC, &base) || !base)))
        return SMV_NONE;
    uint64_t address = (uint64_t)base + (uint64_t)from->offset + (uint64_t)offset;
    if (from->base == SMV_NONE && address && span_holds(code->bytes, address - code->address, size))
        return machine_origin(m, ORIGIN_CONSTANT,
                              (int64_t)span_number(code->bytes, address - code->address, size));
    if (size < FLOW_WORD || !code_is_constant(code->unit->binary, address))
        return SMV_NONE;
    return machine_origin(m, ORIGIN_STATIC, 0);
}

void machine_expose(flow_machine *m, flow_value pointer, int64_t offset)
{
    dataflow *f = m->f;
    for (uint32_t i = 0; i < values_count(m->values, pointer) && !f->conventions->frame_is_private;
         i++) {
        const flow_origin *origin = values_at(m->values, pointer, i);
        if (!origin_is_stack(origin))
            continue;
        int64_t start =
            origin->number + offset > f->lowest ? word_start(origin->number + offset) : f->lowest;
        flow_place first = flow_slot_place(f, start),
                   end = start < 0 ? flow_slot_place(f, 0) : f->place_count;
        if (first != SMV_NONE) {
            memset(f->exposed.items + first, true, (end - first) * sizeof *f->exposed.items);
            f->work += (end - first) / 64;
        }
    }
}

/* The load may be of any element of an array in the frame. */
static void load_element(flow_machine *m, const machine_address *from, int64_t offset)
{
    int64_t array;
    machine_expose(m, from->value, from->offset + offset);
    if (m->f->conventions->lists_all_pointers && from->indexed &&
        values_is(m->values, from->value, ORIGIN_STACK, &array))
        machine_use(m, flow_slot_place(m->f, array + from->offset + offset), USE_READ_BY_INDEX);
}

flow_word machine_load(flow_machine *m, const machine_address *from, int64_t offset, unsigned size)
{
    bool whole = size == FLOW_WORD;
    if (from->in_frame && m->f->conventions->lists_exactly)
        machine_use(m, machine_slot(m, from->offset + offset), USE_READ);
    else if (from->in_frame &&
             (!whole || m->now->operation != OP_MOVE || (from->offset + offset) % FLOW_WORD))
        machine_use(m, machine_slot(m, from->offset + offset), USE_LOOKED_AT);
    if (from->in_frame && whole && (from->offset + offset) % FLOW_WORD == 0) {
        flow_place slot = machine_slot(m, from->offset + offset);
        /* Compilers copy padding, and a callee may have written more than is known. */
        if (slot != SMV_NONE && m->state[slot] != ORIGIN_UNWRITTEN && !m->f->opaque.items[slot])
            return (flow_word){slot, values_replace(m->values, m->state[slot], ORIGIN_UNWRITTEN)};
    }
    flow_value loaded = load_constant(m, from, offset, size);
    if (loaded != SMV_NONE)
        return made_word(loaded);
    loaded = machine_origin(m, whole ? ORIGIN_LOADED : ORIGIN_INTEGER, offset);
    values_at(m->values, loaded, 0)->from[0] = from->value;
    if (!from->in_frame) {
        use_through(m, from, offset, USE_READ_THROUGH, loaded);
        load_element(m, from, offset);
    }
    return made_word(loaded);
}

static bool is_zero(const flow_machine *m, flow_value value)
{
    int64_t number;
    return values_is(m->values, value, ORIGIN_CONSTANT, &number) && number == 0;
}

/* The store covers only a part of the slot that holds that byte. */
static void store_part(flow_machine *m, int64_t offset, unsigned size, flow_value value)
{
    flow_place slot = machine_slot(m, offset);
    if (slot == SMV_NONE || (is_zero(m, value) && is_zero(m, m->state[slot])))
        return;
    if (size < FLOW_WORD)
        machine_make(m, slot, ORIGIN_INTEGER);
    else if (is_zero(m, value))
        machine_set(m, slot, made_word(value));
    else
        machine_make(m, slot, ORIGIN_MIXED);
}

void machine_store(flow_machine *m, const machine_address *to, int64_t offset, unsigned size,
                   flow_word word)
{
    if (to->in_frame) {
        int64_t start = to->offset + offset;
        if (size == FLOW_WORD && start % FLOW_WORD == 0) {
            flow_place slot = machine_slot(m, start);
            if (slot != SMV_NONE && m->f->opaque.items[slot] && word.source != SMV_NONE) {
                machine_use(m, word.source, USE_STORED);
                machine_expose(m, word.value, 0);
            }
            machine_set(m, slot, word);
            return;
        }
        store_part(m, start, size, word.value);
        if (word_start(start + size - 1) != word_start(start))
            store_part(m, start + size - 1, size, word.value);
        return;
    }
    machine_expose(m, word.value, 0);
    if (word.source != SMV_NONE && size == FLOW_WORD)
        machine_use(m, word.source, USE_STORED);
    use_through(m, to, offset, USE_WRITE_THROUGH,
                size == FLOW_WORD ? word.value : machine_origin(m, ORIGIN_INTEGER, offset));
    if (to->base != SMV_NONE)
        machine_blur(m, to->value, to->offset + offset, to->indexed ? 0 : size);
}

static bool is_private(const flow_machine *m, flow_place slot)
{
    const flow_origin *held = values_at(m->values, m->state[slot], 0);
    return m->f->opaque.items[slot] ||
           (!(m->state[slot] & VALUE_SET) &&
            (held->kind == ORIGIN_CALLERS || held->kind == ORIGIN_RETURN_ADDRESS ||
             held->kind == ORIGIN_STACK));
}

flow_event *machine_fill(flow_machine *m, flow_place slot)
{
    if (slot == SMV_NONE || is_private(m, slot))
        return NULL;
    m->f->exposed.items[slot] = true;
    flow_value before = m->state[slot];
    flow_value filled = machine_origin(m, ORIGIN_FILLED, slot);
    /* Two pointers of one call may lead to the same slot. */
    if (before != filled)
        values_at(m->values, filled, 0)->from[0] = before;
    uint32_t written = m->written[slot];
    flow_event *event = machine_set(m, slot, made_word(filled));
    m->written[slot] = written;
    return event;
}

void machine_forget(flow_machine *m, flow_place slot)
{
    if (slot == SMV_NONE || is_private(m, slot))
        return;
    m->f->exposed.items[slot] = true;
    if (m->state[slot] != ORIGIN_UNKNOWN)
        machine_set(m, slot, made_word(ORIGIN_UNKNOWN));
}

/* A variable is taken to reach up to the next whose address the code works out. */
static int64_t variable_end(flow_machine *m, int64_t start)
{
    dataflow *f = m->f;
    int64_t end = start < 0 ? 0 : f->highest, base;
    f->work += f->taken.count / PLACES_PER_STEP;
    for (uint32_t i = 0; i < f->taken.count; i++) {
        const taken_address *next = &f->taken.items[i];
        if (values_is(m->values, m->state[next->base], ORIGIN_STACK, &base) &&
            base + next->offset >= word_start(start) + FLOW_WORD && base + next->offset < end)
            end = base + next->offset;
    }
    return end;
}

void machine_blur(flow_machine *m, flow_value pointer, int64_t offset, int64_t size)
{
    for (uint32_t i = 0; i < values_count(m->values, pointer); i++) {
        const flow_origin *origin = values_at(m->values, pointer, i);
        if (!origin_is_stack(origin))
            continue;
        bool exact = size && origin->kind == ORIGIN_STACK;
        int64_t start = origin->number + offset;
        int64_t end = exact ? start + size : variable_end(m, start);
        end = end < m->f->highest ? end : m->f->highest;
        start = word_start(start > m->f->lowest ? start : m->f->lowest);
        for (int64_t at = start; at < end && !m->f->error.status; at += FLOW_WORD) {
            flow_place slot = flow_slot_place(m->f, at);
            m->f->work++;
            /* What has just been put in a struct is there for the callee. */
            if (m->now->safepoint != SMV_NONE && m->f->conventions->lists_fields && !exact &&
                m->written[slot] > m->last_call)
                machine_use(m, slot, USE_READ_BY_CALLEE);
            if ((at - start) / FLOW_WORD < MOST_FILLED_WORDS)
                machine_fill(m, slot);
            else
                machine_forget(m, slot);
        }
        /* A loop may run on past the address of a field. */
        for (flow_place slot = flow_slot_place(m->f, word_start(end));
             m->now->branch == BRANCH_NONE && !exact && slot < m->f->place_count &&
             values_has(m->values, m->state[slot], ORIGIN_UNWRITTEN);
             slot++)
            machine_forget(m, slot);
    }
}
