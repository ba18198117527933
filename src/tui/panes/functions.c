/* The functions, as the catalog lists them. */
#include <inttypes.h>
#include <string.h>

#include "output/text.h"
#include "output/words.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum { ROWS_CELLS = 5, SIZE_CELLS = 8, ADDRESS_CELLS = 11, DETAIL_CELLS = 26, HOLDER_TEXT = 512 };

typedef struct {
    uint32_t top;
} functions_state;

/* The columns after the name; 0 for those that there is no room for. */
typedef struct {
    int name, member, source, address, size, rows;
} columns;

static bool has_modules(const view_state *view)
{
    return smv_module_count(view->file) > 1;
}

/* False for what `explain` decodes. A function that takes time to decode has rows. */
static bool has_rows(const view_state *view)
{
    return view->meaning->roles || !view_is_ready(view);
}

/* Its archive member, or its module among several; else "". Returns `text`. */
static const char *holder_of(const view_state *view, uint32_t function, char text[HOLDER_TEXT])
{
    const smv_part *part = smv_function_part(view->file, function);
    strbuf words = strbuf_over(text, HOLDER_TEXT);
    if (has_modules(view) && (part->linked || !part->member))
        words_module(&words, view->file, smv_function_module(view->file, function));
    else if (part->member)
        strbuf_put(&words, part->member);
    return text;
}

static columns columns_of(const pane_turn *turn)
{
    columns width = {.rows = has_rows(turn->view) ? ROWS_CELLS : 0};
    int room = turn->area.width - GUTTER - width.rows - 1;
    if (room >= 56 || catalog_order(turn->view->functions).key == BY_SIZE)
        width.size = SIZE_CELLS;
    if (room >= 70 && turn->view->part->linked)
        width.address = ADDRESS_CELLS;
    if (room >= 70 && (turn->view->part->member || has_modules(turn->view)))
        width.member = DETAIL_CELLS;
    if (room >= 100)
        width.source = DETAIL_CELLS;
    width.name = room - width.member - width.source - width.address - width.size;
    return width;
}

static void draw_title(pen *p, const view_state *view, const char *title, order_key key, int width)
{
    order_rule rule = catalog_order(view->functions);
    bool descending = (key == BY_ROWS || key == BY_SIZE) != rule.reversed;
    const char *arrow = rule.key != key ? "" : descending ? "▼" : "▲";
    pen column = pen_take(p, width);
    if (key != BY_NAME)
        pen_skip_to(&column, width - canvas_width(title) - canvas_width(arrow));
    pen_format(&column, *arrow ? INK_PLAIN : INK_FAINT, "%s%s", title, arrow);
}

static void draw_detail(pen *p, const char *text, int width)
{
    pen column = pen_take(p, width);
    pen_skip_to(&column, 2);
    pen_name(&column, INK_FAINT, text ? text : "");
}

static void draw_titles(pen p, const view_state *view, columns width)
{
    pen_skip_to(&p, GUTTER);
    pen column = pen_take(&p, width.name);
    pen rest = column;
    const char *title = catalog_order(view->functions).raw_names ? "raw name" : "name";
    draw_title(&column, view, title, BY_NAME, width.name);
    /* Without room for its column, and as its heading may have scrolled away. */
    if (has_modules(view) && !width.member) {
        char holder[HOLDER_TEXT];
        pen_skip_to(&rest, canvas_width(title) + 2);
        pen_name(&rest, STYLE_BOLD, holder_of(view, view->at.function, holder));
    }
    draw_detail(&p, has_modules(view) ? "module" : "member", width.member);
    draw_detail(&p, "file", width.source);
    draw_title(&p, view, "address", BY_ADDRESS, width.address);
    draw_title(&p, view, "size", BY_SIZE, width.size);
    draw_title(&p, view, "rows", BY_ROWS, width.rows);
}

