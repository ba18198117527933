/* What OCaml's compiler does differently on each architecture. */
#ifndef SMVIEW_FORMATS_OCAML_ABI_H
#define SMVIEW_FORMATS_OCAML_ABI_H

#include "formats/common/conventions.h"
#include "smview/error.h"
#include "smview/target.h"

typedef struct {
    const smv_register *registers; /* that can hold values, in the compiler's numbering */
    uint32_t register_count;
    bool splits_strings; /* see strings.h */
} ml_abi;

/* NULL, with the reason in `error`, for an architecture whose tables are not read. */
const ml_abi *ml_abi_of(smv_arch arch, smv_error *error);
/* As `registers` in runtime_conventions. */
const runtime_registers *ml_runtime_registers(smv_target target);

#endif
