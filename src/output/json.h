/*
 * A streaming JSON writer, which places every comma and line break. It allocates nothing, and so
 * cannot fail. Each value takes its key: a word of our own that needs no escaping, or NULL for an
 * element of an array and for the outermost value. Jansson, which reads JSON for the library, has
 * none of these names.
 */
#ifndef SMVIEW_OUTPUT_JSON_H
#define SMVIEW_OUTPUT_JSON_H

#include "output/printer.h"

typedef struct {
    printer *out;
    bool after_value; /* so the next one needs a comma */
    unsigned indent;  /* of the line that the next value starts; 0 to stay on this one */
} json_writer;

static inline json_writer json_start(printer *out)
{
    return (json_writer){.out = out};
}

/* Goes on with an array that another writer has begun, and that has `count` elements so far. */
static inline json_writer json_resume(printer *out, size_t count)
{
    return (json_writer){.out = out, .after_value = count > 0};
}

/* Follows the outermost value: ends its line, and flushes the printer. */
void json_finish(json_writer *json);

/* The next value starts a new line, with at least one space. Without one, nothing happens. */
static inline void json_break(json_writer *json, unsigned indent)
{
    json->indent = indent;
}

/* The parts of the functions below. Most are inline, as their keys then have a known length. */
void json_separate(json_writer *json);
void json_quote(printer *out, const char *text);

static inline void json_key(json_writer *json, const char *key)
{
    if (json->indent)
        json_separate(json);
    else if (json->after_value)
        print_text(json->out, ", ");
    json->after_value = true;
    if (key) {
        print_char(json->out, '"');
        print_text(json->out, key);
        print_text(json->out, "\": ");
    }
}

static inline void json_bracket(json_writer *json, char bracket, bool closing)
{
    print_char(json->out, bracket);
    json->after_value = closing;
    json->indent = 0;
}

static inline void json_begin_object(json_writer *json, const char *key)
{
    json_key(json, key);
    json_bracket(json, '{', false);
}

static inline void json_end_object(json_writer *json)
{
    json_bracket(json, '}', true);
}

static inline void json_begin_array(json_writer *json, const char *key)
{
    json_key(json, key);
    json_bracket(json, '[', false);
}

static inline void json_end_array(json_writer *json)
{
    json_bracket(json, ']', true);
}

/*
 * NULL is null. Bytes that are not UTF-8 become U+FFFD. A string that holds anything a terminal
 * could act on comes out as ASCII with escapes.
 */
static inline void json_put_string(json_writer *json, const char *key, const char *text)
{
    json_key(json, key);
    json_quote(json->out, text);
}

/* The same, but "" is null too. */
static inline void json_put_known(json_writer *json, const char *key, const char *text)
{
    json_put_string(json, key, text && *text ? text : NULL);
}

static inline void json_put_null(json_writer *json, const char *key)
{
    json_put_string(json, key, NULL);
}

static inline void json_put_bool(json_writer *json, const char *key, bool value)
{
    json_key(json, key);
    print_text(json->out, value ? "true" : "false");
}

static inline void json_put_unsigned(json_writer *json, const char *key, uint64_t value)
{
    json_key(json, key);
    print_decimal(json->out, value, 0);
}

static inline void json_put_signed(json_writer *json, const char *key, int64_t value)
{
    json_key(json, key);
    print_signed(json->out, value);
}

/* The number if it is known, else null. */
void json_put_optional(json_writer *json, const char *key, bool known, uint64_t value);
/* As a string, "0x4a104": a JSON number is exact only up to 53 bits. */
void json_put_hex(json_writer *json, const char *key, uint64_t value);

/* A string of our own that needs no escaping, and is printed piece by piece between these two. */
static inline printer *json_begin_string(json_writer *json, const char *key)
{
    json_key(json, key);
    print_char(json->out, '"');
    return json->out;
}

static inline void json_end_string(json_writer *json)
{
    print_char(json->out, '"');
}

#endif
