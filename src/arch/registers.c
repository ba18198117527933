/* Register names by DWARF number, and locations as text. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/digits.h"
#include "smview/target.h"

#define TEN(p, tens)                                                                               \
    p tens "0", p tens "1", p tens "2", p tens "3", p tens "4", p tens "5", p tens "6",            \
        p tens "7", p tens "8", p tens "9"
#define EIGHT(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7"
#define FROM_SIXTEEN(p) p "16", p "17", p "18", p "19", TEN(p, "2"), p "30", p "31"
#define SIXTEEN(p) TEN(p, ""), p "10", p "11", p "12", p "13", p "14", p "15"
#define THIRTY_ONE(p) TEN(p, ""), TEN(p, "1"), TEN(p, "2"), p "30"

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join strings on purpose */
static const char *const x86_names[] = {"rax",
                                        "rdx",
                                        "rcx",
                                        "rbx",
                                        "rsi",
                                        "rdi",
                                        "rbp",
                                        "rsp",
                                        "r8",
                                        "r9",
                                        "r10",
                                        "r11",
                                        "r12",
                                        "r13",
                                        "r14",
                                        "r15",
                                        "rip",
                                        SIXTEEN("xmm"),
                                        EIGHT("st"),
                                        EIGHT("mm"),
                                        "rflags",
                                        [67] = FROM_SIXTEEN("xmm"),
                                        [118] = EIGHT("k"),
                                        [130] = FROM_SIXTEEN("r")};
static const char *const aarch64_names[] = {
    THIRTY_ONE("x"), "sp",  [46] = "vg",     "ffr", SIXTEEN("p"),
    THIRTY_ONE("d"), "d31", THIRTY_ONE("z"), "z31"};
static const char *const arm_names[] = {SIXTEEN("r"), [256] = THIRTY_ONE("d"), "d31"};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static const struct {
    const char *const *names;
    unsigned count;
} by_number[] = {
    [SMV_X86_64] = {x86_names, COUNT_OF(x86_names)},
    [SMV_AARCH64] = {aarch64_names, COUNT_OF(aarch64_names)},
    [SMV_ARM] = {arm_names, COUNT_OF(arm_names)},
};

/* Names of registers without a DWARF number, and second names. */
static const struct {
    const char *name;
    smv_arch arch;
    smv_register reg;
} others[] = {
    {"fa", SMV_X86_64, SMV_FRAME_ADDRESS},
    {"x31", SMV_AARCH64, SMV_X31},
    {"fp", SMV_AARCH64, 29},
    {"lr", SMV_AARCH64, 30},
    {"fp", SMV_ARM, 11},
    {"sp", SMV_ARM, 13},
    {"lr", SMV_ARM, 14},
    {"pc", SMV_ARM, 15},
};

const char *smv_register_name(smv_arch arch, smv_register reg)
{
    if (reg < by_number[arch].count)
        return by_number[arch].names[reg];
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i].arch == arch && others[i].reg == reg)
            return others[i].name;
    return NULL;
}

bool smv_register_parse(smv_arch arch, const char *name, smv_register *reg)
{
    for (unsigned i = 0; i < by_number[arch].count; i++) {
        if (by_number[arch].names[i] && strcasecmp(by_number[arch].names[i], name) == 0) {
            *reg = (smv_register)i;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i].arch == arch && strcasecmp(others[i].name, name) == 0) {
            *reg = others[i].reg;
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
