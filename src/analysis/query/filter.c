/* Holding functions against a filter's terms. A map is decoded once for as long as that will do. */
#include "smview/filter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/query/filter_terms.h"
#include "smview/map.h"

typedef struct {
    bool decoded;
    uint16_t traits; /* a bit for each filter_trait */
    uint8_t asked;   /* a bit for each place of the filter, set once `used` has the answer */
    uint8_t used;
} function_traits;

struct smv_filter {
    smv_file *file;
    smv_map *map;
    function_traits *functions;
    filter_terms now;
    bool narrows;
};

smv_filter *smv_filter_new(smv_file *file)
{
    smv_filter *filter = calloc(1, sizeof *filter);
    if (!filter)
        return NULL;
    filter->file = file;
    filter->map = smv_map_new();
    filter->functions = calloc((size_t)smv_function_count(file) + 1, sizeof *filter->functions);
    if (filter->map && filter->functions)
        return filter;
    smv_filter_free(filter);
    return NULL;
}

void smv_filter_free(smv_filter *filter)
{
    if (!filter)
        return;
    smv_map_free(filter->map);
    free(filter->functions);
    free(filter);
}

static bool same_place(const filter_place *a, const filter_place *b)
{
    for (unsigned arch = 0; arch < SMV_ARCH_COUNT; arch++)
        if (a->known[arch] != b->known[arch] ||
            (a->known[arch] && smv_location_compare(a->at[arch], b->at[arch]) != 0))
            return false;
    return true;
}

static bool implies(const filter_terms *next, filter_term a, const filter_terms *now, filter_term b)
{
    if (a.kind != b.kind || a.negated != b.negated)
        return false;
    if (a.kind == TERM_TRAIT)
        return a.value == b.value;
    if (a.kind == TERM_USES)
        return same_place(&next->places[a.value], &now->places[b.value]);
    const char *new_word = next->words + a.value, *old_word = now->words + b.value;
    return a.negated ? strstr(old_word, new_word) : strstr(new_word, old_word);
}

static bool narrows(const filter_terms *next, const filter_terms *now)
{
    for (unsigned old = 0; old < now->term_count; old++) {
        bool kept = false;
        for (unsigned i = 0; !kept && i < next->term_count; i++)
            kept = implies(next, next->terms[i], now, now->terms[old]);
        if (!kept)
            return false;
    }
    return true;
}

smv_status smv_filter_set(smv_filter *filter, const char *text, smv_error *error)
{
    filter_terms next;
    smv_status status = filter_terms_read(&next, filter->file, text, error);
    filter->narrows = status != SMV_OK || narrows(&next, &filter->now);
    if (status != SMV_OK)
        return status;
    unsigned stale = 0;
    for (unsigned i = 0; i < FILTER_MAX_USES; i++)
        if (!same_place(&next.places[i], &filter->now.places[i]))
            stale |= 1U << i;
    for (uint32_t i = 0; stale && i < smv_function_count(filter->file); i++)
        filter->functions[i].asked &= (uint8_t)~stale;
    filter->now = next;
    return SMV_OK;
}

bool smv_filter_narrows(const smv_filter *filter)
{
    return filter->narrows;
}

const char *smv_filter_hint(const smv_filter *filter)
{
    return filter->now.hint;
}

static bool names_location(const smv_meaning *meaning, smv_location at)
{
    const smv_frame *frame = &meaning->frame;
    bool aliased = frame->has_alias && at.place == SMV_IN_SLOT && at.reg == frame->alias;
    for (uint32_t i = 0; i < meaning->use_count; i++) {
        smv_location used = meaning->uses[i].at;
        if (used.place == SMV_IS_ADDRESS)
            used.place = SMV_IN_SLOT;
        smv_location recorded = used;
        recorded.shift = 0;
        if (smv_location_compare(used, at) == 0 || smv_location_compare(recorded, at) == 0 ||
            (aliased && used.place == SMV_IN_SLOT && used.reg == frame->base &&
             used.offset + frame->alias_bias == at.offset))
            return true;
    }
    return false;
}

