/*
 * frame-mismatch: the frame has the size that the map gives, and each callee-saved register is
 * saved where the map says. The runtime finds the caller's frame and registers by these.
 */
#include <inttypes.h>

#include "analysis/verify/verifier.h"

static const char kind[] = "frame-mismatch";

static void report_size(smv_verifier *v, uint32_t safepoint, int64_t claimed, int64_t actual,
                        uint32_t site)
{
    kept_finding *kept = verifier_report(v, kind, SMV_ERROR, safepoint, NULL);
    if (!kept)
        return;
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words, "the map gives the frame %" PRId64 " bytes, but the code gives it %" PRId64,
               claimed, actual);
    flow_path path;
    dataflow *f = v->f;
    flow_place sp = f->arch->stack_pointer;
    if (safepoint != SMV_NONE &&
        paths_find_source(&v->finder, f, f->safepoints.items[safepoint].event, sp,
                          flow_state_at(f, safepoint)[sp], &path) &&
        path.count)
        site = f->events.items[path.events[path.count - 1]].instruction;
    evidence_add(v, &kept->evidence, site == SMV_NONE ? 0 : site, "frame",
                 "the frame has %" PRId64 " bytes from here on", actual);
}

/* Whether the frame had the size claimed, and arguments have been put below it since. */
static bool has_pushed(dataflow *f, uint32_t safepoint, int64_t claimed, int64_t bottom)
{
    flow_place top = flow_slot_place(f, bottom + f->calls->home_bytes);
    if (top == SMV_NONE)
        return true;
    flow_value held = flow_state_at(f, safepoint)[top];
    if (held == ORIGIN_UNWRITTEN || values_is(&f->values, held, ORIGIN_CALLERS, NULL))
        return false;
    flow_spend(f, f->values.origins.count / 4);
    for (uint32_t i = 0; i < f->values.origins.count; i++)
        if (f->values.origins.items[i].kind == ORIGIN_STACK &&
            f->values.origins.items[i].number == -claimed)
            return true;
    return false;
}

/* Most often all rows are wrong alike, and one finding says so. */
static void verify_rows(smv_verifier *v)
{
    dataflow *f = v->f;
    frame_measure measure = f->conventions->frame;
    int64_t extra = measure == FRAME_WITH_RETURN ? arch_call_pushes(f->arch) : 0, bottom,
            least = INT64_MAX;
    for (uint32_t i = 0; i < f->safepoints.count; i++) {
        const flow_safepoint *point = &f->safepoints.items[i];
        if (!point->reached || point->row == SMV_NONE || point->traits & HELPER_OMITS_ROOTS ||
            !values_is(&f->values, flow_state_at(f, i)[f->arch->stack_pointer], ORIGIN_STACK,
                       &bottom))
            continue;
        int64_t claimed = (int64_t)f->map->frame.size - f->map->rows[point->row].shift,
                actual = extra - bottom;
        bool pushed =
            measure == FRAME_BUT_PUSHES && actual > claimed && has_pushed(f, i, claimed, bottom);
        if (actual != claimed && !pushed && actual - claimed != least) {
            report_size(v, i, claimed, actual, SMV_NONE);
            least = actual - claimed;
        }
    }
}

static bool slot_of(const dataflow *f, smv_location slot, int64_t *offset)
{
    *offset = (slot.reg == SMV_FRAME_ADDRESS ? -FLOW_WORD : f->frame.pointer) + slot.offset;
    return slot.reg == SMV_FRAME_ADDRESS || f->frame.pointer_site != SMV_NONE;
}

static const flow_save *find_save(const dataflow *f, smv_register reg)
{
    for (uint32_t i = 0; i < f->frame.saves.count; i++)
        if (f->frame.saves.items[i].reg == reg)
            return &f->frame.saves.items[i];
    return NULL;
}

/* `claimed` or `save` may be NULL. */
static void report_save(smv_verifier *v, smv_register reg, const smv_saved *claimed,
                        const flow_save *save)
{
    const dataflow *f = v->f;
    smv_location actual = {.reg = f->map->frame.base, .place = SMV_IN_SLOT};
    int64_t base;
    slot_of(f, actual, &base);
    actual.offset = save ? (int32_t)(save->offset - base) : 0;
    kept_finding *kept =
        verifier_report(v, kind, SMV_ERROR, SMV_NONE, claimed ? &claimed->slot : &actual);
    if (!kept)
        return;
    place_name found = evidence_spell(v, actual);
    const char *name = smv_register_name(f->arch->id, reg);
    strbuf words = STRBUF(kept->message);
    if (claimed)
        strbuf_add(&words, "the map has %s saved in %s", name,
                   evidence_spell(v, claimed->slot).text);
    else
        strbuf_add(&words, "the map does not have %s among the saved registers", name);
    if (!save) {
        strbuf_put(&words, ", but the code never saves it");
        evidence_add(v, &kept->evidence, 0, "entry", "%s comes from the caller", name);
        return;
    }
    strbuf_add(&words, ", but the code saves it in %s", found.text);
    evidence_add(v, &kept->evidence, save->instruction, "saved", "%s is saved in %s", name,
                 found.text);
}

static void verify_saves(smv_verifier *v)
{
    const dataflow *f = v->f;
    const smv_meaning *map = f->map;
    int64_t offset;
    for (uint32_t i = 0; i < map->saved_count; i++) {
        const smv_saved *claimed = &map->saved[i];
        const flow_save *save = find_save(f, claimed->reg);
        if (slot_of(f, claimed->slot, &offset) && (!save || save->offset != offset))
            report_save(v, claimed->reg, claimed, save);
    }
    if (!slot_of(f, (smv_location){.reg = map->frame.base}, &offset))
        return;
    for (const smv_register *reg = f->calls->callee_saved; *reg != ARCH_NO_REGISTER; reg++) {
        bool claimed = *reg == f->arch->frame_pointer;
        for (uint32_t i = 0; i < map->saved_count; i++)
            claimed |= map->saved[i].reg == *reg;
        if (!claimed && find_save(f, *reg))
            report_save(v, *reg, NULL, find_save(f, *reg));
    }
}

static void verify_prologue(smv_verifier *v)
{
    const dataflow *f = v->f;
    const smv_frame *frame = &f->map->frame;
    /* Where the code reaches the frame by another name, the size is how far apart the two are. */
    bool by_pointer = frame->has_alias && f->frame.pointer_site != SMV_NONE;
    int64_t actual = by_pointer ? -FLOW_WORD - f->frame.pointer : -f->frame.bottom;
    if (frame->size != actual && !frame->dynamic && !f->frame.irregular)
        report_size(v, SMV_NONE, frame->size, actual,
                    by_pointer ? f->frame.pointer_site : f->frame.bottom_site);
    verify_saves(v);
}

void verify_frame(smv_verifier *v)
{
    const dataflow *f = v->f;
    if (!f->map->has_frame)
        return;
    if (f->conventions->frame == FRAME_OF_PROLOGUE)
        verify_prologue(v);
    else if (!f->map->frame.dynamic && !f->frame.irregular)
        verify_rows(v);
}
