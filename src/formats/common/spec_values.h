/*
 * The members of a spec's objects, by type. null counts as absent, and what is absent leaves the
 * result as it was. A message begins with the key; each caller puts its own step before it.
 */
#ifndef SMVIEW_FORMATS_COMMON_SPEC_VALUES_H
#define SMVIEW_FORMATS_COMMON_SPEC_VALUES_H

#include <jansson.h>
#include <stdbool.h>

#include "base/error.h"
#include "smview/types.h"

typedef enum { SPEC_OPTIONAL, SPEC_REQUIRED } spec_need;

/* Each is false once it has filled in `error`. */
bool spec_member(json_t *object, const char *key, spec_need need, json_t **value, smv_error *error);
bool spec_integer(json_t *object, const char *key, spec_need need, int64_t lowest, int64_t highest,
                  int64_t *value, smv_error *error);
bool spec_string(json_t *object, const char *key, spec_need need, const char **value,
                 smv_error *error);
bool spec_boolean(json_t *object, const char *key, bool *value, smv_error *error);
bool spec_register(json_t *object, const char *key, smv_arch arch, smv_register *reg,
                   smv_error *error);

/* These know their keys. */
bool spec_schema(json_t *head, smv_error *error);
bool spec_address(json_t *function, bool *given, uint64_t *address, smv_error *error);
/* A register or a slot. */
bool spec_location(json_t *object, smv_arch arch, smv_location *location, smv_error *error);
/* Its slot counts from `base`. */
bool spec_saved(json_t *object, smv_arch arch, smv_register base, smv_saved *saved,
                smv_error *error);

/* Reads one object, the `context` being the caller's. */
typedef bool spec_reader(void *context, json_t *object, smv_error *error);
/* Calls `read` on the object at `key`, or on each in the list there, and completes its message. */
bool spec_object(json_t *object, const char *key, spec_reader *read, void *context,
                 smv_error *error);
bool spec_list(json_t *object, const char *key, spec_reader *read, void *context, smv_error *error);
/* The same for `element`, which is number `index` in the list at `key`. */
bool spec_element(json_t *element, const char *key, size_t index, spec_reader *read, void *context,
                  smv_error *error);

/* Fills in `error` with "KEY: cause" and is false. */
#define spec_refuse(error, key, ...)                                                               \
    (error_format(error, SMV_INVALID, __VA_ARGS__), error_prefix(error, "%s", key), false)
#define spec_no_memory(error) (error_no_memory(error) == SMV_OK)

#endif
