#include "cli/commands/fields.h"

#include <inttypes.h>
#include <string.h>

#include "output/svg/diagram.h"
#include "output/text.h"
#include "tui/term/palette.h"

enum { EXACT_IN_JSON = 53, BITS_SHOWN = 32 };

static unsigned bit_of(const smv_map *map, uint32_t bit)
{
    return smv_map_byte(map, bit / 8) >> bit % 8 & 1U;
}

static void put_hex(printer *out, const smv_map *map, const smv_field *field)
{
    bool started = false;
    print_text(out, "0x");
    for (uint32_t digit = (field->width + 3) / 4; digit--;) {
        unsigned value = 0;
        for (uint32_t i = 4 * digit; i < 4 * digit + 4 && i < field->width; i++)
            value |= bit_of(map, field->bit + i) << i % 4;
        started |= value || digit == 0;
        if (started)
            print_hex_digit(out, value);
    }
}

/* The field whose description a leaf shows: the last part of a number shows that of the whole. */
static uint32_t described_by(const smv_map *map, uint32_t leaf)
{
    const smv_field *field = smv_map_field(map, leaf);
    if (field->parent == SMV_NONE)
        return leaf;
    const smv_field *parent = smv_map_field(map, field->parent);
    bool is_last_part = parent->compound && parent->end == leaf + 1;
    return is_last_part ? field->parent : leaf;
}

void fields_begin_json(json_writer *json)
{
    json_begin_object(json, NULL);
    json_begin_array(json, "fields");
}

void fields_put_json(json_writer *json, const smv_map *map, uint64_t first_bit)
{
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        if (!field->leaf)
            continue;
        char path[SMV_PATH_TEXT];
        json_break(json, 1);
        json_begin_object(json, NULL);
        json_put_string(json, "path", smv_map_field_path(map, i, path));
        json_put_unsigned(json, "bit", first_bit + field->bit);
        json_put_unsigned(json, "width", field->width);
        if (field->width > EXACT_IN_JSON) {
            put_hex(json_begin_string(json, "value"), map, field);
            json_end_string(json);
        } else {
            json_put_unsigned(json, "value", field->value);
        }
        smv_description words;
        smv_map_describe(map, described_by(map, i), &words);
        json_put_string(json, "text", words.explanation);
        json_end_object(json);
    }
}

void fields_end_json(json_writer *json, const smv_error *error)
{
    if (error) {
        json_break(json, 1);
        json_put_string(json, "error", error->message);
    }
    json_end_object(json);
    json_finish(json);
}

static void put_bits(const smv_map *map, const smv_field *field, size_t column)
{
    char bits[BITS_SHOWN + sizeof "…"] = "";
    for (uint32_t i = 0; i < field->width && i < BITS_SHOWN; i++)
        bits[i] = bit_of(map, field->bit + i) ? '1' : '0';
    if (field->width > BITS_SHOWN)
        memcpy(bits + BITS_SHOWN - 1, "…", sizeof "…");
    text_put_padded(stdout, bits, column);
}

void fields_put_table(const smv_map *map)
{
    static const char bits_heading[] = "bits (first on the left)";
    char path[SMV_PATH_TEXT];
    size_t path_column = strlen("path");
    size_t bits_column = strlen(bits_heading);
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        size_t length = strlen(smv_map_field_path(map, i, path));
        if (field->leaf && length > path_column)
            path_column = length;
        if (field->leaf && field->width > bits_column)
            bits_column = field->width < BITS_SHOWN ? field->width : BITS_SHOWN;
    }
    printf("%6s %5s  %-*s  %-*s  meaning\n", "bit", "width", (int)path_column, "path",
           (int)bits_column, bits_heading);
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        if (!field->leaf)
            continue;
        smv_description words;
        smv_map_describe(map, described_by(map, i), &words);
        printf("%6" PRIu32 " %5" PRIu32 "  %-*s  ", field->bit, field->width, (int)path_column,
               smv_map_field_path(map, i, path));
        put_bits(map, field, bits_column + 2);
        text_put(stdout, words.summary);
        putchar('\n');
    }
}

cli_exit fields_put_svg(const char *path, smv_file *file, uint32_t first, uint32_t count,
                        const char *title, const char *subtitle)
{
    diagram_request request = {file, first, count, title, subtitle, {0}};
    for (unsigned group = 0; group < SMV_GROUP_COUNT; group++)
        request.colours[group] = palette_rgb(palette_of(INK_GROUP + group, true).fore);
    smv_error error;
    return diagram_put(stdout, &request, &error) == SMV_OK
               ? CLI_SUCCESS
               : cli_fail("%s: %.200s: %s", cli_path_name(path), title, error.message);
}
