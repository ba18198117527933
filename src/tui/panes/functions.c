/* The functions, as the catalog lists them. */
#include <inttypes.h>

#include "output/text.h"
#include "output/words.h"
#include "tui/panes/function_line.h"
#include "tui/panes/pane.h"

typedef struct {
    uint32_t line_count; /* at the last draw */
    listed_name names[MAX_FITTED_NAMES];
} functions_state;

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
    list_columns width = function_columns_of(turn->view, turn->area.width);
    int first = title_lines(turn);
    int height =
        turn->area.height - first < MAX_FITTED_NAMES ? turn->area.height - first : MAX_FITTED_NAMES;
    if (first)
        function_put_titles(pen_at(sheet, turn->area, 0), turn->view, width);
    /* In a new list, the middle shows the most of what is around the cursor. */
    functions_state *own = turn->state;
    uint32_t cursor = catalog_cursor(list), half = height > 0 ? (uint32_t)height / 2 : 0;
    if (own->line_count != count && cursor - turn->window->top + 3 > 2 * half)
        turn->window->top = cursor > half ? cursor - half : 0;
    own->line_count = count;
    uint32_t shown = count - pane_scroll(turn, cursor, count, height);
    shown = height < 0 ? 0 : shown < (uint32_t)height ? shown : (uint32_t)height;
    fit_names(turn, shown, width.sorted[BY_NAME] - function_indent(turn->view));
    const listed_name *name = own->names;
    for (uint32_t y = 0; y < shown; y++) {
        pen p = pen_at(sheet, turn->area, first + (int)y);
        uint32_t number = line_shown_at(turn, y);
        outline_line line = catalog_line_at(list, number);
        paint_gutter(&p, number == cursor, false);
        if (line.members)
            function_put_heading(&p, turn->view, line);
        else
            function_put(&p, turn->view, line.function, name++, width);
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
    order_rule rule = catalog_order(turn->view->functions);
    order_key key = function_column_at(function_columns_of(turn->view, turn->area.width), x);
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
    if (cursor == SMV_NONE)
        return NULL;
    if (catalog_line_at(list, cursor).members)
        return "open";
    return function_has_rows(turn->view) ? "safepoints" : "tables";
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
        strbuf_add(words, "%s%s · %" PRIu32 " function%s",
                   function_heading(view, line.function, holder),
                   function_is_library(view, line.function) ? ", a library" : "", line.members,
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
    if (*function_holder(view, function, holder))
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
            {"V", "verify", "hold every map against its code"},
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
