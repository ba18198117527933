/* Each field in words, from its own numbers. This is what teaches the format. */
#include <inttypes.h>

#include "formats/cangjie/map/places.h"
#include "formats/common/describe.h"

typedef struct {
    const cj_layout *layout;
    const smv_field *field;
    uint32_t value;
    strbuf summary;
    strbuf why;
    uint64_t effort;
} cj_describer;

static const char *const table_nouns[CJ_TABLES] = {"register", "slot", "line", "derived"};

static const char *register_name(const cj_describer *t, smv_register reg)
{
    return smv_register_name(t->layout->source->target.arch, reg);
}

static uint32_t existing(const cj_describer *t, cj_column table, uint64_t index)
{
    return cj_has_entry(t->layout, table, index) ? (uint32_t)index : 0;
}

/* What Windows code calls the slot at `offset` from the frame address, if the map tells. */
static void add_alias(const cj_describer *t, strbuf *words, int64_t offset)
{
    if (t->layout->source->has_alias)
        strbuf_add(words, "=[%s%+" PRId64 "]", register_name(t, t->layout->abi->alias),
                   offset + t->layout->frame_size);
}

typedef enum { AS_LOCATIONS, AS_POSITIONS, AS_SUMS } place_style;

/* Lists the places of two entries that are named by bits within [from, to). Returns how many. */
static uint32_t add_places_within(cj_describer *t, strbuf *words, const uint32_t index[2],
                                  place_style style, uint32_t from, uint32_t to)
{
    const smv_target *target = &t->layout->source->target;
    smv_error error;
    cj_places places;
    cj_places_begin(&places, t->layout, index[0], index[1], &t->effort, &error);
    uint32_t count = 0;
    while (!words->full && ++t->effort < SMV_MAX_ROW_USES && cj_places_next(&places)) {
        if (places.bit < from || places.bit >= to)
            continue;
        char text[SMV_LOCATION_TEXT];
        strbuf_add(words, "%s", !count++ ? "" : style == AS_LOCATIONS ? " " : ", ");
        if (style == AS_POSITIONS)
            strbuf_add(words, "%" PRIu64, places.position);
        else if (style == AS_SUMS)
            strbuf_add(words, "%s%+" PRId32 "-%" PRIu64 "×%u", register_name(t, places.at.reg),
                       places.base, places.position, target->slot_size);
        else
            strbuf_add(words, "%s", smv_location_text(target->arch, places.at, text));
        if (style == AS_LOCATIONS && places.at.place == SMV_IN_SLOT)
            add_alias(t, words, places.at.offset);
    }
    if (places.status != SMV_OK)
        strbuf_add(words, "%s(damaged)", count ? " " : "");
    else if (!count)
        strbuf_add(words, "none");
    t->effort = 0;
    return count;
}

static uint32_t add_places(cj_describer *t, strbuf *words, uint32_t registers, uint32_t slots,
                           place_style style)
{
    return add_places_within(t, words, (uint32_t[]){registers, slots}, style, 0, UINT32_MAX);
}

static uint64_t entry_value(const cj_describer *t, cj_column table, uint32_t index)
{
    const cj_table *entries = &t->layout->tables[table];
    return span_bits(t->layout->source->bytes, cj_entry_bit(entries, index), entries->width);
}

static void add_derived_entry(cj_describer *t, strbuf *words, uint32_t index)
{
    const cj_layout *layout = t->layout;
    uint32_t bit = cj_entry_bit(&layout->tables[CJ_DERIVED], index);
    uint32_t split = layout->column_width[CJ_REGISTERS];
    uint64_t registers = span_bits(layout->source->bytes, bit, split);
    uint64_t slots = span_bits(layout->source->bytes, bit + split, layout->column_width[CJ_SLOTS]);
    add_places(t, words, existing(t, CJ_REGISTERS, registers), existing(t, CJ_SLOTS, slots),
               AS_LOCATIONS);
}

/* What an entry that exists stands for, in short. */
static void add_meaning(cj_describer *t, strbuf *words, cj_column table, uint32_t index)
{
    if (table == CJ_LINES)
        strbuf_add(words, "line %" PRIu64, entry_value(t, table, index));
    else if (table == CJ_DERIVED)
        add_derived_entry(t, words, index);
    else
        add_places(t, words, table == CJ_REGISTERS ? index : 0, table == CJ_SLOTS ? index : 0,
                   AS_LOCATIONS);
}

