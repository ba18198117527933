/* What people type, paste or write: names, queries, filters, specs and values. */
#include <string.h>

#include "formats/cangjie/names/demangle.h"
#include "fuzz.h"
#include "smview/build.h"
#include "smview/explain.h"
#include "smview/filter.h"
#include "smview/find.h"
#include "smview/lookup.h"
#include "smview/map.h"
#include "smview/search.h"

void fuzz_demangler(const uint8_t *data, size_t size)
{
    static char whole[SMV_MAX_NAME];
    char *name = fuzz_text(data, size);
    size_t package;
    if (cj_demangle(name, whole, sizeof whole, &package)) {
        size_t length = strlen(whole);
        insist(package <= length);
        char *tight = fuzz_text((const uint8_t *)whole, length);
        insist(!cj_demangle(name, tight + 1, length, &package));
        if (cj_demangle(name, tight, length + 1, &package))
            insist(strcmp(tight, whole) == 0);
        free(tight);
    }
    free(name);
}

static void read_answers(const smv_lookup *lookup, const smv_file *file)
{
    for (uint32_t i = 0; i < smv_lookup_answer_count(lookup); i++) {
        const smv_answer *answer = smv_lookup_answer_at(lookup, i);
        fuzz_touch(answer->query);
        fuzz_touch(answer->how);
        insist(answer->verdict == SMV_OUTSIDE ? answer->function == SMV_NONE
                                              : answer->function < smv_function_count(file));
        uint32_t rows;
        if (answer->verdict == SMV_SAFEPOINT)
            insist(smv_function_row_count(file, answer->function, &rows) && answer->row < rows);
    }
    for (uint32_t i = 0; i < smv_lookup_warning_count(lookup); i++)
        fuzz_touch(smv_lookup_warning_at(lookup, i));
}

void fuzz_query(const uint8_t *data, size_t size)
{
    smv_error error;
    smv_file *file = fuzz_open("lookup");
    smv_lookup *lookup = file ? smv_lookup_new(file, "/opt/app") : NULL;
    for (int pass = 0; lookup && pass < 2; pass++) {
        smv_lookup_run(lookup, (const char *)data, size, &error);
        read_answers(lookup, file);
        smv_lookup_set_base(lookup, 0x555555554000);
        smv_lookup_set_function(lookup, 0);
    }
    smv_lookup_free(lookup);
    char *text = fuzz_text(data, size);
    smv_matches matches;
    if (file && smv_find_functions(file, text, &matches, &error) == SMV_OK)
        free(matches.functions);
    if (file && smv_complete_name(file, text, &matches, &error) == SMV_OK)
        free(matches.functions);
    free(text);
    smv_close(file);
}

/* What a search takes, the filter takes too. Without "!", it keeps each function with a hit. */
static void search_like(smv_file *file, const char *text, bool accepted, uint64_t kept)
{
    smv_error error;
    smv_search *search = smv_search_begin(file, text, &error);
    if (!search) {
        fuzz_touch(error.message);
        return;
    }
    /* The last is the first byte of a full-width character. */
    bool plain = !strcasestr(text, "no") && !strpbrk(text, "!\xef");
    smv_search_continue(search, UINT32_MAX, &error);
    insist(accepted || fuzz_out_of_memory());
    for (uint32_t i = 0; i < smv_search_count(search); i++) {
        const smv_hit *hit = smv_search_at(search, i);
        fuzz_touch(hit->callee ? hit->callee : "");
        insist(!plain || kept >> hit->function & 1 || fuzz_out_of_memory());
    }
    smv_search_free(search);
}

/* A filter and a search, typed in two goes; and the other short texts that the library reads. */
void fuzz_filter(const uint8_t *data, size_t size)
{
    smv_error error;
    smv_file *file = fuzz_open("lookup");
    smv_filter *filter = file ? smv_filter_new(file) : NULL;
    uint64_t before = UINT64_MAX;
    for (int pass = 0; filter && pass < 2; pass++) {
        char *text = fuzz_text(data, pass ? size : size - (size > 0));
        bool accepted = smv_filter_set(filter, text, &error) == SMV_OK;
        bool narrows = accepted && smv_filter_narrows(filter);
        fuzz_touch(smv_filter_hint(filter));
        uint64_t now = 0;
        for (uint32_t i = 0; i < smv_function_count(file); i++)
            now |= (uint64_t)smv_filter_matches(filter, i) << i;
        insist(!narrows || !(now & ~before) || fuzz_out_of_memory());
        before = now;
        search_like(file, text, accepted, now);
        smv_target target;
        smv_location location;
        smv_target_parse(text, &target);
        smv_location_parse((smv_arch)(size % 3), text, &location);
        free(text);
    }
    smv_filter_free(filter);
    smv_close(file);
}

/* What is built must open, and every map in it must be sound. */
void fuzz_spec(const uint8_t *data, size_t size)
{
    smv_error error;
    smv_built built;
    if (smv_build((const char *)data, size, &built, &error) != SMV_OK) {
        fuzz_exercise(NULL, &error);
        return;
    }
    smv_file *file = smv_open_memory(built.bytes, built.size, NULL, &error);
    smv_map *map = smv_map_new();
    insist(fuzz_out_of_memory() || (file ? smv_function_count(file) : 0) == built.function_count);
    for (uint32_t i = 0; file && map && i < smv_function_count(file); i++)
        insist(smv_map_read(map, file, i, SMV_READ_ROWS) == SMV_OK || fuzz_out_of_memory());
    smv_map_free(map);
    smv_close(file);
    free(built.bytes);
}

static void explain(const char *kind, const uint8_t *data, size_t size)
{
    smv_error error;
    fuzz_exercise(smv_explain(kind, data, size, NULL, &error), &error);
}

/* The first byte is the number of the kind. */
void fuzz_value(const uint8_t *data, size_t size)
{
    const smv_value_kind *kind = size ? smv_value_kind_at(data[0] % 4) : NULL;
    if (kind)
        explain(kind->name, data + 1, size - 1);
}

void fuzz_spirv(const uint8_t *data, size_t size)
{
    explain("spirv", data, size);
}
