#include "tui/panes/uses.h"

#include <string.h>

/* Comparing longer rows would hold up a paint. */
enum { MAX_COMPARED_USES = 1024 };

typedef enum { WITH_NAMES, WITH_TYPES } variable_detail;

/* One use in its pieces. */
typedef struct {
    char symbol[8];
    spelled place;
    char variable[256];
    style look;
} worded_use;

/* False for a use that is not to be shown. */
static bool read_use(const view_state *view, uint32_t row, uint32_t index, smv_use *use)
{
    return smv_row_use(view->meaning, row, index, use) && use->bit < view_unread_from(view) &&
           (use->role != SMV_DERIVED || view_unread_from(view) == SMV_NONE ||
            view_has_read(view, row_field(view->map, row)));
}

uint32_t uses_root_count(const view_state *view, uint32_t row)
{
    uint32_t roots = 0;
    smv_use use;
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row); i++)
        roots += read_use(view, row, i, &use) && use.role == SMV_ROOT;
    return roots;
}

static void add_variable(strbuf *words, smv_variable variable, variable_detail detail)
{
    strbuf_put(words, variable.name);
    if (detail == WITH_TYPES && *variable.type)
        strbuf_add(words, ": %s", variable.type);
}

static worded_use word_use(const view_state *view, uint32_t row, const smv_use *use,
                           variable_detail detail)
{
    worded_use worded = {.place = spell_use(view_speller(view), use)};
    if (use->role != SMV_ROOT)
        snprintf(worded.symbol, sizeof worded.symbol, "%s%s", paint_roles(1U << use->role),
                 paint_role_gap());
    smv_variable variable;
    strbuf words = STRBUF(worded.variable);
    if (view_use_variable(view, row, use, &variable)) {
        strbuf_put(&words, " ");
        add_variable(&words, variable, detail);
    }
    worded.look =
        use->role == SMV_DERIVED ? paint_group(SMV_GROUP_DERIVED) : paint_location_ink(use->at);
    if (view->at.has_location && smv_location_compare(use->at, view->at.location) == 0)
        worded.look |= STYLE_POINTED_AT;
    return worded;
}

static int width_of(const worded_use *use)
{
    return canvas_width(use->symbol) + canvas_width(use->place.text) + canvas_width(use->variable);
}

/* What has a space in it needs two after it. */
static int gap_after(const worded_use *use)
{
    return *use->variable || strchr(use->place.text, ' ') ? 2 : 1;
}

static void paint_use(pen *p, const worded_use *use)
{
    pen_text(p, INK_PLAIN, use->symbol);
    pen_text(p, use->look, use->place.text);
    pen_text(p, INK_PLAIN, use->variable);
    p->x += p->x <= p->right ? (gap_after(use) < pen_room(p) ? gap_after(use) : pen_room(p)) : 0;
}

static bool fits(const view_state *view, uint32_t row, variable_detail detail, int room)
{
    int gap = 0;
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row) && room >= 0; i++) {
        smv_use use;
        if (!read_use(view, row, i, &use))
            continue;
        worded_use worded = word_use(view, row, &use, detail);
        room -= gap + width_of(&worded);
        gap = gap_after(&worded);
    }
    return room >= 0;
}

static bool same_use(const smv_use *a, const smv_use *b)
{
    return a->role == b->role && smv_location_compare(a->at, b->at) == 0 && a->flags == b->flags &&
           a->constant == b->constant && a->undefined == b->undefined &&
           (a->role != SMV_DERIVED ||
            (smv_location_compare(a->base, b->base) == 0 && a->base_constant == b->base_constant));
}

/* Looks from `*next` on, where the one after the last match is, and moves that. */
static bool has_use(const view_state *view, uint32_t row, const smv_use *wanted, uint32_t *next)
{
    uint32_t count = smv_row_use_count(view->meaning, row);
    for (uint32_t tried = 0; tried < count; tried++) {
        smv_use use;
        uint32_t i = (*next + tried) % count;
        if (read_use(view, row, i, &use) && same_use(&use, wanted)) {
            *next = i + 1;
            return true;
        }
    }
    return false;
}

