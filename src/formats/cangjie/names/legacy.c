#include "formats/cangjie/names/legacy.h"

#include "formats/cangjie/names/codes.h"

#define DIGITS "0123456789"

static bool read_type(struct cj_reader *reader);
static bool read_qualified_name(struct cj_reader *reader);

static bool read_type_arguments(struct cj_reader *reader)
{
    return cj_put(&reader->label, "<") && cj_read_list(reader, read_type, ",", "ES" DIGITS) &&
           cj_put(&reader->label, ">");
}

static bool read_parameters(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    bool is_empty = cj_accept(input, 'v') || cj_remaining(input) == 0 || cj_peek(input) == 'E';
    return cj_put(&reader->label, "(") &&
           (is_empty || cj_read_list(reader, read_type, ", ", "E$._")) &&
           cj_put(&reader->label, ")");
}

static bool take_count(struct cj_cursor *input, uint32_t *count)
{
    return cj_take_decimal(input, count) && cj_accept(input, '_');
}

static bool accept_named_type(struct cj_cursor *input)
{
    return cj_accept_prefix(input, "C_ZN") || cj_accept_prefix(input, "R_ZN") ||
           cj_accept_prefix(input, "N_ZN");
}

static bool read_compound_type(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    struct cj_label *label = &reader->label;
    uint32_t count;

    if (accept_named_type(input))
        return read_qualified_name(reader);
    if (cj_accept(input, 'T'))
        return take_count(input, &count) && cj_put(label, "Tuple") && read_type_arguments(reader) &&
               cj_accept(input, 'E');
    if (cj_accept(input, 'A'))
        return take_count(input, &count) && cj_put(label, "RawArray<") && read_type(reader) &&
               cj_put(label, ">") && cj_put_dimensions(label, count) && cj_accept(input, 'E');
    if (cj_accept_prefix(input, "P_"))
        return cj_put(label, "CPointer") && read_type_arguments(reader) && cj_accept(input, 'E');
    return cj_accept(input, 'k') && cj_put(label, "CString");
}

static bool read_type(struct cj_reader *reader)
{
    const char *primitive = cj_take_primitive(&reader->input);
    if (primitive)
        return cj_put(&reader->label, primitive);
    return cj_read_nested(reader, read_compound_type);
}

/* Closures are instances of a class whose name holds their arity and signature. */
static bool read_closure_class(struct cj_reader *reader)
{
    uint32_t arity;
    return cj_take_decimal(&reader->input, &arity) &&
           cj_read_signature(reader, read_type, read_parameters);
}

static bool put_accessor(struct cj_label *label, struct cj_cursor property, const char *accessor)
{
    return cj_put_slice(label, property) && cj_put(label, accessor);
}

/* The compiler's own identifiers can have mangled names inside them. */
static bool read_identifier(struct cj_reader *reader, struct cj_cursor identifier)
{
    struct cj_label *label = &reader->label;
    struct cj_cursor inside = identifier;
    if (cj_accept_prefix(&inside, "_ZN"))
        return cj_read_slice(reader, inside, read_qualified_name);
    if (!cj_accept(&inside, '$'))
        return cj_put_identifier(label, identifier);
    if (cj_accept_prefix(&inside, "LambdaCommon_"))
        return cj_read_slice(reader, inside, read_closure_class);
    if (cj_accept_prefix(&inside, "BOX_"))
        return cj_put(label, "$Box<") && cj_read_slice(reader, inside, read_type) &&
               cj_put(label, ">");
    if (cj_accept_suffix(&inside, "get"))
        return put_accessor(label, inside, "::get");
    if (cj_accept_suffix(&inside, "set"))
        return put_accessor(label, inside, "::set");
    return cj_put_slice(label, identifier);
}

/*
 * True for what 1.x labels have no counterpart of: the marker of an extension, the package of the
 * type it extends, and the "$file" of a private declaration.
 */
static bool is_qualifier(struct cj_cursor identifier, bool is_first, const struct cj_cursor *rest)
{
    if (!cj_is_digit(cj_peek(rest)))
        return false;
    if (cj_accept(&identifier, '$'))
        return is_first && !cj_starts_with(&identifier, "BOX_");
    if (cj_starts_with(&identifier, "_ZN") || cj_starts_with(&identifier, "<"))
        return false;
    if (memchr(identifier.at, '.', cj_remaining(&identifier)))
        return true;
    return is_first && cj_accept_prefix(&identifier, "Extend") && cj_remaining(&identifier) == 0;
}

/* "S0" follows a private member, and "S" with an identifier a local function. */
static bool skip_scope(struct cj_cursor *input)
{
    struct cj_cursor scope;
    return !cj_accept(input, 'S') || cj_accept(input, '0') || cj_take_identifier(input, &scope);
}

