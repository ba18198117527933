/* Asking for a file's name, and writing it without losing another. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "output/save.h"
#include "tui/browser/state.h"
#include "tui/term/picture.h"

static void refuse(browser *b, const save_request *target)
{
    browser_notice(b, INK_BAD, "Cannot write %s: %s.", target->path, target->said);
}

static save_request target_of(browser *b)
{
    struct stat about;
    bool own = b->saving->wrote && stat(b->save_path, &about) == 0 && S_ISREG(about.st_mode) &&
               b->saving->wrote(b, b->save_path);
    return (save_request){.path = b->save_path, .force = own};
}

static void write_now(browser *b)
{
    save_request target = target_of(b);
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    bool made = out && b->saving->put(b, b->save_path, out);
    if (!out || fclose(out) != 0) {
        browser_notice(b, INK_BAD, "out of memory");
    } else if (made && !save_file(&target, bytes, size)) {
        refuse(b, &target);
    } else if (made) {
        browser_notice(b, INK_GOOD, "Saved %s%s%s.", b->save_path, *target.said ? "; " : "",
                       target.said);
        if (b->saving->saved)
            b->saving->saved(b);
    }
    free(bytes);
}

static void confirm(browser *b, const char *text)
{
    if (prompt_says_yes(text))
        write_now(b);
    else
        browser_notice(b, INK_PLAIN, "Nothing was written.");
}

/* Also for a file that no command guards: one that replaced the file shown. */
static bool is_shown_file(const browser *b)
{
    struct stat target, shown;
    return stat(b->save_path, &target) == 0 && stat(b->view.path, &shown) == 0 &&
           shown.st_dev == target.st_dev && shown.st_ino == target.st_ino;
}

static void take_name(browser *b, const char *text)
{
    static const prompt_handler overwrite = {.accept = confirm,
                                             .one_key = true,
                                             .keeps_page = true,
                                             .help = "A file of that name exists."};
    const char *home = getenv("HOME");
    text += strspn(text, " ");
    int length = (int)strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    int tilde = home && strncmp(text, "~/", 2) == 0;
    snprintf(b->save_path, sizeof b->save_path, "%s%.*s", tilde ? home : "", length - tilde,
             text + tilde);

    save_request target = target_of(b);
    save_outlook outlook = save_look(&target);
    if (length == 0)
        browser_notice(b, INK_PLAIN, "Nothing was written.");
    else if (is_shown_file(b))
        browser_notice(b, INK_BAD, "That is the open file, which is never written.");
    else if (outlook == SAVE_FREE)
        write_now(b);
    else if (outlook == SAVE_REPLACES || (outlook == SAVE_RISKY && target.force))
        browser_ask(b, &overwrite, "overwrite it? (y/n) ", "");
    else
        refuse(b, &target);
}

void browser_ask_to_save(browser *b, const saving *what)
{
    b->saving = what;
    b->save_handler = (prompt_handler){.accept = take_name, .help = what->help, .keeps_page = true};
    browser_ask(b, &b->save_handler, "save as ", what->suggestion);
}

static bool put_screen(browser *b, const char *path, FILE *out)
{
    (void)path;
    canvas sheet = {0};
    if (!canvas_reset(&sheet, b->width, b->height)) {
        browser_notice(b, INK_BAD, "out of memory");
        return false;
    }
    browser_draw(b, &sheet);
    picture_put(out, &sheet);
    canvas_free(&sheet);
    return true;
}

void browser_ask_picture(browser *b)
{
    static const saving picture = {
        .put = put_screen, .suggestion = "smview.svg", .help = "Saves this screen as a picture."};
    browser_ask_to_save(b, &picture);
}
