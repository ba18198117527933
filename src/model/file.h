/* The inside of an smv_file, for the model and for analyses. */
#ifndef SMVIEW_MODEL_FILE_H
#define SMVIEW_MODEL_FILE_H

#include <pthread.h>

#include "base/arena.h"
#include "base/string_pool.h"
#include "model/addresses.h"
#include "model/module.h"

/* What is known of a function's strings. */
typedef struct {
    uint16_t package_length;
    uint8_t charged;    /* the strings that name_bytes counts, each as 1 << format_string */
    uint8_t unreadable; /* likewise those that proved damaged, and NAME_LABEL if that failed */
} name_marks;

enum { NAME_LABEL = FORMAT_DIRECTORY + 1, NAME_KINDS };

/* Each array has an item for each function. They are apart, so that unread kinds cost no memory. */
typedef struct {
    string_id *strings[NAME_KINDS]; /* by format_string, then the labels; 0 until read */
    name_marks *marks;
} name_table;

/* A unit and the model's data on it. `unit` comes first, so a pointer to it converts. */
typedef struct {
    format_unit unit;
    address_index by_address;
} open_unit;

typedef struct {
    smv_error error;
    smv_problem_place place;
} file_problem;

struct smv_file {
    uint64_t size; /* of all modules together */
    ARRAY(file_module *) modules;
    ARRAY(file_problem) problems; /* of input that could not be opened as a module */
    ARRAY(uint32_t) named;        /* the module of each other name, in the order they were given */
    ARRAY(format_unit *) units;
    arena text; /* the modules' names and paths */
    uint32_t function_count;
    unsigned threads; /* that an analysis may use; at least 1 */

    pthread_mutex_t lock; /* for all below, and for building an address index */
    name_table names;
    string_pool name_text;
    string_id last_read[FORMAT_DIRECTORY + 1];
    uint64_t name_bytes; /* read so far */
    smv_error failure;
    atomic_bool failed; /* `failure` is set, and will not change */
};

/* Keeps the first failure for smv_file_failure(). Call it with the lock. */
void file_fail(smv_file *file, const smv_error *error);
/* Makes room for the names of the functions from `first` on. False when memory runs out. */
bool file_extend_names(smv_file *file, uint32_t first);
void file_free_names(name_table *names);

format_unit *file_unit(const smv_file *file, uint32_t function);
const file_module *file_module_of(const smv_file *file, uint32_t function);
/* True if a function of that raw name would surely have it as its label too. */
bool file_leaves_name(const smv_file *file, const char *name);

static inline const format_function *unit_function(const format_unit *unit, uint32_t function)
{
    return &unit->functions.items[function - unit->part.first_function];
}

#endif
