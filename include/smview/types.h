/* What a stack map of any format says, and the fields that say it. */
#ifndef SMVIEW_TYPES_H
#define SMVIEW_TYPES_H

#include "smview/target.h"

SMV_BEGIN_API

/* No function, row or field. */
#define SMV_NONE UINT32_MAX

/* Input past one of these is refused with SMV_TOO_LARGE. */
enum {
    SMV_MAX_ROWS = 1 << 20,     /* in a function */
    SMV_MAX_ROW_USES = 1 << 16, /* locations in a row, except in Go, whose arrays need more */
    SMV_MAX_MAP_USES = 1 << 23, /* locations in all rows of a function */
    SMV_MAX_FIELDS = 1 << 23,   /* in a map */
    SMV_MAX_NAME = 1 << 14,     /* bytes in a name or path, with its NUL */
};

/* What all functions together may take: a fixed allowance, and more for each byte of the file. */
enum {
    SMV_FREE_EFFORT = 1 << 24,
    SMV_EFFORT_PER_BYTE = 16,
    SMV_FREE_NAME_BYTES = 1 << 26,
    SMV_NAME_BYTES_PER_BYTE = 8,
};

typedef enum {
    SMV_ROOT,
    SMV_DERIVED,
    SMV_STACK_POINTER,
    SMV_STACK_OBJECT, /* a variable in the frame that is scanned only if something points at it */
    SMV_DEOPT,        /* state that a runtime needs to leave compiled code */
    SMV_VALUE,        /* recorded for a purpose that the format does not state */
    SMV_LIVE_OUT,     /* a register that patched code must keep */
    SMV_ROLE_COUNT,
} smv_role;

typedef struct {
    const char *name, *plural;  /* "stack pointer", "stack pointers" */
    const char *key, *list_key; /* in JSON: "stack_pointer", "stack_pointers" */
    const char *symbol;         /* one character of UTF-8 */
    bool is_pointer;            /* one word, which the collector reads and may rewrite */
    bool aligned;               /* its slots lie at multiples of the slot size */
    bool ordered;               /* a runtime knows its values by their position alone */
    bool of_function;           /* it holds for the whole function, and is in no row */
} smv_role_info;

const smv_role_info *smv_role_about(smv_role role);

typedef enum {
    SMV_INTERIOR,  /* it may point into an object, and no base is recorded */
    SMV_PINNED,    /* the collector must not move what it points at */
    SMV_UNTRACKED, /* it is scanned wherever the function stops, live or not */
    SMV_USE_FLAG_COUNT,
} smv_use_flag;

/* "interior" */
const char *smv_use_flag_name(smv_use_flag flag);

/* One location that a row names. */
typedef struct {
    smv_location at;
    smv_location base;     /* for SMV_DERIVED, the root that it points into */
    int64_t constant;      /* all 64 bits, if `at` is SMV_IS_CONSTANT */
    int64_t base_constant; /* the same for `base` */
    uint32_t size;         /* in bytes; 0 if the format does not say */
    uint32_t bit;          /* the bit of the map that names it */
    uint8_t role;          /* an smv_role */
    uint8_t flags;         /* each as 1 << smv_use_flag */
    bool undefined;        /* `constant` is only the compiler's mark for "no value": "undef" */
    bool base_undefined;
} smv_use;

/* Something else that a format records of a row, such as its id. */
typedef struct {
    const char *name; /* a JSON key */
    const char *text; /* may quote the file; NULL for a number or a range */
    uint64_t number;
    uint64_t end;    /* unless 0, the note is the range of offsets from `number` up to this one */
    bool listed;     /* it and its neighbours of the same name make one list */
    bool positional; /* it says where the row is, so it changes when code only moves */
} smv_note;

