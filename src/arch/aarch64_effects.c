/*
 * What AArch64 instructions read and write. Loads and stores are told apart by their bits, which
 * are regular. Any other instruction writes its first operand and reads the rest, unless the table
 * says otherwise.
 */
#include "arch/effects.h"
#include "base/array.h"

enum { FP = 29, LR, SP, D0 = 64, WORD = 4 };

static register_part part_of(const effects *found, unsigned id)
{
    /* clang-format off */
    static const struct { uint16_t first; uint8_t count, reg, size; } runs[] = {
        {ARM64_REG_X0, 29, 0, 8},   {ARM64_REG_W0, 31, 0, 4},   {ARM64_REG_SP, 1, SP, 8},
        {ARM64_REG_WSP, 1, SP, 4},  {ARM64_REG_B0, 32, D0, 1},  {ARM64_REG_H0, 32, D0, 2},
        {ARM64_REG_S0, 32, D0, 4},  {ARM64_REG_D0, 32, D0, 8},  {ARM64_REG_Q0, 32, D0, 16},
        {ARM64_REG_V0, 32, D0, 16},
#if CS_API_MAJOR >= 5
        {ARM64_REG_Z0, 32, D0, 0},
#endif
    };
    /* clang-format on */
    /* Capstone 5 calls these two "fp" and "lr", but not in its text. */
    if (id == ARM64_REG_X29 || id == ARM64_REG_X30)
        return id == ARM64_REG_X29 ? (register_part){FP, 8, "x29"} : (register_part){LR, 8, "x30"};
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        if (id - runs[i].first < runs[i].count)
            return (register_part){(smv_register)(runs[i].reg + id - runs[i].first), runs[i].size,
                                   cs_reg_name(found->handle, id)};
    return NO_PART;
}

static operand *add_register(effects *found, unsigned id, unsigned access)
{
    bool zero = id == ARM64_REG_XZR || id == ARM64_REG_WZR;
    operand *op = zero && access == ACCESS_READ
                      ? effects_immediate(found, 0)
                      : effects_register(found, part_of(found, id), access);
    if (zero)
        op->size = id == ARM64_REG_XZR ? 8 : 4;
    return op;
}

/* What a load or store does. The registers before its address are a status, if any, and the data.
 */
typedef struct {
    unsigned memory;       /* the access */
    unsigned size;         /* of all the memory */
    unsigned first, other; /* the access of the leading registers, and of the rest */
    unsigned leading;
    writeback_kind writeback;
    bool copies;
} transfer;

static transfer plain_transfer(bool loads, unsigned size, writeback_kind writeback)
{
    return (transfer){.memory = loads ? ACCESS_READ : ACCESS_WRITE,
                      .size = size,
                      .other = loads ? ACCESS_WRITE : ACCESS_READ,
                      .writeback = writeback,
                      .copies = true};
}

/* "ldxr", "stlr", "cas" and their kin. */
static transfer exclusive_transfer(uint32_t word)
{
    bool loads = bits_of(word, 22, 1), ordered = bits_of(word, 23, 1), pair = bits_of(word, 21, 1);
    unsigned size = 1U << bits_of(word, 30, 2);
    if (pair && (ordered || size < 4))
        return (transfer){.memory = ACCESS_UPDATE | ACCESS_KEEP,
                          .size = ordered ? size : 8 * size,
                          .first = ACCESS_UPDATE,
                          .other = ACCESS_READ,
                          .leading = ordered ? 1 : 2};
    transfer moved = plain_transfer(loads, pair ? 2 * size : size, WRITEBACK_NONE);
    if (!loads && !ordered)
        return (transfer){ACCESS_MERGE, moved.size, ACCESS_WRITE, ACCESS_READ, .leading = 1};
    return moved;
}

/* "ld1" to "st4": whole vectors, or one element of each. */
static transfer structure_transfer(uint32_t word, unsigned registers)
{
    bool loads = bits_of(word, 22, 1), single = bits_of(word, 24, 1);
    unsigned scale = bits_of(word, 14, 2), size = bits_of(word, 10, 2);
    bool replicates = scale == 3;
    unsigned each = !single      ? 8U << bits_of(word, 30, 1)
                    : replicates ? 1U << size
                                 : 1U << (scale == 2 ? scale + (size & 1) : scale);
    transfer moved = plain_transfer(loads, each * registers,
                                    bits_of(word, 23, 1) ? WRITEBACK_AFTER : WRITEBACK_NONE);
    if (loads && single && !replicates)
        moved.other = ACCESS_MERGE;
    /* Only "ld1" and "st1" leave the elements in order. */
    moved.copies = !single && bits_of(word, 13, 1);
    return moved;
}

