#include "output/svg/diagram.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "output/svg/diagram_line.h"
#include "output/svg/diagram_text.h"

enum { CELL = 24, WIDE_CELL = 36, NARROWEST = 960, SLACK = 16, BAD = 0xc00000 };

/* The end of the line that starts at `from`: before a row that would be split, if it can be. */
static uint32_t line_end(const smv_map *map, uint32_t from)
{
    uint32_t size = smv_map_size(map) * 8;
    uint32_t end = from + DIAGRAM_LINE_BITS;
    if (end >= size)
        return size;
    uint32_t best = end;
    for (uint32_t at = smv_map_leaf_at(map, end); at != SMV_NONE;) {
        const smv_field *field = smv_map_field(map, at);
        if (field->bit >= from + SLACK && field->bit % 8 == 0 &&
            (field->width <= DIAGRAM_LINE_BITS || !field->name))
            best = field->bit;
        at = field->parent;
    }
    /* A table that follows rows of whole bytes starts a line too. */
    uint32_t row = smv_map_leaf_at(map, from);
    while (row != SMV_NONE && smv_map_field(map, row)->name)
        row = smv_map_field(map, row)->parent;
    if (row != SMV_NONE && smv_map_field(map, row)->row != SMV_NONE) {
        uint32_t after = smv_map_field(map, row)->bit + smv_map_field(map, row)->width;
        if (after % 8 == 0 && after > from + DIAGRAM_LINE_BITS / 2 && after < best)
            best = after;
    }
    /* Failing that, a little earlier where a field starts on a byte. */
    for (uint32_t bit = end; best == end && bit >= end - SLACK; bit -= 8) {
        uint32_t leaf = smv_map_leaf_at(map, bit);
        const smv_field *field = leaf == SMV_NONE ? NULL : smv_map_field(map, leaf);
        if (field && field->parent != SMV_NONE && smv_map_field(map, field->parent)->compound)
            field = smv_map_field(map, field->parent);
        if (!field || field->bit == bit)
            return bit;
    }
    return best;
}

/* What each colour is used for: the label of its first table, or else of its first field. */
typedef struct {
    smv_description words[SMV_GROUP_COUNT];
    enum { UNUSED, BY_FIELD, BY_TABLE } named[SMV_GROUP_COUNT];
    bool has_tables; /* then the colours of mere fields are left to their boxes */
} legend;

static void name_colours(legend *key, const smv_map *map)
{
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        bool table = field->parent == SMV_NONE && !field->leaf;
        if (!field->width || (!table && !field->leaf) ||
            key->named[field->group] >= (table ? BY_TABLE : BY_FIELD))
            continue;
        key->has_tables |= table;
        key->named[field->group] = table ? BY_TABLE : BY_FIELD;
        smv_map_describe(map, i, &key->words[field->group]);
    }
    /* Tables of rows begin with a header of their own colour. */
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        if (field->row != SMV_NONE && field->parent != SMV_NONE) {
            smv_map_describe(map, field->parent,
                             &key->words[smv_map_field(map, field->parent)->group]);
            break;
        }
    }
}

static void put_legend(drawing *d, const legend *key)
{
    lettering font = {15, false, DIAGRAM_INK, NULL};
    int x = DIAGRAM_MARGIN;
    d->y += 30;
    for (unsigned group = 0; group < SMV_GROUP_COUNT; group++) {
        if (key->named[group] <
            (key->has_tables && group != SMV_GROUP_PADDING ? BY_TABLE : BY_FIELD))
            continue;
        const char *label =
            group == SMV_GROUP_PADDING ? "padding, unused" : key->words[group].label;
        int width = 24 + diagram_text_width(font, label);
        if (x + width > d->width - DIAGRAM_MARGIN) {
            x = DIAGRAM_MARGIN;
            d->y += 24;
        }
        diagram_put_box(d, x, d->y - 13, 16, 16, diagram_mix(d->colours[group], 26, DIAGRAM_WHITE),
                        d->colours[group]);
        diagram_put_line(d->out, font, x + 24, d->y, width, label);
        x += width + 22;
    }
    d->y += 14;
}

static void put_sentence(drawing *d, lettering font, const char *text)
{
    d->y += font.size + 8;
    diagram_put_line(d->out, font, DIAGRAM_MARGIN, d->y, d->width - 2 * DIAGRAM_MARGIN, text);
}

