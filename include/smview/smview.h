/* All of libsmview. Start at file.h, which opens a binary, and map.h, which decodes a map. */
#ifndef SMVIEW_SMVIEW_H
#define SMVIEW_SMVIEW_H

#include "smview/build.h"
#include "smview/check.h"
#include "smview/code.h"
#include "smview/diff.h"
#include "smview/edits.h"
#include "smview/error.h"
#include "smview/explain.h"
#include "smview/file.h"
#include "smview/filter.h"
#include "smview/find.h"
#include "smview/lifetimes.h"
#include "smview/lookup.h"
#include "smview/map.h"
#include "smview/modules.h"
#include "smview/search.h"
#include "smview/stats.h"
#include "smview/target.h"
#include "smview/types.h"
#include "smview/variables.h"
#include "smview/verify.h"

#endif
