/* An LLVM data layout as fields over the bytes of its string: a branch for each component. */
#include <inttypes.h>

#include "base/error.h"
#include "values/layout_properties.h"

static const struct {
    const char *label;
    smv_group group;
    const char *lesson;
} kinds[LAYOUT_KINDS] = {
    [LAYOUT_BYTE_ORDER] = {"byte order", SMV_GROUP_PLAIN, "e is little-endian and E big-endian"},
    [LAYOUT_POINTER] = {"pointers", SMV_GROUP_PLAIN + 4,
                        "The form is p[space]:size:abi[:preferred[:index]], in bits"},
    [LAYOUT_INTEGER] = {"integer", SMV_GROUP_PLAIN + 3,
                        "The form is i<size>:abi[:preferred], in bits"},
    [LAYOUT_FLOAT] = {"float", SMV_GROUP_PLAIN + 5, "The form is f<size>:abi[:preferred], in bits"},
    [LAYOUT_VECTOR] = {"vector", SMV_GROUP_PLAIN + 5,
                       "The form is v<size>:abi[:preferred], in bits"},
    [LAYOUT_AGGREGATE] = {"aggregates", SMV_GROUP_PLAIN + 5,
                          "The form is a:abi[:preferred]; 0 leaves it to the members"},
    [LAYOUT_NATIVE] = {"native widths", SMV_GROUP_PLAIN + 2,
                       "The processor computes well with integers of these widths"},
    [LAYOUT_NON_INTEGRAL] =
        {"non-integral", SMV_GROUP_PLAIN + 6,
         "Such a pointer has no stable integer value, so a collector may move what it points at"},
    [LAYOUT_STACK] =
        {"stack", SMV_GROUP_PLAIN + 1,
         "Aligning a variable beyond this would mean realigning the stack; 0 is unspecified"},
    [LAYOUT_FUNCTION_POINTER] =
        {"function pointers", SMV_GROUP_PLAIN + 4,
         "Fi is independent of the function's own alignment, Fn a multiple of it"},
    [LAYOUT_PROGRAM_SPACE] = {"code", SMV_GROUP_PLAIN + 1,
                              "Without P, functions are in address space 0"},
    [LAYOUT_ALLOCA_SPACE] = {"allocas", SMV_GROUP_PLAIN + 1,
                             "Without A, stack objects are in address space 0"},
    [LAYOUT_GLOBAL_SPACE] = {"globals", SMV_GROUP_PLAIN + 1,
                             "Without G, new globals are in address space 0"},
    [LAYOUT_MANGLING] = {"mangling", SMV_GROUP_PLAIN,
                         "It says how names are spelt in the object file"},
    [LAYOUT_OBSOLETE] = {"obsolete", SMV_GROUP_PADDING,
                         "It once gave the alignment of objects on the stack"},
    [LAYOUT_UNKNOWN] = {"unknown", SMV_GROUP_PADDING, "No component of LLVM's begins so"},
};

static const struct {
    const char *name;
    const char *label;
    const char *lesson;
} roles[LAYOUT_ROLES] = {
    {"address_space", "address space", "Pointers in different address spaces are different types"},
    {"size", "size", "It is written in decimal"},
    {"abi_alignment", "ABI alignment", "Every address of such a value is a multiple of it"},
    {"preferred_alignment", "preferred alignment",
     "The compiler uses it where it is free to choose"},
    {"index_size", "index size", "Offsets from such a pointer are computed in this many bits"},
};

static void add_alignments(strbuf *words, const layout_component *component)
{
    strbuf_add(words, "ABI alignment %" PRIu32 "%s, preferred %" PRIu32 "%s",
               component->values[LAYOUT_ABI],
               layout_omits_abi(component) ? " (from the size, as in GraalVM; rejected by LLVM)"
                                           : "",
               component->values[LAYOUT_PREFERRED],
               component->given[LAYOUT_PREFERRED] ? "" : " (default)");
}

static void add_list(strbuf *words, const data_layout *layout, const layout_component *component)
{
    for (uint32_t i = 0; i < component->number_count; i++)
        strbuf_add(words, "%s%" PRIu32, i ? ", " : "",
                   layout->numbers.items[component->first_number + i].value);
}

