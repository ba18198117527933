/* What an instruction that is no branch does to the values. */
#include "analysis/flow/step.h"

enum { MOST_MOVED_WORDS = 16 };

/* One operand to another, or several registers to or from one stretch of memory. */
static void move(flow_machine *m, const flow_step *s)
{
    unsigned count = s->in_count > s->out_count ? s->in_count : s->out_count;
    const operand *from = s->in[0], *to = s->out[0];
    unsigned bytes = to->kind == OPERAND_MEMORY     ? to->size / count
                     : from->kind == OPERAND_MEMORY ? from->size / count
                     : from->kind == OPERAND_IMMEDIATE || to->access & ACCESS_KEEP
                         ? (to->size < FLOW_WORD ? to->size : FLOW_WORD)
                         : (from->size < to->size ? from->size : to->size);
    unsigned size = bytes < FLOW_WORD ? bytes : FLOW_WORD, words = (bytes + 7) / FLOW_WORD;
    flow_word moved[MOST_MOVED_WORDS];
    words = words * count > MOST_MOVED_WORDS ? MOST_MOVED_WORDS / count : words;
    for (unsigned i = 0; i < count * words; i++) {
        unsigned item = i / words, offset = i % words * FLOW_WORD;
        moved[i] = s->in_count == 1 ? step_read(m, s, from, item * bytes + offset, size)
                                    : step_read(m, s, s->in[item], offset, size);
    }
    for (unsigned i = 0; i < count * words; i++) {
        unsigned item = i / words, offset = i % words * FLOW_WORD;
        if (s->out_count == 1)
            step_write(m, s, to, item * bytes + offset, size, moved[i]);
        else
            step_write(m, s, s->out[item], offset, size, moved[i]);
    }
    for (unsigned i = 0; i < s->out_count; i++)
        step_clear_above(m, s->out[i], bytes);
}

static bool is_general(const flow_machine *m, const operand *op)
{
    return op->kind == OPERAND_REGISTER && op->size >= 4 && op->reg < m->f->arch->general_count &&
           op->reg != m->f->arch->stack_pointer && !(m->f->fixed >> op->reg & 1);
}

static void note_test(flow_machine *m, const flow_step *s)
{
    operation_kind operation = m->now->operation;
    if (operation == OP_MOVE || operation == OP_ADDRESS || operation == OP_SELECT)
        return;
    bool tests =
        s->in_count == 2 && is_general(m, s->in[0]) &&
        ((operation == OP_TEST && operand_is_register(s->in[1], s->in[0]->reg)) ||
         (operation == OP_COMPARE && s->in[1]->kind == OPERAND_IMMEDIATE && !s->in[1]->value));
    m->tested = tests ? s->in[0]->reg : SMV_NONE;
    /* A stale reference may be loaded just for this test, and is then no argument. */
    if (tests && m->f->conventions->tests_stale)
        m->untouched |= UINT32_C(1) << m->tested;
}

flow_place machine_tested(const flow_machine *m)
{
    const flow_instruction *now = m->now;
    if (now->condition != IF_EQUAL && now->condition != IF_NOT_EQUAL)
        return SMV_NONE;
    /* A branch may name the register itself. */
    if (now->branch && now->operand_count > 1)
        return is_general(m, now->operands) ? now->operands[0].reg : SMV_NONE;
    return m->tested;
}

static void select_either(flow_machine *m, const flow_step *s)
{
    flow_word first = step_input(m, s, 0), second = step_input(m, s, 1);
    /* The condition picks the second input if the first is also the output. */
    bool updates = s->in[0] == s->out[0];
    flow_word *if_zero = (m->now->condition == IF_EQUAL) == updates ? &second : &first;
    if (if_zero->source != SMV_NONE && if_zero->source == machine_tested(m))
        *if_zero = made_word(machine_origin(m, ORIGIN_CONSTANT, 0));

    flow_event *event = step_output(m, s, values_union(m->values, first.value, second.value));
    if (event) {
        event->source = first.source;
        event->second = second.source;
        event->how = SET_COPIED;
    }
}

static void exchange(flow_machine *m, const flow_step *s)
{
    flow_word first = step_input(m, s, 0), second = step_input(m, s, 1);
    machine_set(m, PLACE_SPARE, first);
    step_write(m, s, s->out[0], 0, FLOW_WORD, second);
    step_write(m, s, s->out[1], 0, FLOW_WORD, (flow_word){PLACE_SPARE, first.value});
}

/* A string instruction under "rep" has no size. Its count is the one register that only counts. */
static int64_t repeated_bytes(const flow_machine *m)
{
    uint32_t counters = m->now->writes;
    int64_t count;
    for (unsigned i = 0; i < m->now->operand_count; i++)
        if (m->now->operands[i].reg < PLACE_VECTORS)
            counters &= ~(UINT32_C(1) << m->now->operands[i].reg);
    bool known = counters &&
                 values_is(m->values, m->state[__builtin_ctz(counters)], ORIGIN_CONSTANT, &count);
    return known && count > 0 && count < FLOW_MAX_FRAME ? count * FLOW_WORD : 0;
}

