/* The lines of a hex dump: an address, bytes, and often the same bytes again as text. */
#ifndef SMVIEW_VALUES_HEX_DUMP_H
#define SMVIEW_VALUES_HEX_DUMP_H

#include "values/typed.h"
#include "values/value.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"

/* All zero before the first line. */
typedef struct {
    bool started;
    uint64_t address; /* of the newest line */
    uint32_t count;   /* of its bytes */
    bool repeats;     /* a "*" came after it */
    typed star;
    uint32_t width; /* the columns that a ruler above has numbered; 0 without one */
} hex_dump;

/* Appends the bytes of `text`; SMV_NOT_FOUND, with nothing appended, if it is no line of a dump. */
smv_status hex_dump_line(hex_dump *dump, typed text, packed_value *value, smv_error *error);
/* Whether `text` is a line of a dump that has bytes. */
bool hex_dump_takes(const hex_dump *dump, typed text);
/* Appends an even number of hex digits. */
void hex_append(packed_value *value, typed digits);

#endif