static void draw_heading(pen *p, const view_state *view, catalog_line line)
{
    static const char *const nameless[] = {"", "(no package)", "(no file)", "(no member)"};
    order_group grouping = catalog_grouping(view->functions);
    order_name name = order_group_of(view->file, grouping, line.function);
    char text[HOLDER_TEXT];
    if (grouping == BY_MEMBER)
        holder_of(view, line.function, text);
    else
        snprintf(text, sizeof text, "%.*s", (int)name.length, name.text);
    char count[16];
    int count_width = snprintf(count, sizeof count, " (%" PRIu32 ")", line.members);
    pen_text(p, INK_FAINT, line.open ? "▾ " : "▸ ");
    pen column = pen_take(p, pen_room(p) - count_width);
    pen_name(&column, STYLE_BOLD, *text ? text : nameless[grouping]);
    p->x = column.x;
    pen_text(p, INK_FAINT, count);
}

static void draw_function(pen *p, view_state *view, uint32_t function, columns width)
{
    function_summary map = summaries_get(view->summaries, function);
    bool damaged = map.damaged, plain = map.rows || !map.known || !width.rows;
    const char *name = view_name(view, function);
    order_group grouping = catalog_grouping(view->functions);
    size_t package = smv_function_package_length(view->file, function);
    if (grouping == BY_PACKAGE && package && !catalog_order(view->functions).raw_names &&
        name[package])
        name += package + 1;

    pen column = pen_take(p, width.name);
    pen_skip_to(&column, grouping == UNGROUPED ? 0 : 2);
    pen_text(&column, INK_BAD | STYLE_BOLD, damaged ? "! " : "");
    pen_name(&column, damaged ? INK_BAD : plain ? INK_PLAIN : INK_FAINT, name);
    char holder[HOLDER_TEXT];
    draw_detail(p, width.member ? holder_of(view, function, holder) : "", width.member);
    draw_detail(p, width.source ? smv_function_source(view->file, function) : "", width.source);

    uint64_t address;
    column = pen_take(p, width.address);
    if (smv_function_address(view->file, function, &address))
        pen_format(&column, INK_FAINT, "%#*" PRIx64, width.address, address);
    column = pen_take(p, width.size);
    if (smv_function_size(view->file, function))
        pen_format(&column, INK_FAINT, "%*" PRIu64, width.size,
                   smv_function_size(view->file, function));
    if (!width.rows || !map.known)
        return;
    if (smv_function_has_map(view->file, function))
        pen_format(p, map.rows ? paint_group(SMV_GROUP_ROWS) : INK_FAINT, "%*" PRIu32, ROWS_CELLS,
                   map.rows);
    else
        pen_format(p, INK_FAINT, "%*s", ROWS_CELLS, "-");
}

static int title_lines(const pane_turn *turn)
{
    return turn->area.height > 2;
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    functions_state *own = turn->state;
    const catalog *list = turn->view->functions;
    uint32_t count = catalog_line_count(list);
    if (count == 0) {
        paint_remark(sheet, turn->area, INK_FAINT, "No function matches. Esc clears the filter.");
        return;
    }
    columns width = columns_of(turn);
    int first = title_lines(turn);
    if (first)
        draw_titles(pen_at(sheet, turn->area, 0), turn->view, width);
    paint_scroll(&own->top, catalog_cursor(list), count, turn->area.height - first);
    uint32_t number = own->top;
    for (int y = first; y < turn->area.height && number < count; y++, number++) {
        pen p = pen_at(sheet, turn->area, y);
        catalog_line line = catalog_line_at(list, number);
        paint_gutter(&p, number == catalog_cursor(list), false);
        if (line.members)
            draw_heading(&p, turn->view, line);
        else
            draw_function(&p, turn->view, line.function, width);
        if (number == catalog_cursor(list))
            paint_cursor(&p, turn->focused);
    }
}

