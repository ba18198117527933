#include "teach/worksheet/rules.h"

#include "teach/quiz/facts.h"
#include "teach/quiz/fields.h"

static strbuf next_rule(worksheet *sheet)
{
    return strbuf_over(sheet->rules[sheet->rule_count++], sizeof *sheet->rules);
}

static uint32_t widest_mask(const worksheet *sheet)
{
    uint32_t widest = 1;
    for (const exercise *each = sheet->exercises; each < sheet->exercises + sheet->count; each++) {
        const smv_meaning *meaning = smv_map_meaning(each->map);
        for (uint32_t i = 0; i < meaning->use_count; i++) {
            uint32_t leaf = smv_map_leaf_at(each->map, meaning->uses[i].bit);
            if (meaning->uses[i].at.place == SMV_IN_REGISTER && leaf != SMV_NONE &&
                smv_map_field(each->map, leaf)->width > widest)
                widest = smv_map_field(each->map, leaf)->width;
        }
    }
    return widest;
}

/* Vector registers can be saved, but hold no roots. */
static bool is_in_masks(const smv_part *like, smv_register reg)
{
    for (uint32_t i = 0; i < like->register_count; i++)
        if (like->registers[i] == reg)
            return true;
    return false;
}

static void add_prologue(worksheet *sheet, const specimen_recipe *target)
{
    const smv_part *like = target->like;
    smv_arch arch = like->target.arch;
    int usual = target->saved_side;
    strbuf words = next_rule(sheet);
    strbuf_put(&words,
               "A map starts with varints: the frame's size, the slot format, and a mask of "
               "the saved registers. From bit 0, that has");
    for (unsigned i = 0; i < target->savable_count; i++)
        strbuf_add(&words, " %s", smv_register_name(arch, target->savable[i]));
    strbuf_add(&words,
               ". For each set bit, one more varint says how many slots %s %s that register is.",
               usual < 0 ? "below" : "above", smv_register_name(arch, target->frame_base));
    const smv_meaning *first = smv_map_meaning(sheet->exercises->map);
    unsigned unlisted = 0;
    for (uint32_t i = 0; i < first->saved_count; i++)
        if (!is_in_masks(like, first->saved[i].reg))
            strbuf_add(&words, "%s %s", unlisted++ ? "" : " Its further set bits stand for",
                       smv_register_name(arch, first->saved[i].reg));
    strbuf_put(&words, unlisted ? "." : "");
    for (uint32_t i = 0; i < first->saved_count; i++)
        if ((int64_t)first->saved[i].slot.offset * usual < 0)
            strbuf_add(&words, " But %s lies on the other side.",
                       smv_register_name(arch, first->saved[i].reg));
}

void worksheet_add_rules(worksheet *sheet, const specimen_recipe *target)
{
    const smv_part *like = target->like;
    strbuf words = next_rule(sheet);
    strbuf_put(&words,
               "The first bit is on the left. It is bit 0, and the bits of a number are worth 1, "
               "2, 4, 8 and so on from there. 0..0 stands for zeros up to the field's end.");
    if (!like->editable) {
        strbuf_put(&words, " Where a number has a sign, its last bit is worth a negative amount.");
        return;
    }
    words = next_rule(sheet);
    strbuf_put(&words,
               "A varint starts with a tag of 4 bits. A tag up to 11 is the number itself. After "
               "12, 13, 14 or 15, the number is in the next 8, 16, 24 or 32 bits.");
    add_prologue(sheet, target);
    words = next_rule(sheet);
    strbuf_put(&words, "A row has its offset, then an index into each table. Entries count from 1, "
                       "and 0 is none. ");
    put_register_order(&words, like, widest_mask(sheet));
    if (sheet->map && like->has_role[SMV_STACK_POINTER])
        strbuf_put(
            &words,
            " The indices \"registers\" and \"slots\" give a row's roots. \"Stack regs\" and "
            "\"stack slots\" lead to the same two tables, and give its stack pointers.");
    words = next_rule(sheet);
    strbuf_add(&words,
               "A slot entry has a base: a signed offset from %s, whose last bit is worth a "
               "negative amount. Bit n of its bitmap is the slot at the base - %u×n.",
               smv_register_name(like->target.arch, target->frame_base), like->target.slot_size);
    if (target->frame_base == SMV_FRAME_ADDRESS)
        strbuf_put(&words,
                   " Here fa is the frame address, where the caller's frame pointer was pushed.");
    if (sheet->map && smv_map_meaning(sheet->map)->frame.encoding) {
        words = next_rule(sheet);
        strbuf_put(&words,
                   "If the slot format is 1, a bitmap is tokens that cover groups of 31 slots. "
                   "Kind 1 has one group, bit for bit. Kind 0 has a number of groups in which "
                   "every slot has the fill bit.");
    }
    words = next_rule(sheet);
    strbuf_put(
        &words,
        "Number a row's roots from 0: its registers and then its slots, each in the order of their "
        "bits. If its derived index d is not 0, root k owns derived entry d + k. That has an index "
        "into the register table and one into the slot table, for the pointers derived from it.");
}
