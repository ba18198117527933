/* Which of the modules in a trace is the open file. */
#include "analysis/lookup/state.h"
#include "support/phrase.h"

enum { ID_TEXT = 128 + sizeof "…", SHOWN = 200 };

static slice name_of(slice module)
{
    const char *start = module.end;
    while (start != module.start && start[-1] != '/' && start[-1] != '\\')
        start--;
    return (slice){start, module.end};
}

static bool same_text(slice a, slice b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (scan_lower(a.start[i]) != scan_lower(b.start[i]))
            return false;
    return true;
}

static bool is_called(const clue *line, slice name)
{
    slice own = name_of(line->module);
    size_t length = slice_length(own);
    if (length > slice_length(name) || !same_text(own, name, length))
        return false;
    /* WinDbg leaves out the extension. */
    slice rest = {name.start + length, name.end};
    if (!scan_literal(&rest, ".exe"))
        scan_literal(&rest, ".dll");
    return rest.start == rest.end;
}

/* Tools shorten build ids, and pad short ones. */
static bool same_id(slice a, slice b)
{
    size_t length = slice_length(a) < slice_length(b) ? slice_length(a) : slice_length(b);
    return length && same_text(a, b, length);
}

static int shown(slice text)
{
    return slice_length(text) < SHOWN ? (int)slice_length(text) : SHOWN;
}

/* "[stack]" and "[vdso]" are no files. */
static bool names_file(const clue *line)
{
    return slice_length(line->module) && *line->module.start != '[';
}

/* The module that has the file's build id, or else its name. */
static const clue *find_certain(const smv_lookup *lookup, slice id)
{
    const clue *named = NULL;
    for (uint32_t i = 0; i < lookup->clues.count; i++) {
        const clue *line = &lookup->clues.items[i];
        if (names_file(line) && same_id(line->build_id, id))
            return line;
        if (!named && names_file(line) && lookup->file_name &&
            is_called(line, slice_of(lookup->file_name)))
            named = line;
    }
    return named;
}

/* For a renamed file: the only module, or the first with one of its functions. */
static const clue *find_likely(smv_lookup *lookup)
{
    const clue *first = NULL;
    slice first_name = slice_of("");
    bool several = false;
    bool unnamed = false; /* gdb names every module but the one that has debug information */
    for (uint32_t i = 0; i < lookup->clues.count; i++) {
        const clue *line = &lookup->clues.items[i];
        if (!names_file(line)) {
            unnamed |= line->pc_kind == PC_PROCESS && slice_length(line->name);
        } else if (first) {
            several |= !is_called(line, first_name);
        } else {
            first = line;
            first_name = name_of(line->module);
        }
    }
    if (!first || (!several && (!unnamed || first->kind == CLUE_MAPPING)))
        return first;
    const clue *likeliest = NULL;
    name_match best = NAME_LOOSE;
    for (uint32_t i = 0; i < lookup->clues.count && lookup_going(lookup); i++) {
        const clue *line = &lookup->clues.items[i];
        if (!names_file(line))
            continue;
        name_match match =
            names_find(&lookup->index, lookup_keep(lookup, line->name), &lookup->named);
        if (match > best) {
            best = match;
            likeliest = line;
        }
    }
    if (!likeliest && !unnamed)
        lookup_warn(lookup, "none of the pasted modules has this file's name or build id");
    return likeliest;
}

static void warn_of_id(smv_lookup *lookup, slice pasted, const char *id)
{
    if (slice_length(pasted) && !same_id(pasted, slice_of(id)))
        lookup_warn(lookup, "the pasted build id is %.*s, but this file%s%s", shown(pasted),
                    pasted.start, *id ? "'s is " : " has none", id);
}

void modules_identify(smv_lookup *lookup)
{
    char id[ID_TEXT];
    phrase digits = PHRASE(id);
    size_t size;
    const uint8_t *bytes = smv_build_id(lookup->file, &size);
    for (size_t i = 0; i < size && !digits.full; i++)
        phrase_add(&digits, "%02x", bytes[i]);

    const clue *own = find_certain(lookup, slice_of(id));
    if (!own) {
        own = find_likely(lookup);
        if (own && lookup->file_name && own->module.start != own->build_id.start)
            lookup_warn(lookup, "the pasted module is %.*s, not %s; taking it for this file",
                        shown(own->module), own->module.start, lookup->file_name);
    }
    slice own_name = own ? name_of(own->module) : slice_of("");
    for (uint32_t i = 0; i < lookup->clues.count; i++) {
        clue *line = &lookup->clues.items[i];
        if (!slice_length(line->module))
            continue;
        line->foreign =
            !(own && is_called(line, own_name)) && !same_id(line->build_id, slice_of(id));
        if (line->foreign)
            continue;
        warn_of_id(lookup, line->build_id, id);
        if (line->kind == CLUE_MAPPING && lookup->base.origin != BASE_GIVEN &&
            (!lookup->base.origin || line->start < lookup->base.address))
            lookup->base = (load_base){line->start, BASE_MAPPED};
    }
}
