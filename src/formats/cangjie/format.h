/* The back end for the stack maps of the Cangjie compiler. */
#ifndef SMVIEW_CANGJIE_FORMAT_H
#define SMVIEW_CANGJIE_FORMAT_H

#include "formats/format.h"

extern const format cangjie_format;

#endif
