/* `dump` for people. */
#include "cli/commands/dump.h"
#include "output/listing.h"
#include "output/text.h"
#include "output/words.h"

enum { NAME_COLUMN = 13, LINE_NUMBER_COLUMN = 9 };

static void put_overview_line(void *context, const char *name, const char *value)
{
    printer *out = context;
    print_text(out, "  ");
    print_text(out, name);
    print_spaces(out, NAME_COLUMN - (long)strlen(name));
    print_char(out, ' ');
    text_print(out, value);
    print_char(out, '\n');
}

static void put_head(printer *out, const cli_input *input)
{
    text_print(out, cli_path_name(input->path));
    for (uint32_t i = 0; i < smv_part_count(input->file); i++) {
        print_char(out, '\n');
        words_overview(smv_part_at(input->file, i), put_overview_line, out);
    }
}

static void put_field(printer *out, const char *name, const char *value)
{
    if (!value || !*value)
        return;
    print_text(out, "  ");
    print_text(out, name);
    print_char(out, ' ');
    text_print(out, value);
    print_char(out, '\n');
}

/* What is past a limit, or of an unknown kind, is not called damaged: it may well be sound. */
static void put_fault(printer *out, const smv_error *error)
{
    put_field(out, error->status == SMV_DAMAGED ? "damaged:" : "not read:", error->message);
}

static void put_frame(printer *out, smv_arch arch, const smv_meaning *meaning)
{
    char size[WORDS_FRAME];
    print_text(out, "  ");
    print_text(out, words_frame(arch, &meaning->frame, size));
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        char slot[WORDS_LOCATION];
        print_text(out, i ? ", " : "; saved ");
        print_text(out, smv_register_name(arch, meaning->saved[i].reg));
        print_char(out, ' ');
        print_text(out, words_location(arch, &meaning->frame, meaning->saved[i].slot, slot));
    }
    print_char(out, '\n');
    if (meaning->function_use_count) {
        print_text(out, "  ");
        words_print_function_uses(out, arch, meaning);
        print_char(out, '\n');
    }
}

static void put_variables(printer *out, smv_arch arch, const dumped_function *d, uint32_t row)
{
    if (d->variables)
        words_print_variables(out, "          ", arch, d->meaning, d->variables, row,
                              row == SMV_NONE ? d->meaning->function_use_count
                                              : d->meaning->rows[row].use_count);
}

/* A missing source file is mentioned once for each function, not under each row. */
static void put_source_line(printer *out, const dumped_function *d, const smv_row *row,
                            bool *mentioned)
{
    const char *text = source_of_row(d->source, d->file, d->function, row);
    if (text) {
        print_text(out, "  ");
        print_decimal_right(out, row->line, LINE_NUMBER_COLUMN - 2);
        print_text(out, " | ");
        text_print(out, text);
        print_char(out, '\n');
    } else if (!*mentioned) {
        print_spaces(out, LINE_NUMBER_COLUMN);
        print_text(out, " | (source: ");
        print_text(out, source_problem(d->source));
        print_text(out, ")\n");
        *mentioned = true;
    }
}

static void put_body(printer *out, smv_arch arch, const dumped_function *d)
{
    listing walk = {.code = d->code, .meaning = d->meaning};
    bool mentioned = false;
    uint32_t index;
    for (listing_step step; (step = listing_next(&walk, &index)) != LISTING_END;) {
        if (step == LISTING_ROW) {
            print_text(out, "  ");
            words_print_row(out, arch, d->meaning, index);
        } else {
            print_text(out, "      ");
            listing_print_instruction(out, d->code, index);
        }
        print_char(out, '\n');
        if (step == LISTING_ROW)
            put_variables(out, arch, d, index);
        if (step == LISTING_ROW && d->source && d->meaning->rows[index].line)
            put_source_line(out, d, &d->meaning->rows[index], &mentioned);
    }
}

static void put_heading(printer *out, smv_file *file, uint32_t function)
{
    print_char(out, '\n');
    text_print(out, words_function(file, function, false));
    uint64_t address;
    if (smv_function_address(file, function, &address)) {
        print_text(out, "  at 0x");
        print_hex(out, address, 0);
    }
    uint64_t size = smv_function_recorded_size(file, function);
    if (size) {
        print_text(out, "  ");
        print_decimal(out, size, 0);
        print_text(out, " byte");
        print_text(out, plural(size));
    }
    print_char(out, '\n');
}

static void put_function(printer *out, const dumped_function *d)
{
    const smv_part *part = smv_function_part(d->file, d->function);
    const smv_module *module = smv_module_at(d->file, smv_function_module(d->file, d->function));
    const char *name = smv_function_name(d->file, d->function);
    char path[2 * SMV_MAX_NAME];
    strbuf words = STRBUF(path);
    words_path(&words, d->file, d->function);

    put_heading(out, d->file, d->function);
    put_field(out, "symbol", name == smv_function_label(d->file, d->function) ? NULL : name);
    put_field(out, "module", module->added ? module->path : NULL);
    put_field(out, "member", part->member);
    put_field(out, "source", path);
    if (d->meaning->has_frame)
        put_frame(out, part->target.arch, d->meaning);
    put_variables(out, part->target.arch, d, SMV_NONE);
    put_field(out, "no variables:", d->no_variables);
    put_field(out, "no code:", d->no_code);
    put_body(out, part->target.arch, d);
    if (d->error)
        put_fault(out, d->error);
    else if (d->meaning->row_count == 0)
        print_text(out, d->meaning->has_frame ? "  no safepoints\n" : "  no map\n");
}

static void put_tail(printer *out, const smv_file *file, const smv_error *stop)
{
    if (stop || smv_problem_count(file))
        print_text(out, "\nleft out\n");
    for (uint32_t i = 0; i < smv_problem_count(file); i++)
        put_fault(out, smv_problem_at(file, i));
    if (stop)
        put_fault(out, stop);
    printer_flush(out);
}

const dump_form dump_as_text = {put_head, put_function, put_tail, {4, 16}};
