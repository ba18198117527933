/* Holding functions against a filter's terms. An answer is kept for as long as its term stays. */
#include "smview/filter.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/query/matcher.h"

/* Each has a bit for each term. */
typedef struct {
    uint32_t asked, holds;
} function_answers;

struct smv_filter {
    filter_context context;
    term_matcher matcher;
    function_answers *functions;
    uint32_t ever_asked;
    filter_terms now;
    bool narrows;
};

smv_filter *smv_filter_new(smv_file *file)
{
    smv_filter *filter = calloc(1, sizeof *filter);
    if (!filter)
        return NULL;
    filter->context.file = file;
    filter->functions = calloc((size_t)smv_function_count(file) + 1, sizeof *filter->functions);
    if (matcher_start(&filter->matcher, file) && filter->functions)
        return filter;
    smv_filter_free(filter);
    return NULL;
}

void smv_filter_free(smv_filter *filter)
{
    if (!filter)
        return;
    matcher_free(&filter->matcher);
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

/* A term with the terms that it is one of. */
typedef struct {
    const filter_terms *all;
    const filter_term *term;
} listed_term;

/* Whether `b` surely holds wherever `a` does, leaving negation aside. */
static bool implies(listed_term a, listed_term b)
{
    const filter_term *x = a.term, *y = b.term;
    if (x->kind != y->kind || x->is_pattern != y->is_pattern || x->outside != y->outside)
        return false;
    if (x->kind == TERM_TRAIT)
        return x->value == y->value;
    if (x->kind == TERM_USES)
        return same_place(&a.all->places[x->value], &b.all->places[y->value]);
    if (x->kind == TERM_COMPARISON)
        return x->value == y->value && (x->outside ? x->low <= y->low && x->high >= y->high
                                                   : x->low >= y->low && x->high <= y->high);
    if (x->is_pattern)
        return strcmp(a.all->words + x->value, b.all->words + y->value) == 0;
    return strstr(a.all->words + x->value, b.all->words + y->value) &&
           strstr(a.all->words + x->typed, b.all->words + y->typed);
}

static listed_term term_at(const filter_terms *terms, unsigned term)
{
    return (listed_term){terms, &terms->terms[term]};
}

static bool narrows(const filter_terms *next, const filter_terms *now)
{
    for (unsigned old = 0; old < now->term_count; old++) {
        bool kept = false, negated = now->terms[old].negated;
        for (unsigned i = 0; !kept && i < next->term_count; i++)
            kept = next->terms[i].negated == negated &&
                   (negated ? implies(term_at(now, old), term_at(next, i))
                            : implies(term_at(next, i), term_at(now, old)));
        if (!kept)
            return false;
    }
    return true;
}

static void forget_changed(smv_filter *filter, const filter_terms *next)
{
    const filter_terms *now = &filter->now;
    uint32_t kept = 0;
    for (unsigned i = 0; i < next->term_count && i < now->term_count; i++)
        if (implies(term_at(next, i), term_at(now, i)) &&
            implies(term_at(now, i), term_at(next, i)))
            kept |= 1U << i;
    if (filter->ever_asked & ~kept)
        for (uint32_t i = 0, count = smv_function_count(filter->context.file); i < count; i++)
            filter->functions[i].asked &= kept;
    filter->ever_asked &= kept;
}

smv_status smv_filter_set(smv_filter *filter, const char *text, smv_error *error)
{
    filter_terms next;
    smv_status status = filter_terms_read(&next, &filter->context, text, error);
    if (status == SMV_OK)
        status = matcher_set_terms(&filter->matcher, &next, error);
    filter->narrows = status != SMV_OK || narrows(&next, &filter->now);
    if (status != SMV_OK)
        return status;
    forget_changed(filter, &next);
    filter->now = next;
    filter->matcher.terms = &filter->now;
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

static bool holds(smv_filter *filter, uint32_t function, unsigned term, term_needs needs)
{
    if (needs == NEEDS_NAMES && !filter->now.terms[term].is_pattern)
        return matcher_function_holds(&filter->matcher, function, term);
    function_answers *answers = &filter->functions[function];
    uint32_t bit = 1U << term;
    if (!(answers->asked & bit)) {
        bool found = matcher_function_holds(&filter->matcher, function, term);
        answers->holds = found ? answers->holds | bit : answers->holds & ~bit;
        answers->asked |= bit;
        filter->ever_asked |= bit;
    }
    return answers->holds & bit;
}

bool smv_filter_matches(smv_filter *filter, uint32_t function)
{
    for (term_needs needs = 0; needs < NEEDS_COUNT; needs++)
        for (unsigned i = 0; i < filter->now.term_count; i++)
            if (matcher_needs(&filter->now.terms[i]) == needs &&
                holds(filter, function, i, needs) == filter->now.terms[i].negated)
                return false;
    return true;
}
