/* The handle, and the order of a run. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "support/error.h"

enum { MAX_STEPS = 1 << 28, MAX_WARNINGS = 16 };

const char *smv_verdict_name(smv_verdict verdict)
{
    static const char *const names[] = {"safepoint", "between", "no-safepoints", "no-map",
                                        "outside"};
    return names[verdict];
}

smv_lookup *smv_lookup_new(smv_file *file, const char *path)
{
    smv_lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup)
        return NULL;
    const smv_part *part = smv_part_at(file, 0);
    lookup->file = lookup->index.file = file;
    lookup->arch = part->target.arch;
    for (uint32_t i = 0; i < smv_part_count(file); i++)
        lookup->inlines |= smv_part_at(file, i)->rows_have_sources;
    lookup->selected = part->container == SMV_RAW ? 0 : SMV_NONE;
    lookup->file_name = path ? strdup(scan_base_name(path)) : NULL;
    lookup->map = smv_map_new();
    lookup->brief_of = calloc((size_t)smv_function_count(file) + 1, sizeof *lookup->brief_of);
    if (lookup->map && lookup->brief_of && (lookup->file_name || !path))
        return lookup;
    smv_lookup_free(lookup);
    return NULL;
}

static void forget_run(smv_lookup *lookup)
{
    rows_forget(lookup);
    arena_free(&lookup->text);
    lookup->clues.count = lookup->answers.count = lookup->warnings.count = 0;
    lookup->failure.status = SMV_OK;
    lookup->index.out_of_memory = false;
    lookup->index.steps = 0;
    lookup->base = lookup->given_base;
}

static void start_run(smv_lookup *lookup)
{
    forget_run(lookup);
    lookup->index.unfinished = NULL;
}

void smv_lookup_free(smv_lookup *lookup)
{
    if (!lookup)
        return;
    forget_run(lookup);
    index_free(&lookup->index);
    smv_map_free(lookup->map);
    free(lookup->file_name);
    free(lookup->brief_of);
    free(lookup->named.items);
    free(lookup->nearby.items);
    free(lookup->spots.items);
    free(lookup->clues.items);
    free(lookup->briefs.items);
    free(lookup->answers.items);
    free(lookup->warnings.items);
    free(lookup);
}

void smv_lookup_set_base(smv_lookup *lookup, uint64_t base)
{
    lookup->given_base = (load_base){base, BASE_GIVEN};
}

void smv_lookup_suggest_base(smv_lookup *lookup, uint64_t base)
{
    lookup->earlier_base = (load_base){base, BASE_EARLIER};
}

bool smv_lookup_base(const smv_lookup *lookup, uint64_t *base)
{
    *base = lookup->base.address;
    return lookup->base.origin != BASE_UNKNOWN;
}

void smv_lookup_set_function(smv_lookup *lookup, uint32_t function)
{
    lookup->selected = function;
}

void smv_lookup_defer_indexing(smv_lookup *lookup)
{
    lookup->index.deferring = true;
}

bool smv_lookup_is_indexing(const smv_lookup *lookup, unsigned *percent)
{
    const index_chains *chains = lookup->index.unfinished;
    *percent =
        chains ? 100 - (unsigned)(100ULL * chains->left / smv_function_count(lookup->file)) : 0;
    return chains;
}

bool smv_lookup_index_some(smv_lookup *lookup)
{
    function_index *index = &lookup->index;
    if (index->unfinished && !index_extend(index, index->unfinished))
        index->unfinished = NULL;
    return index->unfinished;
}

bool lookup_going(smv_lookup *lookup)
{
    if (lookup->failure.status == SMV_OK && lookup->index.out_of_memory)
        error_format(&lookup->failure, SMV_NO_MEMORY, "out of memory");
    if (lookup->failure.status == SMV_OK && lookup->index.steps > MAX_STEPS)
        error_format(&lookup->failure, SMV_TOO_LARGE,
                     "the queries match too many functions; ask fewer at a time");
    if (lookup->failure.status == SMV_OK && lookup->index.unfinished)
        error_format(&lookup->failure, SMV_NOT_FOUND, "the functions are still being indexed");
    return lookup->failure.status == SMV_OK;
}

const char *lookup_keep(smv_lookup *lookup, slice text)
{
    if (text.start == text.end)
        return "";
    const char *copy = arena_copy(&lookup->text, text.start, slice_length(text));
    lookup->index.out_of_memory |= !copy;
    return copy ? copy : "";
}

void lookup_warn(smv_lookup *lookup, const char *format, ...)
{
    char warning[HOW_TEXT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, sizeof warning, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < lookup->warnings.count; i++)
        if (strcmp(lookup->warnings.items[i], warning) == 0)
            return;
    if (lookup->warnings.count < MAX_WARNINGS &&
        !ARRAY_PUSH(&lookup->warnings, lookup_keep(lookup, slice_of(warning))))
        lookup->index.out_of_memory = true;
}

/* Lets the first frame that fixes the base fix it for those before it too. */
static void infer_base(smv_lookup *lookup)
{
    for (uint32_t i = 0; i < lookup->clues.count && !lookup->base.origin && lookup_going(lookup);
         i++) {
        lookup->asked = &lookup->clues.items[i];
        if (lookup->asked->pc_kind == PC_PROCESS || lookup->asked->pc_kind == PC_DOUBTFUL)
            frame_answer(lookup);
        lookup->answers.count = 0;
    }
}

