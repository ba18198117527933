/* What the selected row says of each register and slot that the function uses. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "output/text.h"
#include "tui/panes/pane.h"
#include "tui/panes/uses.h"

enum { REGISTER_CELLS = 4, STRIP_MARGIN = 8, MAX_NAMED = 256 };

typedef struct {
    ARRAY(smv_location) listed; /* in the order of smv_location_compare() */
    ARRAY(smv_location) named;  /* by the selected field */
    int strip_lines, per_line;
    bool lists_all; /* even where that does not fit */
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

/* Each lists less than the one before. What is selected or pointed at is in all of them. */
typedef enum { LIST_ALL, LIST_LIVE_AND_SAVED, LIST_LIVE } listing_extent;

static void list_locations(frame_state *own, const view_state *view, listing_extent extent)
{
    own->listed.count = 0;
    for (uint32_t i = 0; i < smv_lifetimes_count(view->lifetimes); i++) {
        smv_location location = smv_lifetimes_location(view->lifetimes, i);
        if (extent == LIST_ALL || smv_lifetimes_roles(view->lifetimes, i, view->at.row) ||
            is_named(own, location))
            (void)ARRAY_PUSH(&own->listed, location);
    }
    for (uint32_t i = 0; i < view->meaning->saved_count; i++)
        if (extent != LIST_LIVE || is_named(own, view->meaning->saved[i].slot))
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
static void draw_strip(const pane_turn *turn, canvas *sheet, uint32_t lines_below)
{
    frame_state *own = turn->state;
    const view_state *view = turn->view;
    int count = (int)view->part->register_count;
    own->per_line = turn->area.width >= STRIP_MARGIN + 16 * REGISTER_CELLS - 1 ? 16 : 8;
    own->strip_lines = (count + own->per_line - 1) / own->per_line;
    if (turn->area.width < STRIP_MARGIN + 8 * REGISTER_CELLS - 1 ||
        turn->area.height < (int64_t)own->strip_lines + (lines_below > 3 ? lines_below : 3))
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

/* "● root  base of r12", "saved rbx". Nothing if the row and the prologue say nothing of it. */
static void tell(strbuf *words, const view_state *view, smv_location location)
{
    const smv_saved *saved = saved_in(view, location);
    if (saved)
        strbuf_add(words, "saved %s  ", smv_register_name(view->arch, saved->reg));
    if (!roles_of(view, location))
        return;
    char variable[256];
    strbuf named = STRBUF(variable);
    uses_tell_variable(&named, view, view->at.row, location);
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, view->at.row) && !words->full; i++) {
        smv_use use;
        if (!smv_row_use(view->meaning, view->at.row, i, &use))
            continue;
        if (compare(&use.at, &location) == 0) {
            strbuf_add(words, "%s %s", paint_roles(1U << use.role), smv_role_about(use.role)->name);
            if (use.role == SMV_DERIVED)
                strbuf_add(words, " from %s", spell_location(view_speller(view), use.base).text);
            strbuf_add(words, "  %s%s", variable, *variable ? "  " : "");
            *variable = '\0';
        } else if (use.role == SMV_DERIVED && compare(&use.base, &location) == 0) {
            strbuf_add(words, "base of %s  ", spell_location(view_speller(view), use.at).text);
        }
    }
}

static void put_line(const pane_turn *turn, pen *p, uint32_t line)
{
    const view_state *view = turn->view;
    smv_location location = ((frame_state *)turn->state)->listed.items[line];
    bool named = is_named(turn->state, location);
    char said[512];
    strbuf words = STRBUF(said);
    tell(&words, view, location);
    style look = roles_of(view, location) || named ? paint_location_ink(location)
                 : *said                           ? paint_group(SMV_GROUP_PROLOGUE)
                                                   : INK_FAINT;
    paint_gutter(p, is_selected(view, location), named);
    pen_text(p, look | (named ? STYLE_POINTED_AT : 0U),
             spell_location(view_speller(view), location).text);
    pen_text(p, INK_PLAIN, " ");
    pen_skip_to(p, GUTTER + (view->options.radix == RADIX_HEX ? 13 : 11));
    uint64_t address;
    if (view_frame_base(view, &address)) {
        pen column = pen_take(p, snprintf(NULL, 0, "0x%" PRIx64 "  ", address));
        if (view_address_of(view, location, &address))
            pen_format(&column, INK_PLAIN, "0x%" PRIx64, address);
    }
    pen_text(p, roles_of(view, location) ? INK_PLAIN : look, *said ? said : "·");
}

