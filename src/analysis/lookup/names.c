#include "analysis/lookup/names.h"

#include <stdio.h>

#include "analysis/lookup/spelling.h"
#include "analysis/trace/scan.h"
#include "model/file.h"

/*
 * Hashes the last `*words` words before the parameters, and stores how many there were. `name` is
 * shorter than SMV_MAX_NAME.
 */
static uint32_t hash_last_words(const char *name, unsigned *words)
{
    plain_name plain;
    /* Most labels are plain already, as far as their parameters. */
    plain.head = strcspn(name, " :<[(/");
    if (plain.head && name[plain.head] == '(' && name[plain.head - 1] != '.')
        memcpy(plain.text, name, plain.head);
    else
        spelling_make_plain(&plain, name, false, true);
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
    return index_hash(smv_function_peek_name(file, function, text));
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

/* Starts a walk over the functions whose labels may end as `name` does. */
static uint32_t first_like(function_index *index, const char *name, index_key *key)
{
    unsigned words = 2;
    uint32_t hash = hash_last_words(name, &words);
    *key = words == 2 ? BY_LAST_WORDS : BY_LAST_WORD;
    return index_first(index, *key, words == 2 ? last_words_of : last_word_of, hash);
}

static void collect_raw(function_index *index, const char *name, function_list *found)
{
    char text[SMV_MAX_NAME];
    for (uint32_t function = index_first(index, BY_RAW_NAME, raw_name_of, index_hash(name));
         function != SMV_NONE; function = index_next(index, BY_RAW_NAME, function))
        if (strcmp(smv_function_peek_name(index->file, function, text), name) == 0)
            index_collect(index, found, function);
    index->steps += found->count * (strlen(name) / 32);
}

static name_match find_label(function_index *index, const char *name, function_list *found)
{
    plain_name strict, loose, plain;
    spelling_make_plain(&strict, name, true, false);
    spelling_make_plain(&loose, name, false, true);
    index_key key;
    name_match best = NAME_UNKNOWN;
    for (uint32_t function = first_like(index, name, &key); function != SMV_NONE;
         function = index_next(index, key, function)) {
        const char *label = smv_function_label(index->file, function);
        spelling_make_plain(&plain, label, strict.had_type_arguments, false);
        index->steps += strlen(label) / 8;
        name_match match = strcmp(label, name) == 0 ? NAME_EXACT : compare_plain(&plain, &strict);
        if (match == NAME_UNKNOWN && best <= NAME_LOOSE) {
            spelling_make_plain(&plain, label, false, true);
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

static name_match find_as_typed(function_index *index, const char *name, function_list *found)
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
    /* Raw names are then found through the labels, so each name is read only once. */
    if (!index->chains[BY_RAW_NAME].links && file_leaves_name(index->file, name)) {
        name_match match = find_label(index, name, found);
        if (match == NAME_EXACT)
            prefer_raw(index->file, name, found);
        return match;
    }
    collect_raw(index, name, found);
    return found->count ? NAME_EXACT : find_label(index, name, found);
}

name_match names_find(function_index *index, const char *name, function_list *found)
{
    char tidied[SMV_MAX_NAME];
    name_match match = find_as_typed(index, name, found);
    if (match || !spelling_tidy(tidied, name) || strcmp(tidied, name) == 0)
        return match;
    return find_as_typed(index, tidied, found);
}

/* Mach-O puts one more underscore before a symbol, which most tools take off. */
static void collect_printed_raw(function_index *index, const char *name, const char *suffix,
                                function_list *found)
{
    char raw[SMV_MAX_NAME + 64];
    for (int underscores = 0; underscores <= index->has_macho; underscores++) {
        for (int suffixed = 0; suffixed <= (suffix != NULL); suffixed++) {
            snprintf(raw, sizeof raw, "%s%s%s", underscores ? "_" : "", name,
                     suffixed ? suffix : "");
            collect_raw(index, raw, found);
        }
    }
    index_sort(found);
}

name_match names_find_printed(function_index *index, const char *printed, const char *suffix,
                              function_list *found)
{
    char name[SMV_MAX_NAME], raw[SMV_MAX_NAME];
    found->count = 0;
    if (!spelling_tidy(name, printed))
        return NAME_UNKNOWN;
    memcpy(raw, name, strlen(name) + 1);
    spelling_guess_raw(raw);
    collect_printed_raw(index, raw, suffix, found);
    if (found->count)
        return NAME_EXACT;
    plain_name wanted, plain;
    spelling_make_plain(&wanted, name, false, false);
    wanted.text[wanted.head] = '\0';
    index_key key;
    name_match best = NAME_UNKNOWN;
    for (uint32_t function = first_like(index, name, &key); function != SMV_NONE;
         function = index_next(index, key, function)) {
        const char *label = smv_function_label(index->file, function);
        spelling_make_plain(&plain, label, false, false);
        index->steps += strlen(label) / 8;
        best = keep_best(index, found, function, compare_plain(&plain, &wanted), best);
    }
    return best;
}
