/*
 * Where an image's DWARF says that the variables of one function are. Nothing here shares a lock
 * with the lines, so a slow first read holds up no one who only wants rows.
 */
#ifndef SMVIEW_IMAGE_DWARF_VARIABLES_H
#define SMVIEW_IMAGE_DWARF_VARIABLES_H

#include <stdlib.h>

#include "image/image.h"

/* The canonical frame address, as a base: the caller's stack pointer before the call. */
enum { IMAGE_CFA = 0xfffe };

typedef struct {
    uint64_t start, end;
} image_range;

/* A function, an inlined call or a block. Its ranges are in order, and apart. */
typedef struct {
    uint32_t first_range, range_count;
    uint32_t inlining; /* how many inlined calls it lies in */
} image_scope;

/* A stretch of an inlined call. */
typedef struct {
    image_range code;
    uint32_t inlining; /* that of the scope which makes the call */
    uint32_t line;     /* where it does so; 0 if unknown */
} image_call;

typedef struct {
    const char *name; /* lasts as long as the image; NULL for one that the compiler made up */
    void *type;       /* for image_name_part() */
    uint64_t size;    /* 0 if unknown */
    uint32_t scope;
    uint32_t unit;
    uint32_t line; /* of its declaration; 0 if unknown, and for a parameter */
    bool parameter;
} image_variable;

/* Over some code, a register or a stretch of the frame holds a variable or a part of it. */
typedef struct {
    image_range code; /* holds only inside the variable's scope */
    int64_t offset;   /* from `base`, for a slot */
    uint64_t start;   /* of the part, within the variable */
    uint32_t size;
    uint32_t variable;
    smv_register base; /* a register, or IMAGE_CFA */
    bool in_register;
    bool indirect; /* it holds the address of the variable */
    bool listed;   /* from a location list, so the compiler followed the value there */
    bool doubtful; /* its compiler is known to say this where it is not so */
    bool moves;    /* for the caller to set: this part of the variable has other slots too */
} image_placement;

/* All zero is empty. */
typedef struct {
    ARRAY(image_scope) scopes;
    ARRAY(image_range) ranges;
    ARRAY(image_call) calls;
    ARRAY(image_variable) variables;
    ARRAY(image_placement) placements;
    smv_register frame_base; /* what the frame base counts from, if it has only one */
    bool frame_base_is_cfa;  /* with nothing added */
    bool stale_slots;        /* lists name a value too early, and a slot after it is reused */
    bool drops_copies;       /* a variable that is a copy of a parameter may be in no list */
    bool types_damaged;      /* image_name_part() has met a type that cannot be read */
    uint64_t size;           /* of the code that starts at the function's address */
    uint64_t effort;         /* in entries, ranges and operations */
} image_variables;

/* What reading and naming one function's variables may take. */
enum { IMAGE_MOST_EFFORT = 1 << 23 };

static inline void image_variables_free(image_variables *found)
{
    free(found->scopes.items);
    free(found->ranges.items);
    free(found->calls.items);
    free(found->variables.items);
    free(found->placements.items);
}

/* Whether image_read_variables() is quick; for `large` code, whether it finds nothing. No lock. */
bool image_variables_are_ready(image *binary, uint64_t address, bool large);
/*
 * Replaces `found` with the variables of the function that starts at `address`. There are none if
 * no DWARF covers it, or if several functions claim that address.
 */
smv_status image_read_variables(image *binary, uint64_t address, image_variables *found,
                                smv_error *error);
/* Why no function of the image has variables, or NULL if some may. */
const char *image_variables_absence(image *binary);

typedef enum {
    PART_NAMED,
    PART_UNCLEAR, /* it belongs to the variable, but is not exactly one member */
    PART_PADDING, /* no member lies there */
} image_part;

typedef struct {
    uint64_t start, size; /* within the variable */
    bool address;         /* the question is about the address of that part */
    bool indirect;        /* the same, because the variable is only reached through its address */
} image_part_query;

/* Writes "items.array" and its type. The work is added to found->effort. */
image_part image_name_part(image *binary, image_variables *found, uint32_t variable,
                           image_part_query query, strbuf *name, strbuf *type);

#endif
