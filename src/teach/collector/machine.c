#include "teach/collector/machine.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"
#include "teach/collector/frames.h"

enum { SMALLEST_REGION = 1000, FRAME_SPACING = 100 };

typedef enum { AS_ORIGINAL, AS_READ } whose_prologues;

static int compare_words(const void *left, const void *right)
{
    const machine_word *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    if (a->unplaced || b->unplaced)
        return a->unplaced - b->unplaced;
    return smv_location_compare(a->at, b->at);
}

/* A register is where the nearest callee saved it, or else still in the register. */
static machine_word locate(const machine *m, unsigned frame, smv_location at, whose_prologues whose)
{
    machine_word word = {frame, at, .content = HOLDS_NUMBER, .owner = frame, .owner_calls_it = at};
    while (word.at.place == SMV_IN_REGISTER && ++word.frame < m->frame_count) {
        const machine_frame *callee = &m->frames[word.frame];
        const smv_meaning *meaning =
            smv_map_meaning(whose == AS_READ ? callee->read.map : callee->original.map);
        for (uint32_t i = 0; i < meaning->saved_count; i++)
            if (meaning->saved[i].reg == at.reg)
                word.at = smv_location_usual(meaning->saved[i].slot);
    }
    return word;
}

static uint32_t index_of(const machine *m, machine_word wanted)
{
    uint32_t at;
    SEARCH(at, 0, m->words.count, compare_words(&m->words.items[at], &wanted) < 0);
    return at < m->words.count && compare_words(&m->words.items[at], &wanted) == 0 ? at : SMV_NONE;
}

uint32_t machine_find(const machine *m, unsigned frame, smv_location at)
{
    return index_of(m, locate(m, frame, at, AS_READ));
}

static bool add_words(machine *m, unsigned frame, const use_list *uses, whose_prologues whose)
{
    for (uint32_t i = 0; i < uses->count; i++) {
        const smv_use *use = &uses->items[i];
        if (!ARRAY_PUSH(&m->words, locate(m, frame, use->at, whose)) ||
            (use->role == SMV_DERIVED &&
             !ARRAY_PUSH(&m->words, locate(m, frame, use->base, whose))))
            return false;
    }
    return true;
}

static void sort_words(machine *m)
{
    machine_word *words = m->words.items;
    if (m->words.count < 2)
        return;
    qsort(words, m->words.count, sizeof *words, compare_words);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < m->words.count; i++)
        if (compare_words(&words[kept - 1], &words[i]) != 0)
            words[kept++] = words[i];
    m->words.count = kept;
}

static bool is_taken(const machine_frame *frame, smv_location slot)
{
    const smv_meaning *meaning = smv_map_meaning(frame->original.map);
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        if (smv_location_compare(meaning->saved[i].slot, slot) == 0)
            return true;
    for (uint32_t i = 0; i < frame->held.count; i++)
        if (smv_location_compare(frame->held.items[i].at, slot) == 0)
            return true;
    return false;
}

/* The first free slot of a few after `from`, short of `end`. */
static bool find_free(const machine_frame *frame, int64_t from, int64_t step, int64_t end,
                      smv_location *slot)
{
    enum { MOST_TRIED = 32 };
    *slot = (smv_location){0, smv_map_meaning(frame->original.map)->frame.base, SMV_IN_SLOT, 0};
    for (int i = 1; i <= MOST_TRIED && (step < 0 ? from + i * step > end : from + i * step < end);
         i++) {
        slot->offset = (int32_t)(from + i * step);
        if (!is_taken(frame, *slot))
            return true;
    }
    return false;
}

/*
 * A word for a number. A gap between the row's slots is surely in the frame. Where maps can be
 * edited it needs a slot all the more, and there frames reach down from their base.
 */
static machine_word local_of(const machine *m, unsigned number)
{
    const machine_frame *frame = &m->frames[number];
    const smv_part *part = smv_function_part(frame->original.file, frame->original.function);
    const smv_frame *about = &smv_map_meaning(frame->original.map)->frame;
    int64_t size = part->target.slot_size, lowest = INT32_MAX, highest = INT32_MIN;
    for (uint32_t i = 0; i < frame->held.count; i++) {
        smv_location at = frame->held.items[i].at;
        if (at.place == SMV_IN_SLOT && at.reg == about->base &&
            (at.offset < 0 || !part->editable)) {
            lowest = at.offset < lowest ? at.offset : lowest;
            highest = at.offset > highest ? at.offset : highest;
        }
    }
    machine_word local = {number, .content = HOLDS_NUMBER, .owner = number};
    int64_t bottom = lowest < -(int64_t)about->size ? lowest : -(int64_t)about->size;
    local.unplaced = !find_free(frame, lowest, size, highest, &local.at) &&
                     !(part->editable && find_free(frame, -size, -size, bottom, &local.at));
    local.owner_calls_it = local.at;
    return local;
}

static bool holds_role(const machine_frame *frame, smv_role role)
{
    for (uint32_t i = 0; i < frame->held.count; i++)
        if (frame->held.items[i].role == role)
            return true;
    return false;
}

/* A stack pointer leads to a local of its own frame or of a caller, so that one needs a local. */
static unsigned frame_pointed_into(const machine *m, unsigned frame)
{
    return frame < m->asked ? frame : m->asked;
}

