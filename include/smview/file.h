/*
 * An open binary and its functions. Functions are numbered from 0 in the order of the file.
 * Strings live until smv_close(); they come from the file, so escape them before printing.
 * Threads may share a file, but not a handle made from it, such as an smv_map. While modules are
 * added or the file is closed, no other thread may use it.
 */
#ifndef SMVIEW_FILE_H
#define SMVIEW_FILE_H

#include "smview/error.h"
#include "smview/types.h"

SMV_BEGIN_API

typedef struct smv_file smv_file;

/* How to read records that do not say which they are; doc/formats/llvm.md has the rule. */
typedef enum { SMV_RECORDS_AUTO, SMV_RECORDS_STATEPOINT, SMV_RECORDS_STACKMAP } smv_records;

/* All zero reads any binary. */
typedef struct {
    bool has_arch; /* picks a slice of a universal Mach-O file, or members of a package */
    smv_arch arch;
    bool raw;               /* the file is one bare map, written for the three below */
    const char *raw_format; /* NULL for "cangjie" */
    smv_target raw_target;
    bool raw_stack_pointers;
    smv_records records;
    unsigned threads; /* that check, stats and diff may use on this file; 0 is the same as 1 */
} smv_options;

/*
 * Maps a regular file, which is never written: a binary, an archive, or a zip or tar package.
 * NULL on failure; one without stack maps is SMV_NOT_FOUND. `options` may be NULL. Messages do not
 * repeat `path`.
 */
smv_file *smv_open(const char *path, const smv_options *options, smv_error *error);
/* The same for bytes that the caller keeps, unchanged, until smv_close(). */
smv_file *smv_open_memory(const void *data, size_t size, const smv_options *options,
                          smv_error *error);
void smv_close(smv_file *file);

/* There is at least one part. */
uint32_t smv_part_count(const smv_file *file);
const smv_part *smv_part_at(const smv_file *file, uint32_t part);

/* Damage that was stepped over while opening, such as a truncated archive member. */
uint32_t smv_problem_count(const smv_file *file);
const smv_error *smv_problem_at(const smv_file *file, uint32_t problem);

/* Of a package with several modules, these two give NULL and 0: see modules.h. */
/* The GNU build id or Mach-O UUID, with its size in bytes; NULL for none. */
const uint8_t *smv_build_id(const smv_file *file, size_t *size);
/* The file address that a module's lowest mapping in a process stands for. */
uint64_t smv_lowest_address(const smv_file *file);

uint32_t smv_function_count(const smv_file *file);
const smv_part *smv_function_part(const smv_file *file, uint32_t function);
/* False in object files and bare maps, and if no code points at the function. */
bool smv_function_address(const smv_file *file, uint32_t function, uint64_t *address);
/* As recorded, even if that is 0 or nonsense. */
uint64_t smv_function_recorded_size(const smv_file *file, uint32_t function);
/* 0 unless the recorded size can be true. */
uint64_t smv_function_size(const smv_file *file, uint32_t function);
bool smv_function_has_map(const smv_file *file, uint32_t function);

/* These never return NULL: what is absent or unreadable is "". */
const char *smv_function_name(smv_file *file, uint32_t function);
const char *smv_function_source(smv_file *file, uint32_t function);
const char *smv_function_directory(smv_file *file, uint32_t function);
/* smv_function_name() for a walk over all functions: it may write to `text`, but keeps nothing. */
const char *smv_function_peek_name(smv_file *file, uint32_t function, char text[SMV_MAX_NAME]);
/* The demangled name, or the name itself if it cannot be demangled. */
const char *smv_function_label(smv_file *file, uint32_t function);
/* How many leading bytes of the label name its package; 0 if unknown. */
size_t smv_function_package_length(smv_file *file, uint32_t function);
smv_origin smv_function_origin(smv_file *file, uint32_t function);
/* Says why one of those strings could not be read, or returns SMV_OK. */
smv_status smv_function_verify_names(smv_file *file, uint32_t function, smv_error *error);

/*
 * NULL unless a name or line was given as absent for want of memory, or because the names read so
 * far pass their limit. Such answers are wrong, so ask before relying on them.
 */
const smv_error *smv_file_failure(const smv_file *file);

/*
 * Functions may share a map, and a few bytes may claim many locations. So a walk over all functions
 * adds up smv_map_effort(), and stops when this says SMV_TOO_LARGE. Sound files stay far below.
 */
smv_status smv_file_afford(const smv_file *file, uint64_t effort, smv_error *error);

/* From the map's headers alone, so rows that prove damaged are counted. False if they are. */
bool smv_function_row_count(const smv_file *file, uint32_t function, uint32_t *count);

/*
 * The runtime's own search, without allocating: fills `row` and the first `capacity` of its uses.
 * The row comes without its notes and source, and with the function's uses after its own.
 * It has no line if only DWARF records one, as for LLVM: reading that takes time and memory.
 * SMV_NOT_FOUND if none holds at `offset`: see smv_row_holds().
 */
smv_status smv_function_find_row(const smv_file *file, uint32_t function, uint64_t offset,
                                 smv_row *row, smv_use *uses, uint32_t capacity, smv_error *error);

/*
 * Shows `visit` the inline frames of the row at `offset`, innermost first; the function's own is
 * the last. A row that stands for several places starts again at depth 0 for each. Shows nothing if
 * the format records only a line. `visit` must not use the file, and the strings last for the call.
 */
typedef void (*smv_position_visitor)(void *context, const smv_position *position);
void smv_function_positions(const smv_file *file, uint32_t function, uint64_t offset,
                            smv_position_visitor visit, void *context);

SMV_END_API

#endif
