#include "image/dwarf/entries.h"

#include <errno.h>
#include <inttypes.h>

#include "base/error.h"

bool entry_is_sound(Dwarf_Die *entry)
{
    enum { MOST_ATTRIBUTES = 128 };
    size_t count;
    return dwarf_tag(entry) != DW_TAG_invalid && dwarf_getattrcnt(entry->abbrev, &count) == 0 &&
           count <= MOST_ATTRIBUTES;
}

/*
 * Asking libdw for the sibling of an entry with children would read those children again. It says
 * where a list of children ends, so the walk goes on from there.
 */
bool entry_walk_next(entry_walk *walk)
{
    Dwarf_Die next = {0};
    int result = dwarf_child(&walk->entry, &next);
    if (result == 0)
        walk->depth++;
    else if (result > 0 && walk->depth)
        result = dwarf_siblingof(&walk->entry, &next);
    while (result > 0 && walk->depth > 1) {
        walk->depth--;
        Dwarf *dwarf = dwarf_cu_getdwarf(walk->entry.cu);
        if (!next.addr || !dwarf_die_addr_die(dwarf, (uint8_t *)next.addr + 1, &next) ||
            next.cu != walk->entry.cu)
            result = -1;
        else if (*(const uint8_t *)next.addr)
            result = 0;
    }
    if (result == 0)
        walk->entry = next;
    walk->damaged = result < 0 || (result == 0 && !entry_is_sound(&walk->entry));
    return result == 0 && !walk->damaged;
}

smv_status entry_damaged(Dwarf_Die *entry, const char *what, smv_error *error)
{
    if (errno == ENOMEM)
        return error_no_memory(error);
    return error_set(error, SMV_DAMAGED, "the DWARF is damaged at .debug_info+0x%" PRIx64 ": %s",
                     (uint64_t)dwarf_dieoffset(entry), what);
}