/* How an entry that exists comes to stand for it. */
static void explain_entry(cj_describer *t, cj_column table, uint32_t index)
{
    char positions[96];
    strbuf set = STRBUF(positions);
    if (table == CJ_REGISTERS) {
        uint32_t count = add_places(t, &set, index, 0, AS_POSITIONS);
        strbuf_add(&t->why, "mask 0x%" PRIx64 ", bit%s %s set → ", entry_value(t, table, index),
                   plural(count), positions);
    } else if (table == CJ_SLOTS) {
        uint32_t count = add_places(t, &set, 0, index, AS_POSITIONS);
        strbuf_add(&t->why, "base %" PRId32 ", bit%s %s set → ", cj_slot_base(t->layout, index),
                   plural(count), positions);
        add_places(t, &t->why, 0, index, AS_SUMS);
        strbuf_add(&t->why, " = ");
    } else if (table == CJ_DERIVED) {
        strbuf_add(&t->why, "the pointers derived from one root → ");
    }
    add_meaning(t, &t->why, table, index);
}

static void tell_derived_index(cj_describer *t)
{
    const cj_layout *layout = t->layout;
    uint32_t row = t->field->row;
    smv_error error;
    cj_places roots;
    uint64_t effort = 0;
    cj_places_begin(&roots, layout,
                    existing(t, CJ_REGISTERS, cj_row_index(layout, row, CJ_REGISTERS)),
                    existing(t, CJ_SLOTS, cj_row_index(layout, row, CJ_SLOTS)), &effort, &error);
    strbuf_add(&t->why, " → root k owns derived entry %" PRIu32 "+k:", t->value);
    uint32_t entry = t->value;
    for (; existing(t, CJ_DERIVED, entry) && !t->summary.full && effort++ < SMV_MAX_ROW_USES &&
           cj_places_next(&roots);
         entry++) {
        char root[SMV_LOCATION_TEXT];
        char derived[128];
        strbuf pointers = STRBUF(derived);
        smv_location_text(layout->source->target.arch, roots.at, root);
        add_derived_entry(t, &pointers, entry);
        strbuf_add(&t->why, "%s %s has %s", entry == t->value ? "" : ";", root, derived);
        if (strcmp(derived, "none") != 0)
            strbuf_add(&t->summary, " %s ← %s", derived, root);
    }
    if (entry == t->value)
        strbuf_add(&t->why, " the row has no roots");
}

static void tell_index(cj_describer *t, cj_column table)
{
    uint64_t index = t->field->value;
    if (index == 0) {
        strbuf_add(&t->summary, " (none)");
        strbuf_add(&t->why, " → none; %s entries count from 1", table_nouns[table]);
    } else if (!t->layout->whole) {
        strbuf_add(&t->why, " → %s entry %" PRIu64 ", but the map is damaged before its end",
                   table_nouns[table], index);
    } else if (!existing(t, table, index)) {
        strbuf_add(&t->summary, " → past the table");
        strbuf_add(&t->why, " → past the %s table, which has %" PRIu32, table_nouns[table],
                   t->layout->tables[table].count);
    } else if (table == CJ_DERIVED) {
        strbuf_add(&t->summary, " →");
        tell_derived_index(t);
    } else {
        strbuf_add(&t->summary, " → ");
        add_meaning(t, &t->summary, table, t->value);
        strbuf_add(&t->why, " → %s entry %" PRIu64 ": ", table_nouns[table], index);
        explain_entry(t, table, t->value);
    }
}

static void tell_table(cj_describer *t, const cj_table *table, const char *purpose)
{
    strbuf_add(&t->summary, "%" PRIu32 " × %" PRIu32 " bit%s", table->count, table->width,
               plural(table->width));
    strbuf_add(&t->why, ": %s", purpose);
}

static void tell_entry(cj_describer *t, cj_column table)
{
    uint32_t index = existing(t, table, t->field->number);
    if (!index) {
        strbuf_add(&t->why, ": the map is damaged before its end");
        return;
    }
    if (table == CJ_REGISTERS)
        strbuf_add(&t->summary, "0x%" PRIx32 " → ", t->value);
    add_meaning(t, &t->summary, table, index);
    strbuf_add(&t->why, ": ");
    explain_entry(t, table, index);
}

/* The slots that the field's own bits name, in the slot entry that holds it. */
static void tell_slots(cj_describer *t)
{
    const smv_field *field = t->field;
    const cj_table *slots = &t->layout->tables[CJ_SLOTS];
    uint32_t index[2] = {0, existing(t, CJ_SLOTS, (field->bit - slots->bit) / slots->width + 1)};
    if (!index[1])
        return;
    uint32_t end = field->bit + field->width;
    strbuf_add(&t->summary, "%s→ ", t->summary.length ? " " : "");
    add_places_within(t, &t->summary, index, AS_LOCATIONS, field->bit, end);
    strbuf_add(&t->why, " → ");
    add_places_within(t, &t->why, index, AS_SUMS, field->bit, end);
}

