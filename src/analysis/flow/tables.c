/* Jump tables. The origins of a jump's target show where its table is, and how to read it. */
#include "analysis/flow/machine.h"

enum { MOST_ENTRIES = 1 << 16, BOUND_REACH = 16 /* instructions */ };

typedef struct {
    uint64_t address;
    unsigned size; /* of an entry; 0 for a table of jumps, which is itself the target */
    uint64_t base; /* what an entry counts from */
    uint64_t scale;
    bool relative;
} jump_table;

static bool is_static(const flow_machine *m, flow_value value, uint64_t *address)
{
    int64_t number;
    if (!values_is(m->values, value, ORIGIN_STATIC, &number))
        return false;
    *address = (uint64_t)number;
    return number != 0;
}

/* `base` is what the operand's base register held. */
static bool read_from(const flow_machine *m, const operand *memory, flow_value base,
                      jump_table *table)
{
    table->address = 0;
    if (memory->kind != OPERAND_MEMORY || memory->index == ARCH_NO_REGISTER ||
        (memory->reg != ARCH_NO_REGISTER && !is_static(m, base, &table->address)))
        return false;
    table->address += (uint64_t)memory->value;
    table->size = memory->size;
    return table->size == 1 || table->size == 2 || table->size == 4 || table->size == FLOW_WORD;
}

static bool is_entry(const flow_machine *m, flow_value value, jump_table *table)
{
    const flow_origin *origin = values_at(m->values, value, 0);
    if (value & VALUE_SET || (origin->kind != ORIGIN_LOADED && origin->kind != ORIGIN_INTEGER))
        return false;
    const flow_instruction *load = flow_instruction_at(m->f, origin->site);
    return load->operation == OP_MOVE && load->operand_count == 2 &&
           read_from(m, &load->operands[1], origin->from[0], table);
}

static bool find_table(const flow_machine *m, jump_table *table)
{
    const operand *target = &m->now->operands[0];
    flow_place place = flow_register_place(m->f, target->reg);
    flow_value value = place == SMV_NONE ? ORIGIN_UNKNOWN : m->state[place];
    *table = (jump_table){.scale = 1};
    if (target->kind == OPERAND_MEMORY)
        return read_from(m, target, value, table);
    if (is_entry(m, value, table))
        return table->size == FLOW_WORD;
    const flow_origin *sum = values_at(m->values, value, 0);
    if (!values_is(m->values, value, ORIGIN_COMPUTED, NULL) || sum->exact)
        return false;
    table->relative = true;
    table->scale = (uint64_t)sum->offset;
    for (int side = 0; side < 2; side++)
        if (is_static(m, sum->from[side], &table->base) && is_entry(m, sum->from[!side], table))
            return true;
    *table = (jump_table){.scale = (uint64_t)sum->offset};
    return is_static(m, sum->from[0], &table->address) &&
           table->scale == m->f->arch->instruction_size;
}

/* From the test that sends larger indices elsewhere; 0 if there is none. */
static uint64_t count_entries(const flow_machine *m)
{
    for (uint32_t i = m->at; i-- > 0 && m->at - i < BOUND_REACH;) {
        const flow_instruction *guard = flow_instruction_at(m->f, i);
        if (!guard->branch)
            continue;
        if (!guard->conditional || guard->condition != IF_ABOVE)
            return 0;
        while (i-- > 0 && m->at - i < BOUND_REACH) {
            const flow_instruction *test = flow_instruction_at(m->f, i);
            if (test->operation == OP_MOVE || test->operation == OP_ADDRESS)
                continue;
            const operand *last =
                &test->operands[test->operand_count ? test->operand_count - 1 : 0];
            bool compares = test->operation == OP_COMPARE || test->operation == OP_SUBTRACT;
            return compares && last->kind == OPERAND_IMMEDIATE ? (uint64_t)last->value + 1 : 0;
        }
        break;
    }
    return 0;
}

/* The instruction that an entry leads to, or SMV_NONE. */
static uint32_t read_entry(const flow_machine *m, const jump_table *table, uint64_t index)
{
    const smv_code *code = m->f->body.code;
    image *binary = code->unit->binary;
    uint64_t at = table->address + index * (table->size ? table->size : table->scale), target = at;
    int64_t distance;
    if (table->size == FLOW_WORD && !table->relative) {
        if (!image_read_pointer(binary, at, &target))
            return SMV_NONE;
    } else if (table->size == 4) {
        if (!image_read_relative32(binary, at, &distance))
            return SMV_NONE;
        target = table->base + (uint64_t)distance * table->scale;
    } else if (table->size) {
        span bytes = image_bytes_at(binary, at);
        if (bytes.size < table->size)
            return SMV_NONE;
        target = table->base + span_number(bytes, 0, table->size) * table->scale;
    }
    return body_find(&m->f->body, target - code->address);
}

/* Whether only a jump can lead there. Without a bound, any small entry leads somewhere. */
static bool may_start_case(const flow_machine *m, uint32_t target)
{
    const flow_instruction *all = m->f->body.instructions.items;
    if (all[target].starts_block)
        return true;
    while (target > 1 && all[target - 1].operation == OP_NOTHING)
        target--;
    return all[target - 1].branch && !all[target - 1].conditional;
}

/* Where the next table that the function refers to starts. */
static uint64_t table_end(flow_machine *m, const jump_table *table)
{
    const flow_body *body = &m->f->body;
    uint64_t end = UINT64_MAX;
    m->f->work += (body->instructions.count + m->values->origins.count) / PLACES_PER_STEP;
    for (uint32_t i = 0; i < body->instructions.count; i++) {
        const flow_instruction *each = &body->instructions.items[i];
        for (const operand *op = each->operands; op < each->operands + each->operand_count; op++)
            if (op->kind == OPERAND_MEMORY && op->reg == ARCH_NO_REGISTER &&
                (uint64_t)op->value > table->address && (uint64_t)op->value < end)
                end = (uint64_t)op->value;
    }
    return end;
}

bool machine_jump_through_table(flow_machine *m)
{
    jump_table table;
    if (!m->now->operand_count || !find_table(m, &table))
        return false;
    uint64_t bound = table.size ? count_entries(m) : 0, count = 0;
    uint64_t end = table.size ? table_end(m, &table) : UINT64_MAX;
    for (uint32_t last = SMV_NONE; count < (bound ? bound : MOST_ENTRIES) && flow_spend(m->f, 1);
         count++) {
        uint32_t target = read_entry(m, &table, count);
        if (target == SMV_NONE || table.address + count * table.size >= end)
            break;
        const flow_instruction *first = flow_instruction_at(m->f, target);
        if (table.size ? !bound && table.size < 4 && !may_start_case(m, target)
                       : first->branch != BRANCH_JUMP || first->conditional || first->indirect)
            break;
        if (target != last)
            machine_branch(m, target, m->state);
        last = target;
    }
    return count > 0;
}
