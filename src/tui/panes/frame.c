/* What the selected row says of each register and slot that the function uses. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "output/text.h"
#include "output/words.h"
#include "tui/panes/paint.h"
#include "tui/panes/pane.h"

enum { REGISTER_CELLS = 4, STRIP_MARGIN = 8, MAX_NAMED = 256 };

typedef struct {
    ARRAY(smv_location) listed; /* in the order of smv_location_compare() */
    ARRAY(smv_location) named;  /* by the selected field */
    uint32_t top;
    int strip_lines, per_line;
} frame_state;

static int compare(const void *a, const void *b)
{
    return smv_location_compare(*(const smv_location *)a, *(const smv_location *)b);
}

static bool is_selected(const view_state *view, smv_location location)
{
    return view->at.has_location && smv_location_compare(view->at.location, location) == 0;
}

static unsigned roles_of(const view_state *view, smv_location location)
{
    return smv_lifetimes_roles(view->lifetimes, smv_lifetimes_find(view->lifetimes, location),
                               view->at.row);
}

static const smv_saved *saved_in(const view_state *view, smv_location slot)
{
    for (uint32_t i = 0; i < view->meaning->saved_count; i++)
        if (smv_location_compare(view->meaning->saved[i].slot, slot) == 0)
            return &view->meaning->saved[i];
    return NULL;
}

static bool is_named(const frame_state *own, smv_location location)
{
    for (uint32_t i = 0; i < own->named.count; i++)
        if (smv_location_compare(own->named.items[i], location) == 0)
            return true;
    return false;
}

static void name_if_lit(frame_state *own, const view_state *view, smv_location location,
                        uint32_t bit)
{
    const smv_field *field = smv_map_field(view->map, view->at.field);
    bool lit = bit - field->bit < field->width || links_overlap(&view->pointed, bit, 1);
    if (lit && own->named.count < MAX_NAMED && !is_named(own, location))
        (void)ARRAY_PUSH(&own->named, location);
}

/* The locations that the selected field names, itself or through its indices. */
static void find_named(frame_state *own, const view_state *view)
{
    const smv_meaning *meaning = view->meaning;
    own->named.count = 0;
    if (view->at.field == SMV_NONE || view->at.has_location)
        return;
    const smv_field *field = smv_map_field(view->map, view->at.field);
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        name_if_lit(own, view, meaning->saved[i].slot, meaning->saved[i].bit);
    uint32_t first = 0;
    uint32_t count = links_entry_of(view->map, view->at.field) == SMV_NONE ? 0 : meaning->use_count;
    if (field->row < meaning->row_count && field->name) {
        first = meaning->rows[field->row].first_use;
        count = meaning->rows[field->row].use_count;
    }
    for (uint32_t i = first; i < first + count && own->named.count < MAX_NAMED; i++)
        name_if_lit(own, view, meaning->uses[i].at, meaning->uses[i].bit);
}

/* Lists every location if `all`; otherwise the live ones, and saved slots while there is room. */
static void list_locations(frame_state *own, const view_state *view, bool all, uint32_t room)
{
    own->listed.count = 0;
    for (uint32_t i = 0; i < smv_lifetimes_count(view->lifetimes); i++) {
        smv_location location = smv_lifetimes_location(view->lifetimes, i);
        if (all || smv_lifetimes_roles(view->lifetimes, i, view->at.row) || is_named(own, location))
            (void)ARRAY_PUSH(&own->listed, location);
    }
    for (uint32_t i = 0; i < view->meaning->saved_count; i++)
        if (all || own->listed.count < room || is_named(own, view->meaning->saved[i].slot))
            (void)ARRAY_PUSH(&own->listed, view->meaning->saved[i].slot);
    if (view->at.has_location)
        (void)ARRAY_PUSH(&own->listed, view->at.location);
    if (own->listed.count == 0)
        return;
    smv_location *items = own->listed.items;
    qsort(items, own->listed.count, sizeof *items, compare);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < own->listed.count; i++)
        if (compare(&items[kept - 1], &items[i]) != 0)
            items[kept++] = items[i];
    own->listed.count = kept;
}

static uint32_t cursor_of(const frame_state *own, const view_state *view)
{
    for (uint32_t i = 0; i < own->listed.count; i++)
        if (is_selected(view, own->listed.items[i]))
            return i;
    return SMV_NONE;
}

