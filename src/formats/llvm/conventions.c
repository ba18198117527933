#include "formats/llvm/conventions.h"

#include "formats/llvm/abi.h"

static const runtime_helper helpers[] = {
    C_LIBRARY_HELPERS,
    {"OUTLINED_FUNCTION_*", .traits = HELPER_INLINE},
    {"__llvm_deoptimize", .traits = HELPER_NEVER_RETURNS},
    {0},
};

const runtime_conventions llvm_conventions = {
    .helpers = helpers,
    .registers = llvm_runtime_registers,
    .frame = FRAME_BUT_PUSHES,
    .handlers = HANDLERS_IN_EH_FRAME,
    .has_summaries = true,
    .roots_are_bases = true,
    .roots_in_stack = true,
    .casts_references = true,
    .slots_keep_type = true,
    .tests_stale = true,
    .lists_exactly = true,
};
