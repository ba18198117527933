/*
 * Which placement answers which question. As in a debugger, a row after a call is judged by the
 * last byte of the call: the next instruction may belong to another scope, or to another path.
 */
#include "analysis/variables/state.h"
#include "base/error.h"
#include "base/search.h"
#include "base/sort.h"

enum { MOST_TEXT = 512 };

/* One placement's name for the place that was last asked about. */
typedef struct {
    smv_variables *v;
    const image_placement *placed;
    image_part_query query;
    image_part part;
    uint32_t answer;
    bool asked;
    bool is_object; /* the map has it as a stack object, which has its slot to itself */
} placement_claim;

static uint32_t kind_of(smv_register base, bool in_register, bool object)
{
    return (uint32_t)base << 2 | (uint32_t)in_register << 1 | object;
}

static int compare_place(const location_question *q, uint32_t kind, int64_t offset)
{
    uint32_t own = kind_of(q->base, q->at.place == SMV_IN_REGISTER, q->row == SMV_NONE);
    if (own != kind)
        return own < kind ? -1 : 1;
    return (q->offset > offset) - (q->offset < offset);
}

int variables_compare_places(const location_question *a, const location_question *b)
{
    return compare_place(a, kind_of(b->base, b->at.place == SMV_IN_REGISTER, b->row == SMV_NONE),
                         b->offset);
}

static int compare_questions(const void *left, const void *right)
{
    const location_question *a = left, *b = right;
    int order = variables_compare_places(a, b);
    return order ? order : (a->pc > b->pc) - (a->pc < b->pc);
}

static bool outlasts_calls(const smv_variables *v, const image_placement *placed)
{
    const smv_register *saved = v->arch->calls[v->binary->target.os]->callee_saved;
    while (*saved != ARCH_NO_REGISTER && *saved != placed->base)
        saved++;
    return !placed->in_register || *saved == placed->base;
}

/*
 * Compilers list a value in a register until a call overwrites it. If the next place is one that
 * outlasts the call, the value was there all along.
 */
static bool left_register(const smv_variables *v, const image_placement *placed, uint64_t pc)
{
    const image_placement *before = variables_placement_at(v, placed, pc);
    return before && before->in_register && outlasts_calls(v, placed);
}

/* A list with stale slots is not believed as it stands. */
static void doubt(const placement_claim *c, location_question *q)
{
    const image_placement *placed = c->placed;
    const image_variables *dwarf = &c->v->dwarf;
    const image_variable *variable = &dwarf->variables.items[placed->variable];
    q->tied = false;
    q->spill = NULL;
    if (!dwarf->stale_slots || !placed->listed || placed->in_register || c->is_object ||
        q->row == SMV_NONE)
        return;
    /* Until the frame is set up, there are only the arguments. */
    if (q->at.shift > 0)
        q->tied = !variable->parameter || variable->scope != 0;
    /* What is too large for a register is never spilled: it lives in its slot. */
    else if (placed->size <= c->v->arch->slot_size)
        q->spill = placed;
}

static void find_name(placement_claim *c, image_part_query query)
{
    smv_variables *v = c->v;
    if (c->asked && c->query.start == query.start && c->query.size == query.size &&
        c->query.address == query.address)
        return;
    c->asked = true;
    c->query = query;
    char name[MOST_TEXT], type[MOST_TEXT];
    strbuf name_words = STRBUF(name), type_words = STRBUF(type);
    c->part =
        image_name_part(v->binary, &v->dwarf, c->placed->variable, query, &name_words, &type_words);
    if (c->part != PART_NAMED)
        return;
    v->dwarf.effort += (name_words.length + type_words.length) / 16;
    smv_variable found = {arena_copy(&v->text, name, name_words.length),
                          arena_copy(&v->text, type, type_words.length)};
    if (!found.name || !found.type || !ARRAY_PUSH(&v->answers, found)) {
        v->out_of_memory = true;
        c->part = PART_UNCLEAR;
    }
    c->answer = v->answers.count;
}

