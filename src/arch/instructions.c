/* Only Capstone's text is used: its operand details are slower, and differ between versions. */
#include "arch/instructions.h"

#include <capstone/capstone.h>
#include <ctype.h>
#include <stdlib.h>

#include "base/error.h"

struct decoder {
    csh handle;
    cs_insn *instruction;
    smv_arch arch;
    bool thumb;
};

decoder *decoder_new(smv_arch arch, bool thumb, smv_error *error)
{
    static const cs_arch machines[] = {
        [SMV_X86_64] = CS_ARCH_X86, [SMV_AARCH64] = CS_ARCH_ARM64, [SMV_ARM] = CS_ARCH_ARM};
    decoder *reader = calloc(1, sizeof *reader);
    if (!reader) {
        (void)error_no_memory(error);
        return NULL;
    }
    reader->arch = arch;
    reader->thumb = thumb && arch == SMV_ARM;
    cs_mode mode = arch == SMV_X86_64 ? CS_MODE_64 : reader->thumb ? CS_MODE_THUMB : CS_MODE_ARM;
    cs_err problem = cs_open(machines[arch], mode, &reader->handle);
    if (problem == CS_ERR_OK)
        reader->instruction = cs_malloc(reader->handle);
    if (reader->instruction)
        return reader;
    if (problem == CS_ERR_OK || problem == CS_ERR_MEM)
        (void)error_no_memory(error);
    else
        error_format(error, SMV_UNSUPPORTED, "Capstone cannot decode %s: %s", smv_arch_title(arch),
                     cs_strerror(problem));
    decoder_free(reader);
    return NULL;
}

void decoder_free(decoder *reader)
{
    if (!reader)
        return;
    if (reader->instruction)
        cs_free(reader->instruction, 1);
    if (reader->handle)
        cs_close(&reader->handle);
    free(reader);
}

static bool is_call(smv_arch arch, const cs_insn *instruction)
{
    unsigned id = instruction->id;
    if (arch == SMV_X86_64)
        return id == X86_INS_CALL;
    /* Capstone 5 also knows blraa and the like, for which 4 has no id. */
    if (arch == SMV_AARCH64)
        return id == ARM64_INS_BL || strncmp(instruction->mnemonic, "blr", strlen("blr")) == 0;
    return id == ARM_INS_BL || id == ARM_INS_BLX;
}

static bool is_jump(smv_arch arch, const cs_insn *instruction)
{
    unsigned id = instruction->id;
    if (arch == SMV_X86_64)
        return id == X86_INS_JMP || instruction->mnemonic[0] == 'j' || id == X86_INS_LOOP ||
               id == X86_INS_LOOPE || id == X86_INS_LOOPNE;
    if (arch == SMV_AARCH64)
        return id == ARM64_INS_B || id == ARM64_INS_CBZ || id == ARM64_INS_CBNZ ||
               id == ARM64_INS_TBZ || id == ARM64_INS_TBNZ;
    return id == ARM_INS_B || id == ARM_INS_CBZ || id == ARM_INS_CBNZ;
}

/* The last operand, if that is a number. */
static reference last_number(const char *operands, reference_kind kind)
{
    const char *comma = strrchr(operands, ',');
    const char *last = comma ? comma + 1 : operands;
    last += strspn(last, " #");
    if (!isdigit((unsigned char)last[*last == '-']))
        return (reference){0};
    return (reference){kind, strtoull(last, NULL, 0)};
}

static reference reference_of(smv_arch arch, const cs_insn *instruction)
{
    const char *operands = instruction->op_str;
    const char *relative = arch == SMV_X86_64 ? strstr(operands, "[rip") : NULL;
    if (relative) {
        const char *sign = relative + strlen("[rip ");
        uint64_t distance = sign[-1] == ' ' ? strtoull(sign + 1, NULL, 0) : 0;
        uint64_t next = instruction->address + instruction->size;
        return (reference){REFERS_TO_MEMORY, *sign == '-' ? next - distance : next + distance};
    }
    if (is_call(arch, instruction) || is_jump(arch, instruction))
        return last_number(operands, REFERS_TO_CODE);
    if (arch == SMV_AARCH64 && instruction->id == ARM64_INS_ADR)
        return last_number(operands, REFERS_TO_MEMORY);
    return (reference){0};
}

static unsigned step_over(const decoder *reader, span code)
{
    enum { FIRST_WIDE_THUMB = 0xe800 };
    unsigned step = reader->arch == SMV_X86_64                              ? 1
                    : reader->thumb && span_u16(code, 0) < FIRST_WIDE_THUMB ? 2
                                                                            : 4;
    return code.size < step ? (unsigned)code.size : step;
}

decoded decoder_read(decoder *reader, span code, uint64_t address)
{
    cs_insn *instruction = reader->instruction;
    span rest = code;
    if (!cs_disasm_iter(reader->handle, &rest.data, &rest.size, &address, instruction))
        return (decoded){.size = step_over(reader, code), .mnemonic = "", .operands = ""};
    return (decoded){.size = instruction->size,
                     .readable = true,
                     .call = is_call(reader->arch, instruction),
                     .mnemonic = instruction->mnemonic,
                     .operands = instruction->op_str,
                     .refers = reference_of(reader->arch, instruction)};
}

void decoder_restart(decoder *reader)
{
    /* Capstone has no call for this, so use the conditions up. */
    static const uint8_t nop[] = {0x00, 0xbf};
    for (unsigned i = 0; reader->thumb && i < THUMB_IT_REACH; i++)
        decoder_read(reader, (span){nop, sizeof nop}, 0);
}
