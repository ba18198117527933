/* Bitmaps and stack objects in words. Slots are given for the whole frame. */
#include <inttypes.h>

#include "formats/go/describe.h"
#include "formats/go/frame.h"

static void add_slot(strbuf *words, const go_layout *layout, int64_t offset)
{
    strbuf_add(words, "[%s%+" PRId64 "]", smv_register_name(layout->arch, layout->sp), offset);
}

uint32_t go_add_slots(strbuf *words, const go_layout *layout, go_kind piece, uint32_t bitmap,
                      int64_t delta)
{
    uint32_t count = 0;
    for (uint32_t bit = 0; bitmap < layout->pieces[piece].count && !words->full; bit++, count++) {
        bit = go_next_pointer(layout, piece, bitmap, bit);
        if (bit == layout->pieces[piece].width)
            break;
        strbuf_add(words, " ");
        add_slot(words, layout, go_first_slot(layout, piece, delta) + (int64_t)bit * GO_WORD);
    }
    return count;
}

static void explain_first_slot(go_describer *t)
{
    const go_layout *layout = t->layout;
    strbuf_add(&t->why, "bit 0 is ");
    add_slot(&t->why, layout, go_first_slot(layout, t->piece, layout->frame_size));
    if (t->piece == GO_ARGUMENTS)
        strbuf_add(&t->why, ": frame %" PRIu32 " + 8 for %s", layout->frame_size,
                   arch_call_pushes(arch_of(layout->arch)) ? "the return address"
                                                           : "the caller's saved link register");
    else
        strbuf_add(&t->why, ": frame %" PRIu32 " - 8 for a saved frame pointer - %" PRIu32 "×8",
                   layout->frame_size, layout->pieces[t->piece].width);
}

static void tell_bitmap(go_describer *t)
{
    const go_layout *layout = t->layout;
    uint32_t bitmap = t->field->number, width = layout->pieces[t->piece].width;
    char slots[240], positions[96];
    strbuf named = STRBUF(slots), set = STRBUF(positions);
    uint32_t count = go_add_slots(&named, layout, t->piece, bitmap, layout->frame_size);
    if (!count) {
        strbuf_add(&t->summary, "none");
        strbuf_add(&t->why, ": no bit is set, so no %s holds a live pointer",
                   t->piece == GO_ARGUMENTS ? "argument" : "local");
        return;
    }
    for (uint32_t bit = 0;
         !set.full && (bit = go_next_pointer(layout, t->piece, bitmap, bit)) < width; bit++)
        strbuf_add(&set, "%s%" PRIu32, set.length ? ", " : "", bit);
    strbuf_add(&t->summary, "%s", slots + 1);
    strbuf_add(&t->why, ": bit%s %s set →%s; ", plural(count), positions, slots);
    explain_first_slot(t);
}

void go_tell_bitmaps(go_describer *t)
{
    const go_piece *piece = &t->layout->pieces[t->piece];
    uint64_t value = t->field->value;
    switch (t->field->kind) {
    case GO_BITMAP_COUNT:
        strbuf_add(&t->summary, "%" PRIu64, value);
        strbuf_add(&t->why,
                   " = %" PRIu64 " → the stack map index picks among %" PRIu64
                   " bitmap%s, numbered from 0",
                   value, value, plural(value));
        break;
    case GO_BITMAP_WIDTH:
        strbuf_add(&t->summary, "%" PRIu64, value);
        strbuf_add(&t->why, " = %" PRIu64 " → ", value);
        if (!value) {
            strbuf_add(&t->why, "no word is ever a live pointer, so the bitmaps take no bytes");
            break;
        }
        strbuf_add(&t->why, "each bitmap covers %" PRIu64 " word%s; ", value, plural(value));
        explain_first_slot(t);
        break;
    case GO_BITMAP:
    case GO_BITMAP_BITS:
        tell_bitmap(t);
        break;
    default:
        strbuf_add(&t->summary, "%" PRIu32 " × %" PRIu32 " bit%s", piece->count, piece->width,
                   plural(piece->width));
        strbuf_add(&t->why, ": a bit for each word of %s, set if it holds a live pointer",
                   t->piece == GO_ARGUMENTS ? "the arguments and results, from the lowest"
                                            : "the top of the frame, where pointers are kept");
    }
}

