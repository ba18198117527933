/* Naming what an instruction calls, jumps to or refers to. */
#include <inttypes.h>

#include "analysis/code/code.h"
#include "base/digits.h"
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
        strbuf_put(&n->words, smv_function_label(n->code->file, function));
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
    reference leads = n->code->arch->code->stub(image_bytes_at(n->binary, address), address);
    return leads.kind == REFERS_TO_MEMORY
               ? name_pointer(n, leads.address)
               : leads.kind == REFERS_TO_CODE && name_address(n, leads.address);
}

/* In an object file the operand is a placeholder, and only the relocation tells the truth. */
static bool name_relocation(namer *n, uint64_t address, unsigned size)
{
    image_reference named = image_reference_in(n->binary, address, size);
    if (!name_symbol(n, named.symbol))
        return false;
    int64_t addend = named.addend;
    if (addend)
        strbuf_add(&n->words, "%c0x%" PRIx64, addend < 0 ? '-' : '+',
                   addend < 0 ? -(uint64_t)addend : (uint64_t)addend);
    return true;
}

void code_name_target(const smv_code *code, const smv_instruction *place, reference refers,
                      smv_instruction_text *text)
{
    namer n = {code, code->unit->binary, text, STRBUF(text->target)};
    uint64_t address = code->address + place->offset;
    if (name_relocation(&n, address, place->size))
        return;
    const struct arch_code *table = code->arch->code;
    unsigned setup = table->far_call_setup;
    if (table->far_call && place->call && !refers.kind && place->offset >= setup) {
        refers = table->far_call(span_from(code->bytes, place->offset - setup), address - setup);
        if (refers.kind && name_relocation(&n, address - setup, setup))
            return;
    }
    uint64_t offset = refers.address - code->address;
    if (refers.kind == REFERS_TO_MEMORY) {
        name_pointer(&n, refers.address);
    } else if (refers.kind == REFERS_TO_CODE && offset < code->bytes.size &&
               (offset || !place->call)) {
        text->target_offset = (uint32_t)offset;
        digits_unsigned(stpcpy(text->target, "+0x"), offset, 16);
    } else if (refers.kind == REFERS_TO_CODE) {
        name_callee(&n, refers.address);
    }
}
