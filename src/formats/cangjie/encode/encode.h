/* Writing one Cangjie map as the compiler does. */
#ifndef SMVIEW_CANGJIE_ENCODE_H
#define SMVIEW_CANGJIE_ENCODE_H

#include "formats/cangjie/map/decode.h"

/* The contract is that of compare_encoding in format.h. */
smv_status cj_compare(const cj_source *source, const smv_meaning *meaning, smv_error *error);

/* The contract is that of smv_encode_map() in smview/build.h. */
smv_status cj_encode(const smv_meaning *meaning, smv_target target, bool stack_pointer_columns,
                     uint8_t **bytes, size_t *size, smv_error *error);

#endif
