/* The stack maps of Go's own compiler, from 1.18 on. */
#ifndef SMVIEW_FORMATS_GO_FORMAT_H
#define SMVIEW_FORMATS_GO_FORMAT_H

#include "formats/common/format.h"

extern const format go_format;

#endif
