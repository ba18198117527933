/* What a spec asks for, on its way to an ELF file: spec.c, then place.c, metadata.c and build.c. */
#ifndef SMVIEW_FORMATS_CANGJIE_ENCODE_PROGRAM_H
#define SMVIEW_FORMATS_CANGJIE_ENCODE_PROGRAM_H

#include "base/arena.h"
#include "base/array.h"
#include "base/span.h"
#include "formats/cangjie/map/abi.h"
#include "smview/build.h"

enum { CJ_NAME, CJ_DIRECTORY, CJ_FILE, CJ_STRINGS }; /* in a descriptor's order */
enum { CJ_LINK_WORD = 4 }; /* before a function: the offset of its descriptor */

typedef struct {
    const char *strings[CJ_STRINGS];
    span code;
    span map; /* empty for none */
    uint64_t address;
    bool has_address;
    uint32_t size;  /* as recorded */
    uint32_t reach; /* the last safepoint's offset */
} cj_routine;

/* All zero is empty. */
typedef struct {
    smv_target target;
    bool stack_pointer_columns;
    const char *compiler;
    /* The functions, which get descriptors, and then the bare symbols. */
    ARRAY(cj_routine) routines;
    uint32_t function_count;
    uint64_t row_count;
    uint64_t map_bytes;
    arena storage; /* of strings, code and maps */
    /* Set by cj_place(). */
    uint64_t code_address;
    uint64_t code_size;
    uint64_t metadata_address;
} cj_program;

smv_status cj_read_spec(cj_program *program, const char *text, size_t size, smv_error *error);

/* Checks the addresses that were given, and assigns the others after them. */
smv_status cj_place(cj_program *program, smv_error *error);
/* The bytes that are surely the routine's own. A size that cannot be true counts for nothing. */
uint32_t cj_routine_extent(const cj_routine *routine);

/* In .cjmetadata: the pointer to the compiler's version, and the first descriptor. */
enum { CJ_VERSION_LIST_AT = 176, CJ_DESCRIPTORS_AT = 192, CJ_DESCRIPTOR_BYTES = 28 };

/* The contents of .cjmetadata for a placed program. The caller frees them. */
smv_status cj_write_metadata(const cj_program *program, uint8_t **bytes, size_t *size,
                             smv_error *error);

#endif
