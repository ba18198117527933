#include "image/dwarf/producers.h"

#include <dwarf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* `text` is "Go cmd/compile go1.23.4; -N -l regabi", with the flags that change the code. */
static producer_traits go_traits(const char *text)
{
    enum { FIRST_SEEN_TO_KEEP_COPIES = 22, FIRST_TO_MERGE_LOCALS = 23 };
    const char *version = strstr(text, "go1.");
    long release = version ? strtol(version + strlen("go1."), NULL, 10) : LONG_MAX;
    bool optimised = !strstr(text, " -N");
    return (producer_traits){.made_up = "~.#",
                             .star_first = true,
                             .loose_pieces = true,
                             .lone_pieces = optimised,
                             .stale_slots = optimised,
                             .drops_copies = optimised && release < FIRST_SEEN_TO_KEEP_COPIES,
                             .shares_slots = optimised && release >= FIRST_TO_MERGE_LOCALS};
}

producer_traits producer_of(Dwarf_Die *unit)
{
    char text[128];
    Dwarf_Attribute attribute;
    const char *whole = dwarf_formstring(dwarf_attr(unit, DW_AT_producer, &attribute));
    *stpncpy(text, whole ? whole : "", sizeof text - 1) = '\0';
    if (strstr(text, "Go cmd/compile") == text)
        return go_traits(text);
    /* Its units say that they are C++. */
    if (strstr(text, "Cangjie") == text)
        return (producer_traits){.made_up = "$-", .references = true, .closures_behind = true};
    int language = dwarf_srclang(unit);
    return (producer_traits){.made_up = "",
                             .tags_types = language == DW_LANG_C || language == DW_LANG_C89 ||
                                           language == DW_LANG_C99 || language == DW_LANG_C11};
}

bool producer_made_up(const producer_traits *traits, const char *name)
{
    for (const char *mark = traits->made_up; *mark; mark++)
        if (memchr(name, *mark, strnlen(name, 256)))
            return true;
    return !*name || strcmp(name, "_") == 0;
}
