/* smview explain: a packed value that is given on the command line, field by field. */
#include "smview/explain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/commands/fields.h"
#include "cli/commands/properties.h"
#include "cli/interactive.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/find.h"

enum { CHARACTER = 8, WORD = 32, CONTEXT = 36 };

typedef struct {
    const smv_value_kind *kind;
    const char *place; /* what messages call the input */
    smv_file *file;
    smv_map *map;
    uint32_t first, end; /* the functions to show */
} explanation;

static const smv_value_kind *kind_named(const char *name)
{
    const smv_value_kind *kind;
    for (uint32_t i = 0; (kind = smv_value_kind_at(i)); i++)
        if (strcasecmp(name, kind->name) == 0)
            break;
    return kind;
}

static cli_exit list_kinds(const cli_options *options)
{
    cli_exit result =
        options->operand_count
            ? cli_fail("'%s' is not a kind of value; these are:", options->operands[0])
            : cli_fail("usage: smview explain KIND VALUE, with - for standard input:");
    const smv_value_kind *kind;
    for (uint32_t i = 0; (kind = smv_value_kind_at(i)); i++)
        fprintf(stderr, "  %-10s %-6s  %s\n", kind->name, kind->operand, kind->purpose);
    return result;
}

/* Hex that was pasted without quotes arrives as many operands. Free `*text` in any case. */
static cli_exit join(char **words, int count, char **text, size_t *size)
{
    FILE *stream = open_memstream(text, size);
    for (int i = 0; stream && i < count; i++)
        fprintf(stream, "%s%s", i ? " " : "", words[i]);
    return stream && fclose(stream) == 0 ? CLI_SUCCESS : cli_fail_memory();
}

/* Shows the text around a fault, with a mark under it. */
static void point_at(char *text, size_t offset)
{
    size_t start = offset;
    while (start && offset - start < CONTEXT && !strchr("\r\n", text[start - 1]))
        start--;
    size_t length = strcspn(text + offset, "\r\n");
    text[offset + (length < CONTEXT ? length : CONTEXT)] = '\0';
    for (char *tab = text + start; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    fputs("  ", stderr);
    text_put(stderr, text + start);
    text[offset] = '\0';
    fprintf(stderr, "\n  %*s^\n", (int)text_width(text + start), "");
}

static cli_exit open_value(explanation *e, const cli_options *options)
{
    const char *operand = options->operands[1];
    bool read = e->kind->from_file || (options->operand_count == 2 && strcmp(operand, "-") == 0);
    e->place = read ? cli_path_name(operand) : e->kind->name;
    size_t size = 0;
    char *input = NULL;
    cli_exit result = read ? cli_read_all(operand, SMV_MAX_VALUE, &input, &size)
                           : join(options->operands + 1, options->operand_count - 1, &input, &size);
    if (result != CLI_SUCCESS) {
        free(input);
        return result;
    }
    smv_options open = options->open;
    open.raw = options->has_stack_pointers;
    smv_error error;
    e->file = smv_explain(e->kind->name, input, size, &open, &error);
    if (!e->file) {
        result = cli_fail("%s: %s", e->place, error.message);
        if (*error.path && input && *input)
            point_at(input, error.bit / 8);
    }
    free(input);
    return result;
}

/* For a value of characters: a line for each part of it. */
static void put_parts(const smv_map *map)
{
    enum { TEXT_COLUMN = 20, LABEL_COLUMN = 15 };
    printf("%4s  %-*s %-*s meaning\n", "at", TEXT_COLUMN, "text", LABEL_COLUMN, "part");
    for (uint32_t i = 0; i < smv_map_field_count(map); i = smv_map_field(map, i)->end) {
        const smv_field *part = smv_map_field(map, i);
        if (!part->width)
            continue;
        const smv_field *last = smv_map_field(map, part->end - 1);
        bool separated =
            last->group == SMV_GROUP_PADDING && last->bit > part->bit && last->width == CHARACTER;
        char text[64];
        strbuf characters = STRBUF(text);
        for (uint32_t at = 0; at < part->width / CHARACTER - separated; at++)
            strbuf_add(&characters, "%c", smv_map_byte(map, part->bit / CHARACTER + at));
        smv_description words;
        smv_map_describe(map, i, &words);
        printf("%4" PRIu32 "  ", part->bit / CHARACTER + 1);
        text_put_padded(stdout, text, TEXT_COLUMN);
        printf(" %-*s ", LABEL_COLUMN, words.label);
        text_put(stdout, words.summary);
        putchar('\n');
    }
}

/* For a value of words: the whole tree. */
static void put_tree(const smv_map *map, bool heading)
{
    enum { LABEL_COLUMN = 26, VALUE_COLUMN = 17 };
    if (heading)
        printf("%6s %8s  %-*s %-*s meaning\n", "word", "bit", LABEL_COLUMN, "field", VALUE_COLUMN,
               "hex");
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        const smv_field *field = smv_map_field(map, i);
        int indent = 0;
        for (uint32_t above = field->parent; above != SMV_NONE;
             above = smv_map_field(map, above)->parent)
            indent += 2;
        char hex[VALUE_COLUMN + sizeof "…"] = "";
        if (field->leaf)
            snprintf(hex, sizeof hex, "%s%0*" PRIx64, field->width > 64 ? "…" : "",
                     field->width > 64 ? 16 : (int)field->width / 4, field->value);
        smv_description words;
        smv_map_describe(map, i, &words);
        uint64_t bit = smv_map_byte_address(map, 0) * 8 + field->bit;
        printf("%6" PRIu64 " %8" PRIu64 "  %*s%-*s ", bit / WORD, bit, indent, "",
               LABEL_COLUMN - indent, words.label);
        text_put_padded(stdout, hex, VALUE_COLUMN + 1);
        text_put(stdout, words.summary);
        putchar('\n');
    }
}