static void tell_token(cj_describer *t)
{
    const smv_field *field = t->field;
    cj_token token = cj_token_at(t->layout->source->bytes, field->bit, field->bit + field->width);
    uint64_t first = field->value * CJ_GROUP_SLOTS;
    if (token.kind == CJ_LITERAL)
        strbuf_add(&t->summary, "literal");
    else
        strbuf_add(&t->summary, "%" PRIu32 " group%s of %" PRIu32, token.groups,
                   plural(token.groups), token.value);
    strbuf_add(&t->why, ": %s, covering slots %" PRIu64 "–%" PRIu64, t->summary.text, first,
               first + (uint64_t)token.groups * CJ_GROUP_SLOTS - 1);
    tell_slots(t);
}

static void tell_bitmap(cj_describer *t)
{
    unsigned size = t->layout->source->target.slot_size;
    if (!t->field->leaf)
        strbuf_add(&t->why, ": tokens that cover groups of 31 slots");
    else if (t->field->kind == CJ_TOKEN_LITERAL)
        strbuf_add(&t->why, ": one bit for each slot of this group");
    else
        strbuf_add(&t->why, ": bit i is the slot i×%u below the base", size);
    if (t->field->leaf && t->field->width <= 64)
        strbuf_add(&t->summary, "0x%" PRIx64, t->field->value);
    tell_slots(t);
}

static void tell_saved_mask(cj_describer *t)
{
    const cj_abi *abi = t->layout->abi;
    strbuf_add(&t->summary, "0x%" PRIx32 " →%s", t->value, t->value ? "" : " none");
    strbuf_add(&t->why, " → the prologue saves%s", t->value ? "" : " no register");
    for (unsigned bit = 0; bit < abi->saved_count; bit++) {
        if (t->value >> bit & 1) {
            strbuf_add(&t->summary, " %s", register_name(t, abi->saved[bit]));
            strbuf_add(&t->why, " %s (bit %u)", register_name(t, abi->saved[bit]), bit);
        }
    }
}

static void tell_saved_distance(cj_describer *t)
{
    const cj_abi *abi = t->layout->abi;
    const char *base = register_name(t, abi->frame_base);
    smv_register reg = abi->saved[t->field->number];
    int side = cj_saved_side(abi, reg);
    int64_t offset = cj_saved_offset(t->layout, reg, t->value);
    strbuf_add(&t->summary, " → [%s%+" PRId64 "]", base, offset);
    add_alias(t, &t->summary, offset);
    strbuf_add(&t->why, " → the caller's %s is saved at %s%c%" PRIu32 "×%u = [%s%+" PRId64 "]",
               t->field->name, base, side < 0 ? '-' : '+', t->value,
               t->layout->source->target.slot_size, base, offset);
    if (side != abi->saved_direction && offset)
        strbuf_add(&t->why,
                   "; a distance has no sign, and the runtime would look at [%s%+" PRId64
                   "], on the side of the other registers",
                   base, -offset);
}

static void tell_frame_size(cj_describer *t)
{
    const char *base = register_name(t, t->layout->abi->frame_base);
    strbuf_add(&t->summary, " bytes");
    if (t->layout->source->has_alias) {
        const char *alias = register_name(t, t->layout->abi->alias);
        strbuf_add(&t->why, " → %s is %" PRIu32 " bytes below %s, so %s-N is [%s+%" PRIu32 "-N]",
                   alias, t->value, base, base, alias, t->value);
    } else {
        strbuf_add(&t->why, " → the frame has %" PRIu32 " bytes%s", t->value,
                   t->value ? "" : ", or its size is dynamic");
    }
}

static void tell_padding(cj_describer *t, const char *purpose)
{
    strbuf_add(&t->summary, "%" PRIu32 " bit%s%s", t->field->width, plural(t->field->width),
               t->field->value ? ", not all zero" : "");
    strbuf_add(&t->why, ": %s", purpose);
}

static void tell_row(cj_describer *t)
{
    const cj_layout *layout = t->layout;
    strbuf_add(&t->summary, "+0x%" PRIx32, cj_row_offset(layout, t->field->row));
    strbuf_add(&t->why, ": the safepoint at %s: a 32-bit PC offset, then the indices",
               t->summary.text);
    for (cj_column column = 0; column < layout->column_count; column++)
        strbuf_add(&t->why, " %" PRIu64, cj_row_index(layout, t->field->row, column));
}

