/*
 * Go's pc-value tables. Each pair of varints changes a value, which starts at -1, and says for how
 * much code the new value holds. A zero in place of any pair but the first ends the table.
 */
#ifndef SMVIEW_FORMATS_GO_PAIRS_H
#define SMVIEW_FORMATS_GO_PAIRS_H

#include "base/span.h"

typedef struct {
    uint32_t value;
    uint32_t size; /* in bytes; 0 if it is cut short or longer than five */
} go_varint;

go_varint go_varint_at(span bytes, uint64_t at);

static inline int32_t go_zigzag(uint32_t coded)
{
    return (int32_t)(coded >> 1 ^ (0 - (coded & 1)));
}

/* A place in a table: the pair that was read last. */
typedef struct {
    span table;
    unsigned quantum;
    uint32_t count; /* of the pairs read */
    uint32_t at;    /* its bytes in the table */
    uint32_t next;
    int32_t value;
    uint64_t start; /* its range, from the function's first byte, without `end` */
    uint64_t end;
    bool broken; /* the bytes at `next` are neither a pair nor the end */
} go_pairs;

/* An empty `table` stands for one that is absent, whose value is -1 everywhere. */
go_pairs go_pairs_of(span table, unsigned quantum);
/* False, and stays at the last pair, when there is no more. */
bool go_pairs_next(go_pairs *pairs);
/* Goes forward to the pair that covers `pc`; false if the table ends before. */
bool go_pairs_seek(go_pairs *pairs, uint64_t pc);

static inline int32_t go_pairs_value(go_pairs *pairs, uint64_t pc)
{
    return go_pairs_seek(pairs, pc) ? pairs->value : -1;
}

#endif
