/* How the browser and the commands put the model into words. Escape the results. */
#ifndef SMVIEW_OUTPUT_WORDS_H
#define SMVIEW_OUTPUT_WORDS_H

#include <stdio.h>

#include "base/strbuf.h"
#include "output/printer.h"
#include "smview/check.h"
#include "smview/modules.h"
#include "smview/variables.h"

enum { WORDS_LOCATION = 2 * SMV_LOCATION_TEXT, WORDS_USE = 2 * WORDS_LOCATION + 40 };

/*
 * A slot's second name, if it has one: from the register that the code reaches it by, or from the
 * stack pointer as it is while no arguments are pushed.
 */
bool words_alias(const smv_frame *frame, smv_location location, smv_location *alias);
/* "[rbp-40]", or "[fa-48]=[rbp-16]" or "[sp+8]=[sp+40]" with its other name. Returns `text`. */
const char *words_location(smv_arch arch, const smv_frame *frame, smv_location location,
                           char text[WORDS_LOCATION]);
/* The same, or "r12 ← [rbp-40]", "[sp+8]:24" for an object, "rbx(pinned)". Returns `text`. */
const char *words_use(smv_arch arch, const smv_frame *frame, const smv_use *use,
                      char text[WORDS_USE]);

enum { WORDS_NOTE = 48 };
/* The value of a note: its text, or in `text` its number or its range, "0x22-0x1fe". */
const char *words_note(const smv_note *note, char text[WORDS_NOTE]);
/* "in other.c; kind poll; id 7": a row's source, end, kind and notes, if it has any. */
void words_notes(strbuf *words, const smv_meaning *meaning, uint32_t row);

/* A function's label or raw name, or "(no name)". */
const char *words_function(smv_file *file, uint32_t function, bool raw);
/* A module's name, or as much of its path as tells it from the file's other modules. */
void words_module(strbuf *words, const smv_file *file, uint32_t module);
/* What follows the last slash or backslash. */
const char *words_base_name(const char *path);
/* Its directory and file, joined. */
void words_path(strbuf *words, smv_file *file, uint32_t function);
/* "Cangjie 1.0.5 · x86-64 ELF" */
void words_part(strbuf *words, const smv_part *part);
/* "error" */
const char *words_severity(smv_severity severity);

/* Calls `line` for each line of a part's overview. */
void words_overview(const smv_part *part,
                    void (*line)(void *context, const char *name, const char *value),
                    void *context);

/* Prints "+0x51  line 14  roots rbx [rbp-40]  derived …", escaped, without a newline. */
void words_print_row(printer *out, smv_arch arch, const smv_meaning *meaning, uint32_t row);
/* The same for a row that stands alone, so with the function's uses as well. */
void words_put_whole_row(FILE *stream, smv_arch arch, const smv_meaning *meaning, uint32_t row);
/* Only the function's uses: "stack objects [rsp+16]:24". */
void words_print_function_uses(printer *out, smv_arch arch, const smv_meaning *meaning);

/*
 * Prints a line for each location that has a variable: `indent`, then "[rbp-48] source: Account".
 * It takes the first `count` uses of a row, as smv_row_use() numbers them, or for SMV_NONE those of
 * the function.
 */
void words_print_variables(printer *out, const char *indent, smv_arch arch,
                           const smv_meaning *meaning, const smv_variables *variables, uint32_t row,
                           uint32_t count);

enum { WORDS_FRAME = 48 };
/*
 * Returns "frame 72 bytes", in `text` or as a constant. With an alias the size is only how far
 * that lies from the base, so it is "rbp = fa-32".
 */
const char *words_frame(smv_arch arch, const smv_frame *frame, char text[WORDS_FRAME]);

#endif
