/* The 32-bit word in which Datadog's Java profiler keeps a frame's bytecode index and type. */
#include <inttypes.h>

#include "base/error.h"
#include "values/typed.h"
#include "values/value.h"

enum {
    BCI_WIDTH = 16,
    LARGEST_BCI = (1 << BCI_WIDTH) - 1,
    ENCODED_BIT = 20,
    TYPE_BIT = 21,
    TYPE_WIDTH = 3,
    RAW_BIT = 30,
    SIGN_BIT = 31,
    JIT_COMPILED = 1,
};

static const struct {
    const char *name;
    const char *short_name;
} types[1 << TYPE_WIDTH] = {
    {"interpreted", "interpreter"},
    {"JIT compiled", "jit"},
    {"inlined", "inline"},
    {"native", "native"},
    {"C++", "cpp"},
    {"kernel", "kernel"},
    {"C1 compiled", "c1"},
    {"native remote", "remote"},
};

/* "JIT compiled" is also jit-compiled and JIT_COMPILED. */
static bool spells(typed text, const char *name)
{
    for (; *name; name++) {
        if (*name == ' ')
            typed_take_while(&text, " -_");
        else if (!typed_skip(&text, (char[]){*name, '\0'}))
            return false;
    }
    return typed_length(text) == 0;
}

static smv_status read_type(typed text, int64_t *type, smv_error *error)
{
    if (typed_digit(typed_peek(text, 0)) < 10)
        return typed_number(text, "a type", 0, COUNT_OF(types) - 1, type, error);
    typed name = text;
    typed_skip(&name, "frame_");
    for (*type = 0; *type < (int64_t)COUNT_OF(types); ++*type)
        if (spells(name, types[*type].name) || spells(name, types[*type].short_name))
            return SMV_OK;
    return typed_fault(error, text,
                       "not a type; they are interpreted, jit-compiled, inlined, native, c++, "
                       "kernel, c1-compiled and native-remote");
}

/* "type=inlined,bci=42,raw", in any order. */
static smv_status encode(typed text, int64_t *word, smv_error *error)
{
    int64_t type = 0;
    int64_t bci = 0;
    enum { TYPE = 1, BCI = 2, RAW = 4 };
    unsigned given = 0;
    do {
        typed part = typed_trimmed(typed_take_until(&text, ","));
        typed rest = part;
        typed key = typed_trimmed(typed_take_until(&rest, "="));
        bool assigns = typed_skip(&rest, "=");
        unsigned which = assigns && typed_is(key, "type")  ? TYPE
                         : assigns && typed_is(key, "bci") ? BCI
                         : typed_is(part, "raw")           ? RAW
                                                           : 0;
        smv_status status = SMV_OK;
        if (!which)
            status = typed_fault(error, part, "expected type=NAME, bci=N or raw");
        else if (given & which)
            status = typed_fault(error, key, "given twice");
        else if (which == TYPE)
            status = read_type(typed_trimmed(rest), &type, error);
        else if (which == BCI)
            status = typed_number(typed_trimmed(rest), "a bytecode index", INT32_MIN, LARGEST_BCI,
                                  &bci, error);
        if (status != SMV_OK)
            return status;
        given |= which;
    } while (typed_skip(&text, ","));
    if (~given & (TYPE | BCI))
        return typed_fault(error, text, "%s is missing, as in type=inlined,bci=42",
                           given & TYPE ? "bci=N" : "type=NAME");
    *word = (bci < 0 ? 0 : bci) | 1 << ENCODED_BIT | type << TYPE_BIT |
            (given & RAW ? 1 << RAW_BIT : 0);
    return SMV_OK;
}

static void add(packed_value *value, uint32_t width, value_field field)
{
    uint32_t bit = value->next_bit;
    const char *where = width == 1
                            ? value_text(value, "bit %" PRIu32, bit)
                            : value_text(value, "bits %" PRIu32 "–%" PRIu32, bit, bit + width - 1);
    field.summary = value_text(value, "%" PRIu64 " → %s", span_bits(value_bytes(value), bit, width),
                               field.summary);
    field.explanation =
        value_text(value, "%s: %s = %s. %s", field.label, where, field.summary, field.explanation);
    value_leaf(value, width, field);
}

static void add_unused(packed_value *value, const char *name, uint32_t until)
{
    add(value, until - value->next_bit,
        (value_field){name, "unused", SMV_GROUP_PADDING, "nothing", "No field uses these bits", 0});
}

static void add_fields(packed_value *value, uint32_t word)
{
    bool negative = word >> SIGN_BIT;
    bool encoded = word >> ENCODED_BIT & 1;
    bool raw = word >> RAW_BIT & 1;
    const char *ignored = negative  ? "ignored in a negative word"
                          : encoded ? NULL
                                    : "ignored in an unencoded word";
    uint32_t bci = negative ? 0 : word & LARGEST_BCI;
    const char *type =
        types[ignored ? JIT_COMPILED : word >> TYPE_BIT & (COUNT_OF(types) - 1)].name;

    add(value, BCI_WIDTH,
        (value_field){"bci", "bytecode index", SMV_GROUP_PLAIN + 2,
                      negative ? "ignored in a negative word: index 0"
                               : value_text(value, "index %" PRIu32, bci),
                      "It is the frame's position in its method's bytecode", 0});
    add_unused(value, "unused_low", ENCODED_BIT);
    add(value, 1,
        (value_field){"encoded", "encoded", SMV_GROUP_PLAIN,
                      negative  ? ignored
                      : encoded ? "has a type"
                                : "a plain index",
                      "Only an encoded word that is not negative has a type and a raw-pointer flag",
                      0});
    add(value, TYPE_WIDTH,
        (value_field){"type", "type", SMV_GROUP_PLAIN + 3,
                      ignored ? value_text(value, "%s: %s", ignored, type) : type,
                      "It says how the frame's code was run", 0});
    add_unused(value, "unused_high", RAW_BIT);
    add(value, 1,
        (value_field){"raw_pointer", "raw pointer", SMV_GROUP_PLAIN + 4,
                      !raw      ? "no"
                      : ignored ? ignored
                                : "yes, on HotSpot",
                      "The flag counts only in a positive encoded word, and only on HotSpot", 0});
    add(value, 1,
        (value_field){
            "sign", "sign", SMV_GROUP_PLAIN + 6, negative ? "negative" : "not negative",
            "A negative word has index 0 and the default type, whatever its other bits say", 0});

    value_find_number(value, "word", "word", sign_extend(word, 32));
    value_find_text(value, "hex", "in hex", value->name);
    value_find_number(value, "bci", "bytecode index", bci);
    value_find_text(value, "type", "type", type);
    value_find_flag(value, "raw_pointer", "raw pointer on HotSpot", raw && !ignored);
}

static smv_status open_frame_word(format_unit *unit, span input, const smv_options *options,
                                  smv_error *error)
{
    (void)options;
    typed text = typed_over(input);
    int64_t word;
    smv_status status =
        typed_find(text, "=") < typed_length(text)
            ? encode(text, &word, error)
            : typed_number(text, "a frame word", INT32_MIN, UINT32_MAX, &word, error);
    if (status != SMV_OK)
        return status;
    packed_value *value = value_begin(unit, sizeof *value);
    if (!value)
        return error_no_memory(error);
    value_append_number(value, (uint32_t)word, 4);
    value->name = value_text(value, "0x%08" PRIx32, (uint32_t)word);
    add_fields(value, (uint32_t)word);
    return value_finish(unit, error);
}

const format frame_word_format = VALUE_FORMAT("frame-word", "Profiler frame word", open_frame_word);
