/* Exercises that say what a map should mean: one to encode, and one with a wrong bit. */
#include <inttypes.h>
#include <string.h>

#include "teach/quiz/fields.h"
#include "teach/worksheet/exercises.h"

enum { LARGEST_MAP = 56 /* bytes */ };

/* A small map of the roots in some of the function's rows. False if there is none. */
static bool cut_from_real(sheet_maker *maker, exercise *made)
{
    uint32_t taken[ROWS_ASKED];
    smv_row rows[ROWS_ASKED];
    smv_use uses[ROWS_ASKED * MOST_USES_ASKED];
    unsigned count = maker_take_rows(maker, ROWS_ASKED, taken);
    if (count < 2)
        return false;
    const smv_meaning *real = smv_map_meaning(maker->real);
    smv_meaning cut = {.frame = real->frame, .rows = rows, .uses = uses};
    for (; cut.row_count < count; cut.row_count++) {
        const smv_row *from = &real->rows[taken[cut.row_count]];
        smv_row row = {.offset = from->offset, .line = from->line, .first_use = cut.use_count};
        for (uint32_t i = from->first_use; i < from->first_use + from->use_count; i++)
            if (real->uses[i].role == SMV_ROOT)
                uses[cut.use_count++] = real->uses[i];
        row.use_count = cut.use_count - row.first_use;
        rows[cut.row_count] = row;
    }
    smv_part like = *maker->real_part;
    like.has_role[SMV_STACK_POINTER] = false;
    smv_error ignored;
    if (!cut.use_count || !maker_tried(maker, specimen_encode(&made->own, &like, &cut, &ignored)) ||
        made->own.size > LARGEST_MAP || smv_map_meaning(made->own.map)->frame.encoding)
        return false;
    made->is_real = true;
    exercise_use_own(made);
    return true;
}

static smv_status choose_map(sheet_maker *maker, exercise *made)
{
    return cut_from_real(maker, made) ? SMV_OK : exercise_invent(maker, made, 0);
}

static void tell_rows(exercise *made, bool with_lines)
{
    const smv_meaning *meaning = smv_map_meaning(made->map);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        table_add_row(&made->table, made->map, field_of_row(made->map, row));
        strbuf words = table_cell(&made->table, "offset");
        strbuf_add(&words, "+0x%" PRIx64, meaning->rows[row].offset);
        if (with_lines) {
            words = table_cell(&made->table, "line");
            put_solved(&words, &(question){made->map, made->part, ASK_LINE, .row = row});
        }
        words = table_cell(&made->table, "roots");
        put_solved(&words, &(question){made->map, made->part, ASK_ROLE, .row = row});
    }
}

/* The rows' columns and the tables of those groups, each as 1 << smv_group. */
static void pick_groups(exercise *made, unsigned groups)
{
    for (uint32_t i = 0; i < smv_map_field_count(made->map); i++) {
        const smv_field *field = smv_map_field(made->map, i);
        if (field->leaf && field->row != SMV_NONE && groups >> field->group & 1) {
            excerpt_pick(&made->bits, made->map, i);
            if (field_target(made->map, i) != SMV_NONE)
                excerpt_pick(&made->bits, made->map,
                             field_top(made->map, field_target(made->map, i)));
        }
    }
}

static const unsigned root_groups =
    1U << SMV_GROUP_ROWS | 1U << SMV_GROUP_REGISTERS | 1U << SMV_GROUP_SLOTS;

smv_status exercise_encode(sheet_maker *maker, exercise *made)
{
    if (choose_map(maker, made) != SMV_OK)
        return maker->error->status;
    tell_rows(made, true);
    excerpt_pick(&made->bits, made->map, 1);
    pick_groups(made, root_groups | 1U << SMV_GROUP_LINES);
    for (unsigned i = 0; i < made->bits.count; i++) {
        uint32_t field = made->bits.fields[i], end = smv_map_field(made->map, field)->end;
        bool is_table = smv_map_field(made->map, field)->parent == SMV_NONE;
        for (uint32_t at = field + is_table; at < end; at = smv_map_field(made->map, at)->end)
            if (!is_table || !smv_map_field(made->map, at)->name)
                working_add_field(&made->worked, made->map, made->part, at);
    }
    strbuf words = STRBUF(made->task);
    strbuf_add(
        &words,
        "A function has a frame of %" PRIu32 " bytes, and these rows. Fill in the bits. Go "
        "through the rows in order, and give each new set of registers, set of slots or line "
        "the next entry of its table. A base is the highest slot of its set.",
        smv_map_meaning(made->map)->frame.size);
    words = STRBUF(made->conclusion);
    strbuf_put(&words, "With its counts, widths and prologue, the whole map in hex is ");
    for (size_t i = 0; i < made->own.size; i++)
        strbuf_add(&words, "%s%02x", i && i % 8 == 0 ? " " : "", made->own.bytes[i]);
    strbuf_put(&words, ". To check the bits, read them back:");
    return SMV_OK;
}

