#include "formats/registry.h"

#include <strings.h>

#include "base/error.h"
#include "formats/cangjie/format.h"
#include "formats/go/format.h"
#include "formats/llvm/format.h"
#include "formats/ocaml/format.h"

const format *const format_registry[] = {
    &cangjie_format, &llvm_format, &ocaml_format, &go_format, NULL,
};

smv_status format_for_bare_maps(const char *name, const format **found, smv_error *error)
{
    char readable[128];
    strbuf list = STRBUF(readable);
    *found = NULL;
    for (const format *const *kind = format_registry; *kind; kind++) {
        if (name ? strcasecmp(name, (*kind)->name) == 0 : *kind == &cangjie_format)
            *found = *kind;
        if ((*kind)->open_raw)
            strbuf_add(&list, "%s%s", list.length ? ", " : "", (*kind)->name);
    }
    if (!*found)
        return error_set(error, SMV_INVALID, "no format is called '%.40s'; bare maps can be: %s",
                         name, readable);
    if (!(*found)->open_raw)
        return error_set(error, SMV_UNSUPPORTED,
                         "%s's maps cannot be read without their binary; bare maps can be: %s",
                         (*found)->title, readable);
    return SMV_OK;
}
