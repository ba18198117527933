#include "cli/commands/learn.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "output/text.h"
#include "tui/learn/handout.h"
#include "tui/term/picture.h"

enum { SPACING = 16 };

typedef struct {
    const char *folder;
    FILE *sheet; /* without a folder: a column for each lesson */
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
    picture_put(out, slide);
    return true;
}

static bool save_slide(void *context, const canvas *slide)
{
    slide_writer *w = context;
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%.*s/%02" PRIu32 "-%02d.svg", PATH_MAX, w->folder, w->lesson + 1,
             ++w->row);
    w->result = cli_save(path, put_slide, slide);
    return w->result == CLI_SUCCESS;
}

static void put_lessons(slide_writer *w, const course *all, uint32_t only)
{
    for (w->lesson = 0; w->result == CLI_SUCCESS && w->lesson < all->lessons.count; w->lesson++) {
        smv_error error;
        if (only != SMV_NONE && w->lesson != only)
            continue;
        if (handout_slides(all, w->lesson, w->folder ? save_slide : add_to_sheet, w, &error) !=
            SMV_OK)
            w->result = cli_fail("%s", error.message);
        w->column++;
        w->row = 0;
    }
}

cli_exit learn_put_slides(const course *all, uint32_t only, const char *folder)
{
    slide_writer w = {.folder = folder};
    char *body = NULL;
    size_t size;
    text_use_unicode();
    if (folder && mkdir(folder, 0777) != 0 && errno != EEXIST)
        return cli_fail("%s: cannot make the folder: %s", folder, strerror(errno));
    /* The size is known only afterwards. */
    if (!folder && !(w.sheet = open_memstream(&body, &size)))
        return cli_fail_memory();
    put_lessons(&w, all, only);
    if (folder)
        return w.result;
    bool whole = !ferror(w.sheet);
    if ((fclose(w.sheet) != 0 || !whole || !body) && w.result == CLI_SUCCESS)
        w.result = cli_fail_memory();
    if (w.result == CLI_SUCCESS)
        printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\">\n%s</svg>\n",
               w.width, w.height, w.width, w.height, body);
    free(body);
    return w.result;
}
