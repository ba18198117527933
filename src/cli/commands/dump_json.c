/* `dump --json`, which `build` reads back. */
#include <inttypes.h>

#include "cli/commands/dump.h"
#include "output/json.h"
#include "output/listing.h"

static void put_json_part(const smv_part *part)
{
    printf("{\"format\": \"%s\", \"member\": ", part->format);
    jsonout_string(stdout, part->member);
    printf(", \"arch\": \"%s\", \"container\": \"%s\"", smv_arch_name(part->target.arch),
           smv_container_name(part->container));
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

void dump_json_head(const dump *d)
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

static void put_json_source(const dump *d, uint32_t function)
{
    const smv_meaning *meaning = smv_map_meaning(d->map);
    fputs(",\n   \"source_lines\": [", stdout);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        fputs(row ? ",\n    " : "\n    ", stdout);
        jsonout_string(stdout, source_of_row(d->source, d->file, function, &meaning->rows[row]));
    }
    putchar(']');
}

static void put_json_code(smv_arch arch, smv_code *code)
{
    fputs(",\n   \"instructions\": [", stdout);
    for (uint32_t i = 0; i < smv_code_count(code); i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        listing_put_json(stdout, arch, code, i);
    }
    putchar(']');
}

void dump_json_function(const dump *d, uint32_t function, const smv_error *error)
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
    const smv_module *module = smv_module_at(d->file, smv_function_module(d->file, function));
    if (module->added) {
        fputs(", \"module\": ", stdout);
        jsonout_string(stdout, module->path);
    }
    fputs(",\n   \"address\": ", stdout);
    jsonout_address(stdout, d->file, function);
    printf(", \"size\": %" PRIu64, smv_function_recorded_size(d->file, function));
    jsonout_frame(stdout, part->target.arch, meaning);
    if (error) {
        fputs(",\n   \"error\": ", stdout);
        jsonout_string(stdout, error->message);
    }
    jsonout_safepoints(stdout, part->target.arch, meaning);
    if (d->source)
        put_json_source(d, function);
    if (d->no_code) {
        fputs(",\n   \"no_code\": ", stdout);
        jsonout_string(stdout, d->no_code);
    }
    if (d->code)
        put_json_code(part->target.arch, d->code);
    putchar('}');
}

void dump_json_tail(const dump *d, const smv_error *stop)
{
    uint32_t count = smv_problem_count(d->file);
    fputs("],\n \"problems\": [", stdout);
    for (uint32_t i = 0; i < count + (stop != NULL); i++) {
        fputs(i ? ",\n  " : "\n  ", stdout);
        jsonout_string(stdout, (i < count ? smv_problem_at(d->file, i) : stop)->message);
    }
    puts("]}");
}
