/* The inside of an smv_lookup, and the steps of a run. A failure is kept, and ends the run. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_STATE_H
#define SMVIEW_ANALYSIS_LOOKUP_STATE_H

#include "analysis/lookup/clue.h"
#include "analysis/lookup/names.h"
#include "smview/lookup.h"
#include "smview/map.h"
#include "support/arena.h"

enum { HOW_TEXT = 512, SMALLEST_PAGE = 4096 };

typedef struct {
    uint64_t offset;
    const char *source; /* the file of `line`, if that is not the function's own */
    uint32_t line;
    bool ignored;
} brief_row;

/* What a run needs of a map, kept so that it is decoded once. */
typedef struct {
    smv_error *error; /* NULL unless it is damaged */
    uint32_t function;
    uint32_t count;
    bool unsorted;
    brief_row rows[];
} brief_map;

typedef struct {
    uint32_t function;
    uint64_t offset;
} spot;

typedef ARRAY(spot) spot_list;

typedef enum { BASE_UNKNOWN, BASE_EARLIER, BASE_INFERRED, BASE_MAPPED, BASE_GIVEN } base_origin;

typedef struct {
    uint64_t address;
    base_origin origin;
} load_base;

struct smv_lookup {
    smv_file *file;
    smv_arch arch;
    bool inlines;    /* some rows may be of inlined code */
    char *file_name; /* without its directory; NULL if unknown */
    load_base given_base, earlier_base;
    uint32_t selected;
    function_index index;
    smv_map *map;
    uint32_t *brief_of; /* by function: 1 + its place in `briefs`, or 0 */
    function_list named, nearby;
    spot_list spots;

    /* The rest lasts for one run. */
    smv_error failure;
    arena text;
    ARRAY(clue) clues;
    ARRAY(brief_map *) briefs;
    uint64_t brief_rows;
    ARRAY(smv_answer) answers;
    ARRAY(const char *) warnings;
    load_base base;
    const clue *asked;
    uint32_t query_number;
};

/* lookup.c. False once the run has failed, or has done too much work. */
bool lookup_going(smv_lookup *lookup);
/* A copy that lasts for the run; "" when memory runs out. */
const char *lookup_keep(smv_lookup *lookup, slice text);
__attribute__((format(printf, 2, 3))) void lookup_warn(smv_lookup *lookup, const char *format, ...);

/* lines.c: adds a clue for each line that is not blank. */
void lines_read(smv_lookup *lookup, const char *text, size_t size);

/* modules.c: marks the clues of other modules, and takes the base from the mappings. */
void modules_identify(smv_lookup *lookup);

/* rows.c. Never NULL: after a failure the map is empty. */
const brief_map *rows_of(smv_lookup *lookup, uint32_t function);
void rows_forget(smv_lookup *lookup);
/* The row at `offset`, or else how many come before it. */
uint32_t rows_before(const brief_map *map, uint64_t offset);
bool rows_include(smv_lookup *lookup, spot at);

/* answers.c. Each adds answers to `lookup->asked`. */
/* Any verdict that rests on an offset, SMV_OUTSIDE too. */
void answer_spot(smv_lookup *lookup, spot at, const char *how);
/* All of `lookup->spots`. */
void answer_spots(smv_lookup *lookup, const char *how);
/* The same offset in each of `lookup->named` that is long enough. */
void answer_named(smv_lookup *lookup, uint64_t offset, const char *how);
void answer_function(smv_lookup *lookup, uint32_t function, const char *how);
void answer_unknown_name(smv_lookup *lookup, slice name);
/* The rows on a source line. If `lookup->named` has functions of that file, only theirs. */
void answer_line(smv_lookup *lookup, const char *path, uint32_t line);
__attribute__((format(printf, 2, 3))) void answer_outside(smv_lookup *lookup, const char *format,
                                                          ...);

/* addresses.c */
void spots_add(smv_lookup *lookup, spot at);
bool spots_have_row(smv_lookup *lookup);
/*
 * Replaces `lookup->spots` with what is at a file address. Returns words for the bits that it had
 * to take off: "" or ", without the Thumb bit".
 */
const char *spots_at(smv_lookup *lookup, uint64_t address);
/* The same for an address in the process, by `lookup->base`. Writes how. */
void spots_at_pc(smv_lookup *lookup, uint64_t pc, char how[HOW_TEXT]);
/* The same for one that has had the load base taken off. */
void spots_in_module(smv_lookup *lookup, uint64_t address, char how[HOW_TEXT]);
void answer_no_address(smv_lookup *lookup, uint64_t address);

/* typed.c and frames.c: answer `lookup->asked`, unless it is an unrelated line. */
void typed_answer(smv_lookup *lookup, bool in_trace);
void frame_answer(smv_lookup *lookup);

static inline const char *radix_name(scanned_number number)
{
    return number.prefixed ? "hex" : "decimal";
}

#endif