/* What the placement calls the place that `q` is about. */
static image_part name_place(placement_claim *c, const location_question *q)
{
    const image_placement *placed = c->placed;
    uint64_t into = (uint64_t)(q->offset - placed->offset), room = placed->size - into;
    image_part_query query = {.start = placed->start + into,
                              .size = q->size < room && !placed->in_register ? q->size : room,
                              .address = q->at.place == SMV_IS_ADDRESS,
                              .indirect = placed->indirect};
    bool object = q->row == SMV_NONE;
    if ((placed->doubtful && !c->is_object) ||
        (placed->indirect && (into || query.address || object)) ||
        ((object || (q->pointer && !query.address)) && query.size != q->size) ||
        ((object || query.address) &&
         placed->size != c->v->dwarf.variables.items[placed->variable].size))
        return PART_UNCLEAR;
    find_name(c, query);
    return c->part;
}

/*
 * Where lists put several variables in one place, they have one value, and the name in the least
 * inlined function is the one to show. Variables with one fixed location only take turns in it.
 */
static void claim(placement_claim *c, location_question *q)
{
    smv_variables *v = c->v;
    const image_variable *variable = &v->dwarf.variables.items[c->placed->variable];
    const image_scope *scope = &v->dwarf.scopes.items[variable->scope];
    bool listed = c->placed->listed;
    bool object = q->row == SMV_NONE;
    c->is_object |= object && q->offset == c->placed->offset && q->size == c->placed->size;
    /* A row that is no call has no code of its own, so it may be in the scope on either side. */
    if (!object && !variables_in_scope(v, scope, q->pc) &&
        (q->after_call || !variables_in_scope(v, scope, q->pc - 1)))
        return;
    /* A list that can be trusted says by itself where the variable begins. */
    bool early =
        !object && (!listed || v->dwarf.stale_slots) && !variables_is_declared(v, variable, q);
    image_part part = name_place(c, q);
    q->contested |= !listed && (part == PART_UNCLEAR || (part == PART_NAMED && early));
    if (part != PART_NAMED || early)
        return;
    const smv_variable *new = &v->answers.items[c->answer - 1];
    const smv_variable *old = q->answer ? &v->answers.items[q->answer - 1] : NULL;
    bool differs = old && (strcmp(old->name, new->name) != 0 || strcmp(old->type, new->type) != 0);
    q->listed = listed && (!old || q->listed);
    q->contested |= differs && !q->listed;
    if (!old || scope->inlining < q->inlining) {
        q->answer = c->answer;
        q->inlining = scope->inlining;
        doubt(c, q);
    } else if (scope->inlining == q->inlining) {
        q->tied |= differs;
    }
}

/* The questions from `first` up to `end` are about one place, and in the order of their code. */
static void claim_rows(placement_claim *c, uint32_t first, uint32_t end)
{
    location_question *questions = c->v->questions.items;
    const image_placement *placed = c->placed;
    uint32_t at;
    SEARCH(at, first, end, questions[at].pc + 1 < placed->code.start);
    for (; at < end && questions[at].pc < placed->code.end && variables_afford(c->v); at++) {
        location_question *q = &questions[at];
        if (range_holds(placed->code, q->pc) ||
            (q->after_call && left_register(c->v, placed, q->pc)))
            claim(c, q);
    }
}

static void claim_places(placement_claim *c, bool objects)
{
    smv_variables *v = c->v;
    const image_placement *placed = c->placed;
    location_question *questions = v->questions.items;
    uint32_t kind = kind_of(placed->base, placed->in_register, objects), count = v->questions.count;
    uint32_t first, end;
    SEARCH(first, 0, count, compare_place(&questions[first], kind, placed->offset) < 0);
    for (; first < count &&
           compare_place(&questions[first], kind, placed->offset + placed->size) < 0 &&
           variables_afford(v);
         first = end) {
        SEARCH(end, first, count,
               compare_place(&questions[end], kind, questions[first].offset) == 0);
        if (!objects)
            claim_rows(c, first, end);
        for (uint32_t i = first; objects && i < end && variables_afford(v); i++)
            claim(c, &questions[i]);
    }
}

smv_status variables_match(smv_variables *v, smv_error *error)
{
    sort_if_needed(v->questions.items, v->questions.count, sizeof(location_question),
                   compare_questions);
    variables_sort_dwarf(v);
    for (uint32_t i = 0; i < v->dwarf.placements.count && !v->out_of_memory; i++) {
        placement_claim c = {.v = v, .placed = &v->dwarf.placements.items[i]};
        claim_places(&c, true);
        claim_places(&c, false);
    }
    variables_check_spills(v);
    if (v->out_of_memory)
        return error_no_memory(error);
    if (v->dwarf.types_damaged)
        return error_set(error, SMV_DAMAGED, "the DWARF is damaged: a type cannot be read");
    return SMV_OK;
}
