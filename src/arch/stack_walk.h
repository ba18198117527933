/* Follows the stack pointer through the code of one function, which is not Thumb. */
#ifndef SMVIEW_ARCH_STACK_WALK_H
#define SMVIEW_ARCH_STACK_WALK_H

#include "arch/decoder.h"
#include "base/array.h"

/* What holds at an offset. A depth is in bytes below the stack pointer at the function's entry. */
typedef struct {
    int32_t depth_before; /* as the instruction that ends here leaves it */
    int32_t depth;        /* for the one that starts here, which a jump may lead to */
    bool boundary;
    bool jumped_to;
    bool after_call;
    bool after_nop;
} stack_point;

/* All zero before its first use. */
typedef struct {
    ARRAY(stack_point) points; /* one for each offset up to the end of the last instruction read */
    bool cut_short;            /* by a limit, or by bytes that Capstone cannot decode */
    bool irregular;            /* it also moves by amounts unknown, so only differences hold */
    bool unbalanced;           /* paths disagree, as when callees pop: no depth can be trusted */
    decoder *reader;
} stack_walk;

/*
 * Reads `code` from its start, up to the first jump or return that ends past `wanted`.
 * `frame_size` is the depth taken for code that nothing visibly leads to, if no jump gives one.
 */
smv_status stack_walk_read(stack_walk *walk, smv_arch arch, span code, uint64_t wanted,
                           int32_t frame_size, smv_error *error);
void stack_walk_free(stack_walk *walk);

/* NULL unless an instruction that was read starts or ends at `offset`. */
static inline const stack_point *stack_point_at(const stack_walk *walk, uint64_t offset)
{
    return offset < walk->points.count && walk->points.items[offset].boundary
               ? &walk->points.items[offset]
               : NULL;
}

/* Quick looks at bytes, to tell whether a walk is worth its time. */
bool stack_may_follow_call(smv_arch arch, span code, uint64_t offset);
/* Whether the code at `offset` could follow a call with pushed arguments. Not all machines push. */
bool stack_may_drop_arguments(smv_arch arch, span code, uint64_t offset);

#endif
