#include "output/svg/diagram_line.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "base/strbuf.h"
#include "output/svg/diagram_text.h"

enum { HEADING_HEIGHT = 27, BITS_HEIGHT = 28, BYTES_HEIGHT = 22, NOTE_HEIGHT = 19, GAP = 8 };
enum { MARK_ROOM = 22, LONGEST_NOTE = 720 };
enum { LARGEST_TYPE = 15, SMALLEST_TYPE = 10, TALLEST_CAPTION = 64, PAD = 3 };

/* The part of a field that is on this line. A number that is written in parts is one field. */
typedef struct {
    uint32_t field;
    uint32_t from, to;
    int x, width;
    unsigned colour;
    smv_description words;
    bool carries_on; /* another line has its caption */
    bool noted;      /* its caption does not fit, and goes below the line */
    lettering label, summary;
    int label_height, height;
} box;

unsigned diagram_mix(unsigned colour, unsigned percent, unsigned other)
{
    unsigned mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |=
            ((colour >> shift & 0xff) * percent + (other >> shift & 0xff) * (100 - percent)) / 100
            << shift;
    return mixed;
}

static unsigned darkened(unsigned colour)
{
    return diagram_mix(colour, 68, 0);
}

void diagram_put_box(const drawing *d, int x, int y, int width, int height, unsigned fill,
                     unsigned edge)
{
    fprintf(d->out,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"3\" fill=\"#%06x\" "
            "stroke=\"#%06x\"/>\n",
            x, y, width, height, fill, edge);
}

static bool fit_caption(box *b, int size)
{
    int room = b->width - 2 * PAD;
    b->label = (lettering){size, true, darkened(b->colour), "middle"};
    b->summary = (lettering){size, false, DIAGRAM_INK, "middle"};
    while (b->label.size > SMALLEST_TYPE && diagram_count_lines(b->label, room, b->words.label) > 2)
        b->label.size--;
    int labels = diagram_count_lines(b->label, room, b->words.label);
    int summaries = diagram_count_lines(b->summary, room, b->words.summary);
    if (labels > 2 || summaries == INT_MAX)
        return false;
    b->label_height = labels * diagram_leading(b->label);
    b->height = b->label_height + summaries * diagram_leading(b->summary);
    return b->height <= TALLEST_CAPTION;
}

static void measure(const drawing *d, box *b, uint32_t line_start)
{
    const smv_field *field = smv_map_field(d->map, b->field);
    b->x = DIAGRAM_MARGIN + DIAGRAM_GUTTER + (int)(b->from - line_start) * d->cell + 1;
    b->width = (int)(b->to - b->from) * d->cell - 2;
    b->colour = d->colours[field->group];
    smv_map_describe(d->map, b->field, &b->words);
    /* Of a field that spans lines, the first piece that is not the smaller has the caption. */
    uint32_t before = b->from - field->bit;
    uint32_t after = field->bit + field->width - b->to;
    b->carries_on = before ? before >= 8 || before >= field->width - before
                           : b->to - b->from < 8 && b->to - b->from < after;
    if (b->carries_on)
        return;
    int size = LARGEST_TYPE;
    while (size >= SMALLEST_TYPE && !fit_caption(b, size))
        size--;
    b->noted = size < SMALLEST_TYPE;
    if (b->noted)
        b->height = 0;
}

static void put_digits(const drawing *d, int x, int y, uint32_t from, uint32_t to)
{
    for (unsigned digit = 0; digit < 2; digit++) {
        fprintf(d->out, "<g class=\"bit%u\">", digit);
        for (uint32_t bit = from; bit < to; bit++)
            if ((smv_map_byte(d->map, bit / 8) >> bit % 8 & 1U) == digit)
                fprintf(d->out, "<text x=\"%d\" y=\"%d\">%u</text>",
                        x + (int)(bit - from) * d->cell + d->cell / 2, y + 20, digit);
        fputs("</g>\n", d->out);
    }
}

