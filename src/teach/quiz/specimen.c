#include "teach/quiz/specimen.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "smview/build.h"

void specimen_free(specimen *s)
{
    smv_map_free(s->map);
    smv_close(s->file);
    free(s->bytes);
    *s = (specimen){0};
}

static smv_status adopt(specimen *s, const smv_part *like, specimen made, smv_error *error)
{
    smv_options options = smv_bare_options(like);
    smv_status status = SMV_OK;
    made.map = smv_map_new();
    if (!made.map || !made.bytes)
        status = error_no_memory(error);
    else if (!(made.file = smv_open_memory(made.bytes, made.size, &options, error)))
        status = error->status;
    else if (smv_map_read(made.map, made.file, 0, SMV_READ_FIELDS) != SMV_OK)
        status = (*error = *smv_map_error(made.map)).status;
    specimen_free(s);
    *s = made;
    if (status != SMV_OK)
        specimen_free(s);
    return status;
}

smv_status specimen_open(specimen *s, const smv_part *like, const uint8_t *bytes, size_t size,
                         smv_error *error)
{
    specimen made = {malloc(size + 1), size, NULL, NULL};
    if (made.bytes)
        memcpy(made.bytes, bytes, size);
    return adopt(s, like, made, error);
}

smv_status specimen_encode(specimen *s, const smv_part *like, const smv_meaning *meaning,
                           smv_error *error)
{
    specimen made = {0};
    if (smv_encode_like(like, meaning, &made.bytes, &made.size, error) == SMV_OK)
        return adopt(s, like, made, error);
    specimen_free(s);
    return error->status;
}
