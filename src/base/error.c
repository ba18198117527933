#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const smv_error error_out_of_memory = {.status = SMV_NO_MEMORY, .message = "out of memory"};

void error_format(smv_error *error, smv_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
    error->fault = SMV_FAULT_OTHER;
    error->path[0] = '\0';
    error->bit = 0;
}

smv_status error_prefix(smv_error *error, const char *format, ...)
{
    /* A long place must not push the cause out. */
    char place[sizeof error->message / 3];
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(cause, error->message, sizeof cause);
    int room = (int)(sizeof error->message - strlen(place) - sizeof ": ");
    if (snprintf(error->message, sizeof error->message, "%s: %.*s", place, room, cause) < 0)
        memcpy(error->message, cause, sizeof cause);
    return error->status;
}
