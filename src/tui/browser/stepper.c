#include "tui/browser/stepper.h"

#include <stdlib.h>

#include "tui/browser/state.h"

typedef struct {
    browser_mode mode; /* its overlay says how far the decoder has come */
    browser *host;
    pane_id came_from;
    bool was_watching;
} stepper;

static void read_to(stepper *own, uint32_t leaf)
{
    view_state *view = &own->host->view;
    const smv_field *field = smv_map_field(view->map, leaf);
    own->mode.overlay.bits_read = field->bit + field->width;
    view_choose(view, (choice){.kind = SELECT_FIELD, .value = leaf});
    if (field->row == SMV_NONE)
        view->at.row = SMV_NONE;
    view->at.has_pc = view->at.row != SMV_NONE;
}

static void stop(stepper *own)
{
    browser *b = own->host;
    pane_id came_from = own->came_from;
    bool was_watching = own->was_watching;
    browser_leave(b);
    b->view.options.watching = was_watching;
    browser_focus(b, came_from);
}

/* The row, entry or table that holds a bit. */
static const smv_field *part_at(const smv_map *map, uint32_t bit)
{
    const smv_field *part = smv_map_field(map, smv_map_leaf_at(map, bit));
    while (part->name && part->parent != SMV_NONE)
        part = smv_map_field(map, part->parent);
    return part;
}

static bool take(void *owner, const event *input)
{
    stepper *own = owner;
    browser *b = own->host;
    if (input->kind != EVENT_KEY)
        return true;
    action what = keys_action(input->key);
    const smv_map *map = b->view.map;
    const smv_field *last = smv_map_field(map, smv_map_field_count(map) - 1);
    uint32_t end = last->bit + last->width;
    uint32_t start = smv_map_field(map, b->view.at.field)->bit;
    uint32_t next = own->mode.overlay.bits_read;
    uint32_t bit;
    if (what == ACTION_RIGHT || what == ACTION_DOWN || what == ACTION_FOLD || what == ACTION_OPEN)
        bit = next;
    else if (what == ACTION_LEFT || what == ACTION_UP)
        bit = start - (start > 0);
    else if (what == ACTION_PAGE_DOWN || what == ACTION_HALF_DOWN)
        bit = next < end ? part_at(map, next)->bit + part_at(map, next)->width - 1 : next;
    else if (what == ACTION_PAGE_UP || what == ACTION_HALF_UP)
        bit = part_at(map, start)->bit - (part_at(map, start)->bit > 0);
    else if (what == ACTION_FIRST || what == ACTION_LAST)
        bit = what == ACTION_FIRST ? 0 : end - 1;
    else if (what == ACTION_BACK || what == ACTION_STEP || what == ACTION_QUIT)
        bit = SMV_NONE;
    else
        return what != ACTION_HELP && what != ACTION_BIT_ORDER && what != ACTION_RADIX &&
               what != ACTION_PICTURE && what != ACTION_COPY;

    if (bit == SMV_NONE)
        stop(own);
    else if (smv_map_leaf_at(map, bit) != SMV_NONE)
        read_to(own, smv_map_leaf_at(map, bit));
    else if (smv_map_error(map))
        browser_notice(b, INK_BAD, "%s", smv_map_error(map)->message);
    else
        browser_notice(b, INK_GOOD, "That was the last read: the map is decoded.");
    return true;
}

void stepper_start(browser *b)
{
    static const key_hint hints[] = {
        {"→", "read on"},    {"←", "unread"}, {"PgDn", "to the end of this part"},
        {"Home", "restart"}, {"?", "help"},   {"Esc", "stop"},
    };
    uint32_t first = smv_map_leaf_at(b->view.map, 0);
    stepper *own = first == SMV_NONE ? NULL : malloc(sizeof *own);
    if (!own) {
        browser_notice(b, INK_BAD,
                       first == SMV_NONE ? "There is no map here to step through."
                                         : "out of memory");
        return;
    }
    unsigned rows = b->view.meaning->row_count ? 1U << PANE_SAFEPOINTS : 0;
    *own = (stepper){.mode = {.panes = 1U << PANE_TABLES | 1U << PANE_BITS | rows,
                              .heading = b->mode->heading,
                              .hints = hints,
                              .hint_count = COUNT_OF(hints),
                              .overlay = b->mode->overlay,
                              .owner = own,
                              .take = take,
                              .release = free},
                     .host = b,
                     .came_from = b->focus,
                     .was_watching = b->view.options.watching};
    browser_enter(b, &own->mode);
    browser_focus(b, PANE_TABLES);
    read_to(own, first);
}
