#include "tui/view/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The list decodes a map to see whether to mark it, unless that could be felt. */
enum { MAX_ROWS_PROBED = 1024 };
enum { CODE_IN_SLICE = 8192 };
enum { UNKNOWN, SOUND, DAMAGED };

static void load(view_state *view, uint32_t function)
{
    smv_error ignored;
    smv_map_read(view->map, view->file, function, SMV_READ_FIELDS);
    view->meaning = smv_map_meaning(view->map);
    view->part = smv_function_part(view->file, function);
    view->arch = view->part->target.arch;
    smv_lifetimes_read(view->lifetimes, view->meaning, &ignored);
    view->soundness[function] = smv_map_error(view->map) ? DAMAGED : SOUND;
    view->loads++;
}

bool view_open(view_state *view, smv_file *file, const char *path, const char *source_root)
{
    *view = (view_state){
        .file = file,
        .path = path,
        .functions = catalog_new(file),
        .found = {.file = file,
                  .lookup = smv_lookup_new(file, path),
                  .spare = smv_lookup_new(file, path)},
        .sources = source_new(source_root),
        .at = {.function = SMV_NONE},
        .bits_read = SMV_NONE,
        .map = smv_map_new(),
        .lifetimes = smv_lifetimes_new(),
        .code = smv_code_new(),
        .probe = smv_map_new(),
        .soundness = calloc(smv_function_count(file), 1),
    };
    if (!view->functions || !view->found.lookup || !view->found.spare || !view->sources ||
        !view->map || !view->lifetimes || !view->code || !view->probe || !view->soundness)
        return false;
    view_choose(view, (choice){.kind = SELECT_FUNCTION});
    return true;
}

void view_close(view_state *view)
{
    catalog_free(view->functions);
    results_close(&view->found);
    source_free(view->sources);
    smv_map_free(view->map);
    smv_lifetimes_free(view->lifetimes);
    smv_code_free(view->code);
    smv_map_free(view->probe);
    free(view->soundness);
}

void view_restore(view_state *view, selection earlier)
{
    if (earlier.function != view->at.function)
        load(view, earlier.function);
    view->at = earlier;
    links_from(&view->pointed, view->map, view->at.field);
    view->revision++;
}

void view_choose(view_state *view, choice chosen)
{
    if (chosen.kind == SELECT_NOTHING)
        return;
    if (chosen.kind == SELECT_FUNCTION && chosen.value != view->at.function) {
        view->at.function = (uint32_t)chosen.value;
        load(view, view->at.function);
    }
    view_restore(view, selection_apply(view->at, view->map, chosen));
}

smv_code *view_code(view_state *view)
{
    if (view->code_load != view->loads) {
        view->code_load = view->loads;
        view->code_error.status =
            smv_code_begin(view->code, view->file, view->at.function, &view->code_error);
        view_read_code(view);
    }
    return view->code_error.status == SMV_OK && smv_code_percent(view->code) == 100 ? view->code
                                                                                    : NULL;
}

bool view_read_code(view_state *view)
{
    smv_error *error = &view->code_error;
    if (view->code_load != view->loads || smv_code_percent(view->code) == 100)
        return false;
    error->status = smv_code_continue(view->code, CODE_IN_SLICE, error);
    if (error->status == SMV_OK)
        snprintf(error->message, sizeof error->message, "Disassembling: %u%%",
                 smv_code_percent(view->code));
    return true;
}

bool view_is_damaged(view_state *view, uint32_t function)
{
    uint8_t *known = &view->soundness[function];
    uint32_t rows = 0;
    if (*known == UNKNOWN && !smv_function_row_count(view->file, function, &rows))
        *known = DAMAGED;
    else if (*known == UNKNOWN && rows <= MAX_ROWS_PROBED)
        *known = smv_map_read(view->probe, view->file, function, SMV_READ_ROWS) ? DAMAGED : SOUND;
    return *known == DAMAGED;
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

uint32_t view_field_count(const view_state *view)
{
    return view->bits_read == SMV_NONE ? smv_map_field_count(view->map) : view->at.field + 1;
}

uint32_t view_row_count(const view_state *view)
{
    uint32_t count = view->meaning->row_count;
    while (count && view->meaning->rows[count - 1].bit >= view->bits_read)
        count--;
    return count;
}

bool view_has_read(const view_state *view, uint32_t field)
{
    if (view->bits_read == SMV_NONE || field == SMV_NONE)
        return true;
    links pointed;
    links_from(&pointed, view->map, field);
    const smv_field *own = smv_map_field(view->map, field);
    return own->bit + own->width <= view->bits_read &&
           !links_overlap(&pointed, view->bits_read, SMV_NONE - view->bits_read);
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
    bool in_trace = answer < smv_lookup_answer_count(found->lookup) &&
                    smv_lookup_answer_at(found->lookup, answer)->function == view->at.function;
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
