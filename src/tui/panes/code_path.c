#include "tui/panes/code_path.h"

#include <inttypes.h>
#include <string.h>

#include "output/text.h"
#include "tui/panes/code_line.h"
#include "tui/panes/code_notes.h"
#include "tui/panes/paint.h"

enum { RAIL_WIDTH = 5, NUMBER_WIDTH = 3, TIGHT_COLUMNS = 70, MOST_TEXT = 1024 };

static void add_title(strbuf *words, const view_state *view)
{
    const evidence_path *path = &view->evidence;
    strbuf_put(words, path->title);
    /* Without a finding, the words are about the whole function. */
    if (path->kind == PATH_FINDING && !path->count)
        return;
    if (path->has_location || path->offset != SMV_NONE)
        strbuf_put(words, " ·");
    if (path->has_location)
        strbuf_add(words, " %s", spell_location(view_speller(view), path->location).text);
    if (path->offset != SMV_NONE)
        strbuf_add(words, " at %s", spell_offset(view_speller(view), path->offset).text);
    if (path->count > 1)
        strbuf_add(words, " · %" PRIu32 " of %" PRIu32, path->number + 1, path->count);
}

/* Lines are counted from the title. Without a sheet they are only counted. */
typedef struct {
    const pane_turn *turn;
    canvas *sheet;
    code_lines list;
    bool has_code;
    bool tight; /* a step's words stand beside its instruction, rather than above it */
    uint32_t line;
    uint32_t starts[SMV_MAX_EVIDENCE + 1]; /* of each step, and the end */
} path_writer;

static pen next_line(path_writer *w)
{
    int y = (int)w->line++ - (int)w->turn->window->top;
    return w->sheet ? pen_at(w->sheet, w->turn->area, y) : (pen){0};
}

static void write_words(path_writer *w)
{
    const view_state *view = w->turn->view;
    char text[MOST_TEXT];
    strbuf words = STRBUF(text);
    add_title(&words, view);
    pen p = next_line(w);
    pen_skip_to(&p, GUTTER);
    pen_text(&p, notes_verdict_ink(&view->evidence), text);
    words = STRBUF(text);
    spell_text(view_speller(view), view->evidence.text, &words);
    for (const char *rest = text; *rest; rest += *rest == ' ') {
        size_t length = (size_t)(canvas_line_end(rest, w->turn->area.width - GUTTER) - rest);
        length = length ? length : strlen(rest);
        p = next_line(w);
        pen_skip_to(&p, GUTTER);
        pen_format(&p, INK_PLAIN, "%.*s", (int)length, rest);
        rest += length;
    }
}

static pen next_code_line(path_writer *w, bool last_step)
{
    pen p = next_line(w);
    pen_skip_to(&p, GUTTER);
    pen_text(&p, INK_FAINT, last_step ? "" : "│");
    pen_skip_to(&p, GUTTER + (w->tight ? NUMBER_WIDTH : RAIL_WIDTH));
    return p;
}

static void put_instruction(pen *p, const path_writer *w, const smv_evidence *step)
{
    uint32_t instruction =
        w->has_code ? smv_code_holding(w->list.code, step->instruction) : SMV_NONE;
    if (strcmp(step->why, "entry") == 0)
        pen_text(p, INK_FAINT, "on entry to the function");
    else if (instruction == SMV_NONE)
        pen_text(p, INK_FAINT, spell_offset(view_speller(w->turn->view), step->instruction).text);
    else if (pen_room(p))
        code_put_instruction(p, &w->list, 0, instruction);
}

static void write_row(path_writer *w, const smv_evidence *step, bool last_step)
{
    const view_state *view = w->turn->view;
    const evidence_path *path = &view->evidence;
    pen p = next_code_line(w, last_step);
    uint32_t row = step->offset == path->offset && path->row < view->meaning->row_count
                       ? path->row
                       : row_holding(view->meaning, step->offset);
    if (row == SMV_NONE)
        code_put_missing_row(&p, &w->list, 0, step->offset);
    else if (pen_room(&p))
        code_put_safepoint(&p, &w->list, 0, row);
}

static void write_step(path_writer *w, uint32_t number)
{
    const view_state *view = w->turn->view;
    const evidence_path *path = &view->evidence;
    const smv_evidence *step = &path->steps[number];
    bool last = number + 1 == path->step_count, cursor = w->turn->focused && number == path->cursor;
    style look = notes_step_ink(path, step);
    char text[MOST_TEXT];
    strbuf words = STRBUF(text);
    spell_text(view_speller(view), step->text, &words);
    pen p = next_line(w);
    paint_gutter(&p, cursor, false);
    pen_format(&p, look, "%-*" PRIu32, NUMBER_WIDTH, number + 1);
    if (w->tight) {
        put_instruction(&p, w, step);
        notes_put_text(&p, look, text);
    } else {
        pen_text(&p, look, text);
        pen below = next_code_line(w, last);
        put_instruction(&below, w, step);
    }
    if (cursor)
        paint_cursor(&p, true);
    if (w->has_code && path_step_is_safepoint(step))
        write_row(w, step, last);
}