/* All that it writes becomes of that kind. */
static void other(flow_machine *m, const flow_step *s, origin_kind kind)
{
    /* Elsewhere, a read barrier shifts a reference to see its top bits. */
    bool counts = m->now->operation == OP_MULTIPLY ||
                  (m->now->operation == OP_SHIFT && m->f->conventions->tags_integers);
    for (unsigned i = 0; i < s->in_count; i++) {
        if (counts)
            step_use(m, step_input(m, s, i), USE_AS_INTEGER);
        else if (s->in[i]->kind == OPERAND_MEMORY)
            step_input(m, s, i);
    }
    for (unsigned i = 0; i < s->out_count; i++) {
        const operand *op = s->out[i];
        if (op->kind != OPERAND_MEMORY)
            continue;
        const machine_address *to = step_address(m, s, op);
        if (!op->size && to->base != SMV_NONE)
            machine_blur(m, to->value, 0, repeated_bytes(m));
        for (unsigned at = 0; at < op->size; at += FLOW_WORD)
            machine_store(m, to, at, op->size < FLOW_WORD ? op->size : FLOW_WORD,
                          made_word(machine_origin(m, kind, at)));
    }
    uint32_t writes = m->now->writes;
    for (unsigned i = 0; i < m->now->operand_count; i++) {
        const operand *op = &m->now->operands[i];
        if (op->kind == OPERAND_MEMORY && op->writeback && op->reg < PLACE_VECTORS)
            writes &= ~(UINT32_C(1) << op->reg);
    }
    for (; writes; writes &= writes - 1)
        machine_make(m, (flow_place)__builtin_ctz(writes), kind);
    for (writes = m->now->writes_vectors; writes; writes &= writes - 1) {
        flow_place low = PLACE_VECTORS + 2 * (flow_place)__builtin_ctz(writes);
        machine_set(m, low, made_word(ORIGIN_UNKNOWN));
        machine_set(m, low + 1, made_word(ORIGIN_UNKNOWN));
    }
}

static void clear(flow_machine *m, const flow_step *s)
{
    step_output(m, s, machine_origin(m, ORIGIN_CONSTANT, 0));
    step_clear_above(m, s->out[0], 0);
}

static bool is_word(const operand *op)
{
    return op->size == FLOW_WORD && (op->kind != OPERAND_REGISTER || op->reg < PLACE_VECTORS);
}

/* Whether it moves a fixed amount, and writes no register but its outputs and a base. */
static bool is_plain_move(const flow_machine *m, const flow_step *s)
{
    if (!s->in_count || !s->out_count || (s->in_count > 1 && s->out_count > 1))
        return false;
    uint32_t writes = m->now->writes;
    for (const operand *op = m->now->operands; op < m->now->operands + m->now->operand_count;
         op++) {
        if (op->kind != OPERAND_IMMEDIATE && !op->size)
            return false;
        if (op->reg < PLACE_VECTORS && (op->kind == OPERAND_REGISTER || op->writeback))
            writes &= ~(UINT32_C(1) << op->reg);
    }
    return !writes;
}

static void execute(flow_machine *m, const flow_step *s)
{
    operation_kind operation = m->now->operation;
    bool one_word = s->out_count == 1 && is_word(s->out[0]);
    bool narrow = s->out_count && s->out[0]->size && s->out[0]->size < FLOW_WORD;
    if (operation == OP_MOVE && is_plain_move(m, s))
        move(m, s);
    else if (operation == OP_CLEAR && s->out_count == 1)
        clear(m, s);
    else if (operation == OP_ADDRESS && one_word)
        step_take_address(m, s);
    else if ((operation == OP_ADD || operation == OP_SUBTRACT) && one_word && s->in_count == 2)
        step_add(m, s);
    else if (operation == OP_LOGIC && s->out_count == 1 && s->in_count)
        step_logic(m, s);
    else if (operation == OP_MULTIPLY && one_word && s->in_count == 3)
        step_multiply_add(m, s);
    else if (operation == OP_SELECT && one_word && s->in_count == 2)
        select_either(m, s);
    else if (operation == OP_EXCHANGE && s->in_count == 2 && s->out_count == 2 &&
             is_word(s->out[0]))
        exchange(m, s);
    else if (operation == OP_COMPARE && s->in_count == 2)
        step_compare(m, s);
    else
        other(m, s,
              narrow || operation == OP_MULTIPLY || operation == OP_SHIFT ? ORIGIN_INTEGER
                                                                          : ORIGIN_MIXED);
}

static void write_back(flow_machine *m, const operand *memory, const machine_address *at)
{
    flow_place base = flow_register_place(m->f, memory->reg);
    flow_value value = memory->index == ARCH_NO_REGISTER ? machine_add(m, at->value, memory->value)
                                                         : machine_origin(m, ORIGIN_MIXED, base);
    machine_set(m, base, made_word(value))->source = base;
}

void machine_look(flow_machine *m)
{
    uint32_t reads = m->now->reads & ~m->f->fixed;
    for (const operand *op = m->now->operands; op < m->now->operands + m->now->operand_count;
         op++) {
        bool followed = op->kind == OPERAND_MEMORY
                            ? op->access
                            : m->now->operation == OP_MOVE && op->size == FLOW_WORD;
        if (followed && op->reg < PLACE_VECTORS)
            reads &= ~(UINT32_C(1) << op->reg);
    }
    for (reads &= ~(UINT32_C(1) << m->f->arch->stack_pointer); reads; reads &= reads - 1)
        machine_use(m, (flow_place)__builtin_ctz(reads), USE_LOOKED_AT);
}

void machine_step(flow_machine *m)
{
    const flow_instruction *now = m->now;
    if (now->operation == OP_NOTHING)
        return;
    flow_step s = {0};
    for (unsigned i = 0; i < now->operand_count; i++) {
        const operand *op = &now->operands[i];
        if (op->access & ACCESS_READ)
            s.in[s.in_count++] = op;
        if (op->access & ACCESS_WRITE)
            s.out[s.out_count++] = op;
        if (op->kind == OPERAND_MEMORY && (op->access || op->writeback))
            s.addresses[i] = machine_resolve(m, op);
    }
    note_test(m, &s);
    execute(m, &s);
    for (unsigned i = 0; i < now->operand_count; i++)
        if (now->operands[i].kind == OPERAND_MEMORY && now->operands[i].writeback)
            write_back(m, &now->operands[i], &s.addresses[i]);
}
