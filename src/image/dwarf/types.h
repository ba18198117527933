/* The sizes, members and names of DWARF types. Use these with the functions locked. */
#ifndef SMVIEW_IMAGE_DWARF_TYPES_H
#define SMVIEW_IMAGE_DWARF_TYPES_H

#include "image/dwarf/functions.h"
#include "image/dwarf/variables.h"

/* No real type is built from so many others, one inside the next; one that contains itself is. */
enum { MOST_TYPE_DEPTH = 64 };

typedef struct {
    const producer_traits *traits;
    unsigned word;    /* bytes in a pointer */
    uint64_t *effort; /* spent so far; nothing more is read past IMAGE_MOST_EFFORT */
    bool damaged;     /* a reference led nowhere, or round in a circle */
} type_reader;

static inline type_reader type_reader_for(const dwarf_functions *index, uint32_t unit,
                                          image_variables *found)
{
    return (type_reader){&index->units.items[unit].traits, index->binary->target.slot_size,
                         &found->effort, false};
}

/* The type of a variable or member, or the one that a type is made from. False if it has none. */
bool type_of(type_reader *r, Dwarf_Die *entry, Dwarf_Die *type);
/* 0 if unknown. */
uint64_t type_size(type_reader *r, Dwarf_Die type);
bool type_is_qualifier(int tag);

enum { MOST_DIMENSIONS = 8 };
/* How many dimensions an array has, or 0 if too many. The length of one is 0 if it is not fixed. */
unsigned type_dimensions(type_reader *r, Dwarf_Die *array, uint64_t lengths[MOST_DIMENSIONS]);

/* Adds the name of `type`, or of a pointer to it, without its outermost qualifiers. */
void type_name(type_reader *r, Dwarf_Die type, bool pointer, strbuf *words);

#endif
