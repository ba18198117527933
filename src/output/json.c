#include "output/json.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "output/out.h"
#include "output/text.h"
#include "output/words.h"
#include "smview/map.h"

static const char replacement[] = "\uFFFD";
static bool out_of_memory;

static void put_quoted(FILE *out, const char *plain)
{
    out_text(out, "\"");
    out_text(out, plain);
    out_text(out, "\"");
}

/* A copy that is UTF-8. Adds JSON_ENSURE_ASCII if it holds what a terminal could obey. */
static char *mended(const char *text, size_t *flags)
{
    char *copy = calloc(strlen(text) * strlen(replacement) + 1, 1);
    for (char *end = copy; copy && *text;) {
        wchar_t code;
        unsigned length = text_decode(text, &code);
        if (length > 1 && text_glyph_at(text, false).escaped)
            *flags |= JSON_ENSURE_ASCII;
        end = code == L'\uFFFD' ? stpcpy(end, replacement) : stpncpy(end, text, length);
        text += length;
    }
    return copy;
}

void jsonout_string(FILE *out, const char *text)
{
    if (!text) {
        fputs("null", out);
        return;
    }
    const char *rest = text;
    while (text_is_plain(*rest) && *rest != '"' && *rest != '\\')
        rest++;
    if (!*rest) {
        put_quoted(out, text);
        return;
    }
    size_t flags = JSON_ENCODE_ANY;
    char *valid = mended(text, &flags);
    json_t *string = json_string(valid);
    if (json_dumpf(string, out, flags) != 0 && !ferror(out)) {
        fputs("null", out);
        out_of_memory = true;
    }
    json_decref(string);
    free(valid);
}

bool jsonout_take_failure(void)
{
    bool happened = out_of_memory;
    out_of_memory = false;
    return happened;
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

static void put_place(FILE *out, smv_arch arch, smv_location location, int64_t constant)
{
    if (location.place == SMV_IS_CONSTANT) {
        out_text(out, "\"constant\": ");
        out_signed(out, constant);
        return;
    }
    out_text(out, location.place == SMV_IN_REGISTER ? "\"register\": " : "\"base\": ");
    jsonout_string(out, smv_register_name(arch, location.reg));
    if (location.place == SMV_IN_REGISTER)
        return;
    out_text(out, ", \"offset\": ");
    out_signed(out, location.offset);
    if (location.place == SMV_IS_ADDRESS)
        out_text(out, ", \"direct\": true");
}

void jsonout_location(FILE *out, smv_arch arch, smv_location location)
{
    putc('{', out);
    put_place(out, arch, location, location.offset);
    putc('}', out);
}

static void put_places(FILE *out, smv_arch arch, const smv_use *use, const jsonout_keys *more)
{
    putc('{', out);
    put_place(out, arch, use->at, use->constant);
    if (use->undefined)
        out_text(out, ", \"undef\": true");
    if (use->size && !smv_role_about(use->role)->is_pointer)
        fprintf(out, ", \"size\": %" PRIu32, use->size);
    for (smv_use_flag flag = 0; flag < SMV_USE_FLAG_COUNT; flag++)
        if (use->flags >> flag & 1)
            fprintf(out, ", \"%s\": true", smv_use_flag_name(flag));
    if (more)
        more->add(more->context, out, use, JSONOUT_AT);
    if (use->role == SMV_DERIVED) {
        fputs("}, \"base\": {", out);
        put_place(out, arch, use->base, use->base_constant);
        if (use->base_undefined)
            out_text(out, ", \"undef\": true");
        if (more)
            more->add(more->context, out, use, JSONOUT_BASE);
    }
    putc('}', out);
}

void jsonout_use_places(FILE *out, smv_arch arch, const smv_use *use)
{
    put_places(out, arch, use, NULL);
}

void jsonout_frame_size(FILE *out, const smv_meaning *meaning)
{
    if (meaning->has_frame && !meaning->frame.dynamic)
        fprintf(out, "%" PRIu32, meaning->frame.size);
    else
        fputs("null", out);
}

static void put_use(FILE *out, smv_arch arch, const smv_use *use, const jsonout_keys *more)
{
    if (use->role == SMV_DERIVED)
        fputs("{\"location\": ", out);
    put_places(out, arch, use, more);
    if (use->role == SMV_DERIVED)
        putc('}', out);
}

static void put_notes(FILE *out, const smv_note *notes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const smv_note *note = &notes[i];
        if (note->listed && i && strcmp(note->name, note[-1].name) == 0)
            fputs(", ", out);
        else
            fprintf(out, ", \"%s\": %s", note->name, note->listed ? "[" : "");
        char value[WORDS_NOTE];
        if (note->text || note->end)
            jsonout_string(out, words_note(note, value));
        else
            fprintf(out, "%" PRIu64, note->number);
        if (note->listed && (i + 1 == count || strcmp(note->name, note[1].name) != 0))
            putc(']', out);
    }
}

