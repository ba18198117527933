/*
 * The state of one demangling, and the bounds on it.
 *
 * Names are read by recursive descent, straight into the label. A cj_read function consumes one
 * construct and writes it; false means malformed, too deep or too long, and ends the demangling.
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_READER_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_READER_H

#include "formats/cangjie/names/cursor.h"
#include "formats/cangjie/names/label.h"

enum {
    CJ_MAX_NAME_LENGTH = 16384,
    CJ_MAX_LABEL_LENGTH = 16384,
    CJ_MAX_DEPTH = 64,
    CJ_MAX_FRAGMENTS = 512,
};

struct cj_reader {
    struct cj_cursor input;
    struct cj_label label;
    unsigned depth;

    /* What back-references can name; see fragments.h. */
    struct cj_cursor *fragments; /* room for CJ_MAX_FRAGMENTS */
    size_t fragment_count;
    bool rereading; /* the input was numbered on an earlier pass */

    /* Set in what follows a wrapper's "$", where types are spelt differently; see types.h. */
    bool instance_types;
};

typedef bool cj_rule(struct cj_reader *reader);

/* Applies `rule` one level deeper. Every cycle in the grammar passes through here. */
bool cj_read_nested(struct cj_reader *reader, cj_rule *rule);

/* Applies `rule` and writes nothing. */
bool cj_read_muted(struct cj_reader *reader, cj_rule *rule);

/* Applies `rule` one level deeper to `slice`, all of which it must consume, and comes back. */
bool cj_read_slice(struct cj_reader *reader, struct cj_cursor slice, cj_rule *rule);

/* Applies `item` once or more, until the input ends or its next byte is one of `terminators`. */
bool cj_read_list(struct cj_reader *reader, cj_rule *item, const char *separator,
                  const char *terminators);

/*
 * Reads a result type and then parameters, and writes "(parameters) -> result".
 * `parameters` writes its own parentheses.
 */
bool cj_read_signature(struct cj_reader *reader, cj_rule *result, cj_rule *parameters);

/*
 * Consumes the rest of the input. It is empty, or a mark that the code generator adds to a copy
 * or a part of a function (".cold.1", "$withoutTI"), which is written as " [cold.1]".
 */
bool cj_read_suffix(struct cj_reader *reader);

#endif
