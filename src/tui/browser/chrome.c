/* Everything around the panes: the heading, outlines and titles, the explanation and the keys. */
#include <inttypes.h>
#include <string.h>

#include "output/text.h"
#include "output/words.h"
#include "tui/browser/state.h"
#include "tui/panes/paint.h"

static void describe_position(strbuf *words, const view_state *view)
{
    if (view->at.has_pc)
        strbuf_add(words, " +0x%" PRIx64, view->at.pc);
    const smv_row *row = view->at.row == SMV_NONE ? NULL : &view->meaning->rows[view->at.row];
    const char *source = smv_function_source(view->file, view->at.function);
    if (row && row->source)
        source = row->source;
    if (*source)
        strbuf_add(words, " · %.60s", words_base_name(source));
    if (*source && row && row->line)
        strbuf_add(words, ":%" PRIu32, row->line);
}

static void draw_heading(pen p, const browser *b)
{
    const view_state *view = &b->view;
    char about[128];
    char position[128];
    if (b->mode->heading) {
        pen_format(&p, STYLE_BOLD, " %s", b->mode->heading);
        return;
    }
    strbuf words = STRBUF(about);
    words_part(&words, view->part);
    uint32_t module = smv_function_module(view->file, view->at.function);
    uint32_t count = smv_module_at(view->file, module)->function_count;
    if (pen_room(&p) >= 110)
        strbuf_add(&words, " · %" PRIu32 " function%s", count, plural(count));
    words = STRBUF(position);
    describe_position(&words, view);

    pen_text(&p, INK_PLAIN, " ");
    char title[256];
    bool several = smv_module_count(view->file) > 1 || smv_module_at(view->file, 0)->added;
    words = STRBUF(title);
    if (several)
        words_module(&words, view->file, module);
    pen name = pen_take(&p, pen_room(&p) / (several ? 3 : 4));
    pen_name(&name, STYLE_BOLD, several ? title : words_base_name(view->path));
    p.x = name.x;
    if (pen_room(&p) >= canvas_width(about) + canvas_width(position) + 20)
        pen_format(&p, INK_FAINT, " · %s", about);
    pen_text(&p, INK_FAINT, " · ");
    if (b->focus == PANE_RESULTS && view->found.kind == RESULTS_ANSWERS &&
        results_at(&view->found, view->found.current).function == SMV_NONE) {
        pen_text(&p, INK_BAD, "not in this file; the panes stay as they were");
        return;
    }
    name = pen_take(&p, pen_room(&p) - canvas_width(position) - 1);
    pen_name(&name, INK_PLAIN, view_name(view, view->at.function));
    p.x = name.x;
    pen_text(&p, INK_PLAIN, position);
}

typedef enum { FULL_TITLES, SHORT_TITLES, NUMBERS_BEHIND, FRONT_ONLY } brevity;

static const char *tab_text(char text[48], pane_id id, bool front, brevity level)
{
    const pane *shown = panes[id];
    const char *title =
        level > FULL_TITLES && shown->short_title ? shown->short_title : shown->title;
    if (!shown->key)
        snprintf(text, !front && level == FRONT_ONLY ? 1 : 48, " %s ", title);
    else if (front || level < NUMBERS_BEHIND)
        snprintf(text, 48, " %c %s ", shown->key,
                 front && level == NUMBERS_BEHIND ? shown->title : title);
    else
        snprintf(text, level == FRONT_ONLY ? 1 : 48, " %c ", shown->key);
    return text;
}

static bool is_tab(const browser *b, const layout *plan, pane_id id, pane_id front)
{
    return browser_offers(b, id) && plan->host[panes[id]->where] == plan->host[panes[front]->where];
}

static int tabs_width(const browser *b, const layout *plan, pane_id front, brevity level)
{
    int width = 0;
    char text[48];
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++)
        if (is_tab(b, plan, id, front))
            width += canvas_width(tab_text(text, id, id == front, level));
    return width;
}

