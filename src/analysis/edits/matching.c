#include "analysis/edits/matching.h"

#include <inttypes.h>
#include <string.h>

#include "base/search.h"
#include "base/sort.h"

/* What JSON has in place of a byte that is not UTF-8. */
static const char unspelled[] = "\xef\xbf\xbd";

/* What a spec says of a function. NULL and 0 stand for nothing. */
typedef struct {
    bool has_address;
    uint64_t address;
    const char *name, *member, *format;
    int64_t size;
} description;

/* How far a function agrees with it. Each implies the ones before. */
typedef enum { FITS_NOTHING, FITS_KEY, FITS_PART, FITS_SIZE, FITS_NAME } likeness;

static int compare_entries(const void *left, const void *right)
{
    const matching_entry *a = left, *b = right;
    int order = a->name ? strcmp(a->name, b->name) : 0;
    return order ? order : (a->address > b->address) - (a->address < b->address);
}

static bool make_index(smv_file *file, matching_index *index, bool by_address)
{
    for (uint32_t i = 0; i < smv_function_count(file); i++) {
        matching_entry entry = {.name = by_address ? NULL : smv_function_name(file, i),
                                .function = i};
        if ((!by_address || smv_function_address(file, i, &entry.address)) &&
            !ARRAY_PUSH(index, entry))
            return false;
    }
    sort_if_needed(index->items, index->count, sizeof *index->items, compare_entries);
    return true;
}

/* Whether JSON spells `own` so. */
static bool is_spelled(const char *own, const char *spelling)
{
    size_t width = strlen(unspelled);
    while (*own) {
        if (strncmp(spelling, unspelled, width) == 0 && strncmp(own, unspelled, width) != 0 &&
            (unsigned char)*own > 0x7f)
            spelling += width;
        else if (*spelling++ != *own)
            return false;
        own++;
    }
    return !*spelling;
}

static likeness likeness_of(smv_file *file, uint32_t function, const description *wanted)
{
    const smv_part *part = smv_function_part(file, function);
    bool named = !wanted->name || is_spelled(smv_function_name(file, function), wanted->name);
    uint64_t size = smv_function_recorded_size(file, function);
    if (!named && !wanted->has_address)
        return FITS_NOTHING;
    if ((wanted->member && part->member && !is_spelled(part->member, wanted->member)) ||
        (wanted->format && strcmp(part->format, wanted->format) != 0))
        return FITS_KEY;
    if (wanted->size && size && size <= UINT32_MAX && size != (uint64_t)wanted->size)
        return FITS_PART;
    return named ? FITS_NAME : FITS_SIZE;
}

/* The entries that have the address, or may have the name. */
static void find_range(const matching_index *index, const description *wanted, uint32_t *first,
                       uint32_t *end)
{
    const matching_entry *items = index->items;
    if (wanted->has_address) {
        SEARCH(*first, 0, index->count, items[*first].address < wanted->address);
        SEARCH(*end, *first, index->count, items[*end].address == wanted->address);
        return;
    }
    const char *name = wanted->name, *unknown = strstr(name, unspelled);
    size_t known = unknown ? (size_t)(unknown - name) : strlen(name) + 1;
    SEARCH(*first, 0, index->count, strncmp(items[*first].name, name, known) < 0);
    SEARCH(*end, *first, index->count, strncmp(items[*end].name, name, known) == 0);
}

/* The functions that fit best. */
typedef struct {
    likeness best;
    uint32_t count;
    uint32_t next; /* the first that is not taken, or SMV_NONE */
    uint32_t last;
} candidates;

static candidates gather(matching *match, const matching_index *index, const description *wanted)
{
    candidates found = {.next = SMV_NONE};
    uint32_t first, end;
    find_range(index, wanted, &first, &end);
    match->effort += end - first;
    for (uint32_t i = first; i < end; i++) {
        uint32_t function = index->items[i].function;
        likeness own = likeness_of(match->file, function, wanted);
        if (own > found.best)
            found = (candidates){own, .next = SMV_NONE};
        if (own < found.best)
            continue;
        found.count++;
        found.last = function > found.last ? function : found.last;
        if (!match->taken[function] && function < found.next)
            found.next = function;
    }
    return found;
}

static bool accept(const matching *match, const description *wanted, const candidates *found,
                   smv_error *error)
{
    const char *key = wanted->has_address ? "address" : "name";
    if (found->best == FITS_NOTHING && wanted->has_address)
        return spec_refuse(error, key, "no function of the file starts at 0x%" PRIx64,
                           wanted->address);
    if (found->best == FITS_NOTHING)
        return spec_refuse(error, key, "the file has no function \"%.200s\"", wanted->name);
    const smv_part *part = smv_function_part(match->file, found->last);
    if (found->best == FITS_KEY && wanted->format && strcmp(wanted->format, part->format) != 0)
        return spec_refuse(error, "format", "the function's map is %s, not \"%.40s\"", part->format,
                           wanted->format);
    if (found->best == FITS_KEY)
        return spec_refuse(error, "member", "the function is in %.100s, not in \"%.100s\"",
                           part->member, wanted->member);
    if (found->best == FITS_PART)
        return spec_refuse(error, "size",
                           "the function has %" PRIu64 " bytes, not %" PRId64
                           "; is the spec of another build?",
                           smv_function_recorded_size(match->file, found->last), wanted->size);
    return found->next != SMV_NONE || spec_refuse(error, key, "the function is repeated");
}

static bool read_description(json_t *object, description *wanted, smv_error *error)
{
    *wanted = (description){0};
    if (!spec_address(object, &wanted->has_address, &wanted->address, error) ||
        !spec_string(object, "name", SPEC_OPTIONAL, &wanted->name, error) ||
        !spec_string(object, "member", SPEC_OPTIONAL, &wanted->member, error) ||
        !spec_string(object, "format", SPEC_OPTIONAL, &wanted->format, error))
        return false;
    /* A recorded size can be any nonsense, and then says nothing. */
    wanted->size = json_integer_value(json_object_get(object, "size"));
    return wanted->has_address || wanted->name ||
           spec_refuse(error, "address", "is missing, and so is the name");
}

bool matching_find(matching *match, json_t *object, uint32_t position, uint32_t *function,
                   smv_error *error)
{
    description wanted;
    if (!read_description(object, &wanted, error))
        return false;
    matching_index *index = wanted.has_address ? &match->by_address : &match->by_name;
    if (!match->taken)
        match->taken = calloc((size_t)smv_function_count(match->file) + 1, sizeof *match->taken);
    if (!match->taken || (!index->count && !make_index(match->file, index, wanted.has_address)))
        return spec_no_memory(error);
    candidates found = gather(match, index, &wanted);
    if (smv_file_failure(match->file)) {
        *error = *smv_file_failure(match->file);
        return false;
    }
    if (!accept(match, &wanted, &found, error))
        return false;
    *function = found.next;
    match->taken[found.next] = true;
    return found.count == 1 || ARRAY_PUSH(&match->ties, (matching_tie){position, found.last}) ||
           spec_no_memory(error);
}

bool matching_finish(const matching *match, smv_error *error)
{
    for (uint32_t i = 0; i < match->ties.count; i++) {
        if (match->taken[match->ties.items[i].last])
            continue;
        error_format(error, SMV_INVALID,
                     "functions[%" PRIu32 "]: it fits several functions of the file; give its "
                     "address or member, or keep all of them in their order",
                     match->ties.items[i].position);
        return false;
    }
    return true;
}

void matching_free(matching *match)
{
    free(match->by_address.items);
    free(match->by_name.items);
    free(match->taken);
    free(match->ties.items);
}
