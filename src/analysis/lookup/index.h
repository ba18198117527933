/* Ways to reach a function without visiting all of them. Each is built when it is first used. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_INDEX_H
#define SMVIEW_ANALYSIS_LOOKUP_INDEX_H

#include "base/array.h"
#include "smview/file.h"

/* Modules are loaded at a multiple of this, so an address keeps its low 12 bits. */
enum { LOAD_ALIGNMENT = 4096 };

typedef ARRAY(uint32_t) function_list;

typedef enum {
    BY_RAW_NAME,
    BY_LAST_WORD,
    BY_LAST_WORDS,
    BY_SOURCE,
    BY_LOW_BITS,
    KEY_COUNT
} index_key;

typedef uint32_t index_hasher(smv_file *file, uint32_t function);

typedef struct {
    uint32_t *links; /* each function's successor, then each bucket's first */
    uint32_t left;   /* how many functions, from the first, are not in it yet */
    index_hasher *hash_of;
} index_chains;

/* Set the first two members and zero the rest. After memory runs out, it finds nothing. */
typedef struct {
    smv_file *file;
    bool has_macho; /* only names_find_printed() needs it */
    index_chains chains[KEY_COUNT];
    bool deferring;           /* chains are built in slices, by index_extend() */
    index_chains *unfinished; /* chains that a search needed, and that are not built yet */
    bool out_of_memory;
    uint64_t steps; /* functions visited, for a caller that bounds its work */
} function_index;

void index_free(function_index *index);
void index_collect(function_index *index, function_list *list, uint32_t function);

/* Sorts a list and drops duplicates. */
void index_sort(function_list *list);
/* For a sorted list. */
bool index_lists(const function_list *list, uint32_t function);

/* Ignores the case of ASCII letters. */
uint32_t index_hash(const char *text);

/*
 * Walks, in the file's order and up to SMV_NONE, the functions for which `hash_of` gives `hash`,
 * and some others. Pass the same `hash_of` with the same key.
 */
uint32_t index_first(function_index *index, index_key key, index_hasher *hash_of, uint32_t hash);
uint32_t index_next(function_index *index, index_key key, uint32_t function);
/* Adds a slice of the functions. False once none is left. */
bool index_extend(function_index *index, index_chains *chains);

/* Replaces `found` with a module's functions that start closest to `address`, but not after it. */
void index_at_or_before(function_index *index, uint32_t module, uint64_t address,
                        function_list *found);
/* Replaces `found` with the functions whose address has the low 12 bits of `address`. */
void index_with_low_bits(function_index *index, uint64_t address, function_list *found);
/* A function's size or, if that is unknown, the distance to the next one; 0 without either. */
uint64_t index_extent(function_index *index, uint32_t function);

#endif
