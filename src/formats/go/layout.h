/*
 * Where the pieces of one function's map are. They lie far apart, and the linker shares each among
 * the functions that need the same bytes. Their bits are numbered as if they were joined.
 */
#ifndef SMVIEW_FORMATS_GO_LAYOUT_H
#define SMVIEW_FORMATS_GO_LAYOUT_H

#include "formats/common/failure.h"
#include "formats/go/record.h"

enum { GO_LIST_HEADER = 8 }; /* bytes before the first bitmap or object */

typedef struct {
    go_extent place; /* empty if the function lacks it */
    uint32_t bit;
    uint32_t count; /* its whole pairs, bitmaps or objects */
    uint32_t width; /* the bits in a bitmap, without padding */
    bool whole;
} go_piece;

typedef struct {
    go_record record;
    smv_arch arch;
    smv_register sp;
    span code; /* without the padding after it */
    uint64_t size;
    uint32_t frame_size; /* the largest sp delta */
    go_piece pieces[GO_PIECE_COUNT];
} go_layout;

/* After a failure the layout has the pieces before the fault, and what is sound of that one. */
smv_status go_layout_read(go_layout *layout, const go_module *module,
                          const format_function *function, smv_error *error);

go_pairs go_layout_pairs(const go_layout *layout, go_kind piece);
/* The piece that holds `bit`. */
go_kind go_piece_at(const go_layout *layout, uint32_t bit);
/* Where a bitmap or object starts in its piece. */
uint32_t go_entry_byte(const go_layout *layout, go_kind piece, uint32_t entry);

/* For map_fail(): the field at `byte` of a piece. `step` is the rest of its path, or "". */
map_place go_place(const go_layout *layout, go_kind piece, uint64_t byte, const char *step);
/* The value of the pair that `pairs` is at. */
map_place go_value_place(const go_layout *layout, go_kind piece, const go_pairs *pairs);

#endif
