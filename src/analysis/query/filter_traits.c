/* What follows has:, no:, is: and uses:. */
#include <stdio.h>

#include "analysis/query/filter_reader.h"
#include "base/array.h"

static const char *const trait_names[] = {"roots", "derived",    "stack-pointers", "stack-objects",
                                          "deopt", "values",     "live-outs",      "rows",
                                          "map",   "run-length", "damaged"};
_Static_assert(COUNT_OF(trait_names) == TRAIT_COUNT, "each role needs a name");

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* "derived pointers" and "stack pointers" are one trait each. */
static bool take_pointers(term_reader *r)
{
    const char *before = r->at;
    slice word = reader_take_word(r);
    if (!slice_is_empty(word) && strncmp("pointers", word.start, slice_length(word)) == 0)
        return true;
    r->at = before;
    return false;
}

static term_reading read_trait(term_reader *r, const filter_key *key, const char *value)
{
    bool stack = strcmp(value, "stack") == 0;
    if ((stack || strcmp(value, "derived") == 0) && key->first == 0 && take_pointers(r))
        value = trait_names[stack ? SMV_STACK_POINTER : SMV_DERIVED];
    if (strcmp(value, "safepoints") == 0)
        value = trait_names[TRAIT_ROWS];
    strbuf choices = STRBUF(r->hint);
    for (unsigned trait = key->first; trait < key->end; trait++) {
        if (strcmp(trait_names[trait], value) == 0) {
            r->term.value = trait;
            return READ_WHOLE;
        }
        if (begins(trait_names[trait], value) ||
            (trait == TRAIT_ROWS && begins("safepoints", value)))
            strbuf_add(&choices, "%s%s:%s", choices.length ? " " : "", key->name,
                       trait_names[trait]);
    }
    return choices.length ? READ_HALF : READ_WRONG;
}

static term_reading complete_register(term_reader *r, const char *value)
{
    const smv_part *part = smv_part_at(r->context->file, 0);
    strbuf choices = STRBUF(r->hint);
    const char *sign = strpbrk(value, "+-");
    bool lacks_digits = sign && (!sign[1] || strcmp(sign + 1, "0x") == 0);
    if (!*value || lacks_digits || (*value == '[' && !strchr(value, ']')))
        strbuf_add(&choices, "uses:REGISTER uses:[REGISTER-OFFSET]");
    /* Without a list of the format's own, offer the first DWARF numbers: the usual ones. */
    enum { USUAL_REGISTERS = 32 };
    uint32_t count = part->register_count ? part->register_count : USUAL_REGISTERS;
    for (uint32_t i = 0; *value && i < count; i++) {
        smv_register reg = part->register_count ? part->registers[i] : (smv_register)i;
        const char *name = smv_register_name(part->target.arch, reg);
        if (name && begins(name, value))
            strbuf_add(&choices, "%suses:%s", choices.length ? " " : "", name);
    }
    return choices.length ? READ_HALF : READ_WRONG;
}

static term_reading read_place(term_reader *r, const char *value)
{
    const smv_file *file = r->context->file;
    bool unclosed = strchr(value, '[') && !strchr(value, ']');
    bool known = false;
    r->place = (filter_place){0};
    for (uint32_t i = 0; !unclosed && i < smv_part_count(file); i++) {
        smv_arch arch = smv_part_at(file, i)->target.arch;
        if (!r->place.known[arch])
            known |= r->place.known[arch] = smv_location_parse(arch, value, &r->place.at[arch]);
    }
    r->term.value = r->terms->place_count;
    return known ? READ_WHOLE : complete_register(r, value);
}

term_reading reader_read_value(term_reader *r, const filter_key *key, slice value)
{
    char text[SMV_MAX_FILTER + 1];
    if (slice_length(value) > 1 && strchr("\"'", *value.start) && value.end[-1] == *value.start)
        value = (slice){value.start + 1, value.end - 1};
    snprintf(text, sizeof text, "%.*s", (int)slice_length(value), value.start);
    r->term.kind = key->kind;
    r->term.negated ^= key->negates;
    return key->kind == TERM_TRAIT ? read_trait(r, key, text) : read_place(r, text);
}

term_reading reader_refuse_value(term_reader *r)
{
    if (r->term.kind == TERM_USES)
        return reader_wrong(r, "not a register or slot of %s",
                            smv_arch_title(smv_part_at(r->context->file, 0)->target.arch));
    return reader_wrong(r,
                        "has: and no: take roots, derived, stack-pointers, stack-objects, deopt, "
                        "values, live-outs, rows or map; is: takes run-length or damaged");
}
