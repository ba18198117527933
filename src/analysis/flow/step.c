/* What an instruction that is no branch does to the values. */
#include "analysis/flow/machine.h"

enum { MOST_MOVED_WORDS = 16 };

/* An instruction's operands, sorted out. Addresses are resolved before anything is written. */
typedef struct {
    const operand *in[FLOW_OPERANDS], *out[FLOW_OPERANDS];
    unsigned in_count, out_count;
    machine_address addresses[FLOW_OPERANDS];
} step;

static const machine_address *address_of(const flow_machine *m, const step *s,
                                         const operand *memory)
{
    return &s->addresses[memory - m->now->operands];
}

/* In code that cannot move, an address is written as a number. */
static flow_value constant(flow_machine *m, int64_t number)
{
    const image *binary = m->f->body.code->unit->binary;
    bool address =
        binary->fixed && number > UINT16_MAX && image_section_at(binary, (uint64_t)number);
    return machine_origin(m, address ? ORIGIN_STATIC : ORIGIN_CONSTANT, number);
}

static flow_place half_of(const flow_machine *m, const operand *op, unsigned offset)
{
    flow_place place = flow_register_place(m->f, op->reg);
    if (place == SMV_NONE || !offset)
        return place;
    return place >= PLACE_VECTORS && offset == FLOW_WORD ? place + 1 : SMV_NONE;
}

static flow_word read_word(flow_machine *m, const step *s, const operand *op, unsigned offset,
                           unsigned size)
{
    if (op->kind == OPERAND_IMMEDIATE)
        return made_word(constant(m, op->value));
    if (op->kind == OPERAND_MEMORY)
        return machine_load(m, address_of(m, s, op), offset, size);
    flow_word word = machine_copy_of(m, half_of(m, op, offset));
    if (size == FLOW_WORD)
        return word;
    bool known = values_is(m->values, word.value, ORIGIN_CONSTANT, NULL);
    return made_word(known ? word.value : machine_origin(m, ORIGIN_INTEGER, 0));
}

static flow_word read_input(flow_machine *m, const step *s, unsigned nth)
{
    const operand *op = s->in[nth];
    return read_word(m, s, op, 0, op->size && op->size < FLOW_WORD ? op->size : FLOW_WORD);
}

/* NULL unless it sets a place. */
static flow_event *write_word(flow_machine *m, const step *s, const operand *op, unsigned offset,
                              unsigned size, flow_word word)
{
    if (op->kind == OPERAND_MEMORY) {
        uint32_t before = m->f->events.count;
        machine_store(m, address_of(m, s, op), offset, size, word);
        flow_event *last = &m->f->events.items[m->f->events.count - 1];
        return m->f->events.count > before && last->kind == EVENT_SET && last->value == word.value
                   ? last
                   : NULL;
    }
    if (op->size && op->size < 4)
        word = made_word(machine_origin(m, ORIGIN_INTEGER, 0));
    return machine_set(m, half_of(m, op, offset), word);
}

static flow_event *write_output(flow_machine *m, const step *s, flow_value value)
{
    const operand *op = s->out[0];
    return write_word(m, s, op, 0, op->size < FLOW_WORD ? op->size : FLOW_WORD, made_word(value));
}

/* A register that is written with less than it holds has zeros above. */
static void clear_above(flow_machine *m, const operand *op, unsigned bytes)
{
    if (op->kind == OPERAND_REGISTER && bytes <= FLOW_WORD && !(op->access & ACCESS_KEEP) &&
        half_of(m, op, FLOW_WORD) != SMV_NONE)
        machine_set(m, half_of(m, op, FLOW_WORD), made_word(machine_origin(m, ORIGIN_CONSTANT, 0)));
}

/* One operand to another, or several registers to or from one stretch of memory. */
static void move(flow_machine *m, const step *s)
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
        moved[i] = s->in_count == 1 ? read_word(m, s, from, item * bytes + offset, size)
                                    : read_word(m, s, s->in[item], offset, size);
    }
    for (unsigned i = 0; i < count * words; i++) {
        unsigned item = i / words, offset = i % words * FLOW_WORD;
        if (s->out_count == 1)
            write_word(m, s, to, item * bytes + offset, size, moved[i]);
        else
            write_word(m, s, s->out[item], offset, size, moved[i]);
    }
    for (unsigned i = 0; i < s->out_count; i++)
        clear_above(m, s->out[i], bytes);
}

