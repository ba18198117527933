/* One spelling for offsets and slots on the whole screen, in the radix that the user has chosen. */
#ifndef SMVIEW_TUI_VIEW_SPELLING_H
#define SMVIEW_TUI_VIEW_SPELLING_H

#include "output/words.h"

typedef enum {
    RADIX_USUAL, /* +0xeb and [rbp-64], as the commands print them */
    RADIX_HEX,
    RADIX_DECIMAL,
    RADIX_COUNT,
} number_radix;

typedef struct {
    number_radix radix;
    smv_arch arch;
    const smv_frame *frame; /* NULL if it is not known */
} speller;

/* Short text as a value, so that it can be passed straight to a format. */
typedef struct {
    char text[WORDS_USE + 32];
} spelled;

/* "+0xeb" or "+235". */
spelled spell_offset(speller how, uint64_t offset);
/* A slot goes by the name that the code has for it, if that is not the map's. */
spelled spell_location(speller how, smv_location location);
spelled spell_use(speller how, const smv_use *use);

/* Adds text of the library's making, with its offsets and slots spelled likewise. */
void spell_text(speller how, const char *text, strbuf *words);
/* The same, but a slot keeps both names: for text that derives one from the other. */
void spell_derivation(speller how, const char *text, strbuf *words);
/* The same for a disassembler's "qword ptr [rbp - 0x40], 0x10" or "[x29, #-0x40]". */
void spell_operands(speller how, const char *text, size_t length, strbuf *words);

#endif
