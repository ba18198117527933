/* A worksheet's maps and answers as JSON, for a program that marks them. */
#include "output/json.h"
#include "teach/quiz/fields.h"
#include "teach/worksheet/worksheet.h"

static void put_table(json_writer *json, const exercise *each)
{
    const sheet_table *table = &each->table;
    json_begin_array(json, "table");
    for (unsigned row = 0; row < table->row_count; row++) {
        char path[SMV_PATH_TEXT];
        json_break(json, 2);
        json_begin_object(json, NULL);
        json_put_string(json, "path", smv_map_field_path(each->map, table->fields[row], path));
        for (unsigned column = 1; column < table->column_count; column++) {
            const char *title = table->titles[column];
            json_put_string(json,
                            title == smv_role_about(SMV_STACK_POINTER)->plural
                                ? smv_role_about(SMV_STACK_POINTER)->list_key
                                : title,
                            table->cells[row][column]);
        }
        json_end_object(json);
    }
    json_end_array(json);
}

static void put_exercise(json_writer *json, const exercise *each)
{
    json_break(json, 1);
    json_begin_object(json, NULL);
    json_put_string(json, "kind", exercise_name(each->kind));
    json_put_string(json, "task", each->task);
    json_put_bool(json, "made_up", !each->is_real);
    json_put_bool(json, "stack_pointer_columns", each->part->has_role[SMV_STACK_POINTER]);
    printer *hex = json_begin_string(json, "map");
    for (uint32_t i = 0; i < smv_map_size(each->map); i++) {
        print_char(hex, "0123456789abcdef"[smv_map_byte(each->map, i) >> 4]);
        print_char(hex, "0123456789abcdef"[smv_map_byte(each->map, i) & 15]);
    }
    json_end_string(json);
    json_put_optional(json, "wrong_bit", each->kind == EXERCISE_FAULT, each->flipped);
    put_table(json, each);
    json_begin_array(json, "working");
    for (unsigned i = 0; i < each->worked.count; i++) {
        json_break(json, 2);
        json_put_string(json, NULL, each->worked.steps[i].text);
    }
    json_end_array(json);
    json_end_object(json);
}

void worksheet_put_json(FILE *out, const worksheet *sheet)
{
    printer printing = PRINTER(out);
    json_writer json = json_start(&printing);
    json_begin_object(&json, NULL);
    json_put_unsigned(&json, "seed", sheet->seed);
    json_put_known(&json, "function", sheet->function);
    json_put_string(&json, "format", sheet->exercises->part->format);
    json_put_string(&json, "arch", smv_arch_name(sheet->exercises->part->target.arch));
    json_begin_array(&json, "exercises");
    for (unsigned i = 0; i < sheet->count; i++)
        put_exercise(&json, &sheet->exercises[i]);
    json_end_array(&json);
    json_end_object(&json);
    json_finish(&json);
}
