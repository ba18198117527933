#include "tui/view/view.h"

#include <stdlib.h>
#include <string.h>

#include "output/words.h"
#include "smview/search.h"

/* A map of more rows takes too long to decode between a key and its paint. */
enum { MAX_QUICK_ROWS = 1024 };

static void show(view_state *view, decoded_function function)
{
    view->map = function.map;
    view->meaning = smv_map_meaning(function.map);
    view->lifetimes = function.lifetimes;
    view->loads++;
}

static void set_selection(view_state *view, selection at)
{
    view->at = at;
    view->revision++;
    links_from(&view->pointed, view->map, at.field);
}

static void prepare_decoding(void *context)
{
    view_state *view = context;
    view->decoding_function = view->at.function;
}

static void decode(void *context, job *task)
{
    view_state *view = context;
    smv_error ignored;
    smv_map_read(view->decoded.map, view->file, view->decoding_function, SMV_READ_FIELDS);
    if (job_report(task, 0, 0))
        smv_lifetimes_read(view->decoded.lifetimes, smv_map_meaning(view->decoded.map), &ignored);
}

static void finish_decoding(void *context)
{
    view_state *view = context;
    selection at = view->restored;
    show(view, view->decoded);
    if (at.function != view->at.function)
        at = selection_apply(at, view->map,
                             (choice){.kind = SELECT_FUNCTION, .value = view->at.function});
    for (uint32_t i = 0; i < view->deferred.count; i++)
        at = selection_apply(at, view->map, view->deferred.items[i]);
    set_selection(view, at);
}

bool view_is_ready(const view_state *view)
{
    return view->map == view->decoded.map;
}

void view_resume(view_state *view)
{
    if (view_is_ready(view) || job_is_live(&view->decoding))
        return;
    bool small = function_is_small(view->file, view->at.function, MAX_QUICK_ROWS);
    job_start(&view->decoding, "decoding", small ? JOB_INSTANT : JOB_LONG);
}

/* Selects a function that is not the selected one, or is not ready. */
static void load(view_state *view, uint32_t function, selection restored)
{
    if (function != view->at.function) {
        job_stop(&view->decoding);
        show(view, view->empty);
        view->part = smv_function_part(view->file, function);
        view->arch = view->part->target.arch;
        set_selection(view, (selection){.function = function, .row = SMV_NONE, .field = SMV_NONE});
    }
    view->restored = restored;
    view->deferred.count = 0;
    view_resume(view);
}

static bool open_decoded(decoded_function *function)
{
    *function = (decoded_function){smv_map_new(), smv_lifetimes_new()};
    return function->map && function->lifetimes;
}

static void close_decoded(decoded_function *function)
{
    smv_map_free(function->map);
    smv_lifetimes_free(function->lifetimes);
}

bool view_open(view_state *view, smv_file *file, const char *path, const char *source_root)
{
    static const job_type decoding = {
        .prepare = prepare_decoding, .run = decode, .finish = finish_decoding};
    *view = (view_state){
        .file = file,
        .path = path,
        .sources = source_new(source_root),
        .at = {.function = SMV_NONE},
    };
    jobs_open(&view->jobs);
    jobs_add(&view->jobs, &view->decoding, &decoding, view);
    survey_open(&view->survey, file, &view->jobs);
    view->code = disassembly_new(&view->jobs);
    view->examiner = examiner_new();
    view->names = naming_new(file, &view->jobs);
    view->summaries = summaries_new(file, &view->jobs);
    view->functions = catalog_new(file, &view->jobs);
    if (!view->functions || !view->sources || !view->code || !view->names || !view->summaries ||
        !view->examiner || !results_open(&view->found, file, path, &view->jobs) ||
        !open_decoded(&view->decoded) || !open_decoded(&view->empty))
        return false;
    outline_line first = catalog_line_at(view->functions, catalog_cursor(view->functions));
    view_choose(view, (choice){.kind = SELECT_FUNCTION, .value = first.function});
    return true;
}

void view_close(view_state *view)
{
    jobs_close(&view->jobs);
    catalog_free(view->functions);
    results_close(&view->found);
    source_free(view->sources);
    close_decoded(&view->decoded);
    close_decoded(&view->empty);
    free(view->deferred.items);
    disassembly_free(view->code);
    examiner_free(view->examiner);
    naming_free(view->names);
    survey_close(&view->survey);
    watch_close(&view->watch);
    summaries_free(view->summaries);
}

const char *view_name(const view_state *view, uint32_t function)
{
    return words_function(view->file, function, catalog_order(view->functions).raw_names);
}

void view_restore(view_state *view, selection earlier)
{
    if (earlier.function == view->at.function && view_is_ready(view))
        set_selection(view, earlier);
    else
        load(view, earlier.function, earlier);
}

void view_choose(view_state *view, choice chosen)
{
    if (chosen.kind == SELECT_NOTHING)
        return;
    if (chosen.kind == SELECT_FUNCTION &&
        (chosen.value != view->at.function || !view_is_ready(view)))
        load(view, (uint32_t)chosen.value, (selection){.function = SMV_NONE});
    else if (view_is_ready(view))
        set_selection(view, selection_apply(view->at, view->map, chosen));
    else
        (void)ARRAY_PUSH(&view->deferred, chosen);
}

mapped_function view_original(const view_state *view)
{
    return view->overlay->original.map
               ? view->overlay->original
               : (mapped_function){view->file, view->at.function, view->map};
}

smv_code *view_code(view_state *view, const char **reason)
{
    mapped_function original = view_original(view);
    return disassembly_code(view->code, original.file, original.function, reason);
}

examiner *view_examiner(const view_state *view)
{
    return view->overlay->examiner ? view->overlay->examiner : view->examiner;
}

