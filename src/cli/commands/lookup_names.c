/* The variables in `lookup`'s rows. DWARF that cannot be read costs the names, with a warning. */
#include <stdlib.h>

#include "base/error.h"
#include "cli/commands/lookup.h"

static void warn(lookup_names *names, const cli_input *input, const smv_error *error)
{
    names->out_of_memory |= error->status == SMV_NO_MEMORY;
    if (names->out_of_memory || names->warning.status != SMV_OK)
        return;
    names->warning = *error;
    error_prefix(&names->warning, "variables are not named");
    fflush(stdout);
    cli_note("%s: warning: %s", cli_path_name(input->path), names->warning.message);
}

static smv_status read_names(lookup_names *names, smv_file *file, uint32_t function,
                             const smv_meaning *meaning, smv_error *error)
{
    if (!names->of) {
        names->of = calloc(smv_function_count(file), sizeof(smv_variables *));
        names->count = names->of ? smv_function_count(file) : 0;
    }
    if (smv_file_afford(file, names->effort, error) != SMV_OK)
        return error->status;
    smv_variables *variables = names->of ? smv_variables_new(file) : NULL;
    if (!variables)
        return error_no_memory(error);
    names->of[function] = variables;
    smv_status status = smv_variables_read(variables, function, meaning, error);
    names->effort += smv_variables_effort(variables);
    smv_variables_shrink(variables);
    return status;
}

const smv_variables *lookup_names_of(lookup_names *names, const cli_input *input,
                                     const smv_answer *answer, const smv_meaning *meaning)
{
    if (answer->function == SMV_NONE ||
        (answer->row == SMV_NONE && answer->unused_row == SMV_NONE && answer->before == SMV_NONE &&
         answer->after == SMV_NONE))
        return NULL;
    smv_error error;
    if ((!names->of || !names->of[answer->function]) &&
        read_names(names, input->file, answer->function, meaning, &error) != SMV_OK)
        warn(names, input, &error);
    return names->of ? names->of[answer->function] : NULL;
}

void lookup_names_free(lookup_names *names)
{
    for (uint32_t i = 0; i < names->count; i++)
        smv_variables_free(names->of[i]);
    free(names->of);
}
