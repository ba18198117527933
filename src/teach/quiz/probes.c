#include "teach/quiz/probes.h"

#include <inttypes.h>

/* It tries both ends, and only then halves all rows, those two included. */
unsigned list_probes(const smv_meaning *meaning, uint64_t offset, uint32_t rows[MAX_PROBES])
{
    unsigned count = 0;
    int64_t low = 0;
    int64_t high = (int64_t)meaning->row_count - 1;
    if (high < 0)
        return 0;
    rows[count++] = 0;
    if (meaning->rows[0].offset == offset)
        return count;
    rows[count++] = (uint32_t)high;
    if (offset < meaning->rows[0].offset || offset >= meaning->rows[high].offset)
        return count;
    while (low <= high) {
        int64_t middle = (low + high) / 2;
        rows[count++] = (uint32_t)middle;
        if (meaning->rows[middle].offset == offset)
            break;
        if (meaning->rows[middle].offset < offset)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return count;
}

void put_probe(strbuf *words, const smv_meaning *meaning, uint64_t offset, unsigned probe)
{
    uint32_t rows[MAX_PROBES];
    unsigned count = list_probes(meaning, offset, rows);
    if (probe >= count)
        return;
    uint64_t found = meaning->rows[rows[probe]].offset;
    const char *which = probe == 0 ? "first" : probe == 1 ? "last" : "middle";
    const char *verdict = found == offset      ? "that is the one"
                          : probe + 1 == count ? "no row is left, so it is no safepoint"
                          : probe < 2          ? "not that one"
                          : found < offset     ? "too low, so try the later rows"
                                               : "too high, so try the earlier rows";
    strbuf_add(words,
               "Probe %u for +0x%" PRIx64 ": the %s row, number %" PRIu32 ", is at +0x%" PRIx64
               ": %s.",
               probe + 1, offset, which, rows[probe], found, verdict);
}
