/* What Go's frames and calling convention are like on each architecture. */
#ifndef SMVIEW_FORMATS_GO_ABI_H
#define SMVIEW_FORMATS_GO_ABI_H

#include "arch/arch.h"
#include "formats/common/conventions.h"
#include "smview/error.h"

typedef struct {
    int32_t integer_registers, float_registers; /* that pass arguments */
    int32_t empty_frame; /* the runtime reads no local bitmaps unless the locals have more bytes */
} go_abi;

/* NULL, with the reason in `error`, for an architecture whose maps are not read. */
const go_abi *go_abi_of(smv_arch arch, smv_error *error);
/* As `registers` in runtime_conventions. */
const runtime_registers *go_runtime_registers(smv_target target);

#endif
