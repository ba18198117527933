/* What OCaml's compiler and runtime do, for `verify`. */
#ifndef SMVIEW_FORMATS_OCAML_CONVENTIONS_H
#define SMVIEW_FORMATS_OCAML_CONVENTIONS_H

#include "formats/common/conventions.h"

extern const runtime_conventions ml_conventions;

#endif
