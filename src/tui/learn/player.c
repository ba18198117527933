/* Going from step to step, and what the keys do in each. */
#include <inttypes.h>
#include <strings.h>

#include "teach/quiz/probes.h"
#include "tui/learn/steps.h"

void player_close(player *p)
{
    step_take_down(p);
    smv_close(p->file);
    p->file = NULL;
}

static void pass_reading(player *p)
{
    const lesson *played = p->played;
    while (p->solved < played->steps.count && !played->steps.items[p->solved].settings[STEP_ASK])
        p->solved++;
}

static bool take_event(void *owner, const event *input);

smv_status player_go(player *p, uint32_t step)
{
    step_take_down(p);
    pass_reading(p);
    p->step = step;
    p->mode = (browser_mode){
        .heading = p->heading, .owner = p, .take = take_event, .banner = player_banner};
    snprintf(p->heading, sizeof p->heading, "%.200s · %" PRIu32 " of %" PRIu32, p->played->title,
             step + 1, p->played->steps.count);
    smv_status status = step_set_up(p);
    if (status != SMV_OK)
        player_close(p);
    return status;
}

bool player_has_passed(const player *p)
{
    return p->shown && p->step + 1 == p->played->steps.count && p->solved > p->step;
}

static void probe(player *p)
{
    view_state *view = &p->shown->view;
    uint32_t rows[MAX_PROBES];
    unsigned number = p->probes_made++;
    if (number >= list_probes(view->meaning, p->sought, rows))
        return;
    view_choose(view, choose(SELECT_ROW, rows[number]).select);
    strbuf words = STRBUF(p->shown->notice);
    put_probe(&words, view->meaning, p->sought, number);
    p->shown->notice_style = view->at.pc == p->sought ? INK_GOOD : STYLE_BOLD;
}

/* The collection that Space is to go on with, or NULL. */
static collection *unfinished_collection(player *p)
{
    const char *how = step_setting_of(p, STEP_COLLECT);
    if (!how || strcasecmp(how, "steps") != 0 || (p->asking && p->current != &p->posed))
        return NULL;
    collection *planned = view_collection(&p->shown->view, &(const char *){0});
    return planned && planned->at + 1 < planned->steps.count ? planned : NULL;
}

bool player_is_demonstrating(player *p)
{
    return p->probes_made < p->probe_count || unfinished_collection(p);
}

bool player_show_more(player *p)
{
    collection *planned = unfinished_collection(p);
    if (p->probes_made < p->probe_count)
        probe(p);
    else if (planned)
        collection_go(planned, planned->at + 1);
    else if (p->asking == QUESTION_OPEN || p->asking == QUESTION_WORKING)
        question_work_out(p);
    else
        return false;
    return true;
}

static void go_on(player *p)
{
    if (p->step + 1 == p->played->steps.count)
        p->state = PLAYER_FINISHED;
    else
        player_go(p, p->step + 1);
}

static bool waits_for_answer(player *p)
{
    return p->shown && p->asking == QUESTION_OPEN && !player_is_demonstrating(p);
}

/* Whatever can be typed goes to the prompt, which this opens. */
static bool take_at_question(player *p, const event *input)
{
    int key = input->kind == EVENT_KEY ? input->key : 0;
    bool typed = key >= ' ' && key < PRESS_UP && key != PRESS_BACKSPACE;
    if (key == '?')
        question_work_out(p);
    else if (key == PRESS_ESCAPE)
        p->state = PLAYER_LEFT;
    else if (typed || key == PRESS_ENTER || input->kind == EVENT_PASTE)
        question_ask_for_answer(p);
    return key == '?' || key == ' ' || key == PRESS_ENTER || key == PRESS_ESCAPE ||
           key == PRESS_BACKSPACE;
}

static bool take_event(void *owner, const event *input)
{
    player *p = owner;
    int key = input->kind == EVENT_KEY ? input->key : 0;
    if (waits_for_answer(p) && key != CONTROL('N') && key != CONTROL('P'))
        return take_at_question(p, input);
    if (key == 'q')
        p->state = PLAYER_LEFT;
    else if (key == 'a' && p->asking == QUESTION_CLOSED)
        question_ask_another(p);
    else if (key == 'p' || key == CONTROL('P') || key == PRESS_BACKSPACE)
        player_go(p, p->step - (p->step > 0));
    else if (key != ' ' && key != PRESS_ENTER && key != 'n' && key != CONTROL('N'))
        return false;
    else if (key == 'n' || key == CONTROL('N') || !p->shown || !player_show_more(p))
        go_on(p);
    return true;
}

effect player_handle(player *p, const event *input)
{
    effect outcome = {0};
    int key = input->kind == EVENT_KEY ? input->key : 0;
    /* These mean the same with half an answer typed. */
    if (p->shown && question_is_being_typed(p) &&
        (keys_action(key) == ACTION_HELP || key == CONTROL('N') || key == CONTROL('P')))
        p->shown->asking = NULL;
    if (p->shown)
        outcome = browser_handle(p->shown, input);
    else
        take_event(p, input);
    pass_reading(p);
    return outcome;
}

work_state player_work(player *p)
{
    return p->shown ? browser_screen(p->shown).work(p->shown) : WORK_IDLE;
}

static void choose_hints(player *p)
{
    static const key_hint reading[] = {
        {"Space", "next"}, {"p", "previous"}, {"Arrows", "explore"},
        {"?", "help"},     {"q", "lessons"},
    };
    static const key_hint showing[] = {
        {"Space", "go on"},    {"n", "skip"}, {"p", "previous"},
        {"Arrows", "explore"}, {"?", "help"}, {"q", "lessons"},
    };
    static const key_hint asking[] = {
        {"Type", "the answer"}, {"?", "show it"}, {"Ctrl-N", "skip"}, {"Ctrl-P", "previous"},
        {"Arrows", "explore"},  {"F1", "help"},   {"Esc", "lessons"},
    };
    static const key_hint answered[] = {
        {"Space", "next"}, {"a", "another question"}, {"p", "previous"}, {"Arrows", "explore"},
        {"?", "help"},     {"q", "lessons"},
    };
    bool more = player_is_demonstrating(p) || p->asking == QUESTION_WORKING;
    p->mode.hints = more                         ? showing
                    : p->asking == QUESTION_OPEN ? asking
                    : p->asking                  ? answered
                                                 : reading;
    p->mode.hint_count = more                         ? COUNT_OF(showing)
                         : p->asking == QUESTION_OPEN ? COUNT_OF(asking)
                         : p->asking                  ? COUNT_OF(answered)
                                                      : COUNT_OF(reading);
}

void player_draw(player *p, canvas *sheet)
{
    if (!p->shown) {
        paint_remark(sheet, (rect){0, 1, sheet->width, sheet->height}, INK_BAD, p->error.message);
        return;
    }
    choose_hints(p);
    browser_draw(p->shown, sheet);
}
