/*
 * What Arm and Thumb instructions read and write. An instruction writes its first operand and reads
 * the rest, unless the table says otherwise. Any that writes the PC is a branch.
 */
#include "arch/effects.h"
#include "base/array.h"

enum { SP = 13, LR, PC, D0 = 256 };

static register_part part_of(const effects *found, unsigned id)
{
    /* clang-format off */
    static const struct { uint16_t first, count, reg; uint8_t size; } runs[] = {
        {ARM_REG_R0, 13, 0, 4}, {ARM_REG_SP, 1, SP, 4},  {ARM_REG_LR, 1, LR, 4},
        {ARM_REG_PC, 1, PC, 4}, {ARM_REG_D0, 32, D0, 8}, {ARM_REG_S0, 32, D0, 4},
        {ARM_REG_Q0, 16, D0, 16}};
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        unsigned number = id - runs[i].first;
        if (number >= runs[i].count)
            continue;
        /* Two s registers make a d register, and two of those a q register. */
        number = runs[i].reg == D0 ? number * runs[i].size / 8 : number;
        return (register_part){(smv_register)(runs[i].reg + number), runs[i].size,
                               cs_reg_name(found->handle, id)};
    }
    return NO_PART;
}

typedef enum {
    COMPUTES,
    COMBINES, /* as COMPUTES, but with two operands it reads the first as well */
    READS_ALL,
    UPDATES_FIRST,
    WRITES_TWO,
    UPDATES_TWO,
    LOADS,
    STORES,
    STORES_IF_EXCLUSIVE, /* the first operand gets the status */
    SWAPS,
    LOADS_LIST,
    STORES_LIST,
} arm_shape;

/* Where a list lies from its base: increment or decrement, after or before each register. */
typedef enum { LIST_IA, LIST_IB, LIST_DA, LIST_DB } list_order;

typedef struct {
    uint8_t shape;
    uint8_t operation;
    uint8_t size;  /* of memory; 0 where it is that of the registers */
    uint8_t order; /* of a list */
} arm_meaning;

