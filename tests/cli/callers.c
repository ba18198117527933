/* callers FILE FUNCTION [MODULE]: prints what smv_search_callers() finds, for the script tests. */
#include <stdio.h>
#include <stdlib.h>

#include "smview/find.h"
#include "smview/modules.h"
#include "smview/search.h"

static smv_search *search_callers(smv_file *file, const char *name, smv_error *error)
{
    smv_matches matches;
    if (smv_find_functions(file, name, &matches, error) != SMV_OK)
        return NULL;
    smv_search *search = smv_search_callers(file, matches.functions[0], error);
    free(matches.functions);
    return search;
}

int main(int argc, char **argv)
{
    smv_error error = {.status = SMV_INVALID, .message = "usage: callers FILE FUNCTION [MODULE]"};
    smv_file *file = argc > 2 ? smv_open(argv[1], &(smv_options){.threads = 2}, &error) : NULL;
    bool going = file && (argc == 3 || smv_add_modules(file, argv[3], NULL, &error) == SMV_OK);
    smv_search *search = going ? search_callers(file, argv[2], &error) : NULL;
    for (going = search; going && smv_search_percent(search) < 100;)
        going = smv_search_continue(search, 256, &error) == SMV_OK;
    for (uint32_t i = 0; going && i < smv_search_count(search); i++) {
        const smv_hit *hit = smv_search_at(search, i);
        printf("%s +%u %s\n", smv_function_name(file, hit->function), (unsigned)hit->offset,
               hit->row == SMV_NONE ? "no-row" : "row");
    }
    if (!going)
        fprintf(stderr, "%s\n", error.message);
    smv_search_free(search);
    smv_close(file);
    return !going;
}