static void put_mark(const drawing *d, int x, int y, unsigned colour, unsigned number)
{
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    fprintf(d->out, "<circle cx=\"%d\" cy=\"%d\" r=\"8\" fill=\"#%06x\"/>\n", x, y - 4,
            darkened(colour));
    diagram_put_line(d->out, (lettering){11, true, DIAGRAM_WHITE, "middle"}, x, y, INT_MAX, text);
}

static void put_field(const drawing *d, const box *b, int height, unsigned *notes)
{
    fputs("<g><title>", d->out);
    diagram_put_escaped(d->out, b->words.explanation, strlen(b->words.explanation));
    fputs("</title>\n", d->out);
    diagram_put_box(d, b->x, d->y, b->width, height, diagram_mix(b->colour, 7, DIAGRAM_WHITE),
                    b->colour);
    diagram_put_box(d, b->x, d->y, b->width, BITS_HEIGHT, diagram_mix(b->colour, 26, DIAGRAM_WHITE),
                    b->colour);
    for (uint32_t part = b->field + 1; part < smv_map_field(d->map, b->field)->end; part++) {
        uint32_t bit = smv_map_field(d->map, part)->bit;
        if (bit > b->from && bit < b->to)
            fprintf(d->out, "<path d=\"M%d %dv%d\" stroke=\"#%06x\" stroke-dasharray=\"3 2\"/>\n",
                    b->x - 1 + (int)(bit - b->from) * d->cell, d->y, BITS_HEIGHT,
                    darkened(b->colour));
    }
    put_digits(d, b->x - 1, d->y, b->from, b->to);
    int middle = b->x + b->width / 2;
    int top = d->y + BITS_HEIGHT + PAD;
    int room = b->width - 2 * PAD;
    if (b->carries_on) {
        diagram_put_line(d->out, (lettering){LARGEST_TYPE, true, darkened(b->colour), "middle"},
                         middle, top + LARGEST_TYPE, INT_MAX, "…");
    } else if (b->noted) {
        put_mark(d, middle, top + LARGEST_TYPE, b->colour, ++*notes);
    } else {
        diagram_put_lines(d->out, b->label, middle, top + b->label.size, room, b->words.label);
        diagram_put_lines(d->out, b->summary, middle, top + b->label_height + b->summary.size, room,
                          b->words.summary);
    }
    fputs("</g>\n", d->out);
}

/* The outermost numbered row or entry that holds a field, or else its table; SMV_NONE for neither.
 */
static uint32_t holder_of(const smv_map *map, uint32_t field, uint32_t *table)
{
    uint32_t holder = SMV_NONE;
    *table = SMV_NONE;
    for (uint32_t at = smv_map_field(map, field)->parent; at != SMV_NONE;
         at = smv_map_field(map, at)->parent) {
        *table = at;
        if (!smv_map_field(map, at)->name && !smv_map_field(map, at)->compound)
            holder = at;
    }
    return holder == SMV_NONE ? *table : holder;
}

static void put_heading(const drawing *d, const box *first, const box *last, uint32_t holder,
                        uint32_t table)
{
    int width = last->x + last->width - first->x;
    lettering font = {14, true, darkened(d->colours[smv_map_field(d->map, holder)->group]), NULL};
    smv_description words;
    smv_map_describe(d->map, holder, &words);
    while (font.size > SMALLEST_TYPE && diagram_text_width(font, words.label) > width - PAD)
        font.size--;
    fprintf(d->out, "<path d=\"M%d %dv-4h%dv4\" fill=\"none\" stroke=\"#%06x\"/>\n", first->x,
            d->y - 3, width, font.colour);
    diagram_put_line(d->out, font, first->x + PAD, d->y - 11, width - PAD, words.label);
    int used = PAD + diagram_text_width(font, words.label) + GAP;
    font = (lettering){13, false, DIAGRAM_FAINT, NULL};
    if (holder != table && width - used > 6 * font.size)
        diagram_put_line(d->out, font, first->x + used, d->y - 11, width - used, words.summary);
}

