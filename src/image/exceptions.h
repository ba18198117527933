/* Where exceptions land, from the tables of the Itanium C++ ABI: .eh_frame and the LSDA. */
#ifndef SMVIEW_IMAGE_EXCEPTIONS_H
#define SMVIEW_IMAGE_EXCEPTIONS_H

#include "image/image.h"

/* Exceptions of the calls from `start` up to `end` go to `pad`. All count from the function. */
typedef struct {
    uint64_t start, end, pad;
} call_site;

typedef bool call_site_visitor(void *context, call_site site);

/*
 * Shows `visit` the sites that have a pad, until it returns false. False if that happens, or if the
 * LSDA at `address` cannot be read.
 */
bool image_visit_call_sites(image *binary, uint64_t address, call_site_visitor *visit,
                            void *context);

typedef struct {
    uint64_t function, table;
} exception_table;

typedef ARRAY(exception_table) exception_tables;

/* Replaces `tables` with the LSDAs that .eh_frame names, by function. False if memory runs out. */
bool image_list_exception_tables(image *binary, exception_tables *tables);
/* That of the function at `address`, or 0. */
uint64_t exception_table_of(const exception_tables *tables, uint64_t address);

#endif
