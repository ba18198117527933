/* Words that look like terms and are none. Taken for parts of a name, they would match nothing. */
#include <stdio.h>

#include "analysis/query/filter_reader.h"
#include "analysis/query/names.h"

bool reader_is_in_a_name(term_reader *r, slice text)
{
    filter_context *context = r->context;
    char word[SMV_MAX_FILTER + 1];
    snprintf(word, sizeof word, "%.*s", (int)slice_length(text), text.start);
    if (*context->absent && strstr(word, context->absent))
        return false;
    if (names_any_has(context->file, TERM_NAME, word))
        return true;
    memcpy(context->absent, word, sizeof word);
    return false;
}

/* `near` is a term in up to three pieces. */
static term_reading suggest(term_reader *r, const char *key, slice sign, slice value)
{
    reader_wrong(r, "not a term, nor part of any name; did you mean %s%.*s%.*s?", key,
                 (int)slice_length(sign), sign.start, (int)slice_length(value),
                 r->plain + (value.start - r->folded));
    return READ_DOUBTFUL;
}

static term_reading doubt(term_reader *r)
{
    reader_wrong(r, "not a term, nor part of any name; terms look like roots>5, line:138, "
                    "calls:NAME or has:derived");
    return READ_DOUBTFUL;
}

/* "cals:x", "root>5" or "root > 5", but neither "Array<Int64>" nor "operator >". */
static term_reading judge_key(term_reader *r, slice key, slice sign)
{
    const char *word_end = r->at;
    const filter_key *near = filter_key_named(key);
    if (!near)
        near = filter_key_near(key);
    bool joined = sign.start == key.end;
    bool numeric = scan_is_digit(*reader_skip_spaces(sign.end));
    bool colon = *sign.start == ':';
    if (!numeric && !(joined && (colon || (near && *sign.start != '<'))))
        return READ_WHOLE;
    r->at = sign.end;
    slice value = numeric || word_end > sign.end ? reader_take_word(r) : (slice){r->at, r->at};
    if (!near)
        return doubt(r);
    return suggest(r, near->name, near->kind == TERM_COMPARISON ? sign : slice_of(":"), value);
}

/* What a search is given when its terms were meant as a sentence, or a shell took the ">". */
static term_reading judge_lone_word(term_reader *r, slice word)
{
    const filter_key *key = filter_key_named(word);
    if (slice_equals(word, "and") || slice_equals(word, "or") || slice_equals(word, "not"))
        return reader_wrong(r,
                            "all terms must hold, !TERM is the opposite, and /A|B/ is either "
                            "name; name:%.*s looks for this word",
                            (int)slice_length(word), word.start);
    if (!key)
        return READ_WHOLE;
    if (key->kind == TERM_COMPARISON)
        reader_wrong(r,
                     "needs a comparison, such as '%s>5', which a shell wants in quotes; "
                     "name:%s looks for this word",
                     key->name, key->name);
    else
        reader_wrong(r, "needs a colon and a value; name:%s looks for this word", key->name);
    /* The other keys are common in names: "size", "line". */
    bool counts_pointers = key->kind == TERM_COMPARISON && key->first <= SMV_STACK_POINTER;
    bool lacks_operator = key->kind == TERM_COMPARISON && scan_is_digit(*reader_skip_spaces(r->at));
    return counts_pointers || lacks_operator || key->kind == TERM_CALLS ? READ_WRONG
                                                                        : READ_DOUBTFUL;
}

static bool is_number(slice text)
{
    scanned_number number;
    return scan_only_number(text, 10, &number);
}

term_reading reader_judge_word(term_reader *r, slice word)
{
    slice key = reader_key_at(word.start), sign = reader_operator_at(key.end);
    if (!slice_is_empty(key) && !slice_is_empty(sign))
        return judge_key(r, key, sign);
    /* What the prompt for jumping takes: ":138", "cart.cj:138" and "+0xeb". */
    const char *colon = slice_find_last(word, ":");
    if (colon && is_number((slice){colon + 1, word.end})) {
        char file[SMV_MAX_FILTER + 16] = "";
        if (colon > word.start)
            snprintf(file, sizeof file, "file:%.*s ", (int)(colon - word.start), word.start);
        return suggest(r, file, slice_of("line"), (slice){colon, word.end});
    }
    if (*word.start == '+' && is_number((slice){word.start + 1, word.end}))
        return suggest(r, "offset", slice_of("="), (slice){word.start + 1, word.end});
    /* ">5", "5<roots" and "row.roots>5" */
    for (const char *at = word.start; at < word.end; at++)
        if (strchr("<=>", *at) && (scan_is_digit(at[1]) || is_number((slice){word.start, at})))
            return doubt(r);
    if (slice_equals(word, "&&") || slice_equals(word, "||"))
        return doubt(r);
    return r->context->finished ? judge_lone_word(r, word) : READ_WHOLE;
}
