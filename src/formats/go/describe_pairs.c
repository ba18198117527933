/* The pc-value tables in words. */
#include <inttypes.h>

#include "base/search.h"
#include "formats/go/describe.h"
#include "formats/go/frame.h"

static const char *const purposes[GO_PIECE_COUNT] = {
    [GO_MAP_INDEX] =
        "which argument and local bitmaps hold in each range of PCs. The runtime looks "
        "up the return address minus one, which is inside the call. Go lists no "
        "calls: the rows come from the code",
    [GO_SP_DELTAS] = "how far the stack pointer is below its value on entry. It is read at the "
                     "return address itself, and places the bitmaps in the frame",
    [GO_UNSAFE_POINTS] = "where a signal may stop the goroutine. A frame that is stopped so is "
                         "scanned conservatively, without the bitmaps",
    [GO_LINES] = "the source line of each range of PCs; in inlined code, the innermost",
    [GO_FILES] = "the source file of each range of PCs, by its number in the compilation unit",
    [GO_INLINING] = "the entry of the inline tree that each range of PCs came from",
};

/* The first row whose return address is `offset` or later. */
static uint32_t row_from(const smv_meaning *meaning, uint64_t offset)
{
    uint32_t at;
    SEARCH(at, 0, meaning->row_count, meaning->rows[at].offset < offset);
    return at;
}

/* The frame can differ between ranges, so a call's own roots come first. */
static void add_roots(const go_describer *t, strbuf *words, const go_pairs *pairs)
{
    const go_layout *layout = t->layout;
    uint32_t bitmap = go_bitmap_of(pairs->value), count = 0;
    uint32_t first = row_from(t->meaning, pairs->start + 1);
    if (first < row_from(t->meaning, pairs->end + 1)) {
        const smv_row *row = &t->meaning->rows[first];
        const smv_use *uses = t->meaning->uses;
        for (; count < row->use_count && uses[row->first_use + count].role == SMV_ROOT; count++) {
            char text[SMV_LOCATION_TEXT];
            strbuf_add(words, " %s",
                       smv_location_text(layout->arch, uses[row->first_use + count].at, text));
        }
    } else if ((uint64_t)layout->pieces[GO_LOCALS].width + layout->pieces[GO_ARGUMENTS].width >
               GO_MOST_WORDS_TOLD) {
        strbuf_add(words, " too wide to list here");
        return;
    } else {
        count = go_add_slots(words, layout, GO_LOCALS, bitmap, layout->frame_size);
        count += go_add_slots(words, layout, GO_ARGUMENTS, bitmap, layout->frame_size);
        if (count)
            strbuf_add(words, " in the whole frame");
    }
    if (!count)
        strbuf_add(words, " no roots");
}

/* A narrow pane shows only the start of a summary, so the roots go before their bitmaps' number. */
static void summarize_roots(go_describer *t, const go_pairs *pairs)
{
    char roots[sizeof((smv_description *)0)->summary];
    strbuf words = STRBUF(roots);
    add_roots(t, &words, pairs);
    strbuf_add(&t->summary, "%s · bitmaps %" PRIu32, roots + 1, go_bitmap_of(pairs->value));
}

static void add_meaning(const go_describer *t, strbuf *words, const go_pairs *pairs)
{
    const go_record *record = &t->layout->record;
    int32_t value = pairs->value;
    if (t->piece == GO_MAP_INDEX) {
        strbuf_add(words, "bitmaps %" PRIu32 ":", go_bitmap_of(value));
        add_roots(t, words, pairs);
    } else if (t->piece == GO_SP_DELTAS) {
        strbuf_add(words, "%" PRId32 " bytes of frame", value);
    } else if (t->piece == GO_UNSAFE_POINTS) {
        strbuf_add(words, "%s", go_unsafe_state(value));
    } else if (t->piece == GO_LINES) {
        strbuf_add(words, "line %" PRId32, value);
    } else if (t->piece == GO_FILES) {
        go_add_name(words, go_file_name(record, value));
    } else if (value < 0) {
        strbuf_add(words, "not inlined");
    } else {
        strbuf_add(words, "inlined from ");
        go_add_name(words, go_inlined_call_at(record, value, (char[SMV_MAX_NAME]){0}).name);
    }
}

static void add_range(strbuf *words, const go_pairs *pairs)
{
    if (pairs->start == pairs->end)
        strbuf_add(words, "no code");
    else
        strbuf_add(words, "+0x%" PRIx64 "–0x%" PRIx64, pairs->start, pairs->end - 1);
}