static flow_value computed(flow_machine *m, flow_value first, flow_value second, bool exact,
                           int64_t amount)
{
    flow_value value = machine_origin(m, ORIGIN_COMPUTED, 0);
    flow_origin *origin = values_at(m->values, value, 0);
    origin->from[0] = first;
    origin->from[1] = second;
    origin->exact = exact && amount == (int32_t)amount;
    origin->offset = (int32_t)amount;
    return value;
}

/* Addresses in the frame that have moved by an amount not known; SMV_NONE if there are none. */
static flow_value near_stack(flow_machine *m, flow_value value, int64_t amount)
{
    flow_value near = SMV_NONE;
    for (uint32_t i = 0; i < values_count(m->values, value); i++) {
        const flow_origin *origin = values_at(m->values, value, i);
        if (!origin_is_stack(origin))
            continue;
        int64_t start =
            origin->number + (value & VALUE_SET || origin->kind != ORIGIN_STACK ? 0 : amount);
        flow_value one = machine_origin(m, ORIGIN_NEAR_STACK, start);
        near = near == SMV_NONE ? one : values_union(m->values, near, one);
    }
    return near;
}

static bool is_modest(int64_t number)
{
    return number == (int32_t)number;
}

flow_value machine_add(flow_machine *m, flow_value value, int64_t amount)
{
    int64_t number;
    if (values_is(m->values, value, ORIGIN_STACK, &number) && is_modest(amount) &&
        is_modest(number))
        return machine_origin(m, ORIGIN_STACK, number + amount);
    if (values_is(m->values, value, ORIGIN_STATIC, &number))
        return machine_origin(m, ORIGIN_STATIC,
                              number ? (int64_t)((uint64_t)number + (uint64_t)amount) : 0);
    if (values_is(m->values, value, ORIGIN_FIXED, &number) && number == m->f->registers->allocator)
        return machine_origin(m, ORIGIN_ALLOCATED, 0);
    flow_value near = near_stack(m, value, 0);
    return near != SMV_NONE ? near : computed(m, value, ORIGIN_UNKNOWN, true, amount);
}

/* A term whose scale is not 1 is no pointer. `second` may be absent. */
static void sum(flow_machine *m, const step *s, flow_word first, const flow_word *second,
                int32_t scale, int64_t amount)
{
    if (!second && !amount) {
        write_word(m, s, s->out[0], 0, FLOW_WORD, first);
        return;
    }
    if (second && scale != 1 && second->source != SMV_NONE)
        machine_use(m, second->source, USE_AS_INTEGER);
    flow_value value;
    if (second) {
        amount = is_modest(amount) ? amount : 0;
        value = near_stack(m, first.value, amount);
        if (value == SMV_NONE && scale == 1)
            value = near_stack(m, second->value, amount);
        if (value == SMV_NONE) {
            value = computed(m, first.value, second->value, false, 0);
            values_at(m->values, value, 0)->offset = scale;
        }
    } else {
        value = machine_add(m, first.value, amount);
    }
    flow_event *event = write_output(m, s, value);
    if (event) {
        event->source = first.source;
        event->second = second && scale == 1 ? second->source : SMV_NONE;
    }
}

static void take_address(flow_machine *m, const step *s)
{
    const operand *memory = &m->now->operands[1];
    flow_place base = flow_register_place(m->f, memory->reg);
    flow_place index = flow_register_place(m->f, memory->index);
    flow_word term = machine_copy_of(m, index);
    if (base != SMV_NONE)
        sum(m, s, machine_copy_of(m, base), index == SMV_NONE ? NULL : &term, memory->scale,
            memory->value);
    else if (index != SMV_NONE)
        sum(m, s, made_word(constant(m, memory->value)), &term, memory->scale, 0);
    else
        write_output(m, s, machine_origin(m, ORIGIN_STATIC, memory->value));
}

