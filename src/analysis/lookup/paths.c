#include "analysis/lookup/paths.h"

#include <stdio.h>

#include "analysis/trace/scan.h"

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool paths_is_absolute(const char *path)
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

path_match paths_compare(const char *recorded, const char *wanted)
{
    path_match match = PATH_UNKNOWN;
    slice rest_a = slice_of(recorded), rest_b = slice_of(wanted);
    for (slice a, b; take_step(&rest_a, &a) && take_step(&rest_b, &b);) {
        bool same = slice_length(a) == slice_length(b);
        for (size_t i = 0; same && i < slice_length(a); i++)
            same = scan_lower(a.start[i]) == scan_lower(b.start[i]);
        /* A path that is not UTF-8 is garbled in a log that was converted to UTF-8. */
        if (!same && !(match && slice_find(b, "\ufffd")))
            return match ? PATH_ELSEWHERE : PATH_UNKNOWN;
        bool exact = same && match != PATH_LOOSE && memcmp(a.start, b.start, slice_length(a)) == 0;
        match = exact ? PATH_END : PATH_LOOSE;
    }
    return match;
}

const char *paths_of(smv_file *file, uint32_t function, char text[PATH_TEXT])
{
    const char *source = smv_function_source(file, function);
    const char *directory = smv_function_directory(file, function);
    if (!*source || !*directory || paths_is_absolute(source))
        return source;
    snprintf(text, PATH_TEXT, "%s/%s", directory, source);
    return text;
}

static uint32_t source_of(smv_file *file, uint32_t function)
{
    return index_hash(scan_base_name(smv_function_source(file, function)));
}

path_match paths_find(function_index *index, const char *path, function_list *found)
{
    found->count = 0;
    path_match best = PATH_UNKNOWN;
    for (uint32_t function =
             index_first(index, BY_SOURCE, source_of, index_hash(scan_base_name(path)));
         function != SMV_NONE; function = index_next(index, BY_SOURCE, function)) {
        char text[PATH_TEXT];
        const char *recorded = paths_of(index->file, function, text);
        index->steps += (strlen(recorded) + strlen(path)) / 8;
        path_match match = *recorded || *path ? paths_compare(recorded, path) : PATH_END;
        if (match > best) {
            best = match;
            found->count = 0;
        }
        if (match && match == best)
            index_collect(index, found, function);
    }
    return best;
}
