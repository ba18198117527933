/* What the parts of the ELF reader share. */
#ifndef SMVIEW_IMAGE_ELF_READ_H
#define SMVIEW_IMAGE_ELF_READ_H

#include <gelf.h>

#include "image/reader.h"

typedef struct {
    Elf_Data *entries; /* NULL if the file has no such table */
    Elf_Data *large_indexes;
    span names;
} elf_symbols;

typedef struct {
    Elf *elf;
    elf_symbols all;
    elf_symbols dynamic;
} elf_state;

extern const image_reader elf_reader;

/* Finds the loader's symbols and relocations. What cannot be found is left out. */
smv_status elf_read_dynamic(image *binary, const GElf_Phdr *segment, smv_error *error);
/* `entries` is of type ELF_T_REL or ELF_T_RELA. */
relocation_table elf_relocation_table(Elf *elf, Elf_Data *entries);

#endif
