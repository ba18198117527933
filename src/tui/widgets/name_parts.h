/* The parts of a function's readable name that can be left out. */
#ifndef SMVIEW_TUI_WIDGETS_NAME_PARTS_H
#define SMVIEW_TUI_WIDGETS_NAME_PARTS_H

#include <ctype.h>

#include "tui/widgets/names.h"

/* The parts of a name, in the order in which they are given up. */
typedef enum {
    PART_QUALIFIER,
    PART_ROLE_DETAIL,
    PART_PACKAGE,
    PART_ROLE,
    PART_PARAMETERS,
    PART_TYPE_ARGUMENTS,
    PART_BRACKETS, /* these three are the last three with their brackets */
    PART_PARENTHESES,
    PART_ANGLES,
    PART_KINDS,
} part_kind;

enum { MAX_PARTS = 96, MAX_PARSED = NAME_TEXT - 4 * MAX_PARTS };

typedef struct {
    size_t from, to;
    part_kind kind;
    bool kept; /* it tells the name from another */
} name_part;

typedef struct {
    const char *text;
    size_t length;
    size_t own_from, own_to; /* the function's own word: "init" */
    size_t start;            /* after a package that is implied */
    name_part parts[MAX_PARTS];
    unsigned count;
    size_t telling; /* the last byte at which it parts from a name like it, or SIZE_MAX */
} parsed_name;

static inline bool in_word(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 0x7f;
}

/* `package` and `package_implied` are as in a listed_name. It keeps `text`. */
void name_parse(parsed_name *name, const char *text, size_t package, bool package_implied);
/* The length of the words in lower case that stand before a dot: "std.core", "example.com/shop". */
size_t name_guess_package(const char *text);

#endif
