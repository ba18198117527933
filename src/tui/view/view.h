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
} view_state;

/* Selects the first function. Call view_close() whatever the result. */
bool view_open(view_state *view, smv_file *file, const char *path, const char *source_root);
void view_close(view_state *view);

void view_choose(view_state *view, choice chosen);
/* Goes back to a selection that was made earlier. */
void view_restore(view_state *view, selection earlier);

/* The selected function's code, read on first use; NULL with the reason in `code_error`. */
smv_code *view_code(view_state *view);
/* A long function is still being read for that. Does a slice; false if there was none to do. */
bool view_read_code(view_state *view);
bool view_is_damaged(view_state *view, uint32_t function);
/* The source line of a row, or a remark that it is withheld; else NULL. */
const char *view_source(const view_state *view, uint32_t row);

/* The fields and rows to show: while stepping, those that have been read. */
uint32_t view_field_count(const view_state *view);
uint32_t view_row_count(const view_state *view);
/* Whether a field, and all that its indices lead to, has been read. */
bool view_has_read(const view_state *view, uint32_t field);

/* The register whose value a person would know: the one that the code uses. */
smv_register view_frame_pointer(const view_state *view);
/* NULL forgets it. */
void view_set_frame_pointer(view_state *view, const uint64_t *value);
/* The usual value of the register that the selected function's slots count from, if it was given.
 */
bool view_frame_base(const view_state *view, uint64_t *base);
/* Where a slot is in memory. False for a register, or without the frame pointer's value. */
bool view_address_of(const view_state *view, smv_location location, uint64_t *address);

#endif
