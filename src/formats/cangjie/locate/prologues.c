/* On Mach-O a function's prologue loads the address of its descriptor. */
#include "formats/cangjie/locate/code.h"

static void visit_x86(const image_section *section, image_word_visitor *visit, void *context)
{
    /* push rbp; mov rbp, rsp; call the next instruction; lea r10, [rip+descriptor] */
    static const uint8_t prologue[] = {0x55, 0x48, 0x89, 0xe5, 0xe8, 0, 0, 0, 0, 0x4c, 0x8d, 0x15};
    span code = section->bytes;
    for (uint64_t at = 0; at + sizeof prologue + 4 <= code.size; at++) {
        if (!span_matches(code, at, prologue, sizeof prologue))
            continue;
        uint64_t start = section->address + at;
        int64_t distance = sign_extend(span_u32(code, at + sizeof prologue), 32);
        visit(context, start, start + sizeof prologue + 4 + (uint64_t)distance);
    }
}

#define ADR_MASK UINT32_C(0x9f00001f)
#define ADR_X9 UINT32_C(0x10000009)
#define ADR_X10 UINT32_C(0x1000000a)
#define ADRP_X10 UINT32_C(0x9000000a)
#define ADD_MASK UINT32_C(0xffc003ff)
#define ADD_X10_X10 UINT32_C(0x9100014a)

static uint64_t adr_distance(uint32_t instruction)
{
    return (uint64_t)sign_extend((instruction >> 5 & 0x7ffff) << 2 | (instruction >> 29 & 3), 21);
}

/* What the instructions from `at` put in x10, or 0. A linker may have left a nop among them. */
static uint64_t loaded_x10(const image_section *section, uint64_t at)
{
    enum { INSTRUCTIONS_READ = 4, PAGE_BITS = 12 };
    uint64_t page = 0;
    for (unsigned i = 0; i < INSTRUCTIONS_READ; i++, at += 4) {
        uint32_t instruction = span_u32(section->bytes, at);
        uint64_t here = section->address + at;
        if ((instruction & ADR_MASK) == ADR_X10)
            return here + adr_distance(instruction);
        if ((instruction & ADR_MASK) == ADRP_X10)
            page = ((here >> PAGE_BITS) + adr_distance(instruction)) << PAGE_BITS;
        if ((instruction & ADD_MASK) == ADD_X10_X10 && page)
            return page + (instruction >> 10 & 0xfff);
    }
    return 0;
}

static void visit_aarch64(const image_section *section, image_word_visitor *visit, void *context)
{
    for (uint64_t at = 0; at + 4 <= section->bytes.size; at += 4) {
        uint32_t instruction = span_u32(section->bytes, at);
        if ((instruction & ADR_MASK) != ADR_X9)
            continue;
        uint64_t start = at + adr_distance(instruction);
        if (start <= at)
            visit(context, section->address + start, loaded_x10(section, at + 4));
    }
}

void cj_visit_prologues(const image *binary, const image_section *section,
                        image_word_visitor *visit, void *context)
{
    if (binary->target.arch == SMV_X86_64)
        visit_x86(section, visit, context);
    else
        visit_aarch64(section, visit, context);
}
