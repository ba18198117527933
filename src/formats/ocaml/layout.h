/*
 * One function's map, gathered from its frame table: its descriptors by return address, then the
 * locations, names and files that they lead to. Other functions may share those three.
 */
#ifndef SMVIEW_FORMATS_OCAML_LAYOUT_H
#define SMVIEW_FORMATS_OCAML_LAYOUT_H

#include "formats/ocaml/debug.h"

typedef enum {
    ML_ROW_PIECES,
    ML_LOCATION_PIECES,
    ML_NAME_PIECES,
    ML_FILE_PIECES,
    ML_LISTS
} ml_list;

typedef struct {
    uint64_t offset; /* for a descriptor, of its return address in the function */
    uint32_t table;
    uint32_t position;
    uint32_t size;
    uint32_t bit;  /* where it starts in the map */
    bool extended; /* a name with columns */
} ml_piece;

typedef ARRAY(ml_piece) ml_pieces;

typedef struct {
    const ml_program *program;
    const format_function *function;
    ml_pieces lists[ML_LISTS];
    uint32_t frame_size; /* the least of its descriptors' */
    bool has_frame;      /* some descriptor is sound */
    bool only_callbacks;
    uint64_t steps; /* that gathering took, even if it failed */
} ml_layout;

/* An empty layout; NULL when memory runs out. */
ml_layout *ml_layout_new(const ml_program *program, const format_function *function);
/* Fills it in, leaving out damaged debug information. */
smv_status ml_layout_gather(ml_layout *layout, smv_error *error);
void ml_layout_free(ml_layout *layout);

/* The location, name or file that starts at `position`, or NULL. */
const ml_piece *ml_piece_at(const ml_layout *layout, ml_list list, uint32_t table,
                            uint64_t position);
span ml_piece_bytes(const ml_layout *layout, const ml_piece *piece);

/* Reads all the descriptors of a function, in the order of the file. */
typedef struct {
    const format_function *function;
    uint32_t next_run;
    uint32_t end_run;
    ml_walk walk;
    uint64_t offset; /* of the return address; UINT64_MAX if the descriptor has none */
} ml_function_walk;

ml_function_walk ml_walk_function(const ml_program *program, const format_function *function);
bool ml_function_walk_next(ml_function_walk *rows);

/* The file that a function is written in, or no string without debug information. */
ml_string ml_function_file(const ml_program *program, const format_function *function);

#endif
