/* smview dump: functions and their safepoints. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "smview/find.h"
#include "text/json.h"
#include "text/text.h"
#include "text/words.h"

typedef struct {
    const cli_options *options;
    cli_input input;
    smv_file *file;
    smv_map *map;
} dump;

static void put_overview_line(void *context, const char *name, const char *value)
{
    (void)context;
    printf("  %-13s ", name);
    text_put(stdout, value);
    putchar('\n');
}

static void put_text_head(const dump *d)
{
    text_put(stdout, cli_path_name(d->input.path));
    for (uint32_t i = 0; i < smv_part_count(d->file); i++) {
        putchar('\n');
        words_overview(smv_part_at(d->file, i), put_overview_line, NULL);
    }
}

static void put_text_field(const char *name, const char *value)
{
    if (!value || !*value)
        return;
    printf("  %s ", name);
    text_put(stdout, value);
    putchar('\n');
}

static void put_text_frame(smv_arch arch, const smv_meaning *meaning)
{
    printf("  frame %" PRIu32 " bytes", meaning->frame.size);
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        char slot[WORDS_LOCATION];
        printf("%s %s %s", i ? "," : "; saved", smv_register_name(arch, meaning->saved[i].reg),
               words_location(arch, &meaning->frame, meaning->saved[i].slot, slot));
    }
    putchar('\n');
}

static void put_text_function(const dump *d, uint32_t function, const smv_error *error)
{
    const smv_part *part = smv_function_part(d->file, function);
    const smv_meaning *meaning = smv_map_meaning(d->map);
    const char *name = smv_function_name(d->file, function);
    putchar('\n');
    text_put(stdout, words_function(d->file, function, false));
    uint64_t address;
    if (smv_function_address(d->file, function, &address))
        printf("  at 0x%" PRIx64, address);
    uint64_t size = smv_function_recorded_size(d->file, function);
    if (size)
        printf("  %" PRIu64 " byte%s", size, plural(size));
    putchar('\n');

    char path[2 * SMV_MAX_NAME];
    phrase words = PHRASE(path);
    words_path(&words, d->file, function);
    put_text_field("symbol", name == smv_function_label(d->file, function) ? NULL : name);
    put_text_field("member", part->member);
    put_text_field("source", path);
    if (meaning->has_frame)
        put_text_frame(part->target.arch, meaning);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        fputs("  ", stdout);
        words_put_row(stdout, part->target.arch, meaning, row);
        putchar('\n');
    }
    if (error)
        put_text_field("damaged:", error->message);
    else if (meaning->row_count == 0)
        puts(meaning->has_frame ? "  no safepoints" : "  no map");
}

static void put_json_part(const smv_part *part)
{
    printf("{\"format\": \"%s\", \"member\": ", part->format);
    jsonout_string(stdout, part->member);
    fputs(", \"version\": ", stdout);
    jsonout_known(stdout, part->version);
    fputs(", \"facts\": [", stdout);
    for (uint32_t i = 0; i < part->fact_count; i++) {
        printf("%s{\"name\": \"%s\", \"value\": ", i ? ", " : "", part->facts[i].name);
        jsonout_string(stdout, part->facts[i].value);
        putchar('}');
    }
    fputs("], \"tables\": [", stdout);
    for (uint32_t i = 0; i < part->table_count; i++) {
        const smv_table *table = &part->tables[i];
        printf("%s\n   {\"name\": \"%s\", \"section\": ", i ? "," : "", table->name);
        jsonout_known(stdout, table->section);
        printf(", \"file_offset\": %" PRIu64 ", \"size\": %" PRIu64 "}", table->file_offset,
               table->size);
    }
    fputs("]}", stdout);
}

static void put_json_head(const dump *d)
{
    const smv_part *first = smv_part_at(d->file, 0);
    bool stack_pointers = false;
    for (uint32_t i = 0; i < smv_part_count(d->file); i++)
        stack_pointers |= smv_part_at(d->file, i)->has_role[SMV_STACK_POINTER];
    printf("{\"schema\": 1, \"arch\": \"%s\", \"container\": \"%s\", "
           "\"stack_pointer_columns\": %s,\n \"overview\": [",
           smv_arch_name(first->target.arch), smv_container_name(first->container),
           stack_pointers ? "true" : "false");
    for (uint32_t i = 0; i < smv_part_count(d->file); i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        put_json_part(smv_part_at(d->file, i));
    }
    fputs("],\n \"functions\": [", stdout);
}

static void put_json_frame(smv_arch arch, const smv_meaning *meaning)
{
    if (meaning->has_frame)
        printf(", \"frame_size\": %" PRIu32, meaning->frame.size);
    else
        fputs(", \"frame_size\": null", stdout);
    fputs(", \"saved\": [", stdout);
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        printf("%s{\"register\": \"%s\", \"offset\": %" PRId32 "}", i ? ", " : "",
               smv_register_name(arch, meaning->saved[i].reg), meaning->saved[i].slot.offset);
    putchar(']');
}

static void put_json_function(const dump *d, uint32_t function, const smv_error *error)
{
    const smv_part *part = smv_function_part(d->file, function);
    const smv_meaning *meaning = smv_map_meaning(d->map);
    printf("\n  {\"format\": \"%s\", \"name\": ", part->format);
    jsonout_string(stdout, smv_function_name(d->file, function));
    fputs(", \"demangled\": ", stdout);
    jsonout_string(stdout, smv_function_label(d->file, function));
    fputs(", \"file\": ", stdout);
    jsonout_known(stdout, smv_function_source(d->file, function));
    fputs(", \"directory\": ", stdout);
    jsonout_known(stdout, smv_function_directory(d->file, function));
    fputs(", \"member\": ", stdout);
    jsonout_string(stdout, part->member);
    fputs(",\n   \"address\": ", stdout);
    jsonout_address(stdout, d->file, function);
    printf(", \"size\": %" PRIu64, smv_function_recorded_size(d->file, function));
    put_json_frame(part->target.arch, meaning);
    if (error) {
        fputs(",\n   \"error\": ", stdout);
        jsonout_string(stdout, error->message);
    }
    fputs(",\n   \"safepoints\": [", stdout);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        fputs(row ? ",\n    " : "\n    ", stdout);
        jsonout_safepoint(stdout, part->target.arch, meaning, row);
    }
    fputs("]}", stdout);
}

static cli_exit put_function(const dump *d, uint32_t function)
{
    smv_error names;
    smv_map_read(d->map, d->file, function, SMV_READ_ROWS);
    const smv_error *error = smv_map_error(d->map);
    if (!error && smv_function_verify_names(d->file, function, &names) != SMV_OK)
        error = &names;
    if (d->options->json)
        put_json_function(d, function, error);
    else
        put_text_function(d, function, error);
    return error ? cli_report_function(d->input.path, d->file, function, error) : CLI_SUCCESS;
}

/* `only` is NULL for every function. */
static cli_exit put_functions(const dump *d, const smv_matches *only)
{
    cli_exit result = cli_report_problems(&d->input);
    if (d->options->json)
        put_json_head(d);
    else
        put_text_head(d);
    uint32_t count = only ? only->count : smv_function_count(d->file);
    for (uint32_t i = 0; i < count && !ferror(stdout); i++) {
        if (i && d->options->json)
            putchar(',');
        if (put_function(d, only ? only->functions[i] : i) != CLI_SUCCESS)
            result = CLI_FAILED;
    }
    if (d->options->json)
        puts("]}");
    return result;
}

cli_exit cli_dump(const cli_options *options)
{
    dump d = {.options = options};
    cli_exit result = cli_open(&d.input, options->operands[0], options);
    if (result != CLI_SUCCESS)
        return result;
    d.file = d.input.file;
    d.map = smv_map_new();
    smv_matches only = {0};
    smv_error error;
    if (!d.map)
        result = cli_complain("out of memory");
    else if (!options->function)
        result = put_functions(&d, NULL);
    else if (smv_find_functions(d.file, options->function, &only, &error) == SMV_OK)
        result = put_functions(&d, &only);
    else
        result = cli_report(d.input.path, &error);
    free(only.functions);
    smv_map_free(d.map);
    cli_close(&d.input);
    return result;
}
