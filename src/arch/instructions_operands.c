#include "arch/instructions_operands.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

enum { WORD_TEXT = 16 };

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]))
        length++;
    return length;
}

static bool numbered(smv_arch arch, const char *prefix, unsigned long number, smv_register *reg)
{
    char name[2 * WORD_TEXT];
    snprintf(name, sizeof name, "%s%lu", prefix, number);
    return smv_register_parse(arch, name, reg);
}

static bool x86_register(const char *word, smv_register *reg)
{
    /* In the order of their DWARF numbers. */
    static const char *const parts[] = {
        " rax eax ax al ah ", " rdx edx dx dl dh ", " rcx ecx cx cl ch ", " rbx ebx bx bl bh ",
        " rsi esi si sil ",   " rdi edi di dil ",   " rbp ebp bp bpl ",   " rsp esp sp spl "};
    if (word[0] == 'r' && isdigit((unsigned char)word[1]))
        return numbered(SMV_X86_64, "r", strtoul(word + 1, NULL, 10), reg);
    if (starts(word + 1, "mm") && isdigit((unsigned char)word[3]))
        return numbered(SMV_X86_64, "xmm", strtoul(word + 3, NULL, 10), reg);
    char spaced[WORD_TEXT + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    for (*reg = 0; *reg < COUNT_OF(parts); ++*reg)
        if (strstr(parts[*reg], spaced))
            return true;
    return false;
}

static bool aarch64_register(const char *word, smv_register *reg)
{
    if (!isdigit((unsigned char)word[1]))
        return smv_register_parse(SMV_AARCH64, word + (word[0] == 'w'), reg);
    const char *whole = strchr("wx", word[0]) ? "x" : strchr("bhsdqv", word[0]) ? "d" : NULL;
    return whole && numbered(SMV_AARCH64, whole, strtoul(word + 1, NULL, 10), reg);
}

static bool arm_register(const char *word, smv_register *reg)
{
    static const char *const second_names[] = {[9] = "sb", [10] = "sl", [12] = "ip"};
    for (*reg = 0; *reg < COUNT_OF(second_names); ++*reg)
        if (second_names[*reg] && strcmp(second_names[*reg], word) == 0)
            return true;
    if (word[0] == 's' && isdigit((unsigned char)word[1]))
        return numbered(SMV_ARM, "d", strtoul(word + 1, NULL, 10) / 2, reg);
    return smv_register_parse(SMV_ARM, word, reg);
}

/* The whole register that the word at `text` is part of. */
static bool register_at(smv_arch arch, const char *text, smv_register *reg)
{
    char word[WORD_TEXT] = "";
    size_t length = word_length(text);
    if (!isalpha((unsigned char)*text) || length >= sizeof word)
        return false;
    memcpy(word, text, length);
    return arch == SMV_X86_64    ? x86_register(word, reg)
           : arch == SMV_AARCH64 ? aarch64_register(word, reg)
                                 : arm_register(word, reg);
}

/* Reads "rbp - 0x28", "x29, #-0x28" or "sp", and returns what follows; NULL for anything else. */
static const char *read_address(smv_arch arch, const char *text, smv_location *at)
{
    *at = (smv_location){.place = SMV_IN_SLOT};
    if (!register_at(arch, text, &at->reg))
        return NULL;
    text += word_length(text);
    if (!starts(text, " + ") && !starts(text, " - ") && !starts(text, ", #"))
        return text;
    char *end;
    long long offset = strtoll(text + 3, &end, 0);
    if (offset < -INT32_MAX || offset > INT32_MAX)
        return NULL;
    at->offset = (int32_t)(text[1] == '-' ? -offset : offset);
    return end;
}

static unsigned x86_size(const char *operands)
{
    /* Each comes before any name that it ends with. */
    static const struct {
        const char *name;
        unsigned size;
    } sizes[] = {{"zmmword", 64}, {"ymmword", 32}, {"xmmword", 16}, {"xword", 10},
                 {"tbyte", 10},   {"qword", 8},    {"dword", 4},    {"word", 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (strstr(operands, sizes[i].name))
            return sizes[i].size;
    return 1;
}

/* "{v0.2d, v1.2d}" moves whole vectors, and "{v0.d}[1]" one lane of each. */
static unsigned aarch64_list_size(const char *list)
{
    static const char lanes[] = "bhsd";
    unsigned size = 0;
    for (const char *dot = strchr(list, '.'); dot; dot = strchr(dot + 1, '.')) {
        char *letter;
        unsigned count = (unsigned)strtoul(dot + 1, &letter, 10);
        const char *lane = strchr(lanes, *letter);
        size += lane ? (count ? count : 1) << (lane - lanes) : 0;
    }
    return size;
}

static unsigned aarch64_size(const char *mnemonic, const char *operands)
{
    if (operands[0] == '{')
        return aarch64_list_size(operands);
    char last = mnemonic[strlen(mnemonic) - 1];
    unsigned size = last == 'b' || operands[0] == 'b'          ? 1
                    : last == 'h' || operands[0] == 'h'        ? 2
                    : last == 'w' || strchr("ws", operands[0]) ? 4
                    : operands[0] == 'q'                       ? 16
                                                               : 8;
    return last == 'p' || strcmp(mnemonic, "ldpsw") == 0 ? 2 * size : size;
}

static unsigned arm_size(const char *mnemonic, const char *operands)
{
    if (operands[0] == 'd' || starts(mnemonic, "ldrd") || starts(mnemonic, "strd"))
        return 8;
    /* Narrower moves stay within their slot. */
    return starts(mnemonic, "ldr") || starts(mnemonic, "str") ? 1 : 4;
}

static void add_span(smv_instruction_text *text, const char *start, const char *end,
                     smv_location at, unsigned size)
{
    if (text->span_count < SMV_MAX_OPERAND_SPANS)
        text->spans[text->span_count++] = (smv_operand_span){
            (uint16_t)(start - text->operands), (uint16_t)(end - start), at, (uint16_t)size};
}

static void find_memory(smv_arch arch, smv_instruction_text *text, const char *bracket)
{
    smv_location at;
    const char *end = read_address(arch, bracket + 1, &at);
    if (!end || *end != ']' || (bracket > text->operands && bracket[-1] == ':'))
        return;
    add_span(text, bracket, end + 1, at,
             arch == SMV_X86_64    ? x86_size(text->operands)
             : arch == SMV_AARCH64 ? aarch64_size(text->mnemonic, text->operands)
                                   : arm_size(text->mnemonic, text->operands));
}

/* Arm's way to take an address: "sub x0, x29, #0x18". */
static void find_sum(smv_arch arch, smv_instruction_text *text, const char *second)
{
    smv_location at;
    bool subtracts = starts(text->mnemonic, "sub");
    if (arch == SMV_X86_64 || starts(text->operands, "sp,") ||
        !(subtracts || starts(text->mnemonic, "add")))
        return;
    const char *end = read_address(arch, second, &at);
    if (!end || *end || !strchr(second, '#'))
        return;
    at.offset = subtracts ? -at.offset : at.offset;
    add_span(text, second, end, at, 1);
}

void operands_find(smv_arch arch, smv_instruction_text *text)
{
    const char *second = strstr(text->operands, ", ");
    text->span_count = 0;
    for (const char *at = text->operands; *at;) {
        size_t length = word_length(at);
        smv_register reg;
        if (second && at == second + 2)
            find_sum(arch, text, at);
        if (*at == '[')
            find_memory(arch, text, at);
        else if (register_at(arch, at, &reg))
            add_span(text, at, at + length, (smv_location){.reg = reg}, 0);
        at += length ? length : 1;
    }
}

bool operands_keep_stack(const char *mnemonic, const char *operands)
{
    static const char *const others[] = {"ret", "jmp", "b", "br", "push", "pop", "leave"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strcmp(mnemonic, others[i]) == 0)
            return false;
    if (strncmp(operands, "rsp,", strlen("rsp,")) == 0 ||
        strncmp(operands, "sp,", strlen("sp,")) == 0)
        return strcmp(mnemonic, "cmp") == 0;
    /* AArch64 writes the address back in "[sp, #-16]!" and "[sp], #16". */
    const char *memory = strstr(operands, "[sp");
    return !memory || (!strstr(memory, "]!") && !strstr(memory, "],"));
}
