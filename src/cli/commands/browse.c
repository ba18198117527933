/* smview FILE: the browser, on a file that may change under it; or the same facts as text. */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/strbuf.h"
#include "cli/interactive.h"
#include "cli/watch.h"
#include "smview/find.h"
#include "smview/lookup.h"

typedef struct {
    const cli_options *options;
    browser_options wanted;
    cli_input input;
    cli_changes changes;
    browser *shown;
    char *last_name;   /* of the selected function, kept while the file can be trusted */
    char trouble[512]; /* why it could not be read again */
} viewing;

static void note_selection(viewing *s)
{
    free(s->last_name);
    s->last_name = strdup(smv_function_name(s->input.file, browser_selection(s->shown)->function));
}

/* Returns whether there is news. */
static bool notice_change(viewing *s)
{
    cli_changes found = cli_find_changes(&s->input);
    if (watch_take_fault())
        found.worst = FILE_REWRITTEN;
    if (found.worst < s->changes.worst ||
        (found.worst == s->changes.worst && found.count <= s->changes.count))
        return false;
    s->changes = found;
    /* It may still say that the file has been read again. */
    browser_notice(s->shown, INK_PLAIN, "%s", "");
    return true;
}

static void tell_of_reading(const viewing *s, style look, const char *news)
{
    char text[512];
    strbuf words = STRBUF(text);
    strbuf_put(&words, news);
    if (s->input.mapless)
        strbuf_add(&words, "%.200s has no stack maps. ", s->input.mapless);
    browser_tell_of_problems(s->shown, s->input.mapless ? INK_BAD : look, text);
}

/* The last up to `function` among those of that module, if it has any. */
static uint32_t nearest_namesake(const smv_file *file, smv_matches same, uint32_t module,
                                 uint32_t function)
{
    uint32_t best = same.functions[0];
    for (uint32_t i = 1; i < same.count; i++) {
        bool inside = smv_function_module(file, same.functions[i]) == module;
        bool best_inside = smv_function_module(file, best) == module;
        if (inside == best_inside ? same.functions[i] <= function : inside)
            best = same.functions[i];
    }
    return best;
}

static void reload(viewing *s)
{
    smv_error error;
    cli_input input;
    smv_file *file = cli_reopen(&input, &s->input, s->options, &error) ? input.file : NULL;
    browser *fresh = file ? browser_new(file, &s->wanted) : NULL;
    if (!fresh) {
        if (file)
            (void)error_no_memory(&error);
        cli_release(&input);
        snprintf(s->trouble, sizeof s->trouble, "It cannot be read again: %s.", error.message);
        browser_notice(s->shown, INK_BAD, "%s", s->trouble);
        return;
    }
    smv_matches same = {0};
    selection at = *browser_selection(s->shown);
    bool found = s->last_name && smv_find_functions(file, s->last_name, &same, &error) == SMV_OK;
    if (found) {
        uint32_t module = smv_function_module(s->input.file, at.function);
        browser_show(fresh, nearest_namesake(file, same, module, at.function),
                     (choice){.kind = at.has_pc ? SELECT_PC : SELECT_NOTHING, .value = at.pc});
    }
    free(same.functions);
    browser_inherit(fresh, s->shown);
    browser_free(s->shown);
    cli_release(&s->input);
    s->shown = fresh;
    s->input = input;
    s->changes = (cli_changes){0};
    s->trouble[0] = '\0';
    tell_of_reading(s, found ? INK_GOOD : INK_BAD,
                    found ? "The file has been read again. "
                          : "The file has been read again. The selected function was not found. ");
}

static effect handle(void *self, const event *input)
{
    viewing *s = self;
    notice_change(s);
    bool frozen = s->changes.worst == FILE_REWRITTEN;
    action what = input->kind == EVENT_KEY ? keys_action(input->key) : ACTION_COUNT;
    if (what == ACTION_RELOAD && (frozen || !browser_is_asking(s->shown))) {
        reload(s);
        return (effect){0};
    }
    if (frozen)
        return (effect){.quit = what == ACTION_QUIT};
    effect outcome = browser_screen(s->shown).handle(s->shown, input);
    note_selection(s);
    return outcome;
}

