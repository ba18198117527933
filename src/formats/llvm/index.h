/* What reading a function would otherwise have to sort each time. */
#ifndef SMVIEW_FORMATS_LLVM_INDEX_H
#define SMVIEW_FORMATS_LLVM_INDEX_H

#include "formats/llvm/tables.h"

/* Fills in the state's `constants` and `order`, for the functions that need them. */
smv_status llvm_index_records(format_unit *unit, smv_error *error);

/* The order of rows: by PC, and those at one PC as in the file. */
static inline bool llvm_is_before(llvm_place a, llvm_place b)
{
    return a.pc != b.pc ? a.pc < b.pc : a.at < b.at;
}

#endif
