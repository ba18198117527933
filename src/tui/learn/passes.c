/* One line for each pass. It is only ever added to, so that two runs at once lose nothing. */
#include "tui/learn/passes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/strbuf.h"
#include "output/state_folder.h"

enum { LONGEST_LINE = PATH_MAX + 512 };

static const char file_name[] = "lessons-passed";

/* By title, which outlasts a renumbering of the course. A teacher's own goes by its file too. */
static const char *line_of(const course_lesson *passed, char line[LONGEST_LINE])
{
    strbuf words = strbuf_over(line, LONGEST_LINE - 1);
    strbuf_add(&words, "%.400s", passed->parsed.title);
    if (passed->own_path)
        strbuf_add(&words, "\t%s", passed->own_path);
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}

void passes_load(course *all)
{
    char path[STATE_PATH], own[LONGEST_LINE], line[LONGEST_LINE];
    FILE *in = state_path(file_name, false, path) ? fopen(path, "re") : NULL;
    while (in && fgets(line, sizeof line, in)) {
        line[strcspn(line, "\r\n")] = '\0';
        for (uint32_t i = 0; i < all->lessons.count; i++)
            all->lessons.items[i].passed |= strcmp(line, line_of(&all->lessons.items[i], own)) == 0;
    }
    if (in)
        fclose(in);
}

bool passes_add(const course_lesson *passed)
{
    char path[STATE_PATH], line[LONGEST_LINE];
    FILE *out = state_path(file_name, true, path) ? fopen(path, "a+e") : NULL;
    if (!out)
        return false;
    /* An editor may have left the last line unended. */
    bool ended = fseek(out, -1, SEEK_END) != 0 || getc(out) == '\n';
    fseek(out, 0, SEEK_END);
    fprintf(out, "%s%s\n", ended ? "" : "\n", line_of(passed, line));
    return fclose(out) == 0;
}