/* The registers in the order of a mask's bits. Live ones are in capitals. */
static void draw_strip(const pane_turn *turn, canvas *sheet)
{
    frame_state *own = turn->state;
    const view_state *view = turn->view;
    int count = (int)view->part->register_count;
    own->per_line = turn->area.width >= STRIP_MARGIN + 16 * REGISTER_CELLS - 1 ? 16 : 8;
    own->strip_lines = (count + own->per_line - 1) / own->per_line;
    if (turn->area.width < STRIP_MARGIN + 8 * REGISTER_CELLS - 1 ||
        turn->area.height < own->strip_lines + 3)
        own->strip_lines = 0;
    for (int bit = 0; bit < count && bit / own->per_line < own->strip_lines; bit++) {
        pen p = pen_at(sheet, turn->area, bit / own->per_line);
        if (bit % own->per_line == 0)
            pen_format(&p, INK_FAINT, " %s %2d", bit ? "   " : "bit", bit);
        pen_skip_to(&p, STRIP_MARGIN + bit % own->per_line * REGISTER_CELLS);
        smv_location location = {.reg = view->part->registers[bit]};
        char name[SMV_LOCATION_TEXT];
        smv_location_text(view->arch, location, name);
        style look = INK_FAINT;
        if (roles_of(view, location)) {
            look = paint_location_ink(location) | STYLE_BOLD;
            for (char *c = name; *c; c++)
                *c = (char)toupper((unsigned char)*c);
        }
        if (is_selected(view, location) || is_named(own, location))
            look = paint_location_ink(location) | STYLE_POINTED_AT;
        pen_text(&p, look, name);
    }
}

/* "● root ← r12", "saved rbx". Nothing if the row and the prologue say nothing of it. */
static void tell(strbuf *words, const view_state *view, smv_location location)
{
    const smv_saved *saved = saved_in(view, location);
    if (saved)
        strbuf_add(words, "saved %s  ", smv_register_name(view->arch, saved->reg));
    if (!roles_of(view, location))
        return;
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, view->at.row) && !words->full; i++) {
        smv_use use;
        char other[SMV_LOCATION_TEXT];
        if (!smv_row_use(view->meaning, view->at.row, i, &use))
            continue;
        if (compare(&use.at, &location) == 0) {
            strbuf_add(words, "%s %s", paint_roles(1U << use.role), smv_role_about(use.role)->name);
            if (use.role == SMV_DERIVED)
                strbuf_add(words, " from %s", smv_location_text(view->arch, use.base, other));
            strbuf_add(words, "  ");
        } else if (use.role == SMV_DERIVED && compare(&use.base, &location) == 0) {
            strbuf_add(words, "← %s  ", smv_location_text(view->arch, use.at, other));
        }
    }
}

static void draw_location(pen *p, const pane_turn *turn, smv_location location)
{
    const view_state *view = turn->view;
    bool named = is_named(turn->state, location);
    char said[160];
    strbuf words = STRBUF(said);
    tell(&words, view, location);
    style look = roles_of(view, location) || named ? paint_location_ink(location)
                 : *said                           ? paint_group(SMV_GROUP_PROLOGUE)
                                                   : INK_FAINT;
    char name[WORDS_LOCATION];
    paint_gutter(p, is_selected(view, location), named);
    pen_text(p, look | (named ? STYLE_POINTED_AT : 0U),
             words_location(view->arch, &view->meaning->frame, location, name));
    pen_text(p, INK_PLAIN, " ");
    pen_skip_to(p, GUTTER + (view->meaning->frame.has_alias ? 20 : 11));
    uint64_t address;
    if (view_frame_base(view, &address)) {
        pen column = pen_take(p, snprintf(NULL, 0, "0x%" PRIx64 "  ", address));
        if (view_address_of(view, location, &address))
            pen_format(&column, INK_PLAIN, "0x%" PRIx64, address);
    }
    pen_text(p, roles_of(view, location) ? INK_PLAIN : look, *said ? said : "·");
    if (is_selected(view, location))
        paint_cursor(p, turn->focused);
}

static void draw(const pane_turn *turn, canvas *sheet)
{
    frame_state *own = turn->state;
    const view_state *view = turn->view;
    own->listed.count = 0;
    if (paint_absence(sheet, turn->area, view, false))
        return;
    find_named(own, view);
    draw_strip(turn, sheet);
    rect area = turn->area;
    area.y += own->strip_lines;
    area.height -= own->strip_lines;
    uint32_t all = smv_lifetimes_count(view->lifetimes) + view->meaning->saved_count;
    list_locations(own, view, turn->focused || all <= (uint32_t)area.height, (uint32_t)area.height);
    if (own->listed.count == 0)
        paint_remark(sheet, area, INK_FAINT,
                     view->at.row == SMV_NONE ? "No safepoint is selected."
                                              : "Nothing is live here.");

    uint32_t wanted = cursor_of(own, view);
    for (uint32_t i = 0; wanted == SMV_NONE && i < own->listed.count; i++)
        if (is_named(own, own->listed.items[i]))
            wanted = i;
    paint_scroll(&own->top, wanted, own->listed.count, area.height);
    for (int y = 0; y < area.height && own->top + (uint32_t)y < own->listed.count; y++) {
        pen p = pen_at(sheet, area, y);
        draw_location(&p, turn, own->listed.items[own->top + (uint32_t)y]);
    }
}