static void decode(smv_filter *filter, uint32_t function)
{
    bool damaged = smv_map_read(filter->map, filter->file, function, SMV_READ_ROWS) != SMV_OK;
    const smv_meaning *meaning = smv_map_meaning(filter->map);
    const char *encoding = meaning->frame.encoding;
    unsigned traits =
        (damaged ? 1U << TRAIT_DAMAGED : 0) | (meaning->row_count ? 1U << TRAIT_ROWS : 0) |
        (encoding && strcmp(encoding, "run-length") == 0 ? 1U << TRAIT_RUN_LENGTH : 0);
    for (uint32_t i = 0; i < meaning->use_count; i++)
        traits |= 1U << meaning->uses[i].role;

    smv_arch arch = smv_function_part(filter->file, function)->target.arch;
    unsigned used = 0;
    for (unsigned i = 0; i < filter->now.place_count; i++) {
        const filter_place *place = &filter->now.places[i];
        if (place->known[arch] && names_location(meaning, place->at[arch]))
            used |= 1U << i;
    }
    filter->functions[function] =
        (function_traits){true, (uint16_t)traits, UINT8_MAX, (uint8_t)used};
}

static bool has_trait(smv_filter *filter, uint32_t function, unsigned trait)
{
    smv_error ignored;
    if (trait == TRAIT_MAP)
        return smv_function_has_map(filter->file, function);
    if (trait == TRAIT_DAMAGED &&
        smv_function_verify_names(filter->file, function, &ignored) != SMV_OK)
        return true;
    if (!filter->functions[function].decoded)
        decode(filter, function);
    return filter->functions[function].traits >> trait & 1;
}

static bool uses_place(smv_filter *filter, uint32_t function, unsigned place)
{
    if (!(filter->functions[function].asked >> place & 1))
        decode(filter, function);
    return filter->functions[function].used >> place & 1;
}

/* Whether the folded `word` is among the first `length` bytes of `text`. */
static bool contains_within(const char *text, size_t length, const char *word)
{
    size_t wanted = strlen(word);
    for (size_t start = 0; start + wanted <= length; start++) {
        size_t i = 0;
        while (i < wanted && filter_fold(text[start + i]) == word[i])
            i++;
        if (i == wanted)
            return true;
    }
    return false;
}

static bool contains(const char *text, const char *word)
{
    return text && contains_within(text, strlen(text), word);
}

static bool path_contains(smv_file *file, uint32_t function, const char *word)
{
    char path[2 * SMV_MAX_NAME];
    const char *directory = smv_function_directory(file, function);
    size_t length = strlen(directory);
    bool separate = length && filter_fold(directory[length - 1]) != '/';
    snprintf(path, sizeof path, "%s%s%s", directory, separate ? "/" : "",
             smv_function_source(file, function));
    return contains(path, word);
}

static bool holds(smv_filter *filter, uint32_t function, filter_term term)
{
    smv_file *file = filter->file;
    const char *word = filter->now.words + term.value;
    char name[SMV_MAX_NAME];
    switch (term.kind) {
    case TERM_NAME:
        return contains(smv_function_label(file, function), word) ||
               contains(smv_function_peek_name(file, function, name), word);
    case TERM_FILE:
        return path_contains(file, function, word);
    case TERM_MEMBER:
        return contains(smv_function_part(file, function)->member, word);
    case TERM_PACKAGE:
        return contains_within(smv_function_label(file, function),
                               smv_function_package_length(file, function), word);
    case TERM_TRAIT:
        return has_trait(filter, function, term.value);
    case TERM_USES:
        return uses_place(filter, function, term.value);
    }
    return false;
}

bool smv_filter_matches(smv_filter *filter, uint32_t function)
{
    for (unsigned i = 0; i < filter->now.term_count; i++)
        if (holds(filter, function, filter->now.terms[i]) == filter->now.terms[i].negated)
            return false;
    return true;
}