static intent move_to(const pane_turn *turn, uint32_t line)
{
    catalog_move_to(turn->view->functions, line);
    uint32_t function = catalog_line_at(turn->view->functions, line).function;
    return function == turn->view->at.function ? (intent){0} : choose(SELECT_FUNCTION, function);
}

static intent act(const pane_turn *turn, action what)
{
    catalog *list = turn->view->functions;
    uint32_t cursor = catalog_cursor(list);
    if (cursor == SMV_NONE)
        return (intent){.back = what == ACTION_BACK};
    if (keys_move(what, &cursor, catalog_line_count(list), turn->area.height - 1))
        return move_to(turn, cursor);
    catalog_line line = catalog_line_at(list, cursor);
    if (is_inward(what) && !line.members)
        return (intent){.open = PANE_SAFEPOINTS};
    if (what == ACTION_RIGHT && line.open)
        return move_to(turn, cursor + 1);
    bool closed = line.members && !line.open;
    if (what == ACTION_FOLD || is_inward(what) || (what == ACTION_LEFT && !closed)) {
        catalog_fold(list);
        return move_to(turn, catalog_cursor(list));
    }
    return (intent){.back = what == ACTION_BACK};
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    catalog *list = turn->view->functions;
    uint32_t line = ((functions_state *)turn->state)->top + (uint32_t)(y - title_lines(turn));
    if (y < title_lines(turn) || line >= catalog_line_count(list))
        return (intent){0};
    intent moved = move_to(turn, line);
    if (catalog_line_at(list, line).members)
        catalog_fold(list);
    return moved;
}

static const char *hint(const pane_turn *turn)
{
    const catalog *list = turn->view->functions;
    uint32_t cursor = catalog_cursor(list);
    if (cursor != SMV_NONE && catalog_line_at(list, cursor).members)
        return "open";
    return has_rows(turn->view) ? "safepoints" : "tables";
}

static void status(const pane_turn *turn, strbuf *words)
{
    const catalog *list = turn->view->functions;
    if (*catalog_filter_text(list))
        strbuf_add(words, "%" PRIu32 " match%s", catalog_match_count(list),
                   catalog_match_count(list) == 1 ? "" : "es");
    else if (catalog_grouping(list) == UNGROUPED)
        strbuf_add(words, "%" PRIu32 "/%" PRIu32, catalog_cursor(list) + 1,
                   catalog_line_count(list));
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    uint32_t function = view->at.function;
    if (smv_map_error(view->map)) {
        strbuf_add(words, "%.200s is %s: %s", view_name(view, function),
                   smv_map_error(view->map)->status == SMV_DAMAGED ? "damaged"
                                                                   : "not read to its end",
                   smv_map_error(view->map)->message);
        return;
    }
    strbuf_add(words, "%s", view_name(view, function));
    uint64_t address;
    if (smv_function_address(view->file, function, &address))
        strbuf_add(words, " · at 0x%" PRIx64, address);
    char holder[HOLDER_TEXT];
    if (*holder_of(view, function, holder))
        strbuf_add(words, " · in %s", holder);
    if (smv_function_recorded_size(view->file, function))
        strbuf_add(words, " · %" PRIu64 " bytes of code",
                   smv_function_recorded_size(view->file, function));
    if (view->meaning->has_frame)
        strbuf_add(words, " · %" PRIu32 " of map", smv_map_size(view->map));
    if (*smv_function_source(view->file, function)) {
        strbuf_add(words, " · ");
        words_path(words, view->file, function);
    }
}

static void copy(const pane_turn *turn, FILE *out)
{
    const view_state *view = turn->view;
    text_put(out, view_name(view, view->at.function));
}

const pane functions_pane = {
    .title = "Functions",
    .key = '1',
    .where = PLACE_LIST,
    .spans_functions = true,
    .state_size = sizeof(functions_state),
    .draw = draw,
    .act = act,
    .click = click,
    .hint = hint,
    .status = status,
    .explain = explain,
    .copy = copy,
};
