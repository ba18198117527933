/*
 * Naming the locations of one function. Each location of each row becomes a question, frame.c
 * counts the questions and the DWARF's placements from one base, and match.c holds them against
 * each other.
 */
#ifndef SMVIEW_ANALYSIS_VARIABLES_STATE_H
#define SMVIEW_ANALYSIS_VARIABLES_STATE_H

#include "arch/stack_walk.h"
#include "base/arena.h"
#include "image/dwarf/variables.h"
#include "model/file.h"
#include "smview/variables.h"

/* What one location holds at one row, or for a stack object in the whole function. */
typedef struct {
    smv_location at; /* as the map names it */
    uint32_t row;    /* SMV_NONE for a stack object */
    uint32_t size;
    uint32_t line;
    uint64_t pc;       /* an address in the instruction that the row stands for */
    int64_t offset;    /* from `base`, as the placements count it */
    smv_register base; /* ARCH_NO_REGISTER if the location cannot be related to them */
    bool pointer;
    bool after_call; /* `pc` is the last byte before the row's offset */

    bool contested; /* variables disagree on it */
    bool listed;    /* all that claim it come from location lists */
    bool tied;      /* two names are equally good, or the best is stale */
    uint32_t inlining;
    uint32_t answer; /* 1 + its index among the answers; 0 for none */
} location_question;

/* What stores.c knows of the function's code, and its last search. */
typedef struct {
    bool read, unreadable;
    ARRAY(struct code_step) steps;
    ARRAY(uint32_t) starts;
    uint32_t search; /* its number, from 1 */
    uint32_t variable;
    uint64_t start;
    int64_t slot;
} store_finder;

struct smv_variables {
    smv_file *file;
    image *binary;
    const architecture *arch;
    uint64_t address; /* of the function */
    image_variables dwarf;
    ARRAY(location_question) questions;
    ARRAY(smv_variable) answers;
    arena text;
    stack_walk walk;
    const architecture *walk_arch; /* that its decoder is for */
    store_finder stores;
    bool out_of_memory;
};

/* The decoder for the function's code, which is not Thumb. NULL when memory runs out. */
decoder *variables_decoder(smv_variables *v);

/* Counts slots from the CFA where that is known, so that equal places have equal numbers. */
smv_status variables_relate_frame(smv_variables *v, const smv_meaning *meaning, bool thumb,
                                  smv_error *error);
/* Answers the questions, and changes their order. */
smv_status variables_match(smv_variables *v, smv_error *error);

static inline bool range_holds(image_range code, uint64_t pc)
{
    return code.start <= pc && pc < code.end;
}

/* Orders the placements and calls, as all that follows needs. */
void variables_sort_dwarf(smv_variables *v);
bool variables_in_scope(const smv_variables *v, const image_scope *scope, uint64_t pc);
/* False if the row's line comes before the declaration. */
bool variables_is_declared(const smv_variables *v, const image_variable *variable,
                           const location_question *q);
/* Where the same part of the same variable is at `pc`, or NULL. */
const image_placement *variables_placement_at(const smv_variables *v, const image_placement *part,
                                              uint64_t pc);
/* Whether another value may have been stored in the slot of `q` since the variable was there. */
bool variables_slot_is_stale(smv_variables *v, const image_placement *placed,
                             const location_question *q);

#endif
