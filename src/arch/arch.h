/*
 * All that depends on the architecture, as one table for each. Code outside this folder asks the
 * table and never tests which architecture it has. doc/dev/architecture.md says how to add one.
 */
#ifndef SMVIEW_ARCH_ARCH_H
#define SMVIEW_ARCH_ARCH_H

#include "base/strbuf.h"
#include "smview/target.h"

/* Ends a list of registers, and stands for one that an architecture lacks. */
enum { ARCH_NO_REGISTER = 0xffff };

#define REGISTERS(...) ((const smv_register[]){__VA_ARGS__, ARCH_NO_REGISTER})
#define NO_REGISTERS ((const smv_register[]){ARCH_NO_REGISTER})

/* A second name of a register, or the name of one without a DWARF number. */
typedef struct {
    const char *name;
    smv_register reg;
} register_alias;

/* The C calling convention, for general registers. Lists end with ARCH_NO_REGISTER. */
typedef struct {
    const smv_register *arguments; /* in order */
    const smv_register *results;
    const smv_register *callee_saved; /* without the stack pointer */
    unsigned home_bytes;              /* that the caller leaves for the callee, above the call */
} calling_convention;

typedef enum {
    RELOCATION_OTHER,
    RELOCATION_RELATIVE32,
    RELOCATION_POINTER,
    RELOCATION_OFFSET32, /* in debug information: an offset into the symbol's section */
} relocation_kind;

/* What one of a container's relocation types means. A list of them ends with a type of 0. */
typedef struct {
    uint32_t type;
    relocation_kind kind;
    bool counts_from_end; /* in an instruction, the processor adds the next one's address */
    uint8_t bytes_after;  /* COFF: how much of the instruction follows the field */
    bool through_got;     /* it leads to the symbol's slot, which the linker will make */
} relocation_type;

/* How each container names the architecture. A machine of 0 is not read in that container. */
typedef struct {
    uint16_t machine;
    uint32_t flags;
    uint32_t relative; /* the relocation that adds the load base */
    bool has_addends;  /* otherwise they are stored in the fields */
    const relocation_type *relocations;
} arch_elf;

typedef struct {
    uint16_t machine;
    const relocation_type *relocations;
} arch_coff;

typedef struct {
    uint32_t machine;
    const char *name;
    uint32_t addend_type; /* a relocation that only carries the next one's addend; 0 for none */
    bool has_relative32;  /* a relative field of four bytes is a plain distance */
    const relocation_type *relocations; /* those through the GOT; an entry tells the rest itself */
} arch_macho;

/* Each member must be set, apart from the containers in which it is not read. */
typedef struct {
    smv_arch id;
    const char *name, *title;     /* "x86_64", "x86-64" */
    const char *const *spellings; /* as in triples, up to NULL; a final * stands for any ending */
    unsigned slot_size;

    const char *const *register_names; /* by DWARF number, with gaps */
    unsigned register_count;
    const register_alias *aliases; /* up to one without a name */
    unsigned general_count;        /* the general registers are the first so many */
    smv_register first_vector;
    unsigned vector_count; /* of those that every such processor has */
    smv_register stack_pointer, frame_pointer;
    smv_register link_register;         /* ARCH_NO_REGISTER if a call pushes the return address */
    const char *sp_name, *fp_name;      /* as crash reports print the two pointers */
    const calling_convention *calls[3]; /* by smv_os; they may all be one */

    unsigned instruction_alignment;
    unsigned instruction_size; /* 0 if they differ */
    bool has_thumb;            /* the low bit of a code address picks an instruction set */
    /* A return address may be signed in the bits above its own: at most and at least this many. */
    unsigned most_address_bits, least_address_bits;
    uint64_t gdb_base;    /* where Linux loads a PIE without ASLR */
    uint64_t ghidra_base; /* where Ghidra puts an ELF file that starts at 0 */

    const struct arch_code *code; /* instructions and idioms: see code.h */

    arch_elf elf;
    arch_coff coff;
    arch_macho macho;
} architecture;

extern const architecture x86_64_architecture, aarch64_architecture, arm_architecture;

const architecture *arch_of(smv_arch arch);
/* The one with that machine number in a container, or NULL. */
const architecture *arch_of_machine(smv_container container, uint32_t machine);
/* Adds the titles of all that are read in a container: "x86-64 or AArch64". */
void arch_list(strbuf *words, smv_container container);
/* RELOCATION_OTHER for a type that is not in the list. */
relocation_type arch_relocation(const relocation_type *list, uint64_t type);

/* The bytes that a call itself puts on the stack. */
static inline unsigned arch_call_pushes(const architecture *arch)
{
    return arch->link_register == ARCH_NO_REGISTER ? arch->slot_size : 0;
}

#endif