static path_writer write_path(const pane_turn *turn, canvas *sheet, bool tight)
{
    path_writer w = {turn, sheet, .tight = tight};
    uint32_t count = turn->view->evidence.step_count;
    w.has_code = code_lines_open(&w.list, turn->view);
    write_words(&w);
    for (uint32_t i = 0; i < count; i++) {
        w.starts[i] = w.line;
        write_step(&w, i);
    }
    w.starts[count] = w.line;
    return w;
}

static path_writer measure(const pane_turn *turn)
{
    path_writer roomy = write_path(turn, NULL, false);
    bool fits = (int64_t)roomy.line <= turn->area.height;
    return fits || turn->area.width < TIGHT_COLUMNS ? roomy : write_path(turn, NULL, true);
}

void code_path_draw(const pane_turn *turn, canvas *sheet)
{
    const evidence_path *path = &turn->view->evidence;
    path_writer counted = measure(turn);
    uint32_t *top = &turn->window->top,
             height = turn->area.height > 0 ? (uint32_t)turn->area.height : 1;
    /* The words go with the first step, and a step is shown whole. */
    uint32_t first = path->cursor ? counted.starts[path->cursor] : 0;
    uint32_t end = path->cursor ? counted.starts[path->cursor + 1] : 0;
    if (end > *top + height)
        *top = end - height;
    if (first < *top)
        *top = first;
    pane_scroll(turn, SMV_NONE, counted.line, turn->area.height);
    write_path(turn, sheet, counted.tight);
}

static intent unfold(const pane_turn *turn)
{
    evidence_path *path = &turn->view->evidence;
    path->unfolded = true;
    if (!path->step_count)
        return (intent){0};
    const smv_evidence *step = &path->steps[path->cursor];
    return path_step_is_safepoint(step) &&
                   row_holding(turn->view->meaning, step->offset) != SMV_NONE
               ? choose(SELECT_PC, step->offset)
               : choose(SELECT_INSTRUCTION, step->instruction);
}

intent code_path_fold(const pane_turn *turn)
{
    evidence_path *path = &turn->view->evidence;
    path->unfolded = false;
    return (intent){.select = path_place(path), .then = path_location(path)};
}

intent code_path_act(const pane_turn *turn, action what)
{
    evidence_path *path = &turn->view->evidence;
    if (is_inward(what) || what == ACTION_FOLD)
        return unfold(turn);
    keys_move(what, &path->cursor, path->step_count, turn->area.height / 2);
    if (!is_outward(what))
        return (intent){0};
    /* A result keeps its path for as long as it is listed. */
    if (path->kind == PATH_RESULT)
        return (intent){.back = true};
    path->kind = PATH_NONE;
    return (intent){.back = path->took_focus};
}

intent code_path_click(const pane_turn *turn, int y)
{
    evidence_path *path = &turn->view->evidence;
    path_writer counted = measure(turn);
    for (uint32_t i = 0; i < path->step_count; i++)
        if (counted.starts[i] <= turn->window->top + (uint32_t)y)
            path->cursor = i;
    return (intent){0};
}

void code_path_copy(const pane_turn *turn, FILE *out)
{
    const evidence_path *path = &turn->view->evidence;
    char text[4 * MOST_TEXT];
    strbuf words = STRBUF(text);
    add_title(&words, turn->view);
    strbuf_add(&words, " · %s", path->text);
    for (uint32_t i = 0; i < path->step_count; i++)
        strbuf_add(&words, " · +0x%" PRIx32 " %s", path->steps[i].offset, path->steps[i].text);
    text_put(out, text);
}

void code_path_explain(const pane_turn *turn, strbuf *words)
{
    view_state *view = turn->view;
    const evidence_path *path = &view->evidence;
    code_lines list;
    if (!path_is_shown(path, &view->at))
        return;
    if (path_is_folded(path, &view->at)) {
        /* Beside an instruction, a step's words may have been cut. */
        if (path->cursor)
            strbuf_add(words, "Step %" PRIu32 ": %s. ", path->cursor + 1,
                       path->steps[path->cursor].text);
        else if (path->step_count)
            strbuf_put(words, "The steps are in the order of execution. ");
        /* A mode has its own line of keys. */
        if (path->kind == PATH_ANSWER && !turn->in_mode)
            strbuf_put(words, "W asks about any other register or slot, and Esc closes this.");
        if (!words->length)
            strbuf_put(words, path->title);
        return;
    }
    char steps[MOST_TEXT];
    strbuf here = STRBUF(steps);
    if (code_lines_open(&list, view) &&
        notes_tell(&here, &list, code_lines_at(&list, code_lines_cursor(&list))))
        strbuf_add(words, "Step %s · ", steps);
    add_title(words, view);
    strbuf_put(words, " · ← goes back to the path");
}
