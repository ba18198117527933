#include "image/elf/write.h"

#include <errno.h>
#include <gelf.h>
#include <stdio.h>
#include <stdlib.h>

#include "arch/arch.h"
#include "base/error.h"

/* Section numbers. Those from DATA to DYNAMIC share the writable segment. */
enum { CODE = 1, DATA, HASH, DYNSYM, DYNSTR, RELOCS, DYNAMIC, SYMTAB, STRTAB, SHSTRTAB, SECTIONS };
enum { DYNAMIC_ENTRIES = 9, SEGMENTS = 4 };

/* The caller names the data, and the relocations are named for their kind. */
static const char *const section_names[SECTIONS] = {
    [CODE] = ".text",       [HASH] = ".hash",     [DYNSYM] = ".dynsym", [DYNSTR] = ".dynstr",
    [DYNAMIC] = ".dynamic", [SYMTAB] = ".symtab", [STRTAB] = ".strtab", [SHSTRTAB] = ".shstrtab",
};

typedef struct {
    const char *name;
    GElf_Word type;
    GElf_Xword flags;
    GElf_Word link;
    Elf_Type element;
    size_t count;
    const void *elements; /* NULL for zeros, which are filled in later */
} section_plan;

typedef struct {
    const elf_contents *contents;
    const architecture *arch;
    Elf *elf;
    GElf_Shdr headers[SECTIONS];
    Elf_Data *data[SECTIONS];
    void *owned[SECTIONS];
    size_t word;
    uint64_t end; /* of the file so far */
} writer;

static uint64_t round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static void place_section(writer *w, unsigned index)
{
    GElf_Shdr *header = &w->headers[index];
    header->sh_offset = round_up(w->end, header->sh_addralign);
    if (index == CODE || index == DATA) {
        header->sh_addr = index == CODE ? w->contents->code_address : w->contents->data_address;
        header->sh_offset = w->end + (header->sh_addr - w->end) % ELF_WRITE_PAGE;
    } else if (header->sh_flags & SHF_ALLOC) {
        header->sh_addr = w->headers[DATA].sh_addr + header->sh_offset - w->headers[DATA].sh_offset;
    }
    w->end = header->sh_offset + header->sh_size;
}

static bool add_section(writer *w, unsigned index, const section_plan *plan, size_t name)
{
    size_t element_size = gelf_fsize(w->elf, plan->element, 1, EV_CURRENT);
    bool table = plan->element != ELF_T_BYTE;
    w->headers[index] = (GElf_Shdr){
        .sh_name = (GElf_Word)name,
        .sh_type = plan->type,
        .sh_flags = plan->flags,
        .sh_size = plan->count * element_size,
        .sh_link = plan->link,
        /* The first symbol that is not local. Local ones may share a name. */
        .sh_info = plan->element == ELF_T_SYM ? (GElf_Word)plan->count : 0,
        .sh_addralign = index == CODE            ? 4
                        : table || index == DATA ? w->word
                                                 : 1,
        .sh_entsize = table ? element_size : 0,
    };
    place_section(w, index);
    Elf_Scn *section = elf_newscn(w->elf);
    Elf_Data *data = w->data[index] = elf_newdata(section);
    if (!data || (!plan->elements && !(w->owned[index] = calloc(plan->count, element_size))))
        return false;
    data->d_buf = plan->elements ? (void *)plan->elements : w->owned[index];
    data->d_type = plan->element;
    data->d_size = (size_t)w->headers[index].sh_size;
    data->d_align = 1;
    return gelf_update_shdr(section, &w->headers[index]);
}

/* Returns where the next string goes. */
static size_t put_string(writer *w, unsigned section, size_t offset, const char *text)
{
    size_t size = strlen(text) + 1;
    memcpy((char *)w->owned[section] + offset, text, size);
    return offset + size;
}

