/* The map's fields as a tree. Lines are found by walking, so its size costs nothing. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "output/text.h"
#include "tui/panes/pane.h"
#include "tui/panes/summary.h"

enum { VALUE_COLUMN = 21 };

typedef struct {
    ARRAY(uint8_t) open; /* a bit for each field */
    uint32_t expected;   /* the field that this pane chose last */
    unsigned load, revision;
} tables_state;

static const smv_field *field_at(const pane_turn *turn, uint32_t field)
{
    return smv_map_field(turn->view->map, field);
}

static bool has_children(const pane_turn *turn, uint32_t field)
{
    return field_at(turn, field)->end > field + 1;
}

static bool is_open(const pane_turn *turn, uint32_t field)
{
    const tables_state *own = turn->state;
    return field / 8 < own->open.count && own->open.items[field / 8] >> field % 8 & 1;
}

static void set_open(const pane_turn *turn, uint32_t field, bool open)
{
    tables_state *own = turn->state;
    if (field / 8 < own->open.count && has_children(turn, field) && open != is_open(turn, field))
        own->open.items[field / 8] ^= (uint8_t)(1U << field % 8);
}

/* The line that shows `field`: its own, or that of a closed branch around it. */
static uint32_t line_of(const pane_turn *turn, uint32_t field)
{
    for (uint32_t at = field_at(turn, field)->parent; at != SMV_NONE;
         at = field_at(turn, at)->parent)
        if (!is_open(turn, at))
            field = at;
    return field;
}

/* Moves by lines, stopping at either end. */
static uint32_t walk(const pane_turn *turn, uint32_t field, int lines)
{
    for (; lines < 0 && field > 0; lines++)
        field = line_of(turn, field - 1);
    for (; lines > 0; lines--) {
        uint32_t next = is_open(turn, field) ? field + 1 : field_at(turn, field)->end;
        if (next >= view_field_count(turn->view))
            break;
        field = next;
    }
    return field;
}

/* What another pane selects is shown alone; what is opened here stays open. */
static void reveal(const pane_turn *turn)
{
    tables_state *own = turn->state;
    const view_state *view = turn->view;
    uint32_t field = view->at.field;
    if (own->revision == view->revision)
        return;
    own->revision = view->revision;
    if (own->load != view->loads) {
        uint32_t bytes = smv_map_field_count(view->map) / 8 + 1;
        own->open.count = ARRAY_RESERVE(&own->open, bytes) ? bytes : 0;
    }
    bool foreign = own->load != view->loads || (field != own->expected && field != SMV_NONE);
    if (foreign && own->open.count)
        memset(own->open.items, 0, own->open.count);
    own->load = view->loads;
    if (field == SMV_NONE)
        return;
    if (foreign && !field_at(turn, field)->name)
        set_open(turn, field, true);
    while ((field = field_at(turn, field)->parent) != SMV_NONE)
        set_open(turn, field, true);
    own->expected = SMV_NONE;
}

/* Shows the cursor, and with it as much as fits of the row or entry that it is in. */
static void scroll_to_cursor(const pane_turn *turn)
{
    pane_window *own = turn->window;
    int height = turn->area.height;
    uint32_t cursor = turn->view->at.field;
    uint32_t last = line_of(turn, view_field_count(turn->view) - 1);
    own->top = line_of(turn, own->top < last ? own->top : last);
    if (cursor != SMV_NONE) {
        uint32_t whole = field_at(turn, cursor)->name ? field_at(turn, cursor)->parent : cursor;
        if (whole == SMV_NONE || field_at(turn, whole)->name)
            whole = cursor;
        uint32_t end = line_of(turn, field_at(turn, whole)->end - 1);
        end = end < last ? end : last;
        uint32_t lowest = walk(turn, end > cursor ? end : walk(turn, cursor, 1), 1 - height);
        uint32_t highest =
            whole == cursor && !is_open(turn, cursor) ? walk(turn, whole, -1) : whole;
        own->top = own->top < lowest ? lowest : own->top;
        own->top = own->top > highest ? highest : own->top;
        if (own->top < walk(turn, cursor, 1 - height))
            own->top = walk(turn, cursor, 1 - height);
    }
    if (own->top > walk(turn, last, 1 - height))
        own->top = walk(turn, last, 1 - height);
}

