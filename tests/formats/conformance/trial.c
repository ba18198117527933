#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "conform.h"

bool expect(trial *t, bool holds, const char *pattern, ...)
{
    enum { MOST_SHOWN = 20 };
    if (holds || ++t->faults > MOST_SHOWN)
        return holds;
    fprintf(stderr, "%s%s: ", t->path, t->cut);
    if (t->function != SMV_NONE)
        fprintf(stderr, "#%" PRIu32 ": ", t->function);
    va_list arguments;
    va_start(arguments, pattern);
    vfprintf(stderr, pattern, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return false;
}

bool trial_open(trial *t, span bytes, smv_error *error)
{
    t->function = SMV_NONE;
    t->file = smv_open_memory(bytes.data, bytes.size, NULL, error);
    t->fresh = t->file ? smv_open_memory(bytes.data, bytes.size, NULL, error) : NULL;
    if (!t->fresh) {
        trial_close(t);
        return false;
    }
    if (t->planted && !(plant_fault(t->file, t->planted) && plant_fault(t->fresh, t->planted))) {
        fprintf(stderr, "conform: no fault is called '%s'\n", t->planted);
        exit(2);
    }
    return true;
}

void trial_close(trial *t)
{
    smv_close(t->file);
    smv_close(t->fresh);
    t->file = t->fresh = NULL;
}

void check_functions(trial *t, uint32_t most)
{
    uint32_t count = smv_function_count(t->file), stride = count / most + 1;
    for (t->function = 0; t->function < count; t->function += stride) {
        smv_error error = {0};
        if (smv_function_verify_names(t->file, t->function, &error) != SMV_OK)
            expect(t, *error.message, "a name fails without a message");
        if (!smv_function_has_map(t->file, t->function))
            continue;
        t->seen->maps++;
        if (smv_map_read(t->map, t->file, t->function, SMV_READ_FIELDS) != SMV_OK) {
            const char *message = smv_map_error(t->map)->message;
            expect(t, *message, "the map fails without a message");
            expect(t, *t->cut, "the map is not read: %s", message);
            t->seen->damaged++;
        }
        check_fields(t);
        check_rows(t);
    }
    t->function = SMV_NONE;
}
