#include "teach/quiz/facts.h"

#include <string.h>

#include "teach/quiz/fields.h"

enum { LONGEST_SENTENCE = 256 };

void put_register_order(strbuf *words, const smv_part *part, uint32_t width)
{
    strbuf_put(words, "From bit 0, a register mask has");
    for (uint32_t i = 0; i < width && i < part->register_count; i++)
        strbuf_add(words, " %s", smv_register_name(part->target.arch, part->registers[i]));
    strbuf_put(words, ".");
}

static void put_once(strbuf *words, const char *sentence)
{
    if (sentence && !strstr(words->text, sentence))
        strbuf_add(words, "%s ", sentence);
}

/* A bitmap without a base field starts where its format says. */
static void put_first_slot(strbuf *words, const question *q, uint32_t place, uint32_t leaf)
{
    char text[SMV_LOCATION_TEXT], sentence[LONGEST_SENTENCE];
    smv_location first = smv_location_usual(q->right.places[place]);
    uint32_t below =
        (q->bits[place] - smv_map_field(q->map, leaf)->bit) * q->part->target.slot_size;
    first.offset = (int32_t)((uint32_t)first.offset - below);
    strbuf own = STRBUF(sentence);
    strbuf_put(&own, "In ");
    field_put_title(&own, q->map, field_top(q->map, leaf));
    strbuf_add(&own, ", bit 0 is %s and each further bit one slot higher.",
               smv_location_text(q->part->target.arch, first, text));
    put_once(words, sentence);
}

static void put_rules(strbuf *words, const smv_map *map, uint32_t field, bool with_sign)
{
    for (uint32_t i = field; field != SMV_NONE && i < smv_map_field(map, field)->end; i++) {
        smv_description about;
        smv_map_describe(map, i, &about);
        put_once(words, about.rule);
        if (about.form == SMV_FORM_SIGNED && smv_map_field(map, i)->width == 16)
            put_once(words, "The last of 16 signed bits is worth -32768.");
        if (form_is_in_sevens(about.form))
            put_once(words, "In a delta, each byte has seven bits of the number; its last bit only "
                            "says whether more follow.");
        if (with_sign && about.form == SMV_FORM_ZIGZAG)
            put_once(words, "Then 0, 1, 2, 3, 4 stand for 0, -1, 1, -2, 2.");
    }
}

static bool names_register(const smv_meaning *meaning, smv_register reg, bool as_base)
{
    for (uint32_t i = 0; i < meaning->use_count; i++) {
        smv_location at = meaning->uses[i].at;
        if (at.reg == reg && at.place != SMV_IS_CONSTANT &&
            (as_base || at.place == SMV_IN_REGISTER))
            return true;
    }
    return false;
}

/* For the whole map, so as not to give the answer away. DWARF's, if the format has none. */
static void put_register_numbers(strbuf *words, const question *q)
{
    enum { MOST_NUMBERS = 32 };
    const smv_part *part = q->part;
    char sentence[LONGEST_SENTENCE];
    strbuf own = STRBUF(sentence);
    for (uint32_t n = 0; n < (part->register_count ? part->register_count : MOST_NUMBERS); n++) {
        smv_register reg = part->register_count ? part->registers[n] : (smv_register)n;
        if (names_register(smv_map_meaning(q->map), reg, !part->register_count))
            strbuf_add(&own, "%s %u is %s", own.length ? "," : "Register", n,
                       smv_register_name(part->target.arch, reg));
    }
    strbuf_put(&own, own.length ? "." : "");
    put_once(words, sentence);
}

void facts_put(strbuf *words, const question *q)
{
    const smv_part *part = q->part;
    const char *base = smv_register_name(part->target.arch, smv_map_meaning(q->map)->frame.base);
    char sentence[LONGEST_SENTENCE];
    uint32_t mask_width = 0;
    bool in_slots = false, in_numbers = false;
    if (q->kind <= ASK_SIGNED)
        put_rules(words, q->map, q->field, q->kind == ASK_SIGNED);
    for (uint32_t i = 0; i < q->right.count; i++) {
        uint32_t leaf = smv_map_leaf_at(q->map, q->bits[i]);
        smv_form form = leaf == SMV_NONE ? SMV_FORM_NUMBER : field_form(q->map, leaf);
        in_numbers |= form < SMV_FORM_MASK && !part->bit_packed;
        in_slots |= q->right.places[i].place == SMV_IN_SLOT && part->bit_packed;
        if (form == SMV_FORM_MASK)
            mask_width = smv_map_field(q->map, leaf)->width;
        if (form == SMV_FORM_SLOTS_UP)
            put_first_slot(words, q, i, leaf);
        put_rules(words, q->map, field_naming(q->map, q->bits[i]), true);
    }
    strbuf own = STRBUF(sentence);
    if (mask_width)
        put_register_order(&own, part, mask_width);
    put_once(words, sentence);
    own = STRBUF(sentence);
    if (in_slots)
        strbuf_add(&own, "Slots have %u bytes, and count from %s.", part->target.slot_size, base);
    else if (in_numbers && part->register_count)
        strbuf_add(&own, "Slots count from %s.", base);
    put_once(words, sentence);
    if (in_numbers)
        put_register_numbers(words, q);
}