static void put_line(const pane_turn *turn, pen *p, uint32_t number)
{
    const view_state *view = turn->view;
    const smv_field *field = field_at(turn, number);
    const smv_error *error = smv_map_error(view->map);
    bool faulty =
        error && *error->path && error->bit - field->bit < field->width && !is_open(turn, number);
    bool pointed =
        !is_open(turn, number) && links_overlap(&view->pointed, field->bit, field->width);
    paint_gutter(p, number == view->at.field, pointed);
    for (uint32_t at = field->parent; at != SMV_NONE; at = field_at(turn, at)->parent)
        p->x++;
    pen_text(p, INK_FAINT,
             !has_children(turn, number) ? "  "
             : is_open(turn, number)     ? "▾ "
                                         : "▸ ");

    smv_description words;
    smv_map_describe(view->map, number, &words);
    pen_text(p, paint_group(field->group) | (pointed ? STYLE_POINTED_AT : 0U), words.label);
    pen_text(p, INK_PLAIN, " ");
    pen_skip_to(p, VALUE_COLUMN - (turn->area.width < 46 ? 2 : 0));
    pen_text(p, INK_BAD | STYLE_BOLD, faulty ? "! " : "");
    bool quiet = field->leaf ? !field->value : !field->compound && field->name;
    if (view_has_read(view, number))
        summary_paint(p, faulty ? INK_BAD : quiet ? INK_FAINT : INK_PLAIN, view, number, &words);
    else if (field->leaf)
        pen_format(p, INK_PLAIN, "%" PRIu64 " → not read yet", field->value);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    const view_state *view = turn->view;
    if (!smv_map_field_count(view->map)) {
        paint_absence(sheet, turn->area, view, false);
        return;
    }
    reveal(turn);
    scroll_to_cursor(turn);
    uint32_t field = turn->window->top;
    uint32_t drawn = SMV_NONE;
    int y = 0;
    for (; y < turn->area.height && field != drawn; y++) {
        pen p = pen_at(sheet, turn->area, y);
        put_line(turn, &p, field);
        if (field == view->at.field)
            paint_cursor(&p, turn->focused);
        drawn = field;
        field = walk(turn, field, 1);
    }
    turn->window->above = turn->window->top ? SOME_LINES : 0;
    turn->window->below = field != drawn ? SOME_LINES : 0;
    rect below = {turn->area.x, turn->area.y + y, turn->area.width, turn->area.height - y};
    if (smv_map_error(view->map) && view_unread_from(view) == SMV_NONE)
        paint_remark(sheet, below, INK_BAD, smv_map_error(view->map)->message);
}

static intent go_to(const pane_turn *turn, uint32_t field)
{
    ((tables_state *)turn->state)->expected = field;
    return choose(SELECT_FIELD, field);
}

/* A search looks inside what is closed too. */
static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    *cursor = turn->view->at.field;
    return view_field_count(turn->view);
}

typedef enum { TO_OPEN, TO_CHILD, TO_ENTRY, TO_FRAME, TO_CODE, TO_BITS } inward;

static inward way_in(const pane_turn *turn, uint32_t number)
{
    const smv_field *field = field_at(turn, number);
    const smv_meaning *meaning = turn->view->meaning;
    if (field->link_width)
        return TO_ENTRY;
    if (!has_children(turn, number)) {
        bool pc = field->row < meaning->row_count && field->bit == meaning->rows[field->row].bit;
        return pc ? TO_CODE : TO_BITS;
    }
    if (!is_open(turn, number))
        return TO_OPEN;
    return field->row != SMV_NONE && !field->name ? TO_FRAME : TO_CHILD;
}

