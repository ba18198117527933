/* Short runs of Arm and Thumb instructions that compilers and linkers write. */
#include "arch/effects.h"

enum { WORD = 4, PUSH = 0xe92d };

static uint32_t rotated_immediate(uint32_t word)
{
    unsigned rotation = 2 * bits_of(word, 8, 4);
    uint32_t value = bits_of(word, 0, 8);
    return value >> rotation | value << (32 - rotation) % 32;
}

/* "add ip, pc, #a; add ip, ip, #b; ldr pc, [ip, #c]!", with one more "add" in the long form. */
static reference stub(span code, uint64_t address)
{
    enum { PC_AHEAD = 8, LAST_LOAD = 3 * WORD };
    uint32_t word = span_u32(code, 0);
    if (word >> 12 != 0xe28fc)
        return (reference){0};
    uint32_t slot = (uint32_t)address + PC_AHEAD;
    for (unsigned at = WORD; at <= LAST_LOAD; at += WORD) {
        slot += rotated_immediate(word);
        word = span_u32(code, at);
        if (word >> 12 != 0xe28cc)
            break;
    }
    return (reference){word >> 12 == 0xe5bcf ? REFERS_TO_MEMORY : REFERS_TO_NOTHING,
                       slot + bits_of(word, 0, 12)};
}

/* "push {..., lr}", narrow or wide. */
static bool begins_thumb_function(span code)
{
    return span_u8(code, 1) == 0xb5 || span_u16(code, 0) == PUSH;
}

static bool begins_function(span code)
{
    return span_u16(code, 2) == PUSH || begins_thumb_function(code);
}

static unsigned skip_arm(span code)
{
    (void)code;
    return WORD;
}

static unsigned skip_thumb(span code)
{
    enum { FIRST_WIDE = 0xe800 };
    return span_u16(code, 0) < FIRST_WIDE ? 2 : WORD;
}

static const uint8_t thumb_nop[] = {0x00, 0xbf};

static const struct arch_code thumb_code = {
    .capstone_arch = CS_ARCH_ARM,
    .capstone_mode = CS_MODE_THUMB,
    .describe = arm_describe,
    .skip = skip_thumb,
    .context_reach = 4,
    .filler = {thumb_nop, sizeof thumb_nop},
    .stub = stub,
    .begins_function = begins_thumb_function,
};

const struct arch_code arm_code = {
    .capstone_arch = CS_ARCH_ARM,
    .capstone_mode = CS_MODE_ARM,
    .describe = arm_describe,
    .skip = skip_arm,
    .thumb = &thumb_code,
    .stub = stub,
    .begins_function = begins_function,
};
