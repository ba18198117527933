/* The overview page: what the file is, and where its tables are. */
#include "output/words.h"
#include "tui/panes/page.h"

static void write_page(page *writer)
{
    const view_state *view = writer->turn->view;
    writer->name_width = 15;
    for (uint32_t i = 0; i < smv_problem_count(view->file); i++) {
        if (i == 0)
            page_heading(writer, "Damaged, and left out");
        page_line(writer, "!", smv_problem_at(view->file, i)->message);
    }
    for (uint32_t i = 0; i < smv_module_count(view->file); i++) {
        const smv_module *module = smv_module_at(view->file, i);
        for (uint32_t part = 0; part < module->part_count; part++) {
            page_heading(writer, module->added ? module->path : view->path);
            words_overview(smv_part_at(view->file, module->first_part + part), page_line, writer);
        }
    }
}

const pane overview_pane = {.title = "Overview", .write_page = write_page, PAGE_MEMBERS};