static void draw_title(browser *b, const layout *plan, pen p, pane_id front)
{
    char status[128];
    strbuf words = STRBUF(status);
    pane_turn turn = browser_turn(b, front);
    if (panes[front]->status)
        panes[front]->status(&turn, &words);
    if (plan->outlined) {
        p.x += 2;
        p.right -= 2;
    }
    brevity level = FULL_TITLES;
    while (level < FRONT_ONLY && tabs_width(b, plan, front, level) > pen_room(&p))
        level++;
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        if (!is_tab(b, plan, id, front))
            continue;
        char text[48];
        int start = p.x;
        style look = id == b->focus ? INK_ACCENT | STYLE_REVERSE | STYLE_BOLD
                     : id == front  ? STYLE_BOLD
                                    : INK_FAINT;
        pen_text(&p, look, tab_text(text, id, id == front, level));
        b->tabs[id] = (rect){start, p.y, p.x - start, 1};
    }
    int width = canvas_width(status) + 2;
    if (width >= pen_room(&p) && plan->outlined)
        p.right++;
    if (*status && width <= pen_room(&p)) {
        p.x = p.right - width;
        pen_format(&p, INK_FAINT, " %s ", status);
    }
}

static void explain_stray_pc(strbuf *words, const view_state *view)
{
    uint32_t next = row_from(view->meaning, view->at.pc);
    strbuf_add(words, "+0x%" PRIx64 " is not a safepoint.", view->at.pc);
    if (next > 0)
        strbuf_add(words, " The one before it is +0x%" PRIx64 ".",
                   view->meaning->rows[next - 1].offset);
    if (next < view->meaning->row_count)
        strbuf_add(words, " The one after it is +0x%" PRIx64 ".", view->meaning->rows[next].offset);
}

static style explain_selection(strbuf *words, const view_state *view)
{
    const smv_error *error = smv_map_error(view->map);
    const smv_field *field =
        view->at.field == SMV_NONE ? NULL : smv_map_field(view->map, view->at.field);
    bool at_fault =
        error && (field ? field->leaf && error->bit - field->bit < field->width : !view->at.has_pc);
    if (at_fault) {
        strbuf_add(words, "%s", error->message);
        return INK_BAD;
    }
    if (field) {
        smv_description description;
        char name[SMV_LOCATION_TEXT];
        smv_map_describe(view->map, view->at.field, &description);
        if (view->at.has_location && field->leaf && field->row == SMV_NONE)
            strbuf_add(words, "%s is named by bit %" PRIu32 " · ",
                       smv_location_text(view->arch, view->at.location, name), view->at.bit);
        if (view_has_read(view, view->at.field))
            strbuf_add(words, "%s", description.explanation);
        else
            strbuf_add(words,
                       "%s: %" PRIu32 " bits from bit %" PRIu32 " = %" PRIu64
                       " → an entry that has not been read yet",
                       description.label, field->width, field->bit, field->value);
    } else if (view->at.has_pc) {
        explain_stray_pc(words, view);
    }
    return INK_PLAIN;
}

static void draw_explanation(browser *b, canvas *sheet, rect area)
{
    char text[2048];
    strbuf words = STRBUF(text);
    pane_turn turn = browser_turn(b, b->focus);
    style look = INK_PLAIN;
    if (*b->notice) {
        strbuf_add(&words, "%s", b->notice);
        look = b->notice_style;
    } else if (b->asking) {
        strbuf_add(&words, "%s", b->asking->help);
        look = INK_FAINT;
    } else if (b->view.overlay->hides_answers) {
        return;
    } else if (panes[b->focus]->explain) {
        panes[b->focus]->explain(&turn, &words);
    }
    if (!*text && !browser_is_on_page(b))
        look = explain_selection(&words, &b->view);
    canvas_paragraph(sheet, area, look, text);
}