static bool list_words(machine *m)
{
    bool listed = ARRAY_PUSH(&m->words, local_of(m, m->asked));
    for (unsigned i = 0; listed && i < m->frame_count; i++) {
        const machine_frame *frame = &m->frames[i];
        listed = add_words(m, i, &frame->held, AS_ORIGINAL) &&
                 add_words(m, i, &frame->named, AS_READ) &&
                 (!holds_role(frame, SMV_STACK_POINTER) ||
                  ARRAY_PUSH(&m->words, local_of(m, frame_pointed_into(m, i))));
    }
    sort_words(m);
    return listed && ARRAY_RESERVE(&m->objects, m->words.count);
}

/* Until objects are numbered, a word's `target` is a word with the same object, or itself. */
static uint32_t first_of_object(machine *m, uint32_t word)
{
    machine_word *words = m->words.items;
    while (words[word].target != word)
        word = words[word].target = words[words[word].target].target;
    return word;
}

static void share_object(machine *m, uint32_t a, uint32_t b)
{
    a = first_of_object(m, a);
    b = first_of_object(m, b);
    m->words.items[a > b ? a : b].target = a > b ? b : a;
}

static uint32_t give(machine *m, unsigned frame, smv_location at, word_content content)
{
    uint32_t index = index_of(m, locate(m, frame, at, AS_ORIGINAL));
    machine_word *word = &m->words.items[index];
    if (content < word->content) {
        word->content = content;
        word->owner = frame;
        word->owner_calls_it = at;
    }
    return index;
}

static void fill_words(machine *m)
{
    uint32_t inner_root = SMV_NONE, outer_root = SMV_NONE;
    for (uint32_t i = 0; i < m->words.count; i++)
        m->words.items[i].target = i;
    for (unsigned frame = 0; frame < m->frame_count; frame++) {
        const use_list *held = &m->frames[frame].held;
        outer_root = inner_root;
        inner_root = SMV_NONE;
        for (uint32_t i = 0; i < held->count; i++) {
            const smv_use *use = &held->items[i];
            uint32_t word = give(m, frame, use->at,
                                 use->role == SMV_ROOT      ? HOLDS_REFERENCE
                                 : use->role == SMV_DERIVED ? HOLDS_DERIVED
                                                            : HOLDS_STACK_ADDRESS);
            if (use->role == SMV_DERIVED)
                share_object(m, word, give(m, frame, use->base, HOLDS_REFERENCE));
            if (use->role == SMV_ROOT && inner_root == SMV_NONE)
                inner_root = word;
        }
    }
    /* As if the innermost frame's first root were an argument: one object is reached twice. */
    if (inner_root != SMV_NONE && outer_root != SMV_NONE)
        share_object(m, inner_root, outer_root);
}

/* Addresses are round decimal numbers, so that they look just like the program's numbers. */
static void give_values(machine *m)
{
    m->region_size = SMALLEST_REGION;
    while (m->region_size <= (uint64_t)m->words.count * OBJECT_SIZE)
        m->region_size *= 10;
    m->old_heap = m->region_size;
    m->new_heap = 2 * m->region_size;
    m->old_stack = 7 * m->region_size;
    m->new_stack = 9 * m->region_size;
    for (uint32_t i = 0; i < m->words.count; i++)
        m->words.items[i].target = first_of_object(m, i);
    uint32_t locals[MAX_CALLS];
    for (unsigned frame = 0; frame < m->frame_count; frame++)
        locals[frame] = index_of(m, local_of(m, frame_pointed_into(m, frame)));
    for (uint32_t i = 0; i < m->words.count; i++) {
        machine_word *word = &m->words.items[i];
        if (word->content == HOLDS_STACK_ADDRESS) {
            word->target = locals[word->owner];
            word->value = word->first_value = machine_address_of(m, word->target);
            continue;
        }
        if (word->target == i)
            m->objects.items[m->objects.count] = (heap_object){
                .address = m->old_heap + (uint64_t)m->objects.count * OBJECT_SIZE, .word = i};
        word->target = word->target == i ? m->objects.count++ : m->words.items[word->target].target;
        word->value = word->first_value = m->objects.items[word->target].address +
                                          (word->content == HOLDS_DERIVED ? DERIVED_DISTANCE : 0);
    }
}

smv_status machine_build(machine *m, const machine_request *request, smv_error *error)
{
    unsigned pointers = 1U << SMV_ROOT | 1U << SMV_DERIVED | 1U << SMV_STACK_POINTER;
    *m = (machine){.roles = request->roles & pointers};
    if (frames_read(m, request, error) != SMV_OK)
        return error->status;
    if (!list_words(m))
        return error_no_memory(error);
    fill_words(m);
    give_values(m);
    return SMV_OK;
}

void machine_free(machine *m)
{
    for (unsigned i = 0; i < m->frame_count; i++) {
        smv_map_free(m->frames[i].own_map);
        free(m->frames[i].held.items);
        free(m->frames[i].named.items);
    }
    free(m->words.items);
    free(m->objects.items);
    *m = (machine){0};
}

uint64_t machine_address_of(const machine *m, uint32_t word)
{
    return (m->stack_moved ? m->new_stack : m->old_stack) +
           (uint64_t)(MAX_CALLS - m->words.items[word].frame) * FRAME_SPACING;
}

bool machine_is_intact(const machine *m, uint32_t index)
{
    const machine_word *word = &m->words.items[index];
    if (word->content == HOLDS_NUMBER)
        return word->value == word->first_value;
    if (word->content == HOLDS_STACK_ADDRESS)
        return word->value == machine_address_of(m, word->target);
    const heap_object *object = &m->objects.items[word->target];
    if (object->copy && word->value == object->copy + (word->first_value - object->address))
        return true;
    return !m->heap_freed && word->value == word->first_value;
}
