/* Going through a file step by step, and keeping what is found. */
#include "analysis/check/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

smv_check *smv_check_new(smv_file *file)
{
    smv_check *check = calloc(1, sizeof *check);
    if (!check)
        return NULL;
    check->file = file;
    check->function = SMV_NONE;
    check->progress.function_count = smv_function_count(file);
    check->map = smv_map_new();
    check->fields = smv_map_new();
    check->code = smv_code_new();
    if (check->map && check->fields && check->code)
        return check;
    smv_check_free(check);
    return NULL;
}

void smv_check_free(smv_check *check)
{
    if (!check)
        return;
    smv_map_free(check->map);
    smv_map_free(check->fields);
    smv_code_free(check->code);
    free(check->findings.items);
    free(check->ranges.items);
    free(check->overlaps.items);
    arena_free(&check->text);
    free(check);
}

smv_status check_note(smv_check *check, smv_status status)
{
    if (status == SMV_NO_MEMORY)
        (void)error_no_memory(&check->error);
    return status;
}

const smv_map *check_fields(smv_check *check)
{
    if (!check->fields_read) {
        check_note(check,
                   smv_map_read(check->fields, check->file, check->function, SMV_READ_FIELDS));
        check->effort += smv_map_effort(check->fields);
    }
    check->fields_read = true;
    return check->fields;
}

void check_report(smv_check *check, smv_severity severity, const char *kind, finding_place place,
                  const char *pattern, ...)
{
    bool is_error = severity == SMV_ERROR;
    ++*(is_error ? &check->progress.errors : &check->progress.warnings);
    /* Warnings leave half of the room to the errors of later functions. */
    if (check->findings.count >= (is_error ? SMV_MAX_FINDINGS : SMV_MAX_FINDINGS / 2) ||
        (check->function != SMV_NONE &&
         check->findings.count - check->first_finding >= SMV_MAX_FUNCTION_FINDINGS))
        return;

    char path[SMV_PATH_TEXT] = "";
    uint32_t leaf =
        place.bit == SMV_NONE ? SMV_NONE : smv_map_leaf_at(check_fields(check), place.bit);
    if (leaf != SMV_NONE && place.row == SMV_NONE)
        place.row = smv_map_field(check->fields, leaf)->row;
    if (!place.path)
        place.path = leaf == SMV_NONE ? path : smv_map_field_path(check->fields, leaf, path);

    char message[sizeof check->error.message];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message, sizeof message, pattern, arguments);
    va_end(arguments);
    smv_finding finding = {.severity = severity,
                           .kind = kind,
                           .function = check->function,
                           .row = place.row,
                           .bit = place.bit,
                           .path = arena_copy(&check->text, place.path, strlen(place.path)),
                           .message = arena_copy(&check->text, message, strlen(message))};
    if (!finding.path || !finding.message || !ARRAY_PUSH(&check->findings, finding))
        check_note(check, SMV_NO_MEMORY);
}

/* Reading maps can add problems, anywhere among those that are the first findings already. */
static void report_new_problems(smv_check *check)
{
    uint32_t count = smv_problem_count(check->file), known = check->problem_count;
    check->function = SMV_NONE;
    for (uint32_t i = 0, matched = 0; count > known && i < count; i++) {
        const smv_error *problem = smv_problem_at(check->file, i);
        if (matched < known && matched < check->findings.count &&
            strcmp(problem->message, check->findings.items[matched].message) == 0)
            matched++;
        else
            check_report(check, SMV_ERROR, "damaged-file", NOWHERE, "%s", problem->message);
    }
    check->problem_count = count;
}

static void report_doubts(smv_check *check, const format_unit *unit)
{
    const char *member = unit->part.member;
    for (uint32_t i = 0; i < unit->part.fact_count; i++)
        if (unit->doubts >> i & 1)
            check_report(check, SMV_WARNING, "unread-data", NOWHERE, "%s%s%s%s %s",
                         member ? "member " : "", member ? member : "", member ? ": " : "",
                         unit->part.facts[i].name, unit->part.facts[i].value);
}

static void check_file(smv_check *check)
{
    const smv_file *file = check->file;
    report_new_problems(check);
    for (uint32_t i = 0; i < file->units.count; i++) {
        const format_unit *unit = file->units.items[i];
        report_doubts(check, unit);
        smv_error said = unit->inconsistency;
        if (said.status == SMV_OK)
            continue;
        if (unit->part.member)
            error_prefix(&said, "member %s", unit->part.member);
        check_report(check, SMV_ERROR, "inconsistent-tables", NOWHERE, "%s", said.message);
    }
}

static bool has_more(const smv_check *check)
{
    return check->error.status == SMV_OK &&
           check->progress.functions_done < check->progress.function_count;
}

bool smv_check_step(smv_check *check, uint32_t functions)
{
    if (!check->started)
        check_file(check);
    check->started = true;
    uint32_t count = check->progress.function_count;
    if (has_more(check) && check->measured < count && !check_find_overlaps(check, functions))
        check_note(check, SMV_NO_MEMORY);
    if (check->measured < count)
        return has_more(check);
    for (; functions && has_more(check); functions--) {
        if (smv_file_failure(check->file)) {
            check->error = *smv_file_failure(check->file);
            break;
        }
        if (smv_file_afford(check->file, check->effort, &check->error) != SMV_OK) {
            error_prefix(&check->error, "stopped after %u functions",
                         (unsigned)check->progress.functions_done);
            break;
        }
        check->function = check->progress.functions_done++;
        check->first_finding = check->findings.count;
        check->fields_read = false;
        check_function(check);
    }
    if (!has_more(check))
        report_new_problems(check);
    return has_more(check);
}

const smv_check_progress *smv_check_status(const smv_check *check)
{
    return &check->progress;
}

const smv_error *smv_check_error(const smv_check *check)
{
    return check->error.status == SMV_OK ? NULL : &check->error;
}

uint32_t smv_check_count(const smv_check *check)
{
    return check->findings.count;
}

const smv_finding *smv_check_at(const smv_check *check, uint32_t finding)
{
    return &check->findings.items[finding];
}
