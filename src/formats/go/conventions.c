#include "formats/go/conventions.h"

#include "formats/go/abi.h"

/* The compiler records no bitmaps for these calls, so their rows repeat an earlier one. */
enum { UNSEEN = HELPER_NEVER_COLLECTS, PANICS = HELPER_NEVER_RETURNS };

static const runtime_helper helpers[] = {
    {"runtime.gcWriteBarrier*", .traits = UNSEEN | HELPER_KEEPS_REGISTERS},
    {"gcWriteBarrier", .traits = UNSEEN | HELPER_KEEPS_REGISTERS},
    {"runtime.duff*", .traits = UNSEEN | HELPER_INLINE},
    {"runtime.typedmemmove", .traits = UNSEEN},
    {"runtime.typedmemclr", .traits = UNSEEN},
    {"runtime.wbMove", .traits = UNSEEN | HELPER_ONLY_READS},
    {"runtime.wbZero", .traits = UNSEEN | HELPER_ONLY_READS},
    {"runtime.cgoCheck*", .traits = UNSEEN},
    /* These have bitmaps, but come before the frame is ready, and never let the collector in. */
    {"runtime.race*", .traits = UNSEEN},
    {"runtime.msan*", .traits = UNSEEN},
    {"runtime.asan*", .traits = UNSEEN},
    {"runtime.gopanic", .traits = PANICS},
    {"runtime.panicIndex*", .traits = PANICS},
    {"runtime.panicSlice*", .traits = PANICS},
    {"runtime.panicBounds*", .traits = PANICS},
    {"runtime.goPanic*", .traits = PANICS},
    {"runtime.panicdivide", .traits = PANICS},
    {"runtime.panicshift", .traits = PANICS},
    {"runtime.panicdottype*", .traits = PANICS},
    {"runtime.panicnildottype", .traits = PANICS},
    {"runtime.panicwrap", .traits = PANICS},
    {"runtime.panicmakeslice*", .traits = PANICS},
    {"runtime.panicunsafes*", .traits = PANICS},
    {"runtime.panicrange*", .traits = PANICS},
    {"runtime.throw", .traits = PANICS},
    {"runtime.throwinit", .traits = PANICS},
    {"runtime.block", .traits = PANICS},
    {"runtime.newobject", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.mallocgc*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.convT*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.concatstring*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.slicebytetostring", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.stringtoslice*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.mapaccess*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.mapassign*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.makeslice", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.growslice", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.makemap*", .traits = HELPER_GIVES_REFERENCE},
    {"runtime.makechan", .traits = HELPER_GIVES_REFERENCE},
    {0},
};

const runtime_conventions go_conventions = {
    .helpers = helpers,
    .registers = go_runtime_registers,
    .frame = FRAME_AT_ROWS,
    .indirect_calls_collect = true,
    .calls_return = true,
    .callee_owns_arguments = true,
    .roots_in_stack = true,
    .casts_references = true,
    .lists_all_pointers = true,
    .pairs_types = true,
    .unsure = true,
};
