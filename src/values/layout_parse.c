#include "values/layout_parse.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "smview/explain.h"

enum { LARGEST_NUMBER = (1 << 24) - 1, LARGEST_ALIGNMENT = 8 << 15, WIDEST_SLOT = 128 };

/* Roles are spelt by their first letters, with z for a size. */
static const char role_letters[LAYOUT_ROLES + 1] = "szapi";

static const struct grammar {
    const char *letters;
    const char *attached; /* the role of the number that follows them directly */
    const char *after;    /* those after colons */
    layout_kind kind;
    bool optional; /* the attached number is 0 if left out */
    bool list;     /* the last role repeats */
} grammars[] = {
    {"e", "", "", .kind = LAYOUT_BYTE_ORDER},
    {"E", "", "", .kind = LAYOUT_BYTE_ORDER},
    {"p", "s", "zapi", LAYOUT_POINTER, .optional = true},
    {"i", "z", "ap", .kind = LAYOUT_INTEGER},
    {"f", "z", "ap", .kind = LAYOUT_FLOAT},
    {"v", "z", "ap", .kind = LAYOUT_VECTOR},
    {"a", "z", "ap", LAYOUT_AGGREGATE, .optional = true},
    {"s", "z", "ap", LAYOUT_OBSOLETE, .optional = true},
    {"n", "z", "z", LAYOUT_NATIVE, .list = true},
    {"ni", "", "s", LAYOUT_NON_INTEGRAL, .list = true},
    {"S", "a", "", .kind = LAYOUT_STACK},
    {"Fi", "a", "", .kind = LAYOUT_FUNCTION_POINTER},
    {"Fn", "a", "", .kind = LAYOUT_FUNCTION_POINTER},
    {"P", "s", "", .kind = LAYOUT_PROGRAM_SPACE},
    {"A", "s", "", .kind = LAYOUT_ALLOCA_SPACE},
    {"G", "s", "", .kind = LAYOUT_GLOBAL_SPACE},
};

const char *layout_mangling(uint8_t letter)
{
    static const struct {
        uint8_t letter;
        const char *style;
    } styles[] = {
        {'e', "ELF: private symbols begin with .L"},
        {'l', "GOFF: private symbols begin with @"},
        {'m', "MIPS: private symbols begin with $"},
        {'o', "Mach-O: private symbols begin with L, and others with _"},
        {'x', "Windows x86 COFF: C symbols begin with _, and calling conventions decorate them"},
        {'w', "Windows COFF: C symbols get no prefix"},
        {'a', "XCOFF: private symbols begin with L.."},
    };
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        if (styles[i].letter == letter)
            return styles[i].style;
    return NULL;
}

static bool is_type(layout_kind kind)
{
    return kind >= LAYOUT_POINTER && kind <= LAYOUT_AGGREGATE;
}

bool layout_omits_abi(const layout_component *component)
{
    return is_type(component->kind) && !component->given[LAYOUT_ABI];
}

/* Why `value` cannot have that role there, or NULL. */
static const char *objection(const layout_component *component, layout_role role, uint64_t value)
{
    layout_kind kind = component->kind;
    bool alignment = role == LAYOUT_ABI || role == LAYOUT_PREFERRED;
    if (value > (alignment ? LARGEST_ALIGNMENT : LARGEST_NUMBER))
        return alignment ? "an alignment is at most 262144 bits" : "it does not fit in 24 bits";
    if (kind == LAYOUT_OBSOLETE)
        return NULL;
    if (role == LAYOUT_SPACE)
        return kind == LAYOUT_NON_INTEGRAL && !value ? "address space 0 is always integral" : NULL;
    if (kind == LAYOUT_AGGREGATE && role == LAYOUT_SIZE)
        return value ? "aggregates have no size" : NULL;
    if (!alignment)
        return value ? NULL : "a size cannot be 0";
    if (value % 8 || value & (value - 1))
        return "an alignment is in bits: 8 times a power of two";
    /* LLVM reads an alignment of 0 as one byte. */
    if (role == LAYOUT_PREFERRED && (value ? value : 8) < component->values[LAYOUT_ABI])
        return "the preferred alignment is less than the ABI alignment";
    bool needed =
        kind == LAYOUT_POINTER || (role == LAYOUT_ABI && is_type(kind) && kind != LAYOUT_AGGREGATE);
    return needed && !value ? "this alignment cannot be 0" : NULL;
}

