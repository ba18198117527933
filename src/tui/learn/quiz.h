/* A lesson's question, answered by decoding what is on the screen. */
#ifndef SMVIEW_TUI_LEARN_QUIZ_H
#define SMVIEW_TUI_LEARN_QUIZ_H

#include "tui/view/view.h"

enum { QUIZ_MAX_PLACES = 64, QUIZ_MAX_PROBES = 40 };

typedef struct {
    bool wants_places; /* otherwise a number */
    int64_t number;
    smv_location places[QUIZ_MAX_PLACES];
    uint32_t place_count;
    smv_arch arch;
    uint32_t field; /* what to show once it is answered, or SMV_NONE */
} quiz;

/* Works out the answer to the value of an @ask. */
smv_status quiz_pose(quiz *posed, const view_state *view, const char *asked, smv_error *error);
/* Says why not in `words`, without giving the answer away. */
bool quiz_accepts(const quiz *posed, const char *answer, strbuf *words);
void quiz_tell(const quiz *posed, strbuf *words);

/* The field at "rows/1/slots", or SMV_NONE. */
uint32_t quiz_field(const smv_map *map, const char *path);
/* The rows that the Cangjie runtime reads, in order, to find `offset`. Returns how many. */
unsigned quiz_probes(const smv_meaning *meaning, uint64_t offset, uint32_t rows[QUIZ_MAX_PROBES]);
/* "81", "+0x51", "-40", "0b101" */
bool quiz_number(const char *text, int64_t *number);

#endif
