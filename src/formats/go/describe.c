#include "formats/go/describe.h"

#include <inttypes.h>

#include "formats/common/describe.h"

void go_add_name(strbuf *words, const char *name)
{
    for (name = name ? name : "?"; *name && !words->full; name++)
        strbuf_add(words, "%c", *name >= ' ' && *name <= '~' ? *name : '?');
}

static smv_form form_of(go_kind kind)
{
    switch (kind) {
    case GO_BITMAP_BITS:
        return SMV_FORM_SLOTS_UP;
    case GO_PC_DELTA:
        return SMV_FORM_LEB128;
    case GO_VALUE_DELTA:
        return SMV_FORM_ZIGZAG;
    case GO_ARGUMENT_BYTES:
    case GO_OBJECT_OFFSET:
    case GO_OBJECT_POINTER_BYTES:
        return SMV_FORM_SIGNED;
    default:
        return SMV_FORM_NUMBER;
    }
}

void go_describe(const go_layout *layout, go_bookmark *bookmark, const smv_meaning *meaning,
                 const smv_field *field, smv_description *description)
{
    go_kind kind = field->kind;
    go_describer t = {.layout = layout,
                      .meaning = meaning,
                      .field = field,
                      .piece = go_piece_at(layout, field->bit),
                      .summary = STRBUF(description->summary),
                      .why = describe_start(description, field, NULL, go_kinds[kind].label)};
    description->form = form_of(kind);
    if (field->group == SMV_GROUP_PADDING) {
        strbuf_add(&t.summary, "%" PRIu32 " bit%s", field->width, plural(field->width));
        strbuf_add(&t.why, " = %" PRIu64 ": %s", field->value,
                   kind == GO_RECORD_PADDING ? "unused; it aligns the offsets that follow"
                                             : "unused; each bitmap starts on a byte");
    } else if (t.piece == GO_RECORD) {
        go_tell_record(&t);
    } else if (go_is_pc_table(t.piece)) {
        go_tell_pairs(&t, bookmark);
    } else if (t.piece == GO_OBJECTS) {
        go_tell_objects(&t);
    } else {
        go_tell_bitmaps(&t);
    }
}