/* Fields whose summary begins with their value in decimal. False for other kinds. */
static bool tell_number(cj_describer *t, cj_kind kind)
{
    uint32_t value = t->value;
    strbuf before = t->summary;
    strbuf_add(&t->summary, "%" PRIu64, t->field->value);
    if (kind >= CJ_COLUMN_WIDTH && kind < CJ_INDEX) {
        strbuf_add(&t->why, " → each row's %s index has %" PRIu32 " bit%s%s",
                   cj_kinds[kind - CJ_COLUMN_WIDTH + CJ_INDEX].label, value, plural(value),
                   kind - CJ_COLUMN_WIDTH + 1 == t->layout->column_count
                       ? "; the last column is widened to make the row whole bytes"
                       : "");
    } else if (kind >= CJ_INDEX && kind < CJ_TABLE) {
        tell_index(t, cj_table_of(kind - CJ_INDEX));
    } else if (kind == CJ_DERIVED_REGISTERS || kind == CJ_DERIVED_SLOTS) {
        tell_index(t, kind == CJ_DERIVED_SLOTS ? CJ_SLOTS : CJ_REGISTERS);
    } else if (kind >= CJ_TABLE_COUNT && kind < CJ_ENTRY) {
        strbuf_add(&t->why, " → the %s table has %" PRIu32 " entr%s",
                   table_nouns[kind - CJ_TABLE_COUNT], value, value == 1 ? "y" : "ies");
    } else if (kind == CJ_VARINT_TAG) {
        strbuf_add(&t->summary, " → %" PRIu32 " more bits", 8 * (value - CJ_LARGEST_PLAIN_TAG));
        strbuf_add(&t->why,
                   " → a tag above 11: the number is in the next (%" PRIu32 "-11)×8 = %" PRIu32
                   " bits",
                   value, 8 * (value - CJ_LARGEST_PLAIN_TAG));
    } else if (kind == CJ_VARINT_VALUE) {
        strbuf_add(&t->why, " → the number that the tag announced, least significant bit first");
    } else if (kind == CJ_FRAME_SIZE) {
        tell_frame_size(t);
    } else if (kind == CJ_SLOT_FORMAT) {
        strbuf_add(&t->summary, " → %s", value ? "run-length" : "plain");
        strbuf_add(&t->why, " → slot bitmaps are %s",
                   value ? "run-length tokens" : "plain: one bit for each slot");
    } else if (kind == CJ_SAVED_DISTANCE) {
        tell_saved_distance(t);
    } else if (kind == CJ_ROW_COUNT) {
        strbuf_add(&t->why, " → %" PRIu32 " safepoint%s%s", value, plural(value),
                   value ? "" : ", so no column widths and no tables follow");
    } else if (kind == CJ_PADDING_WIDTH) {
        strbuf_add(&t->why, " → %" PRIu32 " zero bit%s to the next byte", value, plural(value));
    } else if (kind >= CJ_MASK_WIDTH && kind <= CJ_LINE_WIDTH) {
        static const char *const things[] = {"register mask", "base offset", "bitmap", "line"};
        strbuf_add(&t->why, " → each %s has %" PRIu32 " bit%s", things[kind - CJ_MASK_WIDTH], value,
                   plural(value));
    } else if (kind == CJ_TOKEN_KIND) {
        strbuf_add(&t->summary, " → %s", value ? "literal" : "run");
        strbuf_add(&t->why, " → %s",
                   value ? "a literal: up to 31 bits follow, one for each slot"
                         : "a run: a fill bit and a count of groups follow");
    } else if (kind == CJ_TOKEN_FILL) {
        strbuf_add(&t->why, " → %s slot of the run's groups is set", value ? "every" : "no");
    } else if (kind == CJ_TOKEN_COUNT) {
        strbuf_add(&t->why, " → %" PRIu32 "×31 = %" PRIu64 " slots", value,
                   (uint64_t)value * CJ_GROUP_SLOTS);
    } else {
        t->summary = strbuf_over(before.text, before.capacity);
        return false;
    }
    return true;
}

