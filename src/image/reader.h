/* What the readers of the containers share with the rest of src/image, and with nothing else. */
#ifndef SMVIEW_IMAGE_READER_H
#define SMVIEW_IMAGE_READER_H

#include <pthread.h>

#include "arch/arch.h"
#include "image/image.h"

/* A whole file, an archive member or a slice. Messages give offsets in the whole file. */
typedef struct {
    span bytes;
    uint64_t offset;
} file_part;

/* In ELF's terms: the field becomes symbol + addend, less its own address if it is relative. */
typedef struct {
    relocation_kind kind;
    uint32_t type; /* the container's own number */
    image_symbol symbol;
    int64_t addend;
    bool defined;
    bool names_section;
    bool counts_from_end; /* in an instruction, the processor adds the next one's address */
    bool through_got;     /* it leads to the symbol's slot, which the linker will make */
} relocation;

typedef struct {
    uint64_t address;
    uint32_t index;
} relocation_place;

/* Relocations stay in the file. Only those that are out of order there cost memory. */
typedef struct {
    span bytes;
    void *entries; /* the reader's own view of them */
    uint64_t base; /* what their offsets count from */
    uint64_t file_offset;
    uint32_t count;
    uint32_t entry_size;
    bool has_addends; /* ELF: if not, they are in the fields */
    bool unpacked;    /* ELF: `entries` is an array that was decoded from the file */
    atomic_bool indexed;
    uint32_t ascending;     /* how many at the start are in order of address */
    relocation_place *rest; /* the others, sorted */
} relocation_table;

/* Only visit_symbols is required; an object also needs the two for relocations. */
typedef struct {
    void (*visit_symbols)(image *binary, image_symbol_visitor *visit, void *context);
    /* Each import as a symbol at the address of its slot. */
    void (*visit_imports)(image *binary, image_symbol_visitor *visit, void *context);
    uint64_t (*relocation_address)(const relocation_table *table, uint32_t index);
    /* False if it names a symbol that does not exist. */
    bool (*relocation)(image *binary, const relocation_table *table, uint32_t index,
                       relocation *entry);
    /* For pointers that are not stored as addresses. */
    bool (*unpack_pointer)(image *binary, uint64_t stored, uint64_t *value);
    /* Frees what `state` holds, but not `state`. */
    void (*close)(void *state);
} image_reader;

typedef struct {
    ARRAY(image_symbol) sorted;
    atomic_bool read;
} symbol_index;

typedef struct {
    uint64_t address;
    const image_section *section;
} section_start;

struct image_inner {
    image_set *set;
    const image_reader *reader;
    void *state;
    file_part file;
    char *member;
    bool unread_fixups;     /* the loader may fill in pointers from tables that are not read */
    uint64_t next_address;  /* the next that an object's section gets */
    uint64_t claimed_bytes; /* by all sections and tables, to notice ones that overlap */
    ARRAY(section_start) by_address;
    /* An object has a table for each section, in the same order; a linked file, the loader's. */
    ARRAY(relocation_table) relocations;
    symbol_index symbols;
    symbol_index imports;
    /* What is built on first use is built under one of these, so that threads can share an image.
     */
    pthread_mutex_t symbols_lock, relocations_lock, lines_lock, functions_lock, debug_file_lock;
    struct image_lines *lines;
    struct dwarf_functions *_Atomic functions;
    struct debug_file *debug_file;
};

/* Each container's test of the first bytes, and its reader, which fills in an empty image. */
bool elf_recognise(span bytes);
smv_status elf_read(image *binary, smv_error *error);
bool pe_recognise(span bytes);
smv_status pe_read(image *binary, smv_error *error);
bool coff_recognise(span bytes);
smv_status coff_read(image *binary, smv_error *error);
bool macho_recognise(span bytes);
smv_status macho_read(image *binary, smv_error *error);

/* These free what dwarf/ has read, and take NULL. */
void image_lines_free(struct image_lines *lines);
void image_functions_free(struct dwarf_functions *index);
void image_debug_file_free(struct debug_file *file);

/* Refuses a machine that is not read. `what` is "64-bit ELF machine 8". */
__attribute__((format(printf, 3, 4))) smv_status
image_refuse_machine(smv_container kind, smv_error *error, const char *what, ...);
/* Sets the reader and returns its zeroed state, or NULL when memory runs out. */
void *image_begin(image *binary, const image_reader *reader, size_t state_size);

/* Gives `size` bytes at `offset` in the part, or a message that `what` is cut short. */
smv_status part_take(file_part part, uint64_t offset, uint64_t size, const char *what, span *bytes,
                     smv_error *error);
/* Reports damage at `offset` in the image's part of the file. */
__attribute__((format(printf, 4, 5))) smv_status
image_damaged(const image *binary, uint64_t offset, smv_error *error, const char *format, ...);
/* part_take() for contents that will be scanned, which must not be claimed over and over. */
smv_status image_claim(image *binary, uint64_t offset, uint64_t size, const char *what, span *bytes,
                       smv_error *error);

/* Adds `section` with the `size` bytes at `offset`. In an object this makes up its address. */
smv_status image_add_section(image *binary, image_section section, uint64_t offset, uint64_t size,
                             smv_error *error);
smv_status image_index_sections(image *binary, smv_error *error);
/* Checks and indexes an object's relocations, so that reading through them cannot fail later. */
smv_status image_check_relocations(image *binary, smv_error *error);
/* Applies the pointers and offsets among an object's relocations to a copy of `section`. */
void image_relocate(image *binary, const image_section *section, uint8_t *copy);

/* Sets the soname to the last step of `path`, which may be NULL. */
void image_name_library(image *binary, const char *path);

/* A table of strings up to its last NUL, so that names_at() need not look for one. */
span names_trim(span table);
static inline const char *names_at(span trimmed, uint64_t offset)
{
    return offset < trimmed.size ? (const char *)trimmed.data + offset : "";
}

#endif
