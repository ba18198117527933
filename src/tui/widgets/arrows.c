#include "tui/widgets/arrows.h"

#include <stdlib.h>

enum { MAX_LINES = 512, MAX_LANES = 8 };
enum { LIT = 16 }; /* beside the bits of canvas_junction() */

typedef struct {
    uint8_t lanes[MAX_LINES][MAX_LANES]; /* the innermost first */
    int height, width;
} arrow_grid;

static int compare_lengths(const void *left, const void *right)
{
    const line_arrow *a = left, *b = right;
    if (a->stands_out != b->stands_out)
        return a->stands_out ? -1 : 1;
    int64_t longer = llabs(a->to - a->from) - llabs(b->to - b->from);
    return longer ? (longer > 0) - (longer < 0) : (a->from > b->from) - (a->from < b->from);
}

static int clip(const arrow_grid *grid, int64_t line)
{
    return line < 0 ? 0 : line >= grid->height ? grid->height - 1 : (int)line;
}

static bool is_free(const arrow_grid *grid, int lane, int64_t low, int64_t high)
{
    for (int y = clip(grid, low); y <= clip(grid, high); y++)
        if (grid->lanes[y][lane] & (LINE_UP | LINE_DOWN))
            return false;
    return true;
}

/* False if no lane is free. */
static bool lay(arrow_grid *grid, line_arrow arrow)
{
    int64_t low = arrow.from < arrow.to ? arrow.from : arrow.to, high = arrow.from + arrow.to - low;
    unsigned lit = arrow.stands_out ? LIT : 0U;
    int lane = 0;
    while (lane < grid->width && !is_free(grid, lane, low, high))
        lane++;
    for (int y = clip(grid, low); lane < grid->width && y <= clip(grid, high); y++) {
        bool end = y == low || y == high;
        grid->lanes[y][lane] |= (uint8_t)(lit | (y > low ? LINE_UP : 0U) |
                                          (y < high ? LINE_DOWN : 0U) | (end ? LINE_RIGHT : 0U));
        for (int inner = 0; end && inner < lane; inner++)
            grid->lanes[y][inner] |= (uint8_t)(lit | LINE_LEFT | LINE_RIGHT);
    }
    return lane < grid->width;
}

static void put(canvas *sheet, rect area, int column, int64_t line, bool lit, const char *shape)
{
    if (line < 0 || line >= area.height)
        return;
    pen p = pen_at(sheet, area, (int)line);
    pen_skip_to(&p, column);
    pen_text(&p, lit ? INK_ACCENT | STYLE_BOLD : INK_FAINT, shape);
}

void arrows_draw(canvas *sheet, rect area, line_arrow *arrows, size_t count)
{
    arrow_grid grid = {.height = area.height < MAX_LINES ? area.height : MAX_LINES,
                       .width = area.width - 1 < MAX_LANES ? area.width - 1 : MAX_LANES};
    if (grid.height < 1 || grid.width < 0 || !count)
        return;
    qsort(arrows, count, sizeof *arrows, compare_lengths);
    for (const line_arrow *arrow = arrows; arrow < arrows + count; arrow++)
        put(sheet, area, area.width - 1, arrow->from, arrow->stands_out,
            lay(&grid, *arrow)        ? "─"
            : arrow->to > arrow->from ? "↓"
                                      : "↑");
    while (count--)
        put(sheet, area, area.width - 1, arrows[count].to, arrows[count].stands_out, "›");
    for (int y = 0; y < grid.height; y++)
        for (int lane = 0; lane < grid.width; lane++)
            put(sheet, area, area.width - 2 - lane, y, grid.lanes[y][lane] & LIT,
                canvas_junction(grid.lanes[y][lane] & (LIT - 1U)));
}