static smv_status read_number(data_layout *layout, layout_component *component, typed *rest,
                              char role_letter, smv_error *error)
{
    layout_number number = {*rest, (layout_role)(strchr(role_letters, role_letter) - role_letters),
                            0};

    typed_skip(rest, ":");
    typed digits = typed_take_until(rest, ":");
    number.text.end = rest->at;
    typed stray = digits;
    typed_take_while(&stray, "0123456789");
    uint64_t value;
    if (typed_length(stray))
        return typed_fault(error, typed_first(stray, 1), "not a decimal digit");
    if (typed_digits(digits, 10, &value, error) != SMV_OK)
        return SMV_INVALID;
    const char *why = objection(component, number.role, value);
    if (why)
        return typed_fault(error, digits, "%s", why);
    component->values[number.role] = number.value = (uint32_t)value;
    component->given[number.role] = true;
    component->number_count++;
    return ARRAY_PUSH(&layout->numbers, number) ? SMV_OK : error_no_memory(error);
}

static smv_status read_numbers(data_layout *layout, layout_component *component,
                               const struct grammar *grammar, typed rest, smv_error *error)
{
    bool attached = typed_length(rest) && !typed_begins(rest, ":");
    smv_status status = SMV_OK;
    if (attached && *grammar->attached)
        status = read_number(layout, component, &rest, *grammar->attached, error);
    else if (*grammar->attached && !grammar->optional)
        status = typed_fault(error, typed_first(rest, 1), "expected a number after '%s'",
                             grammar->letters);
    for (const char *role = grammar->after; status == SMV_OK && typed_length(rest);
         role += !grammar->list) {
        if (!*role || !typed_begins(rest, ":"))
            return typed_fault(error, rest, "%s",
                               *role ? "expected ':'" : "more than this component takes");
        status = read_number(layout, component, &rest, *role, error);
    }
    if (status != SMV_OK)
        return status;
    if (component->kind == LAYOUT_POINTER && !component->given[LAYOUT_SIZE])
        return typed_fault(error, rest, "expected ':' and the size of a pointer");
    if (component->kind == LAYOUT_NON_INTEGRAL && !component->number_count)
        return typed_fault(error, rest, "expected ':' and an address space");
    uint32_t *values = component->values;
    if (layout_omits_abi(component))
        values[LAYOUT_ABI] = values[LAYOUT_SIZE];
    if (!component->given[LAYOUT_PREFERRED])
        values[LAYOUT_PREFERRED] = values[LAYOUT_ABI];
    if (!component->given[LAYOUT_INDEX])
        values[LAYOUT_INDEX] = values[LAYOUT_SIZE];
    return SMV_OK;
}

static smv_status read_component(data_layout *layout, layout_component *component, smv_error *error)
{
    typed rest = component->text;
    typed letters = typed_take_until(&rest, "0123456789:");
    span spelling = typed_bytes(letters);
    component->letters = component->text;
    for (const struct grammar *each = grammars; each < grammars + COUNT_OF(grammars); each++) {
        if (spelling.size == strlen(each->letters) &&
            span_matches(spelling, 0, each->letters, spelling.size)) {
            component->kind = each->kind;
            component->letters = letters;
            return read_numbers(layout, component, each, rest, error);
        }
    }
    uint8_t first = typed_peek(letters, 0);
    if (first == 'm' && spelling.size == 1) {
        component->kind = LAYOUT_MANGLING;
        if (!typed_skip(&rest, ":") || typed_length(rest) != 1 ||
            !layout_mangling(typed_peek(rest, 0)))
            return typed_fault(error, rest, "expected m: and one of e, l, m, o, x, w and a");
        return SMV_OK;
    }
    if (first == 'F')
        return typed_fault(error, letters, "expected Fi or Fn");
    /* LLVM takes these letters for the start of a component that it knows. */
    if (first && strchr("eEpifvanmSPAG", first) && spelling.size > 1)
        return typed_fault(error, ((typed){rest.whole, letters.at + 1, letters.end}),
                           "cannot follow '%c'", first);
    if ((first | 0x20) < 'a' || (first | 0x20) > 'z')
        return typed_fault(error, typed_first(component->text, 1),
                           "a component begins with a letter");
    component->kind = LAYOUT_UNKNOWN;
    return SMV_OK;
}

