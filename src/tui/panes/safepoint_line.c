#include "tui/panes/safepoint_line.h"

#include <inttypes.h>
#include <string.h>

#include "tui/panes/uses.h"

const char *safepoint_inlined_from(const smv_meaning *meaning, uint32_t row)
{
    const smv_row *safepoint = &meaning->rows[row];
    for (uint32_t i = 0; i < safepoint->note_count; i++) {
        const smv_note *note = &meaning->notes[safepoint->first_note + i];
        if (note->text && strcmp(note->name, "inlined") == 0)
            return note->text;
    }
    return safepoint->source ? "" : NULL;
}

static bool has_read_line(const view_state *view, uint32_t row)
{
    uint32_t first = view_unread_from(view) == SMV_NONE ? SMV_NONE : row_field(view->map, row);
    for (uint32_t i = first; first != SMV_NONE && i < smv_map_field(view->map, first)->end; i++)
        if (smv_map_field(view->map, i)->group == SMV_GROUP_LINES)
            return view_has_read(view, i);
    return true;
}

static void draw_callee(pen p, view_state *view, uint32_t row)
{
    char text[SMV_MAX_NAME];
    row_call call = view_call(view, row, text);
    if (call.callee)
        pen_brief_name(&p, INK_PLAIN, call.callee, call.package_length, call.in_same_package);
    else if (view->meaning->rows[row].kind != SMV_ROW_CALL)
        pen_format(&p, INK_FAINT, "(%s)", smv_row_kind_name(view->meaning->rows[row].kind));
    else if (call.known)
        pen_text(&p, INK_FAINT, call.is_call ? "(indirect)" : "(no call)");
}

void safepoint_put_head(pen *p, view_state *view, uint32_t row, safepoint_columns end)
{
    const smv_row *safepoint = &view->meaning->rows[row];
    bool marked = links_mark_row(view->map, &view->at, row);
    paint_gutter(p, row == view->at.row, marked);
    pen_format(p, paint_group(SMV_GROUP_ROWS) | (marked ? STYLE_POINTED_AT : 0U), "%s",
               spell_offset(view_speller(view), safepoint->offset).text);
    p->x++;
    pen_skip_to(p, end.offset);
    if (safepoint->line && has_read_line(view, row))
        pen_format(p, paint_group(SMV_GROUP_LINES), "%*" PRIu32 "%s", SAFEPOINT_LINE_WIDTH - 2,
                   safepoint->line, safepoint_inlined_from(view->meaning, row) ? "* " : " ");
    pen_skip_to(p, end.line);
    if (end.callee > end.line)
        draw_callee(pen_take(p, end.callee - 1 - (p->x - p->left)), view, row);
    pen_skip_to(p, end.callee);
    uint32_t roots = uses_root_count(view, row);
    pen_format(p, roots ? STYLE_BOLD : INK_FAINT, "%*" PRIu32 " ", end.count - end.callee - 1,
               roots);
}

/* The file of an inlined line is named where it changes, and its folder not at all. */
static void draw_notes(pen *p, const view_state *view, uint32_t row)
{
    const smv_row *safepoint = &view->meaning->rows[row];
    char notes[256], text[256];
    strbuf words = STRBUF(notes);
    words_notes(&words, view->meaning, row);
    const char *rest = notes;
    if (safepoint->source) {
        size_t path = strlen("in ") + strlen(safepoint->source);
        rest += path < words.length ? path + strlen("; ") : words.length;
    }
    const char *before = row ? safepoint[-1].source : NULL;
    if (safepoint->source && (!before || strcmp(before, safepoint->source) != 0) && pen_room(p) > 8)
        pen_format(p, INK_FAINT, " *%s ", words_base_name(safepoint->source));
    words = STRBUF(text);
    spell_text(view_speller(view), rest, &words);
    if (canvas_width(text) < pen_room(p))
        pen_format(p, INK_FAINT, " %s", text);
}

void safepoint_put(pen *p, view_state *view, uint32_t row, safepoint_columns end, bool or_changes)
{
    safepoint_put_head(p, view, row, end);
    if (view->meaning->rows[row].ignored)
        pen_text(p, INK_FAINT, "holds nothing");
    else
        uses_paint(p, view, row, or_changes && row != view->at.row);
    draw_notes(p, view, row);
}
