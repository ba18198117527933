/* Writing a file that a command makes. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "output/save.h"

static bool is_empty_or_marked(const char *path, const char *mark)
{
    char start[256];
    FILE *in = fopen(path, "rbe");
    if (!in)
        return false;
    size_t size = fread(start, 1, sizeof start, in);
    fclose(in);
    return !size || memmem(start, size, mark, strlen(mark));
}

cli_exit cli_save(const char *path, bool force, const cli_product *kind, const void *what)
{
    save_request request = {.path = path, .force = force, .patient = true};
    if (!force && save_look(&request) == SAVE_REPLACES && !is_empty_or_marked(path, kind->mark))
        return cli_fail("%s: cannot write: it is no %s of smview's; --force replaces it", path,
                        kind->noun);
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    if (!out)
        return cli_fail_memory();
    bool whole = kind->put(out, what) && !ferror(out);
    whole &= fclose(out) == 0 && bytes;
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
