#include "analysis/query/matcher.h"

#include <stdlib.h>

enum { CALLEE_BITS = 12 };

term_needs matcher_needs(const filter_term *term)
{
    switch (term->kind) {
    case TERM_CALLS:
        return NEEDS_CODE;
    case TERM_USES:
        return NEEDS_ROWS;
    case TERM_TRAIT:
        return term->value < SMV_ROLE_COUNT ? NEEDS_ROWS
               : term->value == TRAIT_MAP   ? NEEDS_NAMES
                                            : NEEDS_MAP;
    case TERM_COMPARISON:
        return term->value < MEASURE_ROWS    ? NEEDS_ROWS
               : term->value == MEASURE_SIZE ? NEEDS_NAMES
                                             : NEEDS_MAP;
    default:
        return NEEDS_NAMES;
    }
}

bool matcher_start(term_matcher *m, smv_file *file)
{
    *m = (term_matcher){.file = file, .map_of = SMV_NONE, .code_of = SMV_NONE};
    m->map = smv_map_new();
    m->code = smv_code_new();
    m->callees = calloc(1 << CALLEE_BITS, sizeof *m->callees);
    return m->map && m->code && m->callees;
}

static void free_patterns(name_pattern *patterns[FILTER_MAX_TERMS])
{
    for (unsigned i = 0; i < FILTER_MAX_TERMS; i++)
        pattern_free(patterns[i]);
}

void matcher_free(term_matcher *m)
{
    free_patterns(m->patterns);
    smv_map_free(m->map);
    smv_code_free(m->code);
    free(m->callees);
    arena_free(&m->labels);
}

smv_status matcher_set_terms(term_matcher *m, const filter_terms *terms, smv_error *error)
{
    name_pattern *patterns[FILTER_MAX_TERMS] = {0};
    for (unsigned i = 0; i < terms->term_count; i++) {
        const filter_term *term = &terms->terms[i];
        if (term->is_pattern && !(patterns[i] = pattern_new(terms->words + term->value, error))) {
            free_patterns(patterns);
            return error->status;
        }
    }
    free_patterns(m->patterns);
    memcpy(m->patterns, patterns, sizeof patterns);
    if (m->code_of != SMV_NONE)
        memset(m->callees, 0, sizeof *m->callees << CALLEE_BITS);
    m->terms = terms;
    return SMV_OK;
}

bool matcher_lacked_memory(const term_matcher *m)
{
    for (unsigned i = 0; i < m->terms->term_count; i++)
        if (m->patterns[i] && pattern_lacked_memory(m->patterns[i]))
            return true;
    return m->out_of_memory;
}

const smv_meaning *matcher_read_map(term_matcher *m, uint32_t function)
{
    if (m->map_of == function)
        return smv_map_meaning(m->map);
    m->map_of = function;
    m->out_of_memory |= smv_map_read(m->map, m->file, function, SMV_READ_ROWS) == SMV_NO_MEMORY;
    m->effort += smv_map_effort(m->map);
    const smv_meaning *meaning = smv_map_meaning(m->map);
    m->function_roles = 0;
    for (uint32_t i = 0; i < meaning->function_use_count; i++)
        m->function_roles |= 1U << meaning->uses[i].role;
    return meaning;
}

bool matcher_read_code(term_matcher *m, uint32_t function)
{
    if (m->code_of != function) {
        m->code_of = function;
        m->code_error.status = smv_code_read(m->code, m->file, function, &m->code_error);
        m->out_of_memory |= m->code_error.status == SMV_NO_MEMORY;
        m->effort += smv_code_count(m->code) + m->code->rows.count;
    }
    return m->code_error.status == SMV_OK;
}

wanted_text matcher_wanted(term_matcher *m, unsigned term)
{
    const filter_term *wanted = &m->terms->terms[term];
    return (wanted_text){m->patterns[term], m->terms->words + wanted->value,
                         wanted->typed == wanted->value ? NULL : m->terms->words + wanted->typed,
                         &m->effort};
}

static known_callee learn(term_matcher *m, const code_callee *callee)
{
    char text[SMV_MAX_NAME];
    callee_names names = code_name_callee(m->code, callee, text);
    known_callee known = {m->code->unit, *callee, names.label == text ? NULL : names.label,
                          (uint32_t)strlen(names.label), 0};
    for (unsigned i = 0; i < m->terms->term_count; i++)
        if (m->terms->terms[i].kind == TERM_CALLS &&
            (names_text_has(names.label, matcher_wanted(m, i)) ||
             (*names.raw && names.raw != names.label &&
              names_text_has(names.raw, matcher_wanted(m, i)))))
            known.matches |= 1U << i;
    return known;
}

static known_callee *know(term_matcher *m, const code_callee *callee)
{
    uint64_t key = callee->address + (uintptr_t)callee->symbol + (uint64_t)callee->addend;
    known_callee *known = &m->callees[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CALLEE_BITS)];
    if (known->unit != m->code->unit || known->callee.address != callee->address ||
        known->callee.symbol != callee->symbol || known->callee.addend != callee->addend)
        *known = learn(m, callee);
    /* Whether it was known or not, so that the limit falls in one place with any threads. */
    m->effort += known->label_length;
    return known;
}

const char *matcher_callee_label(term_matcher *m, const code_callee *callee)
{
    known_callee *known = know(m, callee);
    if (!known->label) {
        char text[SMV_MAX_NAME];
        const char *label = code_name_callee(m->code, callee, text).label;
        known->label = arena_copy(&m->labels, label, strlen(label));
        m->out_of_memory |= !known->label;
    }
    return known->label;
}

