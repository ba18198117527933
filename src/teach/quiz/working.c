#include "teach/quiz/working.h"

#include <inttypes.h>
#include <string.h>

#include "output/words.h"
#include "teach/quiz/fault.h"
#include "teach/quiz/fields.h"
#include "teach/quiz/probes.h"

enum { MOST_TERMS = 8 };

static bool has_step(const working *w, uint32_t field)
{
    for (unsigned i = 0; i < w->count; i++)
        if (w->steps[i].field == field)
            return true;
    return false;
}

worked_step *working_next_step(working *w, uint32_t field)
{
    if (w->count == MAX_WORKED_STEPS)
        return NULL;
    w->steps[w->count].field = field;
    w->steps[w->count].offset = SMV_NONE;
    return &w->steps[w->count++];
}

/* " = 8 + 16 + 64 - 128 = -40" */
static void put_sum(strbuf *words, const smv_map *map, uint32_t leaf)
{
    const smv_field *field = smv_map_field(map, leaf);
    smv_form form = field_form(map, leaf);
    uint64_t plain = form_unsigned(form, field->value);
    int terms = __builtin_popcountll(plain);
    int64_t value = form == SMV_FORM_SIGNED ? field_signed(map, leaf, field->value) : 0;
    bool negative = value < 0;
    const char *joint = " = ";
    if (form_is_in_sevens(form) && field->width > 8)
        strbuf_put(words, ", without each byte's last bit,");
    for (uint32_t i = 0; terms > 1 && terms <= MOST_TERMS && i < field->width; i++) {
        if (form_worth(form, i) && field->value >> i & 1) {
            strbuf_add(words, "%s%" PRIu64, negative && i + 1 == field->width ? " - " : joint,
                       form_worth(form, i));
            joint = " + ";
        }
    }
    if (negative && terms > MOST_TERMS && field->width < 64)
        strbuf_add(words, " = %" PRIu64 " - %" PRIu64 " for the last bit",
                   plain - form_worth(form, field->width - 1), form_worth(form, field->width - 1));
    if (negative)
        strbuf_add(words, " = %" PRId64, value);
    else if (field->width > 1 && field->width <= 64)
        strbuf_add(words, " = %" PRIu64, plain);
}

/* " has bits 0 and 2 set" */
static void put_set_bits(strbuf *words, const smv_map *map, const smv_field *field)
{
    uint32_t count = 0, listed = 0;
    for (uint32_t i = 0; i < field->width; i++)
        count += map_bit(map, field->bit + i);
    strbuf_add(words, " has %s%s", count ? "bit" : "no bit", count > 1 ? "s" : "");
    for (uint32_t i = 0; i < field->width && listed < count && !words->full; i++) {
        if (map_bit(map, field->bit + i)) {
            listed++;
            strbuf_add(words, "%s%" PRIu32,
                       listed == 1       ? " "
                       : listed == count ? " and "
                                         : ", ",
                       i);
        }
    }
    strbuf_put(words, " set");
}

/* The decoder's own words for what follows from a field's number. */
static void put_consequence(strbuf *words, const smv_map *map, uint32_t field)
{
    smv_description about;
    smv_map_describe(map, field, &about);
    const char *consequence = strstr(about.explanation, " → ");
    strbuf_put(words, consequence ? consequence : "");
}

static void put_named(strbuf *words, const smv_map *map, const smv_part *part, uint32_t field)
{
    question names = {map, part, ASK_NAMES, .field = field};
    smv_error ignored;
    char text[sizeof((worked_step *)0)->text];
    strbuf places = STRBUF(text);
    if (question_solve(&names, &ignored) != SMV_OK || !names.right.count)
        return;
    question_put_answer(&places, &names);
    if (!strstr(words->text, text))
        strbuf_add(words, " = %s", text);
}

static void put_link(strbuf *words, const smv_map *map, uint32_t entry)
{
    strbuf_put(words, " → ");
    field_put_title(words, map, entry);
    if (field_sibling(map, entry, 0) == SMV_NONE && field_sibling(map, entry, 1) != SMV_NONE)
        strbuf_put(words, ", counting from 1");
}

static void add_leaf(working *w, const smv_map *map, const smv_part *part, uint32_t leaf)
{
    const smv_field *field = smv_map_field(map, leaf);
    worked_step *step =
        field->group == SMV_GROUP_PADDING || has_step(w, leaf) ? NULL : working_next_step(w, leaf);
    if (!step)
        return;
    uint32_t cell = field_cell(map, leaf);
    strbuf words = STRBUF(step->text);
    field_put_title(&words, map, leaf);
    strbuf_put(&words, ": ");
    field_put_digits(&words, map, leaf);
    smv_form form = field_form(map, leaf);
    if (form > SMV_FORM_SIGNED)
        put_set_bits(&words, map, field);
    else
        put_sum(&words, map, leaf);
    if (field_target(map, leaf) != SMV_NONE)
        put_link(&words, map, field_target(map, leaf));
    else
        put_consequence(&words, map, leaf + 1 == smv_map_field(map, cell)->end ? cell : leaf);
    if (form > SMV_FORM_MASK)
        put_named(&words, map, part, leaf);
}

