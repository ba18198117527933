#include "analysis/lookup/names.h"

#include <stdio.h>

#include "analysis/lookup/scan.h"
#include "model/file.h"

/* A label without what people and tools spell differently: spaces, "::", the <> of "<main>". */
typedef struct {
    char text[SMV_MAX_NAME];
    size_t head; /* the length of what comes before the parameters */
    bool had_type_arguments;
} plain_name;

/* Past what closes the '<' or '[' at `open`, or the end of the text. */
static const char *skip_type_arguments(const char *open)
{
    const char *at = open + 1;
    for (size_t depth = 1; *at && depth; at++) {
        depth += *at == *open;
        depth -= *open == '[' ? *at == ']' : *at == '>' && at[-1] != '-';
    }
    return at;
}

static void make_plain(plain_name *plain, const char *name, bool keep_type_arguments, bool fold)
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
        } else if (c == ' ' || (c == '>' && bracketed)) {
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
            arguments_end = skip_type_arguments(at);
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

/*
 * Hashes the last `*words` words before the parameters, and stores how many there were. `name` is
 * shorter than SMV_MAX_NAME.
 */
static uint32_t hash_last_words(const char *name, unsigned *words)
{
    plain_name plain;
    /* Most labels are plain already, as far as their parameters. */
    plain.head = strcspn(name, " :<[(");
    if (plain.head && name[plain.head] == '(' && name[plain.head - 1] != '.')
        memcpy(plain.text, name, plain.head);
    else
        make_plain(&plain, name, false, true);
    plain.text[plain.head] = '\0';
    unsigned seen = 1;
    size_t start = plain.head;
    for (; start && (plain.text[start - 1] != '.' || seen < *words); start--)
        seen += plain.text[start - 1] == '.';
    *words = seen;
    return index_hash(plain.text + start);
}

static uint32_t raw_name_of(smv_file *file, uint32_t function)
{
    char text[SMV_MAX_NAME];
    return index_hash(file_peek_name(file, function, text));
}

static uint32_t last_word_of(smv_file *file, uint32_t function)
{
    return hash_last_words(smv_function_label(file, function), &(unsigned){1});
}

static uint32_t last_words_of(smv_file *file, uint32_t function)
{
    return hash_last_words(smv_function_label(file, function), &(unsigned){2});
}

static name_match compare_plain(const plain_name *label, const plain_name *wanted)
{
    if (wanted->head > label->head)
        return NAME_UNKNOWN;
    const char *end = label->text + label->head - wanted->head;
    bool same = wanted->text[wanted->head] ? strcmp(end, wanted->text) == 0
                                           : memcmp(end, wanted->text, wanted->head) == 0;
    if (same && end == label->text)
        return NAME_WHOLE;
    return same && end[-1] == '.' ? NAME_END : NAME_UNKNOWN;
}

/* Keeps `function` if no other was better, and returns the best so far. */
static unsigned keep_best(function_index *index, function_list *found, uint32_t function,
                          unsigned match, unsigned best)
{
    if (match > best)
        found->count = 0;
    if (match && match >= best)
        index_collect(index, found, function);
    return match > best ? match : best;
}

static name_match find_label(function_index *index, const char *name, function_list *found)
{
    plain_name strict, loose, plain;
    make_plain(&strict, name, true, false);
    make_plain(&loose, name, false, true);
    unsigned words = 2;
    uint32_t hash = hash_last_words(name, &words);
    index_key key = words == 2 ? BY_LAST_WORDS : BY_LAST_WORD;
    name_match best = NAME_UNKNOWN;
    for (uint32_t function =
             index_first(index, key, words == 2 ? last_words_of : last_word_of, hash);
         function != SMV_NONE; function = index_next(index, key, function)) {
        const char *label = smv_function_label(index->file, function);
        make_plain(&plain, label, strict.had_type_arguments, false);
        index->steps += strlen(label) / 8;
        name_match match = strcmp(label, name) == 0 ? NAME_EXACT : compare_plain(&plain, &strict);
        if (match == NAME_UNKNOWN && best <= NAME_LOOSE) {
            make_plain(&plain, label, false, true);
            match = compare_plain(&plain, &loose) ? NAME_LOOSE : NAME_UNKNOWN;
        }
        best = keep_best(index, found, function, match, best);
    }
    return best;
}

/* If any of `found` has that raw name, drops the others. */
static void prefer_raw(smv_file *file, const char *name, function_list *found)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found->count; i++)
        if (strcmp(smv_function_name(file, found->items[i]), name) == 0)
            found->items[kept++] = found->items[i];
    found->count = kept ? kept : found->count;
}

