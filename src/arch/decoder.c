/*
 * Capstone is slow, and real code repeats itself, so a decoder remembers two things: the
 * instructions that it read last, by their bytes, and the forms that Capstone has accepted.
 */
#include "arch/decoder.h"

#include <stdlib.h>

#include "arch/effects.h"
#include "base/array.h"
#include "base/error.h"

enum { RECENT_BITS = 11, FORM_BITS = 14 };
/* A few screens of code do not repay the memory for recent instructions. */
enum { READS_BEFORE_REMEMBERING = 1 << 12 };

/* An instruction's bytes, padded with zeros, and its size in the last one. */
typedef struct {
    uint64_t low, high;
} byte_key;

/* It has room for the text of all but rare instructions. */
typedef struct {
    byte_key key;
    char mnemonic[16], operands[60];
    uint32_t span_count;
    smv_operand_span spans[4];
    instruction what;
} recent_instruction;

struct decoder {
    const architecture *arch;
    const struct arch_code *table;
    csh handle;
    cs_insn *raw;
    instruction what;
    smv_operand_span spans[SMV_MAX_OPERAND_SPANS];
    uint64_t forms[1 << FORM_BITS];
    uint32_t reads;             /* counted while `recent` is NULL */
    recent_instruction *recent; /* NULL until needed, and when there is no memory for it */
};

#if CS_API_MAJOR < 5
/*
 * Capstone 4 sorts a global table when it first prints an x86 instruction, and takes no lock.
 * Having it do so as the library is loaded leaves nothing for threads to race over.
 */
__attribute__((constructor)) static void prepare_capstone(void)
{
    static const uint8_t push[] = {0x55};
    csh handle;
    cs_insn *raw;
    if (cs_open(CS_ARCH_X86, CS_MODE_64, &handle) != CS_ERR_OK)
        return;
    if (cs_disasm(handle, push, sizeof push, 0, 1, &raw))
        cs_free(raw, 1);
    cs_close(&handle);
}
#endif

decoder *decoder_new(smv_arch arch, bool thumb, smv_error *error)
{
    decoder *reader = calloc(1, sizeof *reader);
    if (!reader) {
        (void)error_no_memory(error);
        return NULL;
    }
    reader->arch = arch_of(arch);
    reader->table = reader->arch->code;
    if (thumb && reader->table->thumb)
        reader->table = reader->table->thumb;
    cs_err problem = cs_open((cs_arch)reader->table->capstone_arch,
                             (cs_mode)reader->table->capstone_mode, &reader->handle);
    if (problem == CS_ERR_OK)
        problem = cs_option(reader->handle, CS_OPT_DETAIL, CS_OPT_ON);
    if (problem == CS_ERR_OK)
        reader->raw = cs_malloc(reader->handle);
    if (reader->raw)
        return reader;
    if (problem == CS_ERR_OK || problem == CS_ERR_MEM)
        (void)error_no_memory(error);
    else
        error_format(error, SMV_UNSUPPORTED, "Capstone cannot decode %s: %s", reader->arch->title,
                     cs_strerror(problem));
    decoder_free(reader);
    return NULL;
}

void decoder_free(decoder *reader)
{
    if (!reader)
        return;
    if (reader->raw)
        cs_free(reader->raw, 1);
    if (reader->handle)
        cs_close(&reader->handle);
    free(reader->recent);
    free(reader);
}

/* `*relative` tells whether the same bytes would mean something else at another address. */
static decoded decode(decoder *reader, span code, uint64_t address, bool *relative)
{
    const struct arch_code *table = reader->table;
    span rest = code;
    *relative = false;
    if (!cs_disasm_iter(reader->handle, &rest.data, &rest.size, &address, reader->raw)) {
        unsigned step = table->skip ? table->skip(code) : reader->arch->instruction_alignment;
        reader->what = (instruction){.size = (uint8_t)span_clip(code, 0, step).size};
        return (decoded){&reader->what, "", "", reader->spans, 0};
    }
    effects found;
    effects_begin(&found, reader->arch, reader->handle, reader->raw, &reader->what);
    table->describe(&found);
    effects_finish(&found);
    *relative = found.relative || reader->what.refers.kind != REFERS_TO_NOTHING;
    return (decoded){&reader->what, reader->raw->mnemonic, reader->raw->op_str, reader->spans,
                     effects_locate(&found, reader->spans)};
}

static size_t hash(uint64_t key, unsigned bits)
{
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits));
}

static void remember(recent_instruction *place, byte_key key, decoded read)
{
    if (strlen(read.mnemonic) >= sizeof place->mnemonic ||
        strlen(read.operands) >= sizeof place->operands || read.span_count > COUNT_OF(place->spans))
        return;
    place->key = key;
    place->what = *read.what;
    stpcpy(place->mnemonic, read.mnemonic);
    stpcpy(place->operands, read.operands);
    place->span_count = read.span_count;
    memcpy(place->spans, read.spans, sizeof place->spans);
}

decoded decoder_read(decoder *reader, span code, uint64_t address)
{
    bool relative;
    unsigned size = reader->table->outline ? reader->table->outline(code).size : 0;
    if (size && !reader->recent && ++reader->reads == READS_BEFORE_REMEMBERING)
        reader->recent = calloc(1 << RECENT_BITS, sizeof *reader->recent);
    if (!size || size >= sizeof(byte_key) || size > code.size || !reader->recent)
        return decode(reader, code, address, &relative);

    span bytes = span_clip(code, 0, size);
    byte_key key = {span_u64(bytes, 0), span_u64(bytes, 8) | (uint64_t)size << 56};
    recent_instruction *place = &reader->recent[hash(key.low ^ key.high << 20, RECENT_BITS)];
    if (place->key.low == key.low && place->key.high == key.high)
        return (decoded){&place->what, place->mnemonic, place->operands, place->spans,
                         place->span_count};
    decoded read = decode(reader, code, address, &relative);
    if (read.what->readable && read.what->size == size && !relative)
        remember(place, key, read);
    return read;
}

smv_instruction decoder_measure(decoder *reader, span code)
{
    outline seen = reader->table->outline ? reader->table->outline(code) : (outline){0};
    uint64_t *known = &reader->forms[hash(seen.form, FORM_BITS)];
    if (seen.form && *known == seen.form && seen.size <= code.size)
        return (smv_instruction){.size = (uint8_t)seen.size, .call = seen.call};
    bool relative;
    const instruction *what = decode(reader, code, 0, &relative).what;
    bool call = what->branch == BRANCH_CALL;
    if (what->readable && what->size == seen.size && call == seen.call)
        *known = seen.form;
    return (smv_instruction){.size = what->size, .call = call, .unreadable = !what->readable};
}

unsigned decoder_reach(const decoder *reader)
{
    return reader->table->context_reach;
}

void decoder_restart(decoder *reader)
{
    /* Capstone has no call for this. */
    for (unsigned i = 0; i < decoder_reach(reader); i++)
        decoder_read(reader, reader->table->filler, 0);
}
