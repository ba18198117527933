/* A worksheet as plain text. */
#include <stdlib.h>
#include <string.h>

#include "output/paragraph.h"
#include "output/text.h"
#include "teach/worksheet/pages.h"

enum { INDENT = 2, GAP = 2 };

static void put_repeated(FILE *out, char letter, size_t times)
{
    while (times--)
        putc(letter, out);
}

static void put_title(FILE *out, const char *title, const char *subtitle, bool is_key)
{
    if (is_key) {
        put_repeated(out, '=', PARAGRAPH_WIDTH);
        fputs("\n\n", out);
    }
    paragraph_put(out, title, 0, 0);
    paragraph_put(out, subtitle, 0, 0);
    putc('\n', out);
}

static void begin_section(FILE *out, const char *heading)
{
    text_put(out, heading);
    putc('\n', out);
    put_repeated(out, '-', text_width(heading));
    putc('\n', out);
}

static void end_section(FILE *out)
{
    putc('\n', out);
}

static void put_paragraph(FILE *out, const char *text)
{
    paragraph_put(out, text, 0, 0);
    putc('\n', out);
}

static void put_item(FILE *out, const char *text)
{
    char item[1024];
    snprintf(item, sizeof item, "- %s", text);
    paragraph_put(out, item, 0, 2);
}

static int compare_marks(const void *left, const void *right)
{
    const excerpt_mark *a = left, *b = right;
    return a->line != b->line ? a->line - b->line : a->column - b->column;
}

static bool put_figure(FILE *out, const smv_map *map, const excerpt_choice *bits, bool blank)
{
    excerpt laid = excerpt_lay_out(
        map, bits, (excerpt_style){PARAGRAPH_WIDTH - INDENT, .elides = true, .pitch = 1 + blank});
    if (laid.marks.count)
        qsort(laid.marks.items, laid.marks.count, sizeof *laid.marks.items, compare_marks);
    int line = 0, column = -INDENT;
    for (uint32_t i = 0; i < laid.marks.count; i++) {
        const excerpt_mark *mark = &laid.marks.items[i];
        for (; line < mark->line; line++, column = -INDENT)
            putc('\n', out);
        for (; column < mark->column; column++)
            putc(' ', out);
        text_put(out, blank && mark->kind == MARK_DIGIT ? "_" : mark->text);
        column += (int)text_width(mark->text);
    }
    fputs("\n\n", out);
    free(laid.marks.items);
    return !laid.cut;
}

/* A blank's length says nothing of its answer. */
static size_t column_width(const sheet_table *table, unsigned column, bool blank)
{
    enum { NARROW = 7, WIDE = 14, ONLY_ONE = 40 };
    const char *title = table->titles[column];
    size_t width = strlen(title);
    if (blank && column)
        return table->column_count == 2  ? ONLY_ONE
               : column < 3              ? NARROW
               : table->column_count < 6 ? 2 * WIDE - 4
                                         : WIDE + 2;
    for (unsigned row = 0; row < table->row_count; row++)
        if (text_width(table->cells[row][column]) > width)
            width = text_width(table->cells[row][column]);
    return width;
}

/* A list that starts at `margin` breaks after a comma. */
static void put_wrapped(FILE *out, const char *list, size_t margin)
{
    for (size_t column = margin; *list;) {
        size_t length = strcspn(list, ",");
        length += list[length] == ',';
        bool breaks = column > margin && column + length > PARAGRAPH_WIDTH;
        if (breaks) {
            fprintf(out, "\n%*s", (int)margin - 1, "");
            column = margin - 1;
        }
        fwrite(list, 1, length, out);
        column += length;
        list += length;
    }
}

static void put_table(FILE *out, const sheet_table *table, bool blank)
{
    for (int row = -1; row < (int)table->row_count; row++) {
        for (unsigned column = 0; column < table->column_count; column++) {
            size_t width = column_width(table, column, blank);
            put_repeated(out, ' ', GAP);
            if (blank && column && row >= 0)
                put_repeated(out, '_', width);
            else if (row >= 0 && column == 1 && table->column_count == 2)
                put_wrapped(out, table->cells[row][1],
                            (size_t)2 * GAP + column_width(table, 0, blank));
            else
                text_put_padded(out, row < 0 ? table->titles[column] : table->cells[row][column],
                                column + 1 < table->column_count ? width : 0);
        }
        putc('\n', out);
    }
    putc('\n', out);
}

static void put_room(FILE *out)
{
    for (int i = 0; i < 2; i++) {
        put_repeated(out, '_', PARAGRAPH_WIDTH);
        fputs("\n\n", out);
    }
}

bool worksheet_put_text(FILE *out, const worksheet *sheet)
{
    static const page_form form = {put_title, begin_section, end_section, put_paragraph,
                                   put_item,  put_figure,    put_table,   put_room};
    return pages_put(out, sheet, &form);
}
