/* Finding where an instruction's text names the operands that its detail has given. */
#include "arch/effects.h"

static bool in_word(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

/* The first whole word at or after `from` that is `name`, or NULL. */
static const char *find_word(const char *text, const char *from, const char *name, size_t length)
{
    for (const char *at = from; *at; at++)
        if (*at == *name && (at == text || !in_word(at[-1])) && strncmp(at, name, length) == 0 &&
            !in_word(at[length]))
            return at;
    return NULL;
}

static bool make_slot(smv_register base, int64_t offset, unsigned size, smv_operand_span *slot)
{
    slot->at = (smv_location){(int32_t)offset, base, SMV_IN_SLOT, 0};
    slot->size = (uint16_t)(size ? size : 1);
    return offset >= -INT32_MAX && offset <= INT32_MAX;
}

/* Memory that one register locates. */
static bool is_slot(const operand *op, smv_operand_span *slot)
{
    bool after = op->writeback == WRITEBACK_AFTER;
    return op->kind == OPERAND_MEMORY && !op->segmented &&
           (after || op->index == ARCH_NO_REGISTER) &&
           make_slot(op->reg, after ? 0 : op->value, op->size, slot);
}

/* Without "lea", a sum takes an address: "sub x0, x29, #0x18". Moving the stack pointer does not.
 */
static bool starts_sum(const effects *found, const operand *op, smv_operand_span *slot)
{
    const instruction *what = found->what;
    const operand *amount = &what->operands[2];
    return op == &what->operands[1] && what->operand_count == 3 &&
           (what->operation == OP_ADD || what->operation == OP_SUBTRACT) &&
           amount->kind == OPERAND_IMMEDIATE && !found->modified &&
           what->operands[0].reg != found->arch->stack_pointer &&
           make_slot(op->reg, what->operation == OP_ADD ? amount->value : -amount->value, 1, slot);
}

uint32_t effects_locate(const effects *found, smv_operand_span spans[SMV_MAX_OPERAND_SPANS])
{
    const char *text = found->raw->op_str, *from = text;
    uint32_t count = 0;
    for (unsigned i = 0; i < found->mention_count && count + 2 <= SMV_MAX_OPERAND_SPANS; i++) {
        const register_mention *mention = &found->mentions[i];
        size_t length = strlen(mention->part.name);
        const char *word = find_word(text, from, mention->part.name, length), *end;
        if (!word)
            continue;
        smv_operand_span *slot = &spans[count];
        if (mention->in && word > text && word[-1] == '[' && is_slot(mention->in, slot) &&
            (end = strchr(word, ']'))) {
            slot->start = (uint16_t)(word - 1 - text);
            slot->length = (uint16_t)(end + 2 - word);
            count++;
        } else if (mention->in && starts_sum(found, mention->in, slot)) {
            slot->start = (uint16_t)(word - text);
            slot->length = (uint16_t)strlen(word);
            count++;
        }
        spans[count++] = (smv_operand_span){.start = (uint16_t)(word - text),
                                            .length = (uint16_t)length,
                                            .at.reg = mention->part.reg};
        from = word + length;
    }
    return count;
}
