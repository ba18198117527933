/*
 * After a call that does not return comes a block of some other path, and nothing marks such a
 * call. So a callee that is not known to return does not lead into a block that others jump to.
 */
#include "analysis/flow/machine.h"

enum { MOST_REMEMBERED = 32 };

typedef struct {
    const flow_callee *callees[MOST_REMEMBERED];
    unsigned count;
} callee_list;

static bool list_has(const callee_list *list, const flow_callee *callee)
{
    for (unsigned i = 0; i < list->count; i++)
        if (callees_equal(list->callees[i], callee))
            return true;
    return false;
}

static void list_add(callee_list *list, const flow_callee *callee)
{
    if (list->count < MOST_REMEMBERED && !list_has(list, callee))
        list->callees[list->count++] = callee;
}

static uint32_t skip_padding(const dataflow *f, uint32_t at)
{
    while (at < f->body.instructions.count && flow_instruction_at(f, at)->operation == OP_NOTHING &&
           !flow_instruction_at(f, at)->starts_block)
        at++;
    return at;
}

/* A row that keeps a reference for no handler, other than an argument, keeps it for what follows.
 */
static bool keeps_for_later(const flow_machine *m)
{
    const dataflow *f = m->f;
    if (m->now->safepoint == SMV_NONE || m->now->target != SMV_NONE ||
        f->body.callees.items[m->now->callee].direct)
        return false;
    const flow_safepoint *point = &f->safepoints.items[m->now->safepoint];
    for (uint32_t i = 0; i < point->listing_count; i++) {
        const flow_listing *root = &f->listings.items[point->first_listing + i];
        bool passed = root->place == SMV_NONE || f->map->uses[root->use].role != SMV_ROOT;
        for (uint32_t at = point->event; !passed && at-- > 0 &&
                                         f->events.items[at].instruction == m->at &&
                                         flow_spend(m->f, 1);)
            passed = event_is_argument(&f->events.items[at]) &&
                     values_overlap(m->values, f->events.items[at].value,
                                    flow_state_at(f, m->now->safepoint)[root->place]);
        if (!passed)
            return true;
    }
    return false;
}

bool machine_returns_here(flow_machine *m)
{
    dataflow *f = m->f;
    flow_instruction *call = &f->body.instructions.items[m->at];
    uint32_t next = skip_padding(f, m->at + 1);
    if (next == f->body.instructions.count || flow_instruction_at(f, next)->is_pad)
        return false;
    if (call->pushes_address || call->trusted || !flow_instruction_at(f, next)->starts_block ||
        (!f->error.status && keeps_for_later(m)))
        return true;
    call->doubted = true;
    return false;
}

void returns_judge_callees(dataflow *f)
{
    callee_list returning = {0}, ending = {0};
    flow_instruction *all = f->body.instructions.items;
    uint32_t count = f->body.instructions.count;
    for (uint32_t at = 0; at < count; at++) {
        if (all[at].branch != BRANCH_CALL || all[at].callee == SMV_NONE)
            continue;
        const flow_callee *callee = &f->body.callees.items[all[at].callee];
        uint32_t next = skip_padding(f, at + 1);
        if (next == count || all[next].branch == BRANCH_TRAP)
            list_add(&ending, callee);
        else if (next == at + 1 && !all[next].starts_block && !callee->returns && callee->direct)
            list_add(&returning, callee);
    }
    for (flow_instruction *call = all; call < all + count; call++) {
        if (call->branch != BRANCH_CALL || call->callee == SMV_NONE)
            continue;
        const flow_callee *callee = &f->body.callees.items[call->callee];
        call->trusted = f->conventions->calls_return || callee->returns ||
                        (!callee->direct && f->conventions->virtual_calls_return) ||
                        list_has(&returning, callee);
        call->ends = !call->trusted && list_has(&ending, callee);
    }
}

bool returns_reconsider(dataflow *f)
{
    bool any = false;
    for (uint32_t at = 0, block = 0; at < f->body.instructions.count; at++) {
        flow_instruction *call = &f->body.instructions.items[at];
        block = call->block == SMV_NONE ? block : call->block;
        if (!call->doubted || call->trusted)
            continue;
        uint32_t next = flow_instruction_at(f, skip_padding(f, at + 1))->block;
        if (next != SMV_NONE && !f->blocks.items[next].reached)
            any = call->trusted = f->blocks.items[block].changed = true;
    }
    return flow_spend(f, f->body.instructions.count / PLACES_PER_STEP) && any;
}