static void put_body(drawing *d, const diagram_request *request, smv_map *map, const legend *key,
                     uint64_t size)
{
    put_sentence(d, (lettering){28, true, DIAGRAM_INK, NULL}, request->title);
    char text[512];
    snprintf(text, sizeof text, "%s · %" PRIu64 " byte%s", request->subtitle, size,
             size == 1 ? "" : "s");
    put_sentence(d, (lettering){16, false, DIAGRAM_FAINT, NULL}, text);
    put_legend(d, key);
    for (uint32_t i = 0; i < request->count; i++) {
        smv_map_read(map, request->file, request->first + i, SMV_READ_FIELDS);
        for (uint32_t from = 0, to; from < smv_map_size(map) * 8; from = to) {
            to = line_end(map, from);
            diagram_put_bits(d, from, to);
        }
        d->first_bit += (uint64_t)smv_map_size(map) * 8;
        if (smv_map_error(map))
            put_sentence(d, (lettering){16, true, BAD, NULL}, smv_map_error(map)->message);
    }
    put_sentence(d, (lettering){13, false, DIAGRAM_FAINT, NULL},
                 "The least significant bit of each byte and field is on the left. Each line has "
                 "the number of its first bit, and its bytes in hex.");
    d->y += DIAGRAM_MARGIN - 8;
}

static void put_document(FILE *out, const drawing *d, const char *title, const char *body)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" "
            "font-family=\"Helvetica,Arial,Liberation Sans,sans-serif\">\n<title>",
            d->width, d->y, d->width, d->y);
    diagram_put_escaped(out, title, strlen(title));
    fprintf(out,
            "</title>\n<style>\n"
            ".bit0,.bit1,.byte{font-family:DejaVu Sans "
            "Mono,Menlo,Consolas,monospace;text-anchor:middle}\n"
            ".bit0{font-size:17px;fill:#57606a}\n"
            ".bit1{font-size:17px;font-weight:bold;fill:#000}\n"
            ".byte{font-size:14px;fill:#57606a}\n"
            ".rule{fill:none;stroke:#c4cad1}\n"
            "</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
            body);
}

static smv_status draw(FILE *out, const diagram_request *request, smv_map *map, smv_error *error)
{
    legend key = {0};
    uint64_t size = 0;
    smv_status fault = SMV_OK;
    for (uint32_t i = 0; i < request->count; i++) {
        bool fits = size <= DIAGRAM_MAX_BYTES;
        if (smv_map_read(map, request->file, request->first + i,
                         fits ? SMV_READ_FIELDS : SMV_READ_ROWS) != SMV_OK) {
            *error = *smv_map_error(map);
            fault = error->status;
        }
        size += smv_map_size(map);
        name_colours(&key, map);
    }
    if (fault == SMV_NO_MEMORY)
        return fault;
    if (size > DIAGRAM_MAX_BYTES)
        return error_set(error, SMV_TOO_LARGE,
                         "it has %" PRIu64
                         " bytes, and a figure is limited to %d; leave out --svg for a table",
                         size, DIAGRAM_MAX_BYTES);
    int bits = size * 8 < DIAGRAM_LINE_BITS ? (int)size * 8 : DIAGRAM_LINE_BITS;
    drawing d = {.map = map,
                 .colours = request->colours,
                 .cell = bits <= 40 ? WIDE_CELL : CELL,
                 .y = DIAGRAM_MARGIN - 16};
    d.width = 2 * DIAGRAM_MARGIN + DIAGRAM_GUTTER + bits * d.cell;
    d.width = d.width < NARROWEST ? NARROWEST : d.width;
    /* The height is known only afterwards. */
    char *body = NULL;
    size_t length;
    d.out = open_memstream(&body, &length);
    if (!d.out)
        return error_no_memory(error);
    put_body(&d, request, map, &key, size);
    bool written = !ferror(d.out);
    written &= fclose(d.out) == 0;
    if (written)
        put_document(out, &d, request->title, body);
    free(body);
    if (!written)
        return error_no_memory(error);
    return fault;
}

smv_status diagram_put(FILE *out, const diagram_request *request, smv_error *error)
{
    smv_map *map = smv_map_new();
    if (!map)
        return error_no_memory(error);
    smv_status status = draw(out, request, map, error);
    smv_map_free(map);
    return status;
}