static listing_extent shortest_listing(const pane_turn *turn)
{
    const frame_state *own = turn->state;
    return !turn->focused ? LIST_LIVE : own->lists_all ? LIST_ALL : LIST_LIVE_AND_SAVED;
}

typedef struct {
    uint32_t live, saved, all;
} location_counts;

static location_counts count_lines(const frame_state *own, const view_state *view, uint32_t first,
                                   uint32_t end)
{
    location_counts counts = {0};
    for (uint32_t i = first; i < end && i < own->listed.count; i++, counts.all++) {
        bool live = roles_of(view, own->listed.items[i]);
        counts.live += live;
        counts.saved += !live && saved_in(view, own->listed.items[i]);
    }
    return counts;
}

/* Between rows the map does not say what is live. */
static void draw_hidden(pen p, bool at_row, location_counts all, location_counts shown)
{
    uint32_t live = all.live - shown.live, saved = all.saved - shown.saved;
    const uint32_t counts[] = {live, saved, all.all - shown.all - live - saved};
    const char *const kinds[] = {"live", "saved", at_row ? "not live" : "of other rows"};
    const char *before = "  more: ";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (counts[i])
            pen_format(&p, live ? INK_PLAIN : INK_FAINT, "%s%" PRIu32 " %s", before, counts[i],
                       kinds[i]);
        before = counts[i] ? ", " : before;
    }
}

/* It gives up the dead locations, then the registers' strip and, without the focus, the saved. */
static void draw(const pane_turn *turn, canvas *sheet)
{
    frame_state *own = turn->state;
    const view_state *view = turn->view;
    own->listed.count = 0;
    if (paint_absence(sheet, turn->area, view, false))
        return;
    find_named(own, view);
    list_locations(own, view, LIST_ALL);
    location_counts all = count_lines(own, view, 0, SMV_NONE);
    uint32_t needed = all.live + all.saved + (all.all > all.live + all.saved);
    draw_strip(turn, sheet, turn->focused && needed > 6 ? 6 : needed);
    rect area = turn->area;
    area.y += own->strip_lines;
    area.height -= own->strip_lines;
    bool all_fit = (int64_t)all.all <= area.height;
    area.height -= !all_fit && area.height > 1;
    for (listing_extent extent = LIST_LIVE_AND_SAVED;
         extent <= shortest_listing(turn) && (int64_t)own->listed.count > area.height; extent++)
        list_locations(own, view, extent);
    if (own->listed.count == 0)
        paint_remark(sheet, area, INK_FAINT,
                     view->at.row == SMV_NONE ? "No safepoint is selected."
                                              : "Nothing is live here.");

    uint32_t wanted = cursor_of(own, view);
    for (uint32_t i = 0; wanted == SMV_NONE && i < own->listed.count; i++)
        if (is_named(own, own->listed.items[i]))
            wanted = i;
    for (uint32_t i = 0; wanted == SMV_NONE && i < own->listed.count; i++)
        if (roles_of(view, own->listed.items[i]) >> SMV_ROOT & 1)
            wanted = i;
    uint32_t top = pane_scroll(turn, wanted, own->listed.count, area.height), line = top;
    for (int y = 0; y < area.height && line < own->listed.count; y++, line++) {
        pen p = pen_at(sheet, area, y);
        put_line(turn, &p, line);
        if (is_selected(view, own->listed.items[line]))
            paint_cursor(&p, turn->focused);
    }
    draw_hidden(pen_at(sheet, turn->area, own->strip_lines + area.height), view->at.row != SMV_NONE,
                all, count_lines(own, view, top, line));
}

