/* All that panes may look at: the file, the selected function decoded, and the selection. */
#ifndef SMVIEW_TUI_VIEW_VIEW_H
#define SMVIEW_TUI_VIEW_VIEW_H

#include "output/source.h"
#include "smview/lifetimes.h"
#include "teach/quiz/excerpt.h"
#include "tui/view/catalog.h"
#include "tui/view/disassembly.h"
#include "tui/view/examiner.h"
#include "tui/view/links.h"
#include "tui/view/naming.h"
#include "tui/view/path.h"
#include "tui/view/results.h"
#include "tui/view/spelling.h"
#include "tui/view/summaries.h"
#include "tui/view/survey.h"
#include "tui/view/watch.h"

enum { MAX_KNOWN_FRAMES = 64 };

/* What the user has said of a frame in the program being debugged. */
typedef struct {
    uint32_t function;
    uint32_t answer; /* its place in the trace, or SMV_NONE */
    bool known;
    uint64_t base;
} known_frame;

/* What a mode hides from the panes, or has them mark. All zero is nothing. */
typedef struct {
    uint32_t bits_read;     /* if not 0, the bits from this one on count as unread */
    const uint8_t *earlier; /* bytes to mark the map's differences from, or NULL */
    size_t earlier_size;
    bool hides_answers; /* no explanation, and no sign of what an index points at */
    /* The part of one function's map that Bits shows, or NULL. */
    const excerpt_choice *excerpt;
    uint32_t excerpt_function;
    mapped_function original; /* that the map is an edited copy of; all zero if it is none */
    unsigned hidden_roles;    /* from the collector, each as 1 << smv_role */
    examiner *examiner;       /* to use in place of the view's own, or NULL */
} view_overlay;

/* How the user wants things shown. */
typedef struct {
    number_radix radix;
    bool most_significant_first;
    bool plain_bytes; /* in Bits, rather than tables */
    bool addresses;   /* in Code, rather than offsets */
    bool watching;    /* the collector, which takes the place of most panes */
} view_options;

typedef struct {
    bool known; /* the code is there */
    bool is_call;
    const char *callee; /* NULL unless it is a direct call */
    size_t package_length;
    bool in_same_package;
} row_call;

typedef struct {
    smv_map *map;
    smv_lifetimes *lifetimes;
} decoded_function;

typedef struct {
    smv_file *file;
    job_list jobs;
    const char *path;
    catalog *functions;
    summaries *summaries;
    results found;
    source_cache *sources;
    disassembly *code;
    naming *names;
    file_survey survey;
    collector_watch watch;
    examiner *examiner;
    evidence_path evidence;

    selection at;
    links pointed;     /* by the selected field */
    unsigned loads;    /* counts changes of function, */
    unsigned revision; /* and of the selection */

    /* These describe the selected function. The map is empty until view_is_ready(). */
    smv_map *map;
    const smv_meaning *meaning;
    const smv_part *part;
    smv_arch arch;
    smv_lifetimes *lifetimes;

    known_frame frames[MAX_KNOWN_FRAMES]; /* the newest first */
    unsigned frame_count;

    const view_overlay *overlay; /* the mode's */
    view_options options;

    /* `decoded` and `decoding_function` are the job's until the view is ready. */
    job decoding;
    uint32_t decoding_function;
    decoded_function decoded, empty;
    /* What is to be selected then: `restored` if it is of this function, and then `deferred`. */
    selection restored;
    ARRAY(choice) deferred;
} view_state;

/* Selects what the list starts on. `overlay` is left to the caller. Call view_close() whatever the
 * result. */
bool view_open(view_state *view, smv_file *file, const char *path, const char *source_root);
void view_close(view_state *view);
/* Raw or readable, as the list has them. */
const char *view_name(const view_state *view, uint32_t function);

/* False while a job decodes a large function, or after Esc has stopped that. */
bool view_is_ready(const view_state *view);
/* Goes on with decoding, if Esc has stopped it. */
void view_resume(view_state *view);

/* A choice inside a function that is not ready takes effect once it is. */
void view_choose(view_state *view, choice chosen);
/* Goes back to a selection that was made earlier. */
void view_restore(view_state *view, selection earlier);

/* The function whose code goes with the map: the selected one, or what that is an edited copy of.
 */
mapped_function view_original(const view_state *view);
/* That function's code, read on first use. NULL, with the reason, if it is not there. */
smv_code *view_code(view_state *view, const char **reason);
examiner *view_examiner(const view_state *view);
/* examiner_ask() for the map that is shown. */
smv_verifier *view_verifier(const view_state *view, const char **reason);
/* The call that a row follows. `text` may hold its callee. */
row_call view_call(view_state *view, uint32_t row, char text[SMV_MAX_NAME]);
/* The source variable that a location holds at a row, which may be SMV_NONE. */
bool view_variable(const view_state *view, uint32_t row, smv_location at, smv_variable *found);
bool view_use_variable(const view_state *view, uint32_t row, const smv_use *use,
                       smv_variable *found);
/* Why the selected function has no variables though there is DWARF for it, or NULL. */
const char *view_naming_trouble(const view_state *view);
/* A collection that stops at the selected row. NULL, with the reason, if there can be none. */
collection *view_collection(view_state *view, const char **reason);
/* For the selected function. */
speller view_speller(const view_state *view);
/* The source line of a row, or a remark that it is withheld; else NULL. */
const char *view_source(const view_state *view, uint32_t row);

/* The first bit that the overlay counts as unread, or SMV_NONE. */
uint32_t view_unread_from(const view_state *view);
/* The fields and rows to show: those that the overlay counts as read. */
uint32_t view_field_count(const view_state *view);
uint32_t view_row_count(const view_state *view);
/* Whether a field, and all that its indices lead to, has been read. */
bool view_has_read(const view_state *view, uint32_t field);

/* The register whose value a person would know: the one that the code uses. */
smv_register view_frame_pointer(const view_state *view);
/* NULL forgets it. */
void view_set_frame_pointer(view_state *view, const uint64_t *value);
/* The address that the selected function's slots count from, if the user has given it. */
bool view_frame_base(const view_state *view, uint64_t *base);
/* Where a slot is in memory. False for a register, or without the frame pointer's value. */
bool view_address_of(const view_state *view, smv_location location, uint64_t *address);

#endif
