/* Holding a typed answer against the right one, and against the slips. */
#include <inttypes.h>

#include "output/words.h"
#include "teach/quiz/fault.h"
#include "teach/quiz/slips.h"

/* Where the stack pointer has moved, a slot may be typed as it is counted at this row. */
static void use_usual_names(const question *q, quiz_answer *given)
{
    quiz_answer renamed = {0};
    for (uint32_t i = 0; i < given->count; i++) {
        smv_location place = given->places[i];
        for (uint32_t j = 0; j < q->right.count; j++) {
            smv_location right = q->right.places[j];
            if (right.reg == place.reg && right.offset == place.offset)
                place.shift = right.shift;
        }
        answer_add(&renamed, place);
    }
    if (!given->is_number && answer_equals(&renamed, &q->right))
        *given = renamed;
}

static void tell_of_stranger(const question *q, smv_location place, strbuf *why)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    char text[WORDS_LOCATION];
    smv_use use;
    words_location(q->part->target.arch, &meaning->frame, place, text);
    for (uint32_t i = 0; q->kind == ASK_ROLE && i < smv_row_use_count(meaning, q->row); i++) {
        if (smv_row_use(meaning, q->row, i, &use) && smv_location_compare(use.at, place) == 0) {
            strbuf_add(why, "The row does name %s, but as a %s%s.", text,
                       smv_role_about(use.role)->name, use.role == SMV_DERIVED ? " pointer" : "");
            return;
        }
    }
    strbuf_add(why, "No: %s is not %s.", text, q->right.count == 1 ? "the one" : "one of them");
}

static void tell_of_places(const question *q, const quiz_answer *given, strbuf *why)
{
    for (uint32_t i = 0; i < given->count; i++) {
        if (answer_find(&q->right, given->places[i]) == SMV_NONE) {
            (q->kind == ASK_FAULT ? fault_tell_of : tell_of_stranger)(q, given->places[i], why);
            return;
        }
    }
    uint32_t missing = q->right.count - given->count;
    strbuf_add(why, "%s %s %" PRIu32 "%s.", given->count ? "Right so far, but there" : "No: there",
               missing == 1 ? "is" : "are", missing,
               given->count ? " more; give them all at once" : "");
}

static void tell_of_form(const question *q, strbuf *why)
{
    if (q->right.is_number)
        strbuf_put(why, " is not a number: write it in decimal, or in hex with 0x.");
    else
        strbuf_add(why, " is not a register, nor a slot written like [%s-16].",
                   smv_register_name(q->part->target.arch, smv_map_meaning(q->map)->frame.base));
}

static bool names_slip(const question *q, const quiz_answer *given, strbuf *why)
{
    slip_list slips;
    slips_list(q, &slips);
    for (unsigned i = 0; i < slips.count; i++) {
        if (answer_equals(given, &slips.items[i].answer)) {
            strbuf_put(why, slips.items[i].words);
            return true;
        }
    }
    return false;
}

static bool is_just_numbers(const question *q, const char *typed, strbuf *why)
{
    if (q->right.is_number || typed[strspn(typed, "0123456789 ,+-")])
        return false;
    strbuf_add(why,
               "That stops at the numbers. Say which register or slot each stands for; a slot is "
               "written like [%s-16].",
               smv_register_name(q->part->target.arch, smv_map_meaning(q->map)->frame.base));
    return true;
}

bool question_accepts(const question *q, const char *typed, strbuf *why)
{
    quiz_answer given;
    char unread[128];
    strbuf part = STRBUF(unread);
    if (!answer_read(&given, typed, q->part->target.arch, &smv_map_meaning(q->map)->frame, &part)) {
        if (!is_just_numbers(q, typed, why)) {
            strbuf_put(why, unread);
            tell_of_form(q, why);
        }
        return false;
    }
    /* A row without a line has line 0. */
    given.is_number |= q->kind == ASK_LINE && !given.count && !q->right.number;
    use_usual_names(q, &given);
    if (answer_equals(&given, &q->right))
        return true;
    if (names_slip(q, &given, why) || is_just_numbers(q, typed, why))
        return false;
    if (given.is_number != q->right.is_number) {
        strbuf_add(why, "'%.60s'", typed);
        tell_of_form(q, why);
    } else if (given.is_number) {
        strbuf_put(why, "No, it is not ");
        answer_put(why, &given, q->part->target.arch, &(smv_frame){0});
        strbuf_put(why, ".");
    } else {
        tell_of_places(q, &given, why);
    }
    return false;
}
