#include "formats/common/spec_text.h"

#include "base/error.h"
#include "smview/build.h"

static smv_status fail_here(const spec_text *text, const char *cause)
{
    size_t line = 1, column = 1;
    for (size_t i = 0; i < text->at; i++) {
        uint8_t byte = span_u8(text->bytes, i);
        line += byte == '\n';
        column = byte == '\n' ? 1 : column + ((byte & 0xc0) != 0x80);
    }
    return error_set(text->error, SMV_INVALID, "line %zu, column %zu: %s", line, column, cause);
}

/* The next byte that is not white space; 0 at the end. */
static uint8_t peek(spec_text *text)
{
    for (;; text->at++) {
        uint8_t byte = span_u8(text->bytes, text->at);
        if (byte != ' ' && byte != '\t' && byte != '\n' && byte != '\r')
            return byte;
    }
}

static bool take(spec_text *text, uint8_t byte)
{
    bool there = peek(text) == byte;
    text->at += there;
    return there;
}

static smv_status expect(spec_text *text, uint8_t byte, const char *complaint)
{
    if (take(text, byte))
        return SMV_OK;
    return fail_here(text, text->at < text->bytes.size ? complaint : "the spec ends too early");
}

smv_status spec_text_open(spec_text *text, span bytes, smv_error *error)
{
    bool marked = span_matches(bytes, 0, "\xef\xbb\xbf", 3);
    *text = (spec_text){.bytes = span_from(bytes, marked ? 3 : 0), .error = error};
    if (bytes.size > SMV_MAX_SPEC)
        return error_set(error, SMV_TOO_LARGE, "the spec passes the limit of %d MiB",
                         SMV_MAX_SPEC >> 20);
    if (span_matches(bytes, 0, "\xff\xfe", 2) || span_matches(bytes, 0, "\xfe\xff", 2) ||
        span_matches(bytes, 0, "{\0", 2) || span_matches(bytes, 0, "\0{", 2))
        return error_set(error, SMV_INVALID, "the spec is UTF-16; save it as UTF-8");
    if (peek(text) == '{')
        return SMV_OK;
    if (text->at == text->bytes.size)
        return error_set(error, SMV_INVALID, "the spec is empty");
    return fail_here(text, "a spec is a JSON object, as `dump --json` prints");
}

smv_status spec_text_close(spec_text *text)
{
    peek(text);
    return text->at == text->bytes.size ? SMV_OK : fail_here(text, "text follows the spec's end");
}

smv_status spec_text_value(spec_text *text, json_t **value)
{
    span rest = span_from(text->bytes, text->at);
    json_error_t fault;
    *value = json_loadb(rest.size ? (const char *)rest.data : "", rest.size,
                        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &fault);
    text->at += (size_t)fault.position;
    if (*value)
        return SMV_OK;
    /* Jansson gives no text for most failures to allocate. */
    if (!*fault.text || json_error_code(&fault) == json_error_out_of_memory)
        return error_no_memory(text->error);
    if (json_error_code(&fault) == json_error_invalid_utf8)
        return fail_here(text, "this is not UTF-8; save the spec as UTF-8");
    if (json_error_code(&fault) == json_error_null_character)
        return fail_here(text, "a string cannot hold \\u0000");
    return fail_here(text, fault.text);
}

smv_status spec_text_members(spec_text *text, smv_status (*visit)(void *context, const char *key),
                             void *context)
{
    smv_status status = expect(text, '{', "expected '{'");
    if (status != SMV_OK || take(text, '}'))
        return status;
    do {
        if (peek(text) != '"')
            return expect(text, '"', "expected a key in double quotes");
        json_t *key;
        status = spec_text_value(text, &key);
        if (status == SMV_OK)
            status = expect(text, ':', "expected ':'");
        if (status == SMV_OK)
            status = visit(context, json_string_value(key));
        json_decref(key);
    } while (status == SMV_OK && take(text, ','));
    return status == SMV_OK ? expect(text, '}', "expected ',' or '}'") : status;
}

smv_status spec_text_elements(spec_text *text, smv_status (*visit)(void *context), void *context)
{
    smv_status status = expect(text, '[', "expected a list");
    if (status != SMV_OK || take(text, ']'))
        return status;
    do {
        status = visit(context);
    } while (status == SMV_OK && take(text, ','));
    return status == SMV_OK ? expect(text, ']', "expected ',' or ']'") : status;
}
