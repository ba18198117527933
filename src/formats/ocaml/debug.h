/* Debug locations: 64 packed bits that lead to the name of a definition, which leads to a file. */
#ifndef SMVIEW_FORMATS_OCAML_DEBUG_H
#define SMVIEW_FORMATS_OCAML_DEBUG_H

#include "formats/ocaml/descriptor.h"
#include "formats/ocaml/kinds.h"
#include "formats/ocaml/strings.h"

enum { ML_LOCATION_SIZE = 8, ML_MAX_INLINING = 1024 };

typedef struct {
    ml_kind kind;
    unsigned width;
} ml_bit_field;

/* The fields of a location from its lowest bit up, ending with a width of 0. */
const ml_bit_field *ml_location_fields(ml_packing packing, uint64_t word);
/* One of them; 0 if that packing lacks it. */
uint32_t ml_location_field(ml_packing packing, uint64_t word, ml_kind kind);

typedef struct {
    uint32_t position;
    bool inlined; /* into the location that follows it */
    bool raises;
    bool extended; /* its columns are kept with its name */
    uint32_t line; /* 0 if the packing is undecided */
    uint32_t end_line;
    uint32_t start_column;
    uint32_t end_column;
    uint32_t name_position;
    ml_string name;
    uint32_t file_position;
    ml_string file;
} ml_location;

/* Bytes from the start of a name record to its text. */
static inline uint32_t ml_name_text_at(bool extended)
{
    return extended ? 12 : 4;
}

/* NULL, or what is wrong, worded to follow "the location at ...". */
const char *ml_location_at(const ml_program *program, const ml_table *table, uint64_t position,
                           ml_location *location);

/* Follows a location to those that it is inlined into. */
typedef struct {
    const ml_program *program;
    const ml_table *table;
    uint64_t position; /* of the next location, or of the one at fault; 0 at the end */
    uint32_t length;
    const char *fault; /* as from ml_location_at() */
    ml_location location;
} ml_chain;

ml_chain ml_chain_of(const ml_program *program, const ml_descriptor *descriptor, uint32_t index);
bool ml_chain_next(ml_chain *chain);

/* Adds "Cart.total (cart.ml:14:2-9)". */
void ml_add_location(strbuf *words, const ml_location *location);
/* Adds the rest of a chain, joined by "inlined in", or "unknown" for an empty one. */
void ml_add_chain(strbuf *words, ml_chain *chain);

#endif