/* What the flags that this instruction sets are tested for, if that is near. */
static condition_kind tested_for(const flow_machine *m)
{
    const flow_body *body = &m->f->body;
    for (uint32_t i = m->at + 1; i < m->at + 4 && i < body->instructions.count; i++) {
        const flow_instruction *next = &body->instructions.items[i];
        if (next->condition != IF_ALWAYS)
            return next->branch && next->operand_count > 1 ? IF_ALWAYS : next->condition;
        if (next->operation != OP_MOVE && next->operation != OP_ADDRESS)
            break;
    }
    return IF_ALWAYS;
}

static bool tests_integers(condition_kind condition)
{
    return (condition >= IF_LESS && condition <= IF_GREATER_OR_EQUAL) || condition == IF_OVERFLOW ||
           condition == IF_NO_OVERFLOW;
}

static void use_as(flow_machine *m, flow_word word, use_kind how)
{
    if (word.source != SMV_NONE)
        machine_use(m, word.source, how);
}

static void add_or_subtract(flow_machine *m, const step *s)
{
    flow_word first = read_input(m, s, 0), second = read_input(m, s, 1);
    bool subtracts = m->now->operation == OP_SUBTRACT;
    int64_t amount;
    bool known = s->in[1]->scale == 1 &&
                 values_is(m->values, second.value, ORIGIN_CONSTANT, &amount) &&
                 is_modest(amount) &&
                 (s->in[1]->kind == OPERAND_IMMEDIATE ||
                  values_is(m->values, first.value, ORIGIN_STACK, NULL));
    condition_kind tested = tested_for(m);
    if (tested == IF_OVERFLOW || tested == IF_NO_OVERFLOW) {
        use_as(m, first, USE_AS_INTEGER);
        use_as(m, second, USE_AS_INTEGER);
        write_output(m, s, machine_origin(m, ORIGIN_INTEGER, 0));
    } else if (known) {
        sum(m, s, first, NULL, 1, subtracts ? -amount : amount);
    } else if (subtracts) {
        /* Of an address in the frame, this is room for a variable of unknown size, which is not
         * followed. */
        if (m->f->conventions->tags_integers) {
            use_as(m, first, USE_AS_INTEGER);
            use_as(m, second, USE_AS_INTEGER);
        }
        write_output(m, s, machine_origin(m, ORIGIN_MIXED, 0));
    } else {
        sum(m, s, first, &second, s->in[1]->scale, 0);
    }
}

/* Compilers align the stack pointer with "and", and add to an aligned address with "or". */
static void logic(flow_machine *m, const step *s)
{
    enum { STACK_ALIGNMENT = 16 };
    flow_word first = read_input(m, s, 0);
    if (s->in_count == 2 && s->in[1]->kind == OPERAND_IMMEDIATE) {
        int64_t number = s->in[1]->value, zero;
        if (values_is(m->values, first.value, ORIGIN_CONSTANT, &zero) &&
            s->in[0]->kind == OPERAND_IMMEDIATE) {
            write_output(m, s, constant(m, zero | number));
            return;
        }
        if (values_is(m->values, first.value, ORIGIN_STACK, NULL) && number < STACK_ALIGNMENT) {
            m->f->frame.irregular |= number < 0;
            sum(m, s, first, NULL, 1, number < 0 ? 0 : number);
            return;
        }
    }
    if (s->in_count > 1)
        read_input(m, s, 1);
    bool narrow = s->out[0]->size < FLOW_WORD;
    write_output(m, s, machine_origin(m, narrow ? ORIGIN_INTEGER : ORIGIN_MIXED, 0));
}

static void compare(flow_machine *m, const step *s)
{
    flow_word first = read_input(m, s, 0), second = read_input(m, s, 1);
    if (tests_integers(tested_for(m))) {
        use_as(m, first, USE_AS_INTEGER);
        use_as(m, second, USE_AS_INTEGER);
    } else if (!values_is(m->values, second.value, ORIGIN_CONSTANT, NULL) &&
               !values_is(m->values, first.value, ORIGIN_CONSTANT, NULL)) {
        /* A stale reference still compares rightly with null. */
        use_as(m, first, USE_COMPARED);
        use_as(m, second, USE_COMPARED);
    }
}

static bool is_general(const flow_machine *m, const operand *op)
{
    return op->kind == OPERAND_REGISTER && op->size >= 4 && op->reg < m->f->arch->general_count &&
           op->reg != m->f->arch->stack_pointer && !(m->f->fixed >> op->reg & 1);
}

