/* The functions, as the catalog lists them. */
#include <inttypes.h>
#include <string.h>

#include "output/text.h"
#include "output/words.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum { DETAIL_CELLS = 26, HOLDER_TEXT = 512, MAX_LINES = MAX_FITTED_NAMES };

/* The widths of the columns; 0 for those that there is no room for. */
typedef struct {
    int member, source;
    int sorted[ORDER_KEY_COUNT];
} list_columns;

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

typedef struct {
    uint32_t line_count; /* at the last draw */
    listed_name names[MAX_LINES];
} functions_state;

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

static list_columns columns_of(const pane_turn *turn)
{
    const view_state *view = turn->view;
    order_key key = catalog_order(view->functions).key;
    list_columns width = {0};
    int room = turn->area.width - GUTTER;
    if (room >= 90 && (view->part->member || has_modules(view)))
        width.member = DETAIL_CELLS;
    if (room >= 114)
        width.source = DETAIL_CELLS;
    width.sorted[BY_NAME] = room - width.member - width.source;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        order_key own = numbers[i].key;
        bool possible = own == BY_ADDRESS ? view->part->linked : has_rows(view);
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

static void draw_titles(pen p, const view_state *view, list_columns width)
{
    pen_skip_to(&p, GUTTER);
    pen column = pen_take(&p, width.sorted[BY_NAME]);
    draw_title(&column, view, catalog_order(view->functions).raw_names ? "raw name" : "name",
               BY_NAME);
    /* Without room for its column, and unless a heading gives it. */
    if (has_modules(view) && !width.member && catalog_grouping(view->functions) != BY_MEMBER) {
        char holder[HOLDER_TEXT];
        column.x += 2;
        pen_path(&column, STYLE_BOLD, holder_of(view, view->at.function, holder));
    }
    draw_detail(&p, has_modules(view) ? "module" : "member", width.member);
    draw_detail(&p, "file", width.source);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        column = pen_take(&p, width.sorted[numbers[i].key]);
        draw_title(&column, view, numbers[i].title, numbers[i].key);
    }
}

static const char *heading_of(const view_state *view, uint32_t function, char text[HOLDER_TEXT])
{
    static const char *const nameless[] = {"", "(no package)", "(no file)", "(no member)"};
    order_group grouping = catalog_grouping(view->functions);
    group_name name = groups_name_of(view->file, grouping, function);
    if (grouping == BY_MEMBER)
        holder_of(view, function, text);
    else
        snprintf(text, HOLDER_TEXT, "%.*s", (int)name.length, name.text);
    return *text ? text : nameless[grouping];
}

static bool is_library(const view_state *view, uint32_t function)
{
    return catalog_grouping(view->functions) == BY_PACKAGE &&
           smv_function_origin(view->file, function) == SMV_LIBRARY;
}

