#include "teach/quiz/fresh.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "smview/explain.h"
#include "teach/quiz/fault.h"
#include "teach/quiz/fields.h"

enum { TRIES = 400, MOST_PLACES = 4, MOST_ROWS = 64, WIDEST = 16 /* significant bits */ };

static bool is_alike(const question *like, const smv_map *map, uint32_t field)
{
    const smv_field *model = smv_map_field(like->map, like->field),
                    *own = smv_map_field(map, field);
    /* What comes before it may be the point, as with the tokens of a bitmap. */
    bool keeps_place =
        field == field_entry(map, field) || own->name || !model->number || own->number;
    return keeps_place && own->kind == model->kind && own->compound == model->compound &&
           own->leaf == model->leaf &&
           smv_map_field(map, field_top(map, field))->kind ==
               smv_map_field(like->map, field_top(like->map, like->field))->kind;
}

static bool is_worth_asking(const question *q, const quiz_answer *avoided)
{
    const quiz_answer *right = &q->right;
    if (answer_equals(right, avoided))
        return false;
    if (!right->is_number)
        return right->count && right->count <= MOST_PLACES;
    return (right->number > 2 || right->number < 0) && right->number < 1 << WIDEST &&
           right->number > -(1 << WIDEST);
}

/* Under the question, on a screen of 80 by 24. */
static bool fits_screen(const question *q)
{
    enum { WIDTH = 76, LINES = 12 };
    excerpt_choice bits = {0};
    question_pick_bits(q, &bits);
    excerpt laid =
        excerpt_lay_out(q->map, &bits, (excerpt_style){WIDTH, .tight = true, .elides = true});
    free(laid.marks.items);
    return laid.lines <= LINES;
}

/* Tries each field or row of the map, from a random one on. */
static bool find_in_map(question *q, const question *like, const quiz_answer *avoided, dice *d)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    uint32_t count = like->kind < ASK_ROLE ? smv_map_field_count(q->map) : meaning->row_count;
    uint32_t start = dice_throw(d, count);
    smv_error ignored;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = (start + i) % count;
        if (like->kind < ASK_ROLE && !is_alike(like, q->map, at))
            continue;
        q->field = at;
        q->row = like->kind < ASK_ROLE ? SMV_NONE : at;
        q->sought = like->kind == ASK_PROBES ? meaning->rows[at].offset : 0;
        if (question_solve(q, &ignored) == SMV_OK && is_worth_asking(q, avoided) && fits_screen(q))
            return true;
    }
    return false;
}

static bool invent(fresh_question *made, const question *like, bool everything, dice *d)
{
    specimen_recipe recipe;
    smv_error ignored;
    if (specimen_recipe_for(&recipe, like->part, like->map, &ignored) != SMV_OK)
        return false;
    recipe.rows = like->kind == ASK_PROBES ? 7 + dice_throw(d, 3) : 3;
    recipe.large = smv_map_meaning(like->map)->frame.encoding;
    recipe.roles = everything ? ~0U : like->kind == ASK_ROLE ? 1U << like->role : 0;
    bool invented = specimen_invent(&made->own, &recipe, d, &ignored) == SMV_OK;
    made->file = made->own.file;
    return invented;
}

static bool read_some_function(fresh_question *made, const smv_part *like, dice *d)
{
    uint32_t rows = 0;
    made->function = dice_throw(d, smv_function_count(made->file));
    smv_function_row_count(made->file, made->function, &rows);
    if (!made->own.map)
        made->own.map = smv_map_new();
    return made->own.map && rows <= MOST_ROWS &&
           strcmp(smv_function_part(made->file, made->function)->format, like->format) == 0 &&
           smv_map_read(made->own.map, made->file, made->function, SMV_READ_FIELDS) == SMV_OK;
}

static bool change_digits(fresh_question *made, const char *value, const smv_part *like, dice *d)
{
    char text[256];
    snprintf(text, sizeof text, "%s", value);
    char *operand = text + strcspn(text, " ");
    if (*operand)
        *operand++ = '\0';
    for (char *digit = operand; *digit; digit++)
        if (isdigit((unsigned char)*digit) && digit[1] != 'x' && dice_throw(d, 3) == 0)
            *digit = (char)('0' + dice_throw(d, 10));
    smv_error ignored;
    specimen_free(&made->own);
    made->file = made->own.file = smv_explain(text, operand, strlen(operand), NULL, &ignored);
    return made->file && read_some_function(made, like, d);
}

bool fresh_find(fresh_question *made, const question *like, smv_file *file, const char *value,
                const quiz_answer *avoided, dice *d)
{
    *made = (fresh_question){.asked = *like, .file = file};
    for (unsigned tried = 0; like->kind == ASK_FAULT && tried < TRIES; tried++)
        if (fault_plant(made, file, d) && is_worth_asking(&made->asked, avoided))
            return true;
    for (unsigned tried = 0; like->kind != ASK_FAULT && tried < TRIES; tried++) {
        bool ready = like->part->editable ? invent(made, like, tried > TRIES / 2, d)
                     : value              ? change_digits(made, value, like->part, d)
                                          : read_some_function(made, like->part, d);
        if (!ready)
            continue;
        made->asked.map = made->own.map;
        made->asked.part = smv_function_part(made->file, made->function);
        if (find_in_map(&made->asked, like, avoided, d))
            return true;
    }
    return false;
}
