#include "smview/find.h"

#include <stdlib.h>

#include "analysis/lookup/names.h"
#include "analysis/lookup/near.h"
#include "analysis/trace/scan.h"
#include "base/error.h"
#include "smview/modules.h"

static void find_at(function_index *index, uint64_t wanted, function_list *found)
{
    function_list nearest = {0};
    for (uint32_t module = 0; module < smv_module_count(index->file); module++) {
        index_at_or_before(index, module, wanted, &nearest);
        for (uint32_t i = 0; i < nearest.count; i++) {
            uint64_t address;
            smv_function_address(index->file, nearest.items[i], &address);
            if (wanted == address || wanted - address < index_extent(index, nearest.items[i]))
                index_collect(index, found, nearest.items[i]);
        }
    }
    free(nearest.items);
}

smv_status smv_find_functions(smv_file *file, const char *text, smv_matches *matches,
                              smv_error *error)
{
    function_index index = {.file = file};
    function_list found = {0};
    scanned_number address;
    bool is_address = scan_only_number(slice_of(text), 16, &address);
    if (!is_address || !address.prefixed)
        names_find(&index, text, &found);
    if (is_address && found.count == 0)
        find_at(&index, address.value, &found);
    index_free(&index);
    if (found.count && !index.out_of_memory) {
        *matches = (smv_matches){found.items, found.count};
        return SMV_OK;
    }
    *matches = (smv_matches){0};
    free(found.items);
    if (index.out_of_memory)
        return error_no_memory(error);
    char message[sizeof error->message];
    strbuf words = STRBUF(message);
    strbuf_add(&words, "no function is %s '%.200s'", is_address ? "at or called" : "called", text);
    if (!is_address || scan_is_letter(*text))
        near_suggest(file, text, &words);
    return error_set(error, SMV_NOT_FOUND, "%s", message);
}
