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
    ARRAY(GElf_Rela *) unpacked;
    uint64_t unpacked_count; /* of the entries in all of them */
} elf_state;

extern const image_reader elf_reader;

/* Finds the loader's symbols and relocations. What cannot be found is left out. */
smv_status elf_read_dynamic(image *binary, const GElf_Phdr *segment, smv_error *error);
/* `entries` is of type ELF_T_REL or ELF_T_RELA. */
relocation_table elf_relocation_table(Elf *elf, Elf_Data *entries);

typedef enum { ELF_ANDROID_REL, ELF_ANDROID_RELA, ELF_COMPACT } elf_packing;

/* `packed` lies in the image's part of the file. The entries last as long as the image. */
smv_status elf_unpack_relocations(image *binary, span packed, elf_packing packing,
                                  relocation_table *table, smv_error *error);

#endif
