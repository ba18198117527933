/* `dump` for people. */
#include <inttypes.h>

#include "cli/commands/dump.h"
#include "output/listing.h"
#include "output/out.h"
#include "output/text.h"
#include "output/words.h"

static void put_overview_line(void *context, const char *name, const char *value)
{
    (void)context;
    printf("  %-13s ", name);
    text_put(stdout, value);
    putchar('\n');
}

void dump_text_head(const dump *d)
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

/* A file that is past a limit, or of a kind that is not known, may well be sound. */
static void put_fault(const smv_error *error)
{
    put_text_field(error->status == SMV_DAMAGED ? "damaged:" : "not read:", error->message);
}

static void put_text_frame(smv_arch arch, const smv_meaning *meaning)
{
    char size[WORDS_FRAME];
    out_text(stdout, "  ");
    out_text(stdout, words_frame(&meaning->frame, size));
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        char slot[WORDS_LOCATION];
        printf("%s %s %s", i ? "," : "; saved", smv_register_name(arch, meaning->saved[i].reg),
               words_location(arch, &meaning->frame, meaning->saved[i].slot, slot));
    }
    putchar('\n');
    if (meaning->function_use_count) {
        out_text(stdout, "  ");
        words_put_function_uses(stdout, arch, meaning);
        putchar('\n');
    }
}

/* A missing source file is mentioned once for each function, not under each row. */
static void put_source_line(const dump *d, uint32_t function, const smv_row *row, bool *complained)
{
    const char *text = source_of_row(d->source, d->file, function, row);
    if (text) {
        printf("  %7" PRIu32 " | ", row->line);
        text_put(stdout, text);
        putchar('\n');
    } else if (!*complained) {
        printf("  %7s | (source: %s)\n", "", source_problem(d->source));
        *complained = true;
    }
}

static void put_body(const dump *d, uint32_t function)
{
    smv_arch arch = smv_function_part(d->file, function)->target.arch;
    listing walk = {.code = d->code, .meaning = smv_map_meaning(d->map)};
    bool complained = false;
    uint32_t index;
    for (listing_step step; (step = listing_next(&walk, &index)) != LISTING_END;) {
        out_text(stdout, step == LISTING_ROW ? "  " : "      ");
        if (step == LISTING_ROW)
            words_put_row(stdout, arch, walk.meaning, index);
        else
            listing_put_instruction(stdout, d->code, index);
        out_text(stdout, "\n");
        if (step == LISTING_ROW && d->source && walk.meaning->rows[index].line)
            put_source_line(d, function, &walk.meaning->rows[index], &complained);
    }
}

void dump_text_function(const dump *d, uint32_t function, const smv_error *error)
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
    strbuf words = STRBUF(path);
    words_path(&words, d->file, function);
    put_text_field("symbol", name == smv_function_label(d->file, function) ? NULL : name);
    const smv_module *module = smv_module_at(d->file, smv_function_module(d->file, function));
    put_text_field("module", module->added ? module->path : NULL);
    put_text_field("member", part->member);
    put_text_field("source", path);
    if (meaning->has_frame)
        put_text_frame(part->target.arch, meaning);
    put_text_field("no code:", d->no_code);
    put_body(d, function);
    if (error)
        put_fault(error);
    else if (meaning->row_count == 0)
        puts(meaning->has_frame ? "  no safepoints" : "  no map");
}

void dump_text_tail(const dump *d, const smv_error *stop)
{
    if (stop || smv_problem_count(d->file))
        puts("\nleft out");
    for (uint32_t i = 0; i < smv_problem_count(d->file); i++)
        put_fault(smv_problem_at(d->file, i));
    if (stop)
        put_fault(stop);
}
