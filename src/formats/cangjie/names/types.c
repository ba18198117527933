#include "formats/cangjie/names/types.h"

#include "formats/cangjie/names/codes.h"
#include "formats/cangjie/names/fragments.h"
#include "formats/cangjie/names/packages.h"

bool cj_read_type_arguments(struct cj_reader *reader)
{
    return cj_put(&reader->label, "<") && cj_read_list(reader, cj_read_type, ",", "EH") &&
           cj_put(&reader->label, ">");
}

bool cj_read_parameters(struct cj_reader *reader)
{
    if (cj_accept(&reader->input, 'v'))
        return cj_put(&reader->label, "()");
    return cj_put(&reader->label, "(") && cj_read_list(reader, cj_read_type, ", ", "E$._") &&
           cj_put(&reader->label, ")");
}

static bool read_type_name(struct cj_reader *reader)
{
    if (cj_peek(&reader->input) == 'Y')
        return cj_read_reference(reader, read_type_name);
    const char *start = reader->input.at;
    struct cj_cursor name;
    if (!cj_take_identifier(&reader->input, &name))
        return false;
    cj_add_fragment(reader, start);
    return cj_put_identifier(&reader->label, name);
}

static bool read_package_and_dot(struct cj_reader *reader, cj_rule *package)
{
    size_t start = reader->label.length;
    return package(reader) && (reader->label.length == start || cj_put(&reader->label, "."));
}

static bool read_name_and_arguments(struct cj_reader *reader)
{
    return read_type_name(reader) &&
           (!cj_accept(&reader->input, 'I') || cj_read_type_arguments(reader)) &&
           cj_accept(&reader->input, 'E');
}

static bool read_instance(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    reader->fragment_count = 0;
    if (!read_package_and_dot(reader, cj_read_declaring_package) || !read_type_name(reader))
        return false;

    size_t count = 0;
    if (cj_accept(input, 'I')) {
        for (uint32_t index; cj_accept(input, 'G'); count++) {
            if (!cj_take_number(input, &index))
                return false;
        }
    }
    if (!cj_accept(input, 'E'))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!cj_put(&reader->label, i == 0 ? "<" : ",") || !cj_read_type(reader))
            return false;
    }
    return count == 0 || cj_put(&reader->label, ">");
}

static bool read_named_type(struct cj_reader *reader)
{
    if (reader->instance_types)
        return read_instance(reader);
    return read_package_and_dot(reader, cj_read_type_package) && read_name_and_arguments(reader);
}

static bool accept_named_type(struct cj_cursor *input)
{
    return cj_accept_prefix(input, "CN") || cj_accept_prefix(input, "RN") ||
           cj_accept_prefix(input, "NN");
}

static bool read_function_type_parameters(struct cj_reader *reader)
{
    if (cj_accept(&reader->input, 'E'))
        return cj_put(&reader->label, "()");
    return cj_read_parameters(reader) && cj_accept(&reader->input, 'E');
}

static bool read_compound_type(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    struct cj_label *label = &reader->label;
    uint32_t number;

    if (accept_named_type(input))
        return read_named_type(reader);
    if (cj_accept(input, 'G'))
        return cj_take_number(input, &number) && cj_put(label, "T") &&
               cj_put_decimal(label, number);
    if (cj_accept_prefix(input, "F0") || cj_accept_prefix(input, "FC"))
        return cj_read_signature(reader, cj_read_type, read_function_type_parameters);
    if (cj_accept(input, 'T'))
        return cj_take_number(input, &number) && cj_put(label, "Tuple") &&
               cj_read_type_arguments(reader) && cj_accept(input, 'E');
    if (cj_accept(input, 'A'))
        return cj_take_number(input, &number) && cj_put(label, "RawArray<") &&
               cj_read_type(reader) && cj_put(label, ">") && cj_put_dimensions(label, number);
    if (cj_accept(input, 'V'))
        return cj_take_number(input, &number) && cj_put(label, "VArray<") && cj_read_type(reader) &&
               cj_put(label, ",$") && cj_put_decimal(label, number) && cj_put(label, ">");
    if (cj_accept(input, 'P'))
        return cj_put(label, "CPointer<") && cj_read_type(reader) && cj_put(label, ">");
    return cj_accept(input, 'k') && cj_put(label, "CString");
}

static bool read_numbered(struct cj_reader *reader, cj_rule *rule)
{
    /* An instance restarts the numbering, which would strand a fragment open around it. */
    if (reader->instance_types)
        return cj_read_nested(reader, rule);
    size_t fragment = cj_open_fragment(reader, reader->input.at);
    if (!cj_read_nested(reader, rule))
        return false;
    cj_close_fragment(reader, fragment);
    return true;
}

bool cj_read_type(struct cj_reader *reader)
{
    const char *primitive = cj_take_primitive(&reader->input);
    if (primitive)
        return cj_put(&reader->label, primitive);
    if (cj_peek(&reader->input) == 'Y')
        return !reader->instance_types && cj_read_reference(reader, cj_read_type);
    return read_numbered(reader, read_compound_type);
}

static bool read_unqualified_type(struct cj_reader *reader)
{
    return accept_named_type(&reader->input) && cj_read_muted(reader, cj_read_type_package) &&
           read_name_and_arguments(reader);
}

bool cj_read_extended_type(struct cj_reader *reader)
{
    switch (cj_peek(&reader->input)) {
    case 'C':
    case 'R':
    case 'N':
        return read_numbered(reader, read_unqualified_type);
    case 'P':
        return cj_put(&reader->label, "CPointer") && cj_read_muted(reader, cj_read_type);
    case 'A':
        return cj_put(&reader->label, "RawArray") && cj_read_muted(reader, cj_read_type);
    case 'V':
        return cj_put(&reader->label, "VArray") && cj_read_muted(reader, cj_read_type);
    default:
        return cj_read_type(reader);
    }
}
