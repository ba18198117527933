/* Groups the stores to one slot into webs: those that reach a common load or row hold one value. */
#include "analysis/variables/state.h"

uint32_t variables_web_at(spill_finder *f, uint32_t step)
{
    code_step *steps = f->steps.items;
    if (step >= f->steps.count || steps[step].search != f->search)
        return SMV_NONE;
    while (steps[step].web != step)
        step = steps[step].web = steps[steps[step].web].web;
    return step;
}

/* The slot is live before `step`, with the value that it has before `later`. */
static void reach(smv_variables *v, uint32_t step, uint32_t later)
{
    spill_finder *f = &v->spills;
    code_step *steps = f->steps.items;
    if (!variables_afford(v))
        return;
    if (steps[step].search != f->search) {
        steps[step].search = f->search;
        steps[step].web = step;
        v->out_of_memory |= !ARRAY_PUSH(&f->pending, step);
    }
    steps[variables_web_at(f, step)].web = variables_web_at(f, later);
}

void variables_seed_web(smv_variables *v, uint32_t step)
{
    reach(v, step, step);
}

void variables_find_webs(smv_variables *v, int64_t slot)
{
    spill_finder *f = &v->spills;
    const code_step *steps = f->steps.items;
    f->stores.count = 0;
    while (f->pending.count) {
        uint32_t i = f->pending.items[--f->pending.count];
        for (uint32_t jump = steps[i].last_jump; jump; jump = steps[jump - 1].other_jump)
            reach(v, jump - 1, i);
        if (!i)
            continue;
        const code_step *before = &steps[i - 1];
        if (before->stores && before->slot < slot + v->arch->slot_size &&
            slot < before->slot + before->size)
            v->out_of_memory |= !ARRAY_PUSH(&f->stores, i - 1);
        else if (!before->ends)
            reach(v, i - 1, i);
        /* The cases of a jump table are the code that nothing else leads to, or nearly all. */
        else if (!steps[i].last_jump)
            for (uint32_t jump = f->last_indirect; jump && variables_afford(v);
                 jump = steps[jump - 1].other_jump)
                reach(v, jump - 1, i);
    }
}
