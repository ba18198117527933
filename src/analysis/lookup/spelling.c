#include "analysis/lookup/spelling.h"

#include "analysis/trace/scan.h"
#include "base/array.h"

const char *spelling_skip_type_arguments(const char *open)
{
    const char *at = open + 1;
    for (size_t depth = 1; *at && depth; at++) {
        depth += *at == *open;
        depth -= *open == '[' ? *at == ']' : *at == '>' && at[-1] != '-';
    }
    return at;
}

void spelling_make_plain(plain_name *plain, const char *name, bool keep_type_arguments, bool fold)
{
    size_t length = 0;
    const char *arguments_end = name;
    bool bracketed = false;
    bool in_receiver = false; /* the "(*T)" of a method, which folding makes "T" */
    plain->head = SIZE_MAX;
    plain->had_type_arguments = false;
    for (const char *at = name; *at && length < sizeof plain->text - 1; at++) {
        char c = (char)(fold ? scan_lower(*at) : *at);
        bool starts_word = length == 0 || plain->text[length - 1] == '.';
        bool in_head = plain->head == SIZE_MAX && at >= arguments_end;
        if (c == ':' && at[1] == ':') {
            c = '.';
            at++;
        } else if (c == '/' && !starts_word) {
            c = '.';
        } else if (c == ' ' || (c == '>' && bracketed)) {
            if (c == ' ' && at[1] == '[' && in_head && !starts_word)
                plain->head = length;
            bracketed = false;
            continue;
        } else if (c == '<' && starts_word && scan_is_word(at[1])) {
            bracketed = true;
            continue;
        } else if (fold && c == '(' && starts_word && at[1] == '*' && scan_is_word(at[2])) {
            in_receiver = true;
            at++;
            continue;
        } else if (c == ')' && in_receiver && in_head) {
            in_receiver = false;
            continue;
        } else if (in_head && length &&
                   (c == '<' ? scan_is_word(plain->text[length - 1])
                             : c == '[' && scan_is_word(at[-1]))) {
            plain->had_type_arguments = true;
            arguments_end = spelling_skip_type_arguments(at);
        } else if (c == '(' && in_head && !starts_word) {
            plain->head = length;
        }
        if (keep_type_arguments || at >= arguments_end)
            plain->text[length++] = c;
    }
    plain->text[length] = '\0';
    if (plain->head == SIZE_MAX)
        plain->head = length;
}

static void cut_out(char *name, const char *piece)
{
    size_t length = strlen(piece);
    char *out = name;
    while (*name) {
        if (*name == *piece && strncmp(name, piece, length) == 0)
            name += length;
        else
            *out++ = *name++;
    }
    *out = '\0';
}

/*
 * Cangjie's runtime writes "<...>" for type arguments, but takes the '>' of an arrow among them for
 * their end: "List<...> Unit>::grow". This cuts what is left of them.
 */
static void cut_leftover_arguments(char *name)
{
    static const char dots[] = "<...>";
    for (char *tail = name; (tail = strstr(tail, dots));) {
        tail += strlen(dots);
        if (*tail != ' ' && *tail != '>' && (*tail != ',' || tail[1] == ' '))
            continue;
        char *end = tail;
        while (*end && (*end != '>' || strchr("-.", end[-1]) ||
                        !(strchr(":()", end[1]) || (end[1] == ',' && end[2] == ' '))))
            end++;
        if (!*end)
            return;
        memmove(tail, end + 1, strlen(end));
    }
}

bool spelling_tidy(char name[SMV_MAX_NAME], const char *printed)
{
    static const char *const pieces[] = {"<...>", "<compiler generated>", "Extend::"};
    /* Cangjie's runtime names an initialiser, where a label has the package and a role. */
    static const char *const endings[] = {"::package_global_", "::file_global_", "@@", "@GLIBC"};
    if (strlen(printed) >= SMV_MAX_NAME)
        return false;
    memcpy(name, printed, strlen(printed) + 1);
    cut_leftover_arguments(name);
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        cut_out(name, pieces[i]);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *ending = strstr(name, endings[i]);
        if (ending)
            *ending = '\0';
    }
    slice whole = slice_of(name);
    if (scan_suffix(&whole, ".abi0") || scan_suffix(&whole, ".abiinternal"))
        name[whole.end - name] = '\0';
    return *name;
}

