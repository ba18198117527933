/* The one function that a command is given by name. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/find.h"

static cli_exit list_namesakes(const cli_input *input, const char *wanted, smv_matches matches)
{
    cli_exit result = cli_fail("%s: '%s' names %" PRIu32 " functions; give one of these instead:",
                               cli_path_name(input->path), wanted, matches.count);
    for (uint32_t i = 0; i < matches.count; i++) {
        uint32_t function = matches.functions[i];
        const char *member = smv_function_part(input->file, function)->member;
        uint64_t address;
        /* Modules share addresses. */
        if (smv_module_count(input->file) == 1 &&
            smv_function_address(input->file, function, &address))
            fprintf(stderr, "  0x%" PRIx64 "  ", address);
        else
            fprintf(stderr, "  #%" PRIu32 "  ", function);
        text_put(stderr, words_function(input->file, function, true));
        if (member) {
            fputs("  in ", stderr);
            text_put(stderr, member);
        }
        putc('\n', stderr);
    }
    return result;
}

cli_exit cli_find_function(const cli_input *input, const char *wanted, uint32_t *function)
{
    smv_matches matches = {0};
    smv_error error;
    cli_exit result = CLI_SUCCESS;
    if (smv_find_functions(input->file, wanted, &matches, &error) != SMV_OK)
        result = cli_fail_file(input->path, &error);
    else if (matches.count > 1)
        result = list_namesakes(input, wanted, matches);
    else
        *function = matches.functions[0];
    free(matches.functions);
    return result;
}