/* Those of `row` that `other` lacks. Sets `*in_order` to false if the rest lie otherwise there. */
static bool paint_missing(pen *p, const view_state *view, uint32_t row, uint32_t other, bool gained,
                          bool *in_order)
{
    bool any = false;
    for (uint32_t i = 0, next = 0; i < smv_row_use_count(view->meaning, row) && p->x <= p->right;
         i++) {
        smv_use use;
        if (!read_use(view, row, i, &use))
            continue;
        if (has_use(view, other, &use, &next)) {
            *in_order &= next == i + 1 || !smv_role_about(use.role)->ordered;
            continue;
        }
        worded_use worded = word_use(view, row, &use, WITH_NAMES);
        worded.look = gained ? worded.look : INK_FAINT;
        pen_text(p, (gained ? INK_GOOD : INK_BAD) | STYLE_BOLD, gained ? "+" : "-");
        paint_use(p, &worded);
        any = true;
    }
    return any;
}

static void paint_changes(pen *p, const view_state *view, uint32_t row)
{
    bool in_order = true;
    bool gained = paint_missing(p, view, row, row - 1, true, &in_order);
    bool lost = paint_missing(p, view, row - 1, row, false, &in_order);
    bool as_many =
        smv_row_use_count(view->meaning, row) == smv_row_use_count(view->meaning, row - 1);
    if (!gained && !lost)
        pen_text(p, INK_FAINT, in_order && as_many ? "as before" : "as before, rearranged");
}

void uses_paint(pen *p, const view_state *view, uint32_t row, bool or_changes)
{
    uint32_t count = smv_row_use_count(view->meaning, row);
    if (or_changes && row && count <= MAX_COMPARED_USES &&
        smv_row_use_count(view->meaning, row - 1) <= MAX_COMPARED_USES &&
        !fits(view, row, WITH_NAMES, pen_room(p))) {
        paint_changes(p, view, row);
        return;
    }
    variable_detail detail =
        row == view->at.row && fits(view, row, WITH_TYPES, pen_room(p)) ? WITH_TYPES : WITH_NAMES;
    for (uint32_t i = 0; i < count && p->x <= p->right; i++) {
        smv_use use;
        if (!read_use(view, row, i, &use))
            continue;
        worded_use worded = word_use(view, row, &use, detail);
        paint_use(p, &worded);
    }
}

int uses_paint_wrapped(canvas *sheet, rect area, int x, const view_state *view, uint32_t row)
{
    int line = 0;
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row) && x <= area.width + 2; i++) {
        smv_use use;
        if (!read_use(view, row, i, &use))
            continue;
        worded_use worded = word_use(view, row, &use, WITH_NAMES);
        if (x && x + width_of(&worded) > area.width && line + 1 < area.height) {
            line++;
            x = 0;
        }
        if (sheet) {
            pen p = pen_at(sheet, area, line);
            pen_skip_to(&p, x < area.width ? x : area.width);
            paint_use(&p, &worded);
        }
        x += width_of(&worded) + gap_after(&worded);
    }
    return line + 1;
}

void uses_tell_variables(strbuf *words, const view_state *view, uint32_t row)
{
    for (uint32_t i = 0; i < smv_row_use_count(view->meaning, row) && !words->full; i++) {
        smv_use use;
        smv_variable variable;
        if (!read_use(view, row, i, &use) || !view_use_variable(view, row, &use, &variable) ||
            row_use_of(view->meaning, row, use.at, &(smv_use){0}) != i)
            continue;
        strbuf_add(words, "%s%s ", words->length ? " · " : "",
                   spell_location(view_speller(view), use.at).text);
        add_variable(words, variable, WITH_TYPES);
    }
}

void uses_tell_variable(strbuf *words, const view_state *view, uint32_t row, smv_location at)
{
    smv_variable variable;
    if (view_variable(view, row, at, &variable))
        add_variable(words, variable, WITH_TYPES);
}

void uses_name_in_text(strbuf *words, const view_state *view, uint32_t row, const char *text)
{
    while (*text && !words->full) {
        char word[WORDS_USE];
        size_t length = strcspn(text, " ");
        smv_location at;
        smv_variable variable;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        spell_text(view_speller(view), word, words);
        word[strcspn(word, "=,")] = '\0';
        if (smv_location_parse(view->arch, word, &at) && view_variable(view, row, at, &variable))
            strbuf_add(words, " %s", variable.name);
        text += length;
        if (*text)
            strbuf_add(words, "%c", *text++);
    }
}
