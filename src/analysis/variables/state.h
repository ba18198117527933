/*
 * Naming the locations of one function. Each location of each row becomes a question, frame.c
 * counts the questions and the DWARF's placements from one base, and match.c holds them against
 * each other. Where the DWARF says more than is true, spills.c has the last word.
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
    bool tied;      /* two names are equally good, or the best is doubtful */
    uint32_t inlining;
    uint32_t answer;              /* 1 + its index among the answers; 0 for none */
    const image_placement *spill; /* that of the answer, if the code has to confirm it */
} location_question;

enum { MADE_IN_SLOT = INT32_MAX };

/* An instruction that loads, stores or branches. A move of two words is two steps. */
typedef struct {
    uint32_t at, end; /* offsets in the function */
    int64_t slot;     /* from the stack pointer */
    uint16_t size;    /* 0 for a branch */
    smv_register reg; /* that is loaded or stored, if any */
    /*
     * Where the value that it stores comes from: the end of the instruction that made it, 0 for the
     * function's entry, or MADE_IN_SLOT. Only the last is followed over a jump.
     */
    uint32_t made;
    bool stores;
    bool indirect;       /* a jump through a table */
    bool ends;           /* it never goes on to the next step */
    uint32_t target;     /* the offset that it jumps to; 0 for none */
    uint32_t last_jump;  /* 1 + a step that jumps to the code before this one; 0 for none */
    uint32_t other_jump; /* the same, for the next that jumps where this one does */
    uint32_t search;     /* the last that found its slot live here */
    uint32_t web;        /* a step of the same web, in that search */
} code_step;

/* The function's code, and room for webs.c and spills.c to work in. */
typedef struct {
    ARRAY(code_step) steps;
    uint32_t last_indirect; /* as last_jump, for all jumps through tables */
    ARRAY(struct jump_reloads) reloads;
    ARRAY(struct spill_fact) facts;
    ARRAY(uint32_t) pending, stores; /* steps */
    uint32_t search;                 /* the number of the slot in hand, from 1 */
} spill_finder;

struct smv_variables {
    smv_file *file;
    image *binary;
    const architecture *arch;
    uint64_t address;           /* of the function */
    const smv_meaning *meaning; /* only while it is read */
    image_variables dwarf;
    ARRAY(location_question) questions;
    ARRAY(smv_variable) answers;
    arena text;
    stack_walk walk;
    const architecture *walk_arch; /* that its decoder is for */
    spill_finder spills;
    bool out_of_memory;
};

/* The decoder for the function's code, which is not Thumb. NULL when memory runs out. */
decoder *variables_decoder(smv_variables *v);

/* Counts slots from the CFA where that is known, so that equal places have equal numbers. */
smv_status variables_relate_frame(smv_variables *v, const smv_meaning *meaning, bool thumb,
                                  smv_error *error);
/* Answers the questions, and changes their order. */
smv_status variables_match(smv_variables *v, smv_error *error);
/* The order that it leaves them in. */
int variables_compare_places(const location_question *a, const location_question *b);

/* Counts one step of work. False past the limit. */
static inline bool variables_afford(smv_variables *v)
{
    return ++v->dwarf.effort <= IMAGE_MOST_EFFORT;
}

static inline bool range_holds(image_range code, uint64_t pc)
{
    return code.start <= pc && pc < code.end;
}

/* Orders the placements and calls, as all that follows needs. */
void variables_sort_dwarf(smv_variables *v);
bool variables_in_scope(const smv_variables *v, const image_scope *scope, uint64_t pc);
/* The line of `pc` in the variable's own function. `line` is the innermost one. */
uint32_t variables_line(const smv_variables *v, const image_variable *variable, uint64_t pc,
                        uint32_t line);
/* False if the row's line comes before the declaration. */
bool variables_is_declared(const smv_variables *v, const image_variable *variable,
                           const location_question *q);
/* Where the same part of the same variable is at `pc`, or NULL. */
const image_placement *variables_placement_at(const smv_variables *v, const image_placement *part,
                                              uint64_t pc);

/* Fills in the steps of v->spills. False if the code cannot be read. */
bool variables_read_steps(smv_variables *v);
/* The first step at or after `pc`, or their count. */
uint32_t variables_step_from(const smv_variables *v, uint64_t pc);
/* After v->spills.search has been raised: the slot in hand is live before `step`. */
void variables_seed_web(smv_variables *v, uint32_t step);
/* Follows the slot back from the seeds, and lists the stores that it meets. */
void variables_find_webs(smv_variables *v, int64_t slot);
/* The step that stands for the web before `step`, or SMV_NONE if the slot is dead there. */
uint32_t variables_web_at(spill_finder *f, uint32_t step);
/* Marks as tied each question whose `spill` is in doubt. They must be in the order of places. */
void variables_check_spills(smv_variables *v);

#endif
