/*
 * One function's instructions. A handle is reused from function to function, and keeps only where
 * each instruction lies: text is made when asked for. Offsets count from the function's first byte.
 * Once a file that it has read from is closed, it can only be freed. Threads need a handle each.
 */
#ifndef SMVIEW_CODE_H
#define SMVIEW_CODE_H

#include "smview/file.h"

SMV_BEGIN_API

enum {
    SMV_MAX_CODE = 1 << 24,         /* bytes in a function; more is refused with SMV_TOO_LARGE */
    SMV_MAX_GUESSED_CODE = 1 << 16, /* bytes read past the last row if no size is known */
    SMV_MAX_OPERAND_SPANS = 36,
};

typedef struct smv_code smv_code;

typedef struct {
    uint32_t offset;
    uint8_t size;
    bool call;
    bool unreadable; /* data, or an instruction that the decoder does not know */
} smv_instruction;

/* A piece of an instruction's operands that names a register, or memory that a register locates. */
typedef struct {
    uint16_t start; /* in bytes of `operands` */
    uint16_t length;
    /* The whole register ("ebx" is rbx), or the first byte of memory, as the map would name it. */
    smv_location at;
    uint16_t size; /* bytes of memory from there up */
} smv_operand_span;

typedef struct {
    char mnemonic[32];
    char operands[160];
    /*
     * What it calls, jumps to or refers to: a readable name, "+0x2a" inside the function, or "".
     * It comes from the file, so escape it.
     */
    char target[512];
    uint32_t target_function; /* the file's function that starts there, or SMV_NONE */
    uint32_t target_offset;   /* for a jump inside this function; otherwise SMV_NONE */
    smv_operand_span spans[SMV_MAX_OPERAND_SPANS]; /* by `start`; a memory span holds others */
    uint32_t span_count;
} smv_instruction_text;

/* NULL when memory runs out. */
smv_code *smv_code_new(void);
void smv_code_free(smv_code *code);

/*
 * Replaces the contents of `code`, which are good until the next read or smv_close(). After a
 * failure it is empty; SMV_NOT_FOUND says why the file has no code for the function. A function of
 * unknown size runs to the next function or the end of its section.
 */
smv_status smv_code_read(smv_code *code, smv_file *file, uint32_t function, smv_error *error);

/*
 * The same in steps, for a caller that must not wait: begin, then continue by about `bytes` at a
 * time until the percentage is 100. Ask for nothing else in between.
 */
smv_status smv_code_begin(smv_code *code, smv_file *file, uint32_t function, smv_error *error);
smv_status smv_code_continue(smv_code *code, uint32_t bytes, smv_error *error);
unsigned smv_code_percent(const smv_code *code);

/* Instructions are in order, and cover each byte once. */
uint32_t smv_code_count(const smv_code *code);
const smv_instruction *smv_code_at(const smv_code *code, uint32_t index);
/* The instruction's own bytes, as in the file. */
const uint8_t *smv_code_bytes(const smv_code *code, uint32_t index);
/* The instruction that a safepoint at `offset` follows, or SMV_NONE. */
uint32_t smv_code_ending_at(const smv_code *code, uint64_t offset);
/* The instruction that the byte at `offset` is part of, or SMV_NONE. */
uint32_t smv_code_holding(const smv_code *code, uint64_t offset);

/* Intel syntax on x86-64. Unreadable bytes come as ".byte 0x62". */
void smv_code_text(smv_code *code, uint32_t index, smv_instruction_text *text);
/* Whether the span names the register, or covers any byte of the slot. */
bool smv_code_touches(const smv_code *code, const smv_operand_span *piece, smv_location location);

SMV_END_API

#endif