static void summarise(strbuf *words, const data_layout *layout, const layout_component *component)
{
    const uint32_t *values = component->values;
    switch (component->kind) {
    case LAYOUT_BYTE_ORDER:
        strbuf_add(words, "%s-endian", typed_peek(component->text, 0) == 'e' ? "little" : "big");
        break;
    case LAYOUT_POINTER:
        strbuf_add(words, "address space %" PRIu32 ": %" PRIu32 " bits, ", values[LAYOUT_SPACE],
                   values[LAYOUT_SIZE]);
        add_alignments(words, component);
        strbuf_add(words, ", index %" PRIu32 "%s", values[LAYOUT_INDEX],
                   component->given[LAYOUT_INDEX] ? "" : " (default)");
        break;
    case LAYOUT_INTEGER:
    case LAYOUT_FLOAT:
    case LAYOUT_VECTOR:
        strbuf_add(words, "%" PRIu32 " bits, ", values[LAYOUT_SIZE]);
        add_alignments(words, component);
        break;
    case LAYOUT_AGGREGATE:
        add_alignments(words, component);
        break;
    case LAYOUT_NATIVE:
        strbuf_add(words, "integers of ");
        add_list(words, layout, component);
        strbuf_add(words, " bits");
        break;
    case LAYOUT_NON_INTEGRAL:
        strbuf_add(words, "address space%s ", plural(component->number_count));
        add_list(words, layout, component);
        strbuf_add(words, ": a garbage collector may move what is there");
        break;
    case LAYOUT_STACK:
        strbuf_add(words, "natural alignment %" PRIu32 " bits%s", values[LAYOUT_ABI],
                   values[LAYOUT_ABI] ? "" : ": unspecified");
        break;
    case LAYOUT_FUNCTION_POINTER:
        strbuf_add(words, "aligned to %" PRIu32 " bits, %s the function's alignment",
                   values[LAYOUT_ABI],
                   typed_peek(component->text, 1) == 'i' ? "whatever" : "and to");
        break;
    case LAYOUT_MANGLING:
        strbuf_add(words, "%s", layout_mangling(typed_peek(component->text, 2)));
        break;
    case LAYOUT_OBSOLETE:
        strbuf_add(words, "ignored by LLVM");
        break;
    case LAYOUT_UNKNOWN:
        strbuf_add(words, "an unknown component, rejected by LLVM");
        break;
    default:
        strbuf_add(words, "in address space %" PRIu32, values[LAYOUT_SPACE]);
    }
    bool adds_up = component->kind == LAYOUT_NATIVE || component->kind == LAYOUT_NON_INTEGRAL ||
                   component->kind >= LAYOUT_OBSOLETE;
    if (!adds_up && layout_find(layout, component->kind, layout_subject(component)) != component)
        strbuf_add(words, "; a later component overrides it");
}

static const char *quoted(packed_value *value, typed text)
{
    span bytes = typed_bytes(typed_first(text, 64));
    return value_text(value, "\"%.*s%s\"", (int)bytes.size, bytes.data,
                      bytes.size < typed_length(text) ? "…" : "");
}

static uint32_t bits_in(typed text)
{
    return (uint32_t)typed_length(text) * 8;
}

static void add_number(packed_value *value, const layout_component *component,
                       const layout_number *number, uint32_t position)
{
    bool listed = component->kind == LAYOUT_NATIVE || component->kind == LAYOUT_NON_INTEGRAL;
    value_field field = {.name = listed ? NULL : roles[number->role].name,
                         .label = roles[number->role].label,
                         .group = kinds[component->kind].group,
                         .number = position};
    if (component->kind == LAYOUT_STACK)
        field.name = field.label = "alignment";
    field.summary = value_text(value, "%" PRIu32 "%s", number->value,
                               number->role == LAYOUT_SPACE ? "" : " bits");
    field.explanation = value_text(value, "%s: %s → %s %s. %s", kinds[component->kind].label,
                                   quoted(value, number->text), field.label, field.summary,
                                   roles[number->role].lesson);
    value_leaf(value, bits_in(number->text), field);
}

static void add_component(packed_value *value, const data_layout *layout, uint32_t index)
{
    const layout_component *component = &layout->components.items[index];
    smv_description room;
    strbuf words = STRBUF(room.summary);
    summarise(&words, layout, component);
    value_field field = {.label = kinds[component->kind].label,
                         .group = kinds[component->kind].group,
                         .summary = value_text(value, "%s", room.summary),
                         .number = index};
    field.explanation =
        value_text(value, "%s: %s → %s. %s", field.label, quoted(value, component->text),
                   field.summary, kinds[component->kind].lesson);
    value_branch(value, field);
    field.name = "kind";
    if (component->number_count)
        field.summary = field.label;
    field.label = quoted(value, component->letters);
    value_leaf(value, bits_in(component->letters), field);
    for (uint32_t i = 0; i < component->number_count; i++)
        add_number(value, component, &layout->numbers.items[component->first_number + i], i);
    if (index + 1 < layout->components.count)
        value_leaf(value, 8,
                   (value_field){"separator", "\"-\"", SMV_GROUP_PADDING, "separator",
                                 "separator: \"-\" ends a component", index});
    value_end_branch(value);
}

static smv_status open_layout(format_unit *unit, span input, const smv_options *options,
                              smv_error *error)
{
    (void)options;
    packed_value *value = value_begin(unit, sizeof *value);
    if (!value)
        return error_no_memory(error);
    data_layout layout = {0};
    smv_status status = layout_parse(input, &layout, error);
    if (status == SMV_OK) {
        span text = typed_bytes(layout.text);
        value_append(value, text);
        value->name = text.size ? value_text(value, "%.*s", (int)text.size, text.data) : "\"\"";
        for (uint32_t i = 0; i < layout.components.count; i++)
            add_component(value, &layout, i);
        layout_add_properties(value, &layout);
        status = value_finish(unit, error);
    }
    layout_free(&layout);
    return status;
}

const format layout_format = VALUE_FORMAT("layout", "LLVM data layout", open_layout);
