#include "tui/learn/handout.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "output/paragraph.h"
#include "tui/learn/steps.h"

enum { PAGE_WIDTH = 80, SLIDE_HEIGHT = 24, FIGURE_HEIGHT = 30 };

static bool draw(player *p, canvas *sheet, int height)
{
    /* Drawing can start work, such as reading the code. */
    for (int pass = 0; pass < 2; pass++) {
        browser_wait(p->shown);
        if (!canvas_reset(sheet, PAGE_WIDTH, height))
            return false;
        player_draw(p, sheet);
    }
    return true;
}

static void put_cells(FILE *out, const canvas *sheet, int y, int left)
{
    int end = sheet->width;
    while (end > left && canvas_cell(sheet, end - 1, y)->code == ' ')
        end--;
    for (int x = left; x < end; x++) {
        const cell *here = canvas_cell(sheet, x, y);
        if (here->code)
            fprintf(out, "%lc", (wint_t)here->code);
        if (here->accent)
            fprintf(out, "%lc", (wint_t)here->accent);
    }
    putc('\n', out);
}

static bool is_empty_line(const canvas *sheet, int y)
{
    for (int x = 0; x < sheet->width; x++)
        if (!wcschr(L" │|", canvas_cell(sheet, x, y)->code) || !canvas_cell(sheet, x, y)->code)
            return false;
    return true;
}

static bool is_highlighted_bit(const cell *here)
{
    return (here->code == '0' || here->code == '1') && here->look & STYLE_REVERSE &&
           (here->look & STYLE_INK) != INK_ACCENT;
}

/* Plain text has no highlight, so marks go under the selected bits. */
static void put_carets(FILE *out, canvas *sheet, int y)
{
    bool any = false;
    for (int x = 1; x + 1 < sheet->width; x++) {
        cell *here = canvas_cell(sheet, x, y);
        any |= is_highlighted_bit(here);
        *here = (cell){.code = is_highlighted_bit(here) ? '^' : ' '};
    }
    if (any)
        put_cells(out, sheet, y, 0);
}

static void put_figure(FILE *out, canvas *sheet)
{
    rect body = layout_frame(sheet->width, sheet->height).body;
    bool after_gap = false;
    putc('\n', out);
    for (int y = body.y; y < body.y + body.height; y++) {
        bool empty = is_empty_line(sheet, y);
        if (!empty || !after_gap)
            put_cells(out, sheet, y, 0);
        after_gap = empty;
        if (!empty)
            put_carets(out, sheet, y);
    }
}

static void put_caption(FILE *out, const canvas *sheet)
{
    rect area = layout_frame(sheet->width, sheet->height).explanation;
    for (int y = area.y; y < area.y + area.height; y++)
        if (!is_empty_line(sheet, y))
            put_cells(out, sheet, y, 0);
}

static void put_answer(FILE *out, player *p)
{
    char text[sizeof p->shown->notice];
    while (player_show_more(p))
        continue;
    fputs("\nWorked out:\n", out);
    for (unsigned i = 0; i < p->worked.count; i++)
        paragraph_put(out, p->worked.steps[i].text, 2, 4);
    strbuf words = STRBUF(text);
    strbuf_put(&words, "The answer is ");
    question_put_answer(&words, &p->posed);
    strbuf_put(&words, ".");
    paragraph_put(out, text, 2, 4);
}

static bool put_step(FILE *out, player *p, canvas *sheet)
{
    char *copy = strdup(p->played->steps.items[p->step].text);
    putc('\n', out);
    for (char *rest = copy; rest;) {
        const char *paragraph = strsep(&rest, "\n");
        paragraph_put(out, paragraph, 0, *paragraph == ' ' ? 4 : 0);
    }
    bool drawn = copy && draw(p, sheet, FIGURE_HEIGHT);
    free(copy);
    if (!drawn)
        return false;
    put_figure(out, sheet);
    put_caption(out, sheet);
    uint32_t shown = 0;
    for (; drawn && player_is_demonstrating(p); shown++) {
        player_show_more(p);
        drawn = draw(p, sheet, FIGURE_HEIGHT);
        put_caption(out, sheet);
    }
    if (drawn && shown && step_setting_of(p, STEP_COLLECT))
        put_figure(out, sheet);
    if (p->asking)
        put_answer(out, p);
    return drawn;
}

smv_status handout_put_text(FILE *out, const course *all, uint32_t number, smv_error *error)
{
    player p = course_player(all, number);
    canvas sheet = {0};
    smv_status status = SMV_OK;
    p.bare = true;
    for (uint32_t step = 0; status == SMV_OK && step < p.played->steps.count; step++) {
        status = player_go(&p, step);
        if (status == SMV_OK && !put_step(out, &p, &sheet))
            status = error_no_memory(&p.error);
    }
    canvas_free(&sheet);
    player_close(&p);
    *error = p.error;
    return status;
}

smv_status handout_slides(const course *all, uint32_t number,
                          bool (*visit)(void *context, const canvas *slide), void *context,
                          smv_error *error)
{
    player p = course_player(all, number);
    canvas sheet = {0};
    smv_status status = player_go(&p, 0);
    while (status == SMV_OK) {
        if (!draw(&p, &sheet, SLIDE_HEIGHT)) {
            status = error_no_memory(&p.error);
            break;
        }
        /* A slide has no keys. */
        sheet.height--;
        bool last_step = p.step + 1 == p.played->steps.count;
        if (!visit(context, &sheet))
            break;
        if (player_show_more(&p))
            continue;
        if (last_step)
            break;
        status = player_go(&p, p.step + 1);
    }
    canvas_free(&sheet);
    player_close(&p);
    *error = p.error;
    return status;
}
