#include "changes.h"

#include <stdlib.h>

/* SplitMix64, so that a seed means the same with every C library. */
uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((mixed ^ mixed >> 31) % limit);
}

/* Whether the row has it as something that the collector reads. */
static bool lists(const smv_meaning *own, const smv_row *row, smv_location slot)
{
    for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++)
        if (smv_role_about(own->uses[i].role)->is_pointer &&
            smv_location_compare(own->uses[i].at, slot) == 0)
            return true;
    return false;
}

/* Counts the locations that can be dropped or added, and stops at number `choice`. */
static uint32_t find_choice(change_kind kind, const smv_meaning *own, const frame_layout *frame,
                            const smv_row *row, uint32_t choice, smv_location *found)
{
    uint32_t count = 0, all = kind == DROP_ROOT ? row->use_count : frame_slot_count(frame, row);
    for (uint32_t i = 0; i < all && count <= choice; i++) {
        if (kind == DROP_ROOT) {
            const smv_use *use = &own->uses[row->first_use + i];
            *found = use->at;
            count += use->role == SMV_ROOT && use->at.place != SMV_IS_CONSTANT;
        } else {
            count += frame_slot(frame, row, i, found) && !lists(own, row, *found);
        }
    }
    return count;
}

uint32_t change_choices(change_kind kind, const smv_meaning *own, const frame_layout *frame,
                        uint32_t row)
{
    smv_location last;
    if (kind == MOVE_FRAME)
        return 2 * (own->saved_count + 1);
    return find_choice(kind, own, frame, &own->rows[row], SMV_NONE, &last);
}

static void move_frame(changed_map *changed, uint32_t choice)
{
    smv_frame *frame = &changed->meaning.frame;
    int step = choice % 2 ? FRAME_SLOT : -FRAME_SLOT;
    changed->has_location = choice / 2 < changed->meaning.saved_count;
    if (changed->has_location) {
        changed->saved[choice / 2].slot.offset += step;
        changed->location = changed->saved[choice / 2].slot;
        return;
    }
    step = frame->size < FRAME_SLOT ? FRAME_SLOT : step;
    frame->size += (uint32_t)step;
    frame->alias_bias += frame->has_alias ? step : 0;
}

static bool goes_with(const smv_use *use, smv_location root)
{
    return (use->role == SMV_ROOT && smv_location_compare(use->at, root) == 0) ||
           (use->role == SMV_DERIVED && smv_location_compare(use->base, root) == 0);
}

static void copy_rows(changed_map *changed, change_kind kind, const smv_meaning *own, uint32_t row)
{
    uint32_t count = 0;
    for (; count < own->function_use_count; count++)
        changed->uses[count] = own->uses[count];
    for (uint32_t r = 0; r < own->row_count; r++) {
        const smv_row *from = &own->rows[r];
        smv_row *to = &changed->rows[r];
        *to = *from;
        to->first_use = count;
        if (r == row && kind == ADD_SLOT) {
            changed->uses[count++] =
                (smv_use){.at = changed->location, .size = FRAME_SLOT, .role = SMV_ROOT};
            to->ignored = false;
        }
        for (uint32_t i = from->first_use; i < from->first_use + from->use_count; i++)
            if (r != row || kind != DROP_ROOT || !goes_with(&own->uses[i], changed->location))
                changed->uses[count++] = own->uses[i];
        to->use_count = count - to->first_use;
    }
    changed->meaning.use_count = count;
}

bool change_make(changed_map *changed, change_kind kind, const smv_meaning *own,
                 const frame_layout *frame, uint32_t row, uint32_t choice)
{
    *changed = (changed_map){.meaning = *own,
                             .has_location = true,
                             .rows = calloc(own->row_count + 1, sizeof(smv_row)),
                             .uses = calloc(own->use_count + 1, sizeof(smv_use)),
                             .saved = calloc(own->saved_count + 1, sizeof(smv_saved))};
    if (!changed->rows || !changed->uses || !changed->saved)
        return false;
    changed->meaning.rows = changed->rows;
    changed->meaning.uses = changed->uses;
    changed->meaning.saved = changed->saved;
    for (uint32_t i = 0; i < own->saved_count; i++)
        changed->saved[i] = own->saved[i];
    if (kind == MOVE_FRAME)
        move_frame(changed, choice);
    else
        find_choice(kind, own, frame, &own->rows[row], choice, &changed->location);
    copy_rows(changed, kind, own, row);
    return true;
}

void change_free(changed_map *changed)
{
    free(changed->rows);
    free(changed->uses);
    free(changed->saved);
}
