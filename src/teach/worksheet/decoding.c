/* Exercises that give bits, and ask what they say. */
#include <inttypes.h>
#include <string.h>

#include "output/words.h"
#include "teach/quiz/facts.h"
#include "teach/quiz/fields.h"
#include "teach/worksheet/exercises.h"

enum { ENTRIES_ASKED = 4, NUMBERS_ASKED = 4, WIDEST_ENTRY = 128, WIDEST_NUMBER = 12 };

static smv_status choose_map(sheet_maker *maker, exercise *made, unsigned roles)
{
    made->map = maker->real;
    made->part = maker->real_part;
    made->is_real = true;
    return maker->real ? SMV_OK : exercise_invent(maker, made, roles);
}

static void put_saved(strbuf *words, const exercise *made)
{
    const smv_meaning *meaning = smv_map_meaning(made->map);
    smv_arch arch = made->part->target.arch;
    char slot[SMV_LOCATION_TEXT];
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        strbuf_add(words, "%s%s %s", i ? ", " : "", smv_register_name(arch, meaning->saved[i].reg),
                   smv_location_text(arch, meaning->saved[i].slot, slot));
    strbuf_put(words, meaning->saved_count ? "" : "none");
}

smv_status exercise_header(sheet_maker *maker, exercise *made)
{
    if (choose_map(maker, made, 0) != SMV_OK)
        return maker->error->status;
    const smv_map *map = made->map;
    uint32_t prologue = smv_map_field(map, 0)->end;
    for (uint32_t i = 1; i < prologue; i = smv_map_field(map, i)->end) {
        table_add_row(&made->table, map, i);
        strbuf words = table_cell(&made->table, "answer");
        put_solved(&words, &(question){map, made->part, ASK_VALUE, .field = i});
    }
    table_add_row(&made->table, map, prologue);
    strbuf words = table_cell(&made->table, "answer");
    put_saved(&words, made);
    working_add_field(&made->worked, map, made->part, 0);
    working_add_field(&made->worked, map, made->part, prologue);
    const smv_field *last = smv_map_field(map, prologue);
    made->bits.byte_count = (last->bit + last->width + 7) / 8;
    words = STRBUF(made->task);
    strbuf_put(&words,
               "These are a map's first bytes. Cut their bits into varints, and decode them. "
               "For the prologue, give each saved register and its slot.");
    return SMV_OK;
}

/* The table's rows in the order of the figure. */
static void ask_of_each(exercise *made, question_kind kind, const char *column, const char *task)
{
    strbuf told = STRBUF(made->task);
    for (unsigned i = 0; i < made->bits.count; i++) {
        question q = {made->map, made->part, kind, .field = made->bits.fields[i]};
        table_add_row(&made->table, made->map, q.field);
        strbuf words = table_cell(&made->table, column);
        put_solved(&words, &q);
        working_add(&made->worked, &q);
        /* Where there is an encoder, the sheet's rules have the whole format. */
        if (!made->part->editable)
            facts_put(&told, &q);
    }
    strbuf_put(&told, task);
}

/* In their values, and in the titles by which the blanks go. */
static bool differ(const smv_map *map, uint32_t a, uint32_t b)
{
    char one[128], other[128];
    strbuf first = STRBUF(one), second = STRBUF(other);
    field_put_title(&first, map, a);
    field_put_title(&second, map, b);
    return smv_map_field(map, a)->value != smv_map_field(map, b)->value && strcmp(one, other) != 0;
}

smv_status exercise_numbers(sheet_maker *maker, exercise *made)
{
    enum { TRIES = 400 };
    choose_map(maker, made, 0);
    for (unsigned i = 0; i < TRIES && made->bits.count < NUMBERS_ASKED; i++) {
        uint32_t number = dice_throw(&maker->luck, smv_map_field_count(made->map));
        const smv_field *field = smv_map_field(made->map, number);
        bool fits = field->leaf && field->width <= 32 && field->value > 2 &&
                    field->value < 1 << WIDEST_NUMBER && field->parent != SMV_NONE &&
                    field_cell(made->map, number) == number &&
                    field_form(made->map, number) <= SMV_FORM_LEB128;
        for (unsigned j = 0; j < made->bits.count; j++)
            fits &= differ(made->map, made->bits.fields[j], number);
        if (fits)
            excerpt_pick(&made->bits, made->map, number);
    }
    ask_of_each(made, ASK_VALUE, "number", "Which number do the bits of each field make?");
    return made->bits.count ? SMV_OK : SMV_NOT_FOUND;
}