static void draw_heading(pen *p, const view_state *view, outline_line line)
{
    char text[HOLDER_TEXT], count[16];
    int count_width = snprintf(count, sizeof count, " (%" PRIu32 ")", line.members);
    pen_text(p, INK_FAINT, line.open ? "▾ " : "▸ ");
    pen column = pen_take(p, pen_room(p) - count_width);
    pen_path(&column, is_library(view, line.function) ? INK_PLAIN : STYLE_BOLD,
             heading_of(view, line.function, text));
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

static int indent_of(const view_state *view)
{
    return catalog_grouping(view->functions) == UNGROUPED ? 0 : 2;
}

static void draw_function(pen *p, view_state *view, uint32_t function, const listed_name *name,
                          list_columns width)
{
    function_summary map = summaries_get(view->summaries, function);
    bool plain = map.rows || !map.known || !width.sorted[BY_ROWS];
    style look = map.damaged ? INK_BAD : plain ? INK_PLAIN : INK_FAINT;
    pen column = pen_take(p, width.sorted[BY_NAME]);
    pen_text(&column, INK_BAD | STYLE_BOLD, map.damaged ? "! " : "");
    pen_skip_to(&column, indent_of(view));
    pen_text(&column, look, name->shown);
    pen_text(&column, INK_FAINT, name->needs_tag ? name->tag : "");
    char holder[HOLDER_TEXT];
    draw_detail(p, width.member ? holder_of(view, function, holder) : "", width.member);
    draw_detail(p, width.source ? smv_function_source(view->file, function) : "", width.source);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        draw_number(pen_take(p, width.sorted[numbers[i].key]), view, function, numbers[i].key, map);
}

static int title_lines(const pane_turn *turn)
{
    return turn->area.height > 2;
}

/* The first line keeps the heading that has scrolled away, unless the cursor is there. */
static uint32_t line_shown_at(const pane_turn *turn, uint32_t y)
{
    const catalog *list = turn->view->functions;
    uint32_t line = turn->window->top + y;
    if (y || line >= catalog_line_count(list) || line == catalog_cursor(list))
        return line;
    uint32_t heading = catalog_line_at(list, line).heading;
    return heading == SMV_NONE ? line : heading;
}

static void fit_names(const pane_turn *turn, uint32_t shown, int room)
{
    const view_state *view = turn->view;
    listed_name *names = ((functions_state *)turn->state)->names;
    bool raw = catalog_order(view->functions).raw_names;
    size_t count = 0;
    for (uint32_t y = 0; y < shown; y++) {
        outline_line line = catalog_line_at(view->functions, line_shown_at(turn, y));
        if (line.members)
            continue;
        listed_name *name = &names[count++];
        name->text = view_name(view, line.function);
        snprintf(name->tag, sizeof name->tag, " #%" PRIu32, line.function);
        name->package = raw ? 0 : smv_function_package_length(view->file, line.function);
        name->package_implied = name->package && catalog_grouping(view->functions) == BY_PACKAGE;
    }
    /* The tag is the number that go to takes. */
    names_fit(names, count, room);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    const catalog *list = turn->view->functions;
    uint32_t count = catalog_line_count(list);
    if (count == 0) {
        paint_remark(sheet, turn->area, INK_FAINT, "No function matches. Esc puts the list back.");
        return;
    }
    list_columns width = columns_of(turn);
    int first = title_lines(turn);
    int height = turn->area.height - first < MAX_LINES ? turn->area.height - first : MAX_LINES;
    if (first)
        draw_titles(pen_at(sheet, turn->area, 0), turn->view, width);
    /* In a new list, the middle shows the most of what is around the cursor. */
    functions_state *own = turn->state;
    uint32_t cursor = catalog_cursor(list), half = height > 0 ? (uint32_t)height / 2 : 0;
    if (own->line_count != count && cursor - turn->window->top + 3 > 2 * half)
        turn->window->top = cursor > half ? cursor - half : 0;
    own->line_count = count;
    uint32_t shown = count - pane_scroll(turn, cursor, count, height);
    shown = height < 0 ? 0 : shown < (uint32_t)height ? shown : (uint32_t)height;
    fit_names(turn, shown, width.sorted[BY_NAME] - indent_of(turn->view));
    const listed_name *name = own->names;
    for (uint32_t y = 0; y < shown; y++) {
        pen p = pen_at(sheet, turn->area, first + (int)y);
        uint32_t number = line_shown_at(turn, y);
        outline_line line = catalog_line_at(list, number);
        paint_gutter(&p, number == cursor, false);
        if (line.members)
            draw_heading(&p, turn->view, line);
        else
            draw_function(&p, turn->view, line.function, name++, width);
        if (number == cursor)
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
    outline_line line = catalog_line_at(list, cursor);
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

static void sort_by_column(const pane_turn *turn, int x)
{
    list_columns width = columns_of(turn);
    order_rule rule = catalog_order(turn->view->functions);
    order_key key = BY_NAME;
    x -= GUTTER + width.sorted[BY_NAME] + width.member + width.source;
    for (size_t i = 0; i < COUNT_OF(numbers) && x >= 0; i++) {
        key = width.sorted[numbers[i].key] ? numbers[i].key : key;
        x -= width.sorted[numbers[i].key];
    }
    rule.reversed = key == rule.key && !rule.reversed;
    rule.key = key;
    catalog_set_order(turn->view->functions, rule);
}

static intent click(const pane_turn *turn, int x, int y)
{
    catalog *list = turn->view->functions;
    if (y < title_lines(turn)) {
        sort_by_column(turn, x);
        return (intent){0};
    }
    uint32_t line = line_shown_at(turn, (uint32_t)(y - title_lines(turn)));
    if (line >= catalog_line_count(list))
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
    uint32_t function = view->at.function, cursor = catalog_cursor(view->functions);
    char holder[HOLDER_TEXT];
    outline_line line =
        cursor == SMV_NONE ? (outline_line){0} : catalog_line_at(view->functions, cursor);
    if (line.members) {
        strbuf_add(words, "%s%s · %" PRIu32 " function%s", heading_of(view, line.function, holder),
                   is_library(view, line.function) ? ", a library" : "", line.members,
                   plural(line.members));
        return;
    }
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
    .keys =
        (const pane_key[]){
            {"s", "sort", "sort by name, rows, map size, code size or address; or click a heading"},
            {"t", "group", "group by package, file, or module or member, or not at all"},
            {"F", "find rows", "find safepoints in the whole file"},
            {"C", "callers", "list the function's callers"},
            {"%", "stats", "where the bits of the maps go"},
            {"→", NULL, "the function's safepoints; on a heading, open the group"},
            {"← Space", NULL, "close the group"},
            {"r", NULL, "raw or readable names"},
            {0},
        },
    .state_size = sizeof(functions_state),
    .draw = draw,
    .act = act,
    .click = click,
    .hint = hint,
    .status = status,
    .explain = explain,
    .copy = copy,
};
