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
    uint64_t pc;       /* an address in the instruction that the row stands for */
    int64_t offset;    /* from `base`, as the placements count it */
    smv_register base; /* ARCH_NO_REGISTER if the location cannot be related to them */
    bool pointer;
    bool after_call; /* `pc` is the last byte before the row's offset */

    bool contested; /* variables disagree on it */
    bool listed;    /* all that claim it come from location lists */
    bool tied;      /* two names are equally good */
    uint32_t inlining;
    uint32_t answer; /* 1 + its index among the answers; 0 for none */
} location_question;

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
};

/* Counts slots from the CFA where that is known, so that equal places have equal numbers. */
smv_status variables_relate_frame(smv_variables *v, const smv_meaning *meaning, bool thumb,
                                  smv_error *error);
/* Answers the questions, and changes their order. */
smv_status variables_match(smv_variables *v, smv_error *error);

#endif
