/*
 * The names and paths in a frame table. On some targets a long one is written in parts of 80 bytes,
 * each with its own zero byte. The runtime then prints the first part alone.
 */
#ifndef SMVIEW_FORMATS_OCAML_STRINGS_H
#define SMVIEW_FORMATS_OCAML_STRINGS_H

#include "base/strbuf.h"
#include "formats/ocaml/program.h"

enum { ML_PART_LENGTH = 80 };

typedef struct {
    const char *printed; /* as the runtime reads it; NULL for no string */
    uint32_t size;       /* of all its parts, with their zero bytes; at most SMV_MAX_NAME */
} ml_string;

/* Fills in program->path_starts. False when memory runs out. */
bool ml_find_path_starts(ml_program *program);

/* No string if it overruns the table or is too long. */
ml_string ml_string_at(const ml_program *program, const ml_table *table, uint64_t position);
bool ml_same_string(ml_string a, ml_string b);
/* Adds all its parts. */
void ml_add_string(strbuf *words, ml_string string);

#endif
