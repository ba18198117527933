/* The tree of fields. Each piece of the map is one numbered row or entry. */
#include "formats/ocaml/map.h"

typedef struct {
    field_writer out;
    const ml_layout *layout;
    const ml_piece *piece;
} ml_writer;

static void add_rest(ml_writer *w, smv_field field)
{
    field_put_leaf(&w->out, field, w->piece->size * 8 - field_bit_in_piece(&w->out));
}

/* To `count` entries of `list`, the first at `position`. */
static field_link link_to(const ml_writer *w, ml_list list, uint64_t position, uint32_t count)
{
    const ml_piece *target = ml_piece_at(w->layout, list, w->piece->table, position);
    return target ? (field_link){target->bit, target->size * 8 * count} : (field_link){0};
}

static void add_list(ml_writer *w, const ml_descriptor *d, ml_kind list, ml_kind item,
                     uint32_t count)
{
    if (!count)
        return;
    field_begin(&w->out, list);
    for (uint32_t i = 0; i < count && w->out.status == SMV_OK; i++) {
        smv_field field = field_numbered(&w->out, item, i);
        if (item == ML_DEBUG_OFFSET) {
            ml_chain chain = ml_chain_of(w->layout->program, d, i);
            while (ml_chain_next(&chain))
                continue;
            field = field_linked(
                field, link_to(w, ML_LOCATION_PIECES, ml_debug_target(d, i), chain.length));
        } else if (item == ML_LIVE && ml_live(d, i) % 2) {
            field.group = SMV_GROUP_REGISTERS;
        }
        field_put_leaf(&w->out, field, ml_kinds[item].width);
    }
    field_end(&w->out);
}

static void add_descriptor(ml_writer *w)
{
    field_writer *out = &w->out;
    ml_descriptor d = ml_descriptor_at(w->layout->program, w->piece->table, w->piece->position);
    if (d.fault == ML_CUT_SHORT) {
        add_rest(w, field_of(out, ML_REMAINS));
        return;
    }
    field_fixed(out, ML_RETURN_ADDRESS);
    if (d.callback) {
        field_fixed(out, ML_SENTINEL);
    } else {
        field_fixed(out, ML_HAS_DEBUG);
        field_fixed(out, ML_HAS_ALLOCS);
        field_fixed(out, ML_FRAME_SIZE);
    }
    field_fixed(out, ML_LIVE_COUNT);
    if (d.fault)
        return;
    add_list(w, &d, ML_LIVE_LIST, ML_LIVE, d.live_count);
    if (d.allocates)
        field_fixed(out, ML_ALLOC_COUNT);
    add_list(w, &d, ML_ALLOC_LIST, ML_ALLOC, d.alloc_count);
    if (d.debug_count) {
        /* Named apart from the padding at the end, so that every path is unique. */
        smv_field padding = field_of(out, ML_PADDING);
        padding.name = "debug_padding";
        field_put_leaf(out, padding, d.debug_at * 8 - field_bit_in_piece(out));
    }
    add_list(w, &d, ML_DEBUG_LIST, ML_DEBUG_OFFSET, d.debug_count);
    add_rest(w, field_of(out, ML_PADDING));
}

static void add_location(ml_writer *w)
{
    ml_packing packing = w->layout->program->packing;
    uint64_t word = span_u64(w->out.piece, 0);
    uint64_t name =
        w->piece->position + (uint64_t)ml_location_field(packing, word, ML_NAME_OFFSET) * 4;
    for (const ml_bit_field *part = ml_location_fields(packing, word); part->width; part++) {
        smv_field field = field_of(&w->out, part->kind);
        if (part->kind == ML_NAME_OFFSET)
            field = field_linked(field, link_to(w, ML_NAME_PIECES, name, 1));
        field_put_leaf(&w->out, field, part->width);
    }
}

static void add_name(ml_writer *w)
{
    field_writer *out = &w->out;
    uint64_t file = w->piece->position + (uint64_t)sign_extend(span_u32(out->piece, 0), 32);
    field_put_leaf(out,
                   field_linked(field_of(out, ML_FILE_OFFSET), link_to(w, ML_FILE_PIECES, file, 1)),
                   ml_kinds[ML_FILE_OFFSET].width);
    if (w->piece->extended) {
        field_fixed(out, ML_WIDE_START);
        field_fixed(out, ML_WIDE_END);
        field_fixed(out, ML_WIDE_END_OFFSET);
    }
    const ml_program *program = w->layout->program;
    ml_string text = ml_string_at(program, &program->tables.items[w->piece->table],
                                  w->piece->position + field_bit_in_piece(out) / 8);
    field_leaf(out, ML_NAME_TEXT, text.size * 8);
    add_rest(w, field_of(out, ML_PADDING));
}

smv_status ml_report_fields(const ml_layout *layout, const map_sink *sink)
{
    static const struct {
        ml_kind whole;
        ml_kind entry;
        void (*add_parts)(ml_writer *w); /* NULL if an entry is a leaf */
    } lists[ML_LISTS] = {
        [ML_ROW_PIECES] = {ML_ROWS, ML_ROW, add_descriptor},
        [ML_LOCATION_PIECES] = {ML_LOCATIONS, ML_LOCATION, add_location},
        [ML_NAME_PIECES] = {ML_NAMES, ML_NAME, add_name},
        [ML_FILE_PIECES] = {ML_FILES, ML_FILE, NULL},
    };
    ml_writer w = {field_writer_over(sink, ml_kinds, (span){NULL, 0}), layout, NULL};
    for (ml_list list = 0; list < ML_LISTS; list++) {
        const ml_pieces *pieces = &layout->lists[list];
        if (!pieces->count)
            continue;
        field_begin(&w.out, lists[list].whole);
        for (uint32_t i = 0; i < pieces->count && w.out.status == SMV_OK; i++) {
            w.piece = &pieces->items[i];
            field_start_piece(&w.out, ml_piece_bytes(layout, w.piece));
            smv_field entry = field_numbered(&w.out, lists[list].entry, i);
            entry.row = list == ML_ROW_PIECES ? i : SMV_NONE;
            if (!lists[list].add_parts) {
                add_rest(&w, entry);
                continue;
            }
            field_put_branch(&w.out, entry);
            lists[list].add_parts(&w);
            field_end(&w.out);
        }
        field_end(&w.out);
    }
    return w.out.status;
}