name_match names_find(function_index *index, const char *name, function_list *found)
{
    found->count = 0;
    scanned_number number;
    if (*name == '#' && scan_only_number(slice_of(name + 1), 10, &number)) {
        if (number.value < smv_function_count(index->file))
            index_collect(index, found, (uint32_t)number.value);
        return found->count ? NAME_EXACT : NAME_UNKNOWN;
    }
    if (!*name || strlen(name) >= SMV_MAX_NAME)
        return NAME_UNKNOWN;
    /* The labels then lead to the raw names too, which spares reading every name twice. */
    if (!index->chains[BY_RAW_NAME].links && file_leaves_name(index->file, name)) {
        name_match match = find_label(index, name, found);
        if (match == NAME_EXACT)
            prefer_raw(index->file, name, found);
        return match;
    }
    for (uint32_t function = index_first(index, BY_RAW_NAME, raw_name_of, index_hash(name));
         function != SMV_NONE; function = index_next(index, BY_RAW_NAME, function))
        if (strcmp(smv_function_name(index->file, function), name) == 0)
            index_collect(index, found, function);
    index->steps += found->count * (strlen(name) / 32);
    return found->count ? NAME_EXACT : find_label(index, name, found);
}

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path)
{
    return is_separator(*path) || (scan_is_letter(*path) && path[1] == ':');
}

/* Takes the last step off `path`; false if none is left. */
static bool take_step(slice *path, slice *step)
{
    while (path->start < path->end) {
        *step = (slice){path->end, path->end};
        while (step->start > path->start && !is_separator(step->start[-1]))
            step->start--;
        path->end = step->start - (step->start > path->start);
        if (slice_length(*step) > strspn(step->start, "."))
            return true;
    }
    return false;
}

static path_match compare_paths(slice recorded, slice wanted)
{
    path_match match = PATH_UNKNOWN;
    bool movable = is_absolute(wanted.start);
    for (slice a, b; take_step(&recorded, &a) && take_step(&wanted, &b);) {
        bool same = slice_length(a) == slice_length(b);
        for (size_t i = 0; same && i < slice_length(a); i++)
            same = scan_lower(a.start[i]) == scan_lower(b.start[i]);
        if (!same)
            return match && movable ? PATH_ELSEWHERE : PATH_UNKNOWN;
        bool exact = match != PATH_LOOSE && memcmp(a.start, b.start, slice_length(a)) == 0;
        match = exact ? PATH_END : PATH_LOOSE;
    }
    return match;
}

path_match names_compare_paths(const char *recorded, const char *wanted)
{
    return compare_paths(slice_of(recorded), slice_of(wanted));
}

static uint32_t source_of(smv_file *file, uint32_t function)
{
    return index_hash(scan_base_name(smv_function_source(file, function)));
}

path_match names_find_source(function_index *index, const char *path, function_list *found)
{
    found->count = 0;
    path_match best = PATH_UNKNOWN;
    slice wanted = slice_of(path);
    for (uint32_t function =
             index_first(index, BY_SOURCE, source_of, index_hash(scan_base_name(path)));
         function != SMV_NONE; function = index_next(index, BY_SOURCE, function)) {
        const char *source = smv_function_source(index->file, function);
        if (!*source)
            continue;
        char recorded[2 * SMV_MAX_NAME];
        snprintf(recorded, sizeof recorded, "%s/%s",
                 is_absolute(source) ? "" : smv_function_directory(index->file, function), source);
        index->steps += (strlen(recorded) + slice_length(wanted)) / 8;
        best = keep_best(index, found, function, compare_paths(slice_of(recorded), wanted), best);
    }
    return best;
}
