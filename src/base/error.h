/* Filling in an smv_error. Each call returns the status that it stored. */
#ifndef SMVIEW_BASE_ERROR_H
#define SMVIEW_BASE_ERROR_H

#include "smview/error.h"

__attribute__((format(printf, 3, 4))) void error_format(smv_error *error, smv_status status,
                                                        const char *format, ...);

/* A macro, so that compilers and analysers see which status comes back. */
#define error_set(error, status, ...)                                                              \
    (error_format(error, status, __VA_ARGS__), (smv_status)(status))
#define error_no_memory(error) error_set(error, SMV_NO_MEMORY, "out of memory")

/* For callers that hand out a pointer to an error. */
extern const smv_error error_out_of_memory;

/* Says which fault the error that was just stored is. */
static inline smv_status error_classify(smv_error *error, smv_fault fault)
{
    error->fault = fault;
    return error->status;
}

/* Puts the formatted place and ": " before the message. */
__attribute__((format(printf, 2, 3))) smv_status error_prefix(smv_error *error, const char *format,
                                                              ...);

#endif
