/* What the files that read terms share. */
#ifndef SMVIEW_ANALYSIS_QUERY_FILTER_READER_H
#define SMVIEW_ANALYSIS_QUERY_FILTER_READER_H

#include "analysis/query/filter_keys.h"
#include "base/strbuf.h"

typedef enum {
    READ_WHOLE,
    READ_HALF,  /* more typing can mend it; `hint` says what could follow */
    READ_WRONG, /* `error` says why */
    /* Wrong as a term, but right as a word if some name contains it: "Frame<T>", "go:buildid". */
    READ_DOUBTFUL,
} term_reading;

typedef struct {
    filter_context *context;
    filter_terms *terms;
    smv_error *error;

    const char *typed;
    char plain[SMV_MAX_FILTER + 1];      /* with ASCII for its look-alikes, and ' ' for any space */
    char folded[SMV_MAX_FILTER + 1];     /* the same, folded; all slices are of this */
    uint16_t origin[SMV_MAX_FILTER + 1]; /* where each byte of those came from in `typed` */
    const char *at;
    size_t words_used;

    const char *start; /* of the term that is being read, after any "!" */
    filter_term term;
    filter_place place;
    char hint[sizeof((filter_terms *)0)->hint];
} term_reader;

/* filter_text.c */

void reader_start(term_reader *r, const char *text);
const char *reader_skip_spaces(const char *at);
/* Skips spaces and takes a word, which is empty at the end. Spaces in "[rbp - 40]" are part of it.
 */
slice reader_take_word(term_reader *r);
/* The letters, hyphens and underscores at `at`. */
slice reader_key_at(const char *at);
/* The quote that closes the one at `open`, or NULL. */
const char *reader_closing_quote(const char *open);
/* Makes the term look for that text. */
void reader_keep_text(term_reader *r, slice text);
/* Reads a word, a quotation or a regular expression, for a term of a kind that looks for text. */
term_reading reader_read_text(term_reader *r);
/* The two set `hint`, or else `error`, whose message they begin with the term as far as it is read.
 */
__attribute__((format(printf, 2, 3))) term_reading reader_half(term_reader *r, const char *format,
                                                               ...);
__attribute__((format(printf, 2, 3))) term_reading reader_wrong(term_reader *r, const char *format,
                                                                ...);

/* filter_traits.c: the value of a key for a trait or a location. It sets no error. */
term_reading reader_read_value(term_reader *r, const filter_key *key, slice value);
/* Sets that error. */
term_reading reader_refuse_value(term_reader *r);

/* filter_numbers.c */

/* The operator that follows a key that ends at `at`, or an empty slice. A colon is one. */
slice reader_operator_at(const char *at);
term_reading reader_read_comparison(term_reader *r, const filter_key *key, slice sign);

/* filter_mistakes.c */

/* For the word that has just been taken: READ_WHOLE unless it looks like a mistyped term. */
term_reading reader_judge_word(term_reader *r, slice word);
/* Whether some function's name contains that text. */
bool reader_is_in_a_name(term_reader *r, slice text);

#endif