typedef enum {
    SMV_ROW_CALL,          /* after a call, or the format does not say */
    SMV_ROW_POLL,          /* where the code looks whether the collector waits */
    SMV_ROW_RAISE,         /* where an exception is raised */
    SMV_ROW_CALLBACK,      /* where C has called into managed code */
    SMV_ROW_INTERRUPTIBLE, /* a range in which a thread can be stopped anywhere */
    SMV_ROW_CATCH,         /* the entry of an exception handler */
    SMV_ROW_OSR,           /* where a running interpreter can enter the code */
    SMV_ROW_KIND_COUNT,
} smv_row_kind;

/* "poll" */
const char *smv_row_kind_name(smv_row_kind kind);

/* A safepoint. Its uses are ordered by role, and within a role as the format orders them. */
typedef struct {
    uint64_t offset;    /* of the return address, from the function's first byte */
    uint64_t end;       /* unless 0, the row holds from `offset` up to this one */
    const char *source; /* the file of `line` if that is not the function's own, else NULL */
    uint32_t line;      /* 0 for none */
    uint32_t first_note;
    uint32_t note_count;
    uint32_t first_use;
    uint32_t use_count;
    uint32_t bit; /* where the row's own fields lie in the map */
    uint32_t width;
    int32_t shift; /* that of its slots: see smv_location */
    uint8_t kind;  /* an smv_row_kind */
    bool ignored;  /* it holds nothing, so the runtime treats it as absent */
    bool inlined;  /* it may stand for other lines too, such as that of a call inlined around it */
} smv_row;

bool smv_row_holds(const smv_row *row, uint64_t offset);

/* Where in the source a row's call stands, at one level of inlining. */
typedef struct {
    const char *function; /* as the runtime's traces print it; NULL if not recorded */
    const char *file;
    uint32_t line;
    uint32_t depth; /* 0 for the innermost; one more for the call that it was inlined at */
    bool has_columns;
    uint32_t column, end_column; /* as the runtime's traces print them */
} smv_position;

/* A callee-saved register and the slot that the prologue put it in. */
typedef struct {
    smv_register reg;
    smv_location slot;
    uint32_t bit;
} smv_saved;

typedef struct {
    uint32_t size;
    bool dynamic;      /* the size is only known at run time, and given as 0 */
    smv_register base; /* what slots are counted from */
    /* Set if the code calls [base+n] by another name: [alias + alias_bias + n]. */
    bool has_alias;
    smv_register alias;
    int64_t alias_bias;
    const char *encoding; /* "run-length"; NULL for the usual one of its format */
} smv_frame;

/*
 * All that a map means, without its bits. Row r has uses[r.first_use] and those after it. What
 * holds for the whole function, as stack objects do, is in no row: see smv_row_use().
 */
typedef struct {
    bool has_frame; /* false without a map, and for one damaged before its frame size */
    smv_frame frame;
    const smv_saved *saved;
    uint32_t saved_count;
    const smv_row *rows;
    uint32_t row_count;
    const smv_use *uses;
    uint32_t use_count;
    const smv_note *notes;
    unsigned roles;              /* those that the format has, each as 1 << smv_role */
    uint32_t function_use_count; /* the first so many uses are the function's, with a shift of 0 */
} smv_meaning;

enum { SMV_PLAIN_GROUPS = 7 };

/* The kind of data in a field, with the same meaning in every format. Each has its colour. */
typedef enum {
    SMV_GROUP_HEADER,
    SMV_GROUP_PROLOGUE, /* what the prologue does to the frame */
    SMV_GROUP_ROWS,
    SMV_GROUP_REGISTERS,
    SMV_GROUP_SLOTS,
    SMV_GROUP_LINES,
    SMV_GROUP_DERIVED,
    SMV_GROUP_PADDING,
    SMV_GROUP_OBJECTS, /* in the frame */
    SMV_GROUP_ALLOCATIONS,
    SMV_GROUP_CONSTANTS,
    SMV_GROUP_NAMES,
    /* The first of SMV_PLAIN_GROUPS that mean nothing, and only tell the parts of a value apart. */
    SMV_GROUP_PLAIN,
    SMV_GROUP_COUNT = SMV_GROUP_PLAIN + SMV_PLAIN_GROUPS,
} smv_group;

