#include "tui/widgets/name_parts.h"

#include <string.h>

enum { MAX_NESTING = 16 };

static void add_part(parsed_name *name, part_kind kind, size_t from, size_t to)
{
    if (to > from && name->count < MAX_PARTS)
        name->parts[name->count++] = (name_part){from, to, kind, false};
}

size_t name_guess_package(const char *text)
{
    size_t end = strcspn(text, "([< "), package = 0;
    const char *slash = memrchr(text, '/', end);
    for (size_t at = slash && in_word(slash[1]) ? (size_t)(slash + 1 - text) : 0;
         islower((unsigned char)text[at]); at++) {
        at += strcspn(text + at, ".([< ");
        if (at >= end)
            break;
        package = at;
        if (slash)
            break;
    }
    return package;
}

/* Adds the "std.core." of a type's name, and returns the end of that name. */
static size_t parse_type(parsed_name *name, size_t from)
{
    size_t at = from, last = from;
    for (; in_word(name->text[at]) ||
           (strchr("./", name->text[at]) && name->text[at] && in_word(name->text[at + 1]));
         at++)
        if (!in_word(name->text[at]))
            last = at + 1;
    add_part(name, PART_QUALIFIER, from, last);
    return at;
}

static void add_brackets(parsed_name *name, size_t open, size_t close)
{
    const char *text = name->text;
    if (text[open] != '[') {
        add_part(name, text[open] == '(' ? PART_PARAMETERS : PART_TYPE_ARGUMENTS, open + 1, close);
        if (open && (text[open] == '<' || text[close + 1] != '.'))
            add_part(name, text[open] == '(' ? PART_PARENTHESES : PART_ANGLES, open, close + 1);
        return;
    }
    const char *colon = memchr(text + open, ':', close - open);
    if (colon)
        add_part(name, PART_ROLE_DETAIL, (size_t)(colon - text), close);
    if (name->own_from < name->own_to) {
        add_part(name, PART_ROLE, open + 1, close);
        add_part(name, PART_BRACKETS, open - 1, close + 1);
    }
}

/* A bracket straight after a dot is an operator, or Go's receiver. */
static bool opens(const char *text, size_t at, bool nested)
{
    if (text[at] == '[')
        return at && text[at - 1] == ' ' && !nested;
    if (text[at] == '<')
        return at && in_word(text[at - 1]);
    return text[at] == '(' && (nested || !at || text[at - 1] != '.');
}

void name_parse(parsed_name *name, const char *text, size_t package, bool package_implied)
{
    size_t open[MAX_NESTING], depth = 0;
    name->text = text;
    name->length = strlen(text);
    name->start = name->own_from = name->own_to = name->count = 0;
    name->telling = SIZE_MAX;
    package = package ? package : name_guess_package(text);
    if (package && package_implied && package + 1 < name->length) {
        name->start = package + 1;
    } else if (package && text[package] == '.') {
        const char *slash = memrchr(text, '/', package);
        add_part(name, PART_QUALIFIER, 0, slash ? (size_t)(slash + 1 - text) : 0);
        add_part(name, PART_PACKAGE, 0, package + 1);
    }
    /* In "shop [package init]" the role is all that there is to the name, and has no types. */
    size_t plain = package + strcspn(text + package, ".( ");
    bool only_role = text[plain] == ' ';
    if (only_role)
        name->own_from = name->own_to = plain;
    for (size_t at = package; at < name->length && name->length < MAX_PARSED; at++) {
        if (depth && in_word(text[at]) && !only_role) {
            at = parse_type(name, at) - 1;
        } else if (!depth && text[at] == '.' && !name->own_to) {
            name->own_from = at + 1;
        } else if (depth < MAX_NESTING && opens(text, at, depth)) {
            if (!depth && !name->own_to && text[at] != '<')
                name->own_to = at - (text[at] == '[');
            open[depth++] = at;
        } else if (depth && text[at - 1] != '-') {
            char opener = text[open[depth - 1]];
            if (text[at] == (opener == '(' ? ')' : opener == '<' ? '>' : ']') && !--depth)
                add_brackets(name, open[0], at);
        }
    }
    if (name->own_to < name->own_from || !name->own_to)
        name->own_to = name->length;
}
