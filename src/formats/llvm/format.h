/* LLVM's .llvm_stackmaps section, version 3: statepoints, stackmaps and patchpoints. */
#ifndef SMVIEW_FORMATS_LLVM_FORMAT_H
#define SMVIEW_FORMATS_LLVM_FORMAT_H

#include "formats/common/format.h"

extern const format llvm_format;

#endif