static writeback_kind indexing(unsigned bits)
{
    return bits == 1 ? WRITEBACK_AFTER : bits == 3 ? WRITEBACK_BEFORE : WRITEBACK_NONE;
}

static transfer single_transfer(uint32_t word)
{
    unsigned scale = bits_of(word, 30, 2), kind = bits_of(word, 22, 2), mode = bits_of(word, 10, 2);
    bool vector = bits_of(word, 26, 1), offset = bits_of(word, 24, 1);
    if (!offset && bits_of(word, 21, 1) && mode & 1) /* "ldraa" */
        return plain_transfer(true, 8, mode == 3 ? WRITEBACK_BEFORE : WRITEBACK_NONE);
    if (!offset && bits_of(word, 21, 1) && mode == 0) /* "ldapr", or atomics such as "ldadd" */
        return bits_of(word, 12, 4) == 12 ? plain_transfer(true, 1U << scale, WRITEBACK_NONE)
                                          : (transfer){ACCESS_UPDATE, 1U << scale, ACCESS_READ,
                                                       ACCESS_WRITE, .leading = 1};
    if (!vector && scale == 3 && kind == 2) /* "prfm" */
        return (transfer){0};
    return plain_transfer(vector ? kind & 1 : kind != 0, vector && kind >= 2 ? 16 : 1U << scale,
                          offset || bits_of(word, 21, 1) ? WRITEBACK_NONE : indexing(mode));
}

static transfer transfer_of(uint32_t word, unsigned registers)
{
    unsigned scale = bits_of(word, 30, 2);
    bool vector = bits_of(word, 26, 1);
    switch (bits_of(word, 28, 2)) {
    case 0:
        return vector ? structure_transfer(word, registers) : exclusive_transfer(word);
    case 1:
        if (bits_of(word, 24, 1)) /* "ldapur" and "stlur" */
            return plain_transfer(bits_of(word, 22, 2) != 0, 1U << scale, WRITEBACK_NONE);
        if (scale == 3) /* "prfm" */
            return (transfer){0};
        return plain_transfer(true, vector || scale == 1 ? 4U << scale : 4, WRITEBACK_NONE);
    case 2:
        return plain_transfer(bits_of(word, 22, 1), vector ? 8U << scale : 8U << scale / 2,
                              indexing(bits_of(word, 23, 2)));
    default:
        return single_transfer(word);
    }
}

static operand *add_memory(effects *found, const cs_arm64_op *op)
{
    operand *memory = effects_memory(found, part_of(found, op->mem.base),
                                     part_of(found, op->mem.index), op->mem.disp);
    memory->scale = 1 << (op->shift.value & 7);
    return memory;
}

static void describe_transfer(effects *found, uint32_t word)
{
    const cs_arm64 *detail = &found->raw->detail->arm64;
    const cs_arm64_op *op = detail->operands, *end = op + detail->op_count;
    unsigned registers = 0;
    while (op + registers < end && op[registers].type == ARM64_OP_REG)
        registers++;
    transfer moved = transfer_of(word, registers);
    for (unsigned i = 0; i < registers; i++)
        add_register(found, op[i].reg, i < moved.leading ? moved.first : moved.other);
    while (op < end && op->type != ARM64_OP_MEM)
        op++;
    operand *memory;
    if (op < end) {
        memory = add_memory(found, op++);
    } else {
        uint64_t distance = (uint64_t)sign_extend(bits_of(word, 5, 19), 19) * WORD;
        memory = effects_memory(found, NO_PART, NO_PART, (int64_t)(found->raw->address + distance));
        found->relative = true;
    }
    memory->access = (uint8_t)moved.memory;
    memory->size = (uint16_t)moved.size;
    memory->writeback = (uint8_t)moved.writeback;
    found->what->operation = moved.copies ? OP_MOVE : OP_OTHER;
    if (moved.writeback != WRITEBACK_AFTER)
        return;
    if (op < end && op->type == ARM64_OP_REG) {
        register_part step = part_of(found, op->reg);
        memory->index = step.reg;
        effects_mention(found, step, NULL);
    } else if (op < end) {
        memory->value = op->imm;
    } else if (bits_of(word, 28, 2) == 0 && memory->index == ARCH_NO_REGISTER) {
        memory->value = moved.size;
    }
}

