/* What several exercises are made of. */
#include <string.h>

#include "teach/quiz/fields.h"
#include "teach/worksheet/exercises.h"

void exercise_use_own(exercise *made)
{
    made->map = made->own.map;
    made->part = smv_function_part(made->own.file, 0);
}

/* A choice of entries in each table, and each role somewhere. */
static bool is_varied(const smv_map *map, unsigned roles)
{
    const smv_meaning *meaning = smv_map_meaning(map);
    unsigned found = 0, registers = 0, slots = 0, pairs = 0;
    for (const smv_row *row = meaning->rows; row < meaning->rows + meaning->row_count; row++) {
        unsigned places = 0;
        for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++) {
            found |= 1U << meaning->uses[i].role;
            pairs += meaning->uses[i].role == SMV_ROOT && places >> SMV_IN_SLOT & 1;
            places |= 1U << meaning->uses[i].at.place;
        }
        if (!places)
            return false;
        registers += places >> SMV_IN_REGISTER & 1;
        slots += places >> SMV_IN_SLOT & 1;
    }
    return (found & roles) == roles && registers > 1 && slots > 1 && pairs > 1;
}

smv_status exercise_invent(sheet_maker *maker, exercise *made, unsigned roles)
{
    enum { TRIES = 200 };
    maker->recipe.rows = ROWS_ASKED;
    maker->recipe.roles = roles;
    for (unsigned i = 0; i < TRIES; i++) {
        if (specimen_invent(&made->own, &maker->recipe, &maker->luck, maker->error) != SMV_OK)
            return maker->error->status;
        if (is_varied(made->own.map, roles))
            break;
    }
    made->is_real = false;
    exercise_use_own(made);
    return SMV_OK;
}

unsigned maker_take_rows(sheet_maker *maker, unsigned most, uint32_t *rows)
{
    unsigned count = 0;
    for (; count < most && maker->rows_taken < maker->row_count; count++) {
        uint32_t row = maker->rows[maker->rows_taken++];
        unsigned at = count;
        for (; at && rows[at - 1] > row; at--)
            rows[at] = rows[at - 1];
        rows[at] = row;
    }
    return count;
}

void table_add_row(sheet_table *table, const smv_map *map, uint32_t field)
{
    table->titles[0] = "";
    table->column_count += !table->column_count;
    table->fields[table->row_count] = field;
    strbuf words = STRBUF(table->cells[table->row_count][0]);
    table->row_count++;
    field_put_title(&words, map, field);
}

strbuf table_cell(sheet_table *table, const char *title)
{
    unsigned column = 1;
    while (column < table->column_count && strcmp(table->titles[column], title) != 0)
        column++;
    if (column == table->column_count)
        table->titles[table->column_count++] = title;
    return STRBUF(table->cells[table->row_count - 1][column]);
}

void put_solved(strbuf *words, question *q)
{
    smv_error ignored;
    question_solve(q, &ignored);
    q->right.is_number &= q->kind != ASK_LINE || q->right.number;
    for (uint32_t i = 0; i < q->right.count; i++)
        q->right.places[i] = smv_location_usual(q->right.places[i]);
    answer_put(words, &q->right, q->part->target.arch, &(smv_frame){0});
}
