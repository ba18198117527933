/* Writing a file that a command makes. */
#include <stdlib.h>

#include "cli/cli.h"
#include "output/save.h"

cli_exit cli_save(const char *path, bool (*put)(FILE *out, const void *what), const void *what)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    if (!out)
        return cli_fail_memory();
    bool whole = put(out, what) && !ferror(out);
    whole &= fclose(out) == 0 && bytes;
    save_request request = {.path = path, .patient = true};
    cli_exit result = CLI_SUCCESS;
    if (!whole)
        result = cli_fail_memory();
    else if (!save_file(&request, bytes, size))
        result = cli_fail("%s: cannot write: %s", path, request.said);
    else if (*request.said)
        cli_note("%s: %s", path, request.said);
    free(bytes);
    return result;
}
