/* Writing a part's maps as bare ones, and opening them again. */
#include "base/error.h"
#include "formats/registry.h"
#include "smview/build.h"

smv_options smv_bare_options(const smv_part *like)
{
    return (smv_options){.raw = true,
                         .raw_format = like->format,
                         .raw_target = like->target,
                         .raw_stack_pointers = like->has_role[SMV_STACK_POINTER]};
}

smv_status smv_encode_like(const smv_part *like, const smv_meaning *meaning, uint8_t **bytes,
                           size_t *size, smv_error *error)
{
    const format *kind;
    if (!like->editable || format_for_bare_maps(like->format, &kind, error) != SMV_OK)
        return error_set(error, SMV_UNSUPPORTED, "there is no encoder for %s", like->title);
    return kind->encode(like, meaning, bytes, size, error);
}
