/*
 * Some compilers attach names to values. They list a variable wherever a value lies that it has at
 * any time, and go on listing it in a slot that has been reused. So their lists are held against
 * the code. The value in a root is live, so something holds it. A name is certain only if no other
 * variable can.
 */
#include "analysis/variables/state.h"
#include "base/search.h"
#include "base/sort.h"

/* Just before a step, a slot's value is that of a placement's variable, or is to be loaded. */
typedef struct spill_fact {
    int64_t slot;
    uint32_t step;
    uint32_t placement; /* SMV_NONE for a load */
} spill_fact;

static void add_fact(smv_variables *v, int64_t slot, uint32_t step, uint32_t placement)
{
    if (variables_afford(v) && step < v->spills.steps.count)
        v->out_of_memory |= !ARRAY_PUSH(&v->spills.facts, (spill_fact){slot, step, placement});
}

/* The variable is in a register: it has the value that is loaded there, or stored from there. */
static void add_register_facts(smv_variables *v, uint32_t placement)
{
    const image_placement *placed = &v->dwarf.placements.items[placement];
    const spill_finder *f = &v->spills;
    uint32_t i;
    SEARCH(i, 0, f->steps.count, v->address + f->steps.items[i].end < placed->code.start);
    for (; i < f->steps.count && v->address + f->steps.items[i].at < placed->code.end &&
           variables_afford(v);
         i++) {
        const code_step *step = &f->steps.items[i];
        /* A list may be slow to end when a load overwrites the register. */
        bool older = placed->code.start <= v->address + step->at;
        if (step->reg == placed->base && older == step->stores)
            add_fact(v, step->slot, i + step->stores, placement);
    }
}

static int compare_slots(const void *left, const void *right)
{
    const spill_fact *a = left, *b = right;
    return (a->slot > b->slot) - (a->slot < b->slot);
}

static int64_t slot_of(const location_question *q)
{
    return (int64_t)q->at.offset + q->at.shift;
}

/* `sample` shows how the placements count slots. */
static void list_facts(smv_variables *v, const location_question *sample)
{
    spill_finder *f = &v->spills;
    f->facts.count = 0;
    for (uint32_t i = 0; i < v->dwarf.placements.count; i++) {
        const image_placement *placed = &v->dwarf.placements.items[i];
        if (placed->in_register)
            add_register_facts(v, i);
        else if (placed->listed && placed->base == sample->base)
            add_fact(v, placed->offset - sample->offset + slot_of(sample),
                     variables_step_from(v, placed->code.start), i);
    }
    for (uint32_t i = 0; i < f->steps.count; i++)
        if (f->steps.items[i].size && !f->steps.items[i].stores)
            add_fact(v, f->steps.items[i].slot, i, SMV_NONE);
    sort_if_needed(f->facts.items, f->facts.count, sizeof(spill_fact), compare_slots);
}

/* The row of the call that ends at `offset`, or NULL. */
static const smv_row *row_at(const smv_meaning *meaning, uint32_t offset)
{
    uint32_t at;
    SEARCH(at, 0, meaning->row_count, meaning->rows[at].offset < offset);
    return at < meaning->row_count && meaning->rows[at].offset == offset ? &meaning->rows[at]
                                                                         : NULL;
}

/* What a store shows of the value at a row, from the worst to the best. */
typedef enum {
    VALUE_IN_DOUBT,
    VALUE_OF_ANY_AGE,
    VALUE_OLDER, /* than the row's statement */
} value_kind;

static value_kind judge_store(const smv_variables *v, const code_step *store,
                              const location_question *q)
{
    const image_placement *then = variables_placement_at(v, q->spill, v->address + store->at);
    /* A variable that has no place at the store has no slot to go stale. */
    if (then && !(then->in_register && then->base == store->reg))
        return VALUE_IN_DOUBT;
    /* A copy of a slot has other names there. */
    if (store->made == MADE_IN_SLOT)
        return VALUE_IN_DOUBT;
    const smv_row *call = row_at(v->meaning, store->made);
    if (!store->made || !call)
        return store->made ? VALUE_OF_ANY_AGE : VALUE_OLDER;
    /* The result of a call is not assigned until the statement ends. */
    const image_variable *variable = &v->dwarf.variables.items[q->spill->variable];
    return variables_line(v, variable, v->address + call->offset - 1, call->line) ==
                   variables_line(v, variable, q->pc, q->line)
               ? VALUE_IN_DOUBT
               : VALUE_OLDER;
}

static value_kind judge_stores(smv_variables *v, uint32_t web, const location_question *q)
{
    spill_finder *f = &v->spills;
    const image_variable *variable = &v->dwarf.variables.items[q->spill->variable];
    value_kind worst = VALUE_OLDER;
    bool parameter = variable->parameter && variable->scope == 0;
    /* A parameter's place in the caller's frame is for nothing but its argument. */
    if (parameter && q->base == IMAGE_CFA && q->offset >= 0)
        return worst;
    if (parameter && v->dwarf.drops_copies)
        return VALUE_IN_DOUBT;
    for (uint32_t i = 0; i < f->stores.count && worst != VALUE_IN_DOUBT; i++) {
        uint32_t store = f->stores.items[i];
        if (variables_web_at(f, store + 1) == web && variables_afford(v)) {
            value_kind kind = judge_store(v, &f->steps.items[store], q);
            worst = kind < worst ? kind : worst;
        }
    }
    return worst;
}

