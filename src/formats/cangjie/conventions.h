/* What Cangjie's compiler and runtime do, for `verify`. */
#ifndef SMVIEW_FORMATS_CANGJIE_CONVENTIONS_H
#define SMVIEW_FORMATS_CANGJIE_CONVENTIONS_H

#include "formats/common/conventions.h"

extern const runtime_conventions cj_conventions;

#endif
