/* smview fields: every field of one map, with its bits. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "smview/find.h"
#include "text/json.h"
#include "text/text.h"
#include "text/words.h"

enum { EXACT_IN_JSON = 53, BITS_SHOWN = 32, PATH_COLUMN = 36 };

static unsigned bit_of(const smv_map *map, uint32_t bit)
{
    return smv_map_byte(map, bit / 8) >> bit % 8 & 1U;
}

static void put_hex(const smv_map *map, const smv_field *field)
{
    bool started = false;
    fputs("0x", stdout);
    for (uint32_t digit = (field->width + 3) / 4; digit--;) {
        unsigned value = 0;
        for (uint32_t i = 4 * digit; i < 4 * digit + 4 && i < field->width; i++)
            value |= bit_of(map, field->bit + i) << i % 4;
        started |= value || digit == 0;
        if (started)
            putchar("0123456789abcdef"[value]);
    }
}

static void put_json_field(const smv_map *map, const smv_field *field, const char *path,
                           const smv_description *words)
{
    printf("\n {\"path\": \"%s\", \"bit\": %" PRIu32 ", \"width\": %" PRIu32 ", \"value\": ", path,
           field->bit, field->width);
    if (field->width > EXACT_IN_JSON) {
        putchar('"');
        put_hex(map, field);
        putchar('"');
    } else {
        printf("%" PRIu64, field->value);
    }
    fputs(", \"text\": ", stdout);
    jsonout_string(stdout, words->explanation);
    putchar('}');
}

static void put_text_field(const smv_map *map, const smv_field *field, const char *path,
                           const smv_description *words)
{
    char bits[BITS_SHOWN + sizeof "…"];
    phrase shown = PHRASE(bits);
    for (uint32_t i = 0; i < field->width && i < BITS_SHOWN; i++)
        phrase_add(&shown, "%s",
                   i + 1 == BITS_SHOWN && field->width > BITS_SHOWN ? "…"
                   : bit_of(map, field->bit + i)                    ? "1"
                                                                    : "0");
    printf("%6" PRIu32 " %5" PRIu32 "  %-*s ", field->bit, field->width, PATH_COLUMN, path);
    text_put_padded(stdout, bits, BITS_SHOWN + 2);
    text_put(stdout, words->summary);
}

/* The last part of a number that is written in parts says what the whole means. */
static uint32_t teller_of(const smv_map *map, uint32_t leaf)
{
    const smv_field *field = smv_map_field(map, leaf);
    if (field->parent == SMV_NONE)
        return leaf;
    const smv_field *parent = smv_map_field(map, field->parent);
    bool stands_for_it = parent->compound && parent->end == leaf + 1;
    return stands_for_it ? field->parent : leaf;
}

static void put_fields(const smv_map *map, bool json)
{
    if (json)
        fputs("{\"fields\": [", stdout);
    else
        printf("%6s %5s  %-*s %-*s  meaning\n", "bit", "width", PATH_COLUMN, "path", BITS_SHOWN,
               "bits (first on the left)");
    bool first = true;
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        if (!field->leaf)
            continue;
        char path[SMV_PATH_TEXT];
        smv_description words;
        smv_map_field_path(map, i, path);
        smv_map_describe(map, teller_of(map, i), &words);
        if (json) {
            fputs(first ? "" : ",", stdout);
            put_json_field(map, field, path, &words);
        } else {
            put_text_field(map, field, path, &words);
            putchar('\n');
        }
        first = false;
    }
    if (json && smv_map_error(map)) {
        fputs("],\n \"error\": ", stdout);
        jsonout_string(stdout, smv_map_error(map)->message);
        puts("}");
    } else if (json) {
        puts("]}");
    }
}

static cli_exit show(const cli_input *input, uint32_t function, bool json)
{
    if (!smv_function_has_map(input->file, function)) {
        if (json)
            puts("{\"fields\": []}");
        cli_complain("%s: %s has no map", cli_path_name(input->path),
                     words_function(input->file, function, false));
        return CLI_NO;
    }
    smv_map *map = smv_map_new();
    if (!map)
        return cli_complain("out of memory");
    cli_exit result = CLI_SUCCESS;
    smv_map_read(map, input->file, function, SMV_READ_FIELDS);
    put_fields(map, json);
    if (smv_map_error(map))
        result = cli_report_function(input->path, input->file, function, smv_map_error(map));
    smv_map_free(map);
    return result;
}

static cli_exit list_namesakes(const cli_input *input, const char *wanted, smv_matches matches)
{
    cli_complain("%s: '%s' names %" PRIu32 " functions; give one of these instead:",
                 cli_path_name(input->path), wanted, matches.count);
    for (uint32_t i = 0; i < matches.count; i++) {
        uint32_t function = matches.functions[i];
        const char *member = smv_function_part(input->file, function)->member;
        uint64_t address;
        if (smv_function_address(input->file, function, &address))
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
    return CLI_FAILED;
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
        result = show(&input, 0, options->json);
    else if (options->operand_count == 1)
        result = cli_complain("fields needs a FUNCTION after the file; 'smview dump' lists them");
    else if (smv_find_functions(input.file, options->operands[1], &matches, &error) != SMV_OK)
        result = cli_report(input.path, &error);
    else if (matches.count > 1)
        result = list_namesakes(&input, options->operands[1], matches);
    else
        result = show(&input, matches.functions[0], options->json);
    free(matches.functions);
    cli_close(&input);
    return result;
}