static void note_test(flow_machine *m, const step *s)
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

static void select_either(flow_machine *m, const step *s)
{
    flow_word first = read_input(m, s, 0), second = read_input(m, s, 1);
    /* The condition picks the second input if the first is also the output. */
    bool updates = s->in[0] == s->out[0];
    flow_word *if_zero = (m->now->condition == IF_EQUAL) == updates ? &second : &first;
    if (if_zero->source != SMV_NONE && if_zero->source == machine_tested(m))
        *if_zero = made_word(machine_origin(m, ORIGIN_CONSTANT, 0));

    flow_event *event = write_output(m, s, values_union(m->values, first.value, second.value));
    if (event) {
        event->source = first.source;
        event->second = second.source;
        event->how = SET_COPIED;
    }
}

/* The product of two inputs, added to the third. */
static void multiply_add(flow_machine *m, const step *s)
{
    use_as(m, read_input(m, s, 0), USE_AS_INTEGER);
    flow_word factor = read_input(m, s, 1);
    sum(m, s, read_input(m, s, 2), &factor, 0, 0);
}

static void exchange(flow_machine *m, const step *s)
{
    flow_word first = read_input(m, s, 0), second = read_input(m, s, 1);
    machine_set(m, PLACE_SPARE, first);
    write_word(m, s, s->out[0], 0, FLOW_WORD, second);
    write_word(m, s, s->out[1], 0, FLOW_WORD, (flow_word){PLACE_SPARE, first.value});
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
static void other(flow_machine *m, const step *s, origin_kind kind)
{
    /* Elsewhere, a read barrier shifts a reference to see its top bits. */
    bool counts = m->now->operation == OP_MULTIPLY ||
                  (m->now->operation == OP_SHIFT && m->f->conventions->tags_integers);
    for (unsigned i = 0; i < s->in_count; i++) {
        if (counts)
            use_as(m, read_input(m, s, i), USE_AS_INTEGER);
        else if (s->in[i]->kind == OPERAND_MEMORY)
            read_input(m, s, i);
    }
    for (unsigned i = 0; i < s->out_count; i++) {
        const operand *op = s->out[i];
        if (op->kind != OPERAND_MEMORY)
            continue;
        const machine_address *to = address_of(m, s, op);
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

static void clear(flow_machine *m, const step *s)
{
    write_output(m, s, machine_origin(m, ORIGIN_CONSTANT, 0));
    clear_above(m, s->out[0], 0);
}

static bool is_word(const operand *op)
{
    return op->size == FLOW_WORD && (op->kind != OPERAND_REGISTER || op->reg < PLACE_VECTORS);
}

/* Whether it moves a fixed amount, and writes no register but its outputs and a base. */
static bool is_plain_move(const flow_machine *m, const step *s)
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

static void execute(flow_machine *m, const step *s)
{
    operation_kind operation = m->now->operation;
    bool one_word = s->out_count == 1 && is_word(s->out[0]);
    bool narrow = s->out_count && s->out[0]->size && s->out[0]->size < FLOW_WORD;
    if (operation == OP_MOVE && is_plain_move(m, s))
        move(m, s);
    else if (operation == OP_CLEAR && s->out_count == 1)
        clear(m, s);
    else if (operation == OP_ADDRESS && one_word)
        take_address(m, s);
    else if ((operation == OP_ADD || operation == OP_SUBTRACT) && one_word && s->in_count == 2)
        add_or_subtract(m, s);
    else if (operation == OP_LOGIC && s->out_count == 1 && s->in_count)
        logic(m, s);
    else if (operation == OP_MULTIPLY && one_word && s->in_count == 3)
        multiply_add(m, s);
    else if (operation == OP_SELECT && one_word && s->in_count == 2)
        select_either(m, s);
    else if (operation == OP_EXCHANGE && s->in_count == 2 && s->out_count == 2 &&
             is_word(s->out[0]))
        exchange(m, s);
    else if (operation == OP_COMPARE && s->in_count == 2)
        compare(m, s);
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

void machine_step(flow_machine *m)
{
    const flow_instruction *now = m->now;
    if (now->operation == OP_NOTHING)
        return;
    step s;
    s.in_count = s.out_count = 0;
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