static uint32_t lines(const pane_turn *turn, uint32_t *cursor)
{
    frame_state *own = turn->state;
    list_locations(own, turn->view, LIST_ALL);
    *cursor = cursor_of(own, turn->view);
    return own->listed.count;
}

static intent go_to_line(const pane_turn *turn, uint32_t line)
{
    return choose_location(((frame_state *)turn->state)->listed.items[line]);
}

static intent act(const pane_turn *turn, action what)
{
    frame_state *own = turn->state;
    own->lists_all ^= what == ACTION_FOLD;
    list_locations(own, turn->view, LIST_ALL);
    if (!own->lists_all && (int64_t)own->listed.count > turn->area.height - own->strip_lines)
        list_locations(own, turn->view, LIST_LIVE_AND_SAVED);
    uint32_t cursor = cursor_of(own, turn->view), count = own->listed.count;
    /* With nothing selected yet, the first move goes to what the row names first. */
    if (what <= ACTION_DOWN && pane_first_location(turn).kind != SELECT_NOTHING)
        return (intent){.select = pane_first_location(turn)};
    if (keys_move(what, &cursor, count, turn->area.height - own->strip_lines))
        return go_to_line(turn, cursor);
    return (intent){.open = is_inward(what) ? PANE_LIFETIMES : PANE_NONE, .back = is_outward(what)};
}

static intent click(const pane_turn *turn, int x, int y)
{
    const frame_state *own = turn->state;
    const smv_part *part = turn->view->part;
    if (y >= own->strip_lines) {
        uint32_t item = turn->window->top + (uint32_t)(y - own->strip_lines);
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
    char text[WORDS_FRAME];
    if (meaning->frame.dynamic)
        strbuf_put(words, "dynamic");
    else if (meaning->frame.has_alias)
        strbuf_put(words, words_frame(turn->view->arch, &meaning->frame, text));
    else if (meaning->has_frame)
        strbuf_add(words, "%" PRIu32 " bytes", meaning->frame.size);
}

static void explain(const pane_turn *turn, strbuf *words)
{
    const view_state *view = turn->view;
    if (!view->at.has_location)
        return;
    uint64_t address;
    strbuf_put(words, spell_location(view_speller(view), view->at.location).text);
    if (view_address_of(view, view->at.location, &address))
        strbuf_add(words, " at 0x%" PRIx64, address);
    strbuf_add(words, ": ");
    size_t before = words->length;
    tell(words, view, view->at.location);
    if (words->length == before)
        strbuf_put(words, view->at.row == SMV_NONE ? "no safepoint is selected  "
                                                   : "not live at this safepoint  ");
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
    uint64_t address;
    if (view->at.has_location && view_address_of(view, view->at.location, &address))
        fprintf(out, "0x%" PRIx64, address);
    else if (view->at.has_location)
        text_put(out, spell_location(view_speller(view), view->at.location).text);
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
    .keys =
        (const pane_key[]){
            {"> <", "its uses", "the next and the previous instruction that touches the location"},
            {"W", "why", "why the location is a root here, or why not"},
            {"Space", "all", "list the locations that are not live too, where they do not fit"},
            {"f", "addresses", "give the frame pointer's value, to see each slot's address"},
            {"a", NULL, "find the slot at a stack address"},
            {"→", NULL, "the rows at which the location is live"},
            {0},
        },
    .state_size = sizeof(frame_state),
    .draw = draw,
    .act = act,
    .lines = lines,
    .put_line = put_line,
    .go_to_line = go_to_line,
    .arrive = pane_first_location,
    .click = click,
    .hint = hint,
    .status = status,
    .explain = explain,
    .copy = copy,
    .release = release,
};
