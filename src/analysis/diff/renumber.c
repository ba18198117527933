/*
 * Slots that were renumbered. No two slots of a side get the same number, so however they are
 * matched, a row that has more or fewer of them than its partner still differs.
 */
#include "analysis/diff/reader.h"
#include "base/search.h"
#include "base/sort.h"

/* Rises with the address. */
static uint64_t place_of(smv_location at)
{
    return (uint64_t)at.reg << 40 | (uint64_t)((int64_t)at.offset + at.shift + (INT64_C(1) << 33));
}

static int compare_mentions(const void *left, const void *right)
{
    const diff_mention *a = left, *b = right;
    return a->place != b->place ? compare_numbers(a->place, b->place)
                                : compare_numbers(a->how, b->how);
}

static int compare_places(const void *left, const void *right)
{
    return compare_numbers(((const diff_slot *)left)->place, ((const diff_slot *)right)->place);
}

static int compare_lives(const void *left, const void *right)
{
    const diff_slot *a = left, *b = right;
    return a->life != b->life ? compare_numbers(a->life, b->life) : compare_places(a, b);
}

static bool mention(diff_side *side, smv_location at, uint64_t how)
{
    return !diff_is_slot(at) || ARRAY_PUSH(&side->mentions, (diff_mention){place_of(at), how});
}

static bool mention_uses(diff_side *side, uint32_t row, uint32_t pair)
{
    bool done = diff_list_uses(side, row);
    for (uint32_t i = 0; done && i < side->sorted.count; i++) {
        const diff_use *listed = &side->sorted.items[i];
        uint64_t how =
            diff_mix(diff_use_shape(listed->use), (uint64_t)pair << 32 | listed->position);
        done = mention(side, listed->use->at, how) &&
               (listed->use->role != SMV_DERIVED || mention(side, listed->use->base, ~how));
    }
    return done;
}

/* Leaves them in the order of their lives. */
static bool list_slots(diff_reader *reader, smv_side which)
{
    diff_side *side = &reader->sides[which];
    side->mentions.count = side->slots.count = 0;
    bool done = mention_uses(side, SMV_NONE, SMV_NONE);
    for (uint32_t i = 0; done && i < reader->rows.count; i++)
        if (!(reader->rows.items[i].differs & SMV_DIFFERS_ROW))
            done = mention_uses(side, reader->rows.items[i].row[which], i);
    const diff_mention *mentions = side->mentions.items;
    sort_if_needed(side->mentions.items, side->mentions.count, sizeof *mentions, compare_mentions);
    for (uint32_t at = 0; done && at < side->mentions.count;) {
        diff_slot slot = {.place = mentions[at].place, .first = at, .number = SMV_NONE};
        for (; at < side->mentions.count && mentions[at].place == slot.place; at++)
            slot.life += mentions[at].how;
        slot.end = at;
        done = ARRAY_PUSH(&side->slots, slot);
    }
    sort_if_needed(side->slots.items, side->slots.count, sizeof(diff_slot), compare_lives);
    return done;
}

typedef struct {
    diff_slot *at, *end;
} slot_run;

static slot_run all_slots(const diff_side *side)
{
    diff_slot *first = side->slots.items;
    return (slot_run){first, side->slots.count ? first + side->slots.count : first};
}

/* Skips those that have a number. False at the end. */
static bool has_unnumbered(slot_run *run)
{
    while (run->at != run->end && run->at->number != SMV_NONE)
        run->at++;
    return run->at != run->end;
}

static void number_in_turn(slot_run a, slot_run b, uint32_t *next)
{
    while (has_unnumbered(&a) && has_unnumbered(&b))
        a.at->number = b.at->number = (*next)++;
}

static void number_by_place(slot_run a, slot_run b, uint32_t *next)
{
    while (has_unnumbered(&a) && has_unnumbered(&b)) {
        if (a.at->place == b.at->place)
            a.at->number = b.at->number = (*next)++;
        else if (a.at->place < b.at->place)
            a.at++;
        else
            b.at++;
    }
}

static slot_run take_life(slot_run *rest, uint64_t life)
{
    diff_slot *first = rest->at;
    while (rest->at != rest->end && rest->at->life == life)
        rest->at++;
    return (slot_run){first, rest->at};
}

/* If one side has more slots of a life than the other, nothing tells which of them is the odd one.
 */
static void number_by_life(slot_run a, slot_run b, uint32_t *next)
{
    while (a.at != a.end && b.at != b.end) {
        uint64_t life = a.at->life < b.at->life ? a.at->life : b.at->life;
        slot_run old_slots = take_life(&a, life), new_slots = take_life(&b, life);
        if (old_slots.end - old_slots.at == new_slots.end - new_slots.at)
            number_in_turn(old_slots, new_slots, next);
    }
}

/* Whether `part` has no mention that `whole` lacks, and at least half of those that it has. */
static bool is_most_of(const diff_side *part_side, const diff_slot *part,
                       const diff_side *whole_side, const diff_slot *whole)
{
    uint32_t at = part->first;
    for (uint32_t i = whole->first; i < whole->end && at < part->end; i++)
        at += part_side->mentions.items[at].how == whole_side->mentions.items[i].how;
    return at == part->end && 2 * (part->end - part->first) >= whole->end - whole->first;
}

/* Whether the slots that are left kept their order, and each only gained or only lost some rows. */
static bool rest_kept_order(const diff_side *old_side, const diff_side *new_side)
{
    slot_run a = all_slots(old_side), b = all_slots(new_side);
    for (; has_unnumbered(&a) && has_unnumbered(&b); a.at++, b.at++)
        if (!is_most_of(old_side, a.at, new_side, b.at) &&
            !is_most_of(new_side, b.at, old_side, a.at))
            return false;
    return !has_unnumbered(&a) && !has_unnumbered(&b);
}

bool diff_number_slots(diff_reader *reader)
{
    diff_side *sides = reader->sides;
    if (!list_slots(reader, SMV_OLD) || !list_slots(reader, SMV_NEW))
        return false;
    slot_run a = all_slots(&sides[SMV_OLD]), b = all_slots(&sides[SMV_NEW]);
    uint32_t next = 0;
    number_by_life(a, b, &next);
    for (smv_side s = 0; s < SMV_SIDE_COUNT; s++)
        sort_if_needed(sides[s].slots.items, sides[s].slots.count, sizeof(diff_slot),
                       compare_places);
    if (rest_kept_order(&sides[SMV_OLD], &sides[SMV_NEW]))
        number_in_turn(a, b, &next);
    number_by_place(a, b, &next);
    for (smv_side s = 0; s < SMV_SIDE_COUNT; s++)
        for (slot_run rest = all_slots(&sides[s]); has_unnumbered(&rest);)
            rest.at->number = next++;
    return true;
}

static smv_location renumbered(const diff_side *side, smv_location at)
{
    if (!diff_is_slot(at))
        return at;
    uint32_t slot;
    SEARCH(slot, 0, side->slots.count, side->slots.items[slot].place < place_of(at));
    return (smv_location){.offset = (int32_t)side->slots.items[slot].number, .place = at.place};
}

void diff_renumber_uses(diff_side *side)
{
    for (uint32_t i = 0; i < side->sorted.count; i++) {
        diff_use *listed = &side->sorted.items[i];
        listed->at = renumbered(side, listed->use->at);
        if (listed->use->role == SMV_DERIVED)
            listed->base = renumbered(side, listed->use->base);
    }
}
