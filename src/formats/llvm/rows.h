/* Records as rows of the model. */
#ifndef SMVIEW_FORMATS_LLVM_ROWS_H
#define SMVIEW_FORMATS_LLVM_ROWS_H

#include "formats/llvm/map.h"

smv_status llvm_report_frame(const llvm_map *map, const map_sink *sink);
/* In order of offset, and those at one offset in the file's order. */
smv_status llvm_report_rows(const llvm_map *map, const map_sink *sink);
/* The first record at `offset`, without its line, or SMV_NOT_FOUND. */
smv_status llvm_report_row_at(const llvm_map *map, uint64_t offset, const map_sink *sink);
void llvm_report_positions(const llvm_map *map, uint64_t offset, smv_position_visitor visit,
                           void *context);

#endif
