#include "tui/panes/paint.h"

#include "output/text.h"
#include "output/words.h"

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

static void paint_use(pen *p, smv_arch arch, const smv_frame *frame, const smv_use *use,
                      style extra)
{
    char text[WORDS_USE];
    style look =
        use->role == SMV_DERIVED ? paint_group(SMV_GROUP_DERIVED) : paint_location_ink(use->at);
    pen_text(p, look | extra, words_use(arch, frame, use, text));
}

static bool is_read(const view_state *view, uint32_t row, const smv_use *use)
{
    return use->bit < view_unread_from(view) &&
           (use->role != SMV_DERIVED || view_has_read(view, row_field(view->map, row)));
}

/* In ASCII a symbol is a letter or the like, and would fuse with the name. */
const char *paint_role_gap(void)
{
    return text_is_unicode() ? "" : ":";
}

static void paint_listed_use(pen *p, const view_state *view, const smv_use *use, bool with_symbol)
{
    if (with_symbol && use->role != SMV_ROOT)
        pen_format(p, INK_PLAIN, "%s%s", paint_roles(1U << use->role), paint_role_gap());
    bool selected = view->at.has_location && smv_location_compare(use->at, view->at.location) == 0;
    paint_use(p, view->arch, &view->meaning->frame, use, selected ? STYLE_POINTED_AT : 0U);
}

void paint_uses(pen *p, const view_state *view, uint32_t row, unsigned roles)
{
    const char *gap = "";
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row) && p->x <= p->right; i++) {
        smv_use use;
        if (!smv_row_use(view->meaning, row, i, &use) || !(roles >> use.role & 1) ||
            !is_read(view, row, &use))
            continue;
        pen_text(p, INK_PLAIN, gap);
        paint_listed_use(p, view, &use, roles & (roles - 1));
        gap = use.role == SMV_DERIVED ? "  " : " ";
    }
}

int paint_uses_wrapped(canvas *sheet, rect area, const view_state *view, uint32_t row)
{
    int line = 0, x = 0;
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row) && x <= area.width + 1; i++) {
        smv_use use;
        char text[WORDS_USE];
        if (!smv_row_use(view->meaning, row, i, &use) || !is_read(view, row, &use))
            continue;
        int width = canvas_width(words_use(view->arch, &view->meaning->frame, &use, text)) +
                    (use.role == SMV_ROOT ? 0 : 1 + canvas_width(paint_role_gap()));
        if (x && x + width > area.width && line + 1 < area.height) {
            line++;
            x = 0;
        }
        if (sheet) {
            pen p = pen_at(sheet, area, line);
            pen_skip_to(&p, x);
            paint_listed_use(&p, view, &use, true);
        }
        x += width + 1;
    }
    return line + 1;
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
