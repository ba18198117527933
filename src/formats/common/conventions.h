/*
 * What a runtime's compiler and helpers do, as far as holding its maps against its code needs it.
 * It is all data: src/analysis/flow follows the code, and src/analysis/verify judges.
 */
#ifndef SMVIEW_FORMATS_COMMON_CONVENTIONS_H
#define SMVIEW_FORMATS_COMMON_CONVENTIONS_H

#include "arch/arch.h"

enum {
    HELPER_NEVER_RETURNS = 1 << 0,
    HELPER_COLLECTS = 1 << 1,        /* a safepoint, even where the compiler wrote no row */
    HELPER_NEVER_COLLECTS = 1 << 2,  /* no safepoint, even where there is a row */
    HELPER_KEEPS_REGISTERS = 1 << 3, /* all but the scratch ones; it takes no arguments */
    HELPER_OMITS_ROOTS = 1 << 4,     /* rows leave live references out, on purpose */
    HELPER_KEEPS_STACK = 1 << 5,     /* the stack does not move, so rows need no stack pointers */
    HELPER_GIVES_REFERENCE = 1 << 6,
    HELPER_POPS_TWO = 1 << 7,   /* words, that the caller pushed for it */
    HELPER_ONLY_READS = 1 << 8, /* through the pointers that it is given */
    HELPER_COPIES = 1 << 9,     /* `size` bytes, from `source` to its first argument */
    HELPER_SETS = 1 << 10,      /* `size` bytes at its first argument, to the byte in `source` */
    HELPER_INLINE = 1 << 11,    /* straight code that is entered anywhere, and is followed */
    HELPER_TAKES_NO_REFERENCE = 1 << 12, /* but those in `references` */
};

/* A function of the runtime or of the C library. Arguments are numbered from 0. */
typedef struct {
    const char *name; /* a final * stands for any ending */
    uint16_t traits;
    uint8_t references; /* a bit for each argument that is one */
    uint8_t source, size;
} runtime_helper;

#define C_LIBRARY_HELPERS                                                                          \
    {"memcpy", HELPER_COPIES, .source = 1, .size = 2},                                             \
        {"memmove", HELPER_COPIES, .source = 1, .size = 2},                                        \
        {"memset", HELPER_SETS, .source = 1, .size = 2}, {"memcmp", .traits = HELPER_ONLY_READS},  \
        {"bcmp", .traits = HELPER_ONLY_READS}, {"___chkstk_ms", .traits = HELPER_KEEPS_REGISTERS}, \
        {"__chkstk", .traits = HELPER_KEEPS_REGISTERS}, {"abort", .traits = HELPER_NEVER_RETURNS}, \
        {"__stack_chk_fail", .traits = HELPER_NEVER_RETURNS},                                      \
    {                                                                                              \
        "_Unwind_Resume", .traits = HELPER_NEVER_RETURNS                                           \
    }

/* The registers of one target. Lists end with ARCH_NO_REGISTER. */
typedef struct {
    const calling_convention *calls; /* of calls that have a row; NULL for that of C */
    const smv_register *fixed;       /* the runtime's own, which every call keeps */
    const smv_register *scratch;     /* what a helper that keeps registers may still change */
    smv_register zero;               /* a vector that always holds 0, or ARCH_NO_REGISTER */
    smv_register allocator;          /* new objects lie just above it, or ARCH_NO_REGISTER */
    smv_register result_address;     /* an argument outside the list, or ARCH_NO_REGISTER */
    bool omits_thrown;               /* the row of a call that throws leaves out what is thrown */
} runtime_registers;

#define NO_SPECIAL_REGISTERS                                                                       \
    .zero = ARCH_NO_REGISTER, .allocator = ARCH_NO_REGISTER, .result_address = ARCH_NO_REGISTER

/* What the frame size of a map measures. */
typedef enum {
    FRAME_OF_PROLOGUE, /* all that the prologue takes; the saved registers are listed too */
    FRAME_AT_ROWS,     /* the stack pointer's distance from its value on entry */
    FRAME_WITH_RETURN, /* the same, and the return address if a call pushes one */
    FRAME_BUT_PUSHES,  /* as FRAME_AT_ROWS, but a row may have pushed arguments besides */
} frame_measure;

typedef enum {
    HANDLERS_NONE,
    HANDLERS_IN_TABLE,    /* the format's exception_table() finds an LSDA */
    HANDLERS_IN_EH_FRAME, /* .eh_frame does */
    HANDLERS_PUSHED,      /* the address of a handler is on the stack while it applies */
} handler_scheme;

typedef struct {
    const runtime_helper *helpers; /* up to one without a name; the first that matches counts */
    /* NULL for a target whose code is not followed. */
    const runtime_registers *(*registers)(smv_target target);
    frame_measure frame;
    handler_scheme handlers;
    /* Raw names that start so are the language's own functions; up to NULL. May be NULL. */
    const char *const *own_prefixes;

    bool indirect_calls_collect; /* even without a row, as calls of the language's own code do */
    bool polls_by_loading; /* a row may follow a load through a pointer from a fixed register */
    bool calls_return;     /* the compiler knows of no function that does not, but the helpers */
    bool virtual_calls_return;   /* and so does any other indirect call */
    bool has_summaries;          /* what a callee does is worth working out */
    bool returns_result_address; /* perhaps a stale copy of it, which no caller uses */
    bool frame_is_private;       /* no callee is given a pointer into it */
    bool callee_owns_arguments;  /* it may write where its stack arguments and results lie */

    bool lists_fields;    /* rows list the references in a struct that a callee has a pointer to */
    bool lists_arguments; /* and a reference that is passed, even if it is dead afterwards */
    bool roots_are_bases; /* a pointer into an object is no root, but a derived pointer */
    bool roots_in_stack;  /* a root may point into the stack */
    bool tags_integers;   /* odd numbers are values like any other */
    bool passes_references;  /* all parameters and results are values that the collector may see */
    bool slots_keep_type;    /* a slot that one row lists holds nothing but references */
    bool lists_all_pointers; /* wherever they point, the frame included */
    bool pairs_types;   /* a reference may follow a word for its type, which need not be listed */
    bool tests_stale;   /* a test for null may use a copy that is not listed */
    bool lists_exactly; /* a row lists no slot that the code is done with */
    bool casts_references; /* a program may use one as an integer, to hash it for example */
    bool unsure;           /* the code hides types so well that findings are only warnings */
} runtime_conventions;

#endif
