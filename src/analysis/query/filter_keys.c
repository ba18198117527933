#include "analysis/query/filter_keys.h"

#include "analysis/lookup/near.h"
#include "base/array.h"

/* doc/guide/find.md has the same table. */
static const smv_filter_term help[] = {
    {"WORD", "the name contains WORD, in any case; all words must hold"},
    {"/RE/", "it matches this regular expression; any TEXT can be one"},
    {"name:TEXT", "the same as WORD, for one that looks like a term"},
    {"file:TEXT", "the source path contains TEXT"},
    {"package:TEXT", "the package contains TEXT"},
    {"member:TEXT", "the archive or package member contains TEXT"},
    {"calls:TEXT", "a row follows a call of a name that contains TEXT"},
    {"line:138", "a row is at this line; line:130-140 for a range"},
    {"roots>5", "a row has so many roots; also <, <=, =, != and >="},
    {"derived>0", "likewise stack-pointers, stack-objects, deopt and so on"},
    {"offset>=0x40", "a row is at such an offset; likewise line"},
    {"rows>100", "the function has so many rows"},
    {"frame>256", "its frame has so many bytes"},
    {"size>4096", "its code has so many bytes"},
    {"map-bytes>64", "its map has so many bytes"},
    {"has:roots", "a row has a root"},
    {"has:derived", "a row has a derived pointer"},
    {"has:stack-pointers", "a row has a pointer into the stack"},
    {"has:stack-objects", "likewise has:deopt, has:values and has:live-outs"},
    {"has:rows", "the function has safepoints"},
    {"has:map", "it has a map"},
    {"no:map", "the opposite; also no:rows, no:roots and so on"},
    {"is:run-length", "its slots are run-length encoded"},
    {"is:damaged", "its map or its names cannot be read"},
    {"uses:r12", "a row names this register"},
    {"uses:[rbp-40]", "a row names this slot"},
    {"!TERM", "TERM does not hold"},
};

uint32_t smv_filter_term_count(void)
{
    return COUNT_OF(help);
}

smv_filter_term smv_filter_term_at(uint32_t term)
{
    return help[term];
}

#define TEXT_KEY(word, what)                                                                       \
    {                                                                                              \
        .name = (word), .kind = (what)                                                             \
    }
#define MEASURE_KEY(word, measure)                                                                 \
    {                                                                                              \
        .name = (word), .kind = TERM_COMPARISON, .first = (measure)                                \
    }

static const filter_key keys[] = {
    TEXT_KEY("calls", TERM_CALLS),
    TEXT_KEY("name", TERM_NAME),
    TEXT_KEY("file", TERM_FILE),
    TEXT_KEY("member", TERM_MEMBER),
    TEXT_KEY("package", TERM_PACKAGE),
    TEXT_KEY("uses", TERM_USES),
    {"is", TERM_TRAIT, TRAIT_RUN_LENGTH, TRAIT_COUNT, false},
    {"has", TERM_TRAIT, 0, TRAIT_RUN_LENGTH, false},
    {"no", TERM_TRAIT, 0, TRAIT_RUN_LENGTH, true},
    MEASURE_KEY("roots", SMV_ROOT),
    MEASURE_KEY("derived", SMV_DERIVED),
    MEASURE_KEY("stack-pointers", SMV_STACK_POINTER),
    MEASURE_KEY("stack-objects", SMV_STACK_OBJECT),
    MEASURE_KEY("deopt", SMV_DEOPT),
    MEASURE_KEY("values", SMV_VALUE),
    MEASURE_KEY("live-outs", SMV_LIVE_OUT),
    MEASURE_KEY("line", MEASURE_LINE),
    MEASURE_KEY("offset", MEASURE_OFFSET),
    MEASURE_KEY("rows", MEASURE_ROWS),
    MEASURE_KEY("safepoints", MEASURE_ROWS),
    MEASURE_KEY("frame", MEASURE_FRAME),
    MEASURE_KEY("frame-size", MEASURE_FRAME),
    MEASURE_KEY("size", MEASURE_SIZE),
    MEASURE_KEY("map-bytes", MEASURE_MAP_BYTES),
    MEASURE_KEY("map-size", MEASURE_MAP_BYTES),
};

enum { LONGEST_KEY = 24 };

const filter_key *filter_key_named(slice word)
{
    /* JSON's keys have underscores. */
    char name[LONGEST_KEY + 1] = "";
    for (size_t i = 0; i < slice_length(word) && i < LONGEST_KEY; i++)
        name[i] = (char)(word.start[i] == '_' ? '-' : word.start[i]);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i].name, name) == 0)
            return &keys[i];
    return NULL;
}

const filter_key *filter_key_near(slice word)
{
    static const char *const synonyms[][2] = {
        {"callee", "calls"}, {"after", "calls"}, {"function", "name"},    {"func", "name"},
        {"fn", "name"},      {"path", "file"},   {"source", "file"},      {"src", "file"},
        {"pkg", "package"},  {"slot", "uses"},   {"register", "uses"},    {"reg", "uses"},
        {"pc", "offset"},    {"bytes", "size"},  {"locations", "values"},
    };
    enum { SHORTEST_PART = 3, LETTERS_PER_SLIP = 3, MOST_SLIPS = 2 };
    size_t length = slice_length(word);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (slice_equals(word, synonyms[i][0]))
            return filter_key_named(slice_of(synonyms[i][1]));
    for (size_t i = 0; length >= SHORTEST_PART && i < COUNT_OF(keys); i++)
        if (memmem(keys[i].name, strlen(keys[i].name), word.start, length))
            return &keys[i];
    for (unsigned slips = 1; slips <= MOST_SLIPS && slips <= length / LETTERS_PER_SLIP; slips++)
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            if (near_count_typos(word, slice_of(keys[i].name), slips) <= slips)
                return &keys[i];
    return NULL;
}
