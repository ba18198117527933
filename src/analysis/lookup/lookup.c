/* The handle, and what a run keeps. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "base/error.h"
#include "base/strbuf.h"
#include "model/file.h"

enum { MAX_STEPS = 1 << 28, MAX_WARNINGS = 16 };

const char *smv_verdict_name(smv_verdict verdict)
{
    static const char *const names[] = {"safepoint", "between",  "no-safepoints", "no-map",
                                        "outside",   "mismatch", "faulted",       "not-live"};
    return names[verdict];
}

static void describe_modules(smv_lookup *lookup)
{
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        const smv_module *about = smv_module_at(lookup->file, i);
        const format_unit *unit = lookup->file->units.items[about->first_part];
        lookup->index.has_macho |= unit->part.container == SMV_MACHO;
        lookup->modules[i] = (open_module){
            .about = about,
            .name = about->added || about->member ? about->name : lookup->file_name,
            .added = about->added && lookup->module_count > 1,
            .binary = unit->part.linked ? unit->binary : NULL,
            .arch = unit->part.target.arch,
        };
    }
}

smv_lookup *smv_lookup_new(smv_file *file, const char *path)
{
    smv_lookup *lookup = calloc(1, sizeof *lookup);
    if (!lookup)
        return NULL;
    lookup->file = lookup->index.file = file;
    for (uint32_t i = 0; i < smv_part_count(file); i++)
        lookup->inlines |= smv_part_at(file, i)->rows_have_sources;
    lookup->selected = smv_part_at(file, 0)->container == SMV_RAW ? 0 : SMV_NONE;
    lookup->file_name = path ? strdup(scan_base_name(path)) : NULL;
    lookup->map = smv_map_new();
    lookup->brief_of = calloc((size_t)smv_function_count(file) + 1, sizeof *lookup->brief_of);
    lookup->modules = calloc(smv_module_count(file), sizeof *lookup->modules);
    if (!lookup->map || !lookup->brief_of || !lookup->modules || (path && !lookup->file_name)) {
        smv_lookup_free(lookup);
        return NULL;
    }
    lookup->module_count = smv_module_count(file);
    describe_modules(lookup);
    return lookup;
}

static void forget_run(smv_lookup *lookup)
{
    rows_forget(lookup);
    arena_free(&lookup->text);
    trace_free(&lookup->read);
    lookup->answers.count = lookup->warnings.count = lookup->bases.count = 0;
    lookup->pasted.count = lookup->scopes.count = lookup->pasted_of.count = 0;
    lookup->query_number = lookup->faulted_stack = lookup->unread = lookup->suggestions = 0;
    lookup->failure.status = SMV_OK;
    lookup->index.out_of_memory = false;
    lookup->index.steps = 0;
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        open_module *module = &lookup->modules[i];
        module->base = module->added ? (load_base){0} : lookup->given_base;
        module->next_base = 0;
        module->claimed = module->pinned = false;
    }
}

static void start_run(smv_lookup *lookup)
{
    forget_run(lookup);
    lookup->index.unfinished = NULL;
    lookup->awaits_inlined = false;
}

void smv_lookup_free(smv_lookup *lookup)
{
    if (!lookup)
        return;
    forget_run(lookup);
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        free(lookup->modules[i].symbols.items);
    }
    index_free(&lookup->index);
    smv_map_free(lookup->map);
    smv_code_free(lookup->code);
    void *owned[] = {lookup->modules,          lookup->file_name,     lookup->trace_name,
                     lookup->brief_of,         lookup->inlined.items, lookup->named.items,
                     lookup->searched.items,   lookup->nearby.items,  lookup->sites.items,
                     lookup->candidates.items, lookup->levels.items,  lookup->level_text.items,
                     lookup->pasted.items,     lookup->scopes.items,  lookup->pasted_of.items,
                     lookup->bases.items,      lookup->briefs.items,  lookup->answers.items,
                     lookup->warnings.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    free(lookup);
}

bool smv_lookup_set_name(smv_lookup *lookup, const char *name)
{
    char *copy = strdup(scan_base_name(name));
    if (!copy)
        return false;
    forget_run(lookup);
    free(lookup->trace_name);
    lookup->trace_name = copy;
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        open_module *module = &lookup->modules[i];
        module->renamed = !module->added;
        module->name = module->renamed ? copy : module->name;
    }
    return true;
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
    load_base last = lookup->modules->base.origin ? lookup->modules->base : lookup->earlier_base;
    *base = last.address;
    return last.origin != BASE_UNKNOWN;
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
    uint32_t count = smv_function_count(lookup->file);
    uint32_t left = chains ? chains->left : count - lookup->inlined_done;
    bool indexing = chains || lookup->awaits_inlined;
    *percent = indexing ? 100 - (unsigned)(100ULL * left / count) : 0;
    return indexing;
}

bool smv_lookup_index_some(smv_lookup *lookup)
{
    function_index *index = &lookup->index;
    if (index->unfinished && !index_extend(index, index->unfinished))
        index->unfinished = NULL;
    else if (!index->unfinished && lookup->awaits_inlined)
        lookup->awaits_inlined = inlined_extend(lookup);
    return index->unfinished || lookup->awaits_inlined;
}

bool lookup_going(smv_lookup *lookup)
{
    if (lookup->failure.status == SMV_OK && lookup->index.out_of_memory)
        error_format(&lookup->failure, SMV_NO_MEMORY, "out of memory");
    if (lookup->failure.status == SMV_OK && lookup->index.steps > MAX_STEPS)
        error_format(&lookup->failure, SMV_TOO_LARGE,
                     "the queries match too many functions; ask fewer at a time");
    if (lookup->failure.status == SMV_OK && (lookup->index.unfinished || lookup->awaits_inlined))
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

void lookup_warn(smv_lookup *lookup, const char *wording, ...)
{
    char warning[HOW_TEXT];
    va_list arguments;
    va_start(arguments, wording);
    vsnprintf(warning, sizeof warning, wording, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < lookup->warnings.count; i++)
        if (strcmp(lookup->warnings.items[i], warning) == 0)
            return;
    if (lookup->warnings.count < MAX_WARNINGS &&
        !ARRAY_PUSH(&lookup->warnings, lookup_keep(lookup, slice_of(warning))))
        lookup->index.out_of_memory = true;
}

static smv_status finish_run(smv_lookup *lookup, smv_error *error)
{
    const trace *read = &lookup->read;
    uint64_t base = read->has_base ? read->base : lookup->given_base.address;
    for (uint32_t i = 0; read->has_base && i < lookup->module_count; i++)
        if (!lookup->modules[i].added)
            lookup->modules[i].base = (load_base){base, BASE_GIVEN};
    if (base % LOAD_ALIGNMENT)
        lookup_warn(lookup, "the load base 0x%" PRIx64 " is not at the start of a page", base);
    if (lookup_going(lookup) && read->has_base && !read->frames.count && !read->mappings.count)
        return SMV_OK;
    if (lookup_going(lookup) && trace_finish(&lookup->read, &lookup->failure) == SMV_OK)
        run_answer(lookup);
    if (lookup_going(lookup) && lookup->answers.count == 0 && lookup->unread)
        error_format(&lookup->failure, SMV_INVALID,
                     "%" PRIu32 " line%s looked like a frame, but none was understood: %.200s",
                     lookup->unread, plural(lookup->unread), lookup->first_unread);
    else if (lookup_going(lookup) && lookup->answers.count == 0)
        error_format(&lookup->failure, SMV_INVALID,
                     "%s: give a name, NAME+OFFSET, an address, FILE:LINE or a trace",
                     lookup->read.lines ? "no line of the text is a query or a frame"
                                        : "the query is empty");
    if (lookup_going(lookup))
        return SMV_OK;
    *error = lookup->failure;
    forget_run(lookup);
    return error->status;
}

smv_status smv_lookup_run(smv_lookup *lookup, const char *text, size_t size, smv_error *error)
{
    start_run(lookup);
    trace_read(&lookup->read, text, size, &lookup->failure);
    return finish_run(lookup, error);
}

smv_status smv_lookup_run_all(smv_lookup *lookup, const char *const *texts, size_t count,
                              smv_error *error)
{
    start_run(lookup);
    for (size_t i = 0; i < count && lookup_going(lookup); i++)
        trace_read(&lookup->read, texts[i], strlen(texts[i]), &lookup->failure);
    return finish_run(lookup, error);
}

uint32_t smv_lookup_answer_count(const smv_lookup *lookup)
{
    return lookup->answers.count;
}

const smv_answer *smv_lookup_answer_at(const smv_lookup *lookup, uint32_t answer)
{
    return &lookup->answers.items[answer].answer;
}

const char *smv_lookup_inlined(const smv_lookup *lookup, uint32_t answer, uint32_t frame)
{
    const answer_record *record = &lookup->answers.items[answer];
    return (record->frame - record->answer.inlined + frame)->text;
}

uint32_t smv_lookup_unread_count(const smv_lookup *lookup)
{
    return lookup->unread;
}

uint32_t smv_lookup_warning_count(const smv_lookup *lookup)
{
    return lookup->warnings.count;
}

const char *smv_lookup_warning_at(const smv_lookup *lookup, uint32_t warning)
{
    return lookup->warnings.items[warning];
}
