#include "text/json.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "text/text.h"

static const char replacement[] = "\uFFFD";

/* A copy that is UTF-8. Sets JSON_ENSURE_ASCII in `flags` if it holds what a terminal could obey.
 */
static char *mended(const char *text, size_t *flags)
{
    char *copy = malloc(strlen(text) * strlen(replacement) + 1);
    char *end = copy;
    while (copy && *text) {
        wchar_t code = (unsigned char)*text;
        unsigned length = code < 0x80 ? 1 : text_decode(text, &code);
        if (length > 1 && text_glyph_at(text, false).escaped)
            *flags |= JSON_ENSURE_ASCII;
        if (code == L'\uFFFD')
            end = stpcpy(end, replacement);
        else
            end = stpncpy(end, text, length);
        text += length;
    }
    if (copy)
        *end = '\0';
    return copy;
}

void jsonout_string(FILE *out, const char *text)
{
    if (!text) {
        fputs("null", out);
        return;
    }
    size_t flags = JSON_ENCODE_ANY;
    char *valid = mended(text, &flags);
    json_t *string = json_string(valid);
    free(valid);
    if (!string) {
        fputs("smview: out of memory\n", stderr);
        exit(2);
    }
    json_dumpf(string, out, flags);
    json_decref(string);
}

void jsonout_known(FILE *out, const char *text)
{
    jsonout_string(out, text && *text ? text : NULL);
}

void jsonout_address(FILE *out, const smv_file *file, uint32_t function)
{
    uint64_t address;
    if (smv_function_address(file, function, &address))
        fprintf(out, "\"0x%" PRIx64 "\"", address);
    else
        fputs("null", out);
}

void jsonout_location(FILE *out, smv_arch arch, smv_location location)
{
    const char *name = smv_register_name(arch, location.reg);
    if (location.place == SMV_IN_REGISTER)
        fprintf(out, "{\"register\": \"%s\"}", name);
    else
        fprintf(out, "{\"base\": \"%s\", \"offset\": %" PRId32 "}", name, location.offset);
}

static void put_use(FILE *out, smv_arch arch, const smv_use *use)
{
    if (use->role == SMV_DERIVED)
        fputs("{\"location\": ", out);
    jsonout_location(out, arch, use->at);
    if (use->role == SMV_DERIVED) {
        fputs(", \"base\": ", out);
        jsonout_location(out, arch, use->base);
        putc('}', out);
    }
}

void jsonout_safepoint(FILE *out, smv_arch arch, const smv_meaning *meaning, uint32_t row)
{
    static const char *const keys[SMV_ROLE_COUNT] = {"roots", "derived", "stack_pointers"};
    if (row == SMV_NONE) {
        fputs("null", out);
        return;
    }
    const smv_row *safepoint = &meaning->rows[row];
    fprintf(out, "{\"offset\": %" PRIu64 ", \"line\": ", safepoint->offset);
    if (safepoint->line)
        fprintf(out, "%" PRIu32, safepoint->line);
    else
        fputs("null", out);
    uint32_t use = safepoint->first_use;
    uint32_t end = use + safepoint->use_count;
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        fprintf(out, ", \"%s\": [", keys[role]);
        for (uint32_t first = use; use < end && meaning->uses[use].role == role; use++) {
            if (use > first)
                fputs(", ", out);
            put_use(out, arch, &meaning->uses[use]);
        }
        putc(']', out);
    }
    putc('}', out);
}
