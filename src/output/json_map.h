/* Functions, rows and locations in JSON, the same for every command. */
#ifndef SMVIEW_OUTPUT_JSON_MAP_H
#define SMVIEW_OUTPUT_JSON_MAP_H

#include "output/json.h"
#include "smview/variables.h"

typedef enum { JSON_USE_AT, JSON_USE_BASE } json_use_place;

/* Adds keys to the object of one of a use's locations. */
typedef struct {
    void (*add)(const void *context, json_writer *json, const smv_use *use, json_use_place place);
    const void *context;
} json_use_keys;

/* These write one value each. */

void json_put_location(json_writer *json, const char *key, smv_arch arch, smv_location location);
void json_put_saved(json_writer *json, const char *key, smv_arch arch, const smv_saved *saved);
/* A row as `dump` lists it; null for SMV_NONE. */
void json_put_row(json_writer *json, const char *key, smv_arch arch, const smv_meaning *meaning,
                  uint32_t row);
/* A row that stands alone, so with the function's uses as well. `more` may be NULL. */
void json_put_whole_row(json_writer *json, const char *key, smv_arch arch,
                        const smv_meaning *meaning, uint32_t row, const json_use_keys *more);

/* These add keys to the open object. */

/* `key` and "demangled"; null for SMV_NONE. */
void json_add_names(json_writer *json, const char *key, smv_file *file, uint32_t function);
/* "address"; null for SMV_NONE, and for a function without one. */
void json_add_address(json_writer *json, const smv_file *file, uint32_t function);
/* "member"; null for SMV_NONE, and outside archives. */
void json_add_member(json_writer *json, const smv_file *file, uint32_t function);
/* "location", and "base" if the use is derived. */
void json_add_use(json_writer *json, smv_arch arch, const smv_use *use);
/* "frame_size"; null without a frame, or if its size is not fixed. */
void json_add_frame_size(json_writer *json, const smv_meaning *meaning);
/* That, "saved", and what holds for the whole function: "stack_objects", "untracked". */
void json_add_frame(json_writer *json, smv_arch arch, const smv_meaning *meaning);
/* "safepoints", one on each line. */
void json_add_rows(json_writer *json, smv_arch arch, const smv_meaning *meaning);
/* The same two, with each location's variable. `variables` has read `meaning`, or is NULL. */
void json_add_named_frame(json_writer *json, smv_arch arch, const smv_meaning *meaning,
                          const smv_variables *variables);
void json_add_named_rows(json_writer *json, smv_arch arch, const smv_meaning *meaning,
                         const smv_variables *variables);

/* As the `add` of json_use_keys: "variable" and "type", where they are known. */
typedef struct {
    const smv_variables *variables; /* may be NULL */
    uint32_t row;
} json_variables;
void json_add_variable(const void *context, json_writer *json, const smv_use *use,
                       json_use_place place);

#endif
