/* What opening an image finds: its frame tables, and each function's descriptors in them. */
#ifndef SMVIEW_FORMATS_OCAML_PROGRAM_H
#define SMVIEW_FORMATS_OCAML_PROGRAM_H

#include "formats/common/format.h"
#include "formats/ocaml/abi.h"

enum { ML_WORD = 8 };

/* One module's table: a count, that many descriptors, then the debug information they point at. */
typedef struct {
    const char *name; /* its symbol; "" if only the runtime's list of tables leads to it */
    uint64_t address;
    uint64_t file_offset;
    span bytes; /* up to the end of its symbol, the next table or the end of its section */
} ml_table;

/* Runs are kept short, so that a search for one return address can skip most descriptors. */
enum { ML_LONGEST_RUN = 64 };

/* Descriptors of one function that lie next to each other. */
typedef struct {
    uint32_t owner;
    uint32_t table;
    uint32_t position; /* in bytes from the start of the table, like every position */
    uint32_t count;
    uint64_t lowest, highest; /* of their return addresses */
} ml_run;

/* A function, or a table's descriptors that no function symbol covers. */
typedef struct {
    const char *name;
    uint32_t first_run;
    uint32_t run_count;
} ml_owner;

/* A symbol prefix such as "camlStdlib__List". */
typedef struct {
    const char *text;
    size_t length;
} ml_module;

/* How a debug location packs its lines and columns. */
typedef enum {
    ML_UNDECIDED,
    ML_ONE_LINE,   /* 4.11 to 5.1 */
    ML_LINE_RANGE, /* from 5.2 */
} ml_packing;

typedef struct {
    image *binary;
    const ml_abi *abi;
    smv_register sp;
    ARRAY(ml_table) tables;   /* by address */
    ARRAY(ml_module) modules; /* by name */
    ARRAY(ml_run) runs;
    ARRAY(ml_owner) owners; /* a function's handle is an index here */
    /* Sorted addresses of paths that could pass for the rest of the string before them. */
    ARRAY(uint64_t) path_starts;
    const char *separator; /* after a module in symbols: "__", "." or "$"; NULL if none shows */
    span sys_data;         /* the static data of Stdlib.Sys, which holds the version */
    ml_packing packing;
    uint64_t descriptor_count;
    uint64_t debug_count; /* descriptors with debug information */
} ml_program;

/* Fills in the tables, the separator and sys_data. SMV_NOT_FOUND if there are no tables. */
smv_status ml_find_tables(ml_program *program, smv_error *error);
/* Whether the image is a native OCaml program, judged without symbols. */
bool ml_is_native_program(const image *binary);

/* Sets the version and the packing, or refuses a compiler whose tables differ. */
smv_status ml_identify_release(ml_program *program, smv_part *part, smv_error *error);

/* Shares the descriptors out among the functions, and lists those in `unit`. */
smv_status ml_list_functions(ml_program *program, format_unit *unit, smv_error *error);

#endif
