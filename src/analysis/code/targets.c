/* Naming what an instruction calls, jumps to or refers to. */
#include <inttypes.h>

#include "analysis/code/code.h"
#include "base/strbuf.h"

typedef struct {
    const smv_code *code;
    image *binary;
    smv_instruction_text *text;
    strbuf words;
} namer;

static bool name_symbol(namer *n, const char *name)
{
    const format_unit *unit = n->code->unit;
    char label[SMV_MAX_NAME];
    size_t package_length;
    if (!name)
        return false;
    bool readable = unit->format->demangle && strnlen(name, SMV_MAX_NAME) < SMV_MAX_NAME &&
                    unit->format->demangle(unit, name, label, &package_length);
    strbuf_add(&n->words, "%.*s", SMV_MAX_NAME, readable ? label : name);
    return true;
}

/* By what is defined there. */
static bool name_address(namer *n, uint64_t address)
{
    uint64_t start;
    uint32_t function = addresses_from(n->code->file, n->code->unit, address, &start);
    if (function != SMV_NONE && start == address) {
        n->text->target_function = function;
        strbuf_add(&n->words, "%s", smv_function_label(n->code->file, function));
        if (n->words.length)
            return true;
    }
    const image_symbol *symbol = image_symbol_at(n->binary, address);
    return name_symbol(n, symbol ? symbol->name : NULL);
}

/* By what a GOT or import slot will hold. */
static bool name_pointer(namer *n, uint64_t slot)
{
    uint64_t address;
    return name_symbol(n, image_import_at(n->binary, slot)) || name_address(n, slot) ||
           (image_read_pointer(n->binary, slot, &address) && address && name_address(n, address));
}

static bool name_callee(namer *n, uint64_t address)
{
    if (name_address(n, address) || name_symbol(n, image_import_at(n->binary, address)))
        return true;
    reference leads =
        idiom_stub(n->binary->target.arch, image_bytes_at(n->binary, address), address);
    return leads.kind == REFERS_TO_MEMORY
               ? name_pointer(n, leads.address)
               : leads.kind == REFERS_TO_CODE && name_address(n, leads.address);
}

/* In an object file the operand is a placeholder, and only the relocation tells the truth. */
static bool name_relocation(namer *n, uint64_t address, unsigned size)
{
    int64_t addend;
    if (!name_symbol(n, image_reference_in(n->binary, address, size, &addend)))
        return false;
    if (addend)
        strbuf_add(&n->words, "%c0x%" PRIx64, addend < 0 ? '-' : '+',
                   addend < 0 ? -(uint64_t)addend : (uint64_t)addend);
    return true;
}

void code_name_target(const smv_code *code, const smv_instruction *instruction, reference refers,
                      smv_instruction_text *text)
{
    namer n = {code, code->unit->binary, text, STRBUF(text->target)};
    uint64_t address = code->address + instruction->offset;
    if (name_relocation(&n, address, instruction->size))
        return;
    if (n.binary->target.arch == SMV_AARCH64 && instruction->call && !refers.kind &&
        instruction->offset >= AARCH64_PAIR) {
        refers = idiom_far_call(span_from(code->bytes, instruction->offset - AARCH64_PAIR),
                                address - AARCH64_PAIR);
        if (refers.kind && name_relocation(&n, address - AARCH64_PAIR, AARCH64_PAIR))
            return;
    }
    uint64_t offset = refers.address - code->address;
    if (refers.kind == REFERS_TO_MEMORY) {
        name_pointer(&n, refers.address);
    } else if (refers.kind == REFERS_TO_CODE && offset < code->bytes.size &&
               (offset || !instruction->call)) {
        text->target_offset = (uint32_t)offset;
        strbuf_add(&n.words, "+0x%" PRIx64, offset);
    } else if (refers.kind == REFERS_TO_CODE) {
        name_callee(&n, refers.address);
    }
}
