/* `dump --json`, which `build` reads back. */
#include "cli/commands/dump.h"
#include "output/json_map.h"
#include "output/listing.h"

static void put_part(json_writer *json, const smv_part *part)
{
    json_break(json, 2);
    json_begin_object(json, NULL);
    json_put_string(json, "format", part->format);
    json_put_string(json, "member", part->member);
    json_put_string(json, "arch", smv_arch_name(part->target.arch));
    json_put_string(json, "container", smv_container_name(part->container));
    json_put_known(json, "version", part->version);
    json_begin_array(json, "facts");
    for (const smv_fact *fact = part->facts; fact < part->facts + part->fact_count; fact++) {
        json_begin_object(json, NULL);
        json_put_string(json, "name", fact->name);
        json_put_string(json, "value", fact->value);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "tables");
    for (const smv_table *table = part->tables; table < part->tables + part->table_count; table++) {
        json_break(json, 3);
        json_begin_object(json, NULL);
        json_put_string(json, "name", table->name);
        json_put_known(json, "section", table->section);
        json_put_unsigned(json, "file_offset", table->file_offset);
        json_put_unsigned(json, "size", table->size);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

static void put_head(printer *out, const cli_input *input)
{
    const smv_file *file = input->file;
    const smv_part *first = smv_part_at(file, 0);
    bool stack_pointers = false;
    for (uint32_t i = 0; i < smv_part_count(file); i++)
        stack_pointers |= smv_part_at(file, i)->has_role[SMV_STACK_POINTER];
    json_writer json = json_start(out);
    json_begin_object(&json, NULL);
    json_put_unsigned(&json, "schema", 1);
    json_put_string(&json, "arch", smv_arch_name(first->target.arch));
    json_put_string(&json, "container", smv_container_name(first->container));
    json_put_bool(&json, "stack_pointer_columns", stack_pointers);
    json_break(&json, 1);
    json_begin_array(&json, "overview");
    for (uint32_t i = 0; i < smv_part_count(file); i++)
        put_part(&json, smv_part_at(file, i));
    json_end_array(&json);
    json_break(&json, 1);
    json_begin_array(&json, "functions");
}

static void add_source_lines(json_writer *json, const dumped_function *d)
{
    json_break(json, 3);
    json_begin_array(json, "source_lines");
    for (uint32_t row = 0; row < d->meaning->row_count; row++) {
        json_break(json, 4);
        json_put_string(json, NULL,
                        source_of_row(d->source, d->file, d->function, &d->meaning->rows[row]));
    }
    json_end_array(json);
}

static void add_instructions(json_writer *json, smv_arch arch, smv_code *code)
{
    json_break(json, 3);
    json_begin_array(json, "instructions");
    for (uint32_t i = 0, count = smv_code_count(code); i < count; i++) {
        json_break(json, 4);
        listing_put_json(json, arch, code, i);
    }
    json_end_array(json);
}

static void put_function(printer *out, const dumped_function *d)
{
    const smv_part *part = smv_function_part(d->file, d->function);
    json_writer json = json_resume(out, d->position);
    json_break(&json, 2);
    json_begin_object(&json, NULL);
    json_put_string(&json, "format", part->format);
    json_add_names(&json, "name", d->file, d->function);
    json_put_known(&json, "file", smv_function_source(d->file, d->function));
    json_put_known(&json, "directory", smv_function_directory(d->file, d->function));
    json_add_member(&json, d->file, d->function);
    const smv_module *module = smv_module_at(d->file, smv_function_module(d->file, d->function));
    if (module->added)
        json_put_string(&json, "module", module->path);
    json_break(&json, 3);
    json_add_address(&json, d->file, d->function);
    json_put_unsigned(&json, "size", smv_function_recorded_size(d->file, d->function));
    json_add_named_frame(&json, part->target.arch, d->meaning, d->variables);
    if (d->error) {
        json_break(&json, 3);
        json_put_string(&json, "error", d->error->message);
    }
    json_add_named_rows(&json, part->target.arch, d->meaning, d->variables);
    if (d->no_variables) {
        json_break(&json, 3);
        json_put_string(&json, "no_variables", d->no_variables);
    }
    if (d->source)
        add_source_lines(&json, d);
    if (d->no_code) {
        json_break(&json, 3);
        json_put_string(&json, "no_code", d->no_code);
    }
    if (d->code)
        add_instructions(&json, part->target.arch, d->code);
    json_end_object(&json);
}

static void put_tail(printer *out, const smv_file *file, const smv_error *stop)
{
    json_writer json = json_resume(out, 0);
    json_end_array(&json);
    json_break(&json, 1);
    json_begin_array(&json, "problems");
    uint32_t count = smv_problem_count(file);
    for (uint32_t i = 0; i < count + (stop != NULL); i++) {
        json_break(&json, 2);
        json_put_string(&json, NULL, (i < count ? smv_problem_at(file, i) : stop)->message);
    }
    json_end_array(&json);
    json_end_object(&json);
    json_finish(&json);
}

const dump_form dump_as_json = {put_head, put_function, put_tail, {8, 48}};
