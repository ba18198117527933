#include "cli/findings.h"

#include <inttypes.h>

#include "text/json.h"
#include "text/text.h"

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

void findings_put_text(const smv_file *file)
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

void findings_put_json(const smv_file *file)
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

void findings_add_headline(phrase *words, const smv_file *file)
{
    uint32_t count;
    const smv_finding *findings = smv_findings(file, &count);
    for (uint32_t i = 0; i < count && findings[i].form != SMV_FINDING_LIST; i++) {
        phrase_add(words, "%s", i ? " · " : "");
        add_finding(words, &findings[i]);
    }
}
