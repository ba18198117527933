/* Names are compared word by word, in their plain form: a word is what lies between dots. */
#include "analysis/lookup/near.h"

#include "analysis/lookup/spelling.h"

enum { MOST_WORDS = 8, LONGEST_WORD = 255, MOST_SUGGESTED = 3 };

enum {
    COST_SWAPPED = 1,
    COST_TYPO = 2,     /* for each */
    COST_SHUFFLED = 3, /* "tracksCount" for "countTracks" */
    COST_UNFINISHED = 2,
    COST_INSIDE = 5,
    COST_STRANGER = 4, /* a package or type that the label lacks */
    COST_MARGIN = 1,   /* what costs more than this above the best is left out */
    COST_FAR = 1000,
};

/* The last words of a name, the last one first. */
typedef struct {
    plain_name plain;
    slice words[MOST_WORDS];
    unsigned count;
} split_name;

static void split(split_name *name, const char *text)
{
    spelling_make_plain(&name->plain, text, false, true);
    const char *start = name->plain.text, *end = start + name->plain.head;
    name->count = 0;
    for (const char *at = end; at > start && name->count<MOST_WORDS; end = at -= at> start) {
        while (at > start && at[-1] != '.')
            at--;
        if (at < end)
            name->words[name->count++] = (slice){at, end};
    }
}

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

unsigned near_count_typos(slice a, slice b, unsigned most)
{
    while (a.start < a.end && b.start < b.end && *a.start == *b.start) {
        a.start++;
        b.start++;
    }
    size_t left = slice_length(a), right = slice_length(b);
    size_t gap = left > right ? left - right : right - left;
    if (gap > most || (left && !most))
        return most + 1;
    if (!left || !right)
        return (unsigned)gap;
    slice a_rest = {a.start + 1, a.end}, b_rest = {b.start + 1, b.end};
    unsigned rest = near_count_typos(a_rest, b_rest, most - 1);
    rest = least(rest, near_count_typos(a_rest, b, most - 1));
    rest = least(rest, near_count_typos(a, b_rest, most - 1));
    if (left > 1 && right > 1 && a.start[0] == b.start[1] && a.start[1] == b.start[0])
        rest = least(rest, near_count_typos((slice){a.start + 2, a.end},
                                            (slice){b.start + 2, b.end}, most - 1));
    return rest + 1;
}

/* In a short word, few typos make it any other. */
static unsigned typo_cost(slice typed, slice word)
{
    size_t length = slice_length(typed);
    unsigned most = length < 3 ? 0 : length < 7 ? 1 : 2;
    unsigned typos = near_count_typos(typed, word, most);
    return typos > most ? COST_FAR : typos * COST_TYPO;
}

/* Whether `word` is `typed` cut in two and joined the other way round. */
static bool is_shuffled(slice typed, slice word)
{
    enum { SHORTEST_PART = 2 };
    size_t length = slice_length(typed);
    if (length != slice_length(word) || length > LONGEST_WORD)
        return false;
    for (size_t cut = SHORTEST_PART; cut + SHORTEST_PART <= length; cut++) {
        size_t joint = typed.start[cut] == '_', second = length - cut - joint;
        if (typed.start[cut + joint] == *word.start &&
            memcmp(typed.start + cut + joint, word.start, second) == 0 &&
            memcmp(typed.start, word.end - cut, cut) == 0)
            return true;
    }
    return false;
}

static unsigned last_word_cost(slice typed, slice word)
{
    size_t length = slice_length(typed);
    unsigned cost = typo_cost(typed, word);
    if (cost <= COST_TYPO || length < 4)
        return cost;
    if (is_shuffled(typed, word))
        return COST_SHUFFLED;
    const char *inside = memmem(word.start, slice_length(word), typed.start, length);
    return inside ? least(cost, inside == word.start ? COST_UNFINISHED : COST_INSIDE) : cost;
}