static void draw(void *self, canvas *sheet)
{
    viewing *s = self;
    notice_change(s);
    if (s->changes.worst == FILE_REWRITTEN) {
        cli_draw_change(sheet, s->changes.path, s->trouble);
        return;
    }
    /* Not a notice, which the next key or answer would take away. */
    char warning[300];
    strbuf words = STRBUF(warning);
    if (s->changes.count > 1)
        strbuf_add(&words, "%u files were replaced or removed. These are the old ones.",
                   s->changes.count);
    else if (s->changes.count)
        strbuf_add(&words, "%.200s was replaced or removed. The old one is shown.",
                   s->changes.path == s->input.path ? "The file" : s->changes.path);
    if (s->changes.count && !browser_is_asking(s->shown))
        strbuf_put(&words, " R reads again.");
    cli_draw_with_banner(browser_screen(s->shown), sheet, INK_BAD, warning);
}

static work_state work(void *self)
{
    viewing *s = self;
    if (notice_change(s))
        return WORK_BUSY;
    if (s->changes.worst == FILE_REWRITTEN)
        return WORK_IDLE;
    work_state state = browser_screen(s->shown).work(s->shown);
    if (state == WORK_BUSY)
        note_selection(s);
    return state;
}

static void release(void *self)
{
    viewing *s = self;
    browser_free(s->shown);
    free(s->last_name);
    watch_take_fault();
    s->input.change_shown = true;
}

static cli_exit print_instead(const cli_options *options)
{
    if (!options->at)
        return cli_dump(options);
    char *operands[] = {options->operands[0], (char *)options->at};
    cli_options asking = *options;
    asking.operands = operands;
    asking.operand_count = strcmp(options->at, "-") == 0 ? 1 : 2;
    return cli_lookup(&asking);
}

/* Whether standard input holds a trace: it is a pipe or a file, and not the binary itself. */
static bool is_trace_piped(const cli_options *options)
{
    struct stat about;
    if (options->at)
        return strcmp(options->at, "-") == 0;
    return strcmp(options->operands[0], "-") != 0 && fstat(STDIN_FILENO, &about) == 0 &&
           (S_ISFIFO(about.st_mode) || S_ISREG(about.st_mode));
}

static cli_exit browse(viewing *s)
{
    const char *at = s->options->at;
    char *trace = NULL;
    size_t size = at ? strlen(at) : 0;
    if (is_trace_piped(s->options) && lseek(STDIN_FILENO, 0, SEEK_CUR) < 0)
        cli_note("reading a trace from standard input, up to its end");
    if (is_trace_piped(s->options) &&
        cli_read_all("-", SMV_MAX_QUERY_TEXT, &trace, &size) != CLI_SUCCESS)
        return CLI_FAILED;
    s->shown = browser_new(s->input.file, &s->wanted);
    if (s->shown)
        tell_of_reading(s, INK_PLAIN, "");
    if (s->shown && size)
        browser_go_to(s->shown, trace ? trace : at, size);
    free(trace);
    if (s->shown)
        note_selection(s);
    return cli_run_screen((screen){s->shown ? s : NULL, handle, draw, work, release});
}

cli_exit cli_browse(const cli_options *options)
{
    if (!cli_is_interactive(options))
        return print_instead(options);
    const char *path = options->operands[0];
    viewing s = {.options = options};
    cli_exit result = cli_open(&s.input, path, options);
    if (result != CLI_SUCCESS)
        return result;
    /* Sources that were copied along with a binary lie beside it. */
    char *folder = strdup(path);
    s.wanted = (browser_options){.path = cli_path_name(path),
                                 .source_root =
                                     options->source || !folder ? options->source : dirname(folder),
                                 .source_named = options->source,
                                 .as = options->as,
                                 .has_base = options->has_base,
                                 .base = options->base};
    result = browse(&s);
    free(folder);
    return cli_close(&s.input, result);
}
