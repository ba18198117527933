#include "analysis/query/filter_terms.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/strbuf.h"

static const smv_filter_term help[] = {
    {"WORD", "the name contains WORD, in any case; all words must hold"},
    {"file:TEXT", "the source path contains TEXT"},
    {"package:TEXT", "the package contains TEXT"},
    {"member:TEXT", "the archive or package member contains TEXT"},
    {"has:roots", "some row has a root"},
    {"has:derived", "some row has a derived pointer"},
    {"has:stack-pointers", "some row has a pointer into the stack"},
    {"has:stack-objects", "likewise has:deopt, has:values and has:live-outs"},
    {"has:rows", "it has safepoints"},
    {"has:map", "it has a map"},
    {"no:map", "the opposite; also no:rows, no:roots and so on"},
    {"is:run-length", "its slots are run-length encoded"},
    {"is:damaged", "its map or its names cannot be read"},
    {"uses:r12", "some row names this register"},
    {"uses:[rbp-40]", "some row names this slot"},
    {"!TERM", "TERM does not hold"},
};

uint32_t smv_filter_term_count(void)
{
    return COUNT_OF(help);
}

smv_filter_term smv_filter_term_at(uint32_t term)
{
    return help[term];
}

/* A word that may come before a colon. Traits and locations may follow it after a space, too. */
typedef struct {
    const char *name;
    term_kind kind;
    bool negates;
    unsigned first_trait;
    unsigned end_trait;
} keyword;

static const keyword keywords[] = {
    {"is", TERM_TRAIT, false, TRAIT_RUN_LENGTH, TRAIT_COUNT},
    {"has", TERM_TRAIT, false, 0, TRAIT_RUN_LENGTH},
    {"no", TERM_TRAIT, true, 0, TRAIT_RUN_LENGTH},
    {"uses", TERM_USES, false, 0, 0},
    {"file", TERM_FILE, false, 0, 0},
    {"member", TERM_MEMBER, false, 0, 0},
    {"package", TERM_PACKAGE, false, 0, 0},
};

static const char *const trait_names[] = {"roots", "derived",    "stack-pointers", "stack-objects",
                                          "deopt", "values",     "live-outs",      "rows",
                                          "map",   "run-length", "damaged"};
_Static_assert(COUNT_OF(trait_names) == TRAIT_COUNT, "each role needs a name");

typedef enum { UNKNOWN, HALF_TYPED, COMPLETE } term_reading;

typedef struct {
    const smv_file *file;
    filter_terms *terms;
    const char *next; /* the word after this one, or "" */
    const char *end;
    filter_term term;
    filter_place place;
} term_reader;

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *take_word(term_reader *r)
{
    const char *word = r->next;
    r->next += strlen(word);
    while (r->next < r->end && !*r->next)
        r->next++;
    return word;
}

static term_reading read_trait(term_reader *r, const keyword *key, const char *value)
{
    /* "derived pointers" and "stack pointers" are one trait each. */
    bool stack = strcmp(value, "stack") == 0;
    bool derived = strcmp(value, "derived") == 0;
    if (*r->next && begins("pointers", r->next) && (stack || derived) && key->first_trait == 0) {
        take_word(r);
        value = trait_names[stack ? SMV_STACK_POINTER : SMV_DERIVED];
    }
    if (strcmp(value, "safepoints") == 0)
        value = trait_names[TRAIT_ROWS];
    char hint[sizeof r->terms->hint];
    strbuf choices = STRBUF(hint);
    for (unsigned trait = key->first_trait; trait < key->end_trait; trait++) {
        if (strcmp(trait_names[trait], value) == 0) {
            r->term.value = trait;
            return COMPLETE;
        }
        if (begins(trait_names[trait], value) ||
            (trait == TRAIT_ROWS && begins("safepoints", value)))
            strbuf_add(&choices, "%s%s:%s", choices.length ? " " : "", key->name,
                       trait_names[trait]);
    }
    if (!choices.length)
        return UNKNOWN;
    memcpy(r->terms->hint, hint, choices.length + 1);
    return HALF_TYPED;
}

static term_reading complete_register(term_reader *r, const char *value)
{
    const smv_part *part = smv_part_at(r->file, 0);
    char hint[sizeof r->terms->hint];
    strbuf choices = STRBUF(hint);
    const char *sign = strpbrk(value, "+-");
    bool lacks_digits = sign && (!sign[1] || strcmp(sign + 1, "0x") == 0);
    if (!*value || lacks_digits || (*value == '[' && !strchr(value, ']')))
        strbuf_add(&choices, "uses:REGISTER uses:[REGISTER-OFFSET]");
    /* Without a list of the format's own, offer the first DWARF numbers, which are the usual ones.
     */
    enum { USUAL_REGISTERS = 32 };
    uint32_t count = part->register_count ? part->register_count : USUAL_REGISTERS;
    for (uint32_t i = 0; *value && i < count; i++) {
        smv_register reg = part->register_count ? part->registers[i] : (smv_register)i;
        const char *name = smv_register_name(part->target.arch, reg);
        if (name && begins(name, value))
            strbuf_add(&choices, "%suses:%s", choices.length ? " " : "", name);
    }
    if (!choices.length)
        return UNKNOWN;
    memcpy(r->terms->hint, hint, choices.length + 1);
    return HALF_TYPED;
}