static bool add_sections(writer *w)
{
    static const Elf32_Word empty_hash[] = {1, 1, 0, 0};
    const elf_contents *c = w->contents;
    bool addends = w->arch->elf.has_addends;
    section_plan plans[SECTIONS] = {
        [CODE] = {section_names[CODE], SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, 0, ELF_T_BYTE,
                  c->code.size, c->code.data},
        [DATA] = {c->data_name, SHT_PROGBITS, SHF_ALLOC | SHF_WRITE, 0, ELF_T_BYTE, c->data.size,
                  c->data.data},
        [HASH] = {section_names[HASH], SHT_HASH, SHF_ALLOC, DYNSYM, ELF_T_WORD,
                  COUNT_OF(empty_hash), empty_hash},
        [DYNSYM] = {section_names[DYNSYM], SHT_DYNSYM, SHF_ALLOC, DYNSTR, ELF_T_SYM, 1, NULL},
        [DYNSTR] = {section_names[DYNSTR], SHT_STRTAB, SHF_ALLOC, 0, ELF_T_BYTE, 1, NULL},
        [RELOCS] = {addends ? ".rela.dyn" : ".rel.dyn", addends ? SHT_RELA : SHT_REL, SHF_ALLOC,
                    DYNSYM, addends ? ELF_T_RELA : ELF_T_REL, 1, NULL},
        [DYNAMIC] = {section_names[DYNAMIC], SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, DYNSTR, ELF_T_DYN,
                     DYNAMIC_ENTRIES, NULL},
        [SYMTAB] = {section_names[SYMTAB], SHT_SYMTAB, 0, STRTAB, ELF_T_SYM, c->symbol_count + 1,
                    NULL},
        [STRTAB] = {section_names[STRTAB], SHT_STRTAB, 0, 0, ELF_T_BYTE, 1, NULL},
        [SHSTRTAB] = {section_names[SHSTRTAB], SHT_STRTAB, 0, 0, ELF_T_BYTE, 1, NULL},
    };
    for (uint32_t i = 0; i < c->symbol_count; i++)
        plans[STRTAB].count += strlen(c->symbols[i].name) + 1;
    for (unsigned i = CODE; i < SECTIONS; i++) {
        size_t name = plans[SHSTRTAB].count;
        plans[SHSTRTAB].count += strlen(plans[i].name) + 1;
        if (!add_section(w, i, &plans[i], name))
            return false;
    }
    for (unsigned i = CODE; i < SECTIONS; i++)
        put_string(w, SHSTRTAB, w->headers[i].sh_name, plans[i].name);
    return true;
}

static bool fill_symbols(writer *w)
{
    size_t name = 1;
    for (uint32_t i = 0; i < w->contents->symbol_count; i++) {
        const image_symbol *symbol = &w->contents->symbols[i];
        GElf_Sym entry = {.st_name = (GElf_Word)name,
                          .st_info = GELF_ST_INFO(STB_LOCAL, STT_FUNC),
                          .st_shndx = CODE,
                          .st_value = symbol->address,
                          .st_size = symbol->size};
        name = put_string(w, STRTAB, name, symbol->name);
        if (!gelf_update_sym(w->data[SYMTAB], (int)i + 1, &entry))
            return false;
    }
    return true;
}

static bool fill_loader_tables(writer *w)
{
    const GElf_Shdr *h = w->headers;
    bool addends = w->arch->elf.has_addends;
    GElf_Dyn entries[DYNAMIC_ENTRIES] = {
        {DT_HASH, {h[HASH].sh_addr}},
        {DT_SYMTAB, {h[DYNSYM].sh_addr}},
        {DT_SYMENT, {h[DYNSYM].sh_entsize}},
        {DT_STRTAB, {h[DYNSTR].sh_addr}},
        {DT_STRSZ, {h[DYNSTR].sh_size}},
        {addends ? DT_RELA : DT_REL, {h[RELOCS].sh_addr}},
        {addends ? DT_RELASZ : DT_RELSZ, {h[RELOCS].sh_size}},
        {addends ? DT_RELAENT : DT_RELENT, {h[RELOCS].sh_entsize}},
        {DT_NULL, {0}},
    };
    for (int i = 0; i < DYNAMIC_ENTRIES; i++)
        if (!gelf_update_dyn(w->data[DYNAMIC], i, &entries[i]))
            return false;

    const elf_contents *c = w->contents;
    GElf_Rel rel = {c->data_address + c->pointer_offset, GELF_R_INFO(0, w->arch->elf.relative)};
    GElf_Rela rela = {rel.r_offset, rel.r_info, (GElf_Sxword)span_u64(c->data, c->pointer_offset)};
    return addends ? gelf_update_rela(w->data[RELOCS], 0, &rela)
                   : gelf_update_rel(w->data[RELOCS], 0, &rel);
}

static GElf_Phdr segment_over(const GElf_Shdr *first, const GElf_Shdr *last, GElf_Word type,
                              GElf_Word flags)
{
    uint64_t size = last->sh_offset + last->sh_size - first->sh_offset;
    return (GElf_Phdr){.p_type = type,
                       .p_flags = flags,
                       .p_offset = first->sh_offset,
                       .p_vaddr = first->sh_addr,
                       .p_paddr = first->sh_addr,
                       .p_filesz = size,
                       .p_memsz = size,
                       .p_align = type == PT_LOAD ? ELF_WRITE_PAGE : first->sh_addralign};
}