static void tell_other(cj_describer *t, cj_kind kind)
{
    static const char *const purposes[CJ_TABLES] = {
        "each distinct set of registers, as a mask; rows name one by its index",
        "each distinct set of frame slots, as a base offset and a bitmap",
        "each distinct source line; rows name one by its index",
        "for each root of a row with derived pointers, a register index and a slot index",
    };
    const cj_layout *layout = t->layout;
    switch (kind) {
    case CJ_HEADER:
        if (layout->source->has_alias)
            strbuf_add(&t->summary, "%s = %s-%" PRIu32, register_name(t, layout->abi->alias),
                       register_name(t, layout->abi->frame_base), layout->frame_size);
        else
            strbuf_add(&t->summary, "frame of %" PRIu32 " bytes", layout->frame_size);
        strbuf_add(&t->why, ": the frame's size, and how slot bitmaps are written");
        break;
    case CJ_PROLOGUE:
        strbuf_add(&t->summary, "%d saved",
                   __builtin_popcount(cj_varint_at(layout->source->bytes, t->field->bit).value));
        strbuf_add(&t->why, ": where the caller's registers are saved; they may hold its roots");
        break;
    case CJ_SAVED_MASK:
        tell_saved_mask(t);
        break;
    case CJ_ROW_HEADER:
        strbuf_add(&t->summary, "%" PRIu32 " row%s", layout->rows.count,
                   plural(layout->rows.count));
        strbuf_add(&t->why, ": how many rows there are, and how wide each column is");
        break;
    case CJ_ROWS:
        tell_table(t, &layout->rows, "one row for each safepoint, sorted by PC for binary search");
        break;
    case CJ_ROW:
        tell_row(t);
        break;
    case CJ_PC_OFFSET:
        strbuf_add(&t->summary, "0x%" PRIx32, t->value);
        strbuf_add(&t->why, " → the return address is 0x%" PRIx32 " bytes into the function",
                   t->value);
        break;
    case CJ_SLOT_BASE: {
        int64_t base = sign_extend(t->value, t->field->width);
        strbuf_add(&t->summary, "%" PRId64, base);
        strbuf_add(&t->why, " → signed, %" PRId64 ": bit 0 of the bitmap is [%s%+" PRId64 "]", base,
                   register_name(t, layout->abi->frame_base), base);
        break;
    }
    case CJ_SLOT_BITMAP:
    case CJ_TOKEN_LITERAL:
        tell_bitmap(t);
        break;
    case CJ_TOKEN:
        tell_token(t);
        break;
    case CJ_TOKEN_PADDING:
        tell_padding(t, "a run of no groups, or too few bits for one, ends the bitmap");
        break;
    case CJ_PADDING:
    case CJ_TAIL:
        tell_padding(t, "zero bits up to the next byte");
        break;
    default:
        if (kind >= CJ_ENTRY)
            tell_entry(t, kind - CJ_ENTRY);
        else if (kind >= CJ_TABLE && kind < CJ_TABLE_COUNT)
            tell_table(t, &layout->tables[kind - CJ_TABLE], purposes[kind - CJ_TABLE]);
    }
}

static smv_form form_of(const smv_field *field)
{
    if (field->kind == CJ_SAVED_MASK || field->kind == CJ_ENTRY + CJ_REGISTERS)
        return SMV_FORM_MASK;
    if (field->leaf && (field->kind == CJ_SLOT_BITMAP || field->kind == CJ_TOKEN_LITERAL))
        return SMV_FORM_SLOTS_DOWN;
    return field->kind == CJ_SLOT_BASE ? SMV_FORM_SIGNED : SMV_FORM_NUMBER;
}

void cj_describe(const cj_source *source, const smv_field *field, smv_description *description)
{
    cj_layout layout;
    smv_error ignored;
    cj_layout_read(&layout, source, &ignored);
    cj_kind kind = field->kind;

    const char *label = kind == CJ_SAVED_DISTANCE ? field->name : cj_kinds[kind].label;
    const char *table = kind >= CJ_ENTRY ? table_nouns[kind - CJ_ENTRY] : NULL;
    cj_describer t = {.layout = &layout,
                      .field = field,
                      .value = (uint32_t)field->value,
                      .summary = STRBUF(description->summary),
                      .why = describe_start(description, field, table, label)};
    description->form = form_of(field);
    if (field->compound)
        strbuf_add(&t.why, " = tag %" PRIu64 ", then %" PRIu32,
                   span_bits(source->bytes, field->bit, CJ_TAG_WIDTH), t.value);
    else if (field->leaf && field->width <= 64 && kind < CJ_ENTRY)
        strbuf_add(&t.why, " = %" PRIu64, field->value);
    if (!tell_number(&t, kind))
        tell_other(&t, kind);
}
