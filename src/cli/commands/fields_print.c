#include "cli/commands/fields.h"

#include <inttypes.h>
#include <string.h>

#include "output/json.h"
#include "output/svg/diagram.h"
#include "output/text.h"
#include "tui/term/palette.h"

enum { EXACT_IN_JSON = 53, BITS_SHOWN = 32 };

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

void fields_put_json(const smv_map *map, uint64_t first_bit, bool *any)
{
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        if (!field->leaf)
            continue;
        char path[SMV_PATH_TEXT];
        printf("%s\n {\"path\": \"%s\", \"bit\": %" PRIu64 ", \"width\": %" PRIu32 ", \"value\": ",
               *any ? "," : "", smv_map_field_path(map, i, path), first_bit + field->bit,
               field->width);
        *any = true;
        if (field->width > EXACT_IN_JSON) {
            putchar('"');
            put_hex(map, field);
            putchar('"');
        } else {
            printf("%" PRIu64, field->value);
        }
        smv_description words;
        smv_map_describe(map, teller_of(map, i), &words);
        fputs(", \"text\": ", stdout);
        jsonout_string(stdout, words.explanation);
        putchar('}');
    }
}

void fields_end_json(const smv_error *error)
{
    if (error) {
        fputs(",\n \"error\": ", stdout);
        jsonout_string(stdout, error->message);
    }
    puts("}");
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
        smv_map_describe(map, teller_of(map, i), &words);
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
        request.colours[group] = palette_rgb(palette_index(INK_GROUP + group, true));
    smv_error error;
    return diagram_put(stdout, &request, &error) == SMV_OK
               ? CLI_SUCCESS
               : cli_complain("%s: %.200s: %s", cli_path_name(path), title, error.message);
}
