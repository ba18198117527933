/* Synthetic files in memory, from a spec written with ' for ". */
#ifndef SMVIEW_TESTS_CODE_FIXTURES_H
#define SMVIEW_TESTS_CODE_FIXTURES_H

#include <string.h>

#include "lib/unit.h"
#include "smview/build.h"
#include "smview/file.h"

typedef struct {
    smv_built built;
    smv_file *file;
} fixture;

static inline fixture fixture_open(char *spec)
{
    fixture made;
    smv_error error;
    for (char *quote = spec; (quote = strchr(quote, '\''));)
        *quote = '"';
    if (smv_build(spec, strlen(spec), &made.built, &error) != SMV_OK)
        fail_msg("%s", error.message);
    made.file = smv_open_memory(made.built.bytes, made.built.size, NULL, &error);
    require(made.file);
    return made;
}

static inline void fixture_close(fixture made)
{
    smv_close(made.file);
    free(made.built.bytes);
}

#endif
