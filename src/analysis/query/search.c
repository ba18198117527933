/* Going through a file's functions with several threads, and keeping the rows that match. */
#include "analysis/query/search.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/parallel.h"

smv_search *search_new(smv_file *file, search_visitor *visit, smv_error *error)
{
    smv_search *search = calloc(1, sizeof *search);
    if (search) {
        search->file = file;
        search->visit = visit;
        search->threads = file->threads;
        search->matchers = calloc(search->threads, sizeof *search->matchers);
        search->batches = calloc(parallel_slots(search->threads), sizeof *search->batches);
    }
    if (search && search->matchers && search->batches)
        return search;
    smv_search_free(search);
    (void)error_no_memory(error);
    return NULL;
}

void smv_search_free(smv_search *search)
{
    if (!search)
        return;
    for (unsigned i = 0; search->matchers && i < search->threads; i++)
        matcher_free(&search->matchers[i]);
    for (unsigned i = 0; search->batches && i < parallel_slots(search->threads); i++)
        free(search->batches[i].hits.items);
    free(search->matchers);
    free(search->batches);
    free(search->hits.items);
    free(search);
}

smv_hit search_hit_at(term_matcher *m, uint32_t row, const char *callee)
{
    const smv_row *safepoint = &smv_map_meaning(m->map)->rows[row];
    uint32_t offset = safepoint->offset < UINT32_MAX ? (uint32_t)safepoint->offset : UINT32_MAX;
    return (smv_hit){m->map_of, row, offset, safepoint->line, matcher_count_uses(m, row, SMV_ROOT),
                     callee};
}

const smv_error *search_code_fault(term_matcher *m, uint32_t function)
{
    const format_unit *unit = file_unit(m->file, function);
    bool discarded = unit->binary && !unit_function(unit, function)->located;
    return matcher_read_code(m, function) || discarded ? NULL : &m->code_error;
}

/* A row's line is of the row's own file, which inlining can make another than its function's. */
static term_needs needs_of(const smv_search *search, uint32_t function, unsigned term)
{
    const filter_term *asked = &search->terms.terms[term];
    return asked->kind == TERM_FILE && smv_function_part(search->file, function)->rows_have_sources
               ? NEEDS_ROWS
               : matcher_needs(asked);
}

/* The terms about rows, by what they need, and how the function's own file answers each file:. */
typedef struct {
    uint32_t needing[NEEDS_COUNT];
    uint32_t in_own_file;
} search_plan;

/* `terms` has a bit for each that is to be asked. */
static bool row_holds(term_matcher *m, uint32_t row, uint32_t terms, uint32_t in_own_file)
{
    const char *source = smv_map_meaning(m->map)->rows[row].source;
    for (; terms; terms &= terms - 1) {
        unsigned i = (unsigned)__builtin_ctz(terms);
        bool found = m->terms->terms[i].kind != TERM_FILE ? matcher_row_holds(m, row, i)
                     : source ? names_text_has(source, matcher_wanted(m, i))
                              : in_own_file >> i & 1;
        if (found == m->terms->terms[i].negated)
            return false;
    }
    return true;
}

static bool function_holds(term_matcher *m, uint32_t function, uint32_t terms)
{
    for (; terms; terms &= terms - 1) {
        unsigned i = (unsigned)__builtin_ctz(terms);
        if (matcher_function_holds(m, function, i) == m->terms->terms[i].negated)
            return false;
    }
    return true;
}

static const smv_error *find_rows(const smv_search *search, term_matcher *m, uint32_t function,
                                  search_batch *batch)
{
    search_plan plan = {{0}, 0};
    for (unsigned i = 0; i < search->terms.term_count; i++)
        plan.needing[needs_of(search, function, i)] |= 1U << i;
    if (!function_holds(m, function, plan.needing[NEEDS_NAMES]))
        return NULL;
    uint32_t rows = matcher_read_map(m, function)->row_count;
    const smv_error *fault = smv_map_error(m->map);
    if (!rows || !function_holds(m, function, plan.needing[NEEDS_MAP]))
        return fault;
    for (unsigned i = 0; i < search->terms.term_count; i++)
        if (plan.needing[NEEDS_ROWS] >> i & 1 && search->terms.terms[i].kind == TERM_FILE)
            plan.in_own_file |= (uint32_t)matcher_function_holds(m, function, i) << i;
    for (uint32_t row = 0; row < rows; row++) {
        if (!row_holds(m, row, plan.needing[NEEDS_ROWS], plan.in_own_file))
            continue;
        /* Without the code, neither calls:NAME nor its opposite is known to hold. */
        const smv_error *no_code = plan.needing[NEEDS_CODE] ? search_code_fault(m, function) : NULL;
        if (no_code)
            return fault ? fault : no_code;
        if (row_holds(m, row, plan.needing[NEEDS_CODE], 0))
            batch->out_of_memory |=
                !ARRAY_PUSH(&batch->hits, search_hit_at(m, row, matcher_row_callee(m, row)));
    }
    return fault;
}

