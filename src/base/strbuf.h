/* A string built piece by piece in a fixed buffer. What does not fit becomes "…". */
#ifndef SMVIEW_BASE_STRBUF_H
#define SMVIEW_BASE_STRBUF_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *text;
    size_t capacity; /* at least 8 */
    size_t length;
    bool full;
} strbuf;

strbuf strbuf_over(char *buffer, size_t capacity);
#define STRBUF(buffer) strbuf_over(buffer, sizeof(buffer))

__attribute__((format(printf, 2, 3))) void strbuf_add(strbuf *words, const char *format, ...);
/* The same for plain text, and quicker. */
void strbuf_put(strbuf *words, const char *text);

/* The ending that makes `count` of something plural. */
static inline const char *plural(unsigned long long count)
{
    return count == 1 ? "" : "s";
}

#endif
