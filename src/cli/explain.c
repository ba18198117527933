/* smview explain: a packed value that is given on the command line, field by field. */
#include "smview/explain.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cli/fields.h"
#include "cli/interactive.h"
#include "text/json.h"
#include "text/text.h"
#include "text/words.h"

enum { CHARACTER = 8, WORD = 32, CONTEXT = 36 };

typedef struct {
    const smv_value_kind *kind;
    const char *place; /* what messages call the input */
    smv_file *file;
    smv_map *map;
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
    if (options->operand_count)
        cli_complain("'%s' is not a kind of value; these are:", options->operands[0]);
    else
        cli_complain("usage: smview explain KIND VALUE, with - for standard input:");
    const smv_value_kind *kind;
    for (uint32_t i = 0; (kind = smv_value_kind_at(i)); i++)
        fprintf(stderr, "  %-10s %-6s  %s\n", kind->name, kind->operand, kind->purpose);
    return CLI_FAILED;
}

/* Hex that was pasted without quotes arrives as many operands. NULL after complaining. */
static char *joined(char **words, int count, size_t *size)
{
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    for (int i = 0; stream && i < count; i++)
        fprintf(stream, "%s%s", i ? " " : "", words[i]);
    if (stream && fclose(stream) == 0)
        return text;
    free(text);
    cli_complain("out of memory");
    return NULL;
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
    size_t size;
    char *input = read ? cli_read_all(operand, SMV_MAX_VALUE, &size)
                       : joined(options->operands + 1, options->operand_count - 1, &size);
    if (!input)
        return CLI_FAILED;
    smv_options open = options->open;
    open.raw = options->has_stack_pointers;
    smv_error error;
    e->file = smv_explain(e->kind->name, input, size, &open, &error);
    if (!e->file) {
        cli_report(e->place, &error);
        if (*error.path && *input)
            point_at(input, error.bit / 8);
    }
    free(input);
    return e->file ? CLI_SUCCESS : CLI_FAILED;
}

static void add_finding(phrase *words, const smv_finding *finding)
{
    if (finding->form == SMV_FINDING_NUMBER)
        phrase_add(words, "%s: %" PRId64, finding->label, finding->number);
    else
        phrase_add(words, "%s: %s", finding->label,
                   finding->text     ? finding->text
                   : finding->number ? "yes"
                                     : "no");
}

static void put_findings(const smv_file *file)
{
    uint32_t count;
    const smv_finding *findings = smv_findings(file, &count);
    putchar('\n');
    for (const smv_finding *each = findings; each < findings + count; each++) {
        char line[512];
        phrase words = PHRASE(line);
        if (each->form == SMV_FINDING_ITEM && each[-1].form == SMV_FINDING_LIST)
            printf("%s:\n", each[-1].label);
        if (each->form == SMV_FINDING_LIST)
            continue;
        if (each->form == SMV_FINDING_ITEM)
            phrase_add(&words, "  %s", each->text);
        else
            add_finding(&words, each);
        text_put(stdout, line);
        putchar('\n');
    }
}

static void put_json_findings(const smv_file *file)
{
    uint32_t count;
    const smv_finding *findings = smv_findings(file, &count);
    for (const smv_finding *each = findings; each < findings + count; each++) {
        if (each->form == SMV_FINDING_ITEM)
            fputs(each[-1].form == SMV_FINDING_ITEM ? ",\n  " : "\n  ", stdout);
        else
            printf(",\n \"%s\": ", each->key);
        if (each->text)
            jsonout_string(stdout, each->text);
        else if (each->form == SMV_FINDING_NUMBER)
            printf("%" PRId64, each->number);
        else
            fputs(each->form == SMV_FINDING_LIST ? "[" : each->number ? "true" : "false", stdout);
        bool in_list = each->form == SMV_FINDING_LIST || each->form == SMV_FINDING_ITEM;
        if (in_list && (each + 1 == findings + count || each[1].form != SMV_FINDING_ITEM))
            putchar(']');
    }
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
        phrase characters = PHRASE(text);
        for (uint32_t at = 0; at < part->width / CHARACTER - separated; at++)
            phrase_add(&characters, "%c", smv_map_byte(map, part->bit / CHARACTER + at));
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

static void put_text(const explanation *e, uint32_t function)
{
    if (e->kind->unit == WORD)
        put_tree(e->map, function == 0);
    else if (e->kind->unit == CHARACTER)
        put_parts(e->map);
    else
        fields_put_table(e->map);
    const smv_meaning *meaning = smv_map_meaning(e->map);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        fputs(row ? "" : "\n", stdout);
        words_put_row(stdout, smv_function_part(e->file, function)->target.arch, meaning, row);
        putchar('\n');
    }
}

