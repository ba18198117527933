/* Everything around the panes: the heading, the outlines, the explanation and the keys. */
#include <inttypes.h>
#include <string.h>

#include "output/text.h"
#include "output/words.h"
#include "tui/browser/state.h"
#include "tui/panes/paint.h"

static void describe_position(strbuf *words, const view_state *view)
{
    if (view->at.has_pc)
        strbuf_add(words, " %s", spell_offset(view_speller(view), view->at.pc).text);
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
    pen_path(&name, STYLE_BOLD, several ? title : words_base_name(view->path));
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
        smv_map_describe(view->map, view->at.field, &description);
        if (view->at.has_location && field->leaf && field->row == SMV_NONE)
            strbuf_add(words, "%s is named by bit %" PRIu32 " · ",
                       spell_location(view_speller(view), view->at.location).text, view->at.bit);
        if (view_has_read(view, view->at.field))
            strbuf_add(words, "%s", description.explanation);
        else
            strbuf_add(words,
                       "%s: %" PRIu32 " bits from bit %" PRIu32 " = %" PRIu64
                       " → an entry that has not been read yet",
                       description.label, field->width, field->bit, field->value);
    } else if (view->at.has_pc && view->at.row == SMV_NONE) {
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
    char respelled[sizeof text];
    words = STRBUF(respelled);
    /* The prompt's examples are for typing, so they stay as they are. */
    if (b->asking && !*b->notice)
        strbuf_put(&words, text);
    else if (b->focus == PANE_TABLES || b->focus == PANE_BITS)
        spell_derivation(view_speller(&b->view), text, &words);
    else
        spell_text(view_speller(&b->view), text, &words);
    canvas_paragraph(sheet, area, look, respelled);
}

static key_hint own_hint(const pane *focused, const pane_turn *turn, const pane_key *own)
{
    action what = keys_action(*own->keys);
    if (what == ACTION_SANDBOX && turn->view->part && !turn->view->part->editable)
        return (key_hint){own->keys, NULL};
    return (key_hint){own->keys, focused->sort_hint && what == ACTION_SORT
                                     ? focused->sort_hint(turn)
                                     : own->hint};
}

/* In the order of their worth, as those that do not fit are left out. */
static void draw_keys(browser *b, pen p)
{
    enum { FIRST_OWN_KEYS = 2, MAX_HINTS = 32 };
    const pane *focused = panes[b->focus];
    pane_turn turn = browser_turn(b, b->focus);
    bool on_page = browser_is_on_page(b), whole = browser_has_all_panes(b);
    bool in_list = b->focus == PANE_FUNCTIONS, filtered = *catalog_filter_text(b->view.functions);
    bool results_wait = browser_offers(b, PANE_RESULTS) && b->focus != PANE_RESULTS;
    key_hint hints[MAX_HINTS] = {
        {"↑↓", on_page                 ? "scroll"
               : b->focus == PANE_BITS ? "line"
                                       : "move"},
        {text_is_unicode() ? "←→" : "← →", focused->across},
        {"→", focused->hint ? focused->hint(&turn) : NULL},
        {"←", focused->across || in_list ? NULL : "back"},
        {"Esc", focused->across       ? "back"
                : in_list && filtered ? "unfilter"
                                      : NULL},
        {"n", *b->seeking.text           ? "next match"
              : results_wait && !on_page ? "next result"
                                         : NULL},
    };
    const key_hint everywhere[] = {
        {"/", focused->lines ? "search" : "filter"},
        {":", on_page || !whole ? NULL : "go to"},
    };
    const key_hint last[] = {
        {"Tab", on_page ? NULL : "pane"}, {"z", on_page ? NULL : b->zoomed ? "unzoom" : "zoom"},
        {"#", on_page ? NULL : "radix"},  {"y", on_page ? NULL : "copy"},
        {"?", on_page ? NULL : "help"},   {"q", on_page || b->nested ? "close" : "quit"},
    };
    size_t count = 0;
    while (hints[count].keys)
        count++;
    const pane_key *own = focused->keys;
    for (int i = 0; !in_list && own && own->hint && i < FIRST_OWN_KEYS; i++, own++)
        hints[count++] = own_hint(focused, &turn, own);
    for (size_t i = 0; i < COUNT_OF(everywhere); i++)
        hints[count++] = everywhere[i];
    for (; own && own->hint && whole; own++)
        hints[count++] = own_hint(focused, &turn, own);
    for (size_t i = 0; i < COUNT_OF(last); i++)
        hints[count++] = last[i];
    paint_hints(p, hints, count, 2);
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
        turn.window->above = turn.window->below = 0;
        if (view_is_ready(&b->view) || panes[front]->spans_functions)
            panes[front]->draw(&turn, sheet);
        else
            paint_remark(sheet, turn.area, INK_FAINT,
                         job_is_live(&b->view.decoding) ? "Decoding…"
                                                        : "Stopped. Any key goes on.");
        if (front == b->focus)
            canvas_mark(sheet, turn.area, b->seeking.text,
                        INK_FOUND | STYLE_REVERSE | STYLE_UNDERLINE);
        browser_draw_title(b, sheet, &plan, where);
    }
    draw_explanation(b, sheet, plan.explanation);
    draw_last_line(b, pen_at(sheet, plan.keys, 0));
}
