#include "tui/view/path.h"

#include <stdio.h>

void path_set_words(evidence_path *path, path_verdict verdict, const char *title, const char *text)
{
    path->verdict = verdict;
    path->step_count = path->cursor = 0;
    snprintf(path->title, sizeof path->title, "%s", title);
    snprintf(path->text, sizeof path->text, "%s", text);
}

static void set_steps(evidence_path *path, const smv_evidence *steps, uint32_t count)
{
    for (; path->step_count < count && path->step_count < SMV_MAX_EVIDENCE; path->step_count++)
        path->steps[path->step_count] = steps[path->step_count];
}

void path_set_finding(evidence_path *path, const smv_verify_finding *finding)
{
    bool is_error = finding->severity == SMV_ERROR;
    char title[sizeof path->title];
    snprintf(title, sizeof title, "%s: %s", is_error ? "Error" : "Warning", finding->kind);
    path_set_words(path, is_error ? PATH_FAULTY : PATH_DOUBTFUL, title, finding->message);
    set_steps(path, finding->evidence, finding->evidence_count);
    path->function = finding->function;
    path->row = finding->row;
    path->offset = finding->offset;
    path->has_location = finding->has_location;
    path->location = finding->location;
}

void path_set_skipped(evidence_path *path, uint32_t function, const char *reason)
{
    path_set_words(path, PATH_UNDECIDED, "Not verified", reason);
    path->function = function;
    path->row = path->offset = SMV_NONE;
    path->has_location = false;
}

void path_set_reason(evidence_path *path, const smv_root_reason *reason)
{
    char title[sizeof path->title];
    snprintf(title, sizeof title, "%s, %s", reason->listed ? "Listed" : "Not listed",
             reason->verdict == SMV_AGREES      ? "rightly"
             : reason->verdict == SMV_DISAGREES ? "wrongly"
                                                : "undecided");
    path_set_words(path,
                   reason->verdict == SMV_AGREES      ? PATH_SOUND
                   : reason->verdict == SMV_DISAGREES ? PATH_FAULTY
                                                      : PATH_UNDECIDED,
                   title, reason->text);
    set_steps(path, reason->evidence, reason->evidence_count);
}

choice path_place(const evidence_path *path)
{
    return path->row == SMV_NONE && path->offset != SMV_NONE
               ? (choice){.kind = SELECT_PC, .value = path->offset}
               : (choice){.kind = SELECT_ROW, .value = path->row};
}

choice path_location(const evidence_path *path)
{
    return (choice){.kind = path->has_location ? SELECT_LOCATION : SELECT_NOTHING,
                    .location = path->location};
}

bool path_is_shown(const evidence_path *path, const selection *at)
{
    return path->kind != PATH_NONE && path->function == at->function;
}

bool path_is_folded(const evidence_path *path, const selection *at)
{
    if (!path_is_shown(path, at) || path->unfolded || at->on_instruction)
        return false;
    if (path->row != SMV_NONE)
        return at->row == path->row;
    return path->offset == SMV_NONE ? !at->has_pc : at->has_pc && at->pc == path->offset;
}

uint32_t path_nearest_finding(const smv_verifier *verifier, const selection *at)
{
    for (uint32_t i = 0; at->has_pc && i < smv_verifier_count(verifier); i++)
        if (smv_verifier_at(verifier, i)->offset == at->pc)
            return i;
    return 0;
}
