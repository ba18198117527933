/* smview build SPEC.json -o FILE */
#include "smview/build.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "output/json.h"
#include "output/save.h"

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static cli_exit refuse(const save_request *output, bool force_helps)
{
    return cli_fail("%s: cannot write: %s%s", output->path, output->said,
                    force_helps ? "; --force writes it all the same" : "");
}

static cli_exit check_output(save_request *output, const char *spec, bool json)
{
    struct stat target, other;
    if (!output->path)
        return cli_fail("build needs -o FILE");
    if (strcmp(output->path, "-") == 0)
        return cli_fail("build writes a file, not standard output: give -o a name, "
                        "such as /dev/stdout");
    if (stat(output->path, &target) == 0 && (S_ISREG(target.st_mode) || S_ISFIFO(target.st_mode))) {
        if ((strcmp(spec, "-") == 0 ? fstat(STDIN_FILENO, &other) : stat(spec, &other)) == 0 &&
            is_same(&other, &target))
            return cli_fail("%s: is the spec itself; choose another output", output->path);
        if (json && fstat(STDOUT_FILENO, &other) == 0 && is_same(&other, &target))
            return cli_fail("%s: is where --json prints; choose another output", output->path);
    }
    save_outlook outlook = save_look(output);
    if (outlook == SAVE_REFUSED || (outlook == SAVE_RISKY && !output->force))
        return refuse(output, outlook == SAVE_RISKY);
    return CLI_SUCCESS;
}

static void put_json(const smv_built *built)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    json_begin_object(&json, NULL);
    json_put_string(&json, "arch", smv_arch_name(built->arch));
    json_put_unsigned(&json, "functions", built->function_count);
    json_put_unsigned(&json, "safepoints", built->row_count);
    json_put_unsigned(&json, "map_bytes", built->map_bytes);
    json_put_unsigned(&json, "file_bytes", built->size);
    json_end_object(&json);
    json_finish(&json);
}

cli_exit cli_build(const cli_options *options)
{
    const char *path = options->operands[0];
    save_request output = {.path = options->output, .force = options->force, .patient = true};
    if (check_output(&output, path, options->json) != CLI_SUCCESS)
        return CLI_FAILED;
    size_t size;
    char *spec;
    if (cli_read_all(path, SMV_MAX_SPEC, &spec, &size) != CLI_SUCCESS)
        return CLI_FAILED;
    smv_built built;
    smv_error error;
    smv_status status = smv_build(spec, size, &built, &error);
    free(spec);
    if (status != SMV_OK)
        return cli_fail_file(path, &error);

    cli_exit result = CLI_SUCCESS;
    if (!save_file(&output, built.bytes, built.size))
        result = refuse(&output, false);
    else if (*output.said)
        cli_note("%s: %s", output.path, output.said);
    free(built.bytes);
    if (result == CLI_SUCCESS && options->json)
        put_json(&built);
    return result;
}