static intent act(const pane_turn *turn, action what)
{
    frame_state *own = turn->state;
    const view_state *view = turn->view;
    list_locations(own, view, true, 0);
    uint32_t cursor = cursor_of(own, view);
    /* With nothing selected yet, the first move goes to what the row names first. */
    if (what <= ACTION_DOWN && pane_first_location(turn).kind != SELECT_NOTHING)
        return (intent){.select = pane_first_location(turn)};
    if (keys_move(what, &cursor, own->listed.count, turn->area.height - own->strip_lines))
        return choose_location(own->listed.items[cursor]);
    return (intent){.open = is_inward(what) ? PANE_LIFETIMES : PANE_NONE, .back = is_outward(what)};
}

static intent click(const pane_turn *turn, int x, int y)
{
    const frame_state *own = turn->state;
    const smv_part *part = turn->view->part;
    if (y >= own->strip_lines) {
        uint32_t item = own->top + (uint32_t)(y - own->strip_lines);
        return item < own->listed.count ? choose_location(own->listed.items[item]) : (intent){0};
    }
    int column = (x - STRIP_MARGIN) / REGISTER_CELLS;
    uint32_t bit = (uint32_t)(y * own->per_line + column);
    if (x < STRIP_MARGIN || column >= own->per_line || bit >= part->register_count)
        return (intent){0};
    return choose_location((smv_location){.reg = part->registers[bit]});
}

static const char *hint(const pane_turn *turn)
{
    (void)turn;
    return "lifetimes";
}

static void status(const pane_turn *turn, strbuf *words)
{
    const smv_meaning *meaning = turn->view->meaning;
    if (meaning->frame.dynamic)
        strbuf_add(words, "dynamic");
    else if (meaning->has_frame)
        strbuf_add(words, "%" PRIu32 " bytes", meaning->frame.size);
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    if (!view->at.has_location)
        return;
    char name[WORDS_LOCATION];
    uint64_t address;
    strbuf_add(words, "%s",
               words_location(view->arch, &view->meaning->frame, view->at.location, name));
    if (view_address_of(view, view->at.location, &address))
        strbuf_add(words, " at 0x%" PRIx64, address);
    strbuf_add(words, ": ");
    size_t before = words->length;
    tell(words, view, view->at.location);
    if (words->length == before)
        strbuf_add(words, "not live %s  ", view->at.row == SMV_NONE ? "" : "at this safepoint");
    uint32_t location = smv_lifetimes_find(view->lifetimes, view->at.location);
    uint32_t live = 0;
    for (uint32_t row = 0; row < view->meaning->row_count; row++)
        live += smv_lifetimes_roles(view->lifetimes, location, row) != 0;
    strbuf_add(words, "· live at %" PRIu32 " of %" PRIu32 " safepoint%s", live,
               view->meaning->row_count, plural(view->meaning->row_count));
    smv_use use;
    if (row_use_of(view->meaning, view->at.row, view->at.location, &use) != SMV_NONE)
        strbuf_add(words, " · named by bit %" PRIu32, use.bit);
}

static void copy(const pane_turn *turn, FILE *out)
{
    const view_state *view = turn->view;
    char name[SMV_LOCATION_TEXT];
    uint64_t address;
    if (view->at.has_location && view_address_of(view, view->at.location, &address))
        fprintf(out, "0x%" PRIx64, address);
    else if (view->at.has_location)
        text_put(out, smv_location_text(view->arch, view->at.location, name));
}

static void release(void *own)
{
    free(((frame_state *)own)->listed.items);
    free(((frame_state *)own)->named.items);
}

const pane frame_pane = {
    .title = "Registers and frame",
    .short_title = "Frame",
    .key = '5',
    .where = PLACE_FRAME,
    .parent = PANE_TABLES,
    .state_size = sizeof(frame_state),
    .draw = draw,
    .act = act,
    .arrive = pane_first_location,
    .click = click,
    .hint = hint,
    .status = status,
    .explain = explain,
    .copy = copy,
    .release = release,
};
