/* What Go's compiler and runtime do, for `verify`. */
#ifndef SMVIEW_FORMATS_GO_CONVENTIONS_H
#define SMVIEW_FORMATS_GO_CONVENTIONS_H

#include "formats/common/conventions.h"

extern const runtime_conventions go_conventions;

#endif
