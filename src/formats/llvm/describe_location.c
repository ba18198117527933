/* Locations and live-outs in words, from their own numbers. */
#include <inttypes.h>

#include "formats/llvm/describe.h"
#include "formats/llvm/uses.h"

static const char *register_name(const llvm_describer *t, uint16_t reg)
{
    const char *name =
        reg < LLVM_REGISTER_LIMIT ? smv_register_name(t->map->unit->part.target.arch, reg) : NULL;
    return name ? name : "(no such register)";
}

static bool is_sound(const llvm_describer *t, llvm_location location)
{
    if (location.kind == LLVM_CONSTANT_INDEX)
        return (uint32_t)location.offset < t->map->table->constant_count;
    return location.kind >= LLVM_REGISTER && location.kind <= LLVM_CONSTANT;
}

static void add_place(const llvm_describer *t, strbuf *words, llvm_location location)
{
    char text[SMV_LOCATION_TEXT];
    smv_use use;
    llvm_place_use(t->map, location, &use);
    if (!is_sound(t, location))
        strbuf_add(words, "(damaged)");
    else if (use.at.place == SMV_IS_CONSTANT)
        strbuf_add(words, "#%" PRId64, use.constant);
    else
        strbuf_add(words, "%s", smv_location_text(t->map->unit->part.target.arch, use.at, text));
}

static bool is_undefined(const llvm_describer *t, llvm_location location)
{
    smv_use use;
    llvm_place_use(t->map, location, &use);
    return is_sound(t, location) && llvm_is_undefined(&use);
}

/* As a reference, the mark cannot be a number that was meant. */
static void add_reference(const llvm_describer *t, strbuf *words, llvm_location location)
{
    if (is_undefined(t, location))
        strbuf_put(words, "undef");
    else
        add_place(t, words, location);
}

static void tell_leading(llvm_describer *t, uint32_t index, int32_t value)
{
    static const char *const flags[] = {"none", "GC transition", "deopt values are live-in",
                                        "GC transition, deopt values are live-in"};
    static const char *const conventions[] = {
        [0] = "C",     [8] = "fast",    [9] = "cold",           [10] = "GHC",
        [11] = "HiPE", [13] = "anyreg", [14] = "preserve_most", [15] = "preserve_all",
        [16] = "Swift"};
    uint32_t number = (uint32_t)value;
    if (index == LLVM_CONVENTION) {
        strbuf_add(&t->summary, " calling convention");
        if (number < COUNT_OF(conventions) && conventions[number])
            strbuf_add(&t->summary, ": %s", conventions[number]);
        strbuf_add(&t->why, "A statepoint's first location is the call's calling convention.");
    } else if (index == LLVM_FLAGS) {
        strbuf_add(&t->summary, " flags: %s", number < COUNT_OF(flags) ? flags[number] : "unknown");
        strbuf_add(&t->why, "A statepoint's second location holds its flags: 1 for a transition to "
                            "code without GC, 2 if deopt values need not outlive the call.");
    } else {
        strbuf_add(&t->summary, " deopt count");
        strbuf_add(&t->why,
                   "A statepoint's third location counts the deopt values after it, so the base "
                   "and derived pairs start at location 3+%" PRIu32 " = %" PRIu32 ".",
                   number, number + LLVM_FIRST_DEOPT);
    }
}

static void tell_derived(llvm_describer *t, llvm_location own, llvm_location base)
{
    if (llvm_same_place(own, base)) {
        strbuf_add(&t->summary, " same as its base");
        strbuf_add(&t->why, "Second of a pair, and equal to the first: the pointer is the object's "
                            "own, so the pair is just one root.");
        return;
    }
    strbuf_add(&t->summary, " derived from ");
    add_reference(t, &t->summary, base);
    strbuf_add(&t->why, "Second of a pair: it must move by as much as its base ");
    add_reference(t, &t->why, base);
    strbuf_add(&t->why, " does.");
}

static void tell_purpose(llvm_describer *t, const llvm_record *record, uint32_t index)
{
    llvm_reading reading = llvm_read_as(record, t->map->unit->options.records);
    llvm_location location = llvm_location_at(record, index);
    switch (llvm_purpose_of(record, reading, index)) {
    case LLVM_PLAIN:
        strbuf_add(&t->why, "Only the runtime that asked for this value knows what it is for.");
        break;
    case LLVM_LEADING:
        tell_leading(t, index, location.offset);
        break;
    case LLVM_DEOPT:
        strbuf_add(&t->summary, " deopt value");
        strbuf_add(&t->why, "Deopt value %" PRIu32 " of %" PRIu32 ": state for leaving this code.",
                   index - LLVM_FIRST_DEOPT + 1, reading.first_pair - LLVM_FIRST_DEOPT);
        break;
    case LLVM_BASE:
        strbuf_add(&t->summary, " base");
        strbuf_add(&t->why, "First of a pair: %s",
                   llvm_has_register(location) ? "the start of an object, so a root."
                                               : "a constant base, which never moves.");
        if (llvm_lanes(location) > 1)
            strbuf_add(&t->why, " It is a vector of %u/8 = %" PRIu32 " references.", location.size,
                       llvm_lanes(location));
        break;
    case LLVM_DERIVED:
        tell_derived(t, location, llvm_location_at(record, index - 1));
        break;
    case LLVM_ALLOCA:
        strbuf_add(&t->summary, " alloca");
        strbuf_add(&t->why, "An alloca that was passed to the statepoint: it has no partner, and "
                            "the collector updates what it holds.");
        break;
    }
}