static void put_text_function(const explanation *e, uint32_t function)
{
    if (e->kind->unit == WORD)
        put_tree(e->map, function == e->first);
    else if (e->kind->unit == CHARACTER)
        put_parts(e->map);
    else
        fields_put_table(e->map);
    const smv_meaning *meaning = smv_map_meaning(e->map);
    printer out = PRINTER(stdout);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        print_text(&out, row ? "" : "\n");
        words_print_row(&out, smv_function_part(e->file, function)->target.arch, meaning, row);
        print_char(&out, '\n');
    }
    printer_flush(&out);
}

static void put_text(const explanation *e)
{
    for (uint32_t i = e->first; i < e->end && !smv_map_error(e->map); i++) {
        smv_map_read(e->map, e->file, i, SMV_READ_FIELDS);
        put_text_function(e, i);
    }
    properties_put_text(e->file);
}

static void put_json(const explanation *e)
{
    printer out = PRINTER(stdout);
    json_writer json = json_start(&out);
    fields_begin_json(&json);
    for (uint32_t i = e->first; i < e->end && !smv_map_error(e->map); i++) {
        smv_map_read(e->map, e->file, i, SMV_READ_FIELDS);
        fields_put_json(&json, e->map, smv_map_byte_address(e->map, 0) * 8);
    }
    json_end_array(&json);
    properties_put_json(&json, e->file);
    fields_end_json(&json, smv_map_error(e->map));
}

static cli_exit print(const explanation *e, bool json)
{
    (json ? put_json : put_text)(e);
    return smv_map_error(e->map) ? cli_fail_file(e->place, smv_map_error(e->map)) : CLI_SUCCESS;
}

static cli_exit browse(const explanation *e)
{
    browser_options wanted = {.path = e->place, .fields_only = !e->kind->takes_target};
    browser *b = browser_new(e->file, &wanted);
    char headline[256];
    strbuf words = STRBUF(headline);
    properties_add_headline(&words, e->file);
    if (b && e->first)
        browser_show(b, e->first, (choice){0});
    if (b)
        browser_notice(b, INK_PLAIN, "%s", headline);
    return cli_run_screen(browser_screen(b));
}

static cli_exit draw(const explanation *e)
{
    char title[160];
    strbuf words = STRBUF(title);
    strbuf_add(&words, "%s", smv_part_at(e->file, 0)->title);
    if (e->kind->unit != CHARACTER && e->end - e->first == 1)
        strbuf_add(&words, " %s", smv_function_label(e->file, e->first));
    char subtitle[256];
    words = STRBUF(subtitle);
    properties_add_headline(&words, e->file);
    return fields_put_svg(e->place, e->file, e->first, e->end - e->first, title, subtitle);
}

static cli_exit choose_function(explanation *e, const char *wanted)
{
    e->end = smv_function_count(e->file);
    if (!wanted)
        return CLI_SUCCESS;
    smv_matches matches = {0};
    smv_error error;
    cli_exit result = CLI_SUCCESS;
    if (smv_find_functions(e->file, wanted, &matches, &error) != SMV_OK)
        result = cli_fail_file(e->place, &error);
    else if (matches.count > 1)
        result = cli_fail("%s: '%s' names %" PRIu32 " functions; give #%" PRIu32 " for the first",
                          e->place, wanted, matches.count, matches.functions[0]);
    else
        e->end = (e->first = matches.functions[0]) + 1;
    free(matches.functions);
    return result;
}

static cli_exit show(explanation *e, const cli_options *options)
{
    cli_exit result = choose_function(e, options->function);
    if (result != CLI_SUCCESS)
        return result;
    if (options->svg)
        return draw(e);
    if (cli_is_interactive(options))
        return browse(e);
    e->map = smv_map_new();
    return e->map ? print(e, options->json) : cli_fail_memory();
}

cli_exit cli_explain(const cli_options *options)
{
    explanation e = {.kind = options->operand_count ? kind_named(options->operands[0]) : NULL};
    if (!e.kind)
        return list_kinds(options);
    if (options->operand_count < 2 || (e.kind->from_file && options->operand_count > 2))
        return cli_fail("usage: smview explain %s %s, with - for standard input", e.kind->name,
                        e.kind->operand);
    if (!e.kind->takes_target && (options->has_target || options->has_stack_pointers ||
                                  options->open.raw || options->open.raw_format))
        return cli_fail("explain %s takes none of --raw, --target, --stack-pointers, --data-layout "
                        "and --format",
                        e.kind->name);
    cli_exit result = open_value(&e, options);
    if (result == CLI_SUCCESS)
        result = show(&e, options);
    smv_map_free(e.map);
    smv_close(e.file);
    return result;
}
