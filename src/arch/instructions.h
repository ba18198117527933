/* Decoding machine code. This is the only user of Capstone. */
#ifndef SMVIEW_ARCH_INSTRUCTIONS_H
#define SMVIEW_ARCH_INSTRUCTIONS_H

#include "base/span.h"
#include "smview/error.h"
#include "smview/target.h"

/* How many instructions before a Thumb instruction can give it a condition. */
enum { THUMB_IT_REACH = 4 };

typedef struct decoder decoder;

typedef enum {
    REFERS_TO_NOTHING,
    REFERS_TO_CODE,   /* it calls or jumps to `address` */
    REFERS_TO_MEMORY, /* it reads, writes or computes `address` */
} reference_kind;

typedef struct {
    reference_kind kind;
    uint64_t address;
} reference;

typedef struct {
    unsigned size;
    bool readable; /* if not, `size` is the step to the next place worth trying */
    bool call;
    /* Good until the decoder's next use; "" if unreadable. */
    const char *mnemonic;
    const char *operands;
    reference refers;
} decoded;

/* NULL on failure. `thumb` matters only on 32-bit Arm. */
decoder *decoder_new(smv_arch arch, bool thumb, smv_error *error);
void decoder_free(decoder *reader);

/* Forgets the conditions that a Thumb IT instruction left, before decoding somewhere else. */
void decoder_restart(decoder *reader);
/* The instruction at the start of `code`, which is not empty and lies at `address`. */
decoded decoder_read(decoder *reader, span code, uint64_t address);

#endif