static bool find_callee(term_matcher *m, uint32_t row, code_callee *callee)
{
    return matcher_read_code(m, m->map_of) &&
           code_callee_before(m->code, smv_map_meaning(m->map)->rows[row].offset, callee);
}

const char *matcher_row_callee(term_matcher *m, uint32_t row)
{
    code_callee callee;
    return find_callee(m, row, &callee) ? matcher_callee_label(m, &callee) : NULL;
}

uint32_t matcher_count_uses(term_matcher *m, uint32_t row, smv_role role)
{
    const smv_meaning *meaning = smv_map_meaning(m->map);
    const smv_row *safepoint = &meaning->rows[row];
    uint32_t count = 0;
    for (uint32_t i = 0; i < safepoint->use_count; i++)
        count += meaning->uses[safepoint->first_use + i].role == role;
    if (!(m->function_roles >> role & 1))
        return count;
    smv_use use;
    for (uint32_t i = safepoint->use_count; i < smv_row_use_count(meaning, row); i++)
        count += smv_row_use(meaning, row, i, &use) && use.role == role;
    m->effort += meaning->function_use_count;
    return count;
}

/* By any of the names that the location has. */
static bool is_place(const smv_frame *frame, smv_location used, smv_location at)
{
    if (used.place == SMV_IS_ADDRESS)
        used.place = SMV_IN_SLOT;
    smv_location recorded = used;
    recorded.shift = 0;
    return smv_location_compare(used, at) == 0 || smv_location_compare(recorded, at) == 0 ||
           (frame->has_alias && at.place == SMV_IN_SLOT && at.reg == frame->alias &&
            used.place == SMV_IN_SLOT && used.reg == frame->base &&
            used.offset + frame->alias_bias == at.offset);
}

/* `row` is SMV_NONE for all uses of the map. */
static bool uses_place(term_matcher *m, uint32_t row, const filter_place *place)
{
    const smv_meaning *meaning = smv_map_meaning(m->map);
    smv_arch arch = smv_function_part(m->file, m->map_of)->target.arch;
    uint32_t count = row == SMV_NONE ? meaning->use_count : smv_row_use_count(meaning, row);
    m->effort += meaning->function_use_count;
    for (uint32_t i = 0; place->known[arch] && i < count; i++) {
        smv_use use = meaning->uses[row == SMV_NONE ? i : 0];
        if ((row == SMV_NONE || smv_row_use(meaning, row, i, &use)) &&
            is_place(&meaning->frame, use.at, place->at[arch]))
            return true;
    }
    return false;
}

static bool compares(const filter_term *term, uint64_t value)
{
    return (value >= term->low && value <= term->high) != term->outside;
}

bool matcher_row_holds(term_matcher *m, uint32_t row, unsigned term)
{
    const filter_term *asked = &m->terms->terms[term];
    const smv_row *safepoint = &smv_map_meaning(m->map)->rows[row];
    code_callee callee;
    if (asked->kind == TERM_CALLS)
        return find_callee(m, row, &callee) && know(m, &callee)->matches >> term & 1;
    if (asked->kind == TERM_USES)
        return uses_place(m, row, &m->terms->places[asked->value]);
    if (asked->kind == TERM_TRAIT)
        return matcher_count_uses(m, row, (smv_role)asked->value) > 0;
    if (asked->value == MEASURE_LINE)
        return safepoint->line && compares(asked, safepoint->line);
    return compares(asked, asked->value == MEASURE_OFFSET
                               ? safepoint->offset
                               : matcher_count_uses(m, row, (smv_role)asked->value));
}

static bool has_trait(term_matcher *m, uint32_t function, unsigned trait)
{
    smv_error ignored;
    if (trait == TRAIT_MAP)
        return smv_function_has_map(m->file, function);
    const smv_meaning *meaning = matcher_read_map(m, function);
    if (trait == TRAIT_DAMAGED)
        return smv_map_error(m->map) ||
               smv_function_verify_names(m->file, function, &ignored) != SMV_OK;
    if (trait == TRAIT_RUN_LENGTH)
        return meaning->frame.encoding && strcmp(meaning->frame.encoding, "run-length") == 0;
    if (trait == TRAIT_ROWS)
        return meaning->row_count;
    for (uint32_t i = 0; i < meaning->use_count; i++)
        if (meaning->uses[i].role == trait)
            return true;
    return false;
}

/* What is not known compares with nothing. */
static bool function_compares(term_matcher *m, uint32_t function, const filter_term *term)
{
    uint64_t size = smv_function_size(m->file, function);
    if (term->value == MEASURE_SIZE)
        return size && compares(term, size);
    const smv_meaning *meaning = matcher_read_map(m, function);
    if (term->value == MEASURE_FRAME)
        return meaning->has_frame && !meaning->frame.dynamic && compares(term, meaning->frame.size);
    return compares(term, term->value == MEASURE_ROWS ? meaning->row_count : smv_map_size(m->map));
}

bool matcher_function_holds(term_matcher *m, uint32_t function, unsigned term)
{
    const filter_term *asked = &m->terms->terms[term];
    if (asked->kind < TERM_CALLS)
        return names_function_has(m->file, function, asked->kind, matcher_wanted(m, term));
    if (asked->kind == TERM_TRAIT)
        return has_trait(m, function, asked->value);
    if (matcher_needs(asked) < NEEDS_ROWS)
        return function_compares(m, function, asked);
    uint32_t rows = matcher_read_map(m, function)->row_count;
    if (asked->kind == TERM_USES)
        return uses_place(m, SMV_NONE, &m->terms->places[asked->value]);
    for (uint32_t row = 0; row < rows; row++)
        if (matcher_row_holds(m, row, term))
            return true;
    return false;
}