static cli_exit print(const explanation *e, bool json)
{
    if (json)
        fputs("{\"fields\": [", stdout);
    bool any = false;
    for (uint32_t i = 0; i < smv_function_count(e->file) && !smv_map_error(e->map); i++) {
        smv_map_read(e->map, e->file, i, SMV_READ_FIELDS);
        if (json)
            fields_put_json(e->map, smv_map_byte_address(e->map, 0) * 8, &any);
        else
            put_text(e, i);
    }
    if (json) {
        putchar(']');
        put_json_findings(e->file);
        fields_end_json(smv_map_error(e->map));
    } else {
        put_findings(e->file);
    }
    return smv_map_error(e->map) ? cli_report(e->place, smv_map_error(e->map)) : CLI_SUCCESS;
}

/* Those before the first list, on one line. */
static void add_headline(phrase *words, const smv_file *file)
{
    uint32_t count;
    const smv_finding *findings = smv_findings(file, &count);
    for (uint32_t i = 0; i < count && findings[i].form != SMV_FINDING_LIST; i++) {
        phrase_add(words, "%s", i ? " · " : "");
        add_finding(words, &findings[i]);
    }
}

static cli_exit browse(const explanation *e)
{
    browser_options wanted = {.path = e->place, .fields_only = !e->kind->takes_target};
    browser *b = browser_new(e->file, &wanted);
    char headline[256];
    phrase words = PHRASE(headline);
    add_headline(&words, e->file);
    if (b)
        browser_notice(b, INK_PLAIN, "%s", headline);
    return cli_run_screen(browser_screen(b));
}

static cli_exit draw(const explanation *e)
{
    char title[160];
    phrase words = PHRASE(title);
    phrase_add(&words, "%s", smv_part_at(e->file, 0)->title);
    if (e->kind->unit == 1)
        phrase_add(&words, " %s", smv_function_label(e->file, 0));
    char subtitle[256];
    words = PHRASE(subtitle);
    add_headline(&words, e->file);
    return fields_put_svg(e->place, e->file, 0, smv_function_count(e->file), title, subtitle);
}

cli_exit cli_explain(const cli_options *options)
{
    explanation e = {.kind = options->operand_count ? kind_named(options->operands[0]) : NULL};
    if (!e.kind)
        return list_kinds(options);
    if (options->operand_count < 2 || (e.kind->from_file && options->operand_count > 2))
        return cli_complain("usage: smview explain %s %s, with - for standard input", e.kind->name,
                            e.kind->operand);
    if (!e.kind->takes_target &&
        (options->has_target || options->has_stack_pointers || options->open.raw))
        return cli_complain(
            "explain %s takes none of --raw, --target, --stack-pointers and --data-layout",
            e.kind->name);
    cli_exit result = open_value(&e, options);
    if (result != CLI_SUCCESS)
        return result;
    if (options->svg)
        result = draw(&e);
    else if (cli_is_interactive(options))
        result = browse(&e);
    else
        result = (e.map = smv_map_new()) ? print(&e, options->json) : cli_complain("out of memory");
    smv_map_free(e.map);
    smv_close(e.file);
    return result;
}
