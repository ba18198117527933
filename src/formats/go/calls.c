#include "formats/go/calls.h"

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

/* The size of the ModRM byte at `at`, with its SIB byte and displacement. */
static unsigned operand_size(span code, uint64_t at)
{
    enum { REGISTER_MODE = 3, HAS_SIB = 4, NO_BASE = 5 };
    unsigned mode = span_u8(code, at) >> 6, base = span_u8(code, at) & 7U, size = 1;
    if (mode == REGISTER_MODE)
        return size;
    if (base == HAS_SIB)
        base = span_u8(code, at + size++) & 7U;
    return size + (mode == 1 ? 1 : mode == 2 || base == NO_BASE ? 4 : 0);
}

/* Moves `at` past one instruction, and says whether that is a call. */
static bool step_x86(span code, uint64_t *at)
{
    bool narrow = false, short_address = false, wide = false;
    uint8_t opcode;
    while (one_byte_forms[opcode = span_u8(code, (*at)++)] == 'p') {
        narrow |= opcode == OPERAND_SIZE;
        short_address |= opcode == ADDRESS_SIZE;
        wide = (opcode & REX_W_MASK) == REX_W;
    }
    char form = one_byte_forms[opcode];
    if (form == 'x')
        form = escaped_form(code, opcode, at);
    unsigned extension = span_u8(code, *at) >> 3 & 7U, word = narrow && !wide ? 2 : 4;
    bool test = extension < 2;
    switch (form) {
    case '.':
        break;
    case 'm':
        *at += operand_size(code, *at);
        break;
    case 'b':
    case 't':
        *at += operand_size(code, *at) + (form == 'b' || test ? 1 : 0);
        break;
    case 'Z':
    case 'T':
        *at += operand_size(code, *at) + (form == 'Z' || test ? word : 0);
        break;
    case 'z':
    case 'v':
        *at += form == 'v' && wide ? 8 : word;
        break;
    case 'a':
        *at += short_address ? 4 : 8;
        break;
    default:
        *at += (unsigned)(form - '0');
    }
    return opcode == CALL_RELATIVE || (opcode == GROUP_5 && extension == GROUP_5_CALL);
}

/* BL or BLR. */
static bool step_arm64(span code, uint64_t *at)
{
    uint32_t word = span_u32(code, *at);
    *at += 4;
    return (word & 0xfc000000) == 0x94000000 || (word & 0xfffffc1f) == 0xd63f0000;
}

uint64_t go_next_return(smv_arch arch, span code, uint64_t offset)
{
    while (offset < code.size)
        if (arch == SMV_X86_64 ? step_x86(code, &offset) : step_arm64(code, &offset))
            return offset <= code.size ? offset : 0;
    return 0;
}
