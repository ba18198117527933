#include "teach/collector/collection.h"

#include <stdlib.h>

#include "base/error.h"

typedef struct {
    collection *made;
    machine *m;
    uint64_t free_space; /* in the new heap */
    bool failed;
} gc_run;

static void apply(machine *m, const gc_step *step, bool forwards)
{
    if (step->word != SMV_NONE)
        m->words.items[step->word].value = forwards ? step->after : step->before;
    if (step->action == GC_COPY)
        m->objects.items[step->object].copy = forwards ? step->after : 0;
    if (step->action == GC_FREE)
        m->heap_freed = forwards;
    if (step->action == GC_GROW)
        m->stack_moved = forwards;
}

static void take(gc_run *gc, gc_step step)
{
    if (ARRAY_PUSH(&gc->made->steps, step))
        apply(gc->m, &step, true);
    else
        gc->failed = true;
}

static gc_step plain_step(gc_action action, unsigned frame)
{
    return (gc_step){action, frame, {.bit = SMV_NONE}, SMV_NONE, SMV_NONE, 0, 0};
}

static gc_step step_on(const gc_run *gc, gc_action action, unsigned frame, const smv_use *use)
{
    uint32_t word = machine_find(gc->m, frame, use->at);
    uint64_t value = gc->m->words.items[word].value;
    return (gc_step){action, frame, *use, word, SMV_NONE, value, value};
}

static void visit_root(gc_run *gc, unsigned frame, const smv_use *use)
{
    const machine *m = gc->m;
    gc_step step = step_on(gc, GC_PASS, frame, use);
    uint64_t within = step.before - m->old_heap;
    if (within < (uint64_t)m->objects.count * OBJECT_SIZE) {
        step.object = (uint32_t)(within / OBJECT_SIZE);
        uint64_t copy = m->objects.items[step.object].copy;
        step.action = within % OBJECT_SIZE ? GC_MISREAD : copy ? GC_FORWARD : GC_COPY;
        step.after = step.action == GC_MISREAD ? step.before : copy ? copy : gc->free_space;
        gc->free_space += step.action == GC_COPY ? OBJECT_SIZE : 0;
    }
    take(gc, step);
}

/* A runtime notes the distance before it touches the base. */
static void visit_derived(gc_run *gc, unsigned frame, const smv_use *use)
{
    const machine_word *words = gc->m->words.items;
    const machine_word *base = &words[machine_find(gc->m, frame, use->base)];
    gc_step step = step_on(gc, GC_DERIVE, frame, use);
    step.after = base->value + (words[step.word].first_value - base->first_value);
    take(gc, step);
}

static void visit_stack_pointer(gc_run *gc, unsigned frame, const smv_use *use)
{
    const machine *m = gc->m;
    gc_step step = step_on(gc, GC_CORRECT, frame, use);
    if (step.before - m->old_stack < m->region_size)
        step.after += m->new_stack - m->old_stack;
    take(gc, step);
}

static void visit_all(gc_run *gc, unsigned frame, smv_role role,
                      void (*visit)(gc_run *, unsigned, const smv_use *))
{
    const use_list *named = &gc->m->frames[frame].named;
    for (uint32_t i = 0; i < named->count; i++)
        if (named->items[i].role == role)
            visit(gc, frame, &named->items[i]);
}

/* Whether a caller's row names the register, and so the slot that `callee` saved it in. */
static bool is_needed(const machine *m, unsigned callee, const smv_saved *saved, bool for_stack)
{
    for (unsigned frame = 0; frame < callee; frame++) {
        const use_list *named = &m->frames[frame].named;
        for (uint32_t i = 0; i < named->count; i++) {
            const smv_use *use = &named->items[i];
            if (use->at.place == SMV_IN_REGISTER && use->at.reg == saved->reg &&
                (use->role == SMV_STACK_POINTER) == for_stack &&
                m->words.items[machine_find(m, frame, use->at)].frame == callee)
                return true;
        }
    }
    return false;
}

static void note_saved(gc_run *gc, unsigned frame, bool for_stack)
{
    const smv_meaning *meaning = smv_map_meaning(gc->m->frames[frame].read.map);
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        const smv_saved *saved = &meaning->saved[i];
        smv_use use = {
            .at = smv_location_usual(saved->slot), .base = {.reg = saved->reg}, .bit = saved->bit};
        if (is_needed(gc->m, frame, saved, for_stack))
            take(gc, step_on(gc, GC_SAVED, frame, &use));
    }
}

static void collect(gc_run *gc)
{
    for (unsigned frame = gc->m->frame_count; frame--;) {
        take(gc, plain_step(GC_FIND_ROW, frame));
        visit_all(gc, frame, SMV_ROOT, visit_root);
        visit_all(gc, frame, SMV_DERIVED, visit_derived);
        note_saved(gc, frame, false);
    }
    take(gc, plain_step(GC_FREE, 0));
}

static void grow_stack(gc_run *gc)
{
    take(gc, plain_step(GC_GROW, 0));
    for (unsigned frame = gc->m->frame_count; frame--;) {
        visit_all(gc, frame, SMV_STACK_POINTER, visit_stack_pointer);
        note_saved(gc, frame, true);
    }
    take(gc, plain_step(GC_RESUME, 0));
}

static bool has_stack_pointers(const machine *m)
{
    for (uint32_t i = 0; i < m->words.count; i++)
        if (m->words.items[i].content == HOLDS_STACK_ADDRESS)
            return true;
    const use_list *named = &m->frames[m->asked].named;
    for (uint32_t i = 0; i < named->count; i++)
        if (named->items[i].role == SMV_STACK_POINTER)
            return true;
    return false;
}

smv_status collection_plan(collection *c, const machine_request *request, smv_error *error)
{
    *c = (collection){0};
    if (machine_build(&c->state, request, error) != SMV_OK)
        return error->status;
    gc_run gc = {c, &c->state, c->state.new_heap, false};
    take(&gc, plain_step(GC_STOP, 0));
    if (c->state.roles >> SMV_ROOT & 1)
        collect(&gc);
    if (has_stack_pointers(&c->state))
        grow_stack(&gc);
    if (gc.failed)
        return error_no_memory(error);
    c->at = c->steps.count - 1;
    collection_go(c, 0);
    return SMV_OK;
}

void collection_free(collection *c)
{
    machine_free(&c->state);
    free(c->steps.items);
    *c = (collection){0};
}

void collection_go(collection *c, uint32_t step)
{
    while (c->at > step)
        apply(&c->state, &c->steps.items[c->at--], false);
    while (c->at < step && c->at + 1 < c->steps.count)
        apply(&c->state, &c->steps.items[++c->at], true);
}

unsigned collection_roles_met(const collection *c, uint32_t word)
{
    unsigned roles = 0;
    for (uint32_t i = 0; i <= c->at; i++)
        if (c->steps.items[i].word == word && c->steps.items[i].action != GC_SAVED)
            roles |= 1U << c->steps.items[i].use.role;
    return roles;
}
