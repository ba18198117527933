#include "teach/worksheet/worksheet.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "output/words.h"
#include "smview/explain.h"
#include "teach/quiz/fields.h"
#include "teach/worksheet/exercises.h"
#include "teach/worksheet/rules.h"

const char *exercise_name(exercise_kind kind)
{
    static const char *const names[] = {"header", "numbers", "entries", "rows", "encode", "fault"};
    return names[kind];
}

/* The smallest map there is, of `explain`'s usual format and target, for made-up ones to be like.
 */
static smv_status open_model(worksheet *sheet, sheet_maker *maker)
{
    static const char empty_map[] = "000004";
    specimen *model = &sheet->model;
    model->file = smv_explain("map", empty_map, strlen(empty_map), NULL, maker->error);
    if (!model->file)
        return error_no_memory(maker->error);
    model->map = smv_map_new();
    if (!model->map || smv_map_read(model->map, model->file, 0, SMV_READ_ROWS) != SMV_OK)
        return error_no_memory(maker->error);
    return specimen_recipe_for(&maker->recipe, smv_function_part(model->file, 0), model->map,
                               maker->error);
}

static bool have_same_uses(const smv_meaning *meaning, const smv_row *a, const smv_row *b)
{
    for (uint32_t i = 0; a->use_count == b->use_count && i < a->use_count; i++)
        if (smv_location_compare(meaning->uses[a->first_use + i].at,
                                 meaning->uses[b->first_use + i].at))
            return false;
    return a->use_count == b->use_count;
}

static bool suits(const sheet_maker *maker, uint32_t number)
{
    enum { WIDEST_ENTRY = 160 };
    const smv_meaning *meaning = smv_map_meaning(maker->real);
    const smv_row *row = &meaning->rows[number];
    if (!row->use_count || row->use_count > MOST_USES_ASKED)
        return false;
    for (uint32_t i = 0; i < row->use_count; i++) {
        uint32_t naming = field_naming(maker->real, meaning->uses[row->first_use + i].bit);
        if (naming == SMV_NONE || smv_map_field(maker->real, naming)->width > WIDEST_ENTRY)
            return false;
    }
    for (unsigned i = 0; i < maker->row_count; i++)
        if (have_same_uses(meaning, row, &meaning->rows[maker->rows[i]]))
            return false;
    return true;
}

static void choose_rows(sheet_maker *maker)
{
    uint32_t count = smv_map_meaning(maker->real)->row_count;
    uint32_t start = dice_throw(&maker->luck, count);
    maker->row_count = 0;
    for (uint32_t i = 0; i < count && maker->row_count < COUNT_OF(maker->rows); i++) {
        if (!suits(maker, (start + i) % count))
            continue;
        uint32_t at = dice_throw(&maker->luck, maker->row_count + 1);
        maker->rows[maker->row_count++] = maker->rows[at];
        maker->rows[at] = (start + i) % count;
    }
}

/* The one with the most rows to ask about, of a few that are not too large. */
static uint32_t choose_function(sheet_maker *maker, smv_file *file, smv_map *map)
{
    enum { MOST_READ = 64, MOST_ROWS = 200 };
    uint32_t count = smv_function_count(file), start = dice_throw(&maker->luck, count);
    uint32_t best = SMV_NONE, most = 0, read = 0, rows;
    for (uint32_t i = 0; i < count && (read < MOST_READ || !most) && most < COUNT_OF(maker->rows);
         i++) {
        uint32_t function = (uint32_t)(((uint64_t)start + i) % count);
        if (!smv_function_row_count(file, function, &rows) || !rows || rows > MOST_ROWS ||
            !maker_tried(maker, smv_map_read(map, file, function, SMV_READ_FIELDS)))
            continue;
        read++;
        choose_rows(maker);
        best = maker->row_count > most ? function : best;
        most = maker->row_count > most ? maker->row_count : most;
    }
    return best;
}

static smv_status take_function(worksheet *sheet, sheet_maker *maker, smv_file *file,
                                uint32_t function)
{
    maker->real = sheet->map = smv_map_new();
    if (!sheet->map)
        return error_no_memory(maker->error);
    if (function == SMV_NONE && (function = choose_function(maker, file, sheet->map)) == SMV_NONE)
        return error_set(maker->error, SMV_NOT_FOUND,
                         "no function has a row with a few roots to ask about");
    const char *name = words_function(file, function, false);
    if (!smv_function_has_map(file, function))
        return error_set(maker->error, SMV_NOT_FOUND, "%.200s has no map", name);
    if (smv_map_read(sheet->map, file, function, SMV_READ_FIELDS) != SMV_OK) {
        *maker->error = *smv_map_error(sheet->map);
        error_prefix(maker->error, "%.100s", name);
        return SMV_DAMAGED;
    }
    choose_rows(maker);
    maker->real_part = smv_function_part(file, function);
    strbuf words = STRBUF(sheet->function);
    strbuf_put(&words, name);
    return specimen_recipe_for(&maker->recipe, maker->real_part, sheet->map, maker->error);
}

static smv_status add_exercises(worksheet *sheet, sheet_maker *maker)
{
    static smv_status (*const makers[])(sheet_maker *, exercise *) = {
        exercise_header, exercise_numbers, exercise_entries,
        exercise_rows,   exercise_encode,  exercise_fault,
    };
    for (exercise_kind kind = 0; kind < COUNT_OF(makers); kind++) {
        if (kind != EXERCISE_ENTRIES && maker->recipe.like->editable == (kind == EXERCISE_NUMBERS))
            continue;
        exercise *made = &sheet->exercises[sheet->count];
        made->kind = kind;
        smv_status status = makers[kind](maker, made);
        sheet->count += status == SMV_OK;
        if (status == SMV_OK)
            continue;
        specimen_free(&made->own);
        memset(made, 0, sizeof *made);
        if (status != SMV_NOT_FOUND)
            return status;
    }
    return sheet->count ? SMV_OK
                        : error_set(maker->error, SMV_NOT_FOUND, "%.200s has nothing to ask about",
                                    sheet->function);
}

worksheet *worksheet_make(uint64_t seed, smv_file *file, uint32_t function, smv_error *error)
{
    worksheet *sheet = calloc(1, sizeof *sheet);
    sheet_maker maker = {{seed}, .error = error};
    if (!sheet) {
        *error = error_out_of_memory;
        return NULL;
    }
    sheet->seed = seed;
    smv_status status =
        file ? take_function(sheet, &maker, file, function) : open_model(sheet, &maker);
    if (status == SMV_OK)
        status = add_exercises(sheet, &maker);
    if (maker.out_of_memory)
        status = error_no_memory(error);
    if (status != SMV_OK) {
        worksheet_free(sheet);
        return NULL;
    }
    worksheet_add_rules(sheet, &maker.recipe);
    const smv_part *like = maker.recipe.like;
    strbuf words = STRBUF(sheet->subtitle);
    strbuf_add(&words, "%s on %s · seed %" PRIu64, sheet->exercises->part->title,
               smv_arch_title(like->target.arch), seed);
    return sheet;
}

void worksheet_free(worksheet *sheet)
{
    if (!sheet)
        return;
    for (unsigned i = 0; i < sheet->count; i++)
        specimen_free(&sheet->exercises[i].own);
    specimen_free(&sheet->model);
    smv_map_free(sheet->map);
    free(sheet);
}
