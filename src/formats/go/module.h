/* The tables of one Go module, which is all the Go code that one link put in an image. */
#ifndef SMVIEW_FORMATS_GO_MODULE_H
#define SMVIEW_FORMATS_GO_MODULE_H

#include "formats/common/format.h"
#include "formats/go/abi.h"
#include "formats/go/version.h"

enum { GO_WORD = 8 };

typedef struct {
    span bytes;
    uint64_t address;
    uint64_t file_offset;
} go_extent;

static inline go_extent go_within(go_extent whole, uint64_t offset, uint64_t size)
{
    return (go_extent){span_clip(whole.bytes, offset, size), whole.address + offset,
                       whole.file_offset + offset};
}

/* The parts of the pc-line table, in the order of the file. */
typedef enum {
    GO_HEADER,
    GO_NAMES,
    GO_UNITS, /* for each compilation unit, where its files' names are */
    GO_FILE_NAMES,
    GO_PC_TABLES,
    GO_FUNCTIONS, /* an index sorted by address, then the records */
    GO_TABLE_COUNT,
} go_table;

typedef struct {
    image *binary;
    const go_abi *abi;
    go_release release; /* of the tables' layout */
    unsigned quantum;   /* the bytes in one unit of a pc delta */
    go_extent tables[GO_TABLE_COUNT];
    go_extent funcdata; /* these two run to the end of their section: no size is recorded */
    go_extent rodata;
    char main_module[GO_MODULE_PATH]; /* "" if it is not recorded */
} go_module;

/* Finds the tables, and fills in the unit. A function's handle is its record's offset. */
smv_status go_open_module(format_unit *unit, go_module *module, smv_error *error);

#endif
