#include "arch/effects.h"

#include "base/array.h"

void effects_begin(effects *found, const architecture *arch, csh handle, const cs_insn *raw,
                   instruction *what)
{
    *what = (instruction){.size = (uint8_t)raw->size, .readable = true};
    found->arch = arch;
    found->handle = handle;
    found->raw = raw;
    found->what = what;
    found->relative = found->modified = false;
    found->mention_count = 0;
}

static operand *add(effects *found, operand_kind kind, smv_register reg, unsigned access)
{
    instruction *what = found->what;
    operand *op =
        what->operand_count < MAX_OPERANDS ? &what->operands[what->operand_count++] : &found->spare;
    *op = (operand){.kind = (uint8_t)kind,
                    .access = (uint8_t)access,
                    .reg = reg,
                    .index = ARCH_NO_REGISTER,
                    .scale = 1};
    return op;
}

void effects_mention(effects *found, register_part part, const operand *in)
{
    if (part.name && found->mention_count < COUNT_OF(found->mentions))
        found->mentions[found->mention_count++] = (register_mention){part, in};
}

operand *effects_register(effects *found, register_part part, unsigned access)
{
    operand *op = add(found, OPERAND_REGISTER, part.reg, access);
    op->size = part.size;
    effects_mention(found, part, op);
    return op;
}

operand *effects_immediate(effects *found, int64_t value)
{
    operand *op = add(found, OPERAND_IMMEDIATE, ARCH_NO_REGISTER, ACCESS_READ);
    op->value = value;
    return op;
}

operand *effects_memory(effects *found, register_part base, register_part index, int64_t offset)
{
    operand *op = add(found, OPERAND_MEMORY, base.reg, 0);
    op->index = index.reg;
    op->value = offset;
    effects_mention(found, base, op);
    effects_mention(found, index, NULL);
    return op;
}

operand *effects_list(effects *found, smv_register first, unsigned access)
{
    return add(found, OPERAND_LIST, first, access);
}

void effects_list_add(effects *found, operand *list, register_part part)
{
    unsigned bit = (unsigned)(part.reg - list->reg);
    if (bit >= 32)
        return;
    list->value |= INT64_C(1) << bit;
    list->size = (uint16_t)(list->size + part.size);
    effects_mention(found, part, NULL);
}

operand *effects_stack_slot(effects *found, int change)
{
    bool pops = change > 0;
    operand *op =
        add(found, OPERAND_MEMORY, found->arch->stack_pointer, pops ? ACCESS_READ : ACCESS_WRITE);
    op->value = change;
    op->size = (uint16_t)(pops ? change : -change);
    op->writeback = pops ? WRITEBACK_AFTER : WRITEBACK_BEFORE;
    return op;
}

void effects_use(effects *found, smv_register reg, unsigned access)
{
    instruction *what = found->what;
    if (access & ACCESS_READ)
        register_set_add(&what->reads, reg);
    if (access & ACCESS_WRITE)
        register_set_add(&what->writes, reg);
    if ((access & ACCESS_MERGE) == ACCESS_WRITE)
        register_set_add(&what->replaces, reg);
}

void effects_branch(effects *found, branch_kind kind)
{
    instruction *what = found->what;
    const operand *last = &what->operands[what->operand_count ? what->operand_count - 1 : 0];
    what->branch = (uint8_t)kind;
    what->indirect = last->kind != OPERAND_IMMEDIATE;
    if (!what->indirect)
        what->refers = (reference){REFERS_TO_CODE, (uint64_t)last->value};
    if (kind == BRANCH_CALL)
        effects_use(found, found->arch->link_register, ACCESS_WRITE);
}

static void use_operand(effects *found, const operand *op)
{
    if (op->kind == OPERAND_REGISTER) {
        effects_use(found, op->reg, op->access);
    } else if (op->kind == OPERAND_MEMORY && found->what->operation != OP_NOTHING) {
        effects_use(found, op->reg, op->writeback ? ACCESS_UPDATE : ACCESS_READ);
        effects_use(found, op->index, ACCESS_READ);
    } else if (op->kind == OPERAND_LIST) {
        for (unsigned bit = 0; op->value >> bit; bit++)
            if (op->value >> bit & 1)
                effects_use(found, (smv_register)(op->reg + bit), op->access);
    }
}

static int64_t writeback_amount(const operand *memory)
{
    return memory->writeback == WRITEBACK_UP     ? memory->size
           : memory->writeback == WRITEBACK_DOWN ? -memory->size
                                                 : memory->value;
}

/* For an instruction that writes the stack pointer. */
static bool find_stack_change(const instruction *what, const architecture *arch, int64_t *change)
{
    smv_register sp = arch->stack_pointer, from;
    if (instruction_offsets(what, arch, sp, &from, change))
        return from == sp;
    const operand *slot = NULL;
    for (const operand *op = what->operands; op < what->operands + what->operand_count; op++) {
        bool listed = op->kind == OPERAND_LIST && op->reg == 0 && op->value >> sp & 1;
        if (op->access & ACCESS_WRITE && (operand_is_register(op, sp) || listed))
            return false;
        if (op->kind == OPERAND_MEMORY && op->reg == sp && op->writeback)
            slot = op;
    }
    if (!slot || slot->index != ARCH_NO_REGISTER)
        return false;
    *change = writeback_amount(slot);
    return true;
}

void effects_finish(effects *found)
{
    instruction *what = found->what;
    for (unsigned i = 0; i < what->operand_count; i++) {
        operand *op = &what->operands[i];
        if (what->conditional && op->access & ACCESS_WRITE)
            op->access |= ACCESS_KEEP;
        use_operand(found, op);
    }
    if (what->conditional)
        what->replaces = (register_set){0};
    int64_t change = 0;
    what->stack_known = !register_set_has(&what->writes, found->arch->stack_pointer) ||
                        (!what->conditional && find_stack_change(what, found->arch, &change) &&
                         change >= INT32_MIN && change <= INT32_MAX);
    what->stack_change = what->stack_known ? (int32_t)change : 0;
}

condition_kind effects_arm_condition(unsigned capstone_condition)
{
    static const uint8_t conditions[] = {[ARM_CC_EQ] = IF_EQUAL,
                                         [ARM_CC_NE] = IF_NOT_EQUAL,
                                         [ARM_CC_HS] = IF_ABOVE_OR_EQUAL,
                                         [ARM_CC_LO] = IF_BELOW,
                                         [ARM_CC_MI] = IF_OTHER,
                                         [ARM_CC_PL] = IF_OTHER,
                                         [ARM_CC_VS] = IF_OVERFLOW,
                                         [ARM_CC_VC] = IF_NO_OVERFLOW,
                                         [ARM_CC_HI] = IF_ABOVE,
                                         [ARM_CC_LS] = IF_BELOW_OR_EQUAL,
                                         [ARM_CC_GE] = IF_GREATER_OR_EQUAL,
                                         [ARM_CC_LT] = IF_LESS,
                                         [ARM_CC_GT] = IF_GREATER,
                                         [ARM_CC_LE] = IF_LESS_OR_EQUAL};
    return capstone_condition < COUNT_OF(conditions) ? conditions[capstone_condition] : IF_ALWAYS;
}
