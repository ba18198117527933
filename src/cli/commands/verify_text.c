#include <ctype.h>
#include <inttypes.h>

#include "base/strbuf.h"
#include "cli/commands/verify.h"
#include "output/text.h"
#include "output/words.h"

enum {
    INSTRUCTION_TEXT = 256,
    MAX_PADDING = 48, /* a longer instruction does not move the remarks of the others */
    MAX_SKIPPED_LINES = 12,
};

/* "" if the code could not be read. A call or jump has its target's name in place of a number. */
static const char *spell_instruction(smv_code *code, uint32_t offset, char text[INSTRUCTION_TEXT])
{
    strbuf words = strbuf_over(text, INSTRUCTION_TEXT);
    uint32_t index = smv_code_holding(code, offset);
    if (index == SMV_NONE)
        return text;
    smv_instruction_text parts;
    smv_code_text(code, index, &parts);
    bool named = *parts.target && smv_code_at(code, index)->call;
    strbuf_add(&words, "%-7s %s", parts.mnemonic, named ? parts.target : parts.operands);
    return text;
}

static void put_evidence(const smv_verify_finding *finding, smv_code *code)
{
    char text[INSTRUCTION_TEXT];
    size_t width = 0;
    for (uint32_t i = 0; i < finding->evidence_count; i++) {
        size_t own = text_width(spell_instruction(code, finding->evidence[i].instruction, text));
        width = own > width && own <= MAX_PADDING ? own : width;
    }
    for (uint32_t i = 0; i < finding->evidence_count; i++) {
        const smv_evidence *step = &finding->evidence[i];
        printf("    +0x%-4" PRIx32 " ", step->instruction);
        text_put_padded(stdout, spell_instruction(code, step->instruction, text), width);
        fputs("  ; ", stdout);
        text_put(stdout, step->text);
        putchar('\n');
    }
}

static void put_findings(const cli_input *input, const smv_verify *verify, smv_code *code)
{
    uint32_t read = SMV_NONE;
    for (uint32_t i = 0; i < smv_verify_count(verify); i++) {
        const smv_verify_finding *finding = smv_verify_at(verify, i);
        findings_put_start(input, words_severity(finding->severity));
        findings_put_function(input->file, finding->function);
        if (finding->offset != SMV_NONE)
            printf("+0x%" PRIx32 ": ", finding->offset);
        text_put(stdout, finding->message);
        printf(" [%s]\n", finding->kind);
        smv_error ignored; /* the evidence then goes without its instructions */
        if (finding->function != read)
            smv_code_read(code, input->file, read = finding->function, &ignored);
        put_evidence(finding, code);
    }
}

static const char *after_number(const char *text)
{
    if (isdigit((unsigned char)*text))
        while (isxdigit((unsigned char)*text) || *text == 'x')
            text++;
    return text;
}

static bool differ_only_in_numbers(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = after_number(a);
        b = after_number(b);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Skipped functions that have one line together. */
typedef struct {
    smv_skipped first;
    uint32_t count;
} skipped_group;

static void put_group(const cli_input *input, const skipped_group *group)
{
    findings_put_start(input, "skipped");
    if (group->count > 1)
        printf("%" PRIu32 " functions, such as ", group->count);
    findings_put_function(input->file, group->first.function);
    text_put(stdout, group->first.reason);
    putchar('\n');
}

/* A line for each function if they are few, and otherwise for each reason. */
static void put_skipped(const cli_input *input, const smv_verify *verify)
{
    skipped_group groups[MAX_SKIPPED_LINES];
    uint32_t count = smv_verify_skipped_count(verify), used = 0, others = 0, alike = 0;
    for (uint32_t i = 0; i < count; i++) {
        const smv_skipped *skipped = smv_verify_skipped_at(verify, i);
        uint32_t at = count > MAX_SKIPPED_LINES ? 0 : used;
        while (at < used && !differ_only_in_numbers(groups[at].first.reason, skipped->reason))
            at++;
        if (at < used)
            groups[at].count++;
        else if (used < MAX_SKIPPED_LINES)
            groups[used++] = (skipped_group){*skipped, 1};
        else
            others++;
        alike += strcmp(skipped->reason, groups->first.reason) == 0;
    }
    /* The command's failure has then said all that there is to say. */
    if (alike == count && !smv_verify_status(verify)->analysed && !smv_verify_error(verify))
        return;
    for (uint32_t i = 0; i < used; i++)
        put_group(input, &groups[i]);
    if (others) {
        findings_put_start(input, "skipped");
        printf("%" PRIu32 " more, for other reasons; --json lists them\n", others);
    }
}

static void put_summary(const cli_input *input, const smv_verify *verify)
{
    const smv_verify_progress *done = smv_verify_status(verify);
    smv_check_progress totals = {.functions_done = done->analysed,
                                 .rows = done->rows,
                                 .errors = done->errors,
                                 .warnings = done->warnings};
    uint32_t skipped = done->functions_done - done->analysed;
    findings_put_totals(input, &totals, smv_verify_count(verify));
    printf("; %" PRIu32 " function%s skipped, %" PRIu64 " safepoint%s not judged\n", skipped,
           plural(skipped), done->rows_unreached, plural(done->rows_unreached));
}

void verify_put_text(const cli_input *input, const smv_verify *verify, smv_code *code)
{
    put_findings(input, verify, code);
    put_skipped(input, verify);
    if (smv_verify_status(verify)->analysed)
        put_summary(input, verify);
}
