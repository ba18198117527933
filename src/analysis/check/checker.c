/* Checking a batch of functions on one thread. */
#include <stdarg.h>
#include <stdio.h>

#include "analysis/check/check.h"

void checker_free(checker *check)
{
    smv_map_free(check->map);
    smv_map_free(check->fields);
    smv_code_free(check->code);
}

smv_status check_note(checker *check, smv_status status)
{
    check->result->out_of_memory |= status == SMV_NO_MEMORY;
    return status;
}

const smv_map *check_fields(checker *check)
{
    if (!check->fields_read) {
        check_note(check,
                   smv_map_read(check->fields, check->file, check->function, SMV_READ_FIELDS));
        check->result->effort += smv_map_effort(check->fields);
    }
    check->fields_read = true;
    return check->fields;
}

void check_report(checker *check, smv_severity severity, const char *kind, finding_place place,
                  const char *pattern, ...)
{
    check_result *result = check->result;
    ++*(severity == SMV_ERROR ? &result->errors : &result->warnings);
    if (result->findings == SMV_MAX_FUNCTION_FINDINGS)
        return;

    char path[SMV_PATH_TEXT] = "";
    uint32_t leaf =
        place.bit == SMV_NONE ? SMV_NONE : smv_map_leaf_at(check_fields(check), place.bit);
    if (leaf != SMV_NONE && place.row == SMV_NONE)
        place.row = smv_map_field(check->fields, leaf)->row;
    if (!place.path)
        place.path = leaf == SMV_NONE ? path : smv_map_field_path(check->fields, leaf, path);

    char message[sizeof check->whole->error.message];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message, sizeof message, pattern, arguments);
    va_end(arguments);
    check_batch *batch = check->batch;
    smv_finding finding = {.severity = severity,
                           .kind = kind,
                           .function = check->function,
                           .row = place.row,
                           .bit = place.bit,
                           .path = arena_copy(&batch->text, place.path, strlen(place.path)),
                           .message = arena_copy(&batch->text, message, strlen(message))};
    if (finding.path && finding.message && ARRAY_PUSH(&batch->findings, finding))
        result->findings++;
    else
        result->out_of_memory = true;
}

static bool has_handles(checker *check)
{
    check->map = check->map ? check->map : smv_map_new();
    check->fields = check->fields ? check->fields : smv_map_new();
    check->code = check->code ? check->code : smv_code_new();
    return check->map && check->fields && check->code;
}

void checker_run(checker *check, check_batch *batch, uint32_t first, uint32_t count)
{
    batch->count = batch->findings.count = 0;
    arena_free(&batch->text);
    check->batch = batch;
    smv_error ignored;
    for (uint64_t effort = 0; batch->count < count; effort += check->result->effort) {
        if (smv_file_failure(check->file) ||
            smv_file_afford(check->file, effort, &ignored) != SMV_OK)
            return;
        check->function = first + batch->count;
        check->fields_read = false;
        check->result = &batch->results[batch->count++];
        *check->result = (check_result){.out_of_memory = !has_handles(check)};
        if (!check->result->out_of_memory)
            check_function(check);
    }
}
