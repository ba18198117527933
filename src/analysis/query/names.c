#include "analysis/query/names.h"

#include <string.h>

#include "base/strbuf.h"

static bool contains(const char *text, const char *word)
{
    for (;; text++) {
        size_t i = 0;
        while (word[i] && filter_fold(text[i]) == word[i])
            i++;
        if (!word[i] || !text[i])
            return !word[i];
    }
}

bool names_text_has(const char *text, wanted_text wanted)
{
    if (!text)
        return false;
    if (wanted.pattern)
        return pattern_matches(wanted.pattern, text, wanted.effort);
    return contains(text, wanted.word) || (wanted.other && contains(text, wanted.other));
}

static bool name_has(smv_file *file, uint32_t function, wanted_text wanted)
{
    char text[SMV_MAX_NAME];
    const char *label = smv_function_label(file, function);
    if (names_text_has(label, wanted))
        return true;
    const char *raw = smv_function_peek_name(file, function, text);
    return raw != label && names_text_has(raw, wanted);
}

static bool path_has(smv_file *file, uint32_t function, wanted_text wanted)
{
    char path[2 * SMV_MAX_NAME];
    strbuf words = STRBUF(path);
    strbuf_put(&words, smv_function_directory(file, function));
    if (words.length && filter_fold(path[words.length - 1]) != '/')
        strbuf_put(&words, "/");
    strbuf_put(&words, smv_function_source(file, function));
    return names_text_has(path, wanted);
}

static bool package_has(smv_file *file, uint32_t function, wanted_text wanted)
{
    char package[SMV_MAX_NAME];
    size_t length = smv_function_package_length(file, function);
    memcpy(package, smv_function_label(file, function), length);
    package[length] = '\0';
    return names_text_has(package, wanted);
}

bool names_function_has(smv_file *file, uint32_t function, term_kind kind, wanted_text wanted)
{
    switch (kind) {
    case TERM_FILE:
        return path_has(file, function, wanted);
    case TERM_MEMBER:
        return names_text_has(smv_function_part(file, function)->member, wanted);
    case TERM_PACKAGE:
        return package_has(file, function, wanted);
    default:
        return name_has(file, function, wanted);
    }
}

bool names_any_has(smv_file *file, term_kind kind, const char *word)
{
    for (uint32_t function = 0; function < smv_function_count(file); function++)
        if (names_function_has(file, function, kind, (wanted_text){.word = word}))
            return true;
    return false;
}
