#include "formats/go/describe.h"

#include <inttypes.h>

void go_add_name(phrase *words, const char *name)
{
    for (name = name ? name : "?"; *name && !words->full; name++)
        phrase_add(words, "%c", *name >= ' ' && *name <= '~' ? *name : '?');
}

void go_describe(const go_layout *layout, go_bookmark *bookmark, const smv_meaning *meaning,
                 const smv_field *field, smv_description *description)
{
    go_kind kind = field->kind;
    phrase label = PHRASE(description->label);
    phrase_add(&label, "%s", go_kinds[kind].label);
    if (!field->name)
        phrase_add(&label, " %" PRIu32, field->number);

    go_telling t = {.layout = layout,
                    .meaning = meaning,
                    .field = field,
                    .piece = go_piece_at(layout, field->bit),
                    .summary = PHRASE(description->summary),
                    .why = PHRASE(description->explanation)};
    phrase_add(&t.why, "%s: bit%s %" PRIu32, description->label, plural(field->width), field->bit);
    if (field->width > 1)
        phrase_add(&t.why, "–%" PRIu32, field->bit + field->width - 1);

    if (field->group == SMV_GROUP_PADDING) {
        phrase_add(&t.summary, "%" PRIu32 " bit%s", field->width, plural(field->width));
        phrase_add(&t.why, " = %" PRIu64 ": %s", field->value,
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
