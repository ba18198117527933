/* A worksheet as HTML, with its figures as SVG in it. */
#include <stdlib.h>
#include <string.h>

#include "output/svg/diagram_text.h"
#include "teach/worksheet/pages.h"

/* In tenths of a pixel. 100 columns fill the width of A4 between its margins. */
enum { COLUMNS = 100, COLUMN = 68, LINE = 190, BOX = 170, BASELINE = 128 };

static const char style_sheet[] =
    "@page{size:A4;margin:15mm}\n"
    "body{font:10pt/1.35 Helvetica,Arial,'Liberation Sans',sans-serif;color:#1f2328;"
    "background:#fff;max-width:180mm;margin:0 auto}\n"
    "@media screen{body{padding:15mm}.key{margin-top:25mm}}\n"
    "h1{font-size:17pt;margin:0;overflow-wrap:anywhere}\n"
    "h2{font-size:11.5pt;margin:0 0 1.5mm;border-bottom:1px solid #999}\n"
    "header{margin-bottom:4mm}header p{color:#57606a}\n"
    ".name{float:right;color:#1f2328}.key{break-before:page}\n"
    "section{break-inside:avoid;margin-bottom:5mm}\n"
    "p{margin:1.5mm 0}\n"
    ".item{display:list-item;margin:.4mm 0 0 5mm;font-size:9pt}\n"
    "table{border-collapse:collapse;margin:2mm 0}table.blank{width:99.5%}\n"
    "th,td{border:1px solid #999;padding:.8mm 2.5mm;text-align:left}\n"
    "th{font-weight:normal;color:#57606a;white-space:nowrap}\n"
    "td,svg{font-family:'DejaVu Sans Mono',Menlo,Consolas,monospace;font-size:8.3pt}\n"
    ".blank td{height:6.5mm}.blank th:first-child{width:1%}.blank .narrow{width:17mm}\n"
    ".room{height:8mm;border-bottom:1px solid #999}\n"
    "svg{display:block;margin:2mm 0;max-width:100%;height:auto;font-size:110px}\n"
    "svg rect{stroke:#777;stroke-width:7}\n"
    ".digit{text-anchor:middle}.title{font-weight:bold}.label{fill:#57606a}\n";

static void put_element(FILE *out, const char *opening, const char *text, const char *closing)
{
    fputs(opening, out);
    diagram_put_escaped(out, text, strlen(text));
    fputs(closing, out);
}

static void put_title(FILE *out, const char *title, const char *subtitle, bool is_key)
{
    if (!is_key) {
        fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta "
              "charset=\"utf-8\"/>\n" WORKSHEET_MARK "/>\n",
              out);
        put_element(out, "<title>", title, "</title>\n");
        fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", style_sheet);
    }
    put_element(out, is_key ? "<header class=\"key\"><h1>" : "<header><h1>", title, "</h1>\n");
    put_element(out,
                is_key ? "<p>" : "<p><span class=\"name\">Name: ________________________</span>",
                subtitle, "</p></header>\n");
}

static void begin_section(FILE *out, const char *heading)
{
    put_element(out, "<section><h2>", heading, "</h2>\n");
}

static void end_section(FILE *out)
{
    fputs("</section>\n", out);
}

static void put_paragraph(FILE *out, const char *text)
{
    put_element(out, "<p>", text, "</p>\n");
}

static void put_item(FILE *out, const char *text)
{
    put_element(out, "<p class=\"item\">", text, "</p>\n");
}

/* Pale enough to write on, and to photocopy. */
static const char *tint_of(const smv_map *map, uint32_t field)
{
    static const char *const tints[SMV_GROUP_COUNT] = {
        [SMV_GROUP_HEADER] = "#ece6ff",    [SMV_GROUP_ROWS] = "#e1eefb",
        [SMV_GROUP_REGISTERS] = "#e2f5e2", [SMV_GROUP_SLOTS] = "#fdebd9",
        [SMV_GROUP_LINES] = "#dcf4f4",     [SMV_GROUP_DERIVED] = "#fae3f1",
    };
    const char *tint = field == SMV_NONE ? NULL : tints[smv_map_field(map, field)->group];
    return tint ? tint : "#f2f2f2";
}

static bool put_figure(FILE *out, const smv_map *map, const excerpt_choice *bits, bool blank)
{
    int pitch = 2 + blank;
    excerpt laid = excerpt_lay_out(
        map, bits, (excerpt_style){COLUMNS, .tight = true, .elides = true, .pitch = pitch});
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\">\n",
            COLUMNS * COLUMN / 10 + 1, laid.lines * LINE / 10, COLUMNS * COLUMN + 10,
            laid.lines * LINE);
    for (uint32_t i = 0; i < laid.marks.count; i++) {
        const excerpt_mark *mark = &laid.marks.items[i];
        int x = mark->column * COLUMN, y = mark->line * LINE;
        bool is_digit = mark->kind == MARK_DIGIT;
        if (is_digit)
            fprintf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>", x, y,
                    pitch * COLUMN, BOX, tint_of(map, mark->field));
        if (is_digit && blank)
            continue;
        fprintf(out, "<text class=\"%s\" x=\"%d\" y=\"%d\">",
                is_digit                   ? "digit"
                : mark->kind == MARK_TITLE ? "title"
                                           : "label",
                x + is_digit * pitch * COLUMN / 2, y + BASELINE);
        put_element(out, "", mark->text, "</text>\n");
    }
    fputs("</svg>\n", out);
    free(laid.marks.items);
    return !laid.cut;
}

static void put_table(FILE *out, const sheet_table *table, bool blank)
{
    fputs(blank ? "<table class=\"blank\">\n<tr>" : "<table>\n<tr>", out);
    for (unsigned column = 0; column < table->column_count; column++)
        put_element(out,
                    table->column_count > 2 && (column == 1 || column == 2)
                        ? "<th class=\"narrow\">"
                        : "<th>",
                    table->titles[column], "</th>");
    for (unsigned row = 0; row < table->row_count; row++) {
        put_element(out, "</tr>\n<tr><th>", table->cells[row][0], "</th>");
        for (unsigned column = 1; column < table->column_count; column++)
            put_element(out, "<td>", blank ? "" : table->cells[row][column], "</td>");
    }
    fputs("</tr>\n</table>\n", out);
}

static void put_room(FILE *out)
{
    fputs("<div class=\"room\"></div><div class=\"room\"></div>\n", out);
}

bool worksheet_put_html(FILE *out, const worksheet *sheet)
{
    static const page_form form = {put_title, begin_section, end_section, put_paragraph,
                                   put_item,  put_figure,    put_table,   put_room};
    bool whole = pages_put(out, sheet, &form);
    fputs("</body>\n</html>\n", out);
    return whole;
}
