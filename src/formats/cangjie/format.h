/* The back end for the stack maps of the Cangjie compiler. */
#ifndef SMVIEW_FORMATS_CANGJIE_FORMAT_H
#define SMVIEW_FORMATS_CANGJIE_FORMAT_H

#include "formats/common/format.h"

extern const format cangjie_format;

#endif