static question roots_of(const specimen *s, uint32_t row)
{
    question q = {s->map, smv_function_part(s->file, 0), ASK_ROLE, .row = row};
    smv_error ignored;
    question_solve(&q, &ignored);
    return q;
}

/* The first row in which two maps of one layout have other roots, or SMV_NONE. */
static uint32_t first_difference(const specimen *a, const specimen *b)
{
    for (uint32_t row = 0; row < smv_map_meaning(a->map)->row_count; row++) {
        question one = roots_of(a, row), other = roots_of(b, row);
        if (!answer_equals(&one.right, &other.right))
            return row;
    }
    return SMV_NONE;
}

static bool may_be_faulty(const specimen *s, uint32_t bit)
{
    uint32_t leaf = smv_map_leaf_at(s->map, bit);
    const smv_field *field = smv_map_field(s->map, leaf);
    return !smv_map_field(s->map, field_entry(s->map, leaf))->name &&
           (field->group == SMV_GROUP_REGISTERS || field->group == SMV_GROUP_SLOTS);
}

static bool flip(sheet_maker *maker, specimen *flipped, const specimen *from, uint32_t bit)
{
    uint8_t bytes[2 * LARGEST_MAP];
    smv_error ignored;
    if (from->size > sizeof bytes || !may_be_faulty(from, bit))
        return false;
    memcpy(bytes, from->bytes, from->size);
    bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    return maker_tried(maker, specimen_open(flipped, smv_function_part(from->file, 0), bytes,
                                            from->size, &ignored));
}

static unsigned count_mends(sheet_maker *maker, const specimen *faulty, const specimen *sound)
{
    specimen mended = {0};
    unsigned count = 0;
    for (uint32_t bit = 0; bit < 8 * faulty->size; bit++)
        count += flip(maker, &mended, faulty, bit) && first_difference(sound, &mended) == SMV_NONE;
    specimen_free(&mended);
    return count;
}

static void put_difference(strbuf *words, const question *has, const question *lacks,
                           const char *opening, const char *closing)
{
    quiz_answer only = {0};
    for (uint32_t i = 0; i < has->right.count; i++)
        if (answer_find(&lacks->right, has->right.places[i]) == SMV_NONE)
            answer_add(&only, has->right.places[i]);
    if (!only.count)
        return;
    strbuf_put(words, opening);
    answer_put(words, &only, has->part->target.arch, &(smv_frame){0});
    strbuf_put(words, closing);
}

static void tell_fault(exercise *made, const specimen *sound)
{
    uint32_t row = first_difference(sound, &made->own),
             leaf = smv_map_leaf_at(made->map, made->flipped);
    question right = roots_of(sound, row), wrong = roots_of(&made->own, row);
    working_add(&made->worked, &wrong);
    working_add_field(&made->worked, made->map, made->part, leaf);
    strbuf words = STRBUF(made->conclusion);
    strbuf_add(&words, "Bit %" PRIu32 " of \"",
               made->flipped - smv_map_field(made->map, leaf)->bit);
    field_put_title(&words, made->map, leaf);
    strbuf_add(&words, "\" is %u and should be %u. The first row that is wrong is row %" PRIu32 ".",
               map_bit(made->map, made->flipped), map_bit(sound->map, made->flipped), row);
    put_difference(&words, &right, &wrong, " It leaves out ", ": a reference there will dangle.");
    put_difference(&words, &wrong, &right, " It adds ",
                   ": a number there may be taken for an address, and changed.");
}

/* One that still decodes, and that no other flip would mend. */
static bool plant_fault(sheet_maker *maker, exercise *made, const specimen *sound)
{
    enum { TRIES = 2000 };
    for (unsigned i = 0; i < TRIES; i++) {
        made->flipped = dice_throw(&maker->luck, 8 * (uint32_t)sound->size);
        uint32_t leaf = smv_map_leaf_at(sound->map, made->flipped);
        /* A base that is off by a few bytes, or a root in the stack pointer, is seen at once. */
        bool subtle =
            field_form(sound->map, leaf) != SMV_FORM_SIGNED &&
            (field_form(sound->map, leaf) != SMV_FORM_MASK || map_bit(sound->map, made->flipped));
        if (subtle && flip(maker, &made->own, sound, made->flipped) &&
            first_difference(sound, &made->own) != SMV_NONE &&
            count_mends(maker, &made->own, sound) == 1)
            return true;
    }
    return false;
}

smv_status exercise_fault(sheet_maker *maker, exercise *made)
{
    if (choose_map(maker, made) != SMV_OK)
        return maker->error->status;
    tell_rows(made, false);
    pick_groups(made, root_groups);
    specimen sound = made->own;
    made->own = (specimen){0};
    bool planted = plant_fault(maker, made, &sound);
    if (planted) {
        exercise_use_own(made);
        tell_fault(made, &sound);
    }
    specimen_free(&sound);
    strbuf words = STRBUF(made->task);
    strbuf_put(
        &words,
        "The table has the references that a function really holds. In its map, exactly one "
        "bit is wrong. Name its field and its number there. What will go wrong at a collection?");
    return planted ? SMV_OK : SMV_NOT_FOUND;
}