static void draw_keys(browser *b, pen p)
{
    const pane *focused = panes[b->focus];
    pane_turn turn = browser_turn(b, b->focus);
    bool page = focused->where == PLACE_PAGE;
    bool filtered = *catalog_filter_text(b->view.functions);
    const key_hint hints[] = {
        {"↑↓", page                    ? "scroll"
               : b->focus == PANE_BITS ? "line, or out"
                                       : "move"},
        {text_is_unicode() ? "←→" : "← →", focused->across},
        {"→", focused->hint ? focused->hint(&turn) : NULL},
        {"←", focused->across || b->focus == PANE_FUNCTIONS ? NULL : "back"},
        {"Esc", focused->across                          ? "back"
                : b->focus == PANE_FUNCTIONS && filtered ? "unfilter"
                                                         : NULL},
        {"n", browser_offers(b, PANE_RESULTS) && b->focus != PANE_RESULTS ? "next result" : NULL},
        {"/", page || !browser_offers(b, PANE_FUNCTIONS) ? NULL : "filter"},
        {":", page || !browser_has_all_panes(b) ? NULL : "go to"},
        {"Tab", page ? NULL : "pane"},
        {"z", page        ? NULL
              : b->zoomed ? "unzoom"
                          : "zoom"},
        {"s", b->focus == PANE_FUNCTIONS ? "sort" : NULL},
        {"t", b->focus == PANE_FUNCTIONS ? "group" : NULL},
        {"b", b->focus == PANE_BITS ? "bit order" : NULL},
        {"f", b->focus == PANE_FRAME ? "addresses" : NULL},
        {"d", b->focus == PANE_BITS || b->focus == PANE_TABLES ? "step" : NULL},
        {"y", page ? NULL : "copy"},
        {"?", page ? NULL : "help"},
        {"q", page || b->nested ? "close" : "quit"},
    };
    paint_hints(p, hints, sizeof hints / sizeof *hints, 2);
}

static void draw_last_line(browser *b, pen p)
{
    char status[64];
    strbuf words = STRBUF(status);
    jobs_describe(&b->view.jobs, &words);
    const smv_error *failure = *status ? NULL : smv_file_failure(b->view.file);
    if (failure)
        strbuf_add(&words, " names left out: %s ",
                   failure->status == SMV_NO_MEMORY ? "out of memory" : "past their limit");
    pen rest = pen_take(&p, pen_room(&p) - canvas_width(status));
    pen_text(&p, (failure ? INK_BAD : INK_ACCENT) | STYLE_REVERSE, status);
    if (b->asking) {
        p.sheet->cursor_x = -1;
        prompt_draw(&b->line, rest);
    } else if (b->mode->hints && !browser_is_on_page(b)) {
        paint_hints(rest, b->mode->hints, b->mode->hint_count, 2);
    } else {
        draw_keys(b, rest);
    }
}

void browser_draw(void *self, canvas *sheet)
{
    browser *b = self;
    b->width = sheet->width;
    b->height = sheet->height;
    memset(b->tabs, 0, sizeof b->tabs);
    layout plan = browser_layout(b);
    draw_heading(pen_at(sheet, plan.heading, 0), b);
    if (plan.banner.height)
        b->mode->banner(b->mode->owner, sheet, plan.banner);
    if (plan.outlined)
        canvas_outline(sheet, plan.boxes, PLACE_COUNT);
    for (place where = 0; where < PLACE_COUNT; where++) {
        pane_id front = browser_front(b, &plan, where);
        if (front == PANE_NONE || plan.boxes[where].height == 0)
            continue;
        pane_turn turn = browser_turn(b, front);
        if (view_is_ready(&b->view) || panes[front]->spans_functions)
            panes[front]->draw(&turn, sheet);
        else
            paint_remark(sheet, turn.area, INK_FAINT,
                         job_is_live(&b->view.decoding) ? "Decoding…"
                                                        : "Stopped. Any key goes on.");
        if (turn.area.y > plan.boxes[where].y)
            draw_title(b, &plan, pen_at(sheet, plan.boxes[where], 0), front);
    }
    draw_explanation(b, sheet, plan.explanation);
    draw_last_line(b, pen_at(sheet, plan.keys, 0));
}
