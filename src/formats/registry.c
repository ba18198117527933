#include "formats/registry.h"

#include "formats/cangjie/format.h"
#include "formats/go/format.h"
#include "formats/llvm/format.h"
#include "formats/ocaml/format.h"

const format *const format_registry[] = {
    &cangjie_format, &llvm_format, &ocaml_format, &go_format, NULL,
};
