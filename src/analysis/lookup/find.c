#include "smview/find.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

typedef enum { NO_MATCH, INSIDE, AT_ADDRESS, LABEL_END, BARE_LABEL, EXACT } closeness;

static closeness by_name(smv_file *file, uint32_t function, const char *text, size_t length)
{
    const char *label = smv_function_label(file, function);
    if (strcmp(smv_function_name(file, function), text) == 0 || strcmp(label, text) == 0)
        return EXACT;
    for (const char *at = strstr(label, text); at; at = strstr(at + 1, text)) {
        if ((at[length] != '(' && at[length] != '\0') || memchr(label, '(', (size_t)(at - label)))
            continue;
        if (at == label)
            return BARE_LABEL;
        if (at[-1] == '.')
            return LABEL_END;
    }
    return NO_MATCH;
}

static closeness by_address(const smv_file *file, uint32_t function, uint64_t wanted)
{
    uint64_t address;
    if (!smv_function_address(file, function, &address))
        return NO_MATCH;
    if (address == wanted)
        return AT_ADDRESS;
    return wanted - address < smv_function_size(file, function) ? INSIDE : NO_MATCH;
}

smv_status smv_find_functions(smv_file *file, const char *text, smv_matches *matches,
                              smv_error *error)
{
    char *end;
    uint64_t address = strtoull(text, &end, 16);
    bool is_address = isxdigit((unsigned char)*text) && !*end;
    size_t length = strlen(text);
    ARRAY(uint32_t) found = {0};
    closeness best = INSIDE;
    *matches = (smv_matches){0};
    for (uint32_t function = 0; length && function < smv_function_count(file); function++) {
        closeness match = by_name(file, function, text, length);
        if (match == NO_MATCH && is_address)
            match = by_address(file, function, address);
        if (match > best) {
            best = match;
            found.count = 0;
        }
        if (match == best && !ARRAY_PUSH(&found, function)) {
            free(found.items);
            return error_no_memory(error);
        }
    }
    *matches = (smv_matches){found.items, found.count};
    if (found.count == 0)
        return error_set(error, SMV_NOT_FOUND, "no function is %s '%.200s'",
                         is_address ? "at or called" : "called", text);
    return SMV_OK;
}