/* An inlined call has no frame of its own, so the frame that holds it answers for both. */
static bool shares_next_frame(const smv_lookup *lookup, uint32_t number)
{
    const clue *own = &lookup->clues.items[number];
    return own->inlined && number + 2 < lookup->clues.count && own[1].kind == CLUE_USED &&
           (own[2].inlined || own[2].kind == CLUE_FRAME);
}

static void answer_clues(smv_lookup *lookup)
{
    bool in_trace = false;
    for (uint32_t i = 0; i < lookup->clues.count; i++)
        in_trace |= lookup->clues.items[i].kind != CLUE_OTHER;
    lookup->query_number = 0;
    for (uint32_t i = 0; i < lookup->clues.count && lookup_going(lookup); i++) {
        uint32_t before = lookup->answers.count;
        lookup->asked = &lookup->clues.items[i];
        if (lookup->asked->kind == CLUE_FRAME)
            frame_answer(lookup);
        else if (lookup->asked->kind == CLUE_OTHER && !shares_next_frame(lookup, i))
            typed_answer(lookup, in_trace);
        lookup->query_number += lookup->answers.count > before;
    }
}

static smv_status finish_run(smv_lookup *lookup, smv_error *error)
{
    if (lookup_going(lookup))
        modules_identify(lookup);
    infer_base(lookup);
    if (!lookup->base.origin)
        lookup->base = lookup->earlier_base;
    if (lookup->base.origin == BASE_GIVEN && lookup->base.address % SMALLEST_PAGE)
        lookup_warn(lookup, "the load base 0x%" PRIx64 " is not at the start of a page",
                    lookup->base.address);
    answer_clues(lookup);
    if (lookup_going(lookup) && lookup->answers.count == 0)
        error_format(&lookup->failure, SMV_INVALID,
                     "%s: give a name, NAME+OFFSET, an address, FILE:LINE or a trace",
                     lookup->clues.count ? "no line of the text is a query or a frame"
                                         : "the query is empty");
    if (lookup_going(lookup))
        return SMV_OK;
    *error = lookup->failure;
    forget_run(lookup);
    return error->status;
}

static void add_text(smv_lookup *lookup, const char *text, size_t size, size_t *total)
{
    *total += size;
    if (*total > SMV_MAX_QUERY_TEXT)
        error_format(&lookup->failure, SMV_TOO_LARGE, "the text is larger than the limit of %d MiB",
                     SMV_MAX_QUERY_TEXT >> 20);
    else
        lines_read(lookup, text, size);
}

smv_status smv_lookup_run(smv_lookup *lookup, const char *text, size_t size, smv_error *error)
{
    start_run(lookup);
    add_text(lookup, text, size, &(size_t){0});
    return finish_run(lookup, error);
}

smv_status smv_lookup_run_all(smv_lookup *lookup, const char *const *texts, size_t count,
                              smv_error *error)
{
    start_run(lookup);
    size_t total = 0;
    for (size_t i = 0; i < count && lookup_going(lookup); i++)
        add_text(lookup, texts[i], strlen(texts[i]), &total);
    return finish_run(lookup, error);
}

uint32_t smv_lookup_answer_count(const smv_lookup *lookup)
{
    return lookup->answers.count;
}

const smv_answer *smv_lookup_answer_at(const smv_lookup *lookup, uint32_t answer)
{
    return &lookup->answers.items[answer];
}

uint32_t smv_lookup_warning_count(const smv_lookup *lookup)
{
    return lookup->warnings.count;
}

const char *smv_lookup_warning_at(const smv_lookup *lookup, uint32_t warning)
{
    return lookup->warnings.items[warning];
}
