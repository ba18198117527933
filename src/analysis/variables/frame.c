/*
 * A map and the DWARF need not count slots from the same register. The frame's size ties the stack
 * pointer to the CFA, and the prologue ties the frame pointer to it.
 */
#include "analysis/variables/state.h"
#include "base/error.h"

/* How far each pointer usually is below the CFA. */
typedef struct {
    bool has_sp, has_fp;
    int64_t sp, fp;
} frame_depths;

static bool asks_from(const smv_variables *v, smv_register base)
{
    for (uint32_t i = 0; i < v->questions.count; i++)
        if (v->questions.items[i].at.place != SMV_IN_REGISTER && v->questions.items[i].base == base)
            return true;
    return false;
}

static bool places_from(const smv_variables *v, smv_register base)
{
    for (uint32_t i = 0; i < v->dwarf.placements.count; i++)
        if (!v->dwarf.placements.items[i].in_register && v->dwarf.placements.items[i].base == base)
            return true;
    return false;
}

/* The first instruction that writes the frame pointer must set it from the stack pointer. */
static void find_frame_pointer(smv_variables *v, span code, frame_depths *depths)
{
    const architecture *arch = v->arch;
    for (uint32_t at = 0; at + 1 < v->walk.points.count;) {
        const instruction *what = decoder_read(v->walk.reader, span_from(code, at), at).what;
        if (!what->readable || !what->stack_known)
            return;
        if (register_set_has(&what->writes, arch->frame_pointer)) {
            smv_register from;
            int64_t amount;
            depths->has_fp = instruction_offsets(what, arch, arch->frame_pointer, &from, &amount) &&
                             from == arch->stack_pointer && amount == (int32_t)amount;
            if (depths->has_fp)
                depths->fp =
                    arch_call_pushes(arch) + (int64_t)v->walk.points.items[at].depth - amount;
            return;
        }
        at += what->size;
    }
}

/*
 * Whether the stack pointer is where the frame's size and the map's shift put it. DWARF that counts
 * from it takes no notice of pushed arguments, and a map may not know of them all.
 */
static bool is_shift_known(const smv_variables *v, const frame_depths *depths,
                           const location_question *q)
{
    const stack_point *point = stack_point_at(&v->walk, q->pc + q->after_call - v->address);
    if (!point || v->walk.unbalanced)
        return false;
    int64_t depth = q->after_call ? point->depth_before : point->depth;
    return !depths->has_sp || v->walk.irregular ||
           depth + arch_call_pushes(v->arch) + q->at.shift == depths->sp;
}

/* Drops the questions that count from a stack pointer whose place is not known. */
static void check_stack_pointer(smv_variables *v, frame_depths *depths)
{
    bool confirmed = false;
    for (uint32_t i = 0; i < v->questions.count; i++) {
        location_question *q = &v->questions.items[i];
        if (q->at.place == SMV_IN_REGISTER || q->row == SMV_NONE)
            continue;
        if (is_shift_known(v, depths, q))
            confirmed = true;
        else if (q->base == v->arch->stack_pointer)
            q->base = ARCH_NO_REGISTER;
    }
    depths->has_sp &= confirmed && !v->walk.irregular;
}

decoder *variables_decoder(smv_variables *v)
{
    smv_error ignored;
    if (v->walk_arch != v->arch) {
        stack_walk_free(&v->walk);
        v->walk = (stack_walk){0};
        v->walk_arch = v->arch;
    }
    if (!v->walk.reader)
        v->walk.reader = decoder_new(v->arch->id, false, &ignored);
    v->out_of_memory |= !v->walk.reader;
    return v->walk.reader;
}

static smv_status walk_code(smv_variables *v, span code, const smv_meaning *meaning,
                            smv_error *error)
{
    if (!variables_decoder(v))
        return error_no_memory(error);
    uint32_t size = meaning->frame.size;
    smv_status status = stack_walk_read(&v->walk, v->arch->id, code, code.size,
                                        size <= INT32_MAX / 2 ? (int32_t)size : 0, error);
    v->dwarf.effort += v->walk.points.count / 4;
    return status;
}

static void count_from_cfa(const architecture *arch, const frame_depths *depths, smv_register *base,
                           int64_t *offset)
{
    bool sp = *base == arch->stack_pointer && depths->has_sp;
    if (sp || (*base == arch->frame_pointer && depths->has_fp)) {
        *offset -= sp ? depths->sp : depths->fp;
        *base = IMAGE_CFA;
    }
}

smv_status variables_relate_frame(smv_variables *v, const smv_meaning *meaning, bool thumb,
                                  smv_error *error)
{
    const architecture *arch = v->arch;
    frame_depths depths = {.has_sp = meaning->has_frame && !meaning->frame.dynamic,
                           .sp = (int64_t)meaning->frame.size + arch_call_pushes(arch)};
    bool from_sp = asks_from(v, arch->stack_pointer), from_fp = asks_from(v, arch->frame_pointer);
    bool to_sp = places_from(v, arch->stack_pointer), to_cfa = places_from(v, IMAGE_CFA);
    /* Without a frame pointer, that register is as any other, and points wherever it likes. */
    bool to_fp = v->dwarf.frame_base == arch->frame_pointer && places_from(v, arch->frame_pointer);
    bool needs_fp = (from_fp && (to_sp || to_cfa)) || (from_sp && to_fp);
    bool checks_sp = needs_fp || (from_sp && (to_sp || (to_cfa && !v->dwarf.frame_base_is_cfa)));
    if (checks_sp && !thumb) {
        span code = span_clip(image_bytes_at(v->binary, v->address), 0, v->dwarf.size);
        if (walk_code(v, code, meaning, error) != SMV_OK)
            return error->status;
        check_stack_pointer(v, &depths);
        if (needs_fp)
            find_frame_pointer(v, code, &depths);
    }
    for (uint32_t i = 0; i < v->questions.count; i++) {
        location_question *q = &v->questions.items[i];
        if (q->at.place != SMV_IN_REGISTER)
            count_from_cfa(arch, &depths, &q->base, &q->offset);
    }
    for (uint32_t i = 0; i < v->dwarf.placements.count; i++) {
        image_placement *placed = &v->dwarf.placements.items[i];
        if (!placed->in_register)
            count_from_cfa(arch, &depths, &placed->base, &placed->offset);
    }
    return SMV_OK;
}