static smv_status unwrap(span input, typed *text, smv_error *error)
{
    *text = typed_over(input);
    size_t keyword = typed_find(*text, "datalayout");
    if (keyword < typed_length(*text)) {
        text->at += keyword;
        typed_take_until(text, "\"\n");
        if (!typed_begins(*text, "\""))
            return typed_fault(error, typed_first(*text, 0), "expected the layout in quotes");
    }
    const char quote[] = {(char)typed_peek(*text, 0), '\0'};
    if (*quote == '"' || *quote == '\'') {
        typed rest = *text;
        rest.at++;
        typed inside = typed_take_until(&rest, quote);
        if (!typed_length(rest))
            return typed_fault(error, typed_first(*text, 1), "this quote is not closed");
        *text = inside;
    }
    if (typed_length(*text) > LAYOUT_LONGEST)
        return error_set(error, SMV_TOO_LARGE, "longer than the limit of %d characters",
                         LAYOUT_LONGEST);
    for (typed rest = *text; rest.at < rest.end; rest.at++)
        if (typed_peek(rest, 0) <= ' ' || typed_peek(rest, 0) > '~')
            return typed_fault(error, typed_first(rest, 1),
                               "a layout has no spaces, and only ASCII");
    return SMV_OK;
}

smv_status layout_parse(span input, data_layout *layout, smv_error *error)
{
    smv_status status = unwrap(input, &layout->text, error);
    typed rest = layout->text;
    for (bool more = typed_length(rest); status == SMV_OK && more; more = typed_skip(&rest, "-")) {
        layout_component component = {.text = typed_take_until(&rest, "-"),
                                      .first_number = layout->numbers.count};
        if (!typed_length(component.text))
            return typed_fault(error, typed_first(rest, 1), "expected a component %s",
                               typed_length(rest) ? "before it" : "after the last '-'");
        status = read_component(layout, &component, error);
        if (status == SMV_INVALID && *error->path) {
            span quoted = typed_bytes(typed_first(component.text, 40));
            error_prefix(error, "malformed component '%.*s'", (int)quoted.size, quoted.data);
        } else if (status == SMV_OK && !ARRAY_PUSH(&layout->components, component)) {
            status = error_no_memory(error);
        }
    }
    return status;
}

void layout_free(data_layout *layout)
{
    free(layout->components.items);
    free(layout->numbers.items);
}

uint32_t layout_subject(const layout_component *component)
{
    if (component->kind == LAYOUT_POINTER)
        return component->values[LAYOUT_SPACE];
    return is_type(component->kind) ? component->values[LAYOUT_SIZE] : 0;
}

const layout_component *layout_find(const data_layout *layout, layout_kind kind, uint32_t subject)
{
    for (uint32_t i = layout->components.count; i--;) {
        const layout_component *component = &layout->components.items[i];
        if (component->kind == kind && layout_subject(component) == subject)
            return component;
    }
    return NULL;
}

uint32_t layout_pointer_bits(const data_layout *layout)
{
    const layout_component *pointer = layout_find(layout, LAYOUT_POINTER, 0);
    return pointer ? pointer->values[LAYOUT_SIZE] : LAYOUT_DEFAULT_POINTER_BITS;
}

smv_status smv_layout_slot_size(const char *text, unsigned *size, smv_error *error)
{
    data_layout layout = {0};
    smv_status status = layout_parse((span){(const uint8_t *)text, strlen(text)}, &layout, error);
    uint32_t bits = layout_pointer_bits(&layout);
    layout_free(&layout);
    *size = bits / 8;
    if (status == SMV_OK && (bits % 8 || bits > WIDEST_SLOT))
        return error_set(error, SMV_INVALID,
                         "its pointers have %" PRIu32 " bits, and a slot is 1 to %d whole bytes",
                         bits, WIDEST_SLOT / 8);
    return status;
}
