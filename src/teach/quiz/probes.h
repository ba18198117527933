/* The runtime's search for a row, one probe at a time. */
#ifndef SMVIEW_TEACH_QUIZ_PROBES_H
#define SMVIEW_TEACH_QUIZ_PROBES_H

#include "base/strbuf.h"
#include "smview/types.h"

enum { MAX_PROBES = 40 };

/* The rows that the Cangjie runtime reads, in order, to find `offset`. Returns how many. */
unsigned list_probes(const smv_meaning *meaning, uint64_t offset, uint32_t rows[MAX_PROBES]);
/* "Probe 3 for +0x86: the middle row, …", where `probe` counts from 0. */
void put_probe(strbuf *words, const smv_meaning *meaning, uint64_t offset, unsigned probe);

#endif
