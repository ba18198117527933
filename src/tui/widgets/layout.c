#include "tui/widgets/layout.h"

enum {
    WIDE_COLUMNS = 110,         /* from this size on Tables, Frame and Bits each have a box */
    SIDE_BY_SIDE_COLUMNS = 150, /* and from this width Code too */
    WIDE_LINES = 28,            /* of the body */
    PATH_LINES = 31,            /* the same under Results, while Code shows a path */
    SPLIT_COLUMNS = 72,         /* below this size one pane shows at a time */
    SPLIT_LINES = 14,
    PANES_COLUMNS = 60, /* the same, for a few chosen panes */
    PANES_LINES = 9,
    OUTLINED_COLUMNS = 24,
    OUTLINED_LINES = 5,
};

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

/* These cut a box off `rest`, which keeps the line between them. */
static rect cut_left(rect *rest, int width)
{
    rect box = {rest->x, rest->y, width, rest->height};
    rest->x += width - 1;
    rest->width -= width - 1;
    return box;
}

static rect cut_top(rect *rest, int height)
{
    rect box = {rest->x, rest->y, rest->width, height};
    rest->y += height - 1;
    rest->height -= height - 1;
    return box;
}

layout layout_frame(int width, int height)
{
    int keys = height >= 3;
    int heading = height >= 8;
    int explanation = height >= 18 ? 2 : height >= 5;
    layout plan = {
        .heading = {0, 0, width, heading},
        .body = {0, heading, width, height - heading - explanation - keys},
        .explanation = {1, height - keys - explanation, width - 1, explanation},
        .keys = {0, height - keys, width, keys},
    };
    plan.outlined = width >= OUTLINED_COLUMNS && plan.body.height >= OUTLINED_LINES;
    for (place each = 0; each < PLACE_COUNT; each++)
        plan.host[each] = each;
    return plan;
}

/* Bits goes below the others, which share the width. */
static void divide_panes(layout *plan, rect rest, unsigned only)
{
    if (only >> PLACE_LIST & 1 && only != 1U << PLACE_LIST)
        plan->boxes[PLACE_LIST] = cut_left(&rest, clamp(rest.width * 28 / 100, 24, 64));
    unsigned above = only & ~(1U << PLACE_BITS | (only == 1U << PLACE_LIST ? 0 : 1U << PLACE_LIST));
    /* Rows need the whole width of a narrow screen. */
    if (above >> PLACE_ROWS & 1 && above != 1U << PLACE_ROWS && rest.width < WIDE_COLUMNS &&
        rest.height >= 19) {
        plan->boxes[PLACE_ROWS] = cut_top(&rest, rest.height * 3 / 10);
        above &= ~(1U << PLACE_ROWS);
    }
    if (only >> PLACE_BITS & 1) {
        int bits = clamp(rest.height * 45 / 100 / 3, 1, 6) * 3;
        rect upper = above ? cut_top(&rest, rest.height - bits - 1) : rest;
        plan->boxes[PLACE_BITS] = rest;
        rest = upper;
    }
    for (; above; above &= above - 1)
        plan->boxes[__builtin_ctz(above)] =
            cut_left(&rest, (rest.width - 1) / __builtin_popcount(above) + 1);
}

/* The picture comes first. Rows and bits get what it can spare, and are otherwise its tabs. */
static void divide_collector(layout *plan, rect rest, unsigned only)
{
    enum {
        PICTURE_COLUMNS = 84,
        SIDE_COLUMNS = 56,
        PICTURE_LINES = 19,
        ROW_LINES = 7,
        BIT_LINES = 5
    };
    bool rows = only >> PLACE_ROWS & 1, bits = only >> PLACE_BITS & 1;
    for (place each = 0; each < PLACE_PAGE; each++)
        plan->host[each] = PLACE_COLLECTOR;
    if ((rows || bits) && rest.width >= PICTURE_COLUMNS + SIDE_COLUMNS) {
        plan->boxes[PLACE_COLLECTOR] = cut_left(&rest, PICTURE_COLUMNS);
        if (rows)
            plan->boxes[PLACE_ROWS] = bits ? cut_top(&rest, rest.height * 2 / 5) : rest;
        if (bits)
            plan->boxes[PLACE_BITS] = rest;
    } else {
        int spare = rest.height - PICTURE_LINES;
        if (rows && spare >= ROW_LINES + (bits ? BIT_LINES - 2 : 0))
            plan->boxes[PLACE_ROWS] = cut_top(&rest, ROW_LINES);
        spare = rest.height - PICTURE_LINES;
        bool fits = bits && spare >= BIT_LINES - 1;
        int lines = clamp(spare / 2 / 3, 1, 4) * 3 + 1;
        plan->boxes[PLACE_COLLECTOR] = fits ? cut_top(&rest, rest.height - lines) : rest;
        if (fits)
            plan->boxes[PLACE_BITS] = rest;
    }
    if (plan->boxes[PLACE_ROWS].height)
        plan->host[PLACE_ROWS] = plan->host[PLACE_CODE] = PLACE_ROWS;
    if (plan->boxes[PLACE_BITS].height)
        plan->host[PLACE_BITS] = PLACE_BITS;
}

bool layout_has_code_beside(int width, layout_request request)
{
    return width >= SIDE_BY_SIDE_COLUMNS && !request.only;
}

static bool is_below_rows(place where)
{
    return where == PLACE_TABLES || where == PLACE_FRAME || where == PLACE_BITS;
}

