/* A step's question: taking answers, working it out, and asking another like it. */
#include <string.h>

#include "output/words.h"
#include "teach/quiz/facts.h"
#include "teach/quiz/slips.h"
#include "tui/learn/steps.h"
#include "tui/panes/collector.h"

static void set_state(player *p, question_state state)
{
    p->asking = state;
    p->mode.overlay.hides_answers = state == QUESTION_OPEN || state == QUESTION_WORKING;
}

void question_open(player *p, const question *asked, uint32_t function)
{
    p->current = asked;
    p->function = function;
    p->steps_worked = 0;
    set_state(p, QUESTION_OPEN);
}

/* The user may have gone to another function meanwhile. */
static void show_field(player *p, uint32_t field)
{
    if (field == SMV_NONE)
        return;
    if (p->shown->view.at.function != p->function)
        browser_show(p->shown, p->function, (choice){0});
    view_choose(&p->shown->view, choose(SELECT_FIELD, field).select);
}

/* The bits of each step join those that the lesson chose. */
static void show_step(player *p, const worked_step *step)
{
    uint32_t field = step->field;
    if (field != SMV_NONE && p->mode.overlay.excerpt && p->bits.count)
        excerpt_pick(&p->bits, p->current->map, field);
    show_field(p, field);
    if (step->offset != SMV_NONE && p->shown->view.at.function == p->function)
        view_choose(
            &p->shown->view,
            choose(step->at_safepoint ? SELECT_PC : SELECT_INSTRUCTION, step->offset).select);
}

static void close_question(player *p, style look, const char *opening)
{
    char said[sizeof p->shown->notice];
    strbuf words = STRBUF(said);
    const question *asked = p->current;
    question_put_answer(&words, asked);
    if (asked->kind != ASK_FAULT || !p->steps_worked)
        show_field(p, asked->field);
    if (asked->kind == ASK_FAULT)
        view_choose(&p->shown->view, choose_location(asked->right.places[0]).select);
    if (asked->kind < ASK_ROLE && !p->steps_worked) {
        smv_description description;
        smv_map_describe(asked->map, asked->field, &description);
        strbuf_add(&words, " · %s", description.explanation);
    } else {
        strbuf_put(&words, ".");
    }
    set_state(p, QUESTION_CLOSED);
    browser_notice(p->shown, look, "%s %s", opening, said);
}

static void take_answer(browser *b, const char *text)
{
    player *p = b->mode->owner;
    char why[512];
    strbuf words = STRBUF(why);
    if (!text[strspn(text, " ")])
        return;
    if (!question_accepts(p->current, text, &words)) {
        browser_notice(b, INK_BAD, "%s Try again.", why);
        return;
    }
    p->solved += p->solved == p->step;
    close_question(p, INK_GOOD, "Right:");
}

static const prompt_handler for_number = {
    .accept = take_answer,
    .help = "A number, in decimal or with 0x, and Enter. ? shows the answer; Esc goes back to the "
            "panes."};
static const prompt_handler for_places = {
    .accept = take_answer,
    .help = "Registers and slots with spaces between, or none; then Enter. ? shows the answer; Esc "
            "goes back to the panes."};

bool question_is_being_typed(const player *p)
{
    return p->shown->asking == &for_number || p->shown->asking == &for_places;
}

void question_ask_for_answer(player *p)
{
    browser_ask(p->shown, p->current->right.is_number ? &for_number : &for_places, "answer: ", "");
}

/* Then a question of roots is about arrows, and bits may not have been taught. */
static bool shows_only_picture(const player *p, const question *asked)
{
    return p->mode.panes == 1U << PANE_COLLECTOR && asked->kind == ASK_ROLE &&
           asked->role == SMV_ROOT && !step_setting_of(p, STEP_EDIT);
}

static void work_from_picture(player *p)
{
    view_state *view = &p->shown->view;
    browser_show(p->shown, p->function, choose(SELECT_ROW, p->current->row).select);
    browser_wait(p->shown);
    collection *planned = view_collection(view, &(const char *){0});
    if (!planned)
        return;
    collection_go(planned, 0);
    const machine *m = &planned->state;
    for (uint32_t i = 0; i < m->words.count; i++) {
        if (m->words.items[i].owner != m->asked)
            continue;
        worked_step *step = working_next_step(&p->worked, SMV_NONE);
        if (!step)
            return;
        strbuf words = STRBUF(step->text);
        collector_tell_word(&words, view, m, i);
        strbuf_put(&words, m->words.items[i].content == HOLDS_REFERENCE ? " So it is a root."
                                                                        : " It is no root.");
    }
}

void question_work_out(player *p)
{
    if (p->asking == QUESTION_OPEN) {
        p->worked.count = 0;
        if (shows_only_picture(p, p->current))
            work_from_picture(p);
        if (!p->worked.count)
            working_add(&p->worked, p->current);
        set_state(p, QUESTION_WORKING);
    }
    if (p->steps_worked < p->worked.count)
        show_step(p, &p->worked.steps[p->steps_worked++]);
    if (p->steps_worked == p->worked.count)
        close_question(p, STYLE_BOLD, "The answer is");
}

void question_ask_another(player *p)
{
    fresh_question found;
    if (!fresh_find(&found, &p->posed, p->file, step_setting_of(p, STEP_EXPLAIN),
                    &p->current->right, &p->luck)) {
        specimen_free(&found.own);
        browser_notice(p->shown, INK_FAINT, "No other question of this kind was found.");
        return;
    }
    browser_free(p->shown);
    p->shown = NULL;
    specimen_free(&p->fresh.own);
    p->fresh = found;
    p->probe_count = p->probes_made = 0;
    if (step_show_fresh(p) != SMV_OK) {
        step_take_down(p);
        return;
    }
    strbuf words = STRBUF(p->fresh_text);
    strbuf_put(&words, p->fresh.file == p->file ? "Another, from the same file. "
                                                : "Another, made up for you. ");
    if (p->fresh.asked.kind == ASK_FAULT)
        strbuf_add(&words, "One root was taken out of the map of %.200s.",
                   words_function(p->file, p->fresh.asked.function, false));
    else if (shows_only_picture(p, &p->fresh.asked))
        strbuf_put(&words, "A register counts if no other function is named beside it.");
    else
        facts_put(&words, &p->fresh.asked);
    strbuf_put(&words, "\n");
    question_put(&words, &p->fresh.asked);
    question_open(p, &p->fresh.asked, p->fresh.function);
}
