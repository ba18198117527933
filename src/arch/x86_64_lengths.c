#include "arch/x86_64_lengths.h"

/*
 * What follows each x86-64 opcode, sixteen opcodes to a line:
 *   .  nothing, or no instruction   m  a ModRM operand              p  it is a prefix
 *   1, 2, 3, 4  so many bytes       z  2 or 4 bytes, by operand size
 *   v  2, 4 or 8 bytes              a  an address
 *   b, Z  ModRM, then as 1 and z    t, T  the same, but the bytes only for TEST
 *   x  another opcode, in a map that this one selects
 */
static const char one_byte_forms[] = "mmmm1z..mmmm1z.x"
                                     "mmmm1z..mmmm1z.."
                                     "mmmm1zp.mmmm1zp."
                                     "mmmm1zp.mmmm1zp."
                                     "pppppppppppppppp"
                                     "................"
                                     "..xmppppzZ1b...."
                                     "1111111111111111"
                                     "bZ.bmmmmmmmmmmmm"
                                     "................"
                                     "aaaa....1z......"
                                     "11111111vvvvvvvv"
                                     "bb2.xxbZ3.2..1.."
                                     "mmmm....mmmmmmmm"
                                     "1111111144.1...."
                                     "p.pp..tT......mm";

/* After 0F. */
static const char two_byte_forms[] = "mmmm.........m.b"
                                     "mmmmmmmmmmmmmmmm"
                                     "1111....mmmmmmmm"
                                     "........x.x....."
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "bbbbmmm.mm..mmmm"
                                     "4444444444444444"
                                     "mmmmmmmmmmmmmmmm"
                                     "...mbm.....mbmmm"
                                     "mmmmmmmmmmbmmmmm"
                                     "mmbmbbbm........"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm"
                                     "mmmmmmmmmmmmmmmm";

_Static_assert(sizeof one_byte_forms == 257 && sizeof two_byte_forms == 257, "one for each byte");

enum { ESCAPE = 0x0f, ESCAPE_38 = 0x38, VEX3 = 0xc4, VEX2 = 0xc5, EVEX = 0x62 };
enum { OPERAND_SIZE = 0x66, ADDRESS_SIZE = 0x67, REX_W = 0x48, REX_W_MASK = 0xf8 };
enum { CALL_RELATIVE = 0xe8, GROUP_5 = 0xff, GROUP_5_CALL = 2 };

/* Moves `at` from the byte after `first` to the byte after the opcode that `first` leads to. */
static char escaped_form(span code, uint8_t first, uint64_t *at)
{
    enum { MAP_0F = 1, MAP_0F3A = 3 };
    uint8_t second = span_u8(code, (*at)++);
    if (first == ESCAPE && two_byte_forms[second] != 'x')
        return two_byte_forms[second];
    *at += first == EVEX ? 2 : first == VEX3 ? 1 : 0;
    uint8_t opcode = span_u8(code, (*at)++);
    if (first == ESCAPE)
        return second == ESCAPE_38 ? 'm' : 'b';
    unsigned map = first == VEX2 ? MAP_0F : second & 7U;
    /* In map 0F, only VZEROUPPER has no operand, and EVEX fills the gaps. */
    if (map == MAP_0F && opcode == 0x77)
        return '.';
    return map == MAP_0F3A || (map == MAP_0F && two_byte_forms[opcode] == 'b') ? 'b' : 'm';
}

/* Moves `at` past a ModRM byte and its SIB byte, and returns the size of their displacement. */
static unsigned step_modrm(span code, uint64_t *at)
{
    enum { REGISTER_MODE = 3, HAS_SIB = 4, NO_BASE = 5 };
    uint8_t modrm = span_u8(code, (*at)++);
    unsigned mode = modrm >> 6, base = modrm & 7U;
    if (mode == REGISTER_MODE)
        return 0;
    if (base == HAS_SIB)
        base = span_u8(code, (*at)++) & 7U;
    return mode == 1 ? 1 : mode == 2 || base == NO_BASE ? 4 : 0;
}

/*
 * Moves `at` past one instruction, and says whether that is a call. `numbers` gets the place from
 * which only a displacement and an immediate follow. It is inlined, as whole programs go through
 * it.
 */
__attribute__((always_inline)) static inline bool step(span code, uint64_t *at, uint64_t *numbers)
{
    bool narrow = false, short_address = false, wide = false;
    uint8_t opcode;
    while (one_byte_forms[opcode = span_u8(code, (*at)++)] == 'p') {
        narrow |= opcode == OPERAND_SIZE;
        short_address |= opcode == ADDRESS_SIZE;
        wide = (opcode & REX_W_MASK) == REX_W;
    }
    bool escaped = one_byte_forms[opcode] == 'x';
    char form = one_byte_forms[opcode];
    if (escaped)
        form = escaped_form(code, opcode, at);
    unsigned extension = span_u8(code, *at) >> 3 & 7U, word = narrow && !wide ? 2 : 4, rest;
    bool test = extension < 2;
    switch (form) {
    case '.':
        rest = 0;
        break;
    case 'm':
        rest = step_modrm(code, at);
        break;
    case 'b':
    case 't':
        rest = step_modrm(code, at) + (form == 'b' || test ? 1 : 0);
        break;
    case 'Z':
    case 'T':
        rest = step_modrm(code, at) + (form == 'Z' || test ? word : 0);
        break;
    case 'z':
    case 'v':
        rest = form == 'v' && wide ? 8 : word;
        break;
    case 'a':
        rest = short_address ? 4 : 8;
        break;
    default:
        rest = (unsigned)(form - '0');
    }
    /* After an escape, a final byte may choose the instruction. */
    *numbers = *at + (escaped && form == 'b' ? rest : 0);
    *at += rest;
    return opcode == CALL_RELATIVE || (opcode == GROUP_5 && extension == GROUP_5_CALL);
}

outline x86_64_outline(span code)
{
    uint64_t end = 0, numbers;
    bool call = step(code, &end, &numbers);
    /* Its length goes in the last byte, as a form may end in zeros. */
    uint64_t form =
        numbers < 8 ? (span_u64(code, 0) & ((UINT64_C(1) << 8 * numbers) - 1)) | numbers << 56 : 0;
    return (outline){(unsigned)end, call, form};
}

uint64_t x86_64_next_return(span code, uint64_t offset)
{
    uint64_t numbers;
    while (offset < code.size)
        if (step(code, &offset, &numbers))
            return offset <= code.size ? offset : 0;
    return 0;
}