static void add_calls(go_describer *t, const go_pairs *pairs)
{
    enum { MOST_LISTED = 6 };
    uint64_t back = t->piece == GO_SP_DELTAS ? 0 : 1;
    uint32_t first = row_from(t->meaning, pairs->start + back);
    uint32_t count = row_from(t->meaning, pairs->end + back) - first;
    if (!count) {
        strbuf_add(&t->why, "; no row reads it");
        return;
    }
    strbuf_add(&t->why, "; read for return address%s", count == 1 ? "" : "es");
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++)
        strbuf_add(&t->why, " +0x%" PRIx64, t->meaning->rows[first + i].offset);
    if (count > MOST_LISTED)
        strbuf_add(&t->why, " and %" PRIu32 " more", count - MOST_LISTED);
    if (back)
        strbuf_add(&t->why, ", minus one");
}

static go_varint explain_varint(go_describer *t, const go_pairs *pairs)
{
    uint32_t at = (t->field->bit - t->layout->pieces[t->piece].bit) / 8;
    go_varint varint = go_varint_at(pairs->table, at);
    strbuf_add(&t->why, " = ");
    for (uint32_t i = 0; varint.size > 1 && i < varint.size; i++)
        strbuf_add(&t->why, "%02x%s", span_u8(pairs->table, at + i),
                   i + 1 < varint.size ? " " : ", seven bits of each, low first = ");
    strbuf_add(&t->why, "%" PRIu32, varint.value);
    return varint;
}

static void tell_value_delta(go_describer *t, const go_pairs *pairs)
{
    int32_t change = go_zigzag(explain_varint(t, pairs).value);
    strbuf_add(&t->summary, "%+" PRId32 " → ", change);
    if (t->piece == GO_MAP_INDEX)
        summarize_roots(t, pairs);
    else
        add_meaning(t, &t->summary, pairs);
    strbuf_add(&t->why, " → zigzag %+" PRId32 "; %" PRId32 "%+" PRId32 " = %" PRId32, change,
               (int32_t)((uint32_t)pairs->value - (uint32_t)change), change, pairs->value);
    if (t->piece == GO_MAP_INDEX && pairs->value == -1)
        strbuf_add(&t->why, ", which the runtime takes for 0, the state on entry");
    strbuf_add(&t->why, " → ");
    add_meaning(t, &t->why, pairs);
}

static void tell_pc_delta(go_describer *t, const go_pairs *pairs)
{
    uint32_t units = explain_varint(t, pairs).value;
    strbuf_add(&t->summary, "%" PRIu32 " → ", units);
    add_range(&t->summary, pairs);
    strbuf_add(&t->why, " → the value holds for %" PRIu32, units);
    if (pairs->quantum > 1)
        strbuf_add(&t->why, "×%u", pairs->quantum);
    strbuf_add(&t->why, " byte%s, ", plural(pairs->end - pairs->start));
    add_range(&t->why, pairs);
    add_calls(t, pairs);
}

static void tell_pair(go_describer *t, const go_pairs *pairs)
{
    if (t->piece == GO_MAP_INDEX) {
        summarize_roots(t, pairs);
        strbuf_add(&t->summary, " · ");
        add_range(&t->summary, pairs);
    } else {
        add_range(&t->summary, pairs);
        strbuf_add(&t->summary, " → ");
        add_meaning(t, &t->summary, pairs);
    }
    strbuf_add(&t->why, ": ");
    add_range(&t->why, pairs);
    strbuf_add(&t->why, " → ");
    add_meaning(t, &t->why, pairs);
    add_calls(t, pairs);
}

static const go_pairs *find_pair(const go_describer *t, go_bookmark *bookmark)
{
    uint32_t wanted = t->field->number + 1;
    if (bookmark->piece != t->piece || bookmark->pairs.count > wanted)
        *bookmark = (go_bookmark){t->piece, go_layout_pairs(t->layout, t->piece)};
    while (bookmark->pairs.count < wanted && go_pairs_next(&bookmark->pairs))
        continue;
    return &bookmark->pairs;
}

void go_tell_pairs(go_describer *t, go_bookmark *bookmark)
{
    go_kind kind = t->field->kind;
    uint32_t count = t->layout->pieces[t->piece].count;
    if (kind == t->piece) {
        strbuf_add(&t->summary, "%" PRIu32 " range%s", count, plural(count));
        strbuf_add(&t->why, ": %s", purposes[kind]);
    } else if (kind == GO_TABLE_END) {
        strbuf_add(&t->summary, "0");
        strbuf_add(&t->why, " = 0 → a value delta of 0 ends the table, except in the first range");
    } else if (kind == GO_VALUE_DELTA) {
        tell_value_delta(t, find_pair(t, bookmark));
    } else if (kind == GO_PC_DELTA) {
        tell_pc_delta(t, find_pair(t, bookmark));
    } else {
        tell_pair(t, find_pair(t, bookmark));
    }
}
