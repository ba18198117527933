#include "tui/panes/summary.h"

#include <inttypes.h>
#include <string.h>

#include "tui/panes/uses.h"

/* The selected row if a field is part of it or is pointed at by it, or else the field's own. */
static uint32_t row_for(const view_state *view, const smv_field *field)
{
    const smv_row *selected = view->at.row == SMV_NONE ? NULL : &view->meaning->rows[view->at.row];
    if (selected && field->bit - selected->bit < selected->width)
        return view->at.row;
    if (field->row != SMV_NONE || !selected)
        return field->row;
    links pointed;
    links_from(&pointed, view->map, row_field(view->map, view->at.row));
    return links_overlap(&pointed, field->bit, field->width) ? view->at.row : SMV_NONE;
}

void summary_paint(pen *p, style look, const view_state *view, uint32_t field,
                   const smv_description *words)
{
    const smv_field *own = smv_map_field(view->map, field);
    char text[2 * sizeof words->summary];
    strbuf respelled = STRBUF(text);
    /* A row's bare number is its PC offset. Masks elsewhere read best in hex in any case. */
    if (own->leaf && own->row != SMV_NONE && own->group == SMV_GROUP_ROWS &&
        view->options.radix == RADIX_DECIMAL && strncmp(words->summary, "0x", 2) == 0 &&
        !strchr(words->summary, ' '))
        strbuf_add(&respelled, "%" PRIu64, own->value);
    else
        uses_name_in_text(&respelled, view, row_for(view, own), words->summary);
    pen_text(p, look, text);
}
