/* smview build SPEC.json -o FILE */
#include "smview/build.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "text/save.h"

static cli_exit check_output(const char *output, const char *spec)
{
    struct stat target, source;
    if (!output)
        return cli_complain("build needs -o FILE");
    if (strcmp(output, "-") == 0)
        return cli_complain("build writes a file, not standard output: give -o a name");
    if (stat(output, &target) != 0)
        return CLI_SUCCESS;
    if (!S_ISREG(target.st_mode))
        return cli_complain("%s: is not a regular file, so it is not replaced", output);
    if ((strcmp(spec, "-") == 0 ? fstat(STDIN_FILENO, &source) : stat(spec, &source)) == 0 &&
        source.st_dev == target.st_dev && source.st_ino == target.st_ino)
        return cli_complain("%s: is the spec itself; choose another output", output);
    return CLI_SUCCESS;
}

cli_exit cli_build(const cli_options *options)
{
    const char *path = options->operands[0];
    if (check_output(options->output, path) != CLI_SUCCESS)
        return CLI_FAILED;
    size_t size;
    char *spec = cli_read_all(path, SMV_MAX_SPEC, &size);
    if (!spec)
        return CLI_FAILED;
    smv_built built;
    smv_error error;
    smv_status status = smv_build(spec, size, &built, &error);
    free(spec);
    if (status != SMV_OK)
        return cli_report(path, &error);

    cli_exit result = CLI_SUCCESS;
    if (!save_file(options->output, built.bytes, built.size))
        result = cli_complain("%s: cannot write: %s", options->output, strerror(errno));
    free(built.bytes);
    if (result == CLI_SUCCESS && options->json)
        printf("{\"arch\": \"%s\", \"functions\": %" PRIu32 ", \"safepoints\": %" PRIu64
               ", \"map_bytes\": %" PRIu64 ", \"file_bytes\": %zu}\n",
               smv_arch_name(built.arch), built.function_count, built.row_count, built.map_bytes,
               built.size);
    return result;
}
