#include "tui/panes/paint.h"

#include "output/text.h"

void paint_scroll(uint32_t *top, uint32_t cursor, uint32_t count, int height)
{
    int64_t lines = height > 1 ? height : 1;
    int64_t margin = lines >= 9 ? 2 : lines >= 4;
    int64_t first = *top;
    if (cursor != SMV_NONE) {
        /* After a jump, the middle shows the most on both sides. */
        if (cursor < first - lines || cursor >= first + 2 * lines)
            first = cursor - lines / 2;
        if (first > cursor - margin)
            first = cursor - margin;
        if (first < cursor + margin + 1 - lines)
            first = cursor + margin + 1 - lines;
    }
    if (first > count - lines)
        first = count - lines;
    *top = first < 0 ? 0 : (uint32_t)first;
}

void paint_gutter(pen *p, bool cursor, bool marked)
{
    pen gutter = pen_take(p, GUTTER);
    pen_text(&gutter, INK_ACCENT, cursor ? "▶" : " ");
    pen_text(&gutter, INK_ACCENT, marked ? "•" : " ");
}

void paint_cursor(const pen *p, bool focused)
{
    pen_restyle(p, focused ? INK_ACCENT | STYLE_REVERSE : STYLE_BOLD);
}

void paint_title(pen *p, const char *title, bool sorted, bool descending)
{
    pen_format(p, sorted ? INK_PLAIN : INK_FAINT, "%s%s", title,
               !sorted      ? ""
               : descending ? "▼"
                            : "▲");
}

style paint_group(smv_group group)
{
    return INK_GROUP + group;
}

style paint_location_ink(smv_location location)
{
    return paint_group(location.place == SMV_IN_REGISTER ? SMV_GROUP_REGISTERS : SMV_GROUP_SLOTS);
}

const char *paint_roles(unsigned roles)
{
    if (roles & (roles - 1))
        return "◇";
    return roles ? smv_role_about((smv_role)__builtin_ctz(roles))->symbol : "·";
}

/* In ASCII a symbol is a letter or the like, and would fuse with the name. */
const char *paint_role_gap(void)
{
    return text_is_unicode() ? "" : ":";
}

static int hint_width(key_hint hint)
{
    return hint.does ? canvas_width(hint.keys) + canvas_width(hint.does) + 3 : 0;
}

void paint_hints(pen p, const key_hint *hints, size_t count, size_t kept)
{
    int reserved = 0;
    for (size_t i = count - kept; i < count; i++)
        reserved += hint_width(hints[i]);
    for (size_t i = 0; i < count; i++) {
        bool fits = hint_width(hints[i]) + reserved <= pen_room(&p) + 1;
        if (hints[i].does && (fits || i >= count - kept)) {
            pen_format(&p, INK_ACCENT | STYLE_BOLD, " %s", hints[i].keys);
            pen_format(&p, INK_FAINT, " %s ", hints[i].does);
        }
    }
}

void paint_remark(canvas *sheet, rect area, style look, const char *text)
{
    rect inside = {area.x + GUTTER, area.y, area.width - GUTTER, area.height};
    canvas_paragraph(sheet, inside.width > GUTTER ? inside : area, look, text);
}

bool paint_absence(canvas *sheet, rect area, const view_state *view, bool needs_rows)
{
    const smv_error *error = smv_map_error(view->map);
    bool empty = needs_rows ? view->meaning->row_count == 0 : smv_map_size(view->map) == 0;
    if (!smv_function_has_map(view->file, view->at.function))
        paint_remark(sheet, area, INK_FAINT, "This function has no map.");
    else if (empty && error)
        paint_remark(sheet, area, INK_BAD, error->message);
    else if (empty)
        paint_remark(sheet, area, INK_FAINT,
                     needs_rows ? "This function's map has no safepoints." : "There are no bits.");
    return empty;
}
