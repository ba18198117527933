/* Register names by DWARF number, and locations as text. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arch/arch.h"
#include "base/digits.h"

const char *smv_register_name(smv_arch arch, smv_register reg)
{
    const architecture *table = arch_of(arch);
    if (reg < table->register_count)
        return table->register_names[reg];
    const register_alias *alias = table->aliases;
    while (alias->name && alias->reg != reg)
        alias++;
    return alias->name;
}

bool smv_register_parse(smv_arch arch, const char *name, smv_register *reg)
{
    const architecture *table = arch_of(arch);
    for (unsigned i = 0; i < table->register_count; i++) {
        if (table->register_names[i] && strcasecmp(table->register_names[i], name) == 0) {
            *reg = (smv_register)i;
            return true;
        }
    }
    for (const register_alias *alias = table->aliases; alias->name; alias++) {
        if (strcasecmp(alias->name, name) == 0) {
            *reg = alias->reg;
            return true;
        }
    }
    return false;
}

const char *smv_location_text(smv_arch arch, smv_location location, char text[SMV_LOCATION_TEXT])
{
    const char *name = smv_register_name(arch, location.reg);
    if (!name)
        name = "?";
    if (location.place == SMV_IN_REGISTER) {
        stpcpy(text, name);
    } else if (location.place == SMV_IS_CONSTANT) {
        digits_signed(stpcpy(text, "#"), location.offset);
    } else {
        char *end = location.place == SMV_IS_ADDRESS ? stpcpy(text, "&[") : stpcpy(text, "[");
        end = stpcpy(end, name);
        if (location.offset >= 0)
            *end++ = '+';
        stpcpy(digits_signed(end, location.offset), "]");
    }
    return text;
}

bool smv_location_parse(smv_arch arch, const char *text, smv_location *location)
{
    char bare[SMV_LOCATION_TEXT];
    size_t length = 0;
    bool bracketed = strchr(text, '[');
    for (; *text; text++) {
        if (strchr("[] ", *text))
            continue;
        if (length + 1 == sizeof bare)
            return false;
        bare[length++] = *text;
    }
    bare[length] = '\0';

    char *sign = bare + strcspn(bare, "+-");
    *location = (smv_location){.place = *sign || bracketed ? SMV_IN_SLOT : SMV_IN_REGISTER};
    if (*sign) {
        char *end;
        long long offset = strtoll(sign, &end, strncasecmp(sign + 1, "0x", 2) == 0 ? 16 : 10);
        if (!isdigit((unsigned char)sign[1]) || *end || offset < INT32_MIN || offset > INT32_MAX)
            return false;
        location->offset = (int32_t)offset;
        *sign = '\0';
    }
    return smv_register_parse(arch, bare, &location->reg);
}

smv_location smv_location_usual(smv_location location)
{
    int64_t offset = (int64_t)location.offset + location.shift;
    if (offset >= INT32_MIN && offset <= INT32_MAX) {
        location.offset = (int32_t)offset;
        location.shift = 0;
    }
    return location;
}

int smv_location_compare(smv_location a, smv_location b)
{
    if (a.place != b.place)
        return a.place < b.place ? -1 : 1;
    if (a.reg != b.reg)
        return a.reg < b.reg ? -1 : 1;
    int64_t left = (int64_t)a.offset + a.shift, right = (int64_t)b.offset + b.shift;
    return (left < right) - (left > right);
}
