/* The inside of an smv_file, for the model and for analyses. */
#ifndef SMVIEW_MODEL_FILE_H
#define SMVIEW_MODEL_FILE_H

#include "base/arena.h"
#include "model/module.h"

/* What has been read of a function's strings; NULL for what has not. */
typedef struct {
    const char *strings[FORMAT_DIRECTORY + 1];
    const char *label;
    uint32_t package_length;
    uint8_t charged;    /* the strings that name_bytes counts, each as 1 << format_string */
    uint8_t unreadable; /* likewise those that proved damaged */
} function_names;

typedef struct {
    smv_error error;
    smv_problem_place place;
} file_problem;

struct smv_file {
    uint64_t size; /* of all modules together */
    ARRAY(file_module *) modules;
    ARRAY(file_problem) problems; /* of what did not become a module */
    ARRAY(uint32_t) named;        /* the module of each other name, in the order they were given */
    ARRAY(format_unit *) units;
    uint32_t function_count;
    function_names *names;
    arena text;
    const char *last_read[FORMAT_DIRECTORY + 1];
    uint64_t name_bytes; /* read so far */
    smv_error failure;
};

format_unit *file_unit(const smv_file *file, uint32_t function);
const file_module *file_module_of(const smv_file *file, uint32_t function);
/* smv_function_name() for a search through all of them: it may write to `text`, but keeps none. */
const char *file_peek_name(smv_file *file, uint32_t function, char text[SMV_MAX_NAME]);
/* True if a function of that raw name would surely have it as its label too. */
bool file_leaves_name(const smv_file *file, const char *name);

static inline const format_function *unit_function(const format_unit *unit, uint32_t function)
{
    return &unit->functions.items[function - unit->part.first_function];
}

#endif
