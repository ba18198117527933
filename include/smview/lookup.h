/*
 * From what a person types or pastes to the rows that it means: a name, an address, "foo+0x5c",
 * "main.cj:12", or a whole trace. doc/guide/queries.md lists the forms.
 */
#ifndef SMVIEW_LOOKUP_H
#define SMVIEW_LOOKUP_H

#include "smview/file.h"

SMV_BEGIN_API

/* Input past one of these is refused with SMV_TOO_LARGE. */
enum {
    SMV_MAX_QUERY_TEXT = 64 << 20, /* bytes in one run */
    SMV_MAX_QUERY_LINES = 1000000, /* that are not blank */
    SMV_MAX_ANSWERS = 1 << 20,
};

typedef enum {
    SMV_SAFEPOINT,     /* a row is exactly there */
    SMV_BETWEEN,       /* the function has rows, but none there */
    SMV_NO_SAFEPOINTS, /* its map has no rows */
    SMV_NO_MAP,
    SMV_OUTSIDE,  /* no function of this file is meant; `how` says why */
    SMV_MISMATCH, /* the frame contradicts this file, as one from another build does */
    SMV_FAULTED,  /* it stopped at a fault or a signal, so the runtime uses no row for it */
    SMV_NOT_LIVE, /* the line names a place and not a frame, as Go's "created by" does */
} smv_verdict;

/* The name that JSON uses: "no-safepoints". */
const char *smv_verdict_name(smv_verdict verdict);

/* One reading of one query. Its strings quote input, so escape them. */
typedef struct {
    const char *query;     /* its line, trimmed and without colour codes */
    const char *how;       /* base, radix and adjustment */
    uint32_t query_number; /* from 0; the answers to one query are adjacent */
    smv_verdict verdict;
    uint32_t function; /* SMV_NONE exactly when the verdict is SMV_OUTSIDE */
    bool has_offset;
    uint64_t offset;
    uint32_t line; /* the source line asked for, if that is how it was asked; otherwise 0 */
    /* Row numbers or SMV_NONE: `row` for SMV_SAFEPOINT, its two neighbours for SMV_BETWEEN. */
    uint32_t row, before, after;
    uint64_t before_offset, after_offset;
    bool ignored;        /* the runtime treats `row` as absent */
    bool whole_function; /* the query was a bare name, and each row is an answer */
    /* The values of "fp=" and "sp=" on the frame's line. */
    bool has_frame_pointer, has_stack_pointer;
    uint64_t frame_pointer, stack_pointer;
    /* NULL unless the map is damaged. The verdict then rests on the rows before the fault. */
    const smv_error *error;

    const char *module;  /* that of the function, or else the one that the frame names; or NULL */
    const char *thread;  /* "goroutine 7", or NULL */
    const char *heading; /* the line that names the thread, on the first answer under it; or NULL */
    const char *reason;  /* what speaks for another build, or NULL; set for SMV_MISMATCH */
    /* The row at `offset` that a mismatched, faulted or not live frame does not get; or SMV_NONE.
     */
    uint32_t unused_row;
    uint32_t candidates; /* how many answers the query has, if only one can be true; else 1 */
    bool guess;          /* too little speaks for it to count as found */
    uint32_t inlined;    /* how many frames before this one share it: see smv_lookup_inlined() */
    bool has_blamed;     /* the text says that this location of the row holds a bad pointer */
    smv_location blamed;
} smv_answer;

typedef enum {
    SMV_IN_PLACE,     /* a slot; or a register, with no inner frame to ask */
    SMV_SAVED,        /* an inner frame has put the register in one of its slots */
    SMV_NOT_SAVED,    /* none of the listed inner frames has */
    SMV_SAVE_UNKNOWN, /* an inner frame may have: it is unlisted, or its map does not tell */
} smv_keeping;

/* Where the value of one of an answer's locations is, as far as the text tells. */
typedef struct {
    smv_keeping keeping;
    uint32_t inner;    /* the answer for that inner frame; SMV_NONE if it is unlisted */
    smv_location slot; /* for SMV_SAVED, in that frame */
    bool has_address;  /* of the slot, which needs that frame's "sp=" or "fp=" */
    uint64_t address;
    bool blamed;
    uint64_t value; /* what a blamed location is said to hold; 0 if that is not said */
} smv_whereabouts;

typedef struct smv_lookup smv_lookup;

/*
 * `path` is compared with the modules that a trace names, and may be NULL. Keep the handle: it
 * holds indexes that are built on first use. NULL when memory runs out.
 */
smv_lookup *smv_lookup_new(smv_file *file, const char *path);
void smv_lookup_free(smv_lookup *lookup);

/* A trace calls the file `name`, whatever its path. It is copied; false when memory runs out. */
bool smv_lookup_set_name(smv_lookup *lookup, const char *name);
/*
 * Where the file's lowest mapping starts. It overrides what a trace says or implies. This and the
 * next two are not about added modules.
 */
void smv_lookup_set_base(smv_lookup *lookup, uint64_t base);
/* A base for text that neither states nor implies one, such as that of an earlier trace. */
void smv_lookup_suggest_base(smv_lookup *lookup, uint64_t base);
/* The base that the last run ended with, if it had one. A typed "base=0x…" lasts for one run. */
bool smv_lookup_base(const smv_lookup *lookup, uint64_t *base);
/* The function that "+0x5c", "5c" and ":12" are in, or SMV_NONE. At first, a bare map's. */
void smv_lookup_set_function(smv_lookup *lookup, uint32_t function);

/*
 * Answers one query or a whole trace. Answers and warnings are replaced, and last until the next
 * run; after a failure there are none. Text with no query in it is SMV_INVALID, but a load
 * base alone ("base=0x…") succeeds with no answers: see smv_lookup_base().
 */
smv_status smv_lookup_run(smv_lookup *lookup, const char *text, size_t size, smv_error *error);
/* The same for several texts that share a load base. A text of one line is never unrelated. */
smv_status smv_lookup_run_all(smv_lookup *lookup, const char *const *texts, size_t count,
                              smv_error *error);

/*
 * For a caller that must not wait while a large file is indexed. From now on a run that needs a
 * missing index fails at once, and leaves smv_lookup_is_indexing() true. Call
 * smv_lookup_index_some() until it returns false, then run again; that may need another index.
 */
void smv_lookup_defer_indexing(smv_lookup *lookup);
bool smv_lookup_is_indexing(const smv_lookup *lookup, unsigned *percent);
bool smv_lookup_index_some(smv_lookup *lookup);

uint32_t smv_lookup_answer_count(const smv_lookup *lookup);
const smv_answer *smv_lookup_answer_at(const smv_lookup *lookup, uint32_t answer);
/* The line of an inlined frame that shares an answer, innermost first. Escape it. */
const char *smv_lookup_inlined(const smv_lookup *lookup, uint32_t answer, uint32_t frame);
/* `location` is one in the answer's frame, and `size` its size in bytes or 0. */
smv_whereabouts smv_lookup_whereabouts(const smv_lookup *lookup, uint32_t answer,
                                       smv_location location, uint32_t size);
/* How many lines looked like frames and were not understood. A warning quotes the first. */
uint32_t smv_lookup_unread_count(const smv_lookup *lookup);
/* Doubts about the whole text, such as a build id that is not this file's. Escape them. */
uint32_t smv_lookup_warning_count(const smv_lookup *lookup);
const char *smv_lookup_warning_at(const smv_lookup *lookup, uint32_t warning);

SMV_END_API

#endif