static void tell_kind(llvm_describer *t, uint8_t kind)
{
    static const char *const kinds[][2] = {
        {"unknown", "the kinds go from 1 to 5"},
        {"Register", "the value is in the register"},
        {"Direct", "the value is the address register+offset itself"},
        {"Indirect", "the value is in memory at register+offset"},
        {"Constant", "the offset field is the value"},
        {"ConstantIndex", "the offset field is an index into the constant pool"},
    };
    const char *const *words = kinds[kind < COUNT_OF(kinds) ? kind : 0];
    if (t->field->leaf)
        strbuf_add(&t->summary, "%u → %s", kind, words[0]);
    strbuf_add(&t->why, " → %s: %s", words[0], words[1]);
}

static void tell_offset(llvm_describer *t, llvm_location location)
{
    strbuf_add(&t->summary, "%" PRId32, location.offset);
    if (location.kind == LLVM_REGISTER) {
        strbuf_add(&t->why, " → %s",
                   location.offset ? "the value is in a part of the register, this many bits up"
                                   : "the value starts at the register's lowest bit");
        return;
    }
    if (location.kind == LLVM_CONSTANT_INDEX)
        strbuf_add(&t->why, " → constant %" PRIu32 " of the %" PRIu32 " in the pool → ",
                   (uint32_t)location.offset, t->map->table->constant_count);
    else if (llvm_has_register(location))
        strbuf_add(&t->why, " → signed, %" PRId32 " bytes from %s → ", location.offset,
                   register_name(t, location.reg));
    else
        strbuf_add(&t->why, " → the value itself, sign-extended from 32 bits → ");
    add_place(t, &t->why, location);
    strbuf_add(&t->summary, " → ");
    add_place(t, &t->summary, location);
}

static void tell_register(llvm_describer *t)
{
    const char *name = register_name(t, (uint16_t)t->field->value);
    strbuf_add(&t->summary, "%" PRIu64 " → %s", t->field->value, name);
    strbuf_add(&t->why, " → the DWARF number of %s on %s", name,
               smv_arch_title(t->map->unit->part.target.arch));
}

static void tell_size(llvm_describer *t)
{
    uint64_t size = t->field->value;
    strbuf_add(&t->summary, "%" PRIu64 " byte%s", size, plural(size));
    strbuf_add(&t->why, " → the value takes %" PRIu64 " byte%s", size, plural(size));
}

void llvm_tell_location(llvm_describer *t)
{
    const smv_field *field = t->field;
    llvm_record record;
    llvm_record_at(llvm_bytes_of(t, llvm_location_start(field->number) + llvm_field_start(field)),
                   &record);
    llvm_location location = llvm_location_at(&record, field->number);
    if (field->kind == LF_LOCATION) {
        llvm_purpose purpose = llvm_purpose_of(
            &record, llvm_read_as(&record, t->map->unit->options.records), field->number);
        if (purpose == LLVM_BASE || purpose == LLVM_DERIVED)
            add_reference(t, &t->summary, location);
        else
            add_place(t, &t->summary, location);
        strbuf_add(&t->why, ", kind %u", location.kind);
        tell_kind(t, location.kind);
        strbuf_add(&t->why, " → %s. ", t->summary.text);
        tell_purpose(t, &record, field->number);
        if (is_undefined(t, location))
            strbuf_add(&t->why, " LLVM writes 0xfefefefe for a value that is undef or poison.");
    } else if (field->kind == LF_KIND) {
        tell_kind(t, location.kind);
    } else if (field->kind == LF_SIZE) {
        tell_size(t);
    } else if (field->kind == LF_OFFSET) {
        tell_offset(t, location);
    } else if (llvm_has_register(location)) {
        tell_register(t);
    } else {
        strbuf_add(&t->summary, "unused");
        strbuf_add(&t->why, " → unused, as a constant is in no register");
    }
}

void llvm_tell_live_out(llvm_describer *t)
{
    if (t->field->kind == LF_LIVE_REGISTER) {
        tell_register(t);
    } else if (t->field->kind == LF_LIVE_SIZE) {
        tell_size(t);
    } else {
        span bytes = llvm_bytes_of(t, 0);
        unsigned size = span_u8(bytes, 3);
        strbuf_add(&t->summary, "%s, %u byte%s", register_name(t, span_u16(bytes, 0)), size,
                   plural(size));
        strbuf_add(&t->why, " → %s: code that is patched in must keep it", t->summary.text);
    }
}
