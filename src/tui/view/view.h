/* All that panes may look at: the file, the selected function decoded, and the selection. */
#ifndef SMVIEW_TUI_VIEW_VIEW_H
#define SMVIEW_TUI_VIEW_VIEW_H

#include "output/source.h"
#include "smview/code.h"
#include "smview/lifetimes.h"
#include "tui/view/catalog.h"
#include "tui/view/links.h"
#include "tui/view/results.h"

enum { MAX_KNOWN_FRAMES = 64 };

/* What the user has said of a frame in the program being debugged. */
typedef struct {
    uint32_t function;
    uint32_t answer; /* its place in the trace, or SMV_NONE */
    bool known;
    uint64_t base;
} known_frame;

typedef struct {
    smv_file *file;
    const char *path;
    catalog *functions;
    results found;
    source_cache *sources;

    selection at;
    links pointed;     /* by the selected field */
    unsigned loads;    /* counts changes of function, */
    unsigned revision; /* and of the selection */

    /* These describe the selected function. */
    smv_map *map;
    const smv_meaning *meaning;
    const smv_part *part;
    smv_arch arch;
    smv_lifetimes *lifetimes;

    known_frame frames[MAX_KNOWN_FRAMES]; /* the newest first */
    unsigned frame_count;

    uint32_t bits_read;     /* while stepping, how far the decoder has come; otherwise SMV_NONE */
    const uint8_t *earlier; /* in the sandbox, the map before the last edit; otherwise NULL */
    size_t earlier_size;

    bool quizzing; /* nothing may give an answer away */
    bool raw_names;
    bool most_significant_first;

    /* Behind the two functions below. */
    smv_code *code;
    unsigned code_load;
    smv_error code_error;
    smv_map *probe;
    uint8_t *soundness;
} scene;

/* Selects the first function. Call scene_close() whatever the result. */
bool scene_open(scene *view, smv_file *file, const char *path, const char *source_root);
void scene_close(scene *view);

void scene_choose(scene *view, choice chosen);
/* Goes back to a selection that was made earlier. */
void scene_restore(scene *view, selection earlier);

/* The selected function's code, read on first use; NULL with the reason in `code_error`. */
smv_code *scene_code(scene *view);
/* A long function is still being read for that. Does a slice; false if there was none to do. */
bool scene_read_code(scene *view);
bool scene_is_damaged(scene *view, uint32_t function);
/* The source line of a row, or a remark that it is withheld; else NULL. */
const char *scene_source(const scene *view, uint32_t row);

/* The fields and rows to show: while stepping, those that have been read. */
uint32_t scene_field_count(const scene *view);
uint32_t scene_row_count(const scene *view);
/* Whether a field, and all that its indices lead to, has been read. */
bool scene_has_read(const scene *view, uint32_t field);

/* The register whose value a person would know: the one that the code uses. */
smv_register scene_frame_pointer(const scene *view);
/* NULL forgets it. */
void scene_set_frame_pointer(scene *view, const uint64_t *value);
/* The usual value of the register that the selected function's slots count from, if it was given.
 */
bool scene_frame_base(const scene *view, uint64_t *base);
/* Where a slot is in memory. False for a register, or without the frame pointer's value. */
bool scene_address_of(const scene *view, smv_location location, uint64_t *address);

#endif
