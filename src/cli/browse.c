/* smview FILE: the browser, or the same facts as text when the output is not a terminal. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "smview/lookup.h"
#include "tui/browser.h"
#include "tui/terminal.h"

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

static cli_exit browse(browser *b, const cli_options *options)
{
    if (is_trace_piped(options)) {
        size_t size;
        char *trace = cli_read_all("-", SMV_MAX_QUERY_TEXT, &size);
        if (!trace)
            return CLI_FAILED;
        if (size)
            browser_go_to(b, trace, size);
        free(trace);
    } else if (options->at) {
        browser_go_to(b, options->at, strlen(options->at));
    }
    const char *failure = terminal_run(browser_screen(b));
    return failure ? cli_complain("%s", failure) : CLI_SUCCESS;
}

cli_exit cli_browse(const cli_options *options)
{
    if (options->json || !isatty(STDOUT_FILENO))
        return print_instead(options);
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    browser_options wanted = {cli_path_name(input.path), options->source, options->has_base,
                              options->base};
    browser *b = browser_new(input.file, &wanted);
    result = b ? browse(b, options) : cli_complain("out of memory");
    browser_free(b);
    cli_close(&input);
    return result;
}
