#include "formats/go/pairs.h"

go_varint go_varint_at(span bytes, uint64_t at)
{
    enum { LONGEST = 5, MORE = 0x80 };
    uint32_t value = 0;
    for (uint32_t i = 0; i < LONGEST && span_holds(bytes, at, i + 1); i++) {
        uint32_t byte = span_u8(bytes, at + i);
        value |= (byte & (MORE - 1)) << 7 * i;
        if (byte < MORE)
            return (go_varint){value, i + 1};
    }
    return (go_varint){0, 0};
}

go_pairs go_pairs_of(span table, unsigned quantum)
{
    return (go_pairs){.table = table, .quantum = quantum, .value = -1};
}

bool go_pairs_next(go_pairs *pairs)
{
    go_varint change = go_varint_at(pairs->table, pairs->next);
    if (pairs->count && change.size == 1 && change.value == 0)
        return false;
    go_varint length = go_varint_at(pairs->table, (uint64_t)pairs->next + change.size);
    pairs->broken = !change.size || !length.size;
    if (pairs->broken)
        return false;
    pairs->count++;
    pairs->at = pairs->next;
    pairs->next += change.size + length.size;
    pairs->value = (int32_t)((uint32_t)pairs->value + (uint32_t)go_zigzag(change.value));
    pairs->start = pairs->end;
    pairs->end += (uint64_t)length.value * pairs->quantum;
    return true;
}

bool go_pairs_seek(go_pairs *pairs, uint64_t pc)
{
    while (pairs->end <= pc)
        if (!go_pairs_next(pairs))
            return false;
    return true;
}
