/* A collection that stops at the selected row, one step at a time. */
#include "tui/panes/collector.h"

#include <inttypes.h>

#include "output/text.h"
#include "teach/quiz/fields.h"

/* The cursor follows the steps, until the user moves it. */
typedef struct {
    uint32_t line;
    unsigned plan;
    uint32_t step;
} collector_state;

static collection *collection_of(const pane_turn *turn)
{
    return view_collection(turn->view, &(const char *){0});
}

static bool is_moved(const pane_turn *turn, const collection *shown)
{
    const collector_state *own = turn->state;
    return own->plan == turn->view->watch.plans && own->step == shown->at;
}

static uint32_t cursor_of(const pane_turn *turn, const collection *shown)
{
    const machine *m = &shown->state;
    const gc_step *step = &shown->steps.items[shown->at];
    if (is_moved(turn, shown))
        return ((collector_state *)turn->state)->line;
    if (step->word != SMV_NONE)
        return collector_line_of_word(m, step->word);
    if (step->action == GC_FIND_ROW)
        return collector_line_of_frame(m, step->frame);
    for (uint32_t i = 0; i < m->words.count; i++)
        if (!machine_is_intact(m, i))
            return collector_line_of_word(m, i);
    return SMV_NONE;
}

static void put_field(pen *p, const smv_map *map, uint32_t number, uint32_t marked)
{
    enum { MOST_DIGITS = 32 };
    const smv_field *field = smv_map_field(map, number);
    char title[128];
    strbuf words = STRBUF(title);
    field_put_title(&words, map, number);
    pen_format(p, INK_FAINT, "%s ", title);
    uint32_t first =
        field_holds(field, marked) ? (marked - field->bit) / MOST_DIGITS * MOST_DIGITS : 0;
    pen_text(p, INK_FAINT, first ? "…" : "");
    for (uint32_t i = first; i < field->width && i < first + MOST_DIGITS; i++)
        pen_text(p,
                 paint_group(field->group) |
                     (field->bit + i == marked ? STYLE_REVERSE | STYLE_BOLD : 0U),
                 map_bit(map, field->bit + i) ? "1" : "0");
    pen_text(p, INK_FAINT, field->width > first + MOST_DIGITS ? "…" : "");
}

/* The bits that the step reads. */
static void draw_bits(pen p, const collection *shown)
{
    const gc_step *step = &shown->steps.items[shown->at];
    const machine_frame *frame = &shown->state.frames[step->frame];
    const smv_map *map = frame->read.map;
    bool finds_row = step->action == GC_FIND_ROW && frame->search == SMV_OK;
    uint32_t leaf = smv_map_leaf_at(map, finds_row ? frame->row.bit : step->use.bit);
    if (leaf == SMV_NONE)
        return;
    pen_text(&p, INK_FAINT, " map: ");
    uint32_t indices[MAX_INDICES],
        row = smv_map_field_within(map, frame->row.bit, frame->row.width);
    unsigned count = finds_row || step->action == GC_SAVED || row == SMV_NONE
                         ? 0
                         : field_indices_to(map, row, step->use.role, step->use.bit, indices);
    if (count) {
        put_field(&p, map, indices[0], SMV_NONE);
        pen_text(&p, INK_FAINT, " → ");
    }
    bool is_one_bit = field_form(map, leaf) >= SMV_FORM_MASK;
    put_field(&p, map, leaf, is_one_bit ? step->use.bit : SMV_NONE);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    const char *reason;
    const collection *shown = view_collection(turn->view, &reason);
    if (!shown) {
        paint_remark(sheet, turn->area, INK_FAINT, reason);
        return;
    }
    uint32_t count = collector_line_count(&shown->state), cursor = cursor_of(turn, shown);
    rect picture = turn->area;
    picture.height -= picture.height > 4;
    uint32_t wanted = cursor != SMV_NONE || shown->at
                          ? cursor
                          : collector_line_of_frame(&shown->state, shown->state.asked);
    collector_draw(sheet, picture, turn->view, shown,
                   pane_scroll(turn, wanted, count, picture.height), cursor);
    draw_bits(
        pen_at(sheet, turn->area, (int64_t)count < picture.height ? (int)count : picture.height),
        shown);
}

