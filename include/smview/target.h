/* Machines, their registers, and the places in a frame that can hold a value. */
#ifndef SMVIEW_TARGET_H
#define SMVIEW_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "smview/api.h"

SMV_BEGIN_API

typedef enum { SMV_X86_64, SMV_AARCH64, SMV_ARM, SMV_ARCH_COUNT } smv_arch;
typedef enum { SMV_OS_OTHER, SMV_OS_WINDOWS, SMV_OS_APPLE } smv_os;
typedef enum { SMV_ELF, SMV_PE, SMV_COFF, SMV_MACHO, SMV_RAW } smv_container;

typedef struct {
    smv_arch arch;
    smv_os os;
    unsigned slot_size; /* bytes in a pointer */
} smv_target;

/* A DWARF register number, or one of the two below, which have none. */
typedef uint16_t smv_register;
enum {
    SMV_FRAME_ADDRESS = 0xff00, /* "fa": where Windows code pushed the caller's rbp */
    SMV_X31,                    /* bit 31 of an AArch64 register mask */
};

typedef enum {
    SMV_IN_REGISTER,
    SMV_IN_SLOT,
    SMV_IS_ADDRESS,  /* the value is the address of the slot, not what the slot holds */
    SMV_IS_CONSTANT, /* the value is stored nowhere; `offset` has it if it fits, else see smv_use */
} smv_place;

/*
 * A register, or the slot `offset` bytes from where that register points at the row. A stack
 * pointer can move within a function, so it is `offset + shift` that tells slots apart.
 */
typedef struct {
    int32_t offset;
    smv_register reg;
    uint8_t place; /* an smv_place */
    int32_t shift; /* how far `reg` is above where it usually is in the function */
} smv_location;

enum { SMV_LOCATION_TEXT = 32 };

/* The names that JSON uses: "x86_64", "elf". */
const char *smv_arch_name(smv_arch arch);
const char *smv_container_name(smv_container container);
/* The names that people use: "x86-64", "Mach-O". */
const char *smv_arch_title(smv_arch arch);
const char *smv_container_title(smv_container container);

smv_target smv_target_of(smv_arch arch, smv_os os);
/* Takes any spelling that LLVM or Apple has for the architectures: "arm64", "armv7a". */
bool smv_arch_parse(const char *name, smv_arch *arch);
/* Takes an LLVM triple; only the architecture is required. */
bool smv_target_parse(const char *triple, smv_target *target);

/* NULL for a number that `arch` lacks. */
const char *smv_register_name(smv_arch arch, smv_register reg);
/* Ignores case, and takes other names of a register: "fp", "lr", and "ebx" or "w19" for the whole.
 */
bool smv_register_parse(smv_arch arch, const char *name, smv_register *reg);

/* Writes "rbx", "[rbp-40]", the address "&[rbp-40]" or the constant "#7", and returns `text`. */
const char *smv_location_text(smv_arch arch, smv_location location, char text[SMV_LOCATION_TEXT]);
/* Reads the first two back; brackets and spaces are optional, and the offset may be hex. */
bool smv_location_parse(smv_arch arch, const char *text, smv_location *location);
/* The same place, counted from where its register usually is. */
smv_location smv_location_usual(smv_location location);
/* Orders registers by number, then slots by descending address. 0 for the same place. */
int smv_location_compare(smv_location a, smv_location b);

SMV_END_API

#endif
