/*
 * Packed values that are not in a binary, opened as a file so that smv_map reads their fields:
 * a varint, a bare map in hex, a profiler's frame word, an LLVM data layout, a SPIR-V module.
 */
#ifndef SMVIEW_EXPLAIN_H
#define SMVIEW_EXPLAIN_H

#include "smview/file.h"

SMV_BEGIN_API

/* Input past this many bytes is refused. */
enum { SMV_MAX_VALUE = 16 << 20 };

typedef struct {
    const char *name;    /* "frame-word" */
    const char *operand; /* "N" */
    const char *purpose;
    unsigned unit;     /* the bits in what it is made of: 1, 8 for characters, 32 for words */
    bool from_file;    /* its input is a file's contents, not text that someone typed */
    bool takes_target; /* it heeds the options */
} smv_value_kind;

/* NULL past the last. */
const smv_value_kind *smv_value_kind_at(uint32_t index);

/*
 * The file keeps its own copy of what it needs from `input`. Its functions are the pieces of the
 * value in order, and smv_map_byte_address() counts from the value's start. NULL on failure; if
 * that lies at one place in the text, error->path is "input" and error->bit / 8 is its offset.
 *
 * `options` may be NULL. A map is read for raw_target, whose slot size may be left 0; it has
 * stack-pointer columns as raw_stack_pointers says if `raw` is set, and otherwise as its bytes fit.
 */
smv_file *smv_explain(const char *kind, const void *input, size_t size, const smv_options *options,
                      smv_error *error);

typedef enum {
    SMV_PROPERTY_TEXT,
    SMV_PROPERTY_NUMBER,
    SMV_PROPERTY_FLAG,
    SMV_PROPERTY_LIST, /* starts a list, which may stay empty */
    SMV_PROPERTY_ITEM, /* text in the newest list */
} smv_property_form;

/* Something that is true of a whole value, such as its byte order or a default that it leaves. */
typedef struct {
    smv_property_form form;
    const char *key;   /* for JSON; NULL for an item */
    const char *label; /* for people; NULL for an item */
    const char *text;  /* may quote the input */
    int64_t number;
} smv_property;

/* None unless `file` came from smv_explain(). */
const smv_property *smv_properties(const smv_file *file, uint32_t *count);

/* The bytes in a pointer of address space 0, as a map's slot size. */
smv_status smv_layout_slot_size(const char *text, unsigned *size, smv_error *error);

SMV_END_API

#endif