static void add_leaves(working *w, const smv_map *map, const smv_part *part, uint32_t first,
                       uint32_t end)
{
    for (uint32_t i = first; i < end && w->count < MAX_WORKED_STEPS; i++)
        if (smv_map_field(map, i)->leaf)
            add_leaf(w, map, part, i);
}

void working_add_field(working *w, const smv_map *map, const smv_part *part, uint32_t field)
{
    add_leaves(w, map, part, field, smv_map_field(map, field)->end);
}

/* Which of a run of entries belongs to the root that `bit` derives a pointer from. */
static void add_owner(working *w, const question *q, const uint32_t indices[MAX_INDICES],
                      uint32_t bit)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    const smv_row *row = &meaning->rows[q->row];
    const smv_use *use = &meaning->uses[row->first_use];
    while (use->bit != bit || use->role != SMV_DERIVED)
        use++;
    uint32_t first = field_target(q->map, indices[0]);
    worked_step *step = first == SMV_NONE ? NULL : working_next_step(w, indices[0]);
    if (!step)
        return;
    char root[WORDS_LOCATION];
    uint32_t from = smv_map_field(q->map, first)->number;
    uint32_t owned = smv_map_field(q->map, field_entry(q->map, indices[1]))->number;
    strbuf words = STRBUF(step->text);
    field_put_title(&words, q->map, indices[0]);
    strbuf_put(&words, ": ");
    field_put_digits(&words, q->map, indices[0]);
    put_sum(&words, q->map, indices[0]);
    strbuf_add(&words,
               " → root %" PRIu32 ", which is %s, owns entry %" PRIu32 " + %" PRIu32 " = %" PRIu32,
               owned - from, words_location(q->part->target.arch, &meaning->frame, use->base, root),
               from, owned - from, owned);
}

/* An entry is read from its start, as a base and earlier tokens decide what a bit means. */
static void add_place(working *w, const question *q, smv_role role, uint32_t bit)
{
    uint32_t indices[MAX_INDICES];
    unsigned count = field_indices_to(q->map, q->field, role, bit, indices);
    if (count == MAX_INDICES && !has_step(w, indices[1]))
        add_owner(w, q, indices, bit);
    /* Only where an index is a plain number does it lead to its entry by itself. */
    if (count && q->part->bit_packed)
        working_add_field(w, q->map, q->part, indices[count - 1]);
    uint32_t naming = field_naming(q->map, bit), leaf = smv_map_leaf_at(q->map, bit);
    if (naming != SMV_NONE)
        add_leaves(w, q->map, q->part, naming,
                   field_form(q->map, leaf) >= SMV_FORM_MASK ? leaf + 1
                                                             : smv_map_field(q->map, naming)->end);
}

static void add_probes(working *w, const question *q)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    uint32_t rows[MAX_PROBES];
    unsigned count = list_probes(meaning, q->sought, rows);
    worked_step *step;
    for (unsigned i = 0; i < count && (step = working_next_step(w, field_of_row(q->map, rows[i])));
         i++) {
        strbuf words = STRBUF(step->text);
        put_probe(&words, meaning, q->sought, i);
    }
}

static void add_line(working *w, const question *q)
{
    uint32_t index = field_line_index(q->map, q->row);
    if (index != SMV_NONE) {
        add_leaf(w, q->map, q->part, index);
        add_leaf(w, q->map, q->part, field_target(q->map, index));
        return;
    }
    worked_step *step = working_next_step(w, SMV_NONE);
    if (!step)
        return;
    strbuf words = STRBUF(step->text);
    strbuf_put(
        &words,
        q->right.number
            ? "This line is not one entry of a table, so smview cannot work it out bit by bit."
            : "The row has no line.");
}

void working_add(working *w, const question *q)
{
    if (q->kind == ASK_FAULT) {
        fault_add_working(w, q);
        return;
    }
    if (q->kind == ASK_PROBES)
        add_probes(w, q);
    else if (q->kind == ASK_LINE)
        add_line(w, q);
    else if (q->kind < ASK_NAMES || (q->kind == ASK_NAMES && !q->right.count))
        working_add_field(w, q->map, q->part, q->field);
    for (uint32_t i = 0; q->field != SMV_NONE && i < q->right.count; i++)
        add_place(w, q, q->kind == ASK_ROLE ? q->role : SMV_ROOT, q->bits[i]);
}
