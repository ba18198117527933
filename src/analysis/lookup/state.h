/*
 * The inside of an smv_lookup, and the steps that resolve a trace. A run is one call that answers
 * queries. Each step works on the current frame, `lookup->asked`. The first failure is kept, and
 * ends the run.
 */
#ifndef SMVIEW_ANALYSIS_LOOKUP_STATE_H
#define SMVIEW_ANALYSIS_LOOKUP_STATE_H

#include "analysis/lookup/names.h"
#include "analysis/lookup/paths.h"
#include "analysis/trace/trace.h"
#include "arch/arch.h"
#include "base/strbuf.h"
#include "image/dwarf/lines.h"
#include "smview/code.h"
#include "smview/lookup.h"
#include "smview/map.h"
#include "smview/modules.h"

enum { HOW_TEXT = 512 };

typedef struct {
    uint64_t offset;
    uint64_t end;       /* see smv_row */
    const char *source; /* the file of `line`, if that is not the function's own */
    uint32_t line;
    int32_t shift; /* see smv_row */
    bool ignored;
    bool inlined;
} brief_row;

/* What a run needs of a map, kept so that it is decoded once. */
typedef struct {
    smv_error *error; /* NULL unless it is damaged */
    uint32_t function;
    uint32_t count;
    bool unsorted;
    smv_frame frame;
    smv_saved *saved;
    uint32_t saved_count;
    brief_row rows[];
} brief_map;

/* A PC, as a place in a function. */
typedef struct {
    uint32_t function;
    uint64_t offset;
} site;

/* From the least to the most trusted. */
typedef enum {
    BASE_UNKNOWN,
    BASE_USUAL,    /* where a debugger loads a program */
    BASE_EARLIER,  /* from another run */
    BASE_INFERRED, /* from the frames */
    BASE_MAPPED,
    BASE_GIVEN,
} base_origin;

typedef struct {
    uint64_t address;
    base_origin origin;
} load_base;

/* The load base that the frames of one stack imply for one module. */
typedef struct {
    uint32_t stack, module;
    uint64_t address;
    bool firm;  /* the stack is surely of one process */
    bool split; /* its frames disagree, so `address` means nothing */
} stack_base;

typedef struct {
    const smv_module *about;
    const char *name; /* as traces call it; NULL if unknown */
    bool added;       /* by --with; --base, --as and bare addresses are not about it */
    bool renamed;     /* by --as */
    image *binary;    /* NULL unless it is linked */
    smv_arch arch;
    ARRAY(uint64_t) symbols; /* hashes of their names, sorted */
    bool has_read_symbols;

    /* These last for one run. */
    load_base base;     /* stated, or else the one that was last inferred */
    uint32_t next_base; /* how far next_base() has read `lookup->bases` for it */
    bool claimed;       /* a module of the trace was matched to it */
    bool pinned;        /* an address or a known base says where the frame is in it, if at all */
} open_module;

/* A module that the trace names. */
typedef struct {
    slice path, build_id;
    uint32_t first, count; /* the open modules that match it: a range of `lookup->scopes` */
    bool other_build;
    uint32_t likeness; /* the open module whose rows its frames land on, or SMV_NONE */
    bool unlike;       /* one of its frames misses those rows */
} pasted_module;

/* One level of a row's source position. The strings are in `lookup->level_text`. */
typedef struct {
    uint32_t function, file; /* offsets; the text is "" if it is not recorded */
    uint32_t line, depth, column, end_column;
    bool has_columns;
} source_level;

/* A source line of another function or file that was inlined into `function`. */
typedef struct {
    uint32_t line, file_hash, function;
} inlined_line;

typedef ARRAY(inlined_line) inlined_list;

/*
 * The part of a frame that contradicts a candidate. From NAME to INLINED, a later value means that
 * more of the source position agreed.
 */
typedef enum {
    CONFLICT_NONE,
    CONFLICT_NAME,
    CONFLICT_FILE,
    CONFLICT_LINE,
    CONFLICT_COLUMNS,
    CONFLICT_INLINED,
    CONFLICT_PARAMETERS,
    CONFLICT_OFFSET,
    CONFLICT_PC,
    CONFLICT_FRAME_SIZE,
    CONFLICT_BASES,
    CONFLICT_BUILD_ID,
} conflict;

