#include "teach/worksheet/pages.h"

static void begin(FILE *out, const worksheet *sheet, const page_form *form, unsigned number)
{
    static const char *const titles[] = {
        [EXERCISE_HEADER] = "Decode the first bytes", [EXERCISE_NUMBERS] = "Read the numbers",
        [EXERCISE_ENTRIES] = "Name the locations",    [EXERCISE_ROWS] = "Fill in the table",
        [EXERCISE_ENCODE] = "Encode a map",           [EXERCISE_FAULT] = "Find the fault",
    };
    const exercise *each = &sheet->exercises[number];
    char heading[128];
    snprintf(heading, sizeof heading, "%u. %s%s", number + 1, titles[each->kind],
             !sheet->map      ? ""
             : !each->is_real ? " (a made-up one)"
             : each->kind >= EXERCISE_ENCODE
                 ? " (a few of the function's rows, as a map of their own)"
                 : "");
    form->begin_section(out, heading);
}

static bool put_exercise(FILE *out, const exercise *each, const page_form *form)
{
    bool tells_table = each->kind >= EXERCISE_ENCODE;
    form->paragraph(out, each->task);
    if (tells_table)
        form->table(out, &each->table, false);
    bool whole = form->figure(out, each->map, &each->bits, each->kind == EXERCISE_ENCODE);
    if (!tells_table)
        form->table(out, &each->table, true);
    if (each->kind == EXERCISE_FAULT)
        form->room_to_write(out);
    return whole;
}

static bool put_key(FILE *out, const exercise *each, const page_form *form)
{
    if (each->kind < EXERCISE_ENCODE)
        form->table(out, &each->table, false);
    bool whole = each->kind != EXERCISE_ENCODE || form->figure(out, each->map, &each->bits, false);
    if (*each->conclusion)
        form->paragraph(out, each->conclusion);
    for (unsigned i = 0; i < each->worked.count; i++)
        form->item(out, each->worked.steps[i].text);
    return whole;
}

static void put_title(FILE *out, const worksheet *sheet, const page_form *form, bool is_key)
{
    char title[sizeof sheet->function + 64], subtitle[sizeof sheet->subtitle + 64];
    snprintf(title, sizeof title, "%s%s%s", is_key ? "Key: " : "",
             sheet->map ? "The stack map of " : "Stack maps by hand", sheet->function);
    snprintf(subtitle, sizeof subtitle, "%s%s", sheet->subtitle,
             sheet->map ? "" : " · the maps are made up");
    form->title(out, title, subtitle, is_key);
}

bool pages_put(FILE *out, const worksheet *sheet, const page_form *form)
{
    bool whole = true;
    put_title(out, sheet, form, false);
    form->begin_section(out, "The rules");
    for (unsigned i = 0; i < sheet->rule_count; i++)
        form->item(out, sheet->rules[i]);
    form->end_section(out);
    for (int is_key = 0; is_key < 2; is_key++) {
        if (is_key)
            put_title(out, sheet, form, true);
        for (unsigned i = 0; i < sheet->count; i++) {
            begin(out, sheet, form, i);
            whole &= (is_key ? put_key : put_exercise)(out, &sheet->exercises[i], form);
            form->end_section(out);
        }
    }
    return whole;
}
