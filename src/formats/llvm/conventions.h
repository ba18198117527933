/* What LLVM does with statepoints, whatever the language, for `verify`. */
#ifndef SMVIEW_FORMATS_LLVM_CONVENTIONS_H
#define SMVIEW_FORMATS_LLVM_CONVENTIONS_H

#include "formats/common/conventions.h"

extern const runtime_conventions llvm_conventions;

#endif
