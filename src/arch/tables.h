/* Shorthand for the lists in an architecture's table. */
#ifndef SMVIEW_ARCH_TABLES_H
#define SMVIEW_ARCH_TABLES_H

#include <elf.h>

#include "arch/code.h"
#include "base/array.h"

#define SPELLINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs of numbered names: EIGHT("k") is "k0" to "k7". */
#define TEN(p, tens)                                                                               \
    p tens "0", p tens "1", p tens "2", p tens "3", p tens "4", p tens "5", p tens "6",            \
        p tens "7", p tens "8", p tens "9"
#define EIGHT(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7"
#define FROM_SIXTEEN(p) p "16", p "17", p "18", p "19", TEN(p, "2"), p "30", p "31"
#define SIXTEEN(p) TEN(p, ""), p "10", p "11", p "12", p "13", p "14", p "15"
#define THIRTY_ONE(p) TEN(p, ""), TEN(p, "1"), TEN(p, "2"), p "30"

#endif