static void tell_mask(go_describer *t, go_object object, int64_t slot)
{
    go_extent mask = go_within(t->layout->record.module->rodata, object.mask, UINT64_MAX);
    uint64_t words = object.pointer_bytes > 0 ? (uint32_t)object.pointer_bytes / GO_WORD : 0;
    strbuf_add(&t->summary, "0x%" PRIx32 " →", object.mask);
    size_t start = t->summary.length;
    if (object.pointer_bytes < 0)
        strbuf_add(&t->summary, " a program that writes the mask");
    else if (!span_holds(mask.bytes, 0, (words + 7) / 8))
        strbuf_add(&t->summary, " past the end of the section");
    else
        for (uint64_t word = 0; word < words && word < GO_MOST_WORDS_TOLD; word++)
            if (span_bits(mask.bytes, word, 1) && !t->summary.full) {
                strbuf_add(&t->summary, " ");
                add_slot(&t->summary, t->layout, slot + (int64_t)word * GO_WORD);
            }
    if (words > GO_MOST_WORDS_TOLD)
        strbuf_add(&t->summary, " …");
    strbuf_add(&t->why,
               " = %" PRIu32 " → at 0x%" PRIx64 ", in the read-only data, a bit for each word of "
               "the object says which are pointers:%s",
               object.mask, mask.address, t->summary.text + start);
}

void go_tell_objects(go_describer *t)
{
    const go_layout *layout = t->layout;
    go_object object = go_object_at(layout, t->field->number);
    int64_t slot = go_object_slot(object, layout->frame_size);
    uint32_t count = layout->pieces[GO_OBJECTS].count;
    switch (t->field->kind) {
    case GO_OBJECT_COUNT:
        strbuf_add(&t->summary, "%" PRIu64, t->field->value);
        strbuf_add(&t->why, " = %" PRIu64 " → so many records of 16 bytes follow", t->field->value);
        break;
    case GO_OBJECT:
        add_slot(&t->summary, layout, slot);
        strbuf_add(&t->summary, ", %" PRId32 " bytes", object.size);
        strbuf_add(&t->why, ": %s at %s; it is scanned only if a live pointer leads into it",
                   object.offset < 0 ? "a local" : "an argument or result", t->summary.text);
        break;
    case GO_OBJECT_OFFSET:
        strbuf_add(&t->summary, "%" PRId32 " → ", object.offset);
        add_slot(&t->summary, layout, slot);
        strbuf_add(&t->why, " = %" PRId32 " → %s, ", object.offset,
                   object.offset < 0 ? "negative, so from the end of the locals"
                                     : "not negative, so from the start of the arguments");
        add_slot(&t->why, layout, slot - object.offset);
        strbuf_add(&t->why, " → ");
        add_slot(&t->why, layout, slot);
        break;
    case GO_OBJECT_SIZE:
        strbuf_add(&t->summary, "%" PRId32, object.size);
        strbuf_add(&t->why, " = %" PRId32 " → the object ends just below ", object.size);
        add_slot(&t->why, layout, slot + object.size);
        break;
    case GO_OBJECT_POINTER_BYTES:
        strbuf_add(&t->summary, "%" PRId32, object.pointer_bytes);
        strbuf_add(&t->why, " = %" PRId32 " → only its first %" PRId64 " bytes can hold pointers%s",
                   object.pointer_bytes, (int64_t)imaxabs(object.pointer_bytes),
                   object.pointer_bytes < 0 ? "; negative, so a program writes the mask" : "");
        break;
    case GO_OBJECT_MASK:
        tell_mask(t, object, slot);
        break;
    default:
        strbuf_add(&t->summary, "%" PRIu32 " object%s", count, plural(count));
        strbuf_add(&t->why, ": variables that hold pointers and whose address is taken; the "
                            "collector finds out at run time whether they are live");
    }
}