/* What led to a candidate. */
typedef enum {
    ROUTE_ADDRESS,
    ROUTE_RELATIVE,
    ROUTE_FILE_OFFSET,
    ROUTE_BASE,
    ROUTE_NEAREST_SYMBOL,
    ROUTE_INNER, /* the frame before is inlined into this one */
    ROUTE_OFFSET,
    ROUTE_START,
    ROUTE_LOW_BITS,
    ROUTE_LINE,
    ROUTE_MARK,    /* the PC is Go's mark of an inlined call; the row is in that call */
    ROUTE_NAME,    /* no offset: it stands for the function */
    ROUTE_ANYWHERE /* nothing but the low bits of the PC */
} candidate_route;

/* A place that a frame may mean. */
typedef struct {
    site at;
    uint32_t row; /* or SMV_NONE */
    candidate_route route;
    load_base base;       /* for ROUTE_BASE */
    const char *bits_off; /* see sites_at(); may be NULL */
    unsigned added;       /* to the printed PC, to get a return address */
    /* judge_candidate() fills in the rest. */
    conflict conflict;
    unsigned rank;  /* only those with the highest are answers */
    uint32_t level; /* of the position that the frame's name and line fit, or SMV_NONE */
    uint32_t folded;
    path_match path;
    bool faulted, line_agrees;
    bool moved; /* no base fits the PC, so the frame's name decided */
} candidate;

typedef ARRAY(candidate) candidate_list;

typedef enum {
    SEARCH_UNAIDED, /* from the frame alone: no load base, and no slow index */
    SEARCH_FULL,
} search_kind;

typedef struct {
    smv_answer answer;
    const trace_frame *frame;
} answer_record;

struct smv_lookup {
    smv_file *file;
    open_module *modules;
    uint32_t module_count;
    bool inlines;     /* some rows may be of inlined code */
    char *file_name;  /* without its directory; NULL if unknown */
    char *trace_name; /* what the user says that traces call the file, or NULL */
    load_base given_base, earlier_base;
    uint32_t selected;
    function_index index;
    inlined_list inlined;  /* sorted once it is whole */
    uint32_t inlined_done; /* how many functions it covers so far */
    uint64_t inlined_effort;
    bool awaits_inlined;
    bool inlined_failed; /* a slice failed; the next run builds it whole, to report why */
    smv_map *map;
    smv_code *code;
    uint32_t *brief_of; /* by function: 1 + its place in `briefs`, or 0 */

    /* About the current frame. */
    const trace_frame *asked;
    const pasted_module *scope; /* NULL if it may be in any module */
    uint32_t inner_count;       /* frames before it that say they are inlined into it */
    name_match name_match;
    search_kind search;
    path_match least_path; /* a source that matches worse is another file */
    function_list named, searched, nearby;
    ARRAY(site) sites;
    candidate_list candidates;
    ARRAY(source_level) levels;
    ARRAY(char) level_text;

    /* The rest lasts for one run. */
    smv_error failure;
    arena text;
    trace read;
    ARRAY(pasted_module) pasted;
    ARRAY(uint32_t) scopes;
    ARRAY(uint32_t) pasted_of; /* by frame; SMV_NONE if it names no module */
    ARRAY(stack_base) bases;   /* in the order of the stacks */
    ARRAY(brief_map *) briefs;
    uint64_t brief_rows;
    ARRAY(answer_record) answers;
    ARRAY(const char *) warnings;
    uint32_t query_number;
    uint32_t faulted_stack; /* the last stack whose faulting frame was found */
    uint32_t suggestions;   /* how many wrong names were compared with all others */
    uint32_t unread;
    const char *first_unread;
};

/* lookup.c. False once the run has failed, or has done too much work. */
bool lookup_going(smv_lookup *lookup);
/* A copy that lasts for the run; "" when memory runs out. */
const char *lookup_keep(smv_lookup *lookup, slice text);
__attribute__((format(printf, 2, 3))) void lookup_warn(smv_lookup *lookup, const char *wording,
                                                       ...);

