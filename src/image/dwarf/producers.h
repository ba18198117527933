/* How the compiler of a DWARF unit departs from what the standard leads one to expect. */
#ifndef SMVIEW_IMAGE_DWARF_PRODUCERS_H
#define SMVIEW_IMAGE_DWARF_PRODUCERS_H

#include <elfutils/libdw.h>
#include <stdbool.h>

typedef struct {
    const char *made_up;  /* a name with one of these characters is not from the source */
    bool tags_types;      /* the language writes "struct node" */
    bool references;      /* it has no pointers: a class or a pointer to one is a reference */
    bool closures_behind; /* the slot of a closure parameter holds its address, and does not say so
                           */
    bool star_first;      /* it writes "*node" */
    bool loose_pieces;    /* pieces may be repeated or left out, without a gap in their place */
    bool lone_pieces;     /* in a list, the only part that has a place passes for the whole */
    bool stale_slots;     /* as in image_variables */
    bool drops_copies;    /* likewise */
    bool shares_slots;    /* a large variable may share its only location with temporaries */
} producer_traits;

producer_traits producer_of(Dwarf_Die *unit);
bool producer_made_up(const producer_traits *traits, const char *name);

#endif
