/* Pieces of JSON, streamed. Jansson, which owns the prefix "json_", escapes the strings. */
#ifndef SMVIEW_OUTPUT_JSON_H
#define SMVIEW_OUTPUT_JSON_H

#include <stdio.h>

#include "smview/file.h"

/* NULL is null. Bytes that are not UTF-8 become U+FFFD. */
void jsonout_string(FILE *out, const char *text);
/* Whether, since the last call, a string has come out as null for lack of memory. */
bool jsonout_take_failure(void);
/* The same, but "" is unknown too. */
void jsonout_known(FILE *out, const char *text);
/* A function's address as a hex string, or null. */
void jsonout_address(FILE *out, const smv_file *file, uint32_t function);
void jsonout_location(FILE *out, smv_arch arch, smv_location location);
/* A use's location, and after it the key "base" if it is derived. */
void jsonout_use_places(FILE *out, smv_arch arch, const smv_use *use);
/* Null without a frame, or if its size is not fixed. */
void jsonout_frame_size(FILE *out, const smv_meaning *meaning);
/* A row as `dump` lists it; null for SMV_NONE. */
void jsonout_safepoint(FILE *out, smv_arch arch, const smv_meaning *meaning, uint32_t row);

typedef enum { JSONOUT_AT, JSONOUT_BASE } jsonout_place;

/* Adds keys, each after a comma, to the object of one of a use's places. */
typedef struct {
    void (*add)(void *context, FILE *out, const smv_use *use, jsonout_place place);
    void *context;
} jsonout_keys;

/* A row that stands alone, so with the function's uses as well. `more` may be NULL. */
void jsonout_whole_safepoint(FILE *out, smv_arch arch, const smv_meaning *meaning, uint32_t row,
                             const jsonout_keys *more);

/* These add keys to a function's object, each after a comma. */
void jsonout_frame(FILE *out, smv_arch arch, const smv_meaning *meaning);
void jsonout_safepoints(FILE *out, smv_arch arch, const smv_meaning *meaning);

#endif