#define LOOKUP_PUSH(lookup, array, ...)                                                            \
    ((lookup)->index.out_of_memory |= !ARRAY_PUSH(array, __VA_ARGS__))

static inline open_module *lookup_module_of(const smv_lookup *lookup, uint32_t function)
{
    return &lookup->modules[smv_function_module(lookup->file, function)];
}

static inline const char *radix_name(scanned_number number)
{
    return number.prefixed ? "hex" : "decimal";
}

/* run.c: answers all that has been read. */
void run_answer(smv_lookup *lookup);

/* modules.c: matches the trace's modules to open ones, and takes load bases from its mappings. */
void modules_identify(smv_lookup *lookup);
/* Makes `frame` the current one. */
void modules_ask(smv_lookup *lookup, const trace_frame *frame);
bool modules_allow(const smv_lookup *lookup, uint32_t module);
/* Whether `name` is how a tool or a person would write the module's. */
bool modules_is_called(const open_module *module, slice name);

/* symbols.c: whether the module has a symbol of that name, with a map or without. */
bool symbols_include(smv_lookup *lookup, open_module *module, const char *name);

/* bases.c: fills `lookup->bases`. */
void bases_infer(smv_lookup *lookup);
/* The base that the current frame's stack implies, or NULL. Call it in the order of the frames. */
const stack_base *bases_of_stack(smv_lookup *lookup, open_module *module);
/* Whether the trace states or implies a load base for the module. */
bool bases_are_known(smv_lookup *lookup, open_module *module);
/*
 * The likeliest base that puts `pc` inside the module, for a stack that implies none for certain.
 */
load_base bases_guess(smv_lookup *lookup, open_module *module, uint64_t pc);
/* The base that the candidate implies; false if there is none. */
bool bases_implied(const smv_lookup *lookup, const candidate *place, uint64_t *base);
/* Whether the module is not relocatable, and neither --base nor a mapping moves it. */
bool bases_are_fixed(const open_module *module);
/* Where gdb loads a position-independent program; 0 for any other module. */
uint64_t bases_usual(const open_module *module);
const char *bases_origin_name(base_origin origin);

/* rows.c. Never NULL: after a failure the map is empty. */
const brief_map *rows_of(smv_lookup *lookup, uint32_t function);
void rows_forget(smv_lookup *lookup);
/* How many rows start before `offset`. */
uint32_t rows_before(const brief_map *map, uint64_t offset);
/* The first row that starts at `offset`, else the one whose range holds it, else SMV_NONE. */
uint32_t rows_at(const brief_map *map, uint64_t offset);
bool rows_include(smv_lookup *lookup, site at);

/*
 * sites.c: replaces `lookup->sites` with the places at a file address. Returns words for any bits
 * that it had to clear first: "" or ", without the Thumb bit".
 */
const char *sites_at(smv_lookup *lookup, const open_module *module, uint64_t address);
bool sites_have_row(smv_lookup *lookup);
/* Whether any of the module's sections is there. */
bool sites_inside(const open_module *module, uint64_t address);
bool sites_past_end(smv_lookup *lookup, site at);
/* Whether the low bit of `pc` is set, and only marks Thumb code. */
bool sites_thumb_bit(smv_arch arch, uint64_t pc);
/* Without the bits that are no part of an address. */
uint64_t sites_plain_pc(smv_arch arch, uint64_t pc);
/* The bits of a PC that pointer authentication leaves alone. */
uint64_t sites_address_bits(smv_arch arch);

/* levels.c: adds to `lookup->levels` the positions that the format records for a return address. */
void levels_add_recorded(smv_lookup *lookup, site at);
/* The same from DWARF. */
void levels_add_dwarf(smv_lookup *lookup, site at);
void levels_add(smv_lookup *lookup, const char *file, uint32_t line);
void levels_clear(smv_lookup *lookup);
bool levels_are_recorded(const smv_lookup *lookup, uint32_t function);

