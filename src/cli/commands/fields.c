/* smview fields: every field of one map, with its bits. */
#include "cli/commands/fields.h"

#include <inttypes.h>
#include <stdlib.h>

#include "output/text.h"
#include "output/words.h"
#include "smview/find.h"

static cli_exit draw(const cli_input *input, uint32_t function)
{
    char subtitle[160];
    strbuf words = STRBUF(subtitle);
    words_part(&words, smv_function_part(input->file, function));
    return fields_put_svg(input->path, input->file, function, 1,
                          words_function(input->file, function, false), subtitle);
}

/* `map` is NULL for a function without one. */
static void put_json(const smv_map *map)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    fields_begin_json(&json);
    if (map)
        fields_put_json(&json, map, 0);
    json_end_array(&json);
    fields_end_json(&json, map ? smv_map_error(map) : NULL);
}

static cli_exit show(const cli_input *input, uint32_t function, const cli_options *options)
{
    if (!smv_function_has_map(input->file, function)) {
        if (options->json)
            put_json(NULL);
        cli_note("%s: %s has no map", cli_path_name(input->path),
                 words_function(input->file, function, false));
        return CLI_NO;
    }
    if (options->svg)
        return draw(input, function);
    smv_map *map = smv_map_new();
    if (!map)
        return cli_fail_memory();
    cli_exit result = CLI_SUCCESS;
    smv_map_read(map, input->file, function, SMV_READ_FIELDS);
    if (options->json)
        put_json(map);
    else
        fields_put_table(map);
    if (smv_map_error(map))
        result = cli_fail_function(input->path, input->file, function, smv_map_error(map));
    smv_map_free(map);
    return result;
}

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

cli_exit cli_fields(const cli_options *options)
{
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    smv_matches matches = {0};
    smv_error error;
    if (options->operand_count == 1 && smv_function_count(input.file) == 1)
        result = show(&input, 0, options);
    else if (options->operand_count == 1)
        result = cli_fail("fields needs a FUNCTION after the file; 'smview dump' lists them");
    else if (smv_find_functions(input.file, options->operands[1], &matches, &error) != SMV_OK)
        result = cli_fail_file(input.path, &error);
    else if (matches.count > 1)
        result = list_namesakes(&input, options->operands[1], matches);
    else
        result = show(&input, matches.functions[0], options);
    free(matches.functions);
    return cli_close(&input, result);
}