/* A name that cannot be read is given as "", and so would fail a term without a word. */
static const smv_error *names_fault(const smv_search *search, term_matcher *m, uint32_t function)
{
    bool lacks_name = false;
    for (unsigned i = 0; i < search->terms.term_count; i++) {
        term_kind kind = search->terms.terms[i].kind;
        if (kind == TERM_NAME || kind == TERM_PACKAGE)
            lacks_name |= !*smv_function_label(m->file, function);
        else if (kind == TERM_FILE)
            lacks_name |= !*smv_function_source(m->file, function);
    }
    return lacks_name && smv_function_verify_names(m->file, function, &m->name_error) != SMV_OK
               ? &m->name_error
               : NULL;
}

static const smv_error *search_function(const smv_search *search, term_matcher *m,
                                        uint32_t function, search_batch *batch)
{
    const smv_error *fault = find_rows(search, m, function, batch);
    return fault ? fault : names_fault(search, m, function);
}

smv_search *smv_search_begin(smv_file *file, const char *terms, smv_error *error)
{
    filter_context context = {.file = file, .finished = true};
    smv_search *search = search_new(file, search_function, error);
    if (!search || filter_terms_read(&search->terms, &context, terms, error) == SMV_OK)
        return search;
    smv_search_free(search);
    return NULL;
}

static uint32_t batch_size(const smv_search *search, uint32_t item)
{
    return parallel_batch_size(search->end - search->first, SEARCH_BATCH, item);
}

static void run_batch(void *context, unsigned worker, unsigned slot, uint32_t item)
{
    const smv_search *search = context;
    term_matcher *m = &search->matchers[worker];
    search_batch *batch = &search->batches[slot];
    smv_error ignored;
    *batch = (search_batch){.hits = {batch->hits.items, 0, batch->hits.capacity}};
    if (!m->file && matcher_start(m, search->file))
        matcher_set_terms(m, &search->terms, &ignored);
    m->effort = 0;
    /* A batch that passes the limit alone stops short, and the search ends with it. */
    for (; m->terms && batch->done < batch_size(search, item) &&
           smv_file_afford(search->file, m->effort, &ignored) == SMV_OK;
         batch->done++) {
        uint32_t function = search->first + item * SEARCH_BATCH + batch->done;
        const smv_error *fault = search->visit(search, m, function, batch);
        if (fault && batch->unread++ == 0) {
            batch->first_unread = function;
            batch->why_unread = *fault;
        }
    }
    /* A hit takes memory, even if its row is only a few bits. */
    batch->effort = m->effort + (uint64_t)batch->hits.count * SMV_EFFORT_PER_BYTE;
    batch->out_of_memory |= !m->terms || matcher_lacked_memory(m);
}

static bool add_batch(void *context, unsigned slot, uint32_t item)
{
    smv_search *search = context;
    const search_batch *batch = &search->batches[slot];
    (void)item;
    if (batch->out_of_memory ||
        !ARRAY_RESERVE(&search->hits, (uint64_t)search->hits.count + batch->hits.count)) {
        search->failure = error_out_of_memory;
        return false;
    }
    for (uint32_t i = 0; i < batch->hits.count; i++)
        search->hits.items[search->hits.count++] = batch->hits.items[i];
    if (batch->unread && !search->unread) {
        search->first_unread = batch->first_unread;
        search->why_unread = batch->why_unread;
    }
    search->unread += batch->unread;
    search->done += batch->done;
    search->effort += batch->effort;
    if (smv_file_failure(search->file))
        search->failure = *smv_file_failure(search->file);
    else if (search->done < smv_function_count(search->file) &&
             smv_file_afford(search->file, search->effort, &search->failure) != SMV_OK)
        error_prefix(&search->failure, "stopped after %u functions", (unsigned)search->done);
    return search->failure.status == SMV_OK;
}

smv_status smv_search_continue(smv_search *search, uint32_t functions, smv_error *error)
{
    uint32_t left = smv_function_count(search->file) - search->done;
    if (search->failure.status == SMV_OK) {
        search->first = search->done;
        search->end = search->done + (functions < left ? functions : left);
        parallel_job job = {search, search->threads, run_batch, add_batch};
        parallel_run(&job, parallel_batches(search->end - search->first, SEARCH_BATCH));
    }
    if (search->failure.status != SMV_OK)
        *error = search->failure;
    return search->failure.status;
}

unsigned smv_search_percent(const smv_search *search)
{
    uint32_t count = smv_function_count(search->file);
    return count ? (unsigned)(100ULL * search->done / count) : 100;
}

uint32_t smv_search_count(const smv_search *search)
{
    return search->hits.count;
}

const smv_hit *smv_search_at(const smv_search *search, uint32_t hit)
{
    return &search->hits.items[hit];
}

uint32_t smv_search_unread_count(const smv_search *search)
{
    return search->unread;
}

const smv_error *smv_search_first_unread(const smv_search *search, uint32_t *function)
{
    *function = search->unread ? search->first_unread : SMV_NONE;
    return search->unread ? &search->why_unread : NULL;
}
