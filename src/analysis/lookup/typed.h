/* The steps of typed_answer(). */
#ifndef SMVIEW_ANALYSIS_LOOKUP_TYPED_H
#define SMVIEW_ANALYSIS_LOOKUP_TYPED_H

#include "analysis/lookup/state.h"

/* An offset as a person types it: decimal, unless it has 0x or a letter. */
typedef struct {
    scanned_number number;
    uint64_t as_hex; /* the same digits */
} typed_offset;

/*
 * typed.c: answers an address or an offset in `text`, if it has one. `name` gets the text after an
 * address.
 */
bool typed_try_pc(smv_lookup *lookup, slice text, slice *name);
/* Answers for a place, which may be past the end of its function. */
void typed_answer_site(smv_lookup *lookup, site at, const char *how);
/* Whether the offset misses the function's rows, and would hit one if it were hex. */
bool typed_only_hex_fits(smv_lookup *lookup, uint32_t function, typed_offset offset);
/* typed_answer_site(), which adds that to `how`. */
void typed_answer_offset(smv_lookup *lookup, uint32_t function, typed_offset offset,
                         const char *how);

/*
 * typed_address.c: answers each reading of `text`, which is `hex`, as an address in any module.
 * With `doubted`, all but the plainest count only on a row, and as a guess.
 */
void typed_try_address(smv_lookup *lookup, slice text, scanned_number hex, bool doubted);
/* Says why that found nothing. */
void typed_answer_no_address(smv_lookup *lookup, uint64_t address);
/* Answers for what is at a file address. With `needs_row`, only if that is a safepoint. */
void typed_answer_address(smv_lookup *lookup, const open_module *module, uint64_t address,
                          const char *reading, bool needs_row);
/* The same, or for an offset from the module's lowest address. `more` ends the answer's `how`. */
void typed_try_in_file(smv_lookup *lookup, const open_module *module, uint64_t address,
                       const char *more, bool needs_row);

/* selected.c: answers "+0x5c". This and the next four need a selected function. */
void selected_answer_offset(smv_lookup *lookup, typed_offset offset);
/* Whether a number alone may be meant as an offset. The next two answer it, first and last. */
bool selected_is_near(smv_lookup *lookup, uint64_t offset);
void selected_answer_rows(smv_lookup *lookup, typed_offset offset);
/* The number's answers start at `first`, and those that take it for an address follow the rest. */
void selected_answer_miss(smv_lookup *lookup, typed_offset offset, uint32_t first,
                          uint32_t first_address);
void selected_answer_line(smv_lookup *lookup, uint32_t line);
/* ":12" or "line 12" */
bool selected_scan_line(slice text, uint32_t *line);

/*
 * typed_line.c: answers FILE:LINE or FUNCTION:LINE, perhaps after a name, a PC or a log's prefix.
 */
void typed_answer_line(smv_lookup *lookup, slice text, uint32_t line, bool expected);

#endif