void spelling_guess_raw(char name[SMV_MAX_NAME])
{
    /* Cangjie's runtime puts "()" after a wrapper that it cannot demangle. */
    char *parameters = strchr(name, '(');
    if (parameters && strncmp(name + strspn(name, "_"), "CV", 2) == 0)
        *parameters = '\0';
    /* And it prints 0.x's "shop$lambda.12.1" as "shop.lambda.12.1()". */
    char *lambda = strstr(name, "lambda.");
    if (!parameters || !lambda || lambda > parameters || lambda - name < 2 ||
        !strchr(".:", lambda[-1]))
        return;
    *parameters = '\0';
    char *separator = lambda - (lambda[-1] == ':' ? 2 : 1);
    *separator = '$';
    memmove(separator + 1, lambda, strlen(lambda) + 1);
}

bool spelling_agrees(const char *recorded, const char *printed)
{
    char name[SMV_MAX_NAME];
    plain_name a, b;
    if (strcmp(recorded, printed) == 0)
        return true;
    if (!spelling_tidy(name, printed))
        return false;
    spelling_make_plain(&a, recorded, false, false);
    spelling_make_plain(&b, name, false, false);
    return a.head == b.head && memcmp(a.text, b.text, a.head) == 0;
}

/* Leaves the first list of parameters, without the type arguments in it. */
static const char *parameters_of(plain_name *plain)
{
    char *start = plain->text + plain->head, *out = start;
    size_t depth = 0;
    for (const char *at = start; *at && (depth || (at == start && *at == '('));) {
        depth += *at == '(';
        depth -= *at == ')';
        if (*at == '<')
            at = spelling_skip_type_arguments(at);
        else
            *out++ = *at++;
    }
    *out = '\0';
    return start;
}

unsigned spelling_closeness(const char *label, const char *printed)
{
    char name[SMV_MAX_NAME];
    plain_name a, b;
    if (!strchr(printed, '(') || !spelling_tidy(name, printed))
        return 0;
    spelling_make_plain(&a, label, true, false);
    spelling_make_plain(&b, name, true, false);
    bool same_instance =
        b.had_type_arguments && a.head == b.head && memcmp(a.text, b.text, a.head) == 0;
    const char *wanted = parameters_of(&b);
    return (*wanted && strcmp(parameters_of(&a), wanted) == 0 ? 2U : 0U) + same_instance;
}

/* Takes the next parameter off a list that parameters_of() left, past its parenthesis. */
static bool scan_parameter(const char **list, slice *parameter)
{
    const char *at = *list;
    for (size_t depth = 0; *at && (depth || !strchr(",)", *at)); at++) {
        depth += *at == '(';
        depth -= *at == ')';
    }
    *parameter = (slice){*list, at};
    *list = at + (*at == ',');
    return !slice_is_empty(*parameter);
}

static bool is_primitive(slice type)
{
    return slice_equals(type, "Bool") || slice_equals(type, "Unit") ||
           scan_pattern(type, "^Int%$", NULL) || scan_pattern(type, "^UInt%$", NULL) ||
           scan_pattern(type, "^Float%$", NULL);
}

bool spelling_other_parameters(const char *label, const char *printed)
{
    char name[SMV_MAX_NAME];
    plain_name a, b;
    if (!strchr(printed, '(') || !spelling_tidy(name, printed) || strstr(label, "(...)"))
        return false;
    spelling_make_plain(&a, label, true, false);
    spelling_make_plain(&b, name, true, false);
    const char *own = parameters_of(&a), *other = parameters_of(&b);
    /* The runtime also writes "()" where it does not know them, as for a lambda. */
    if (!*own++ || !*other++ || *other == ')' || strstr(label, "lambda"))
        return false;
    for (slice first, second;;) {
        bool has_first = scan_parameter(&own, &first), has_second = scan_parameter(&other, &second);
        if (!has_first || !has_second)
            return has_first != has_second;
        if (is_primitive(first) && is_primitive(second) &&
            (slice_length(first) != slice_length(second) ||
             memcmp(first.start, second.start, slice_length(first)) != 0))
            return true;
    }
}