/* A node in a map's tree of fields, listed parents first. Leaves cover every bit once, in order. */
typedef struct {
    const char *name; /* its step in a path; NULL for a numbered row or entry */
    uint64_t value;   /* the low 64 bits of a leaf; what a branch stands for, if anything */
    uint32_t number;  /* its own, or that of the numbered field that holds it */
    uint32_t bit;
    uint32_t width;
    uint32_t link_bit; /* the bits that an index points at; link_width is 0 for none */
    uint32_t link_width;
    uint32_t parent; /* SMV_NONE at the top */
    uint32_t end;    /* the first field that is not this one or inside it */
    uint32_t row;    /* the row that it is part of, or SMV_NONE */
    uint16_t kind;   /* private to the format */
    uint8_t group;   /* an smv_group */
    bool leaf;
    bool compound; /* a branch that is one number written in parts; `value` has it */
} smv_field;

/* How a field's bits are read. */
typedef enum {
    SMV_FORM_NUMBER, /* or anything that is none of the others */
    SMV_FORM_LEB128, /* seven bits in each byte, and one that says whether more follow */
    SMV_FORM_ZIGZAG, /* the same, and then 0, 1, 2, 3 stand for 0, -1, 1, -2 */
    SMV_FORM_SIGNED,
    SMV_FORM_MASK,       /* a bit for each register */
    SMV_FORM_SLOTS_DOWN, /* a bit for each slot, and each slot lower than the one before */
    SMV_FORM_SLOTS_UP,
} smv_form;

/* A field in words. UTF-8 of the library's own making; "…" ends what did not fit. */
typedef struct {
    char label[48];        /* "slots" */
    char summary[256];     /* "2 → [rbp-40] [rbp-56]" */
    char explanation[512]; /* from its bits to its meaning */
    smv_form form;
    const char *rule; /* how to read any field of its kind, where `form` says too little; or NULL */
} smv_description;

/* Something that the overview says of an image: "GC flags", "safepoints, barriers". */
typedef struct {
    const char *name;
    char value[128]; /* may quote the file */
} smv_fact;

typedef struct {
    const char *name;    /* "descriptors" */
    const char *section; /* from the file; "" for none */
    uint64_t address;    /* made up in an object file, but comparable with its maps' addresses */
    uint64_t file_offset;
    uint64_t size;
    bool holds_maps;
} smv_table;

enum { SMV_MAX_FACTS = 8, SMV_MAX_TABLES = 8 };

/* Whose code a function is, by its package. */
typedef enum {
    SMV_MAIN,    /* the program's own, and where that starts */
    SMV_OWN,     /* nothing shows that it is a library's */
    SMV_LIBRARY, /* of the language's standard library, or of a dependency that the file names */
} smv_origin;

/* The maps of one format in one image. An archive has a part for each member with maps. */
typedef struct {
    const char *format; /* "cangjie" */
    const char *title;  /* "Cangjie" */
    const char *member; /* NULL outside archives */
    char version[32];   /* the compiler's, from the file; "" if it records none */
    smv_container container;
    smv_target target;
    bool linked;             /* functions have addresses */
    bool rows_share_offsets; /* several rows at one offset are no mistake */
    bool rows_have_sources;  /* a row can name a file other than its function's */
    bool has_target;         /* false for a value that is only explained */
    bool bit_packed;         /* its fields do not keep to bytes or words */
    bool editable;           /* its format has an encoder: see smv_encode_like() */
    bool objects_stay;       /* its runtime's collector never moves one */
    bool has_role[SMV_ROLE_COUNT];
    /* In the order of their bits. None if the format has no mask or numbering of its own. */
    const smv_register *registers;
    uint32_t register_count;
    smv_fact facts[SMV_MAX_FACTS];
    uint32_t fact_count;
    smv_table tables[SMV_MAX_TABLES];
    uint32_t table_count;
    uint32_t first_function;
    uint32_t function_count;
} smv_part;

SMV_END_API

#endif