typedef struct {
    uint8_t first; /* the access of the first operand; 0 where it is written */
    uint8_t operation;
} aarch64_meaning;

#define DOES(id, operation) [ARM64_INS_##id] = {0, operation}
#define READS(id, operation) [ARM64_INS_##id] = {ACCESS_READ, operation}
#define UPDATES(id) [ARM64_INS_##id] = {ACCESS_UPDATE, OP_OTHER}
#define MERGES(id) [ARM64_INS_##id] = {ACCESS_MERGE, OP_OTHER}
#define BOTH_SIGNS(as, id) as(S##id), as(U##id)
#define BOTH_HALVES(id) UPDATES(id), UPDATES(id##2)
#define MULTIPLIES(id) DOES(id, OP_MULTIPLY)
#define SHIFTS(id) DOES(id, OP_SHIFT)
#define MOVES(id) DOES(id, OP_MOVE)

/* clang-format off */
static const aarch64_meaning meanings[ARM64_INS_ENDING] = {
    MOVES(MOV), MOVES(MOVZ), MOVES(MOVN), MOVES(FMOV), BOTH_SIGNS(MOVES, XTB),
    BOTH_SIGNS(MOVES, XTH), BOTH_SIGNS(MOVES, XTW), DOES(CSEL, OP_SELECT), DOES(FCSEL, OP_SELECT),
    DOES(ADD, OP_ADD), DOES(SUB, OP_SUBTRACT), DOES(NOP, OP_NOTHING),
    DOES(AND, OP_LOGIC), DOES(ORR, OP_LOGIC), DOES(EOR, OP_LOGIC), DOES(BIC, OP_LOGIC),
    DOES(ORN, OP_LOGIC), DOES(EON, OP_LOGIC), DOES(MVN, OP_LOGIC),
    MULTIPLIES(MUL), MULTIPLIES(MADD), MULTIPLIES(MSUB), MULTIPLIES(MNEG),
    BOTH_SIGNS(MULTIPLIES, DIV), BOTH_SIGNS(MULTIPLIES, MULH), BOTH_SIGNS(MULTIPLIES, MULL),
    BOTH_SIGNS(MULTIPLIES, MADDL), BOTH_SIGNS(MULTIPLIES, MSUBL), BOTH_SIGNS(MULTIPLIES, MNEGL),
    SHIFTS(LSL), SHIFTS(LSR), SHIFTS(ASR), SHIFTS(ROR), SHIFTS(EXTR), BOTH_SIGNS(SHIFTS, BFX),
    BOTH_SIGNS(SHIFTS, BFIZ), BOTH_SIGNS(SHIFTS, BFM),
#if CS_API_MAJOR >= 5
    DOES(ADDS, OP_ADD), DOES(SUBS, OP_SUBTRACT), DOES(ANDS, OP_LOGIC), DOES(BICS, OP_LOGIC),
    DOES(BTI, OP_NOTHING), BOTH_SIGNS(UPDATES, DOT), UPDATES(FCMLA),
    UPDATES(SQRDMLAH), UPDATES(SQRDMLSH), BOTH_HALVES(SHA512H), UPDATES(SHA512SU0),
    UPDATES(SHA512SU1), UPDATES(PACIA), UPDATES(PACIB), UPDATES(PACDA), UPDATES(PACDB),
    UPDATES(AUTIA), UPDATES(AUTIB), UPDATES(AUTDA), UPDATES(AUTDB), UPDATES(PACIZA),
    UPDATES(PACIZB), UPDATES(PACDZA), UPDATES(PACDZB), UPDATES(AUTIZA), UPDATES(AUTIZB),
    UPDATES(AUTDZA), UPDATES(AUTDZB), UPDATES(XPACI), UPDATES(XPACD),
#endif

    READS(CMP, OP_COMPARE), READS(TST, OP_TEST), READS(CMN, OP_OTHER), READS(CCMP, OP_OTHER),
    READS(CCMN, OP_OTHER), READS(FCMP, OP_OTHER), READS(FCMPE, OP_OTHER), READS(FCCMP, OP_OTHER),
    READS(FCCMPE, OP_OTHER),

    UPDATES(MOVK), UPDATES(BFM), UPDATES(BFI), UPDATES(BFXIL), UPDATES(BSL), UPDATES(BIT),
    UPDATES(BIF), UPDATES(TBX), UPDATES(SLI), UPDATES(SRI), UPDATES(MLA), UPDATES(MLS),
    UPDATES(FMLA), UPDATES(FMLS), UPDATES(SUQADD), UPDATES(USQADD), BOTH_SIGNS(UPDATES, ABA),
    BOTH_SIGNS(UPDATES, ADALP), BOTH_SIGNS(UPDATES, SRA), BOTH_SIGNS(UPDATES, RSRA),
    BOTH_SIGNS(BOTH_HALVES, ABAL), BOTH_SIGNS(BOTH_HALVES, MLAL), BOTH_SIGNS(BOTH_HALVES, MLSL),
    BOTH_HALVES(SQDMLAL), BOTH_HALVES(SQDMLSL), UPDATES(AESD), UPDATES(AESE), UPDATES(SHA1C),
    UPDATES(SHA1M), UPDATES(SHA1P), UPDATES(SHA1SU0), UPDATES(SHA1SU1), BOTH_HALVES(SHA256H),
    UPDATES(SHA256SU0), UPDATES(SHA256SU1),

    /* These narrow their result into the upper half of a vector. */
    MERGES(XTN2), BOTH_SIGNS(MERGES, QXTN2), MERGES(SQXTUN2), MERGES(ADDHN2), MERGES(RADDHN2),
    MERGES(SUBHN2), MERGES(RSUBHN2), MERGES(SHRN2), MERGES(RSHRN2), BOTH_SIGNS(MERGES, QSHRN2),
    BOTH_SIGNS(MERGES, QRSHRN2), MERGES(SQSHRUN2), MERGES(SQRSHRUN2), MERGES(FCVTN2),
    MERGES(FCVTXN2),
};
/* clang-format on */

