/* Going through DWARF entries and their code, in time that grows only with their size. */
#ifndef SMVIEW_IMAGE_DWARF_ENTRIES_H
#define SMVIEW_IMAGE_DWARF_ENTRIES_H

#include <elfutils/libdw.h>

#include "image/image.h"

/* Starts as {.entry = parent}. */
typedef struct {
    Dwarf_Die entry;
    uint32_t depth; /* 1 for a child of the parent */
    bool damaged;   /* the walk ended early */
} entry_walk;

/*
 * False for an entry without a known form, or with more attributes than any compiler gives one.
 * Attributes need take no room, and libdw goes through them all for each question.
 */
bool entry_is_sound(Dwarf_Die *entry);

/* Moves to the next entry below the parent, in the order of the file. False after the last. */
bool entry_walk_next(entry_walk *walk);

/* Whether a range is of code that is there. Linkers leave discarded code at or near address 0. */
static inline bool is_kept_code(const image *binary, uint64_t start, uint64_t end)
{
    const image_section *section = image_section_at(binary, start);
    return section && section->executable && start < end;
}

/* Reports libdw's last error as damage at `entry`, or as a lack of memory. */
smv_status entry_damaged(Dwarf_Die *entry, const char *what, smv_error *error);

#endif
