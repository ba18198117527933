/* Telling which kind of term comes next. */
#include "analysis/query/filter_terms.h"

#include "analysis/query/filter_reader.h"
#include "base/error.h"

static bool takes_phrase(const filter_key *key)
{
    return key && (key->kind == TERM_TRAIT || key->kind == TERM_USES);
}

/* The key at `at` and its operator, if they start a term. */
static const filter_key *find_key(const char *at, slice *sign)
{
    slice word = reader_key_at(at);
    const filter_key *key = filter_key_named(word);
    *sign = reader_operator_at(word.end);
    if (!key || slice_is_empty(*sign))
        return NULL;
    return key->kind == TERM_COMPARISON || *sign->start == ':' ? key : NULL;
}

/* Quotes around terms, as a shell needs them, mean nothing. Around anything else, they make a word.
 */
static void drop_quotes(term_reader *r)
{
    slice sign;
    const char *close = *r->at == '"' || *r->at == '\'' ? reader_closing_quote(r->at) : NULL;
    if (!close)
        return;
    const char *inside = r->at + 1;
    slice first = reader_key_at(inside);
    bool one_word = !memchr(inside, ' ', (size_t)(close - inside));
    bool compares = scan_is_digit(*reader_skip_spaces(reader_operator_at(first.end).end)) &&
                    !slice_is_empty(reader_operator_at(first.end));
    if (*inside == '!' || find_key(inside, &sign) || compares || (one_word && inside < close) ||
        takes_phrase(filter_key_named(first))) {
        r->folded[close - r->folded] = r->plain[close - r->folded] = ' ';
        r->at = inside;
    }
}

/* "no map" is a term, but "no such" is two words, and so is "has s" with more after it. */
static bool read_phrase(term_reader *r, const filter_key *key, slice value, term_reading *result)
{
    filter_term before = r->term;
    *result = reader_read_value(r, key, value);
    if (*result == READ_WHOLE || (*result == READ_HALF && !*reader_skip_spaces(r->at)))
        return true;
    r->term = before;
    return false;
}

static term_reading read_word(term_reader *r)
{
    term_reading result;
    slice word = reader_take_word(r);
    const filter_key *key = filter_key_named(word);
    /* No name has a hyphen, so "run-length" needs no key. */
    if (slice_find(word, "-") && read_phrase(r, filter_key_named(slice_of("is")), word, &result))
        return result;
    if (takes_phrase(key) && *reader_skip_spaces(word.end) &&
        read_phrase(r, key, reader_take_word(r), &result))
        return result;
    r->at = word.end;
    result = reader_judge_word(r, word);
    if (result == READ_WHOLE)
        reader_keep_text(r, word);
    return result;
}

static term_reading read_keyed(term_reader *r, const filter_key *key, slice sign)
{
    if (key->kind == TERM_COMPARISON)
        return reader_read_comparison(r, key, sign);
    r->at = reader_skip_spaces(sign.end);
    if (takes_phrase(key)) {
        term_reading result = reader_read_value(r, key, reader_take_word(r));
        return result == READ_WRONG ? reader_refuse_value(r) : result;
    }
    r->term.kind = key->kind;
    /* In "calls: roots>5", the value is missing. */
    if (!*r->at || (r->at > sign.end && find_key(r->at, &sign)))
        return reader_half(r, "%s:TEXT", key->name);
    return reader_read_text(r);
}

static term_reading read_term(term_reader *r)
{
    drop_quotes(r);
    r->start = r->at;
    r->term = (filter_term){.kind = TERM_NAME, .negated = *r->at == '!'};
    r->at += r->term.negated;
    drop_quotes(r);
    if (!*r->at || *r->at == ' ')
        return reader_half(r, "!WORD !TERM");
    r->start = r->at;
    slice sign;
    const filter_key *key = find_key(r->at, &sign);
    term_reading result = key                                           ? read_keyed(r, key, sign)
                          : strchr("/\"'", r->plain[r->at - r->folded]) ? reader_read_text(r)
                                                                        : read_word(r);
    if (result != READ_DOUBTFUL)
        return result;
    slice word = slice_trim((slice){r->start, r->at});
    if (!reader_is_in_a_name(r, word))
        return READ_WRONG;
    r->term = (filter_term){.kind = TERM_NAME, .negated = r->term.negated};
    reader_keep_text(r, word);
    return READ_WHOLE;
}

smv_status filter_terms_read(filter_terms *terms, filter_context *context, const char *text,
                             smv_error *error)
{
    if (strlen(text) > SMV_MAX_FILTER)
        return error_set(error, SMV_TOO_LARGE, "a filter has at most %d bytes", SMV_MAX_FILTER);
    *terms = (filter_terms){0};
    smv_error problem;
    term_reader r = {.context = context, .terms = terms, .error = &problem};
    reader_start(&r, text);
    while (*(r.at = reader_skip_spaces(r.at))) {
        term_reading result = read_term(&r);
        if (result == READ_HALF && context->finished)
            result = reader_wrong(&r, "only half typed; it could be %s", r.hint);
        if (result == READ_WRONG) {
            *error = problem;
            return problem.status;
        }
        if (result == READ_HALF) {
            memcpy(terms->hint, r.hint, sizeof r.hint);
            continue;
        }
        bool uses = r.term.kind == TERM_USES;
        if (terms->term_count == FILTER_MAX_TERMS || (uses && r.term.value == FILTER_MAX_USES))
            return error_set(error, SMV_TOO_LARGE,
                             "a filter has at most %d terms, %d of them locations",
                             FILTER_MAX_TERMS, FILTER_MAX_USES);
        if (uses)
            terms->places[terms->place_count++] = r.place;
        terms->terms[terms->term_count++] = r.term;
    }
    return SMV_OK;
}