static bool fill_headers(writer *w)
{
    const GElf_Shdr *h = w->headers;
    const GElf_Shdr start = {.sh_size = ELF_WRITE_HEADERS};
    GElf_Phdr segments[SEGMENTS] = {
        segment_over(&start, &start, PT_LOAD, PF_R),
        segment_over(&h[CODE], &h[CODE], PT_LOAD, PF_R | PF_X),
        segment_over(&h[DATA], &h[DYNAMIC], PT_LOAD, PF_R | PF_W),
        segment_over(&h[DYNAMIC], &h[DYNAMIC], PT_DYNAMIC, PF_R | PF_W),
    };
    GElf_Ehdr header;
    if (!gelf_newphdr(w->elf, SEGMENTS) || !gelf_getehdr(w->elf, &header))
        return false;
    for (int i = 0; i < SEGMENTS; i++)
        if (!gelf_update_phdr(w->elf, i, &segments[i]))
            return false;
    header.e_ident[EI_DATA] = ELFDATA2LSB;
    header.e_type = ET_DYN;
    header.e_machine = w->arch->elf.machine;
    header.e_version = EV_CURRENT;
    header.e_flags = w->arch->elf.flags;
    header.e_phoff = gelf_fsize(w->elf, ELF_T_EHDR, 1, EV_CURRENT);
    header.e_shoff = round_up(w->end, w->word);
    header.e_shstrndx = SHSTRTAB;
    return gelf_update_ehdr(w->elf, &header);
}

/* The size of the file, or -1. */
static int64_t write_file(writer *w, int descriptor)
{
    elf_version(EV_CURRENT);
    w->elf = elf_begin(descriptor, ELF_C_WRITE, NULL);
    if (!w->elf || !gelf_newehdr(w->elf, w->arch->slot_size == 8 ? ELFCLASS64 : ELFCLASS32))
        return -1;
    elf_flagelf(w->elf, ELF_C_SET, ELF_F_LAYOUT);
    w->word = gelf_fsize(w->elf, ELF_T_ADDR, 1, EV_CURRENT);
    if (!add_sections(w) || !fill_symbols(w) || !fill_loader_tables(w) || !fill_headers(w))
        return -1;
    return elf_update(w->elf, ELF_C_WRITE);
}

static smv_status read_back(FILE *file, size_t size, uint8_t **bytes, smv_error *error)
{
    *bytes = malloc(size);
    if (!*bytes)
        return error_no_memory(error);
    rewind(file);
    if (fread(*bytes, 1, size, file) == size)
        return SMV_OK;
    free(*bytes);
    *bytes = NULL;
    return error_set(error, SMV_UNREADABLE, "cannot read a temporary file back");
}

smv_status elf_write(const elf_contents *contents, uint8_t **bytes, size_t *size, smv_error *error)
{
    FILE *file = tmpfile();
    if (!file)
        return error_set(error, SMV_UNREADABLE, "cannot make a temporary file: %s",
                         strerror(errno));
    writer w = {.contents = contents, .arch = arch_of(contents->arch), .end = ELF_WRITE_HEADERS};
    errno = 0;
    int64_t written = write_file(&w, fileno(file));
    smv_status status;
    if (written > 0) {
        *size = (size_t)written;
        status = read_back(file, *size, bytes, error);
    } else if (errno == ENOMEM) {
        status = error_no_memory(error);
    } else {
        status = error_set(error, SMV_UNREADABLE, "cannot write a temporary ELF file: %s",
                           errno ? strerror(errno) : elf_errmsg(-1));
    }
    elf_end(w.elf);
    for (unsigned i = CODE; i < SECTIONS; i++)
        free(w.owned[i]);
    fclose(file);
    return status;
}

static bool has_our_sections(Elf *elf)
{
    GElf_Ehdr file;
    if (!gelf_getehdr(elf, &file) || file.e_type != ET_DYN || file.e_entry ||
        file.e_phnum != SEGMENTS || file.e_shnum != SECTIONS || file.e_shstrndx != SHSTRTAB)
        return false;
    for (unsigned i = CODE; i < SECTIONS; i++) {
        GElf_Shdr header;
        const char *name = gelf_getshdr(elf_getscn(elf, i), &header)
                               ? elf_strptr(elf, SHSTRTAB, header.sh_name)
                               : NULL;
        if (!name || (section_names[i] && strcmp(name, section_names[i]) != 0) ||
            (i == DYNSYM && header.sh_size != header.sh_entsize))
            return false;
    }
    return true;
}

bool elf_is_written(span file)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)file.data, file.size);
    bool ours = elf && has_our_sections(elf);
    elf_end(elf);
    return ours;
}
