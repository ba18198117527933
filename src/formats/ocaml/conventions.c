#include "formats/ocaml/conventions.h"

#include "formats/ocaml/abi.h"

enum { RAISES = HELPER_NEVER_RETURNS | HELPER_OMITS_ROOTS | HELPER_TAKES_NO_REFERENCE };

static const runtime_helper helpers[] = {
    {"caml_call_gc*", .traits = HELPER_COLLECTS | HELPER_KEEPS_REGISTERS},
    {"caml_alloc1", .traits = HELPER_COLLECTS | HELPER_KEEPS_REGISTERS},
    {"caml_alloc2", .traits = HELPER_COLLECTS | HELPER_KEEPS_REGISTERS},
    {"caml_alloc3", .traits = HELPER_COLLECTS | HELPER_KEEPS_REGISTERS},
    {"caml_allocN", .traits = HELPER_COLLECTS | HELPER_KEEPS_REGISTERS},
    {"caml_call_realloc_stack", .traits = HELPER_KEEPS_REGISTERS},
    /* Their rows serve the backtrace, and list nothing. */
    {"caml_raise_exn", RAISES, .references = 1},
    {"caml_reraise_exn", RAISES, .references = 1},
    {"caml_ml_array_bound_error", .traits = RAISES},
    {"caml_c_call*", .traits = HELPER_COLLECTS},
    {0},
};

const runtime_conventions ml_conventions = {
    .helpers = helpers,
    .registers = ml_runtime_registers,
    .frame = FRAME_WITH_RETURN,
    .handlers = HANDLERS_PUSHED,
    .indirect_calls_collect = true,
    .calls_return = true,
    .frame_is_private = true,
    .tags_integers = true,
    .passes_references = true,
    .lists_exactly = true,
};
