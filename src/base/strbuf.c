#include "base/strbuf.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

strbuf strbuf_over(char *buffer, size_t capacity)
{
    buffer[0] = '\0';
    return (strbuf){.text = buffer, .capacity = capacity};
}

void strbuf_add(strbuf *words, const char *format, ...)
{
    if (words->full)
        return;
    size_t room = words->capacity - words->length;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(words->text + words->length, room, format, arguments);
    va_end(arguments);
    if (length >= 0 && (size_t)length < room) {
        words->length += (size_t)length;
        return;
    }
    size_t cut = length < 0 && room > sizeof "…" ? words->length : words->capacity - sizeof "…";
    while (length >= 0 && cut > 0 && (words->text[cut] & 0xc0) == 0x80)
        cut--;
    memcpy(words->text + cut, "…", sizeof "…");
    words->length = cut + strlen("…");
    words->full = true;
}

void strbuf_put(strbuf *words, const char *text)
{
    size_t length = strlen(text);
    if (words->full || length >= words->capacity - words->length) {
        strbuf_add(words, "%s", text);
        return;
    }
    memcpy(words->text + words->length, text, length + 1);
    words->length += length;
}
