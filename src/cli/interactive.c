#include "cli/interactive.h"

#include <unistd.h>

#include "tui/stack.h"
#include "tui/terminal.h"

bool cli_is_interactive(const cli_options *options)
{
    return !options->json && isatty(STDOUT_FILENO);
}

cli_exit cli_run_screen(screen first)
{
    if (!first.self)
        return cli_complain("out of memory");
    screen_stack stack = {{first}, 1};
    const char *failure = terminal_run(stack_screen(&stack));
    stack_release(&stack);
    return failure ? cli_complain("%s", failure) : CLI_SUCCESS;
}

cli_exit cli_run_browser(smv_file *file, const browser_options *options)
{
    return cli_run_screen(browser_screen(browser_new(file, options)));
}
