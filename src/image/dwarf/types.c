/* Sizes of types, and the path to the member at an offset. */
#include "image/dwarf/types.h"

#include <dwarf.h>
#include <inttypes.h>

#include "image/dwarf/entries.h"

static bool afford(type_reader *r)
{
    return ++*r->effort <= IMAGE_MOST_EFFORT;
}

static bool number_of(Dwarf_Die *entry, unsigned name, Dwarf_Word *value)
{
    Dwarf_Attribute attribute;
    return dwarf_attr(entry, name, &attribute) && dwarf_formudata(&attribute, value) == 0;
}

bool type_of(type_reader *r, Dwarf_Die *entry, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    if (!afford(r) || !dwarf_attr_integrate(entry, DW_AT_type, &attribute))
        return false;
    Dwarf_Die next;
    bool found = dwarf_formref_die(&attribute, &next) && entry_is_sound(&next);
    /* A type of a unit of its own is declared where it is used. */
    if (found && dwarf_attr(&next, DW_AT_signature, &attribute))
        found = dwarf_formref_die(&attribute, &next) && entry_is_sound(&next);
    if (found)
        *type = next;
    /* In an object such units have sections of their own, which are not read. */
    r->damaged |= !found && dwarf_whatform(&attribute) != DW_FORM_ref_sig8;
    return found;
}

bool type_is_qualifier(int tag)
{
    return tag == DW_TAG_const_type || tag == DW_TAG_volatile_type || tag == DW_TAG_restrict_type ||
           tag == DW_TAG_atomic_type || tag == DW_TAG_immutable_type;
}

/* Goes through other names and qualifiers, and returns the tag; 0 if there is no type. */
static int peel(type_reader *r, Dwarf_Die *type)
{
    for (unsigned depth = 0; depth < MOST_TYPE_DEPTH; depth++) {
        int tag = dwarf_tag(type);
        if (tag == DW_TAG_class_type && r->traits->references)
            return DW_TAG_reference_type;
        if (tag != DW_TAG_typedef && !type_is_qualifier(tag))
            return tag;
        if (!type_of(r, type, type))
            return 0;
    }
    r->damaged = true;
    return 0;
}

unsigned type_dimensions(type_reader *r, Dwarf_Die *array, uint64_t lengths[MOST_DIMENSIONS])
{
    unsigned count = 0;
    for (entry_walk walk = {.entry = *array}; entry_walk_next(&walk);) {
        Dwarf_Die range = walk.entry;
        if (count == MOST_DIMENSIONS || !afford(r) || walk.depth > 1)
            return 0;
        Dwarf_Word length = 0, lower = 0;
        if (!number_of(&range, DW_AT_count, &length) &&
            number_of(&range, DW_AT_upper_bound, &length))
            length++;
        /* Where indexes do not start at 0, neither does the source's way to write one. */
        number_of(&range, DW_AT_lower_bound, &lower);
        lengths[count++] = lower == 0 && length <= UINT32_MAX ? length : 0;
    }
    return count;
}

uint64_t type_size(type_reader *r, Dwarf_Die type)
{
    uint64_t count = 1, lengths[MOST_DIMENSIONS];
    for (unsigned depth = 0; depth < MOST_TYPE_DEPTH; depth++) {
        int tag = peel(r, &type);
        Dwarf_Word size = r->word;
        if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
            tag == DW_TAG_rvalue_reference_type ||
            (tag && number_of(&type, DW_AT_byte_size, &size)))
            return size <= UINT32_MAX ? count * size : 0;
        unsigned dimensions = tag == DW_TAG_array_type ? type_dimensions(r, &type, lengths) : 0;
        for (unsigned i = 0; i < dimensions; i++)
            count = count * lengths[i] <= UINT32_MAX ? count * lengths[i] : 0;
        if (!dimensions || !type_of(r, &type, &type))
            return 0;
    }
    r->damaged = true;
    return 0;
}

/* A type, and an offset in a value of it. */
typedef struct {
    Dwarf_Die type;
    uint64_t offset;
} type_place;

