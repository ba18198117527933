#include "cli/commands/verify.h"
#include "output/json_map.h"

static void put_evidence(json_writer *json, const smv_evidence *step)
{
    json_break(json, 6);
    json_begin_object(json, NULL);
    json_put_unsigned(json, "offset", step->offset);
    json_put_string(json, "why", step->why);
    json_put_unsigned(json, "instruction", step->instruction);
    json_put_string(json, "text", step->text);
    json_end_object(json);
}

static void put_finding(json_writer *json, smv_file *file, const smv_verify_finding *finding)
{
    findings_begin_finding(json, file, finding->severity, finding->kind, finding->function,
                           finding->row);
    json_put_optional(json, "offset", finding->offset != SMV_NONE, finding->offset);
    if (finding->has_location)
        json_put_location(json, "location", smv_function_part(file, finding->function)->target.arch,
                          finding->location);
    else
        json_put_null(json, "location");
    json_put_string(json, "message", finding->message);
    json_begin_array(json, "evidence");
    for (uint32_t i = 0; i < finding->evidence_count; i++)
        put_evidence(json, &finding->evidence[i]);
    json_end_array(json);
    json_end_object(json);
}

static void put_skipped(json_writer *json, smv_file *file, const smv_skipped *skipped)
{
    json_break(json, 4);
    json_begin_object(json, NULL);
    findings_add_function(json, file, skipped->function);
    json_put_string(json, "reason", skipped->reason);
    json_end_object(json);
}

void verify_put_json(json_writer *json, const cli_input *input, const smv_verify *verify,
                     cli_exit result)
{
    smv_verify_progress done = verify ? *smv_verify_status(verify) : (smv_verify_progress){0};
    findings_begin_file(json, input, result);
    json_put_unsigned(json, "functions", done.functions_done);
    json_put_unsigned(json, "analysed", done.analysed);
    json_put_unsigned(json, "safepoints", done.rows);
    json_put_unsigned(json, "unjudged", done.rows_unreached);
    json_put_unsigned(json, "errors", done.errors);
    json_put_unsigned(json, "warnings", done.warnings);
    json_begin_array(json, "skipped");
    for (uint32_t i = 0; verify && i < smv_verify_skipped_count(verify); i++)
        put_skipped(json, input->file, smv_verify_skipped_at(verify, i));
    json_end_array(json);
    json_begin_array(json, "findings");
    for (uint32_t i = 0; verify && i < smv_verify_count(verify); i++)
        put_finding(json, input->file, smv_verify_at(verify, i));
    json_end_array(json);
    findings_end_file(json);
}
