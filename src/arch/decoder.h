/* Decoding machine code. A decoder is for one thread at a time, and takes about 1 MB. */
#ifndef SMVIEW_ARCH_DECODER_H
#define SMVIEW_ARCH_DECODER_H

#include "arch/code.h"
#include "smview/code.h"
#include "smview/error.h"

typedef struct decoder decoder;

/* An instruction with its text. All of it is good until the decoder's next use. */
typedef struct {
    const instruction *what;
    const char *mnemonic, *operands; /* "" if unreadable */
    /* Memory counts from the register that the code uses. Taking its address covers one byte. */
    const smv_operand_span *spans;
    uint32_t span_count;
} decoded;

/* NULL on failure. `thumb` is ignored where there is no such instruction set. */
decoder *decoder_new(smv_arch arch, bool thumb, smv_error *error);
void decoder_free(decoder *reader);

/* How many instructions before one must be read first: Thumb's IT gives conditions to the next. */
unsigned decoder_reach(const decoder *reader);
/* Forgets the instructions before, in order to decode somewhere else. */
void decoder_restart(decoder *reader);

/* The instruction at the start of `code`, which is not empty and lies at `address`. */
decoded decoder_read(decoder *reader, span code, uint64_t address);
/* Only what is needed to cut code into instructions, several times quicker. `offset` is 0. */
smv_instruction decoder_measure(decoder *reader, span code);

#endif