/* Branches, exceptions and system instructions share a class. */
static bool is_control(uint32_t word)
{
    return bits_of(word, 26, 3) == 5;
}

static unsigned first_access(const cs_arm64 *detail, uint32_t word, aarch64_meaning meaning)
{
    bool reads_system = (word & 0xffe00000) == 0xd5200000; /* "mrs" and "sysl" */
    bool scalable = bits_of(word, 25, 4) == 2;
    bool with_immediate = detail->op_count == 2 && detail->operands[1].type == ARM64_OP_IMM;
    if (is_control(word))
        return reads_system ? ACCESS_WRITE : ACCESS_READ;
    if (meaning.first)
        return meaning.first;
    if (scalable || (meaning.operation == OP_LOGIC && with_immediate))
        return ACCESS_UPDATE;
    return detail->operands[0].vector_index >= 0 ? ACCESS_MERGE : ACCESS_WRITE;
}

static void add_operand(effects *found, const cs_arm64_op *op, unsigned access)
{
    instruction *what = found->what;
    bool shifted = op->shift.type != ARM64_SFT_INVALID;
    bool scaled = op->shift.type == ARM64_SFT_LSL && op->shift.value < 31;
    bool plain = op->vector_index < 0;
    if (op->type == ARM64_OP_REG) {
        operand *added = add_register(found, op->reg, access);
        added->scale = scaled && added->kind == OPERAND_REGISTER ? 1 << op->shift.value : 1;
        if (op->ext != ARM64_EXT_INVALID)
            added->size = (uint16_t)(1U << (op->ext - ARM64_EXT_UXTB) % 4);
        plain &= scaled || !shifted;
    } else if (op->type == ARM64_OP_IMM) {
        unsigned shift = op->shift.type == ARM64_SFT_LSL ? op->shift.value % 64 : 0;
        effects_immediate(found, (int64_t)((uint64_t)op->imm << shift));
        found->modified |= shifted;
    } else if (op->type == ARM64_OP_MEM) {
        /* Only scalable vectors get here, and they are not told apart. */
        add_memory(found, op)->access = ACCESS_UPDATE | ACCESS_KEEP;
    } else {
        plain = false;
    }
    if (!plain)
        what->operation = OP_OTHER;
}

