/* The DWARF that an image's variables are read from, and its functions by address. */
#ifndef SMVIEW_IMAGE_DWARF_FUNCTIONS_H
#define SMVIEW_IMAGE_DWARF_FUNCTIONS_H

#include "image/dwarf/debug_sections.h"
#include "image/dwarf/producers.h"

typedef struct {
    Dwarf_Die entry;
    producer_traits traits;
    ARRAY(struct function_start) starts;
    smv_error *failure; /* why it could not be indexed, or NULL */
    bool small;
    atomic_bool indexed;
} function_unit;

/* Once an image has one, only what is inside its units, and `effort`, still changes. */
typedef struct dwarf_functions {
    image *binary;
    debug_sections sections;
    Dwarf *dwarf;
    ARRAY(function_unit) units;
    ARRAY(struct unit_code) code;
    smv_error failure; /* why some units or all are missing, unless SMV_OK */
    size_t effort;     /* work left: many entries could share one long list of ranges */
} dwarf_functions;

/* Locks the index, as libdw is not thread-safe. NULL when memory runs out; always leave. */
dwarf_functions *functions_enter(image *binary);
void functions_leave(image *binary);

/* SMV_NOT_FOUND, without a message, unless exactly one function starts at `address`. */
smv_status functions_find(dwarf_functions *index, uint64_t address, Dwarf_Die *entry,
                          uint32_t *unit, smv_error *error);

#endif
