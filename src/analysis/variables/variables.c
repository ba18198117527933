/* The handle: a function's questions going in, and its names coming out. */
#include "analysis/variables/state.h"
#include "base/error.h"
#include "base/search.h"
#include "base/sort.h"
#include "smview/map.h"

smv_variables *smv_variables_new(smv_file *file)
{
    smv_variables *v = calloc(1, sizeof *v);
    if (v)
        v->file = file;
    return v;
}

void smv_variables_shrink(smv_variables *variables)
{
    image_variables_free(&variables->dwarf);
    variables->dwarf = (image_variables){.effort = variables->dwarf.effort};
    free(variables->spills.steps.items);
    free(variables->spills.reloads.items);
    free(variables->spills.facts.items);
    free(variables->spills.pending.items);
    free(variables->spills.stores.items);
    variables->spills = (spill_finder){0};
    stack_walk_free(&variables->walk);
    variables->walk = (stack_walk){0};
}

void smv_variables_free(smv_variables *variables)
{
    if (!variables)
        return;
    smv_variables_shrink(variables);
    free(variables->questions.items);
    free(variables->answers.items);
    arena_free(&variables->text);
    free(variables);
}

/* NULL for a function that no DWARF can be about. */
static const format_function *locate(const smv_file *file, uint32_t function, image **binary)
{
    const format_unit *unit = file_unit(file, function);
    const format_function *code = unit_function(unit, function);
    *binary = unit->binary;
    return unit->binary && code->located && code->has_map ? code : NULL;
}

bool smv_variables_are_ready(const smv_variables *variables, uint32_t function)
{
    enum { MOST_QUICK_CODE = 1 << 13 };
    image *binary;
    const format_function *code = locate(variables->file, function, &binary);
    return !code || image_variables_are_ready(binary, code->address, code->size > MOST_QUICK_CODE);
}

const char *smv_variables_absence(const smv_variables *variables, uint32_t function)
{
    image *binary = file_unit(variables->file, function)->binary;
    return binary ? image_variables_absence(binary) : "there is no DWARF";
}

static bool ask(smv_variables *v, const smv_frame *frame, location_question q, smv_location at)
{
    if (at.place == SMV_IS_CONSTANT)
        return true;
    q.at = at;
    q.base = at.reg;
    if (at.place != SMV_IN_REGISTER) {
        bool aliased = frame->has_alias && at.reg == frame->base;
        q.offset = (int64_t)at.offset + at.shift + (aliased ? frame->alias_bias : 0);
        q.base = aliased ? frame->alias : at.reg;
    }
    return ++v->dwarf.effort > IMAGE_MOST_EFFORT || ARRAY_PUSH(&v->questions, q);
}

static bool ask_of_use(smv_variables *v, const smv_frame *frame, location_question q,
                       const smv_use *use)
{
    /* A live-out says what code that is yet to be written must keep, not what is there now. */
    if (use->role == SMV_LIVE_OUT)
        return true;
    q.pointer = smv_role_about(use->role)->is_pointer;
    q.size = use->size && !q.pointer ? use->size : v->arch->slot_size;
    return ask(v, frame, q, use->at) && (use->role != SMV_DERIVED || ask(v, frame, q, use->base));
}

/* A row of plain values is recorded before its code runs, and any other row after. */
static bool is_after_call(const smv_meaning *meaning, const smv_row *row)
{
    for (uint32_t i = 0; i < row->use_count; i++)
        if (meaning->uses[row->first_use + i].role == SMV_VALUE)
            return false;
    return row->offset != 0;
}

static bool ask_all(smv_variables *v, const smv_meaning *meaning)
{
    for (uint32_t i = 0; i < meaning->function_use_count; i++)
        if (!ask_of_use(v, &meaning->frame, (location_question){.row = SMV_NONE},
                        &meaning->uses[i]))
            return false;
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        const smv_row *safepoint = &meaning->rows[row];
        location_question q = {
            .row = row, .line = safepoint->line, .after_call = is_after_call(meaning, safepoint)};
        q.pc = v->address + safepoint->offset - q.after_call;
        /* Within a range of code, a location may hold one variable and then another. */
        for (uint32_t i = 0; i < safepoint->use_count && !safepoint->end; i++)
            if (!ask_of_use(v, &meaning->frame, q, &meaning->uses[safepoint->first_use + i]))
                return false;
    }
    return true;
}

static int compare_key(const location_question *q, uint32_t row, smv_location at)
{
    if (q->row != row)
        return q->row < row ? -1 : 1;
    return smv_location_compare(q->at, at);
}

static int compare_by_row(const void *left, const void *right)
{
    const location_question *b = right;
    int order = compare_key(left, b->row, b->at);
    uint32_t size = ((const location_question *)left)->size;
    return order ? order : (size < b->size) - (size > b->size);
}

static void keep_answered(smv_variables *v)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < v->questions.count; i++) {
        const location_question *q = &v->questions.items[i];
        if (q->answer && !q->contested && !q->tied)
            v->questions.items[kept++] = *q;
    }
    v->questions.count = kept;
    sort_if_needed(v->questions.items, kept, sizeof(location_question), compare_by_row);
}

static smv_status name_all(smv_variables *v, const smv_meaning *meaning, bool thumb,
                           smv_error *error)
{
    if (!ask_all(v, meaning))
        return error_no_memory(error);
    if (variables_relate_frame(v, meaning, thumb, error) != SMV_OK ||
        variables_match(v, error) != SMV_OK)
        return error->status;
    if (v->dwarf.effort > IMAGE_MOST_EFFORT)
        return error_set(error, SMV_TOO_LARGE,
                         "naming the function's variables takes more than the limit of %d steps",
                         IMAGE_MOST_EFFORT);
    keep_answered(v);
    return SMV_OK;
}

smv_status smv_variables_read(smv_variables *variables, uint32_t function,
                              const smv_meaning *meaning, smv_error *error)
{
    smv_variables *v = variables;
    v->questions.count = v->answers.count = 0;
    v->dwarf.effort = 0;
    v->out_of_memory = false;
    arena_free(&v->text);
    const format_function *code = locate(v->file, function, &v->binary);
    if (!code)
        return SMV_OK;
    v->arch = arch_of(v->binary->target.arch);
    v->address = code->address;
    v->meaning = meaning;
    smv_status status = image_read_variables(v->binary, v->address, &v->dwarf, error);
    if (status == SMV_OK && v->dwarf.placements.count)
        status = name_all(v, meaning, code->thumb, error);
    if (status != SMV_OK)
        v->questions.count = 0;
    return status;
}

uint64_t smv_variables_effort(const smv_variables *variables)
{
    return variables->dwarf.effort;
}

static bool find(const smv_variables *v, uint32_t row, smv_location at, smv_variable *found)
{
    const location_question *questions = v->questions.items;
    uint32_t i;
    SEARCH(i, 0, v->questions.count, compare_key(&questions[i], row, at) < 0);
    if (i == v->questions.count || compare_key(&questions[i], row, at) != 0)
        return false;
    *found = v->answers.items[questions[i].answer - 1];
    return true;
}

bool smv_variables_at_row(const smv_variables *variables, uint32_t row, smv_location at,
                          smv_variable *found)
{
    return find(variables, row, at, found) || find(variables, SMV_NONE, at, found);
}

bool smv_variables_of_use(const smv_variables *variables, uint32_t row, const smv_use *use,
                          smv_variable *found)
{
    return use->role != SMV_LIVE_OUT &&
           find(variables, smv_role_about(use->role)->of_function ? SMV_NONE : row, use->at, found);
}