static void describe_control(effects *found, uint32_t word)
{
    instruction *what = found->what;
    if (bits_of(word, 26, 5) == 5) { /* "b" and "bl" */
        effects_branch(found, word >> 31 ? BRANCH_CALL : BRANCH_JUMP);
    } else if (word >> 24 == 0x54) {
        effects_branch(found, BRANCH_JUMP);
        what->conditional = what->condition != IF_ALWAYS;
    } else if (bits_of(word, 26, 5) == 13) { /* "cbz" and "tbz" */
        effects_branch(found, BRANCH_JUMP);
        what->conditional = true;
        what->condition = bits_of(word, 25, 1)   ? IF_OTHER
                          : bits_of(word, 24, 1) ? IF_NOT_EQUAL
                                                 : IF_EQUAL;
    } else if (word >> 25 == 0x6b && bits_of(word, 22, 2) == 0) { /* "br", "blr", signed or not */
        effects_branch(found, bits_of(word, 21, 1) ? BRANCH_CALL : BRANCH_JUMP);
        what->indirect = true;
        what->refers = (reference){0};
    } else if (word >> 25 == 0x6b) {
        what->branch = BRANCH_RETURN;
        if (!what->operand_count && bits_of(word, 22, 1))
            effects_use(found, LR, ACCESS_READ);
    } else if (found->raw->id == ARM64_INS_BRK || found->raw->id == ARM64_INS_HLT) {
        what->branch = BRANCH_TRAP;
    } else if (found->raw->id == ARM64_INS_SVC) {
        /* Its other arguments are the system's business. */
        effects_use(found, 0, ACCESS_UPDATE);
    }
}

/* "movn", "adr" and "adrp" give a value that is not the one that the operand shows. */
static void describe_constant(effects *found, uint32_t word)
{
    instruction *what = found->what;
    operand *source = &what->operands[1];
    if (found->raw->id == ARM64_INS_MOVN && (word & 0x7f800000) == 0x12800000) {
        source->value = (int64_t) ~((uint64_t)bits_of(word, 5, 16) << 16 * bits_of(word, 21, 2));
    } else if (found->raw->id == ARM64_INS_ADR || found->raw->id == ARM64_INS_ADRP) {
        if (source->kind != OPERAND_IMMEDIATE)
            return;
        source->kind = OPERAND_MEMORY;
        source->access = 0;
        what->operation = OP_ADDRESS;
        found->relative = true;
        if (found->raw->id == ARM64_INS_ADR)
            what->refers = (reference){REFERS_TO_MEMORY, (uint64_t)source->value};
    }
}

void aarch64_describe(effects *found)
{
    const cs_insn *raw = found->raw;
    const cs_arm64 *detail = &raw->detail->arm64;
    instruction *what = found->what;
    uint32_t word = span_u32((span){raw->bytes, raw->size}, 0);
    if ((word & 0x0a000000) == 0x08000000) {
        describe_transfer(found, word);
        return;
    }
    aarch64_meaning meaning =
        raw->id < COUNT_OF(meanings) ? meanings[raw->id] : (aarch64_meaning){0};
    /* Arithmetic on vectors has the same names as that on integers. */
    bool vector = bits_of(word, 25, 3) == 7 || bits_of(word, 25, 4) == 2;
    bool copies = meaning.operation == OP_MOVE || meaning.operation == OP_SELECT;
    what->operation = vector && !copies ? OP_OTHER : meaning.operation;
    what->condition = (uint8_t)effects_arm_condition(detail->cc);
    bool clears = (word & 0xbfffffe0) == 0x2f00e400; /* "movi" of 0 */
    for (unsigned i = 0; i < detail->op_count; i++)
        add_operand(found, &detail->operands[i],
                    i ? ACCESS_READ : first_access(detail, word, meaning));
    if (clears)
        what->operation = OP_CLEAR;
    else if (is_control(word))
        describe_control(found, word);
    else if (word >> 16 == 0) /* "udf" */
        what->branch = BRANCH_TRAP;
    else
        describe_constant(found, word);
}