static term_reading read_place(term_reader *r, const char *value)
{
    bool unclosed = strchr(value, '[') && !strchr(value, ']');
    bool known = false;
    r->place = (filter_place){0};
    for (uint32_t i = 0; !unclosed && i < smv_part_count(r->file); i++) {
        smv_arch arch = smv_part_at(r->file, i)->target.arch;
        if (!r->place.known[arch])
            known |= r->place.known[arch] = smv_location_parse(arch, value, &r->place.at[arch]);
    }
    r->term.value = r->terms->place_count;
    return known ? COMPLETE : complete_register(r, value);
}

static term_reading read_value(term_reader *r, const keyword *key, const char *value)
{
    r->term.kind = key->kind;
    r->term.negated ^= key->negates;
    if (key->kind == TERM_TRAIT)
        return read_trait(r, key, value);
    if (key->kind == TERM_USES)
        return read_place(r, value);
    r->term.value = (unsigned)(value - r->terms->words);
    if (*value)
        return COMPLETE;
    strbuf hint = STRBUF(r->terms->hint);
    strbuf_add(&hint, "%s:TEXT", key->name);
    return HALF_TYPED;
}

/* "no map" is a term, but "no such" is two words, and so is "has s" with more after it. */
static term_reading read_phrase(term_reader *r, const keyword *key, const char *value)
{
    char hint[sizeof r->terms->hint];
    memcpy(hint, r->terms->hint, sizeof hint);
    term_reader ahead = *r;
    term_reading result = read_value(&ahead, key, value ? value : take_word(&ahead));
    if (result == UNKNOWN || (result == HALF_TYPED && *ahead.next)) {
        memcpy(r->terms->hint, hint, sizeof hint);
        return UNKNOWN;
    }
    *r = ahead;
    return result;
}

static term_reading read_term(term_reader *r, const char *word)
{
    r->term = (filter_term){.kind = TERM_NAME, .negated = *word == '!'};
    word += r->term.negated;
    r->term.value = (unsigned)(word - r->terms->words);
    if (!*word) {
        strbuf hint = STRBUF(r->terms->hint);
        strbuf_add(&hint, "!WORD !TERM");
        return HALF_TYPED;
    }
    /* No name has a hyphen, so "run-length" needs no keyword. */
    term_reading result = strchr(word, '-') ? read_phrase(r, &keywords[0], word) : UNKNOWN;
    for (size_t i = 0; result == UNKNOWN && i < COUNT_OF(keywords); i++) {
        const keyword *key = &keywords[i];
        if (!begins(word, key->name))
            continue;
        const char *rest = word + strlen(key->name);
        if (rest[0] == ':' && rest[1] != ':')
            return read_value(r, key, rest[1] ? rest + 1 : take_word(r));
        if (!*rest && *r->next && key->kind >= TERM_TRAIT)
            result = read_phrase(r, key, NULL);
    }
    return result == UNKNOWN ? COMPLETE : result;
}

/* Spaces inside brackets stay, for "[rbp - 40]". Returns the end of the words. */
static const char *split_words(char *words, const char *text)
{
    for (bool in_brackets = false; *text; text++) {
        in_brackets = *text == '[' || (in_brackets && *text != ']');
        if (!strchr(" \t\r\n", *text))
            *words++ = filter_fold(*text);
        else
            *words++ = in_brackets ? ' ' : '\0';
    }
    *words = '\0';
    return words;
}

static smv_status refuse(const term_reader *r, const char *word, smv_error *error)
{
    /* A keyword that ends its word took the next one as its value. */
    const char *value = word + strlen(word);
    const char *separator = strchr(word, ':') == value - 1 ? " " : "";
    while (*separator && !*value && value < r->end)
        value++;
    if (r->term.kind == TERM_USES)
        return error_set(error, SMV_INVALID, "%.64s%s%.64s: not a register or slot of %s", word,
                         separator, value, smv_arch_title(smv_part_at(r->file, 0)->target.arch));
    return error_set(
        error, SMV_INVALID,
        "%.64s%s%.64s: has: and no: take roots, derived, stack-pointers, "
        "stack-objects, deopt, values, live-outs, rows or map; is: takes run-length or damaged",
        word, separator, value);
}

smv_status filter_terms_read(filter_terms *terms, const smv_file *file, const char *text,
                             smv_error *error)
{
    if (strlen(text) > SMV_MAX_FILTER)
        return error_set(error, SMV_TOO_LARGE, "a filter has at most %d bytes", SMV_MAX_FILTER);
    *terms = (filter_terms){0};
    term_reader r = {.file = file, .terms = terms, .next = terms->words};
    r.end = split_words(terms->words, text);
    if (!*r.next)
        take_word(&r);
    while (*r.next) {
        const char *word = take_word(&r);
        term_reading result = read_term(&r, word);
        if (result == UNKNOWN)
            return refuse(&r, word, error);
        if (result == HALF_TYPED)
            continue;
        bool uses = r.term.kind == TERM_USES;
        if (terms->term_count == FILTER_MAX_TERMS || (uses && r.term.value == FILTER_MAX_USES))
            return error_set(error, SMV_TOO_LARGE,
                             "a filter has at most %d terms, %d of them locations",
                             FILTER_MAX_TERMS, FILTER_MAX_USES);
        if (uses)
            terms->places[terms->place_count++] = r.place;
        terms->terms[terms->term_count++] = r.term;
    }
    return SMV_OK;
}