static collector_subject subject_on(const machine *m, uint32_t line, smv_location *location)
{
    const use_list *named = &m->frames[m->asked].named;
    uint32_t word = collector_word_on(m, line);
    if (word == SMV_NONE)
        return line == collector_line_of_frame(m, m->asked) ? ON_ROW : ON_NOTHING;
    for (uint32_t i = 0; i < named->count; i++) {
        *location = named->items[i].at;
        if (machine_find(m, m->asked, *location) == word)
            return ON_NAMED;
    }
    *location = m->words.items[word].owner_calls_it;
    return m->words.items[word].owner != m->asked ? ON_OTHER_FRAME
           : m->words.items[word].unplaced        ? ON_UNPLACED
                                                  : ON_UNNAMED;
}

collector_subject collector_subject_of(const pane_turn *turn, smv_location *location)
{
    const collection *shown = collection_of(turn);
    return shown ? subject_on(&shown->state, cursor_of(turn, shown), location) : ON_NOTHING;
}

/* So that the other panes show its bits. */
static intent select_subject(const pane_turn *turn)
{
    smv_location location;
    collector_subject subject = collector_subject_of(turn, &location);
    if (subject == ON_NAMED || subject == ON_UNNAMED)
        return choose_location(location);
    uint32_t row = turn->view->at.row;
    return row == SMV_NONE ? (intent){0} : choose(SELECT_FIELD, row_field(turn->view->map, row));
}

static intent go_to_line(const pane_turn *turn, uint32_t line)
{
    const collection *shown = collection_of(turn);
    if (!shown || line >= collector_line_count(&shown->state))
        return (intent){0};
    *(collector_state *)turn->state = (collector_state){line, turn->view->watch.plans, shown->at};
    return select_subject(turn);
}

static intent go_to_step(const pane_turn *turn, collection *shown, uint32_t step)
{
    collection_go(shown, step);
    *(collector_state *)turn->state = (collector_state){0};
    return select_subject(turn);
}

static intent act(const pane_turn *turn, action what)
{
    collection *shown = collection_of(turn);
    if (!shown || what == ACTION_BACK)
        return (intent){.back = is_outward(what)};
    if (what == ACTION_FIRST || what == ACTION_LAST)
        return go_to_step(turn, shown, what == ACTION_FIRST ? 0 : SMV_NONE);
    if (what == ACTION_LEFT)
        return go_to_step(turn, shown, shown->at - (shown->at > 0));
    if (is_inward(what) || what == ACTION_FOLD)
        return go_to_step(turn, shown, shown->at + 1);
    uint32_t cursor = cursor_of(turn, shown);
    if (!keys_move(what, &cursor, collector_line_count(&shown->state) - 1, turn->area.height - 1))
        return (intent){0};
    return go_to_line(turn, cursor);
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    const collection *shown = collection_of(turn);
    *cursor = shown ? cursor_of(turn, shown) : SMV_NONE;
    return shown ? collector_line_count(&shown->state) - 1 : 0;
}

static void put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    const collection *shown = collection_of(turn);
    if (shown)
        collector_put_line(p, turn->view, shown, line);
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    return go_to_line(turn, turn->window->top + (uint32_t)y);
}

static void status(const pane_turn *turn, strbuf *words)
{
    const collection *shown = collection_of(turn);
    if (shown && shown->at)
        strbuf_add(words, "step %" PRIu32 " of %" PRIu32, shown->at, shown->steps.count - 1);
    else if (shown)
        strbuf_put(words, "a simulation");
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const collection *shown = collection_of(turn);
    if (!shown)
        return;
    uint32_t word = collector_word_on(&shown->state, cursor_of(turn, shown));
    if (is_moved(turn, shown) && word != SMV_NONE)
        collector_tell_word(words, turn->view, &shown->state, word);
    else
        collector_tell_step(words, turn->view, shown);
}

static void copy(const pane_turn *turn, FILE *out)
{
    char text[512];
    strbuf words = STRBUF(text);
    explain(turn, &words);
    text_put(out, text);
}

const pane collector_pane = {
    .title = "Collector",
    .key = '9',
    .where = PLACE_COLLECTOR,
    .parent = PANE_SAFEPOINTS,
    .across = "step",
    .keys =
        (const pane_key[]){
            {"End", "result", "the last step; Home is the first"},
            {"e", "break it", "edit a copy of the map, and watch what that does"},
            {"← →", NULL, "the step before and after"},
            {"↑ ↓", NULL, "say what a slot or register holds"},
            {0},
        },
    .state_size = sizeof(collector_state),
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .click = click,
    .status = status,
    .explain = explain,
    .copy = copy,
};
