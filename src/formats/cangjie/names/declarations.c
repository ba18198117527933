#include "formats/cangjie/names/declarations.h"

#include "formats/cangjie/names/codes.h"
#include "formats/cangjie/names/fragments.h"
#include "formats/cangjie/names/packages.h"
#include "formats/cangjie/names/types.h"

enum step { STEP_FAILED, STEP_MORE, STEP_LAST_FUNCTION, STEP_LAST_CLOSED };

static bool read_name(struct cj_reader *reader);

/* A function nested in its namesake refers to that whole component, parameters included. */
static bool read_repeated_name(struct cj_reader *reader)
{
    if (!read_name(reader))
        return false;
    if (cj_peek(&reader->input) == 'H')
        reader->input.at = reader->input.end;
    return true;
}

static bool read_name(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    struct cj_label *label = &reader->label;
    uint32_t index;

    if (cj_accept(input, '0'))
        return cj_take_number(input, &index) && cj_put(label, "_.") && cj_put_decimal(label, index);
    if (cj_is_digit(cj_peek(input))) {
        struct cj_cursor identifier;
        return cj_take_identifier(input, &identifier) && cj_put_identifier(label, identifier);
    }
    if (cj_peek(input) == 'Y')
        return cj_read_reference(reader, read_repeated_name);
    if (cj_accept(input, 'L'))
        return cj_take_number(input, &index) && cj_put(label, "lambda.") &&
               cj_put_decimal(label, index);
    if (cj_accept_prefix(input, "pg"))
        return cj_put(label, "::get");
    if (cj_accept_prefix(input, "ps"))
        return cj_put(label, "::set");
    const char *symbol = cj_take_operator(input);
    return symbol && cj_put(label, symbol);
}

static bool starts_accessor(const struct cj_cursor *input)
{
    return cj_starts_with(input, "pg") || cj_starts_with(input, "ps");
}

static bool at_path_end(const struct cj_cursor *input)
{
    char next = cj_peek(input);
    return next == '\0' || next == '$' || next == '.' || next == '_';
}

/* "K number" tells namesakes in one scope apart. Labels leave it out. */
static bool skip_ordinal(struct cj_cursor *input)
{
    uint32_t ordinal;
    return !cj_accept(input, 'K') || cj_take_number(input, &ordinal);
}

static bool read_extension_file(struct cj_reader *reader)
{
    if (cj_peek(&reader->input) == 'Y')
        return cj_read_reference(reader, read_extension_file);
    struct cj_cursor file;
    return cj_take_file(&reader->input, &file);
}

static bool starts_extension_file(const struct cj_reader *reader)
{
    /* A reference here is either the file or the member's name; only the file has an ordinal. */
    struct cj_cursor ahead = reader->input;
    uint32_t number;
    return cj_peek(&ahead) == 'U' ||
           (cj_accept(&ahead, 'Y') && cj_take_number(&ahead, &number) && cj_peek(&ahead) == 'K');
}

static bool read_extension(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    size_t whole = cj_open_fragment(reader, input->at);
    if (!cj_accept(input, 'X') || !cj_read_extended_type(reader))
        return false;
    if (starts_extension_file(reader)) {
        const char *file_start = input->at;
        if (!read_extension_file(reader))
            return false;
        cj_add_fragment(reader, file_start);
        const char *ordinal_start = input->at;
        if (cj_peek(input) != 'K' || !skip_ordinal(input))
            return false;
        cj_add_fragment(reader, ordinal_start);
    }
    cj_close_fragment(reader, whole);
    return true;
}

static enum step read_function_parameters(struct cj_reader *reader, enum cj_shown_parameters shown)
{
    /* Only what follows the parameters tells whether to write them, hence two passes. */
    struct cj_cursor parameters = reader->input;
    if (!cj_read_muted(reader, cj_read_parameters))
        return STEP_FAILED;
    parameters.end = reader->input.at;

    bool is_last = !cj_accept(&reader->input, 'E') || at_path_end(&reader->input);
    bool is_shown = shown == CJ_SHOW_ALL || (shown == CJ_SHOW_LAST && is_last);
    if (is_shown && !cj_reread(reader, parameters, cj_read_parameters))
        return STEP_FAILED;
    return is_last ? STEP_LAST_FUNCTION : STEP_MORE;
}

/* What follows the name of a function or a generic type. */
static enum step read_name_details(struct cj_reader *reader, enum cj_shown_parameters shown)
{
    struct cj_cursor *input = &reader->input;
    if (cj_accept(input, 'I') && !cj_read_type_arguments(reader))
        return STEP_FAILED;
    if (cj_accept(input, 'H'))
        return read_function_parameters(reader, shown);
    if (!cj_accept(input, 'E'))
        return STEP_FAILED;
    return cj_accept(input, 'E') || at_path_end(input) ? STEP_LAST_CLOSED : STEP_MORE;
}

static enum step read_component(struct cj_reader *reader, enum cj_shown_parameters shown)
{
    struct cj_cursor *input = &reader->input;
    if (cj_peek(input) == 'X')
        return read_extension(reader) ? STEP_MORE : STEP_FAILED;

    const char *start = input->at;
    if (!read_name(reader) || !skip_ordinal(input))
        return STEP_FAILED;
    if (cj_accept(input, 'E')) {
        bool is_lambda = *start == 'L';
        return !is_lambda || cj_put(&reader->label, "()") ? STEP_LAST_CLOSED : STEP_FAILED;
    }
    if (cj_peek(input) != 'I' && cj_peek(input) != 'H') {
        cj_add_fragment(reader, start);
        return STEP_MORE;
    }

    size_t whole = cj_open_fragment(reader, start);
    cj_add_fragment(reader, start);
    enum step step = read_name_details(reader, shown);
    if (step != STEP_FAILED)
        cj_close_fragment(reader, whole);
    return step;
}

enum cj_path_end cj_read_declaration(struct cj_reader *reader, enum cj_shown_parameters shown)
{
    struct cj_label *label = &reader->label;
    size_t start = label->length;
    reader->fragment_count = 0;
    if (!cj_read_declaring_package(reader))
        return CJ_PATH_UNREADABLE;
    if (start == 0)
        label->package_length = label->length;

    enum step step = STEP_MORE;
    while (step == STEP_MORE) {
        if (label->length > start && !starts_accessor(&reader->input) && !cj_put(label, "."))
            return CJ_PATH_UNREADABLE;
        step = read_component(reader, shown);
    }
    if (step == STEP_FAILED)
        return CJ_PATH_UNREADABLE;
    return step == STEP_LAST_FUNCTION ? CJ_PATH_FUNCTION : CJ_PATH_CLOSED;
}