/* With the typed word `last` taken for the label's last, and the others in any order. */
static unsigned cost_with_last(const split_name *typed, unsigned last, const split_name *label)
{
    slice word = typed->words[last];
    unsigned own = last_word_cost(word, label->words[0]), others = 0;
    /* A dot may be missing, or be a space. */
    if (own == COST_FAR && label->count > 1 && slice_length(word) > slice_length(label->words[0]))
        own = typo_cost(word, (slice){label->words[1].start, label->words[0].end});
    for (unsigned i = 0; i < typed->count && own != COST_FAR; i++) {
        unsigned best = i == last ? 0 : COST_STRANGER;
        for (unsigned j = 1; j < label->count && best; j++)
            best = least(best, typo_cost(typed->words[i], label->words[j]));
        /* Too little would be left to go by. */
        if (best == COST_STRANGER && (last || (own && slice_length(word) < 6)))
            return COST_FAR;
        others += best;
    }
    return own + others + (last ? COST_SWAPPED : 0);
}

static unsigned label_cost(const split_name *typed, const char *text)
{
    split_name label;
    unsigned cost = COST_FAR;
    split(&label, text);
    for (unsigned last = 0; last < typed->count && label.count; last++)
        cost = least(cost, cost_with_last(typed, last, &label));
    return cost;
}

void shortlist_add(shortlist *list, uint32_t function, uint32_t cost, const char *label)
{
    struct shortlisted *items = list->items, next = {function, cost, (uint32_t)strlen(label)};
    uint32_t at = list->count;
    while (at && (items[at - 1].cost > cost ||
                  (items[at - 1].cost == cost && items[at - 1].length > next.length)))
        at--;
    if (at == SHORTLIST_SIZE)
        return;
    list->count += list->count < SHORTLIST_SIZE;
    memmove(items + at + 1, items + at, (list->count - 1 - at) * sizeof *items);
    items[at] = next;
}

static void find_near_raw(smv_file *file, const char *text, shortlist *found)
{
    char name[SMV_MAX_NAME];
    for (uint32_t i = 0; i < smv_function_count(file); i++) {
        unsigned cost = typo_cost(slice_of(text), slice_of(smv_function_peek_name(file, i, name)));
        if (cost < COST_FAR)
            shortlist_add(found, i, cost, smv_function_label(file, i));
    }
}

void near_find(smv_file *file, const char *text, shortlist *found)
{
    split_name typed;
    split(&typed, text);
    for (uint32_t i = 0; typed.count && i < smv_function_count(file); i++) {
        const char *label = smv_function_label(file, i);
        unsigned cost = label_cost(&typed, label);
        if (cost < COST_FAR)
            shortlist_add(found, i, cost, label);
    }
    if (!found->count)
        find_near_raw(file, text, found);
    while (found->count && found->items[found->count - 1].cost > found->items[0].cost + COST_MARGIN)
        found->count--;
}

/* A label as it can be typed: without parameters, unless it is they that may have been wrong. */
static const char *name_to_offer(const char *label, const char *text, plain_name *plain)
{
    spelling_make_plain(plain, text, false, false);
    if (plain->text[plain->head])
        return label;
    spelling_make_plain(plain, label, false, false);
    if (!plain->text[plain->head])
        return label;
    plain->text[plain->head] = '\0';
    return plain->text;
}

bool near_suggest(smv_file *file, const char *text, strbuf *words)
{
    static const char opening[] = "; did you mean ", joint[] = " or ";
    shortlist found = {0};
    plain_name plain[MOST_SUGGESTED];
    const char *names[MOST_SUGGESTED];
    size_t count = 0, length = words->length + sizeof opening;
    near_find(file, text, &found);
    for (uint32_t i = 0; i < found.count && count < MOST_SUGGESTED; i++) {
        const char *label = smv_function_label(file, found.items[i].function);
        const char *name = names[count] = name_to_offer(label, text, &plain[count]);
        size_t same = 0, more = strlen(name) + strlen(joint);
        while (strcmp(names[same], name) != 0)
            same++;
        if (same == count && length + more < words->capacity) {
            length += more;
            count++;
        }
    }
    for (size_t i = 0; i < count; i++)
        strbuf_add(words, "%s%s%s",
                   !i              ? opening
                   : i + 1 < count ? ", "
                                   : joint,
                   names[i], i + 1 < count ? "" : "?");
    return count;
}