static inline const char *level_text(const smv_lookup *lookup, uint32_t offset)
{
    return lookup->level_text.items + offset;
}

/* inlined.c: adds to `found` the functions into which that line may have been inlined. */
void inlined_find(smv_lookup *lookup, const char *path, uint32_t line, function_list *found);
/* Indexes a slice of the functions. False once none is left. */
bool inlined_extend(smv_lookup *lookup);

/* candidates.c: replaces `lookup->candidates` with the best places for the current frame. */
void candidates_find(smv_lookup *lookup, search_kind search);
/* The same for a typed line: its rows, in the named functions if it has a name. */
void candidates_find_line(smv_lookup *lookup, path_match least);
/*
 * Some tools print a PC inside the call. Gives the amounts that may have to be added to get the
 * return address, and returns how many there are.
 */
unsigned candidates_additions(const trace_frame *frame, smv_arch arch, uint64_t printed,
                              unsigned additions[2]);

/* judge.c: compares everything in the current frame with the candidate, and ranks that. */
void judge_candidate(smv_lookup *lookup, candidate *place);
/*
 * If the current frame is the call that `inner` was inlined at, moves `inner` out to that level and
 * returns true.
 */
bool judge_outer_level(smv_lookup *lookup, candidate *inner);
/* Whether a place without a row is on the frame's line, like Go's mark of an inlined call. */
bool judge_is_mark(smv_lookup *lookup, const candidate *place);
/* How far the caller's stack pointer is above the frame's, at the place's row. */
uint64_t judge_frame_span(smv_lookup *lookup, const candidate *place);

/* callees.c: whether the frame that Go lists after a panic faulted, rather than called it. */
bool callees_panic_was_fault(smv_lookup *lookup, const candidate *place);
/* Whether the call before the place surely calls another function. Needs callees_prepare(). */
bool callees_differ(const smv_lookup *lookup, site at, uint32_t function);
/* Whether the code shows that no call returns to the place. */
bool callees_none(smv_lookup *lookup, site at);
void callees_prepare(smv_lookup *lookup);

/* explain.c: words for how a candidate was reached, and for its conflict. */
void explain_route(smv_lookup *lookup, const candidate *place, char how[HOW_TEXT]);
const char *explain_conflict(smv_lookup *lookup, const candidate *place);

/* answers.c */
smv_answer answers_blank(uint32_t function, smv_verdict verdict);
smv_answer answers_on_row(smv_lookup *lookup, uint32_t function, uint32_t row);
/* The verdict for a PC, by the rows alone. */
smv_answer answers_at(smv_lookup *lookup, site at);
/* The same for a line of a function that has no row. */
smv_answer answers_near_line(smv_lookup *lookup, uint32_t function, uint32_t line);
void answers_add(smv_lookup *lookup, smv_answer answer, const char *how);
void answers_mark_guesses(smv_lookup *lookup, uint32_t first);
void answers_add_function(smv_lookup *lookup, uint32_t function, const char *how);
__attribute__((format(printf, 2, 3))) void answers_add_outside(smv_lookup *lookup,
                                                               const char *format, ...);
/* near_suggest(), for the first few wrong names that were typed. */
bool answers_suggest(smv_lookup *lookup, const char *name, strbuf *words);
void answers_add_unknown_name(smv_lookup *lookup, slice text);
/* Says what is at an address that no function holds. Without a base, it is one in the file. */
void answers_add_no_address(smv_lookup *lookup, const open_module *module, uint64_t address,
                            load_base base);

/* frames.c: adds the answers for `lookup->candidates`. */
void frame_answer(smv_lookup *lookup);
/* Makes an answer a mismatch. `reason` lasts for the run. */
void frame_contradict(smv_answer *answer, const char *reason);
/*
 * Adds the answers for a line without a row. The file's path must match at least as well as
 * `least`.
 */
void frame_answer_no_row(smv_lookup *lookup, path_match least);

/* typed.c: answers a line that is no frame. An unrelated line gets no answer. */
void typed_answer(smv_lookup *lookup);

/* roots.c: marks the roots at the address that a crash message blames. */
void roots_blame(smv_lookup *lookup);

#endif
