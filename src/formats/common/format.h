/* What a format provides. doc/dev/architecture.md says how to add one. */
#ifndef SMVIEW_FORMATS_COMMON_FORMAT_H
#define SMVIEW_FORMATS_COMMON_FORMAT_H

#include "base/cursor.h"
#include "formats/common/conventions.h"
#include "formats/common/sink.h"
#include "image/image.h"
#include "smview/file.h"

typedef struct {
    uint64_t handle;  /* the format's own, such as the address of a descriptor */
    uint64_t address; /* of the code in its image, made up in an object file; needs `located` */
    uint64_t size;    /* as recorded */
    bool located;
    bool size_known; /* not 0, and not past the end of its section */
    bool has_map;
    bool thumb;
} format_function;

/* The maps of one format in one image. */
typedef struct {
    const struct format *format;
    image *binary; /* NULL for a bare map */
    smv_options options;
    /* The caller presets format, title, member, container, target, linked and first_function. */
    smv_part part;
    ARRAY(format_function) functions;
    smv_error inconsistency; /* what `check` should say of the unit as a whole, unless SMV_OK */
    unsigned doubts;         /* the facts that `check` should warn of, each as 1 << its index */
    void *state;             /* the format's own */
} format_unit;

/* A map that decode() has read with its fields. */
typedef struct {
    const format_unit *unit;
    const format_function *function;
    const smv_meaning *meaning;
    void *memo; /* the data that decode() left in the sink's memo */
} decoded_map;

typedef enum { FORMAT_NAME, FORMAT_SOURCE, FORMAT_DIRECTORY } format_string;

/* A way to encode a format's maps, for `stats`. The strings are those of smv_encoding. */
typedef struct {
    const char *name, *title, *cost;
    unsigned changes; /* for recode() */
    bool shares;      /* identical maps, or identical pieces of them, are written once */
} format_encoding;

/* One writing of a map. */
typedef struct {
    unsigned changes;  /* those of a format_encoding, or 0 for the map as it is */
    bit_cursor cursor; /* its kinds of data are smv_group values */
} format_recoding;

/* The encoding that every format lists. */
#define FORMAT_SHARED_MAPS(cost)                                                                   \
    {                                                                                              \
        "shared_maps", "identical maps shared", cost, 0, true                                      \
    }

typedef struct format {
    const char *name;
    const char *title;
    /* The note of a row whose frame is not the function's size, which has its own. Optional. */
    const char *size_note;
    unsigned optional_roles; /* that a part has only if a row uses them, each as 1 << smv_role */
    bool lists_saves;        /* a map names every register that its function saves */
    bool bit_packed;         /* as in smv_part */
    bool lines_in_dwarf;     /* decode() asks image_line_at(), and find_row() gives no line */
    bool has_call_slots;     /* its compiler calls some imports through slots among the variables */
    bool prints_frame_top;   /* its runtime's traces give as fp the caller's stack pointer */
    /*
     * Fills in the rest of `unit`; SMV_NOT_FOUND if its image has no maps of this format.
     * close() is called whatever the result, and frees `state` alone.
     */
    smv_status (*open)(format_unit *unit, smv_error *error);
    /* The same for one bare map. Optional. */
    smv_status (*open_raw)(format_unit *unit, span bytes, const smv_options *options,
                           smv_error *error);
    void (*close)(format_unit *unit);

    /*
     * Writes one of a function's strings, "" if it has none. A failure may leave a part of it.
     * This alone may keep a cache in `state`: several threads can be in all that follow at once.
     */
    smv_status (*string)(const format_unit *unit, const format_function *function,
                         format_string which, char text[SMV_MAX_NAME], smv_error *error);
    /* False to leave a name as it is. Optional. */
    bool (*demangle)(const format_unit *unit, const char *name, char label[SMV_MAX_NAME],
                     size_t *package_length);
    /* Optional: without it, all is the program's own, and starts at "main". */
    smv_origin (*origin)(const format_unit *unit, const char *label, size_t package_length);
    /* How much of a label stays the same from build to build, if not all of it. Optional. */
    size_t (*lasting_length)(const char *label);

    /* The rest are called only for functions that have a map. */
    smv_status (*decode)(const format_unit *unit, const format_function *function,
                         const map_sink *sink, smv_error *error);
    /* A format without rows leaves out these two. This one reads only headers: false if damaged. */
    bool (*count_rows)(const format_unit *unit, const format_function *function, uint32_t *count);
    /* Reports the one row at `offset` and its uses, or returns SMV_NOT_FOUND. Never allocates. */
    smv_status (*find_row)(const format_unit *unit, const format_function *function,
                           uint64_t offset, const map_sink *sink, smv_error *error);
    /* As smv_function_positions(). Optional: without it, a row has only its line. */
    void (*positions)(const format_unit *unit, const format_function *function, uint64_t offset,
                      smv_position_visitor visit, void *context);
    void (*describe)(const decoded_map *map, const smv_field *field, smv_description *description);
    /* As smv_encode_like(). Optional, and only with open_raw(). */
    smv_status (*encode)(const smv_part *like, const smv_meaning *meaning, uint8_t **bytes,
                         size_t *size, smv_error *error);
    /*
     * Encodes `meaning` as the compiler would and compares it with the function's map: SMV_OK if
     * the bits are the same, SMV_DAMAGED with the first differing bit in `error` if not. Optional.
     */
    smv_status (*compare_encoding)(const format_unit *unit, const format_function *function,
                                   const smv_meaning *meaning, smv_error *error);
    /*
     * The size of the sound map at `address`, which no function need point at, or 0. Only for a
     * format whose maps are each one piece; without it, maps may share any of their bytes.
     */
    uint32_t (*measure)(const format_unit *unit, uint64_t address);

    const format_encoding *encodings;
    unsigned encoding_count;
    /*
     * Writes a sound map in each of `count` ways. Any encoding but FORMAT_SHARED_MAPS needs this,
     * and measure().
     */
    void (*recode)(const format_unit *unit, const format_function *function, format_recoding *ways,
                   unsigned count);
    /*
     * For maps in pieces: whether a top-level field is one run of bytes that would serve any
     * function as it is, wherever it lay. Without this, none is.
     */
    bool (*is_shareable)(const smv_field *piece);

    /* NULL if `verify` does not cover the format. The functions below are optional. */
    const runtime_conventions *conventions;
    /* Why the function's code does not follow those conventions, or NULL. */
    const char *(*exemption)(const format_unit *unit, const format_function *function,
                             const smv_meaning *meaning);
    /* The address of the function's LSDA, or 0. */
    uint64_t (*exception_table)(const format_unit *unit, const format_function *function);
    /* The bytes of arguments and results that a caller makes room for. False if unknown. */
    bool (*argument_bytes)(const format_unit *unit, const format_function *function,
                           uint32_t *bytes);
} format;

/* For open(): adds a fact to the overview, and returns its text, to be written. */
strbuf format_add_fact(smv_part *part, const char *name);
/* For origin(): whether a package is `outer`, or lies inside it after a dot or a slash. */
bool format_package_is_in(const char *package, size_t length, const char *outer);
/* For string(): copies what the file holds in one piece, unless it is too long. */
smv_status format_copy_string(char text[SMV_MAX_NAME], const char *found, smv_error *error);

#endif
