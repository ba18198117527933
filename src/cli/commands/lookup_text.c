/* An answer for people to read. */
#include <inttypes.h>
#include <string.h>

#include "cli/commands/lookup.h"
#include "output/answer.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/modules.h"

static void put_line(const char *indent, const char *text)
{
    fputs(indent, stdout);
    text_put(stdout, text);
    putchar('\n');
}

static void put_row(const shown_answer *shown, const char *title, uint32_t row)
{
    if (row == SMV_NONE)
        return;
    printf("    %s", title);
    smv_arch arch = smv_function_part(shown->file, shown->answer->function)->target.arch;
    words_put_whole_row(stdout, arch, shown->meaning, row);
    putchar('\n');
    if (!shown->variables)
        return;
    printer out = PRINTER(stdout);
    words_print_variables(&out, *title ? "                    " : "            ", arch,
                          shown->meaning, shown->variables, row,
                          smv_row_use_count(shown->meaning, row));
    printer_flush(&out);
}

static void put_query(const shown_answer *shown)
{
    const smv_answer *answer = shown->answer;
    fputs(shown->number ? "\n" : "", stdout);
    if (answer->heading) {
        put_line("== ", answer->heading);
        putchar('\n');
    }
    for (uint32_t i = 0; i < answer->inlined; i++)
        put_line("inlined: ", smv_lookup_inlined(shown->lookup, shown->number, i));
    put_line("", answer->query);
    if (answer->candidates > 1)
        printf("  cannot tell which of these %" PRIu32 " places it is:\n", answer->candidates);
}

static void put_function(smv_file *file, const smv_answer *answer)
{
    fputs("  ", stdout);
    text_put(stdout, words_function(file, answer->function, false));
    uint64_t address;
    if (smv_function_address(file, answer->function, &address))
        printf("  at 0x%" PRIx64, address);
    const char *member = smv_function_part(file, answer->function)->member;
    char module[1024] = "";
    if (smv_module_count(file) > 1) {
        strbuf words = STRBUF(module);
        words_module(&words, file, smv_function_module(file, answer->function));
    }
    if (*module || member) {
        fputs("  in ", stdout);
        text_put(stdout, *module ? module : member);
    }
    if (*module && member && !smv_function_part(file, answer->function)->linked) {
        fputs(": ", stdout);
        text_put(stdout, member);
    }
    put_line("\n    how: ", answer->how);
}

static void put_whereabouts(const shown_answer *shown)
{
    uint32_t row = shown->answer->row;
    for (uint32_t i = 0; i < smv_row_use_count(shown->meaning, row); i++) {
        char text[2048];
        strbuf words = STRBUF(text);
        smv_use use;
        if (smv_row_use(shown->meaning, row, i, &use) &&
            answer_whereabouts(&words, shown->file, shown->lookup, shown->number, &use))
            put_line("            ", text);
    }
}

void lookup_put_text(const shown_answer *shown)
{
    const smv_answer *answer = shown->answer;
    const smv_answer *previous =
        shown->number ? smv_lookup_answer_at(shown->lookup, shown->number - 1) : NULL;
    bool same_query = previous && previous->query_number == answer->query_number;
    if (!same_query)
        put_query(shown);
    bool outside = answer->function == SMV_NONE;
    if (!outside && (!same_query || previous->function != answer->function ||
                     strcmp(previous->how, answer->how) != 0))
        put_function(shown->file, answer);
    if (!answer->whole_function || answer->row == SMV_NONE) {
        char sentence[2048];
        strbuf words = STRBUF(sentence);
        answer_sentence(&words, answer);
        put_line(outside ? "  outside: " : "    ", sentence);
    }
    if (outside || (answer->guess && answer->row == SMV_NONE))
        return;
    put_row(shown, "", answer->row);
    put_whereabouts(shown);
    if (shown->source) {
        printf("    %7" PRIu32, shown->meaning->rows[answer->row].line);
        put_line(" | ", shown->source);
    }
    if (shown->withheld)
        put_line("    source: ", shown->withheld);
    put_row(shown, "before  ", answer->before);
    put_row(shown, "after   ", answer->after);
}
