/* Writing one Cangjie map as the compiler does. smv_encode_map() is the other way in. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_ENCODE_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_ENCODE_H

#include "formats/cangjie/map/decode.h"

/* The contract is that of compare_encoding in format.h. */
smv_status cj_compare(const cj_source *source, const smv_meaning *meaning, smv_error *error);

#endif
