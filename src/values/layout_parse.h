/* An LLVM data layout as a list of components, checked as LLVM checks them. */
#ifndef SMVIEW_VALUES_LAYOUT_PARSE_H
#define SMVIEW_VALUES_LAYOUT_PARSE_H

#include "base/array.h"
#include "smview/types.h"
#include "values/typed.h"

enum { LAYOUT_LONGEST = 4096, LAYOUT_DEFAULT_POINTER_BITS = 64 };

typedef enum {
    LAYOUT_BYTE_ORDER,
    LAYOUT_POINTER,
    LAYOUT_INTEGER,
    LAYOUT_FLOAT,
    LAYOUT_VECTOR,
    LAYOUT_AGGREGATE,
    LAYOUT_NATIVE,
    LAYOUT_NON_INTEGRAL,
    LAYOUT_STACK,
    LAYOUT_FUNCTION_POINTER,
    LAYOUT_PROGRAM_SPACE,
    LAYOUT_ALLOCA_SPACE,
    LAYOUT_GLOBAL_SPACE,
    LAYOUT_MANGLING,
    LAYOUT_OBSOLETE,
    LAYOUT_UNKNOWN,
    LAYOUT_KINDS,
} layout_kind;

/* What a number in a component is. */
typedef enum {
    LAYOUT_SPACE,
    LAYOUT_SIZE,
    LAYOUT_ABI,
    LAYOUT_PREFERRED,
    LAYOUT_INDEX,
    LAYOUT_ROLES,
} layout_role;

typedef struct {
    typed text; /* with the colon before it */
    layout_role role;
    uint32_t value;
} layout_number;

typedef struct {
    layout_kind kind;
    typed text;
    typed letters; /* before its first number */
    uint32_t first_number;
    uint32_t number_count;
    uint32_t values[LAYOUT_ROLES]; /* with defaults filled in; the last, of a list */
    bool given[LAYOUT_ROLES];
} layout_component;

/* All zero is empty. */
typedef struct {
    typed text;
    ARRAY(layout_component) components;
    ARRAY(layout_number) numbers;
} data_layout;

/* Takes the bare string, in quotes or not, or IR with a `target datalayout` line. */
smv_status layout_parse(span input, data_layout *layout, smv_error *error);
void layout_free(data_layout *layout);

/* The last component of a kind, for one address space or size where it has those; or NULL. */
const layout_component *layout_find(const data_layout *layout, layout_kind kind, uint32_t subject);
/* The address space or size that `component` is about, or 0. */
uint32_t layout_subject(const layout_component *component);
/* Of address space 0. */
uint32_t layout_pointer_bits(const data_layout *layout);
/* LLVM needs an ABI alignment there; GraalVM does not. */
bool layout_omits_abi(const layout_component *component);
/* NULL for a letter that names no style. */
const char *layout_mangling(uint8_t letter);

#endif
