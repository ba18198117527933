/* An answer as an element of "results". */
#include <inttypes.h>

#include "cli/commands/lookup.h"
#include "output/json.h"

static smv_arch arch_of(const shown_answer *shown)
{
    return smv_function_part(shown->file, shown->answer->function)->target.arch;
}

static void put_saved(const shown_answer *shown, FILE *out, const smv_whereabouts *where)
{
    if (where->keeping == SMV_IN_PLACE)
        return;
    fprintf(out, ", \"saved\": %s",
            where->keeping == SMV_SAVED       ? "true"
            : where->keeping == SMV_NOT_SAVED ? "false"
                                              : "null");
    if (where->keeping != SMV_SAVED)
        return;
    uint32_t function = smv_lookup_answer_at(shown->lookup, where->inner)->function;
    fprintf(out, ", \"saved_by\": {\"result\": %" PRIu32 ", \"function\": ", where->inner);
    jsonout_string(out, smv_function_name(shown->file, function));
    fputs(", \"demangled\": ", out);
    jsonout_string(out, smv_function_label(shown->file, function));
    fputs(", \"location\": ", out);
    jsonout_location(out, arch_of(shown), where->slot);
    putc('}', out);
}

static void put_whereabouts(void *context, FILE *out, const smv_use *use, jsonout_place place)
{
    const shown_answer *shown = context;
    bool own = place == JSONOUT_AT;
    smv_whereabouts where = smv_lookup_whereabouts(shown->lookup, shown->number,
                                                   own ? use->at : use->base, own ? use->size : 0);
    if (where.has_address)
        fprintf(out, ", \"address\": \"0x%" PRIx64 "\"", where.address);
    if (where.blamed)
        fputs(", \"blamed\": true", out);
    if (where.value)
        fprintf(out, ", \"value\": \"0x%" PRIx64 "\"", where.value);
    put_saved(shown, out, &where);
}

static void put_row(const shown_answer *shown, const char *key, uint32_t row,
                    const jsonout_keys *more)
{
    printf(",\n  \"%s\": ", key);
    if (row == SMV_NONE)
        fputs("null", stdout);
    else
        jsonout_whole_safepoint(stdout, arch_of(shown), shown->meaning, row, more);
}

static void put_string(const char *key, const char *text)
{
    printf(", \"%s\": ", key);
    jsonout_string(stdout, text);
}

static void put_function(smv_file *file, uint32_t function)
{
    if (function == SMV_NONE) {
        fputs("null, \"demangled\": null, \"address\": null, \"member\": null", stdout);
        return;
    }
    jsonout_string(stdout, smv_function_name(file, function));
    put_string("demangled", smv_function_label(file, function));
    fputs(", \"address\": ", stdout);
    jsonout_address(stdout, file, function);
    put_string("member", smv_function_part(file, function)->member);
}

static void put_frame(const shown_answer *shown)
{
    const smv_answer *answer = shown->answer;
    put_string("module", answer->module);
    put_string("thread", answer->thread);
    printf(", \"candidates\": %" PRIu32 ", \"guess\": %s", answer->candidates,
           answer->guess ? "true" : "false");
    if (answer->reason)
        put_string("reason", answer->reason);
    for (uint32_t i = 0; i < answer->inlined; i++) {
        fputs(i ? ", " : ", \"inlined\": [", stdout);
        jsonout_string(stdout, smv_lookup_inlined(shown->lookup, shown->number, i));
    }
    fputs(answer->inlined ? "]" : "", stdout);
    if (answer->has_frame_pointer)
        printf(", \"frame_pointer\": \"0x%" PRIx64 "\"", answer->frame_pointer);
    if (answer->has_stack_pointer)
        printf(", \"stack_pointer\": \"0x%" PRIx64 "\"", answer->stack_pointer);
}

void lookup_put_json(const shown_answer *shown)
{
    const smv_answer *answer = shown->answer;
    fputs(shown->number ? ",\n {\"query\": " : "\n {\"query\": ", stdout);
    jsonout_string(stdout, answer->query);
    printf(", \"verdict\": \"%s\",\n  \"function\": ", smv_verdict_name(answer->verdict));
    put_function(shown->file, answer->function);
    if (answer->has_offset)
        printf(", \"offset\": %" PRIu64, answer->offset);
    else
        fputs(", \"offset\": null", stdout);
    printf(", \"ignored\": %s,\n  \"how\": ", answer->ignored ? "true" : "false");
    jsonout_string(stdout, answer->how);
    put_frame(shown);
    if (answer->error)
        put_string("error", answer->error->message);
    if (shown->has_sources)
        put_string("source", shown->source);
    put_row(shown, "safepoint", answer->row, &(jsonout_keys){put_whereabouts, (void *)shown});
    if (answer->unused_row != SMV_NONE)
        put_row(shown, "unused_row", answer->unused_row, NULL);
    put_row(shown, "before", answer->before, NULL);
    put_row(shown, "after", answer->after, NULL);
    putchar('}');
}
