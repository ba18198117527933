#include "values/layout_properties.h"

#include <inttypes.h>

typedef struct {
    packed_value *value;
    value_field heading;
    uint32_t count;
} remarks;

static remarks begin(packed_value *value, const char *key, const char *label, const char *why)
{
    value_find_list(value, key, label);
    return (remarks){value, {key, label, SMV_GROUP_PADDING, "", why, 0}, 0};
}

static void remark(remarks *list, const char *subject, const char *text)
{
    packed_value *value = list->value;
    if (!list->count)
        value_branch(value, list->heading);
    value_find_item(value, value_text(value, "%s: %s", subject, text));
    value_branch(value,
                 (value_field){NULL, subject, SMV_GROUP_PADDING, text,
                               value_text(value, "%s, %s: %s", list->heading.label, subject, text),
                               list->count++});
    value_end_branch(value);
}

static void end(const remarks *list)
{
    if (list->count)
        value_end_branch(list->value);
}

static const char *spelling(packed_value *value, const layout_component *component)
{
    span text = typed_bytes(typed_first(component->text, 40));
    return value_text(value, "%.*s", (int)text.size, text.data);
}

static void add_defaults(packed_value *value, const data_layout *layout)
{
    static const struct {
        layout_kind kind;
        uint32_t subject;
        const char *spelling;
        const char *meaning;
    } defaults[] = {
        {LAYOUT_BYTE_ORDER, 0, "e", "little-endian"},
        {LAYOUT_POINTER, 0, "p:64:64:64", "64-bit pointers, aligned to 64 bits"},
        {LAYOUT_INTEGER, 1, "i1:8:8", "i1 is aligned to 8 bits"},
        {LAYOUT_INTEGER, 8, "i8:8:8", "i8 is aligned to 8 bits"},
        {LAYOUT_INTEGER, 16, "i16:16:16", "i16 is aligned to 16 bits"},
        {LAYOUT_INTEGER, 32, "i32:32:32", "i32 is aligned to 32 bits"},
        {LAYOUT_INTEGER, 64, "i64:32:64", "i64 is aligned to 32 bits, preferably 64"},
        {LAYOUT_FLOAT, 16, "f16:16:16", "f16 is aligned to 16 bits"},
        {LAYOUT_FLOAT, 32, "f32:32:32", "f32 is aligned to 32 bits"},
        {LAYOUT_FLOAT, 64, "f64:64:64", "f64 is aligned to 64 bits"},
        {LAYOUT_FLOAT, 128, "f128:128:128", "f128 is aligned to 128 bits"},
        {LAYOUT_VECTOR, 64, "v64:64:64", "64-bit vectors are aligned to 64 bits"},
        {LAYOUT_VECTOR, 128, "v128:128:128", "128-bit vectors are aligned to 128 bits"},
        {LAYOUT_AGGREGATE, 0, "a:0:64",
         "aggregates are aligned as their members, preferably to 64 bits"},
        {LAYOUT_STACK, 0, "S0", "the stack's alignment is unspecified"},
    };
    remarks list = begin(value, "defaults", "LLVM's defaults",
                         "What LLVM assumes where the string is silent; these have no bits");
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        if (!layout_find(layout, defaults[i].kind, defaults[i].subject))
            remark(&list, defaults[i].spelling,
                   value_text(value, "%s (default)", defaults[i].meaning));
    end(&list);
}

static void add_rejections(packed_value *value, const data_layout *layout)
{
    remarks list = begin(value, "rejected_by_llvm", "rejected by LLVM",
                         "LLVM refuses the whole string because of these");
    for (uint32_t i = 0; i < layout->components.count; i++) {
        const layout_component *component = &layout->components.items[i];
        if (component->kind == LAYOUT_UNKNOWN)
            remark(&list, spelling(value, component), "an unknown component");
        else if (layout_omits_abi(component))
            remark(&list, spelling(value, component), "the ABI alignment is missing");
    }
    end(&list);
}

static void add_graalvm(packed_value *value, const data_layout *layout)
{
    remarks list = begin(value, "graalvm", "GraalVM differs",
                         "Where GraalVM's parser reads this string otherwise than LLVM");
    if (!layout_find(layout, LAYOUT_BYTE_ORDER, 0))
        remark(&list, "byte order", "it assumes big-endian, as the string is silent");
    uint32_t widest = 0;
    for (uint32_t i = 0; i < layout->components.count; i++) {
        const layout_component *component = &layout->components.items[i];
        if (layout_omits_abi(component))
            remark(&list, spelling(value, component),
                   value_text(value, "it takes the ABI alignment from the size, %" PRIu32,
                              component->values[LAYOUT_SIZE]));
        if (component->kind != LAYOUT_INTEGER && component->kind != LAYOUT_NATIVE)
            continue;
        char names[160];
        strbuf added = STRBUF(names);
        for (uint32_t n = 0; n < component->number_count; n++) {
            const layout_number *number = &layout->numbers.items[component->first_number + n];
            if (number->role == LAYOUT_SIZE && number->value > widest)
                widest = number->value;
            if (component->kind == LAYOUT_NATIVE &&
                !layout_find(layout, LAYOUT_INTEGER, number->value))
                strbuf_add(&added, "%si%" PRIu32, added.length ? ", " : "", number->value);
        }
        if (added.length)
            remark(&list, spelling(value, component),
                   value_text(value, "it adds an integer for each native width: %s", names));
    }
    if (!layout_find(layout, LAYOUT_POINTER, 0) && widest != LAYOUT_DEFAULT_POINTER_BITS)
        remark(&list, "pointers",
               value_text(value, "it makes them as wide as the widest integer, %s",
                          widest ? value_text(value, "%" PRIu32 " bits", widest)
                                 : "and the string names none"));
    end(&list);
}

void layout_add_properties(packed_value *value, const data_layout *layout)
{
    const layout_component *order = layout_find(layout, LAYOUT_BYTE_ORDER, 0);
    value_find_text(value, "byte_order", order ? "byte order" : "byte order (default)",
                    order && typed_peek(order->text, 0) == 'E' ? "big" : "little");
    value_find_number(value, "pointer_bits",
                      layout_find(layout, LAYOUT_POINTER, 0) ? "pointer bits"
                                                             : "pointer bits (default)",
                      layout_pointer_bits(layout));
    add_rejections(value, layout);
    add_graalvm(value, layout);
    add_defaults(value, layout);
}
