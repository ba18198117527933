/* What stands on a worksheet's pages, in whatever form they are written. */
#ifndef SMVIEW_TEACH_WORKSHEET_PAGES_H
#define SMVIEW_TEACH_WORKSHEET_PAGES_H

#include "teach/worksheet/worksheet.h"

/* All text may come from a file, and each escapes it. */
typedef struct {
    void (*title)(FILE *out, const char *title, const char *subtitle, bool is_key);
    /* A section stays on one page. */
    void (*begin_section)(FILE *out, const char *heading);
    void (*end_section)(FILE *out);
    void (*paragraph)(FILE *out, const char *text);
    void (*item)(FILE *out, const char *text);
    /* False when memory runs out, as is pages_put(). */
    bool (*figure)(FILE *out, const smv_map *map, const excerpt_choice *bits, bool blank);
    /* A blank table keeps its first column. */
    void (*table)(FILE *out, const sheet_table *table, bool blank);
    void (*room_to_write)(FILE *out);
} page_form;

bool pages_put(FILE *out, const worksheet *sheet, const page_form *form);

#endif
