#include "tui/browser/stepper.h"

#include "tui/browser/state.h"

static void read_to(browser *b, uint32_t leaf)
{
    const smv_field *field = smv_map_field(b->view.map, leaf);
    b->view.bits_read = field->bit + field->width;
    view_choose(&b->view, (choice){.kind = SELECT_FIELD, .value = leaf});
    if (field->row == SMV_NONE)
        b->view.at.row = SMV_NONE;
    b->view.at.has_pc = b->view.at.row != SMV_NONE;
}

void stepper_start(browser *b)
{
    static const key_hint hints[] = {
        {"→", "read on"},    {"←", "unread"}, {"PgDn", "to the end of this part"},
        {"Home", "restart"}, {"?", "help"},   {"Esc", "stop"},
    };
    uint32_t first = smv_map_leaf_at(b->view.map, 0);
    if (first == SMV_NONE) {
        browser_notice(b, INK_BAD, "There is no map here to step through.");
        return;
    }
    b->before_stepping = b->mode;
    b->stepped_from = b->focus;
    b->mode.panes = 1U << PANE_TABLES | 1U << PANE_BITS;
    if (b->view.meaning->row_count)
        b->mode.panes |= 1U << PANE_SAFEPOINTS;
    b->mode.hints = hints;
    b->mode.hint_count = sizeof hints / sizeof *hints;
    browser_focus(b, PANE_TABLES);
    read_to(b, first);
}

static void stop(browser *b)
{
    b->view.bits_read = SMV_NONE;
    b->mode = b->before_stepping;
    browser_focus(b, b->stepped_from);
}

/* The row, entry or table that holds a bit. */
static const smv_field *part_at(const smv_map *map, uint32_t bit)
{
    const smv_field *part = smv_map_field(map, smv_map_leaf_at(map, bit));
    while (part->name && part->parent != SMV_NONE)
        part = smv_map_field(map, part->parent);
    return part;
}

bool stepper_act(browser *b, action what)
{
    const smv_map *map = b->view.map;
    const smv_field *last = smv_map_field(map, smv_map_field_count(map) - 1);
    uint32_t end = last->bit + last->width;
    uint32_t start = smv_map_field(map, b->view.at.field)->bit;
    uint32_t next = b->view.bits_read;
    uint32_t bit;
    if (what == ACTION_RIGHT || what == ACTION_DOWN || what == ACTION_FOLD || what == ACTION_OPEN)
        bit = next;
    else if (what == ACTION_LEFT || what == ACTION_UP)
        bit = start - (start > 0);
    else if (what == ACTION_PAGE_DOWN)
        bit = next < end ? part_at(map, next)->bit + part_at(map, next)->width - 1 : next;
    else if (what == ACTION_PAGE_UP)
        bit = part_at(map, start)->bit - (part_at(map, start)->bit > 0);
    else if (what == ACTION_FIRST || what == ACTION_LAST)
        bit = what == ACTION_FIRST ? 0 : end - 1;
    else if (what == ACTION_BACK || what == ACTION_STEP || what == ACTION_QUIT)
        bit = SMV_NONE;
    else
        return what != ACTION_HELP && what != ACTION_BIT_ORDER && what != ACTION_PICTURE &&
               what != ACTION_COPY;

    if (bit == SMV_NONE)
        stop(b);
    else if (smv_map_leaf_at(map, bit) != SMV_NONE)
        read_to(b, smv_map_leaf_at(map, bit));
    else if (smv_map_error(map))
        browser_notice(b, INK_BAD, "%s", smv_map_error(map)->message);
    else
        browser_notice(b, INK_GOOD, "That was the last read: the map is decoded.");
    return true;
}
