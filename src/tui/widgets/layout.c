#include "tui/widgets/layout.h"

enum {
    WIDE_COLUMNS = 110, /* from this size on every place has its own box */
    WIDE_LINES = 28,    /* of the body */
    SPLIT_COLUMNS = 72, /* below this size one pane shows at a time */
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

void layout_compare(rect body, rect boxes[3])
{
    boxes[2] = body.width >= 160 ? cut_left(&body, body.width / 4)
                                 : cut_top(&body, body.height * 2 / 5 + 1);
    boxes[0] = cut_left(&body, body.width / 2 + 1);
    boxes[1] = body;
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
        width < (request.only ? PANES_COLUMNS : SPLIT_COLUMNS) ||
        rest.height < (request.only ? PANES_LINES : SPLIT_LINES)) {
        for (place each = 0; request.focus != PLACE_PAGE && each < PLACE_PAGE; each++)
            plan.host[each] = request.focus;
        plan.boxes[request.focus] = rest;
        return plan;
    }

    if (request.only) {
        divide_panes(&plan, rest, request.only);
        return plan;
    }
    bool wide = width >= WIDE_COLUMNS && rest.height >= WIDE_LINES;
    if (request.result_lines)
        plan.boxes[PLACE_RESULTS] =
            cut_top(&rest, clamp(request.result_lines, 1, rest.height / 5) + 2);
    /* On a narrow screen, names get room while they are being chosen. */
    int list_share = wide ? 28 : request.focus == PLACE_LIST && width < WIDE_COLUMNS ? 52 : 30;
    plan.boxes[PLACE_LIST] = cut_left(&rest, clamp(width * list_share / 100, 24, 64));
    int share = request.tall_rows ? (wide ? 48 : 58) : (wide ? 32 : 42);
    plan.boxes[PLACE_ROWS] = cut_top(&rest, rest.height * share / 100 + 1);
    if (wide) {
        /* Bits takes three lines for each line of bytes. */
        int bits = clamp(rest.height * 40 / 100 / 3, 1, 4) * 3;
        rect middle = cut_top(&rest, rest.height - bits - 1);
        plan.boxes[PLACE_BITS] = rest;
        rest = middle;
        plan.boxes[PLACE_TABLES] =
            cut_left(&rest, rest.width - clamp(rest.width * 48 / 100, 41, 74));
        plan.boxes[PLACE_FRAME] = rest;
    } else {
        plan.host[PLACE_FRAME] = plan.host[PLACE_BITS] = PLACE_TABLES;
        plan.boxes[PLACE_TABLES] = rest;
    }
    return plan;
}

rect layout_inside(const layout *plan, rect box)
{
    if (plan->outlined)
        return (rect){box.x + 1, box.y + 1, box.width - 2, box.height - 2};
    int title = box.height > 1;
    return (rect){box.x, box.y + title, box.width, box.height - title};
}
