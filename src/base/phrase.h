/* A sentence built piece by piece in a fixed buffer. What does not fit becomes "…". */
#ifndef SMVIEW_BASE_PHRASE_H
#define SMVIEW_BASE_PHRASE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *text;
    size_t capacity; /* at least 8 */
    size_t length;
    bool full;
} phrase;

phrase phrase_over(char *buffer, size_t capacity);
#define PHRASE(buffer) phrase_over(buffer, sizeof(buffer))

__attribute__((format(printf, 2, 3))) void phrase_add(phrase *words, const char *format, ...);
/* The same for plain text, and quicker. */
void phrase_put(phrase *words, const char *text);

/* The ending that makes `count` of something plural. */
static inline const char *plural(unsigned long long count)
{
    return count == 1 ? "" : "s";
}

#endif
