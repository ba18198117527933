/* The frame tables of OCaml's native compiler. */
#ifndef SMVIEW_FORMATS_OCAML_FORMAT_H
#define SMVIEW_FORMATS_OCAML_FORMAT_H

#include "formats/common/format.h"

extern const format ocaml_format;

#endif
