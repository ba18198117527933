/* Where the bits of a file's maps go; doc/guide/stats.md explains each figure. */
#ifndef SMVIEW_STATS_H
#define SMVIEW_STATS_H

#include "smview/file.h"

SMV_BEGIN_API

enum { SMV_MAX_SHARES = 24, SMV_MAX_COLUMNS = 16, SMV_LARGEST_FUNCTIONS = 10 };
enum { SMV_MAX_ENCODINGS = 32 };

typedef struct {
    const char *name; /* a step of a field's path; NULL for the fields outside rows and entries */
    uint64_t bits;
} smv_column_share;

/* The fields under one top-level name, in all maps; or "padding", with a column for each place. */
typedef struct {
    const char *name;
    uint64_t bits; /* the sum of its columns */
    smv_column_share columns[SMV_MAX_COLUMNS];
    uint32_t column_count;
    uint64_t entries;
    uint64_t references; /* to those entries, from indices */
    uint64_t shared;     /* entries with more than one reference */
    uint64_t unused;     /* entries with none */
    uint64_t saved_bits; /* what a copy of the entry for every reference would add */
} smv_share;

typedef struct {
    uint32_t function;
    uint32_t rows;
    uint32_t bytes; /* 0 if its map is faulty, or is counted for an earlier function */
} smv_function_share;

typedef struct {
    const char *name; /* `name_length` bytes, until smv_close(); none if the package is unknown */
    size_t name_length;
    uint32_t functions;
    uint64_t rows;
    uint64_t bytes;
} smv_package_share;

/* Another way to encode the sound maps of one format, measured by encoding each of them. */
typedef struct {
    const char *format, *format_title; /* as in smv_part */
    const char *name;                  /* in JSON: "delta_pcs" */
    const char *title;                 /* "delta PC offsets" */
    const char *cost;                  /* to the runtime, in a short line; may be "" */
    int64_t saved_bytes;               /* of `table_bytes`; negative if it takes more */
} smv_encoding;

typedef struct {
    /* The shares and the three byte counts after them add up to this exactly. */
    uint64_t table_bytes;
    smv_share shares[SMV_MAX_SHARES];
    uint32_t share_count;
    uint64_t unreferenced_bytes; /* sound maps that no function points at */
    uint64_t faulty_bytes;       /* from each damaged or overlapping map to the next map */
    uint64_t stray_bytes;        /* no map at all */

    uint32_t maps; /* sound, distinct and in use */
    uint32_t unreferenced_maps;
    uint64_t rows;
    uint32_t functions_without_map;
    uint32_t functions_sharing;  /* whose map an earlier function has too */
    uint32_t functions_unlisted; /* whose map is in none of its part's tables, and is left out */
    uint32_t functions_faulty;
    uint32_t faulty_function; /* one of those, and what is wrong with it */
    smv_error fault;

    uint32_t sized_functions; /* those whose size is known, */
    uint64_t code_bytes;      /* their code, */
    uint64_t sized_map_bytes; /* and their maps */

    smv_function_share largest[SMV_LARGEST_FUNCTIONS];
    uint32_t largest_count;
    smv_package_share *packages; /* all of them, largest first */
    uint32_t package_count;

    smv_encoding encodings[SMV_MAX_ENCODINGS]; /* those of one format are adjacent */
    uint32_t encoding_count;
} smv_stats;

/* NULL when memory runs out. Damage is counted, and is no failure. */
smv_stats *smv_stats_new(smv_file *file);
void smv_stats_free(smv_stats *stats);

/* The same in steps, for a caller that must not wait. */
typedef struct smv_survey smv_survey;

/* NULL when memory runs out. */
smv_survey *smv_survey_begin(smv_file *file);
/* Reads up to that many more maps. True while there is more to do. */
bool smv_survey_continue(smv_survey *survey, uint32_t functions);
unsigned smv_survey_percent(const smv_survey *survey);
/* Frees `survey`, which may be NULL. NULL if it was not at its end, or if memory ran out. */
smv_stats *smv_survey_finish(smv_survey *survey);

SMV_END_API

#endif