static int list_width(int width, layout_request request)
{
    if (request.focus != PLACE_LIST)
        return clamp(width * 25 / 100, 24, 44);
    if (layout_has_code_beside(width, request))
        return clamp(width - 106, 48, 68);
    return clamp(width * (width < WIDE_COLUMNS ? 52 : 40) / 100, 24, 64);
}

/* The height of the box of rows, which leaves `least_below` lines to the rest. */
static int rows_height(int height, layout_request request, int least_below)
{
    enum { OUTLINE = 2 };
    int wanted = request.row_lines + OUTLINE, usual = height * 36 / 100;
    if (is_below_rows(request.focus))
        return clamp(wanted, 5, usual);
    bool focused =
        request.focus == PLACE_ROWS || request.focus == PLACE_CODE || request.follows_path;
    return clamp(wanted, usual, focused ? height - least_below : height * 52 / 100);
}

static void divide_rows(layout *plan, rect rows, int width, layout_request request)
{
    if (!layout_has_code_beside(width, request)) {
        plan->host[PLACE_CODE] = PLACE_ROWS;
        plan->boxes[PLACE_ROWS] = rows;
        return;
    }
    int share = request.follows_path ? 40 : request.focus == PLACE_CODE ? 45 : 55;
    plan->boxes[PLACE_ROWS] = cut_left(&rows, rows.width * share / 100);
    plan->boxes[PLACE_CODE] = rows;
}

/* Tables and the frame side by side, above Bits. */
static void divide_below(layout *plan, rect rest, place focus)
{
    int bits = focus == PLACE_BITS ? 64 : is_below_rows(focus) ? 38 : 46;
    rect middle = cut_top(&rest, rest.height - rest.height * bits / 100);
    plan->boxes[PLACE_BITS] = rest;
    plan->boxes[PLACE_TABLES] =
        cut_left(&middle, middle.width - clamp(middle.width * 48 / 100, 41, 74));
    plan->boxes[PLACE_FRAME] = middle;
}

static bool is_wide(rect body)
{
    return body.width >= WIDE_COLUMNS && body.height >= WIDE_LINES;
}

static void divide_all(layout *plan, rect rest, layout_request request)
{
    int width = rest.width;
    bool wide = is_wide(rest);
    if (request.result_lines) {
        int most = request.follows_path             ? rest.height / 5
                   : request.focus == PLACE_RESULTS ? rest.height * 3 / 10
                                                    : rest.height / 6;
        plan->boxes[PLACE_RESULTS] = cut_top(&rest, clamp(request.result_lines, 1, most) + 2);
    }
    if (request.follows_path && !wide) {
        for (place each = 0; each < PLACE_RESULTS; each++)
            plan->host[each] = PLACE_CODE;
        plan->boxes[PLACE_CODE] = rest;
        return;
    }
    wide &= !request.follows_path || rest.height >= PATH_LINES;
    if (layout_has_code_beside(width, request) && request.row_lines < rest.height * 45 / 100)
        request.row_lines = request.focus == PLACE_CODE || request.follows_path
                                ? rest.height
                                : rest.height * 45 / 100;
    int height = rows_height(rest.height, request, wide ? 13 : request.follows_path ? 7 : 6);
    rect rows;
    /* A row of bits needs the whole width of a narrow screen. */
    if (!wide && is_below_rows(request.focus)) {
        rows = cut_top(&rest, height);
        plan->boxes[PLACE_LIST] = cut_left(&rows, list_width(width, request));
    } else {
        plan->boxes[PLACE_LIST] = cut_left(&rest, list_width(width, request));
        rows = cut_top(&rest, height);
    }
    divide_rows(plan, rows, width, request);
    if (wide) {
        divide_below(plan, rest, request.focus);
    } else {
        plan->host[PLACE_FRAME] = plan->host[PLACE_BITS] = PLACE_TABLES;
        plan->boxes[PLACE_TABLES] = rest;
    }
}

layout layout_divide(int width, int height, layout_request request)
{
    layout plan = layout_frame(width, height);
    rect rest = plan.body;
    if (request.focus != PLACE_PAGE) {
        plan.banner = (rect){1, rest.y, width - 2, clamp(request.banner_lines, 0, rest.height)};
        rest.y += plan.banner.height;
        rest.height -= plan.banner.height;
        plan.outlined &= rest.height >= OUTLINED_LINES;
    }
    if (request.zoomed || request.focus == PLACE_PAGE ||
        (request.only && request.follows_path && !is_wide(rest)) ||
        width < (request.only ? PANES_COLUMNS : SPLIT_COLUMNS) ||
        rest.height < (request.only ? PANES_LINES : SPLIT_LINES)) {
        for (place each = 0; request.focus != PLACE_PAGE && each < PLACE_PAGE; each++)
            plan.host[each] = request.focus;
        plan.boxes[request.focus] = rest;
        return plan;
    }

    if (!request.only) {
        divide_all(&plan, rest, request);
        return plan;
    }
    unsigned code = request.only & 1U << PLACE_CODE;
    plan.host[PLACE_CODE] = PLACE_ROWS;
    unsigned only = (request.only & ~code) | (code ? 1U << PLACE_ROWS : 0);
    (only >> PLACE_COLLECTOR & 1 ? divide_collector : divide_panes)(&plan, rest, only);
    return plan;
}

rect layout_inside(const layout *plan, rect box)
{
    if (plan->outlined)
        return (rect){box.x + 1, box.y + 1, box.width - 2, box.height - 2};
    int title = box.height > 1;
    return (rect){box.x, box.y + title, box.width, box.height - title};
}