static void open_list(FILE *out, smv_role role)
{
    out_text(out, ", ");
    put_quoted(out, smv_role_about(role)->list_key);
    out_text(out, ": [");
}

/* `alone` adds the function's uses to the row's. */
static void put_row(FILE *out, smv_arch arch, const smv_meaning *meaning, uint32_t row, bool alone,
                    const jsonout_keys *more)
{
    if (row == SMV_NONE) {
        fputs("null", out);
        return;
    }
    const smv_row *safepoint = &meaning->rows[row];
    out_text(out, "{\"offset\": ");
    out_unsigned(out, safepoint->offset, 10, 0);
    if (safepoint->end)
        fprintf(out, ", \"end\": %" PRIu64, safepoint->end);
    out_text(out, ", \"line\": ");
    if (safepoint->line)
        out_unsigned(out, safepoint->line, 10, 0);
    else
        fputs("null", out);
    uint32_t count = alone ? smv_row_use_count(meaning, row) : safepoint->use_count;
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        const smv_role_info *about = smv_role_about(role);
        if ((!about->is_pointer && !(meaning->roles >> role & 1)) || (about->of_function && !alone))
            continue;
        open_list(out, role);
        for (uint32_t i = 0, listed = 0; i < count; i++) {
            smv_use use;
            if (!smv_row_use(meaning, row, i, &use) || use.role != role)
                continue;
            if (listed++)
                out_text(out, ", ");
            put_use(out, arch, &use, more);
        }
        putc(']', out);
    }
    if (safepoint->source) {
        fputs(", \"file\": ", out);
        jsonout_string(out, safepoint->source);
    }
    if (safepoint->kind != SMV_ROW_CALL)
        fprintf(out, ", \"kind\": \"%s\"", smv_row_kind_name(safepoint->kind));
    if (safepoint->note_count)
        put_notes(out, &meaning->notes[safepoint->first_note], safepoint->note_count);
    putc('}', out);
}

void jsonout_safepoint(FILE *out, smv_arch arch, const smv_meaning *meaning, uint32_t row)
{
    put_row(out, arch, meaning, row, false, NULL);
}

void jsonout_whole_safepoint(FILE *out, smv_arch arch, const smv_meaning *meaning, uint32_t row,
                             const jsonout_keys *more)
{
    put_row(out, arch, meaning, row, true, more);
}

void jsonout_frame(FILE *out, smv_arch arch, const smv_meaning *meaning)
{
    fputs(", \"frame_size\": ", out);
    jsonout_frame_size(out, meaning);
    fputs(", \"saved\": [", out);
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        fprintf(out, "%s{\"register\": \"%s\", \"offset\": %" PRId32 "}", i ? ", " : "",
                smv_register_name(arch, meaning->saved[i].reg), meaning->saved[i].slot.offset);
    putc(']', out);
    if (!(meaning->roles >> SMV_STACK_OBJECT & 1))
        return;
    open_list(out, SMV_STACK_OBJECT);
    for (uint32_t i = 0; i < meaning->function_use_count; i++) {
        out_text(out, i ? ", " : "");
        put_use(out, arch, &meaning->uses[i], NULL);
    }
    putc(']', out);
}

void jsonout_safepoints(FILE *out, smv_arch arch, const smv_meaning *meaning)
{
    fputs(",\n   \"safepoints\": [", out);
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        fputs(row ? ",\n    " : "\n    ", out);
        jsonout_safepoint(out, arch, meaning, row);
    }
    putc(']', out);
}
