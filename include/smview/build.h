/* Writing stack maps: one bare map, or a whole Cangjie ELF file from a spec. */
#ifndef SMVIEW_BUILD_H
#define SMVIEW_BUILD_H

#include "smview/file.h"

SMV_BEGIN_API

/* In bytes. Input past one of these is refused with SMV_TOO_LARGE. */
enum {
    SMV_MAX_SPEC = 1 << 30,
    SMV_MAX_BUILT_MAP = 1 << 26,      /* one map */
    SMV_MAX_BUILT_FUNCTION = 1 << 24, /* one function's code; a larger size is only recorded */
    SMV_MAX_BUILT_SECTION = 1 << 29,  /* all code with its gaps; all metadata */
};

/*
 * Encodes `meaning` as Cangjie does, into bytes that the caller frees. Rows, uses and saved
 * registers may come in any order; their `bit`, `width` and `ignored` are not read, nor is more of
 * the frame than its size. What no map can say is SMV_INVALID, and the message begins with its
 * place as a spec would name it: "safepoints[0].roots[1]: ".
 */
smv_status smv_encode_map(const smv_meaning *meaning, smv_target target, bool stack_pointer_columns,
                          uint8_t **bytes, size_t *size, smv_error *error);

/* The same in the format of a part, and for its target. SMV_UNSUPPORTED unless it is `editable`. */
smv_status smv_encode_like(const smv_part *like, const smv_meaning *meaning, uint8_t **bytes,
                           size_t *size, smv_error *error);
/* The options that open those bytes. */
smv_options smv_bare_options(const smv_part *like);

typedef struct {
    uint8_t *bytes; /* the caller frees them */
    size_t size;
    smv_arch arch;
    uint32_t function_count;
    uint64_t row_count;
    uint64_t map_bytes;
} smv_built;

/*
 * Makes an ELF shared object from the JSON text that doc/guide/build.md describes. Messages begin
 * with a JSON path or a line. After a failure there is nothing to free.
 */
smv_status smv_build(const char *spec, size_t size, smv_built *built, smv_error *error);

/*
 * Whether the regular file at `path` is empty, was made by smv_build(), or is plain text that is
 * neither executable nor a script. Anything else may be a program. Messages do not repeat `path`.
 */
smv_status smv_is_replaceable(const char *path, bool *replaceable, smv_error *error);

SMV_END_API

#endif
