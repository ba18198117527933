/* `stats` for people. */
#include "cli/commands/stats.h"
#include "output/stats_lines.h"
#include "output/text.h"

static void put_line(void *stream, const stats_line *line)
{
    text_put(stream, line->text);
    putc('\n', stream);
}

void stats_put_text(const smv_stats *stats, const cli_input *input)
{
    stats_lines(stats, input->file, cli_path_name(input->path), put_line, stdout);
}
