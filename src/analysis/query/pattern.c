#include "analysis/query/pattern.h"

#include <errno.h>
#include <locale.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/trace/scan.h"
#include "base/error.h"
#include "base/strbuf.h"
#include "smview/filter.h"

/*
 * regcomp() writes each repetition out, and copies what follows each anchor. regexec() keeps a
 * state for every set of positions that it has met, and each wildcard after a repetition can double
 * them.
 */
enum { MOST_PARTS = 1024, MOST_ANCHORS = 8, MOST_WILDCARDS = 16, MOST_NESTING = 16 };

struct name_pattern {
    regex_t any_text; /* for the caller's locale */
    regex_t ascii;    /* for the C locale, in which matching is several times quicker */
    locale_t c_locale;
    bool varies; /* a match can be of any length */
    bool has_any_text, has_ascii, lacked_memory;
};

/* What a piece of a pattern comes to, with its repetitions written out. */
typedef struct {
    uint64_t parts, anchors;
    uint64_t wildcards, late_wildcards; /* all, and those after something of varying length */
    uint64_t slack;                     /* about how much its length can vary */
    bool may_be_empty;
} pattern_cost;

/* A few optional characters do no harm. */
static bool varies(pattern_cost cost)
{
    return cost.slack > 4;
}

typedef struct {
    const char *at;
    strbuf out; /* what regcomp() is given */
    smv_error *error;
} pattern_reader;

static void refuse(pattern_reader *r, const char *why)
{
    if (r->error->status == SMV_OK)
        error_format(r->error, SMV_INVALID, "%s", why);
    r->at = "";
}

static void copy(pattern_reader *r, size_t length)
{
    length = strnlen(r->at, length);
    strbuf_add(&r->out, "%.*s", (int)length, r->at);
    r->at += length;
}

static void check_cost(pattern_reader *r, pattern_cost cost)
{
    if (cost.parts > MOST_PARTS)
        refuse(r, "it would take too long: with its repetitions written out, it passes 1024 parts");
    else if (cost.anchors > MOST_ANCHORS)
        refuse(r, "it would take too long: it has more than 8 of ^, $ and \\b in one branch");
    else if (cost.late_wildcards > MOST_WILDCARDS)
        refuse(r, "it would take too long: more than 16 wildcards follow a repetition");
}

static void read_brackets(pattern_reader *r)
{
    copy(r, 1 + (r->at[1] == '^'));
    for (bool first = true; *r->at && (first || *r->at != ']'); first = false) {
        const char *end = r->at[0] == '[' && r->at[1] && strchr(":=.", r->at[1])
                              ? strstr(r->at + 2, (char[]){r->at[1], ']', '\0'})
                              : NULL;
        if (r->at[0] == '\\' && r->at[1] && strchr("dws", r->at[1]))
            refuse(r, "inside brackets, write [:digit:], [:alnum:] or [:space:]");
        copy(r, end ? (size_t)(end + 2 - r->at) : 1);
    }
    copy(r, 1);
}

static const pattern_cost one_character = {.parts = 1}, wildcard = {.parts = 1, .wildcards = 1},
                          anchor = {.parts = 1, .anchors = 1, .may_be_empty = true};

static pattern_cost read_escape(pattern_reader *r)
{
    char c = r->at[1];
    if (c == 'd' || c == 'D') {
        strbuf_put(&r->out, c == 'd' ? "[0-9]" : "[^0-9]");
        r->at += 2;
        return wildcard;
    }
    /* People escape these to get the characters of "Array<T>", not the edges of a word. */
    r->at += c && strchr("<>`'", c);
    copy(r, *r->at == '\\' ? 2 : 1);
    if (scan_is_digit(c))
        refuse(r, "back-references could take for ever, and are not supported");
    else if (scan_is_letter(c) && !strchr("wWsSbB", c))
        refuse(r, "the letters that can follow a backslash are b, d, s, w and their capitals");
    return scan_lower(c) == 'b' ? anchor : scan_is_letter(c) ? wildcard : one_character;
}

static pattern_cost read_branches(pattern_reader *r, unsigned depth);

static pattern_cost read_atom(pattern_reader *r, unsigned depth)
{
    char c = *r->at;
    if (c == '\\')
        return read_escape(r);
    if (c == '[') {
        read_brackets(r);
        return wildcard;
    }
    copy(r, 1);
    if (c != '(')
        return c == '.' ? wildcard : c == '^' || c == '$' ? anchor : one_character;
    if (depth == MOST_NESTING)
        refuse(r, "it has more than 16 levels of parentheses");
    pattern_cost inside = depth < MOST_NESTING ? read_branches(r, depth + 1) : one_character;
    copy(r, 1);
    inside.parts++;
    return inside;
}

