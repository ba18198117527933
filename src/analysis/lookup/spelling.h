/* The ways in which people and tools spell one name. */
#ifndef SMVIEW_ANALYSIS_LOOKUP_SPELLING_H
#define SMVIEW_ANALYSIS_LOOKUP_SPELLING_H

#include "smview/types.h"

/* A name without spaces or the <> of "<main>", and with "." for "::" and "/". */
typedef struct {
    char text[SMV_MAX_NAME];
    size_t head; /* the length of what comes before the parameters, or a role in brackets */
    bool had_type_arguments;
} plain_name;

/* `fold` ignores case, and makes "T" of a method's "(*T)". */
void spelling_make_plain(plain_name *plain, const char *name, bool keep_type_arguments, bool fold);
/* The position after the bracket that closes the one at `open`, or the end of the text. */
const char *spelling_skip_type_arguments(const char *open);

/* Strips the decorations that symbol tables and runtimes add. False if nothing is left. */
bool spelling_tidy(char name[SMV_MAX_NAME], const char *printed);
/* Turns a tidy name into the raw name that it is printed for, if that has no label of its own. */
void spelling_guess_raw(char name[SMV_MAX_NAME]);

/* Whether the two are whole names of one function, but for parameters and type arguments. */
bool spelling_agrees(const char *recorded, const char *printed);
/* From 0 to 3: how well the parameters and type arguments of such a pair agree too. */
unsigned spelling_closeness(const char *label, const char *printed);
/* Whether their parameters surely differ: in number, or in a type that has one spelling. */
bool spelling_other_parameters(const char *label, const char *printed);

#endif