static void put_headings(const drawing *d, const box *boxes, const box *end)
{
    for (const box *first = boxes, *next; first < end; first = next) {
        uint32_t table, other;
        uint32_t holder = holder_of(d->map, first->field, &table);
        for (next = first + 1; next < end && holder_of(d->map, next->field, &other) == holder;)
            next++;
        if (holder != SMV_NONE)
            put_heading(d, first, next - 1, holder, table);
    }
}

static void put_bytes(const drawing *d, uint32_t from, uint32_t to)
{
    for (uint32_t bit = from; bit < to; bit += 8) {
        int x = DIAGRAM_MARGIN + DIAGRAM_GUTTER + (int)(bit - from) * d->cell;
        fprintf(d->out,
                "<path class=\"rule\" d=\"M%d %dv7h%dm32 0h%dv-7\"/><text class=\"byte\" x=\"%d\" "
                "y=\"%d\">%02x</text>\n",
                x + 2, d->y + 5, 4 * d->cell - 18, 4 * d->cell - 18, x + 4 * d->cell, d->y + 17,
                smv_map_byte(d->map, bit / 8));
    }
}

static void put_notes(drawing *d, const box *boxes, const box *end)
{
    const int left = DIAGRAM_MARGIN + DIAGRAM_GUTTER;
    const int right = d->width - DIAGRAM_MARGIN;
    lettering font = {13, false, DIAGRAM_INK, NULL};
    unsigned number = 0;
    int x = right;
    for (const box *b = boxes; b < end; b++) {
        if (!b->noted)
            continue;
        char note[sizeof b->words.label + sizeof b->words.summary + 2];
        snprintf(note, sizeof note, "%s: %s", b->words.label, b->words.summary);
        int width = diagram_text_width(font, note);
        width = MARK_ROOM + (width < LONGEST_NOTE ? width : LONGEST_NOTE);
        if (x + width > right) {
            x = left;
            d->y += NOTE_HEIGHT;
        }
        put_mark(d, x + 9, d->y - 3, b->colour, ++number);
        diagram_put_line(d->out, font, x + MARK_ROOM, d->y - 3, LONGEST_NOTE, note);
        x += width + 2 * GAP;
    }
}

void diagram_put_bits(drawing *d, uint32_t from, uint32_t to)
{
    box boxes[DIAGRAM_LINE_BITS];
    box *end = boxes;
    int caption = LARGEST_TYPE + 2;
    uint32_t bit = from;
    for (uint32_t index; bit < to && (index = smv_map_leaf_at(d->map, bit)) != SMV_NONE; end++) {
        uint32_t parent = smv_map_field(d->map, index)->parent;
        if (parent != SMV_NONE && smv_map_field(d->map, parent)->compound)
            index = parent;
        const smv_field *field = smv_map_field(d->map, index);
        uint32_t stop = field->bit + field->width;
        *end = (box){.field = index, .from = bit, .to = stop < to ? stop : to};
        measure(d, end, from);
        caption = end->height > caption ? end->height : caption;
        bit = end->to;
    }
    d->y += HEADING_HEIGHT;
    put_headings(d, boxes, end);
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, d->first_bit + from);
    diagram_put_line(d->out, (lettering){13, false, DIAGRAM_FAINT, "end"},
                     DIAGRAM_MARGIN + DIAGRAM_GUTTER - GAP, d->y + 19, INT_MAX, number);
    int height = BITS_HEIGHT + caption + 3 * PAD;
    unsigned notes = 0;
    for (const box *b = boxes; b < end; b++)
        put_field(d, b, height, &notes);
    /* Bits that no field has: after a fault, or up to the end of the byte. */
    if (bit < to)
        put_digits(d, DIAGRAM_MARGIN + DIAGRAM_GUTTER + (int)(bit - from) * d->cell, d->y, bit, to);
    d->y += height;
    put_bytes(d, from, to);
    d->y += BYTES_HEIGHT;
    put_notes(d, boxes, end);
    d->y += GAP;
}
