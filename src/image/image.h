/*
 * Containers reduced to sections, symbols and relocations. An image is one executable, library or
 * object; an archive holds several. In an object file every section gets a made-up address, so
 * that formats read objects and linked files alike. Once it is open, threads may share it.
 */
#ifndef SMVIEW_IMAGE_IMAGE_H
#define SMVIEW_IMAGE_IMAGE_H

#include <stdatomic.h>

#include "base/array.h"
#include "base/span.h"
#include "base/strbuf.h"
#include "smview/error.h"
#include "smview/target.h"

typedef struct {
    const char *name; /* "" for a segment that stands in for lost section headers */
    uint64_t address;
    uint64_t file_offset; /* in the whole file, also for an archive member */
    span bytes;           /* empty if the file holds no contents for it */
    bool executable;
    bool loaded;     /* false for debug information and the like, whose address means nothing */
    bool grouped;    /* one of an ELF object's sections that the linker may discard together */
    bool compressed; /* `bytes` starts with an ELF compression header */
} image_section;

typedef struct {
    const char *name;
    uint64_t address; /* without the Thumb bit */
    uint64_t size;    /* 0 if unknown */
    bool function;
    bool thumb;
    bool strong; /* known to be global and not weak, so it wins over weak ones linked before it */
} image_symbol;

typedef struct {
    smv_container container;
    smv_target target;
    bool linked;
    bool fixed;              /* it can be loaded only at its own addresses */
    const char *member;      /* NULL outside archives */
    uint64_t lowest_address; /* the file address at the start of its lowest mapping */
    span build_id;
    const char *soname; /* what a library calls itself, without a folder; NULL for none */
    ARRAY(image_section) sections;
    struct image_inner *inner;
} image;

typedef struct {
    ARRAY(image *) images;
    ARRAY(smv_error) problems; /* members that were damaged, and left out */
    atomic_bool out_of_memory; /* memory ran out, so a symbol or line was reported as absent */
    const char *path;          /* of the file, if it has one beside which to look for its DWARF */
    bool debug_only;           /* a separate debug file, whose segments describe another file */
} image_set;

/*
 * Fills `set`, which starts as all zero but for `path` and `debug_only`, from a file's bytes, which
 * must outlive it. `arch` picks the slice of a universal file and may be NULL. Call
 * image_set_close() whatever the result.
 */
smv_status image_set_open(image_set *set, span file, const smv_arch *arch, smv_error *error);
void image_set_close(image_set *set);
/* Records damage that a format skipped, in the image's set. False when memory runs out. */
bool image_add_problem(image *binary, const smv_error *problem);

/* The first section of exactly that name, with contents or not, or NULL. */
const image_section *image_section_named(const image *binary, const char *name);
/* The section with contents that holds `address`, or NULL. */
const image_section *image_section_at(const image *binary, uint64_t address);
/* From `address` to the end of its section; empty if none holds it. */
span image_bytes_at(const image *binary, uint64_t address);
/* Where the byte at `file_offset` in the whole file is loaded. False if no section holds it. */
bool image_address_of_offset(const image *binary, uint64_t file_offset, uint64_t *address);

/* The defined symbol at exactly `address`, preferring a function's, or NULL. */
const image_symbol *image_symbol_at(image *binary, uint64_t address);
/*
 * The function symbol that holds `address`, or NULL. If its size is 0, it is merely the nearest one
 * before `address` in that section: in a stripped file, nameless functions can lie between.
 */
const image_symbol *image_symbol_around(image *binary, uint64_t address);
/* Shows `visit` each named, defined symbol and PE export, unsorted, until it returns false. */
typedef bool image_symbol_visitor(void *context, const image_symbol *symbol);
void image_visit_symbols(image *binary, image_symbol_visitor *visit, void *context);
/* The import bound to a GOT, IAT or Mach-O pointer slot, or that a Mach-O stub calls; or NULL. */
const char *image_import_at(image *binary, uint64_t slot_address);

/*
 * These two read a field as the linker and the loader would leave it. They are false if it lies
 * outside the sections, or depends on a symbol that the image does not define.
 */
bool image_read_relative32(image *binary, uint64_t address, int64_t *value);
bool image_read_pointer(image *binary, uint64_t address, uint64_t *value);
/*
 * Says why image_read_pointer() failed or gave 0, in words that can follow "cannot be read: ".
 * False if the pointer really is 0, as a linker leaves a pointer to code that it discarded.
 */
bool image_explain_pointer(image *binary, uint64_t address, strbuf *words);

/*
 * Shows `visit` each 32-bit word at a multiple of 4 in `section` that, as an offset from itself,
 * leads to an address from `low` to `high`. In an object only relocated words count.
 */
typedef void image_word_visitor(void *context, uint64_t address, uint64_t target);
void image_visit_relative32(image *binary, const image_section *section, uint64_t low,
                            uint64_t high, image_word_visitor *visit, void *context);

typedef struct {
    const char *symbol; /* NULL if there is no reference */
    int64_t addend;     /* to the symbol: a plain call gives 0 */
    bool through_got;   /* it leads to the symbol's slot, which the linker will make */
    bool relocated;     /* there is a relocation, with a symbol's name or not */
    bool located;       /* the object defines the symbol, so `address` is where it leads */
    uint64_t address;
} image_reference;

/* In an object, what a relocation inside the instruction of `size` bytes at `address` refers to. */
image_reference image_reference_in(image *binary, uint64_t address, unsigned size);

#endif
