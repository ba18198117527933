/* smview fields: every field of one map, with its bits. */
#include "cli/commands/fields.h"

#include "output/words.h"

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

cli_exit cli_fields(const cli_options *options)
{
    cli_input input;
    cli_exit result = cli_open(&input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    uint32_t function = 0;
    if (options->operand_count > 1)
        result = cli_find_function(&input, options->operands[1], &function);
    else if (smv_function_count(input.file) != 1)
        result = cli_fail("fields needs a FUNCTION after the file; 'smview dump' lists them");
    if (result == CLI_SUCCESS)
        result = show(&input, function, options);
    return cli_close(&input, result);
}