/* Applies "*", "+", "?" or "{2,5}". regcomp() refuses those that are malformed. */
static pattern_cost read_repetition(pattern_reader *r, pattern_cost cost)
{
    uint64_t least = *r->at == '+', most = *r->at == '?';
    bool endless = *r->at != '?';
    char *end = (char *)r->at;
    if (*r->at == '{') {
        least = most = strtoull(r->at + 1, &end, 10);
        endless = *end == ',' && !scan_is_digit(end[1]);
        if (*end == ',')
            most = strtoull(end + 1, &end, 10);
    }
    copy(r, (size_t)(end - r->at) + 1);
    uint64_t copies = least > most ? least : most;
    copies = (copies < MOST_PARTS ? copies : MOST_PARTS) + endless;
    if (cost.may_be_empty && (endless || copies > 1))
        refuse(r, "it would take too long: it repeats something that can be empty");
    if (!copies)
        copies = 1;
    cost.parts = cost.parts * copies + 1;
    cost.anchors *= copies;
    /* A wildcard that loops stays in the set of positions, and so doubles nothing. */
    uint64_t fixed = copies - (endless && cost.parts == copies + 1);
    cost.slack = cost.slack * copies + (endless ? MOST_PARTS : 0);
    if (varies(cost) && fixed > 1)
        cost.late_wildcards += cost.wildcards * (fixed - 1);
    cost.wildcards *= fixed;
    cost.slack += endless || most < least ? 0 : copies - (least < copies ? least : copies);
    cost.may_be_empty |= !least;
    return cost;
}

static pattern_cost read_sequence(pattern_reader *r, unsigned depth)
{
    pattern_cost sum = {.may_be_empty = true};
    while (*r->at && *r->at != '|' && (*r->at != ')' || !depth)) {
        pattern_cost piece = read_atom(r, depth);
        while (*r->at && strchr("*+?{", *r->at)) {
            piece = read_repetition(r, piece);
            check_cost(r, piece);
        }
        sum.parts += piece.parts;
        sum.anchors += piece.anchors;
        sum.wildcards += piece.wildcards;
        sum.late_wildcards += varies(sum) ? piece.wildcards : piece.late_wildcards;
        sum.slack += piece.slack;
        sum.may_be_empty &= piece.may_be_empty;
        check_cost(r, sum);
    }
    return sum;
}

static pattern_cost read_branches(pattern_reader *r, unsigned depth)
{
    pattern_cost sum = read_sequence(r, depth);
    bool several = *r->at == '|';
    while (*r->at == '|') {
        copy(r, 1);
        pattern_cost branch = read_sequence(r, depth);
        sum.parts += branch.parts + 1;
        sum.anchors = (depth ? sum.anchors : 0) + branch.anchors;
        sum.wildcards += branch.wildcards;
        sum.late_wildcards += branch.late_wildcards;
        sum.slack = sum.slack > branch.slack ? sum.slack : branch.slack;
        sum.may_be_empty |= branch.may_be_empty;
        check_cost(r, sum);
    }
    sum.wildcards += several;
    sum.slack += several;
    return sum;
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

static bool compile(regex_t *compiled, const char *source, smv_error *error)
{
    char why[128];
    int problem = regcomp(compiled, source, REG_EXTENDED | REG_ICASE | REG_NOSUB);
    if (problem == REG_ESPACE) {
        (void)error_no_memory(error);
    } else if (problem) {
        regerror(problem, compiled, why, sizeof why);
        why[0] = scan_lower(why[0]);
        error_format(error, SMV_INVALID, "not a regular expression: %s", why);
    }
    return !problem;
}

name_pattern *pattern_new(const char *source, smv_error *error)
{
    char posix[3 * SMV_MAX_FILTER + 1];
    pattern_reader r = {source, STRBUF(posix), error};
    /* It changes no result, but would be run to the end of the text from every start. */
    if (strncmp(source, ".*", 2) == 0 && !strchr("*+?{", source[2]))
        r.at += 2;
    error->status = SMV_OK;
    pattern_cost cost = read_branches(&r, 0);
    if (error->status != SMV_OK)
        return NULL;
    name_pattern *pattern = calloc(1, sizeof *pattern);
    if (!pattern || !(pattern->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0))) {
        (void)error_no_memory(error);
    } else if ((pattern->has_any_text = compile(&pattern->any_text, posix, error)) &&
               is_ascii(posix)) {
        locale_t callers = uselocale(pattern->c_locale);
        pattern->has_ascii = compile(&pattern->ascii, posix, error);
        uselocale(callers);
    }
    if (!pattern || error->status != SMV_OK) {
        pattern_free(pattern);
        return NULL;
    }
    pattern->varies = varies(cost);
    return pattern;
}

void pattern_free(name_pattern *pattern)
{
    if (!pattern)
        return;
    if (pattern->has_any_text)
        regfree(&pattern->any_text);
    if (pattern->has_ascii)
        regfree(&pattern->ascii);
    if (pattern->c_locale)
        freelocale(pattern->c_locale);
    free(pattern);
}

bool pattern_matches(name_pattern *pattern, const char *text, uint64_t *effort)
{
    /* regexec() may run from every start to the end. */
    enum { LONG_TEXT = 1024, STEPS_PER_EFFORT = 256 };
    uint64_t length = strlen(text);
    if (pattern->varies && length > LONG_TEXT)
        *effort += length * length / STEPS_PER_EFFORT;
    bool quick = pattern->has_ascii && is_ascii(text);
    locale_t callers = uselocale(quick ? pattern->c_locale : (locale_t)0);
    errno = 0;
    bool found = regexec(quick ? &pattern->ascii : &pattern->any_text, text, 0, NULL, 0) == 0;
    /* glibc gives REG_NOMATCH for that too. */
    pattern->lacked_memory |= !found && errno == ENOMEM;
    uselocale(callers);
    return found;
}

bool pattern_lacked_memory(const name_pattern *pattern)
{
    return pattern->lacked_memory;
}