/* Everything from after "_ZN" to the closing "E". */
static bool read_qualified_name(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    struct cj_label *label = &reader->label;
    size_t start = label->length;
    struct cj_cursor identifier;

    if (!cj_accept(input, '0') &&
        (!cj_take_identifier(input, &identifier) || !cj_put_package(label, identifier)))
        return false;
    if (start == 0)
        label->package_length = label->length;

    bool is_first = true;
    do {
        if (!cj_take_identifier(input, &identifier))
            return false;
        if (!is_qualifier(identifier, is_first, input)) {
            if ((label->length > start && !cj_put(label, ".")) ||
                !read_identifier(reader, identifier) ||
                (cj_accept(input, 'I') && !read_type_arguments(reader)) || !skip_scope(input))
                return false;
        }
        is_first = false;
    } while (!cj_accept(input, 'E'));
    return true;
}

/* "$flush_1c": the parameter, its position, and the parameters that its default can use. */
static bool read_default_value(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    if (!cj_accept(input, '$'))
        return false;
    struct cj_cursor parameter = {input->at, input->at};
    while (cj_peek(input) != '_' || !cj_is_digit(cj_peek_ahead(input, 1))) {
        if (cj_remaining(input) == 0)
            return false;
        parameter.end = ++input->at;
    }
    uint32_t position;
    return cj_accept(input, '_') && cj_take_decimal(input, &position) &&
           cj_put(&reader->label, ".") && cj_put_slice(&reader->label, parameter) &&
           read_parameters(reader) && cj_put(&reader->label, " [default value]");
}

static bool comes_next(struct cj_reader *reader, cj_rule *rule)
{
    struct cj_cursor resume = reader->input;
    bool found = cj_read_muted(reader, rule);
    reader->input = resume;
    return found;
}

static bool read_function_details(struct cj_reader *reader)
{
    if (!read_parameters(reader))
        return false;
    if (comes_next(reader, read_default_value) && !read_default_value(reader))
        return false;
    return cj_read_suffix(reader);
}

bool cj_read_legacy_symbol(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    if (!cj_accept_prefix(input, "_ZN") || !read_qualified_name(reader))
        return false;
    if (cj_remaining(input) == 0 || cj_peek(input) == '.')
        return cj_read_suffix(reader);
    if (!comes_next(reader, read_function_details))
        return cj_put(&reader->label, "(...)");
    return read_function_details(reader);
}

static bool read_package_initialiser(struct cj_reader *reader)
{
    static const struct {
        const char *ending;
        const char *role;
    } roles[] = {
        {"_literal", " [package literal init]"},
        {"_reset", " [package reset]"},
        {"_flag_reset", " [package flag reset]"},
    };
    const char *role = " [package init]";
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        if (cj_accept_prefix(&reader->input, roles[i].ending)) {
            role = roles[i].role;
            break;
        }
    }
    return cj_put(&reader->label, role) && cj_read_suffix(reader);
}

static bool put_leading_package(struct cj_label *label, struct cj_cursor package)
{
    if (cj_remaining(&package) == 0 || !cj_put_package(label, package))
        return false;
    label->package_length = label->length;
    return true;
}

/* "shop.util.7.cart.cj": the package, which some versions leave out, a serial and the file. */
static bool read_file_initialiser(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    struct cj_label *label = &reader->label;
    struct cj_cursor package = {input->at, input->at};
    while (!cj_is_digit(cj_peek(input))) {
        package.end = memchr(input->at, '.', cj_remaining(input));
        if (!package.end)
            return false;
        input->at = package.end + 1;
    }
    if (cj_remaining(&package) > 0 && !(put_leading_package(label, package) && cj_put(label, " ")))
        return false;
    uint32_t serial;
    return cj_take_decimal(input, &serial) && cj_accept(input, '.') &&
           cj_put(label, "[file init: ") && cj_put_slice(label, *input) && cj_put(label, "]");
}

bool cj_read_legacy_generated(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    struct cj_label *label = &reader->label;
    if (cj_accept_prefix(input, "gv$__ZN"))
        return read_qualified_name(reader) && cj_put(label, " [variable init]") &&
               cj_read_suffix(reader);
    if (cj_accept_prefix(input, "global_init$_"))
        return read_file_initialiser(reader);

    const char *dollar = memchr(input->at, '$', cj_remaining(input));
    if (!dollar)
        return false;
    struct cj_cursor package = {input->at, dollar};
    input->at = dollar + 1;
    if (cj_accept_suffix(&package, "_global_init"))
        return put_leading_package(label, package) && read_package_initialiser(reader);
    uint32_t index;
    return cj_accept_prefix(input, "lambda.") && cj_take_decimal(input, &index) &&
           put_leading_package(label, package) && cj_put(label, ".lambda.") &&
           cj_put_decimal(label, index) && cj_put(label, "()") && cj_read_suffix(reader);
}
