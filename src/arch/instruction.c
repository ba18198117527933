#include "arch/instruction.h"

static bool is_whole_register(const operand *op, const architecture *arch)
{
    return op && op->kind == OPERAND_REGISTER && op->size == arch->slot_size && op->scale == 1;
}

bool instruction_offsets(const instruction *what, const architecture *arch, smv_register to,
                         smv_register *from, int64_t *amount)
{
    const operand *output = &what->operands[0], *memory = &what->operands[1];
    if (what->operand_count < 2 || !is_whole_register(output, arch) || output->reg != to ||
        !(output->access & ACCESS_WRITE))
        return false;
    if (what->operation == OP_ADDRESS) {
        *from = memory->reg;
        *amount = memory->value;
        return memory->reg != ARCH_NO_REGISTER && memory->index == ARCH_NO_REGISTER;
    }
    const operand *first = instruction_input(what, 0), *second = instruction_input(what, 1);
    if (!is_whole_register(first, arch))
        return false;
    *from = first->reg;
    *amount = 0;
    if (what->operation == OP_MOVE)
        return true;
    if (!second || second->kind != OPERAND_IMMEDIATE || second->value == INT64_MIN)
        return false;
    *amount = what->operation == OP_SUBTRACT ? -second->value : second->value;
    return what->operation == OP_ADD || what->operation == OP_SUBTRACT;
}
