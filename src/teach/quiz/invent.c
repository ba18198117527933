/* Making up a small map that looks like a compiler's. */
#include "teach/quiz/specimen.h"

#include <stdlib.h>

#include "base/error.h"
#include "smview/build.h"

enum { MOST_SAVED = 3, LOCALS = 5, MOST_USES = 8, REGISTERS_TRIED = 5, FAR_SLOTS = 260 };

typedef struct {
    const specimen_recipe *recipe;
    dice *d;
    smv_meaning meaning;
    smv_row rows[SPECIMEN_MAX_ROWS];
    smv_use uses[SPECIMEN_MAX_ROWS * MOST_USES];
    smv_saved saved[MOST_SAVED];
    /* What survives a call: the registers that the target lets a prologue save, then slots. */
    smv_location places[REGISTERS_TRIED + LOCALS];
    unsigned register_count;
} inventor;

static smv_location slot_at(const inventor *v, int slots)
{
    return (smv_location){slots * (int32_t)v->recipe->like->target.slot_size, v->recipe->frame_base,
                          SMV_IN_SLOT, 0};
}

static smv_status try_saving(const specimen_recipe *recipe, smv_register reg, int side,
                             smv_error *error)
{
    smv_location slot = {side * (int32_t)recipe->like->target.slot_size, recipe->frame_base,
                         SMV_IN_SLOT, 0};
    smv_meaning meaning = {.saved = &(smv_saved){reg, slot, 0}, .saved_count = 1};
    uint8_t *bytes = NULL;
    smv_status status = smv_encode_like(recipe->like, &meaning, &bytes, &(size_t){0}, error);
    free(bytes);
    return status;
}

/* The encoder knows which registers a target saves, and on which side. */
smv_status specimen_recipe_for(specimen_recipe *recipe, const smv_part *like, const smv_map *model,
                               smv_error *error)
{
    *recipe = (specimen_recipe){like, smv_map_meaning(model)->frame.base, .saved_side = -1};
    for (uint32_t i = 0; like->editable && i < like->register_count && i < SPECIMEN_MAX_SAVABLE;
         i++) {
        smv_status status = try_saving(recipe, like->registers[i], recipe->saved_side, error);
        if (status == SMV_INVALID && !recipe->savable_count &&
            (status = try_saving(recipe, like->registers[i], 1, error)) == SMV_OK)
            recipe->saved_side = 1;
        if (status == SMV_NO_MEMORY)
            return status;
        if (status == SMV_OK)
            recipe->savable[recipe->savable_count++] = like->registers[i];
    }
    return SMV_OK;
}

static void choose_places(inventor *v)
{
    for (; v->register_count < v->recipe->savable_count && v->register_count < REGISTERS_TRIED;
         v->register_count++)
        v->places[v->register_count] = (smv_location){.reg = v->recipe->savable[v->register_count]};
    /* Only those that it saves are the function's to use. */
    while (v->register_count > 2 + (v->register_count > MOST_SAVED ? 0 : dice_throw(v->d, 2))) {
        uint32_t dropped = dice_throw(v->d, v->register_count);
        for (v->register_count--; dropped < v->register_count; dropped++)
            v->places[dropped] = v->places[dropped + 1];
    }
    int depth = 2 + (int)dice_throw(v->d, 5);
    for (unsigned i = v->register_count; i--; depth++)
        v->saved[i] = (smv_saved){v->places[i].reg, slot_at(v, v->recipe->saved_side * depth), 0};
    v->meaning.saved_count = v->register_count;
    for (unsigned i = 0; i < LOCALS; i++) {
        depth += (int)dice_throw(v->d, 2);
        if (v->recipe->large && i == LOCALS - 1)
            depth += FAR_SLOTS + (int)dice_throw(v->d, 90);
        v->places[v->register_count + i] = slot_at(v, -depth++);
    }
    depth += (int)dice_throw(v->d, 12);
    v->meaning.frame.size = (uint32_t)slot_at(v, depth).offset;
}

static void fill_row(inventor *v, smv_row *row)
{
    unsigned count = v->register_count + LOCALS, extra = v->recipe->roles;
    row->first_use = v->meaning.use_count;
    smv_use *uses = &v->uses[row->first_use];
    unsigned unused[REGISTERS_TRIED + LOCALS], unused_count = 0;
    for (unsigned i = 0; i < count; i++) {
        bool far = v->recipe->large && i + 1 == count;
        if (far || (row->use_count < 3 && dice_throw(v->d, 3) == 0))
            uses[row->use_count++] = (smv_use){.at = v->places[i], .role = SMV_ROOT};
        else
            unused[unused_count++] = i;
    }
    uint32_t roots = row->use_count;
    for (smv_role role = SMV_DERIVED; role <= SMV_STACK_POINTER; role++) {
        if (!(extra >> role & 1) || !roots || !unused_count || dice_throw(v->d, 2))
            continue;
        uint32_t taken = dice_throw(v->d, unused_count);
        smv_use *use = &uses[row->use_count++];
        *use = (smv_use){.at = v->places[unused[taken]], .role = (uint8_t)role};
        use->base = uses[dice_throw(v->d, roots)].at;
        unused[taken] = unused[--unused_count];
    }
    v->meaning.use_count += row->use_count;
}

smv_status specimen_invent(specimen *s, const specimen_recipe *recipe, dice *d, smv_error *error)
{
    inventor v = {recipe, d, .meaning = {.has_frame = true, .frame.base = recipe->frame_base}};
    v.meaning.rows = v.rows;
    v.meaning.uses = v.uses;
    v.meaning.saved = v.saved;
    choose_places(&v);
    smv_row row = {.offset = 12, .line = 3};
    row.line += dice_throw(d, 20);
    while (v.meaning.row_count < recipe->rows && v.meaning.row_count < SPECIMEN_MAX_ROWS) {
        row.offset += UINT64_C(4) * (2 + dice_throw(d, 8));
        row.line += dice_throw(d, 4);
        v.rows[v.meaning.row_count] = row;
        fill_row(&v, &v.rows[v.meaning.row_count++]);
    }
    smv_part like = *recipe->like;
    like.has_role[SMV_STACK_POINTER] = recipe->roles >> SMV_STACK_POINTER & 1;
    return specimen_encode(s, &like, &v.meaning, error);
}
