/* Maps as a figure for a slide or a page: lines of bits, and each field a coloured, labelled box.
 */
#ifndef SMVIEW_OUTPUT_SVG_DIAGRAM_H
#define SMVIEW_OUTPUT_SVG_DIAGRAM_H

#include <stdio.h>

#include "smview/map.h"

/* A larger figure would be taller than renderers allow. */
enum { DIAGRAM_MAX_BYTES = 1024 };

typedef struct {
    smv_file *file;
    uint32_t first; /* the functions whose maps are drawn, one below another */
    uint32_t count;
    const char *title;
    const char *subtitle;
    unsigned colours[SMV_GROUP_COUNT]; /* 0xrrggbb */
} diagram_request;

/*
 * Writes SVG, the same in every locale. A damaged map is drawn up to its fault, which is returned.
 * Nothing is written after any other failure.
 */
smv_status diagram_put(FILE *out, const diagram_request *request, smv_error *error);

#endif
