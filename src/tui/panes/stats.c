/* The page of `stats`: where the bits of the file's maps go. */
#include "output/stats_lines.h"
#include "tui/panes/page.h"
#include "tui/widgets/names.h"

static void write_line(void *context, const stats_line *line)
{
    pen *p = page_next(context, line->function);
    style look = line->kind == STATS_HEADING ? STYLE_BOLD : INK_PLAIN;
    const char *bar = line->text + line->bar_start;
    pen_format(p, look, " %.*s", (int)line->bar_start, line->text);
    pen_format(p, INK_ACCENT, "%.*s", (int)line->bar_length, bar);
    if (line->function == SMV_NONE || !line->bar_length) {
        pen_text(p, look, bar + line->bar_length);
        return;
    }
    const char *name = bar + line->bar_length;
    for (; *name == ' '; name++)
        p->x++;
    pen_name(p, look, name);
}

static void write_page(page *writer)
{
    const view_state *view = writer->turn->view;
    if (view->survey.stats)
        stats_lines(view->survey.stats, view->file, view->path, write_line, writer);
    else
        pen_text(page_next(writer, SMV_NONE), INK_FAINT,
                 job_is_live(&view->survey.surveying)
                     ? "  Reading every map…"
                     : "  The maps were not all read. Open this page again to go on.");
}

const pane stats_pane = {.title = "Stats", .write_page = write_page, PAGE_MEMBERS};
