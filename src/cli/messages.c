#include "cli/messages.h"

#include <stdarg.h>

#include "cli/progress.h"
#include "output/text.h"
#include "output/words.h"

__attribute__((format(printf, 1, 0))) static void put_message(const char *format, va_list arguments)
{
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    progress_erase();
    fflush(stdout);
    printer out = PRINTER(stderr);
    print_text(&out, "smview: ");
    text_print(&out, message);
    print_char(&out, '\n');
    printer_flush(&out);
}

cli_exit cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_message(format, arguments);
    va_end(arguments);
    return CLI_FAILED;
}

void cli_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_message(format, arguments);
    va_end(arguments);
}

cli_exit cli_fail_memory(void)
{
    return cli_fail("out of memory");
}

cli_exit cli_fail_file(const char *path, const smv_error *error)
{
    cli_exit result = cli_fail("%s: %s", cli_path_name(path), error->message);
    return error->status == SMV_NOT_FOUND ? CLI_NO : result;
}

cli_exit cli_fail_function(const char *path, smv_file *file, uint32_t function,
                           const smv_error *error)
{
    const char *member = smv_function_part(file, function)->member;
    const smv_module *module = smv_module_at(file, smv_function_module(file, function));
    if (module->added)
        path = module->path;
    return cli_fail("%s: %s%s%.1000s: %s", cli_path_name(path), member ? member : "",
                    member ? ": " : "", words_function(file, function, false), error->message);
}

const char *cli_path_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}
