/* The COFF tables, which objects and PE files both have. */
#ifndef SMVIEW_IMAGE_PE_COFF_H
#define SMVIEW_IMAGE_PE_COFF_H

#include "image/reader.h"

enum { COFF_HEADER_SIZE = 20, COFF_SHORT_NAME = 8 };

/* A name of eight bytes has no NUL in the file. */
typedef char coff_short_name[COFF_SHORT_NAME + 1];

typedef struct {
    unsigned machine;
    uint64_t sections_at;
    uint32_t section_count;
    uint32_t symbols_at;
    uint32_t symbol_count;
    bool big; /* section numbers have 32 bits */
} coff_header;

typedef struct {
    span symbols;
    unsigned symbol_size;
    span names;
    char *cut_names; /* a writable copy of `names`, for shortening weak ones; or NULL */
    coff_short_name *section_names;
    coff_short_name *symbol_names;
    span directories; /* of a PE file */
} coff_state;

/* The usual header, which is at `offset` of `bytes`. */
coff_header coff_header_at(span bytes, uint64_t offset);
smv_status coff_read_target(image *binary, unsigned machine, smv_error *error);
/* Reads the sections and finds the symbols. Addresses are relative to lowest_address. */
smv_status coff_read_tables(image *binary, const coff_header *header, smv_error *error);
/* False if `visit` stopped the walk. */
bool coff_visit_symbols(image *binary, image_symbol_visitor *visit, void *context);
/* Fills in the symbol of `entry` and what is known of it. False if there is no such symbol. */
bool coff_read_symbol(const image *binary, uint32_t index, relocation *entry);
void coff_close(void *state);

#endif