static image_part enter_element(type_reader *r, type_place *at, strbuf *name)
{
    uint64_t lengths[MOST_DIMENSIONS], indexes[MOST_DIMENSIONS];
    unsigned dimensions = type_dimensions(r, &at->type, lengths);
    uint64_t size = dimensions && type_of(r, &at->type, &at->type) ? type_size(r, at->type) : 0;
    if (!size)
        return PART_UNCLEAR;
    uint64_t element = at->offset / size;
    at->offset %= size;
    for (unsigned i = dimensions; i--; element /= lengths[i]) {
        if (!lengths[i])
            return PART_UNCLEAR;
        indexes[i] = element % lengths[i];
    }
    for (unsigned i = 0; i < dimensions; i++)
        strbuf_add(name, "[%" PRIu64 "]", indexes[i]);
    return element ? PART_UNCLEAR : PART_NAMED;
}

/* Members that overlap are alternatives, and nothing here tells which one is in use. */
static image_part enter_member(type_reader *r, type_place *at, strbuf *name)
{
    Dwarf_Die type;
    type_place inner;
    const char *label = NULL;
    bool found = false;
    entry_walk walk = {.entry = at->type};
    while (entry_walk_next(&walk)) {
        Dwarf_Die member = walk.entry;
        int tag = walk.depth == 1 ? dwarf_tag(&member) : 0;
        Dwarf_Word start;
        if (!afford(r) || tag == DW_TAG_variant_part)
            return PART_UNCLEAR;
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            !number_of(&member, DW_AT_data_member_location, &start) || start > at->offset)
            continue;
        if (!type_of(r, &member, &type))
            return PART_UNCLEAR;
        if (at->offset - start >= type_size(r, type))
            continue;
        if (found && tag == DW_TAG_member && label)
            return PART_UNCLEAR;
        found = true;
        inner = (type_place){type, at->offset - start};
        label = tag == DW_TAG_member ? dwarf_diename(&member) : NULL;
    }
    r->damaged |= walk.damaged;
    if (!found)
        return r->traits->references ? PART_PADDING : PART_UNCLEAR;
    if (label)
        strbuf_add(name, ".%.*s", (int)name->capacity, label);
    *at = inner;
    return PART_NAMED;
}

/* Narrows `at` until it is exactly `size` bytes. */
static image_part find_part(type_reader *r, type_place *at, uint64_t size, strbuf *name)
{
    for (unsigned depth = 0; depth < MOST_TYPE_DEPTH; depth++) {
        if (at->offset == 0 && type_size(r, at->type) == size)
            return PART_NAMED;
        int tag = peel(r, &at->type);
        image_part step = tag == DW_TAG_array_type ? enter_element(r, at, name)
                          : tag == DW_TAG_structure_type || tag == DW_TAG_class_type
                              ? enter_member(r, at, name)
                              : PART_UNCLEAR;
        if (step != PART_NAMED)
            return step;
    }
    r->damaged = true;
    return PART_UNCLEAR;
}

static image_part name_part(type_reader *r, Dwarf_Die *type, const char *label,
                            image_part_query query, strbuf *name, strbuf *words)
{
    bool address = query.address || (query.indirect && !r->traits->references);
    bool whole = query.start == 0 && (query.address || query.indirect);
    strbuf_add(name, "%s%.*s", address ? "&" : "", (int)name->capacity, label);
    if (!type)
        return query.start == 0 ? PART_NAMED : PART_UNCLEAR;
    type_place at = {*type, query.start};
    image_part part = whole ? PART_NAMED : find_part(r, &at, query.size, name);
    if (part == PART_NAMED)
        type_name(r, at.type, address, words);
    return r->damaged ? PART_UNCLEAR : part;
}

image_part image_name_part(image *binary, image_variables *found, uint32_t variable,
                           image_part_query query, strbuf *name, strbuf *type)
{
    const image_variable *wanted = &found->variables.items[variable];
    dwarf_functions *index = functions_enter(binary);
    image_part part = PART_UNCLEAR;
    if (index && wanted->name) {
        type_reader r = type_reader_for(index, wanted->unit, found);
        Dwarf_Die entry;
        Dwarf_Die *known =
            wanted->type ? dwarf_die_addr_die(index->dwarf, wanted->type, &entry) : NULL;
        part = name_part(&r, known, wanted->name, query, name, type);
        found->types_damaged |= r.damaged;
    }
    functions_leave(binary);
    return part;
}