smv_verifier *view_verifier(const view_state *view, const char **reason)
{
    mapped_function original = view_original(view);
    return examiner_ask(view_examiner(view), original, original.map == view->map ? NULL : view->map,
                        reason);
}

row_call view_call(view_state *view, uint32_t row, char text[SMV_MAX_NAME])
{
    smv_code *code = view_code(view, &(const char *){0});
    if (!code)
        return (row_call){0};
    mapped_function caller = view_original(view);
    uint64_t offset = view->meaning->rows[row].offset;
    uint32_t index = smv_code_ending_at(code, offset), function = SMV_NONE;
    row_call call = {.known = index != SMV_NONE && !smv_code_at(code, index)->unreadable};
    call.is_call = call.known && smv_code_at(code, index)->call;
    call.callee = smv_code_callee(code, offset, text, &function);
    if (call.callee && function != SMV_NONE)
        call.package_length = smv_function_package_length(caller.file, function);
    call.in_same_package =
        call.package_length &&
        call.package_length == smv_function_package_length(caller.file, caller.function) &&
        strncmp(call.callee, smv_function_label(caller.file, caller.function),
                call.package_length) == 0;
    return call;
}

static const smv_variables *variables_at(const view_state *view, uint32_t row)
{
    return row < view->meaning->row_count
               ? naming_variables(view->names, view->at.function, view->meaning)
               : NULL;
}

bool view_variable(const view_state *view, uint32_t row, smv_location at, smv_variable *found)
{
    const smv_variables *variables = variables_at(view, row);
    return variables && smv_variables_at_row(variables, row, at, found);
}

bool view_use_variable(const view_state *view, uint32_t row, const smv_use *use,
                       smv_variable *found)
{
    const smv_variables *variables = variables_at(view, row);
    return variables && smv_variables_of_use(variables, row, use, found);
}

const char *view_naming_trouble(const view_state *view)
{
    return variables_at(view, 0) ? naming_trouble(view->names) : NULL;
}

collection *view_collection(view_state *view, const char **reason)
{
    mapped_function shown = {view->file, view->at.function, view->map};
    machine_request request = {view_original(view), shown, .roles = ~view->overlay->hidden_roles};
    return watch_collection(&view->watch, request, &view->at, view->loads, reason);
}

speller view_speller(const view_state *view)
{
    return (speller){view->options.radix, view->arch, &view->meaning->frame};
}

const char *view_source(const view_state *view, uint32_t row)
{
    if (row >= view->meaning->row_count || !view->meaning->rows[row].line)
        return NULL;
    const char *line =
        source_of_row(view->sources, view->file, view->at.function, &view->meaning->rows[row]);
    if (!line && source_is_withheld(view->sources))
        return "(not shown: no source file's extension; see --source)";
    return line;
}

uint32_t view_unread_from(const view_state *view)
{
    return view->overlay->bits_read ? view->overlay->bits_read : SMV_NONE;
}

uint32_t view_field_count(const view_state *view)
{
    return view_unread_from(view) == SMV_NONE ? smv_map_field_count(view->map) : view->at.field + 1;
}

uint32_t view_row_count(const view_state *view)
{
    uint32_t count = view->meaning->row_count;
    while (count && view->meaning->rows[count - 1].bit >= view_unread_from(view))
        count--;
    return count;
}

bool view_has_read(const view_state *view, uint32_t field)
{
    if (view_unread_from(view) == SMV_NONE || field == SMV_NONE)
        return true;
    links pointed;
    links_from(&pointed, view->map, field);
    const smv_field *own = smv_map_field(view->map, field);
    return own->bit + own->width <= view_unread_from(view) &&
           !links_overlap(&pointed, view_unread_from(view), SMV_NONE - view_unread_from(view));
}

smv_register view_frame_pointer(const view_state *view)
{
    const smv_frame *frame = &view->meaning->frame;
    return frame->has_alias ? frame->alias : frame->base;
}

/* Frames of one function are told apart by their place in the trace. */
static known_frame this_frame(const view_state *view)
{
    const results *found = &view->found;
    uint32_t answer = found->kind == RESULTS_ANSWERS ? found->current : found->last_answer;
    bool in_trace =
        answer < smv_lookup_answer_count(found->listed.lookup) &&
        smv_lookup_answer_at(found->listed.lookup, answer)->function == view->at.function;
    return (known_frame){view->at.function, in_trace ? answer : SMV_NONE, false, 0};
}

bool view_frame_base(const view_state *view, uint64_t *base)
{
    known_frame wanted = this_frame(view);
    for (unsigned i = 0; i < view->frame_count; i++) {
        const known_frame *frame = &view->frames[i];
        *base = frame->base;
        if (frame->function == wanted.function && frame->answer == wanted.answer)
            return frame->known;
    }
    return false;
}

void view_set_frame_pointer(view_state *view, const uint64_t *value)
{
    view->frame_count += view->frame_count < MAX_KNOWN_FRAMES;
    memmove(view->frames + 1, view->frames, (view->frame_count - 1) * sizeof *view->frames);
    view->frames[0] = this_frame(view);
    view->frames[0].known = value && view->meaning->has_frame;
    int64_t shift = view->at.row == SMV_NONE ? 0 : view->meaning->rows[view->at.row].shift;
    view->frames[0].base =
        (value ? *value : 0) + (uint64_t)(view->meaning->frame.alias_bias - shift);
}

bool view_address_of(const view_state *view, smv_location location, uint64_t *address)
{
    uint64_t base = 0;
    bool known = view_frame_base(view, &base);
    *address = base + (uint64_t)((int64_t)location.offset + location.shift);
    return known && location.place == SMV_IN_SLOT && location.reg == view->meaning->frame.base;
}
