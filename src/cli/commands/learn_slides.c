#include "cli/commands/learn.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/save.h"
#include "output/text.h"
#include "tui/learn/handout.h"
#include "tui/term/picture.h"

enum { SPACING = 16, SLIDE_PATH = PATH_MAX + NAME_MAX + 32 };

static const char slide_mark[] = "<!-- smview learn -->\n";

typedef struct {
    const char *folder;
    bool force;
    char prefix[NAME_MAX]; /* of the names in it */
    FILE *sheet;           /* without a folder: a column for each lesson */
    char *body;            /* what `sheet` holds */
    int width, height;
    uint32_t lesson;
    int column, row;
    cli_exit result;
} slide_writer;

static bool add_to_sheet(void *context, const canvas *slide)
{
    slide_writer *w = context;
    rect size = picture_size(slide);
    int x = w->column * (size.width + SPACING), y = w->row++ * (size.height + SPACING);
    fprintf(w->sheet, "<g id=\"slide-%" PRIu32 "-%d\" transform=\"translate(%d %d)\">\n",
            w->lesson + 1, w->row, x, y);
    picture_put(w->sheet, slide);
    fputs("</g>\n", w->sheet);
    w->width = x + size.width;
    w->height = y + size.height > w->height ? y + size.height : w->height;
    return true;
}

static bool put_slide(FILE *out, const void *slide)
{
    fputs(slide_mark, out);
    picture_put(out, slide);
    return true;
}

static const char *next_path(slide_writer *w, char path[SLIDE_PATH])
{
    snprintf(path, SLIDE_PATH, "%.*s/%s-%02d.svg", PATH_MAX, w->folder, w->prefix, ++w->row);
    return path;
}

static bool save_slide(void *context, const canvas *slide)
{
    static const cli_product one = {"slide", slide_mark, put_slide};
    slide_writer *w = context;
    w->result = cli_save(next_path(w, (char[SLIDE_PATH]){0}), w->force, &one, slide);
    return w->result == CLI_SUCCESS;
}

/* A teacher's own lessons have no numbers, so each goes by its file's name. */
static void choose_prefix(slide_writer *w, const char *own_path)
{
    const char *name = own_path ? strrchr(own_path, '/') + 1 : NULL;
    const char *ending = name ? strstr(name, ".lesson") : NULL;
    if (name)
        snprintf(w->prefix, sizeof w->prefix, "%.*s", ending ? (int)(ending - name) : NAME_MAX,
                 name);
    else
        snprintf(w->prefix, sizeof w->prefix, "%02" PRIu32, w->lesson + 1);
}

static void put_lessons(slide_writer *w, const course *all, uint32_t only)
{
    for (w->lesson = 0; w->result == CLI_SUCCESS && w->lesson < all->lessons.count; w->lesson++) {
        smv_error error;
        if (only != SMV_NONE && w->lesson != only)
            continue;
        choose_prefix(w, all->lessons.items[w->lesson].own_path);
        if (handout_slides(all, w->lesson, w->folder ? save_slide : add_to_sheet, w, &error) !=
            SMV_OK)
            w->result = cli_fail("%s", error.message);
        char path[SLIDE_PATH];
        if (w->folder && w->result == CLI_SUCCESS && access(next_path(w, path), F_OK) == 0)
            cli_note("%s is left from an earlier run: the lesson now has %d slides", path,
                     w->row - 1);
        w->column++;
        w->row = 0;
    }
}

static bool put_sheet(FILE *out, const void *writer)
{
    const slide_writer *w = writer;
    fprintf(out,
            "%s<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\">\n%s</svg>\n",
            slide_mark, w->width, w->height, w->width, w->height, w->body);
    return true;
}

/* `path` is NULL for standard output. */
static cli_exit make_sheet(slide_writer *w, const course *all, uint32_t only, const char *path)
{
    static const cli_product sheet = {"slide", slide_mark, put_sheet};
    size_t size;
    /* The picture's size is known only afterwards. */
    w->sheet = open_memstream(&w->body, &size);
    if (!w->sheet)
        return cli_fail_memory();
    put_lessons(w, all, only);
    bool whole = !ferror(w->sheet);
    if ((fclose(w->sheet) != 0 || !whole || !w->body) && w->result == CLI_SUCCESS)
        w->result = cli_fail_memory();
    if (w->result == CLI_SUCCESS && path)
        w->result = cli_save(path, w->force, &sheet, w);
    else if (w->result == CLI_SUCCESS)
        put_sheet(stdout, w);
    free(w->body);
    return w->result;
}

cli_exit learn_put_slides(const course *all, uint32_t only, const cli_options *options)
{
    slide_writer w = {.force = options->force};
    const char *output =
        options->output && strcmp(options->output, "-") != 0 ? options->output : NULL;
    text_use_unicode();
    if (!output || save_has_ending(output, ".svg"))
        return make_sheet(&w, all, only, output);
    if (mkdir(output, 0777) != 0 && errno != EEXIST)
        return cli_fail("%s: cannot make the folder: %s", output, strerror(errno));
    w.folder = output;
    put_lessons(&w, all, only);
    return w.result;
}
