/*
 * A map in encodings that no compiler writes, to measure them. Only the row header and the rows
 * differ from the real one; doc/guide/stats.md has the layouts.
 */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_RECODE_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_RECODE_H

#include "formats/cangjie/map/decode.h"
#include "formats/common/format.h"

enum {
    CJ_NARROW_PCS = 1 << 0,  /* a varint before the columns' widths gives that of the PC offsets */
    CJ_DELTA_PCS = 1 << 1,   /* the same, and each counts from the one before, modulo 2^32 */
    CJ_PACKED_ROWS = 1 << 2, /* no column is widened, and no padding comes before the rows */
};

/* The contract is that of recode in format.h. */
void cj_recode(const cj_source *source, format_recoding *ways, unsigned count);

#endif
