#include "cli/interactive.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tui/browser/recovery.h"
#include "tui/panes/paint.h"
#include "tui/term/stack.h"
#include "tui/term/terminal.h"

bool cli_is_interactive(const cli_options *options)
{
    return !options->json && isatty(STDOUT_FILENO);
}

void cli_draw_with_banner(screen shown, canvas *sheet, style look, const char *banner)
{
    int lines = 0;
    for (const char *text = banner; *text && lines < sheet->height / 2; lines++) {
        text = canvas_line_end(text, sheet->width);
        text += strspn(text, " ");
    }
    sheet->height -= lines;
    shown.draw(shown.self, sheet);
    sheet->height += lines;
    canvas_paragraph(sheet, (rect){0, sheet->height - lines, sheet->width, lines},
                     look | STYLE_BOLD, banner);
}

/* All screens, above a reminder that stays until the first event. */
typedef struct {
    screen_stack stack;
    char reminder[2 * PATH_MAX];
} desk;

static effect handle_desk(void *self, const event *input)
{
    desk *d = self;
    d->reminder[0] = '\0';
    return stack_screen(&d->stack).handle(&d->stack, input);
}

static void draw_desk(void *self, canvas *sheet)
{
    desk *d = self;
    cli_draw_with_banner(stack_screen(&d->stack), sheet, INK_ACCENT, d->reminder);
}

static work_state work_desk(void *self)
{
    desk *d = self;
    return stack_screen(&d->stack).work(&d->stack);
}

static void release_desk(void *self)
{
    stack_release(&((desk *)self)->stack);
}

/* Also on standard error, where the command can be copied after the screen is gone. */
static void remind(desk *d)
{
    strbuf words = STRBUF(d->reminder);
    if (recovery_describe(&words))
        cli_note("%s", d->reminder);
}

cli_exit cli_run_screen(screen first)
{
    if (!first.self)
        return cli_fail_memory();
    desk d = {.stack = {{first}, 1}};
    recovery_start();
    remind(&d);
    const char *failure =
        terminal_run((screen){&d, handle_desk, draw_desk, work_desk, release_desk});
    cli_exit result = failure ? cli_fail("%s", failure) : CLI_SUCCESS;
    int cause;
    if (recovery_take_attempt(&cause) && !cause)
        remind(&d);
    if (cause)
        result =
            cli_fail("unsaved edits could not be kept under XDG_STATE_HOME: %s", strerror(cause));
    terminal_finish();
    return result;
}

void cli_draw_change(canvas *sheet, const char *path, const char *trouble)
{
    char text[1024];
    snprintf(text, sizeof text,
             "%.256s changed on disk while it was open. %.512s%sR reads it again; q quits.", path,
             trouble, *trouble ? " " : "");
    paint_remark(sheet, (rect){0, sheet->height / 3, sheet->width - GUTTER, sheet->height}, INK_BAD,
                 text);
}

typedef struct {
    screen_stack stack;
    const cli_input *inputs;
    const char *changed; /* the path of one that has */
    bool again;
} guard;

/* Returns whether there is news. */
static bool notice_change(guard *g)
{
    for (int i = 0; !g->changed && i < 2; i++) {
        cli_changes found = cli_find_changes(&g->inputs[i]);
        if (found.count) {
            g->changed = found.path;
            return true;
        }
    }
    return false;
}

static effect handle(void *self, const event *input)
{
    guard *g = self;
    notice_change(g);
    if (!g->changed)
        return stack_screen(&g->stack).handle(&g->stack, input);
    action what = input->kind == EVENT_KEY ? keys_action(input->key) : ACTION_COUNT;
    g->again = what == ACTION_RELOAD;
    return (effect){.quit = g->again || what == ACTION_QUIT};
}

static void draw(void *self, canvas *sheet)
{
    guard *g = self;
    notice_change(g);
    if (g->changed)
        cli_draw_change(sheet, g->changed, "");
    else
        stack_screen(&g->stack).draw(&g->stack, sheet);
}

static work_state work(void *self)
{
    guard *g = self;
    if (notice_change(g))
        return WORK_BUSY;
    return g->changed ? WORK_IDLE : stack_screen(&g->stack).work(&g->stack);
}

static void release(void *self)
{
    stack_release(&((guard *)self)->stack);
}

cli_exit cli_run_on_pair(screen first, cli_input inputs[2], bool *again)
{
    guard g = {.stack = {{first}, 1}, .inputs = inputs};
    cli_exit result = cli_run_screen((screen){first.self ? &g : NULL, handle, draw, work, release});
    watch_take_fault();
    inputs[0].change_shown = inputs[1].change_shown = true;
    *again = g.again;
    return result;
}