/* Whether `other`, which has the same value at some time, may be what holds it at the row. */
static bool is_rival(const smv_variables *v, const image_placement *other,
                     const location_question *q, value_kind value)
{
    const image_variables *dwarf = &v->dwarf;
    if (other->variable == q->spill->variable)
        return other->start != q->spill->start && !other->doubtful;
    const image_variable *variable = &dwarf->variables.items[other->variable];
    const image_scope *scope = &dwarf->scopes.items[variable->scope];
    /* An inlined call has an older value from its caller, so that holds it too. */
    if (scope->inlining > q->inlining && value == VALUE_OLDER)
        return false;
    /* The ranges of a block may leave out a call that is inlined in it. */
    bool in_call = variables_line(v, variable, q->pc, q->line) != q->line;
    return (variables_in_scope(v, scope, q->pc) ||
            (in_call && variables_placement_at(v, other, q->pc))) &&
           variables_is_declared(v, variable, q);
}

/* The last step up to a row is its call. */
static uint32_t call_of(const smv_variables *v, const location_question *q)
{
    uint32_t after = variables_step_from(v, q->pc + 1);
    return after ? after - 1 : SMV_NONE;
}

static bool is_certain(smv_variables *v, const location_question *q, uint32_t first_fact,
                       uint32_t end_fact)
{
    spill_finder *f = &v->spills;
    uint32_t web = variables_web_at(f, call_of(v, q));
    v->dwarf.effort += (f->stores.count + end_fact - first_fact) / 16;
    if (web == SMV_NONE || !variables_afford(v))
        return false;
    value_kind value = judge_stores(v, web, q);
    if (value == VALUE_IN_DOUBT)
        return false;
    for (uint32_t i = first_fact; i < end_fact; i++) {
        const spill_fact *fact = &f->facts.items[i];
        if (fact->placement != SMV_NONE && variables_web_at(f, fact->step) == web &&
            is_rival(v, &v->dwarf.placements.items[fact->placement], q, value))
            return false;
    }
    return true;
}

/* The questions from `first` up to `end` are about one slot. */
static void check_slot(smv_variables *v, location_question *first, const location_question *end,
                       int64_t slot)
{
    spill_finder *f = &v->spills;
    const spill_fact *facts = f->facts.items;
    uint32_t first_fact, end_fact;
    SEARCH(first_fact, 0, f->facts.count, facts[first_fact].slot < slot);
    SEARCH(end_fact, first_fact, f->facts.count, facts[end_fact].slot == slot);
    f->search++;
    for (uint32_t i = first_fact; i < end_fact; i++)
        if (facts[i].placement == SMV_NONE)
            variables_seed_web(v, facts[i].step);
    for (const location_question *q = first; q < end; q++) {
        uint32_t call = call_of(v, q);
        if (call != SMV_NONE && q->at.shift <= 0)
            variables_seed_web(v, call);
    }
    variables_find_webs(v, slot);
    for (location_question *q = first; q < end; q++)
        q->tied = q->tied || (q->spill && !is_certain(v, q, first_fact, end_fact));
}

/* What has several slots is assigned again, and a temporary may be all that holds the old value. */
static void mark_moves(image_variables *dwarf)
{
    image_placement *all = dwarf->placements.items;
    for (uint32_t first = 0, end = 0; first < dwarf->placements.count;) {
        const image_placement *slot = NULL;
        bool moves = false;
        for (; end < dwarf->placements.count && all[end].variable == all[first].variable &&
               all[end].start == all[first].start;
             end++) {
            if (all[end].in_register || all[end].doubtful)
                continue;
            moves |= slot && slot->offset != all[end].offset;
            slot = &all[end];
        }
        while (first < end)
            all[first++].moves = moves;
    }
}

void variables_check_spills(smv_variables *v)
{
    location_question *questions = v->questions.items;
    uint32_t count = v->questions.count, checked = 0;
    bool read = false, readable = false;
    mark_moves(&v->dwarf);
    for (uint32_t i = 0; i < count; i++) {
        location_question *q = &questions[i];
        q->tied |= q->spill && (q->spill->moves || q->at.reg != v->arch->stack_pointer);
        if (!q->spill || q->tied)
            continue;
        if (!read) {
            read = true;
            readable = variables_read_steps(v);
            list_facts(v, q);
        }
        q->tied = !readable;
        if (q->tied || i < checked)
            continue;
        uint32_t first;
        SEARCH(first, 0, i, variables_compare_places(&questions[first], q) < 0);
        SEARCH(checked, i, count, variables_compare_places(&questions[checked], q) == 0);
        check_slot(v, &questions[first], &questions[checked], slot_of(q));
    }
}
