/*
 * A stopped program in miniature: a few frames, the registers, and a heap. The file's own maps
 * decide what each word really holds. The collector reads the maps again, through the runtime's
 * search, and one of them may be an edited copy. The values are made up.
 */
#ifndef SMVIEW_TEACH_COLLECTOR_MACHINE_H
#define SMVIEW_TEACH_COLLECTOR_MACHINE_H

#include "base/array.h"
#include "teach/collector/calls.h"

enum { MACHINE_MAX_USES = 2048 /* in a row */, OBJECT_SIZE = 20, DERIVED_DISTANCE = 8 };

typedef struct {
    smv_file *file;
    uint32_t function;
    const smv_map *map; /* read with its fields */
} mapped_function;

typedef struct {
    mapped_function original;
    mapped_function read; /* the same, or an edited copy */
    uint64_t offset;      /* the return address */
    unsigned roles;       /* to simulate, each as 1 << smv_role */
} machine_request;

typedef ARRAY(smv_use) use_list;

typedef struct {
    mapped_function original, read;
    uint64_t offset;
    use_list held;     /* what the original map says at `offset` */
    use_list named;    /* what the collector finds */
    smv_status search; /* SMV_NOT_FOUND if it finds no row */
    smv_row row;
    smv_map *own_map; /* of a frame that was not asked for */
} machine_frame;

/* In the order in which they win, where a map gives one location several roles. */
typedef enum { HOLDS_REFERENCE, HOLDS_DERIVED, HOLDS_STACK_ADDRESS, HOLDS_NUMBER } word_content;

/* A register or a slot. */
typedef struct {
    unsigned frame; /* the frame count, for a register */
    smv_location at;
    bool unplaced; /* a local whose slot no map gives away */
    word_content content;
    /* The object or the word that it points at, or the garbage whose address a number equals. */
    uint32_t target;
    uint64_t first_value, value;
    /* Whose it is and what that frame calls it: a callee may have saved it here. */
    unsigned owner;
    smv_location owner_calls_it;
} machine_word;

typedef struct {
    uint64_t address;
    uint64_t copy; /* 0 until it is copied */
    uint32_t word; /* the first that points at it, or that equals its address */
} heap_object;

typedef struct {
    machine_frame frames[MAX_CALLS]; /* the outermost first */
    unsigned frame_count;
    unsigned asked;            /* the frame of the request */
    ARRAY(machine_word) words; /* by frame, then as smv_location_compare() has it */
    ARRAY(heap_object) objects;
    unsigned roles;
    uint64_t old_heap, new_heap, old_stack, new_stack, region_size;
    bool heap_freed, stack_moved;
} machine;

/* The maps of the request must outlive it. Call machine_free() whatever the result. */
smv_status machine_build(machine *m, const machine_request *request, smv_error *error);
void machine_free(machine *m);

/*
 * The word that a frame means by a location, following the prologues of its callees as the
 * collector reads them. SMV_NONE for a constant.
 */
uint32_t machine_find(const machine *m, unsigned frame, smv_location at);
/* Where a word of the stack is now. */
uint64_t machine_address_of(const machine *m, uint32_t word);
/* Whether a pointer still reaches what it pointed at, and a number is still itself. */
bool machine_is_intact(const machine *m, uint32_t word);

#endif