/* Half registers and half slots, if there are enough of each. */
static void pick_entries(sheet_maker *maker, exercise *made)
{
    enum { TRIES = 200 };
    const smv_meaning *meaning = smv_map_meaning(made->map);
    smv_error ignored;
    for (unsigned i = 0; meaning->use_count && i < TRIES && made->bits.count < ENTRIES_ASKED; i++) {
        const smv_use *use = &meaning->uses[dice_throw(&maker->luck, meaning->use_count)];
        question q = {made->map, made->part, ASK_NAMES, .field = field_naming(made->map, use->bit)};
        bool balances = use->at.place == (made->bits.count % 2 ? SMV_IN_SLOT : SMV_IN_REGISTER);
        if (q.field != SMV_NONE && smv_role_about(use->role)->is_pointer &&
            use->at.place <= SMV_IN_SLOT && (balances || i > TRIES / 2) &&
            (made->part->bit_packed || !use->at.shift) &&
            smv_map_field(made->map, q.field)->width <= WIDEST_ENTRY &&
            question_solve(&q, &ignored) == SMV_OK && q.right.count <= MOST_USES_ASKED)
            excerpt_pick(&made->bits, made->map, q.field);
    }
}

smv_status exercise_entries(sheet_maker *maker, exercise *made)
{
    if (choose_map(maker, made, 0) != SMV_OK)
        return maker->error->status;
    pick_entries(maker, made);
    ask_of_each(made, ASK_NAMES, "names", "Which registers or slots does each of these name?");
    return made->bits.count ? SMV_OK : SMV_NOT_FOUND;
}

static void put_derived(strbuf words, const exercise *made, uint32_t row)
{
    const smv_meaning *meaning = smv_map_meaning(made->map);
    char text[WORDS_USE];
    smv_use use;
    for (uint32_t i = 0; i < smv_row_use_count(meaning, row); i++)
        if (smv_row_use(meaning, row, i, &use) && use.role == SMV_DERIVED)
            strbuf_add(&words, "%s%s", words.length ? ", " : "",
                       words_use(made->part->target.arch, &(smv_frame){0}, &use, text));
}

static void ask_of_row(exercise *made, uint32_t row, unsigned roles)
{
    const smv_map *map = made->map;
    uint32_t field = field_of_row(map, row);
    table_add_row(&made->table, map, field);
    strbuf words = table_cell(&made->table, "offset");
    strbuf_add(&words, "+0x%" PRIx64, smv_map_meaning(map)->rows[row].offset);
    working_add_field(&made->worked, map, made->part, field + 1);
    for (int role = -1; role < SMV_ROLE_COUNT; role++) {
        question q = {map, made->part, role < 0 ? ASK_LINE : ASK_ROLE, .row = row,
                      .role = role < 0 ? SMV_ROOT : (smv_role)role};
        if (role >= 0 && !(roles >> role & 1))
            continue;
        words = table_cell(&made->table, role < 0 ? "line" : smv_role_about(q.role)->plural);
        put_solved(&words, &q);
        if (role == SMV_DERIVED && q.right.count)
            put_derived(table_cell(&made->table, smv_role_about(q.role)->plural), made, row);
        if (role >= 0 || q.right.number)
            working_add(&made->worked, &q);
        question_pick_bits(&q, &made->bits);
    }
}

smv_status exercise_rows(sheet_maker *maker, exercise *made)
{
    uint32_t rows[ROWS_ASKED] = {0, 1, 2};
    unsigned count = maker->real ? maker_take_rows(maker, ROWS_ASKED, rows) : ROWS_ASKED;
    if (!count)
        return SMV_NOT_FOUND;
    if (choose_map(maker, made, 1U << SMV_DERIVED) != SMV_OK)
        return maker->error->status;
    const smv_meaning *meaning = smv_map_meaning(made->map);
    unsigned roles = 1U << SMV_ROOT;
    for (unsigned i = 0; i < count; i++)
        for (uint32_t use = 0; use < meaning->rows[rows[i]].use_count; use++)
            roles |= 1U << meaning->uses[meaning->rows[rows[i]].first_use + use].role;
    for (unsigned i = 0; i < count; i++)
        ask_of_row(made, rows[i], roles);
    strbuf words = STRBUF(made->task);
    strbuf_put(&words, "Follow each row's indices to their entries, and fill in the table.");
    if (roles >> SMV_DERIVED & 1)
        strbuf_put(&words, " For a derived pointer, give its root too.");
    return SMV_OK;
}
