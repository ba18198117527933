/*
 * What x86-64 instructions read and write. As a rule, all operands but the first are read. The
 * first is read and written, or only written if it is memory that a vector goes to, or if the
 * instruction has AVX's separate destination. The table holds the exceptions.
 */
#include "arch/effects.h"
#include "base/array.h"

enum { RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, R11 = 11, XMM0 = 17, XMM16 = 67 };

#define GENERAL(number, q, d, w, b)                                                                \
    [X86_REG_##q] = {number, 8}, [X86_REG_##d] = {number, 4}, [X86_REG_##w] = {number, 2},         \
    [X86_REG_##b] = {number, 1}
#define NUMBERED(n) GENERAL(n, R##n, R##n##D, R##n##W, R##n##B)

static register_part part_of(const effects *found, unsigned id)
{
    /* clang-format off */
    static const struct { uint8_t reg, size; } general[X86_REG_ENDING] = {
        GENERAL(RAX, RAX, EAX, AX, AL),  GENERAL(RDX, RDX, EDX, DX, DL),
        GENERAL(RCX, RCX, ECX, CX, CL),  GENERAL(RBX, RBX, EBX, BX, BL),
        GENERAL(RSI, RSI, ESI, SI, SIL), GENERAL(RDI, RDI, EDI, DI, DIL),
        GENERAL(RBP, RBP, EBP, BP, BPL), GENERAL(RSP, RSP, ESP, SP, SPL),
        NUMBERED(8),  NUMBERED(9),  NUMBERED(10), NUMBERED(11),
        NUMBERED(12), NUMBERED(13), NUMBERED(14), NUMBERED(15),
        [X86_REG_AH] = {RAX, 1}, [X86_REG_DH] = {RDX, 1},
        [X86_REG_CH] = {RCX, 1}, [X86_REG_BH] = {RBX, 1}};
    /* clang-format on */
    if (id >= X86_REG_XMM0 && id <= X86_REG_ZMM31) {
        unsigned number = (id - X86_REG_XMM0) % 32, width = (id - X86_REG_XMM0) / 32;
        return (register_part){(smv_register)(number < 16 ? XMM0 + number : XMM16 + number - 16),
                               (uint8_t)(16 << width), cs_reg_name(found->handle, id)};
    }
    if (id >= COUNT_OF(general) || !general[id].size)
        return NO_PART;
    return (register_part){general[id].reg, general[id].size, cs_reg_name(found->handle, id)};
}

typedef struct {
    uint8_t first; /* the access of the first operand; 0 where the rule holds */
    uint8_t operation;
    uint8_t traits;
    uint8_t condition;
} x86_meaning;

enum {
    WRITES_SECOND = 1,
    CLEARS = 2,    /* gives zero when both inputs are one register */
    NO_ACCESS = 4, /* to its memory operand */
    SCALAR = 8,    /* between registers, it leaves the upper part of the destination */
    JUMPS = 16,
    TRAPS = 32,
    WRITES_THIRD = 64,
};

#define DOES(id, ...) [X86_INS_##id] = {.first = __VA_ARGS__}
#define READS(id) DOES(id, ACCESS_READ)
#define WRITES(id) DOES(id, ACCESS_WRITE)
#define MERGES(id) DOES(id, ACCESS_MERGE)
#define UPDATES(id) DOES(id, ACCESS_UPDATE)
#define MOVES(id) DOES(id, ACCESS_WRITE, OP_MOVE)
#define ZEROES(id) DOES(id, 0, OP_OTHER, CLEARS)
#define HINTS(id) DOES(id, ACCESS_READ, OP_OTHER, NO_ACCESS)
#define TRAP(id) DOES(id, ACCESS_READ, OP_OTHER, TRAPS | NO_ACCESS)
#define COUNTS(id) DOES(id, ACCESS_READ, OP_OTHER, JUMPS, IF_OTHER)
#define GATHERS(id) DOES(id, ACCESS_UPDATE, OP_OTHER, WRITES_THIRD)
#define WHEN(cc, condition)                                                                        \
    DOES(J##cc, ACCESS_READ, OP_OTHER, JUMPS, condition),                                          \
        DOES(SET##cc, ACCESS_WRITE, OP_OTHER, 0, condition),                                       \
        DOES(CMOV##cc, ACCESS_UPDATE, OP_SELECT, 0, condition)
#define WITH_AVX(as, id) as(id), as(V##id)
#define PACKED(as, id) as(id##PS), as(id##PD)
#define WIDENS(id)                                                                                 \
    WRITES(id##BW), WRITES(id##BD), WRITES(id##BQ), WRITES(id##WD), WRITES(id##WQ), WRITES(id##DQ)
#define FUSED(id, type) UPDATES(id##132##type), UPDATES(id##213##type), UPDATES(id##231##type)
#define FUSED_PACKED(id) FUSED(id, PS), FUSED(id, PD)
#define FUSED_ALL(id) FUSED_PACKED(id), FUSED(id, SS), FUSED(id, SD)

/* clang-format off */
static const x86_meaning meanings[X86_INS_ENDING] = {
    MOVES(MOV), MOVES(MOVABS), MOVES(MOVZX), MOVES(MOVSX), MOVES(MOVSXD), MOVES(MOVNTI),
    MOVES(POP), DOES(PUSH, ACCESS_READ, OP_MOVE), DOES(LEA, ACCESS_WRITE, OP_ADDRESS, NO_ACCESS),
    DOES(XCHG, ACCESS_UPDATE, OP_EXCHANGE, WRITES_SECOND), DOES(XADD, 0, OP_OTHER, WRITES_SECOND),
    DOES(CMPXCHG, ACCESS_UPDATE | ACCESS_KEEP, OP_OTHER),
    DOES(CMPXCHG8B, ACCESS_UPDATE | ACCESS_KEEP, OP_OTHER),
    DOES(CMPXCHG16B, ACCESS_UPDATE | ACCESS_KEEP, OP_OTHER),

    DOES(ADD, 0, OP_ADD), DOES(INC, 0, OP_ADD), DOES(SUB, 0, OP_SUBTRACT, CLEARS),
    DOES(DEC, 0, OP_SUBTRACT), DOES(CMP, ACCESS_READ, OP_COMPARE),
    DOES(TEST, ACCESS_READ, OP_TEST), DOES(BT, ACCESS_READ, OP_TEST),
    DOES(AND, 0, OP_LOGIC), DOES(OR, 0, OP_LOGIC), DOES(NOT, 0, OP_LOGIC),
    DOES(XOR, 0, OP_LOGIC, CLEARS), DOES(ANDN, 0, OP_LOGIC),
    DOES(MUL, ACCESS_READ, OP_MULTIPLY), DOES(IMUL, 0, OP_MULTIPLY),
    DOES(DIV, ACCESS_READ, OP_MULTIPLY), DOES(IDIV, ACCESS_READ, OP_MULTIPLY),
    DOES(MULX, 0, OP_MULTIPLY),
    DOES(SHL, 0, OP_SHIFT), DOES(SAL, 0, OP_SHIFT), DOES(SHR, 0, OP_SHIFT), DOES(SAR, 0, OP_SHIFT),
    DOES(ROL, 0, OP_SHIFT), DOES(ROR, 0, OP_SHIFT), DOES(RCL, 0, OP_SHIFT), DOES(RCR, 0, OP_SHIFT),
    DOES(SHLD, 0, OP_SHIFT), DOES(SHRD, 0, OP_SHIFT), DOES(SHLX, 0, OP_SHIFT),
    DOES(SHRX, 0, OP_SHIFT), DOES(SARX, 0, OP_SHIFT), DOES(RORX, 0, OP_SHIFT),
    MERGES(BSF), MERGES(BSR), WRITES(LZCNT), WRITES(TZCNT), WRITES(POPCNT), WRITES(MOVBE),
    WRITES(RDRAND), WRITES(RDSEED), WRITES(RDFSBASE), WRITES(RDGSBASE), READS(WRFSBASE),
    READS(WRGSBASE), WRITES(IN), READS(OUT),

    WHEN(E, IF_EQUAL), WHEN(NE, IF_NOT_EQUAL), WHEN(L, IF_LESS), WHEN(LE, IF_LESS_OR_EQUAL),
    WHEN(G, IF_GREATER), WHEN(GE, IF_GREATER_OR_EQUAL), WHEN(B, IF_BELOW),
    WHEN(BE, IF_BELOW_OR_EQUAL), WHEN(A, IF_ABOVE), WHEN(AE, IF_ABOVE_OR_EQUAL),
    WHEN(O, IF_OVERFLOW), WHEN(NO, IF_NO_OVERFLOW), WHEN(S, IF_OTHER), WHEN(NS, IF_OTHER),
    WHEN(P, IF_OTHER), WHEN(NP, IF_OTHER),
    COUNTS(JRCXZ), COUNTS(JECXZ), COUNTS(LOOP), COUNTS(LOOPE), COUNTS(LOOPNE),
    DOES(JMP, ACCESS_READ, OP_OTHER, JUMPS), READS(LJMP), READS(CALL), READS(LCALL),
    TRAP(UD0), TRAP(UD2), TRAP(HLT), DOES(INT3, 0, OP_BREAKPOINT, TRAPS),
#if CS_API_MAJOR < 5
    TRAP(UD2B),
#else
    TRAP(UD1), WRITES(RDPID), UPDATES(VPTERNLOGD), UPDATES(VPTERNLOGQ),
#endif
    DOES(NOP, ACCESS_READ, OP_NOTHING, NO_ACCESS), DOES(ENDBR64, 0, OP_NOTHING),
    HINTS(PREFETCH), HINTS(PREFETCHW), HINTS(PREFETCHNTA), HINTS(PREFETCHT0), HINTS(PREFETCHT1),
    HINTS(PREFETCHT2), HINTS(CLFLUSH), HINTS(CLFLUSHOPT), HINTS(CLWB),

    /* x87 instructions read their memory operand, except for these. */
    WRITES(FST), WRITES(FSTP), WRITES(FIST), WRITES(FISTP), WRITES(FISTTP), WRITES(FBSTP),
    WRITES(FNSTCW), WRITES(FNSTSW), WRITES(FNSTENV), WRITES(FNSAVE),
    WRITES(FXSAVE), WRITES(FXSAVE64), READS(FXRSTOR), READS(FXRSTOR64), READS(XRSTOR),
    READS(XRSTOR64), WITH_AVX(READS, LDMXCSR), WITH_AVX(WRITES, STMXCSR),

    WITH_AVX(MOVES, MOVAPS), WITH_AVX(MOVES, MOVAPD), WITH_AVX(MOVES, MOVUPS),
    WITH_AVX(MOVES, MOVUPD), WITH_AVX(MOVES, MOVDQA), WITH_AVX(MOVES, MOVDQU),
    WITH_AVX(MOVES, MOVD), WITH_AVX(MOVES, MOVQ), WITH_AVX(MOVES, LDDQU),
    WITH_AVX(MOVES, MOVNTDQ), WITH_AVX(MOVES, MOVNTDQA), WITH_AVX(MOVES, MOVNTPS),
    WITH_AVX(MOVES, MOVNTPD), MOVES(VMOVDQA32), MOVES(VMOVDQA64), MOVES(VMOVDQU8),
    MOVES(VMOVDQU16), MOVES(VMOVDQU32), MOVES(VMOVDQU64), MOVES(MOVNTQ), MOVES(MOVQ2DQ),
    DOES(MOVSS, ACCESS_WRITE, OP_MOVE, SCALAR), DOES(MOVSD, ACCESS_WRITE, OP_MOVE, SCALAR),
    PACKED(MERGES, MOVL), PACKED(MERGES, MOVH), MERGES(MOVHLPS), MERGES(MOVLHPS),
    PACKED(ZEROES, XOR), PACKED(ZEROES, VXOR), WITH_AVX(ZEROES, PXOR), ZEROES(VPXORD),
    ZEROES(VPXORQ),
    WRITES(MOVDDUP), WRITES(MOVSHDUP), WRITES(MOVSLDUP), PACKED(WRITES, MOVMSK), WRITES(PMOVMSKB),
    WRITES(PSHUFD), WRITES(PSHUFHW), WRITES(PSHUFLW), WRITES(PEXTRB), WRITES(PEXTRW),
    WRITES(PEXTRD), WRITES(PEXTRQ), WRITES(EXTRACTPS), WIDENS(PMOVSX), WIDENS(PMOVZX),
    WRITES(PABSB), WRITES(PABSW), WRITES(PABSD), WRITES(PHMINPOSUW), WRITES(AESIMC),
    WRITES(AESKEYGENASSIST), PACKED(WRITES, SQRT), PACKED(WRITES, ROUND), WRITES(RCPPS),
    WRITES(RSQRTPS), WRITES(CVTDQ2PD), WRITES(CVTDQ2PS), WRITES(CVTPD2DQ), WRITES(CVTPD2PS),
    WRITES(CVTPS2DQ), WRITES(CVTPS2PD), WRITES(CVTTPD2DQ), WRITES(CVTTPS2DQ), WRITES(CVTSD2SI),
    WRITES(CVTSS2SI), WRITES(CVTTSD2SI), WRITES(CVTTSS2SI), WRITES(CVTPI2PD),
    MERGES(CVTSI2SD), MERGES(CVTSI2SS), MERGES(CVTSD2SS), MERGES(CVTSS2SD), MERGES(CVTPI2PS),
    MERGES(SQRTSS), MERGES(SQRTSD), MERGES(ROUNDSS), MERGES(ROUNDSD), MERGES(RCPSS),
    MERGES(RSQRTSS),
    WITH_AVX(READS, COMISS), WITH_AVX(READS, COMISD), WITH_AVX(READS, UCOMISS),
    WITH_AVX(READS, UCOMISD), WITH_AVX(READS, PTEST), PACKED(READS, VTEST),
    WITH_AVX(READS, PCMPESTRI), WITH_AVX(READS, PCMPESTRM), WITH_AVX(READS, PCMPISTRI),
    WITH_AVX(READS, PCMPISTRM), WITH_AVX(READS, MASKMOVDQU),
    FUSED_ALL(VFMADD), FUSED_ALL(VFMSUB), FUSED_ALL(VFNMADD), FUSED_ALL(VFNMSUB),
    FUSED_PACKED(VFMADDSUB), FUSED_PACKED(VFMSUBADD),
    UPDATES(VPERMI2D), UPDATES(VPERMI2Q), PACKED(UPDATES, VPERMI2),
    UPDATES(VPERMT2D), UPDATES(VPERMT2Q), PACKED(UPDATES, VPERMT2),
    PACKED(GATHERS, VGATHERD), PACKED(GATHERS, VGATHERQ), GATHERS(VPGATHERDD), GATHERS(VPGATHERDQ),
    GATHERS(VPGATHERQD), GATHERS(VPGATHERQQ),
};
/* clang-format on */

/* How the instruction is encoded, which decides the rule for its first operand. */
typedef struct {
    uint8_t opcode; /* the first byte after the prefixes */
    bool avx;
    bool masked;   /* AVX-512 writes only the elements that a mask selects */
    bool zeroing;  /* and clears the others */
    bool repeated; /* it has "rep" or "repne" */
} x86_encoding;

static x86_encoding encoding_of(const cs_insn *raw)
{
    static const uint8_t prefixes[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65,
                                       0x66, 0x67, 0xf0, 0xf2, 0xf3};
    enum { REX = 0x40, EVEX = 0x62, XOP = 0x8f, VEX3 = 0xc4, VEX2 = 0xc5, REPNE = 0xf2 };
    span bytes = {raw->bytes, raw->size};
    x86_encoding encoding = {0};
    unsigned at = 0;
    for (; at < raw->size; at++) {
        encoding.opcode = raw->bytes[at];
        if ((encoding.opcode & 0xf0) != REX && !memchr(prefixes, encoding.opcode, sizeof prefixes))
            break;
        encoding.repeated |= encoding.opcode >= REPNE;
    }
    uint8_t opcode = encoding.opcode;
    encoding.avx = opcode == VEX2 || opcode == VEX3 || opcode == EVEX ||
                   (opcode == XOP && raw->id != X86_INS_POP);
    encoding.masked = opcode == EVEX && span_u8(bytes, at + 3) & 7;
    encoding.zeroing = opcode == EVEX && span_u8(bytes, at + 3) >> 7;
    return encoding;
}

static void add_operand(effects *found, const cs_x86_op *op, unsigned access)
{
    if (op->type == X86_OP_REG) {
        register_part part = part_of(found, op->reg);
        /* Only writes of 32 bits or more clear the rest of a register. */
        bool narrow = access & ACCESS_WRITE && part.size < 4;
        effects_register(found, part, narrow ? access | ACCESS_KEEP : access);
    } else if (op->type == X86_OP_IMM) {
        effects_immediate(found, op->imm)->size = op->size;
    } else {
        /* An unscaled index without a base is as good as a base, and the text shows it as one. */
        bool alone = op->mem.base == X86_REG_INVALID && op->mem.scale == 1;
        register_part index = part_of(found, op->mem.index);
        operand *memory = effects_memory(found, alone ? index : part_of(found, op->mem.base),
                                         alone ? NO_PART : index, op->mem.disp);
        memory->scale = op->mem.scale;
        memory->access = (uint8_t)access;
        memory->size = access ? op->size : 0;
        memory->segmented = op->mem.segment == X86_REG_FS || op->mem.segment == X86_REG_GS;
        if (op->mem.base == X86_REG_RIP) {
            uint64_t address = found->raw->address + found->raw->size + (uint64_t)op->mem.disp;
            memory->value = (int64_t)address;
            found->what->refers = (reference){REFERS_TO_MEMORY, address};
        }
    }
}

static unsigned first_access(const cs_insn *raw, x86_meaning meaning, x86_encoding encoding)
{
    enum { X87 = 0xd8 };
    const cs_x86 *x86 = &raw->detail->x86;
    bool to_memory = x86->operands[0].type == X86_OP_MEM;
    unsigned access = meaning.first;
    if (raw->id == X86_INS_IMUL && x86->op_count != 2)
        return x86->op_count == 1 ? ACCESS_READ : ACCESS_WRITE;
    if (meaning.traits & SCALAR && !to_memory && x86->operands[1].type == X86_OP_REG)
        return ACCESS_MERGE;
    if (access == ACCESS_MERGE && to_memory)
        return ACCESS_WRITE;
    if (!access)
        access = encoding.avx                      ? ACCESS_WRITE
                 : (encoding.opcode & 0xf8) == X87 ? ACCESS_READ
                                                   : ACCESS_UPDATE;
    /* "vmaskmov" to memory has the mask between its operands. */
    bool masked = encoding.masked ? !encoding.zeroing
                                  : encoding.avx && to_memory && x86->op_count == 3 &&
                                        x86->operands[2].type == X86_OP_REG;
    return masked && access & ACCESS_WRITE ? access | ACCESS_KEEP : access;
}

static bool clears(const cs_x86 *x86, x86_meaning meaning, x86_encoding encoding)
{
    if (!(meaning.traits & CLEARS) || encoding.masked || x86->op_count < 2)
        return false;
    const cs_x86_op *last = &x86->operands[x86->op_count - 1];
    return last->type == X86_OP_REG && last[-1].type == X86_OP_REG && last->reg == last[-1].reg;
}

static void add_operands(effects *found, x86_meaning meaning, x86_encoding encoding)
{
    const cs_insn *raw = found->raw;
    const cs_x86 *x86 = &raw->detail->x86;
    bool zero = clears(x86, meaning, encoding);
    for (unsigned i = 0; i < x86->op_count; i++) {
        unsigned access = i ? ACCESS_READ : first_access(raw, meaning, encoding);
        if (zero)
            access = i ? 0 : ACCESS_WRITE;
        else if ((i == 1 && meaning.traits & WRITES_SECOND) ||
                 (i == 2 && meaning.traits & WRITES_THIRD && !encoding.masked))
            access = ACCESS_UPDATE;
        else if (i == 1 && raw->id == X86_INS_MULX)
            access = ACCESS_WRITE;
        else if (meaning.operation == OP_NOTHING ||
                 (meaning.traits & NO_ACCESS && x86->operands[i].type == X86_OP_MEM))
            access = 0;
        add_operand(found, &x86->operands[i], access);
    }
    if (zero)
        found->what->operation = OP_CLEAR;
    if (raw->id == X86_INS_INC || raw->id == X86_INS_DEC)
        effects_immediate(found, 1);
}

/* "movs", "cmps", "stos", "lods", "scas", "ins" and "outs". False for any other instruction. */
static bool describe_string(effects *found, x86_encoding encoding)
{
    enum {
        INS = 0x6c,
        OUTS = 0x6e,
        MOVS = 0xa4,
        CMPS = 0xa6,
        STOS = 0xaa,
        LODS = 0xac,
        SCAS = 0xae
    };
    unsigned kind = encoding.opcode & ~1U;
    bool moves = kind == MOVS || kind == STOS || kind == LODS;
    if (!moves && kind != CMPS && kind != SCAS && kind != INS && kind != OUTS)
        return false;
    const cs_x86 *x86 = &found->raw->detail->x86;
    instruction *what = found->what;
    what->operation = moves ? OP_MOVE : OP_OTHER;
    unsigned written = encoding.repeated ? ACCESS_MERGE : ACCESS_WRITE;
    for (unsigned i = 0; i < x86->op_count && i < 2; i++) {
        add_operand(found, &x86->operands[i], !i && (moves || kind == INS) ? written : ACCESS_READ);
        operand *op = &what->operands[i];
        /* The direction flag says which way the pointer then moves. */
        if (op->kind == OPERAND_MEMORY)
            effects_use(found, op->reg, ACCESS_UPDATE);
        if (op->kind == OPERAND_MEMORY && encoding.repeated)
            op->size = 0;
    }
    if (encoding.repeated)
        effects_use(found, RCX, ACCESS_UPDATE);
    return true;
}

static void use_as_capstone_says(effects *found)
{
    const cs_detail *detail = found->raw->detail;
    for (unsigned i = 0; i < detail->regs_read_count; i++)
        effects_use(found, part_of(found, detail->regs_read[i]).reg, ACCESS_READ);
    for (unsigned i = 0; i < detail->regs_write_count; i++) {
        register_part part = part_of(found, detail->regs_write[i]);
        effects_use(found, part.reg, part.size < 4 ? ACCESS_MERGE : ACCESS_WRITE);
    }
}

static void use_vectors(effects *found, unsigned access)
{
    for (unsigned i = 0; i < 16; i++)
        effects_use(found, (smv_register)(XMM0 + i), access);
}

/* The registers that no operand names. */
static void add_implicit(effects *found)
{
    switch (found->raw->id) {
    case X86_INS_CMPXCHG:
        effects_use(found, RAX, ACCESS_UPDATE | ACCESS_KEEP);
        break;
    case X86_INS_CWD:
    case X86_INS_CDQ:
    case X86_INS_CQO:
        effects_use(found, RAX, ACCESS_READ);
        effects_use(found, RDX, found->raw->id == X86_INS_CWD ? ACCESS_MERGE : ACCESS_WRITE);
        break;
    case X86_INS_LOOP:
    case X86_INS_LOOPE:
    case X86_INS_LOOPNE:
        effects_use(found, RCX, ACCESS_UPDATE);
        break;
    case X86_INS_XLATB:
        effects_use(found, RAX, ACCESS_UPDATE | ACCESS_KEEP);
        effects_use(found, RBX, ACCESS_READ);
        break;
    case X86_INS_SYSCALL:
        /* Its arguments are the system's business. */
        effects_use(found, RAX, ACCESS_UPDATE);
        effects_use(found, RCX, ACCESS_WRITE);
        effects_use(found, R11, ACCESS_WRITE);
        break;
    case X86_INS_VZEROUPPER:
        /* The lower halves, which are all that maps name, stay. */
        break;
    case X86_INS_FXSAVE:
    case X86_INS_FXSAVE64:
        use_vectors(found, ACCESS_READ);
        break;
    case X86_INS_FXRSTOR:
    case X86_INS_FXRSTOR64:
        use_vectors(found, ACCESS_WRITE);
        break;
    default:
        use_as_capstone_says(found);
    }
}

/* Calls, returns, and all else that uses the stack without naming it. False for any other. */
static bool describe_stack(effects *found, x86_meaning meaning, x86_encoding encoding)
{
    const cs_x86 *x86 = &found->raw->detail->x86;
    int slot = x86->prefix[2] == X86_PREFIX_OPSIZE && !(x86->rex & 8) ? 2 : 8;
    switch (found->raw->id) {
    case X86_INS_PUSH:
    case X86_INS_PUSHF:
    case X86_INS_PUSHFQ:
        effects_stack_slot(found, -slot);
        add_operands(found, meaning, encoding);
        return true;
    case X86_INS_POP:
    case X86_INS_POPF:
    case X86_INS_POPFQ:
        add_operands(found, meaning, encoding);
        effects_stack_slot(found, slot);
        return true;
    case X86_INS_CALL:
        add_operands(found, meaning, encoding);
        effects_branch(found, BRANCH_CALL);
        effects_use(found, RSP, ACCESS_READ);
        return true;
    case X86_INS_RET:
        effects_stack_slot(found, 8)->value += x86->op_count ? (uint16_t)x86->operands[0].imm : 0;
        found->what->branch = BRANCH_RETURN;
        return true;
    case X86_INS_RETF:
    case X86_INS_RETFQ:
    case X86_INS_IRET:
    case X86_INS_IRETD:
    case X86_INS_IRETQ:
        effects_use(found, RSP, ACCESS_UPDATE);
        found->what->branch = BRANCH_RETURN;
        return true;
    case X86_INS_LEAVE: {
        operand *saved = effects_memory(found, (register_part){RBP, 8, NULL}, NO_PART, 0);
        saved->access = ACCESS_READ;
        saved->size = 8;
        effects_use(found, RSP, ACCESS_WRITE);
        effects_use(found, RBP, ACCESS_UPDATE);
        return true;
    }
    case X86_INS_ENTER:
        effects_use(found, RSP, ACCESS_UPDATE);
        effects_use(found, RBP, ACCESS_UPDATE);
        return true;
    default:
        return false;
    }
}

void x86_64_describe(effects *found)
{
    unsigned id = found->raw->id;
    instruction *what = found->what;
    x86_meaning meaning = id < COUNT_OF(meanings) ? meanings[id] : (x86_meaning){0};
    x86_encoding encoding = encoding_of(found->raw);
    what->operation = encoding.masked ? OP_OTHER : meaning.operation;
    what->condition = meaning.condition;
    if (describe_string(found, encoding) || describe_stack(found, meaning, encoding))
        return;
    add_operands(found, meaning, encoding);
    if (what->operation != OP_NOTHING)
        add_implicit(found);
    if (meaning.traits & TRAPS)
        what->branch = BRANCH_TRAP;
    if (meaning.traits & JUMPS || id == X86_INS_LJMP) {
        effects_branch(found, BRANCH_JUMP);
        what->conditional = meaning.condition != IF_ALWAYS;
    }
}
