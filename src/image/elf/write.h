/* Writing a small ELF shared object: one section of code, one of data, and symbols. */
#ifndef SMVIEW_IMAGE_ELF_WRITE_H
#define SMVIEW_IMAGE_ELF_WRITE_H

#include "image/image.h"

enum {
    ELF_WRITE_PAGE = 0x1000,
    ELF_WRITE_HEADERS = 0x120, /* the file's headers are loaded below this address */
};

typedef struct {
    smv_arch arch;
    uint64_t code_address; /* a multiple of 4, not below ELF_WRITE_HEADERS */
    span code;
    const char *data_name;
    uint64_t data_address; /* on a page boundary, after the code */
    span data;
    uint64_t pointer_offset;     /* of the one address in the data, which gets a relocation */
    const image_symbol *symbols; /* functions in the code; names may repeat */
    uint32_t symbol_count;
} elf_contents;

/* The caller frees `*bytes`. libelf writes only to files, so this goes through tmpfile(). */
smv_status elf_write(const elf_contents *contents, uint8_t **bytes, size_t *size, smv_error *error);
/* Whether `file` has exactly the sections that elf_write() makes, which no linker's output has. */
bool elf_is_written(span file);

#endif
