#include "tui/panes/function_line.h"

#include <inttypes.h>

enum { DETAIL_CELLS = 26 };

/* In the order in which they stand, after the name and the details. */
static const struct {
    order_key key;
    const char *title;
    int width, least_room;
} numbers[] = {
    {BY_ADDRESS, "address", 12, 76},
    {BY_SIZE, "code", 8, 66},
    {BY_MAP, "map", 6, 42},
    {BY_ROWS, "rows", 6, 0},
};

static bool has_modules(const view_state *view)
{
    return smv_module_count(view->file) > 1;
}

bool function_has_rows(const view_state *view)
{
    return view->meaning->roles || !view_is_ready(view);
}

const char *function_holder(const view_state *view, uint32_t function, char text[HOLDER_TEXT])
{
    const smv_part *part = smv_function_part(view->file, function);
    strbuf words = strbuf_over(text, HOLDER_TEXT);
    if (has_modules(view) && (part->linked || !part->member))
        words_module(&words, view->file, smv_function_module(view->file, function));
    else if (part->member)
        strbuf_put(&words, part->member);
    return text;
}

list_columns function_columns_of(const view_state *view, int cells)
{
    order_key key = catalog_order(view->functions).key;
    list_columns width = {0};
    int room = cells - GUTTER;
    if (room >= 90 && (view->part->member || has_modules(view)))
        width.member = DETAIL_CELLS;
    if (room >= 114)
        width.source = DETAIL_CELLS;
    width.sorted[BY_NAME] = room - width.member - width.source;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        order_key own = numbers[i].key;
        bool possible = own == BY_ADDRESS ? view->part->linked : function_has_rows(view);
        if (possible && (room >= numbers[i].least_room || (own == key && own != BY_ADDRESS)))
            width.sorted[own] = numbers[i].width;
        width.sorted[BY_NAME] -= width.sorted[own];
    }
    return width;
}

static void draw_title(pen *p, const view_state *view, const char *title, order_key key)
{
    order_rule rule = catalog_order(view->functions);
    if (key != BY_NAME)
        pen_skip_to(p, pen_room(p) - canvas_width(title) - (rule.key == key));
    paint_title(p, title, rule.key == key, (key >= BY_ROWS) != rule.reversed);
}

static void draw_detail(pen *p, const char *text, int width)
{
    pen column = pen_take(p, width);
    pen_skip_to(&column, 2);
    pen_path(&column, INK_FAINT, text);
}

void function_put_titles(pen p, const view_state *view, list_columns width)
{
    pen_skip_to(&p, GUTTER);
    pen column = pen_take(&p, width.sorted[BY_NAME]);
    draw_title(&column, view, catalog_order(view->functions).raw_names ? "raw name" : "name",
               BY_NAME);
    /* Without room for its column, and unless a heading gives it. */
    if (has_modules(view) && !width.member && catalog_grouping(view->functions) != BY_MEMBER) {
        char holder[HOLDER_TEXT];
        column.x += 2;
        pen_path(&column, STYLE_BOLD, function_holder(view, view->at.function, holder));
    }
    draw_detail(&p, has_modules(view) ? "module" : "member", width.member);
    draw_detail(&p, "file", width.source);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        column = pen_take(&p, width.sorted[numbers[i].key]);
        draw_title(&column, view, numbers[i].title, numbers[i].key);
    }
}

const char *function_heading(const view_state *view, uint32_t function, char text[HOLDER_TEXT])
{
    static const char *const nameless[] = {"", "(no package)", "(no file)", "(no member)"};
    order_group grouping = catalog_grouping(view->functions);
    group_name name = groups_name_of(view->file, grouping, function);
    if (grouping == BY_MEMBER)
        function_holder(view, function, text);
    else
        snprintf(text, HOLDER_TEXT, "%.*s", (int)name.length, name.text);
    return *text ? text : nameless[grouping];
}

bool function_is_library(const view_state *view, uint32_t function)
{
    return catalog_grouping(view->functions) == BY_PACKAGE &&
           smv_function_origin(view->file, function) == SMV_LIBRARY;
}

void function_put_heading(pen *p, const view_state *view, outline_line line)
{
    char text[HOLDER_TEXT], count[16];
    int count_width = snprintf(count, sizeof count, " (%" PRIu32 ")", line.members);
    pen_text(p, INK_FAINT, line.open ? "▾ " : "▸ ");
    pen column = pen_take(p, pen_room(p) - count_width);
    pen_path(&column, function_is_library(view, line.function) ? INK_PLAIN : STYLE_BOLD,
             function_heading(view, line.function, text));
    p->x = column.x;
    pen_text(p, INK_FAINT, count);
}

static void draw_number(pen p, const view_state *view, uint32_t function, order_key key,
                        function_summary map)
{
    int width = pen_room(&p);
    uint64_t address, size = smv_function_size(view->file, function);
    if (key == BY_ADDRESS && smv_function_address(view->file, function, &address))
        pen_format(&p, INK_FAINT, "%#*" PRIx64, width, address);
    else if (key == BY_SIZE && size)
        pen_format(&p, INK_FAINT, "%*" PRIu64, width, size);
    else if (key == BY_MAP && map.bytes)
        pen_format(&p, INK_FAINT, "%*" PRIu32, width, map.bytes);
    else if (key == BY_ROWS && !smv_function_has_map(view->file, function))
        pen_format(&p, INK_FAINT, "%*s", width, "-");
    else if (key == BY_ROWS && map.known)
        pen_format(&p, map.rows ? paint_group(SMV_GROUP_ROWS) : INK_FAINT, "%*" PRIu32, width,
                   map.rows);
}

int function_indent(const view_state *view)
{
    return catalog_grouping(view->functions) == UNGROUPED ? 0 : 2;
}

void function_put(pen *p, view_state *view, uint32_t function, const listed_name *name,
                  list_columns width)
{
    function_summary map = summaries_get(view->summaries, function);
    bool plain = map.rows || !map.known || !width.sorted[BY_ROWS];
    style look = map.damaged ? INK_BAD : plain ? INK_PLAIN : INK_FAINT;
    pen column = pen_take(p, width.sorted[BY_NAME]);
    pen_text(&column, INK_BAD | STYLE_BOLD, map.damaged ? "! " : "");
    pen_skip_to(&column, function_indent(view));
    pen_text(&column, look, name->shown);
    pen_text(&column, INK_FAINT, name->needs_tag ? name->tag : "");
    char holder[HOLDER_TEXT];
    draw_detail(p, width.member ? function_holder(view, function, holder) : "", width.member);
    draw_detail(p, width.source ? smv_function_source(view->file, function) : "", width.source);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        draw_number(pen_take(p, width.sorted[numbers[i].key]), view, function, numbers[i].key, map);
}

order_key function_column_at(list_columns width, int x)
{
    order_key key = BY_NAME;
    x -= GUTTER + width.sorted[BY_NAME] + width.member + width.source;
    for (size_t i = 0; i < COUNT_OF(numbers) && x >= 0; i++) {
        key = width.sorted[numbers[i].key] ? numbers[i].key : key;
        x -= width.sorted[numbers[i].key];
    }
    return key;
}