#define DOES(id, shape, operation) [ARM_INS_##id] = {shape, operation, 0, 0}
#define READS(id) DOES(id, READS_ALL, OP_OTHER)
#define UPDATES(id) DOES(id, UPDATES_FIRST, OP_OTHER)
#define LOAD(id, size) [ARM_INS_##id] = {LOADS, OP_MOVE, size, 0}
#define STORE(id, size) [ARM_INS_##id] = {STORES, OP_MOVE, size, 0}
#define EXCLUSIVE(id, size) [ARM_INS_##id] = {STORES_IF_EXCLUSIVE, OP_OTHER, size, 0}
#define WIDTHS(as, id) as(id, 0), as(id##B, 1), as(id##H, 2)
#define LISTS(load, store, order)                                                                  \
    [ARM_INS_##load] = {LOADS_LIST, OP_MOVE, 0, order},                                            \
    [ARM_INS_##store] = {STORES_LIST, OP_MOVE, 0, order}
#define ELEMENTS(n) DOES(VLD##n, LOADS, OP_OTHER), DOES(VST##n, STORES, OP_OTHER)
#define ACCUMULATES(id) DOES(id, UPDATES_TWO, OP_MULTIPLY)

/* clang-format off */
static const arm_meaning meanings[ARM_INS_ENDING] = {
    DOES(MOV, COMPUTES, OP_MOVE), DOES(MOVW, COMPUTES, OP_MOVE), DOES(NOP, COMPUTES, OP_NOTHING),
#if CS_API_MAJOR >= 5
    DOES(MOVS, COMPUTES, OP_MOVE), DOES(SUBS, COMBINES, OP_SUBTRACT),
#endif
    DOES(ADD, COMBINES, OP_ADD), DOES(ADDW, COMBINES, OP_ADD), DOES(SUB, COMBINES, OP_SUBTRACT),
    DOES(SUBW, COMBINES, OP_SUBTRACT), DOES(ADC, COMBINES, OP_OTHER), DOES(SBC, COMBINES, OP_OTHER),
    DOES(AND, COMBINES, OP_LOGIC), DOES(ORR, COMBINES, OP_LOGIC), DOES(EOR, COMBINES, OP_LOGIC),
    DOES(BIC, COMBINES, OP_LOGIC), DOES(ORN, COMBINES, OP_LOGIC), DOES(MVN, COMPUTES, OP_LOGIC),
    DOES(LSL, COMBINES, OP_SHIFT), DOES(LSR, COMBINES, OP_SHIFT), DOES(ASR, COMBINES, OP_SHIFT),
    DOES(ROR, COMBINES, OP_SHIFT), DOES(UBFX, COMPUTES, OP_SHIFT), DOES(SBFX, COMPUTES, OP_SHIFT),
    DOES(MUL, COMBINES, OP_MULTIPLY), DOES(MLA, COMPUTES, OP_MULTIPLY),
    DOES(MLS, COMPUTES, OP_MULTIPLY), DOES(SDIV, COMPUTES, OP_MULTIPLY),
    DOES(UDIV, COMPUTES, OP_MULTIPLY), DOES(SMULL, WRITES_TWO, OP_MULTIPLY),
    DOES(UMULL, WRITES_TWO, OP_MULTIPLY), ACCUMULATES(SMLAL), ACCUMULATES(UMLAL),
    ACCUMULATES(UMAAL), ACCUMULATES(SMLALBB), ACCUMULATES(SMLALBT), ACCUMULATES(SMLALTB),
    ACCUMULATES(SMLALTT), ACCUMULATES(SMLALD), ACCUMULATES(SMLALDX), ACCUMULATES(SMLSLD),
    ACCUMULATES(SMLSLDX), UPDATES(MOVT), UPDATES(BFI), UPDATES(BFC),

    DOES(CMP, READS_ALL, OP_COMPARE), DOES(TST, READS_ALL, OP_TEST), DOES(TEQ, READS_ALL, OP_TEST),
    READS(CMN), READS(VCMP), READS(VCMPE), READS(MSR), READS(VMSR), READS(BL), READS(BLX),
    READS(BX), READS(BXJ), READS(CBZ), READS(CBNZ),
    [ARM_INS_TBB] = {LOADS, OP_OTHER, 1, 0}, [ARM_INS_TBH] = {LOADS, OP_OTHER, 2, 0},

    WIDTHS(LOAD, LDR), WIDTHS(LOAD, LDREX), WIDTHS(LOAD, LDA), WIDTHS(LOAD, LDAEX), LOAD(LDRSB, 1),
    LOAD(LDRSH, 2), LOAD(LDRD, 0), LOAD(LDREXD, 0), LOAD(LDAEXD, 0), LOAD(LDRT, 0), LOAD(LDRBT, 1),
    LOAD(LDRHT, 2), LOAD(LDRSBT, 1), LOAD(LDRSHT, 2), LOAD(VLDR, 0),
    WIDTHS(STORE, STR), WIDTHS(STORE, STL), STORE(STRD, 0), STORE(STRT, 0), STORE(STRBT, 1),
    STORE(STRHT, 2), STORE(VSTR, 0), WIDTHS(EXCLUSIVE, STREX), WIDTHS(EXCLUSIVE, STLEX),
    EXCLUSIVE(STREXD, 0), EXCLUSIVE(STLEXD, 0),
    [ARM_INS_SWP] = {SWAPS, OP_OTHER, 4, 0}, [ARM_INS_SWPB] = {SWAPS, OP_OTHER, 1, 0},
    ELEMENTS(1), ELEMENTS(2), ELEMENTS(3), ELEMENTS(4),
    LISTS(LDM, STM, LIST_IA), LISTS(LDMIB, STMIB, LIST_IB), LISTS(LDMDA, STMDA, LIST_DA),
    LISTS(LDMDB, STMDB, LIST_DB), LISTS(VLDMIA, VSTMIA, LIST_IA), LISTS(VLDMDB, VSTMDB, LIST_DB),
    LISTS(FLDMIAX, FSTMIAX, LIST_IA), LISTS(FLDMDBX, FSTMDBX, LIST_DB),
    LISTS(POP, PUSH, LIST_IA), LISTS(VPOP, VPUSH, LIST_IA),

    UPDATES(VMLA), UPDATES(VMLS), UPDATES(VMLAL), UPDATES(VMLSL), UPDATES(VNMLA), UPDATES(VNMLS),
    UPDATES(VFMA), UPDATES(VFMS), UPDATES(VFNMA), UPDATES(VFNMS), UPDATES(VQDMLAL),
    UPDATES(VQDMLSL), UPDATES(VABA), UPDATES(VABAL), UPDATES(VPADAL), UPDATES(VSRA), UPDATES(VRSRA),
    UPDATES(VSLI), UPDATES(VSRI), UPDATES(VBSL), UPDATES(VBIT), UPDATES(VBIF), UPDATES(VTBX),
    DOES(VORR, COMBINES, OP_OTHER), DOES(VBIC, COMBINES, OP_OTHER),
    DOES(VSWP, UPDATES_TWO, OP_EXCHANGE), DOES(VTRN, UPDATES_TWO, OP_OTHER),
    DOES(VZIP, UPDATES_TWO, OP_OTHER), DOES(VUZP, UPDATES_TWO, OP_OTHER),
};
/* clang-format on */

static void describe_list(effects *found, arm_meaning meaning)
{
    const cs_arm *detail = &found->raw->detail->arm;
    unsigned id = found->raw->id;
    bool loads = meaning.shape == LOADS_LIST;
    bool stack =
        id == ARM_INS_PUSH || id == ARM_INS_POP || id == ARM_INS_VPUSH || id == ARM_INS_VPOP;
    const cs_arm_op *op = detail->operands, *end = op + detail->op_count;
    register_part base = stack ? (register_part){SP, 4, NULL} : part_of(found, (unsigned)op++->reg);
    operand *memory = effects_memory(found, base, NO_PART, 0);
    bool vectors = op < end && part_of(found, (unsigned)op->reg).reg >= D0;
    operand *list = effects_list(found, vectors ? D0 : 0, loads ? ACCESS_WRITE : ACCESS_READ);
    for (; op < end; op++) {
        register_part part = part_of(found, (unsigned)op->reg);
        effects_list_add(found, list, part);
        if (loads && vectors && part.size < 8)
            list->access |= ACCESS_KEEP;
    }
    unsigned order = stack && !loads ? LIST_DB : meaning.order;
    bool down = order == LIST_DA || order == LIST_DB;
    memory->access = loads ? ACCESS_READ : ACCESS_WRITE;
    memory->size = list->size;
    memory->value = (down ? -list->size : 0) + (order == LIST_IB || order == LIST_DA ? 4 : 0);
    if (stack || detail->writeback)
        memory->writeback = down ? WRITEBACK_DOWN : WRITEBACK_UP;
}

static unsigned access_of(const effects *found, arm_meaning meaning, unsigned position)
{
    const cs_arm *detail = &found->raw->detail->arm;
    switch (meaning.shape) {
    case READS_ALL:
    case STORES:
        return ACCESS_READ;
    case LOADS:
        return ACCESS_WRITE;
    case WRITES_TWO:
        return position < 2 ? ACCESS_WRITE : ACCESS_READ;
    case UPDATES_TWO:
        return position < 2 ? ACCESS_UPDATE : ACCESS_READ;
    case UPDATES_FIRST:
        return position ? ACCESS_READ : ACCESS_UPDATE;
    case COMBINES:
        /* Capstone shows "lsl r0, r1, #2" as two operands, the second of them shifted. */
        if (!position && detail->op_count == 2 && detail->operands[1].shift.type == ARM_SFT_INVALID)
            return ACCESS_UPDATE;
        return position ? ACCESS_READ : ACCESS_WRITE;
    default:
        return position ? ACCESS_READ : ACCESS_WRITE;
    }
}

static bool shifts_by_register(const cs_arm_op *op)
{
    return op->shift.type >= ARM_SFT_ASR_REG;
}

/* What a shift multiplies by, or 0 if it is no plain multiplication. */
static int32_t scale_of(const cs_arm_op *op)
{
    int32_t scale = op->shift.type == ARM_SFT_INVALID                       ? 1
                    : op->shift.type == ARM_SFT_LSL && op->shift.value < 31 ? 1 << op->shift.value
                                                                            : 0;
    return op->subtracted ? -scale : scale;
}

static void add_register(effects *found, const cs_arm_op *op, unsigned access)
{
    register_part part = part_of(found, (unsigned)op->reg);
    bool narrow = part.reg >= D0 && (part.size < 8 || op->vector_index >= 0 || op->neon_lane >= 0);
    if (narrow && access & ACCESS_WRITE)
        access |= ACCESS_KEEP;
    operand *added = effects_register(found, part, access);
    if (part.size == 16)
        effects_use(found, (smv_register)(part.reg + 1), access);
    added->scale = scale_of(op);
    if (!added->scale && found->what->operation != OP_SHIFT)
        found->what->operation = OP_OTHER;
    if (shifts_by_register(op)) {
        register_part amount = part_of(found, op->shift.value);
        effects_mention(found, amount, NULL);
        effects_use(found, amount.reg, ACCESS_READ);
    }
}

/* Adds the memory operand at `op`, which the step of a post-indexed address may follow. */
static void add_memory(effects *found, const cs_arm_op *op, arm_meaning meaning, unsigned moved)
{
    static const uint8_t accesses[] = {[LOADS] = ACCESS_READ,
                                       [STORES] = ACCESS_WRITE,
                                       [STORES_IF_EXCLUSIVE] = ACCESS_MERGE,
                                       [SWAPS] = ACCESS_UPDATE};
    const cs_arm *detail = &found->raw->detail->arm;
    const cs_arm_op *step = op + 1 < detail->operands + detail->op_count ? op + 1 : NULL;
    operand *memory = effects_memory(found, part_of(found, op->mem.base),
                                     part_of(found, op->mem.index), op->mem.disp);
    memory->access = accesses[meaning.shape];
    memory->size = (uint16_t)(meaning.size ? meaning.size : moved);
    memory->scale = scale_of(op);
    if (step && step->type == ARM_OP_REG) {
        register_part index = part_of(found, (unsigned)step->reg);
        effects_mention(found, index, NULL);
        memory->index = index.reg;
        memory->scale = scale_of(step);
    } else if (step) {
        memory->value = step->subtracted && step->imm > 0 ? -step->imm : step->imm;
    }
    /* A vector transfer's "!" steps over what was moved. */
    bool elements = meaning.operation == OP_OTHER && !meaning.size;
    memory->writeback = step                 ? WRITEBACK_AFTER
                        : !detail->writeback ? WRITEBACK_NONE
                        : elements           ? WRITEBACK_UP
                                             : WRITEBACK_BEFORE;
}

static void describe_operands(effects *found, arm_meaning meaning)
{
    const cs_arm *detail = &found->raw->detail->arm;
    unsigned moved = 0;
    /* "vmov r0, r1, d0" and "vmov s0, s1, r0, r1" have two outputs. */
    if (found->raw->id == ARM_INS_VMOV && detail->op_count > 2 &&
        part_of(found, (unsigned)detail->operands[0].reg).size == 4)
        meaning.shape = WRITES_TWO;
    for (unsigned i = 0; i < detail->op_count; i++) {
        const cs_arm_op *op = &detail->operands[i];
        if (op->type == ARM_OP_MEM) {
            add_memory(found, op, meaning, moved);
            return;
        }
        if (op->type == ARM_OP_IMM)
            effects_immediate(found, op->imm);
        if (op->type != ARM_OP_REG)
            continue;
        add_register(found, op, access_of(found, meaning, i));
        if (i || meaning.shape != STORES_IF_EXCLUSIVE)
            moved += op->neon_lane >= 0 ? (unsigned)detail->vector_size / 8
                                        : part_of(found, (unsigned)op->reg).size;
    }
}

static void describe_branch(effects *found)
{
    instruction *what = found->what;
    const operand *first = &what->operands[0], *list = &what->operands[1];
    const operand *source = instruction_input(what, 0);
    unsigned id = found->raw->id;
    bool writes_pc = (operand_is_register(first, PC) && first->access & ACCESS_WRITE) ||
                     (list->kind == OPERAND_LIST && list->reg == 0 && list->value >> PC & 1 &&
                      list->access & ACCESS_WRITE);
    if (id == ARM_INS_BL || id == ARM_INS_BLX) {
        effects_branch(found, BRANCH_CALL);
    } else if (id == ARM_INS_B || id == ARM_INS_CBZ || id == ARM_INS_CBNZ) {
        effects_branch(found, BRANCH_JUMP);
    } else if (writes_pc || id == ARM_INS_BX || id == ARM_INS_TBB || id == ARM_INS_TBH) {
        bool copies = id == ARM_INS_BX || what->operation == OP_MOVE;
        bool returns =
            copies && source && source->reg == (source->kind == OPERAND_MEMORY ? SP : LR);
        what->branch = returns ? BRANCH_RETURN : BRANCH_JUMP;
        what->indirect = !returns;
    } else if (id == ARM_INS_UDF || id == ARM_INS_TRAP || id == ARM_INS_BKPT) {
        what->branch = BRANCH_TRAP;
    } else if (id == ARM_INS_SVC) {
        /* Its other arguments are the system's business. */
        effects_use(found, 0, ACCESS_UPDATE);
    }
    what->refers.address = (uint32_t)what->refers.address;
    if (id == ARM_INS_CBZ || id == ARM_INS_CBNZ)
        what->condition = id == ARM_INS_CBZ ? IF_EQUAL : IF_NOT_EQUAL;
}

void arm_describe(effects *found)
{
    const cs_insn *raw = found->raw;
    instruction *what = found->what;
    arm_meaning meaning = raw->id < COUNT_OF(meanings) ? meanings[raw->id] : (arm_meaning){0};
    what->operation = meaning.operation;
    if (raw->id != ARM_INS_IT)
        what->condition = (uint8_t)effects_arm_condition(raw->detail->arm.cc);
    if (meaning.shape == LOADS_LIST || meaning.shape == STORES_LIST)
        describe_list(found, meaning);
    else
        describe_operands(found, meaning);
    describe_branch(found);
    what->conditional = what->condition != IF_ALWAYS;
}
