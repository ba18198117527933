/* Each field in words, from its own numbers. This is what teaches the format. */
#ifndef SMVIEW_FORMATS_GO_DESCRIBE_H
#define SMVIEW_FORMATS_GO_DESCRIBE_H

#include "base/strbuf.h"
#include "formats/go/layout.h"

/*
 * A pair's meaning depends on all before it. Keeping the place between calls lets a whole table be
 * described in one pass. All zero starts afresh, as it must for another layout.
 */
typedef struct {
    go_kind piece;
    go_pairs pairs;
} go_bookmark;

void go_describe(const go_layout *layout, go_bookmark *bookmark, const smv_meaning *meaning,
                 const smv_field *field, smv_description *description);

/* The rest is shared by the describe_*.c files. */
/* Many fields can lead to one bitmap or mask, so each reads no more of it than this. */
enum { GO_MOST_WORDS_TOLD = 4096 };

typedef struct {
    const go_layout *layout;
    const smv_meaning *meaning;
    const smv_field *field;
    go_kind piece;
    strbuf summary;
    strbuf why;
} go_describer;

void go_tell_record(go_describer *t);
void go_tell_pairs(go_describer *t, go_bookmark *bookmark);
void go_tell_bitmaps(go_describer *t);
void go_tell_objects(go_describer *t);

/* Adds the slots that a bitmap names at an sp delta, each after a space, and returns how many. */
uint32_t go_add_slots(strbuf *words, const go_layout *layout, go_kind piece, uint32_t bitmap,
                      int64_t delta);
/* Adds a name from the file, with '?' for each byte that is not printable ASCII. NULL is "?". */
void go_add_name(strbuf *words, const char *name);

#endif