static intent go_in(const pane_turn *turn, uint32_t number)
{
    const smv_field *field = field_at(turn, number);
    switch (way_in(turn, number)) {
    case TO_OPEN:
        set_open(turn, number, true);
        return (intent){0};
    case TO_CHILD:
        return go_to(turn, number + 1);
    case TO_ENTRY: {
        uint32_t entry = smv_map_field_within(turn->view->map, field->link_bit, field->link_width);
        if (entry == SMV_NONE)
            return (intent){.notice = "The map is damaged before that entry."};
        set_open(turn, entry, true);
        intent following = go_to(turn, entry);
        following.open = PANE_TABLES;
        following.jump = true;
        return following;
    }
    case TO_FRAME:
        return (intent){.open = PANE_FRAME};
    case TO_CODE:
        return (intent){.open = PANE_CODE};
    default:
        return (intent){.open = PANE_BITS};
    }
}

/* ← undoes what → did: it leaves a row or a followed entry at once, and otherwise climbs. */
static intent go_out(const pane_turn *turn, uint32_t number)
{
    const smv_field *field = field_at(turn, number);
    bool arrived = turn->followed_link && links_entry_of(turn->view->map, number) == number;
    if (arrived || field->row != SMV_NONE)
        return (intent){.back = true};
    if (is_open(turn, number) && field->name) {
        set_open(turn, number, false);
        return (intent){0};
    }
    return field->parent == SMV_NONE ? (intent){.back = true} : go_to(turn, field->parent);
}

static intent act(const pane_turn *turn, action what)
{
    uint32_t count = view_field_count(turn->view);
    uint32_t cursor = turn->view->at.field;
    if (count == 0 || what == ACTION_BACK || (cursor == SMV_NONE && what == ACTION_LEFT))
        return (intent){.back = is_outward(what)};
    reveal(turn);
    if (cursor == SMV_NONE)
        return go_to(turn, turn->window->top);
    if (what < ACTION_FIRST)
        return go_to(turn, walk(turn, cursor, keys_lines(what, turn->area.height)));
    switch (what) {
    case ACTION_FIRST:
    case ACTION_LAST:
        return go_to(turn, what == ACTION_FIRST ? 0 : line_of(turn, count - 1));
    case ACTION_FOLD:
        if (!has_children(turn, cursor) && field_at(turn, cursor)->parent != SMV_NONE)
            cursor = field_at(turn, cursor)->parent;
        set_open(turn, cursor, !is_open(turn, cursor));
        return go_to(turn, cursor);
    case ACTION_LEFT:
        return go_out(turn, cursor);
    default:
        return is_inward(what) ? go_in(turn, cursor) : (intent){0};
    }
}

static intent click(const pane_turn *turn, int x, int y)
{
    (void)x;
    if (!view_field_count(turn->view))
        return (intent){0};
    uint32_t field = walk(turn, turn->window->top, y);
    if (field == turn->view->at.field || !is_open(turn, field))
        set_open(turn, field, !is_open(turn, field));
    return go_to(turn, field);
}

static const char *hint(const pane_turn *turn)
{
    static const char *const hints[] = {"open", "inside", "follow", "frame", "code", "bits"};
    uint32_t cursor = turn->view->at.field;
    return cursor == SMV_NONE ? NULL : hints[way_in(turn, cursor)];
}

static void status(const pane_turn *turn, strbuf *words)
{
    char path[SMV_PATH_TEXT];
    if (turn->view->at.field != SMV_NONE)
        strbuf_add(words, "%s", smv_map_field_path(turn->view->map, turn->view->at.field, path));
}

static void copy(const pane_turn *turn, FILE *out)
{
    smv_description description;
    if (turn->view->at.field == SMV_NONE)
        return;
    smv_map_describe(turn->view->map, turn->view->at.field, &description);
    text_put(out, description.explanation);
}

static void release(void *own)
{
    free(((tables_state *)own)->open.items);
}

const pane tables_pane = {
    .title = "Tables",
    .key = '3',
    .where = PLACE_TABLES,
    .parent = PANE_SAFEPOINTS,
    .keys =
        (const pane_key[]){
            {"4", "bits", "the field's bits"},
            {"d", "step", "decode the map one read at a time"},
            {"e", NULL, "edit a copy of the map"},
            {"→", NULL, "open a table, follow an index to its entry, or go to the bits"},
            {"Space", NULL, "open or close"},
            {0},
        },
    .state_size = sizeof(tables_state),
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to,
    .click = click,
    .hint = hint,
    .status = status,
    .copy = copy,
    .release = release,
};
