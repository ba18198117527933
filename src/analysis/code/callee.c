/* Following a call through relocations, stubs and the slots that a loader fills. */
#include "analysis/code/callee.h"

/* A slot may lead to a thunk, and that to an import's slot. */
enum { MOST_STUBS = 2 };

static bool follow_code(smv_code *code, uint64_t address, unsigned stubs, code_callee *callee);

static bool starts_function(const smv_code *code, uint64_t address)
{
    uint64_t start;
    return addresses_from(code->file, code->unit, address, &start) != SMV_NONE && start == address;
}

bool code_is_constant(const image *binary, uint64_t slot)
{
    static const char *const marks[] = {".got",   "_got",    "_symbol_ptr", ".idata",
                                        ".rdata", ".rodata", ".rel.ro",     "__const"};
    const image_section *section = image_section_at(binary, slot);
    for (size_t i = 0; section && i < COUNT_OF(marks); i++)
        if (strstr(section->name, marks[i]))
            return true;
    return false;
}

static const char *symbol_of(image *binary, const code_callee *callee)
{
    const image_symbol *symbol = callee->symbol ? NULL : image_symbol_at(binary, callee->address);
    return symbol ? symbol->name : callee->symbol;
}

/*
 * Some compilers make slots of their own among the variables, and name each after what it holds:
 * "poll.stub". Once names are stripped, such a slot is known only by being bound to an import.
 */
static bool is_private_stub(const format_unit *unit, uint64_t slot, const code_callee *callee)
{
    image *binary = unit->binary;
    const image_symbol *own = image_symbol_at(binary, slot);
    const char *held = symbol_of(binary, callee);
    if (!own)
        return unit->format->has_call_slots && binary->linked && !callee->located;
    return held && strncmp(own->name, held, strlen(held)) == 0 && own->name[strlen(held)] == '.';
}

static code_callee by_symbol(smv_code *code, const char *name, int64_t addend)
{
    const image_symbol *symbol = code->unit->part.linked ? NULL : code_symbol_named(code, name);
    return (code_callee){name, addend, symbol ? symbol->address + (uint64_t)addend : 0, symbol};
}

static bool follow_slot(smv_code *code, uint64_t slot, unsigned stubs, code_callee *callee)
{
    image *binary = code->unit->binary;
    uint64_t address;
    image_reference held = binary->linked
                               ? (image_reference){.symbol = image_import_at(binary, slot)}
                               : image_reference_in(binary, slot, binary->target.slot_size);
    if (held.symbol)
        *callee = by_symbol(code, held.symbol, held.addend);
    else if (!image_read_pointer(binary, slot, &address) ||
             !follow_code(code, address, stubs, callee))
        return false;
    return code_is_constant(binary, slot) || is_private_stub(code->unit, slot, callee);
}

/* False if nothing there has a name. `callee` is then the bare address. */
static bool follow_code(smv_code *code, uint64_t address, unsigned stubs, code_callee *callee)
{
    image *binary = code->unit->binary;
    *callee = (code_callee){.address = address, .located = true};
    if (starts_function(code, address))
        return true;
    code_callee beyond = {.symbol = image_import_at(binary, address)};
    reference leads = {0};
    if (!beyond.symbol && binary->linked && stubs < MOST_STUBS)
        leads = code->arch->code->stub(image_bytes_at(binary, address), address);
    bool is_stub =
        leads.kind == REFERS_TO_MEMORY ? follow_slot(code, leads.address, stubs + 1, &beyond)
        : leads.kind == REFERS_TO_CODE ? follow_code(code, leads.address, stubs + 1, &beyond)
                                       : beyond.symbol != NULL;
    /* With a name of its own, it is a function that only passes the call on. */
    const image_symbol *own = image_symbol_at(binary, address);
    if (is_stub && (!own || (beyond.symbol && strcmp(own->name, beyond.symbol) == 0)))
        *callee = beyond;
    return is_stub || own;
}

/* An instruction, or several, that say where a call leads. */
typedef struct {
    uint32_t offset, size;
    reference refers; /* counts from the code's origin */
} call_operand;

/* For a call through a register: what the instructions just before it put there, if that is sure.
 */
static bool find_setup(smv_code *code, uint32_t index, smv_register reg, call_operand *setup)
{
    const struct arch_code *table = code->arch->code;
    uint32_t call = smv_code_at(code, index)->offset;
    if (table->far_call && call >= table->far_call_setup) {
        *setup =
            (call_operand){.offset = call - table->far_call_setup, .size = table->far_call_setup};
        setup->refers = table->far_call(span_from(code->bytes, setup->offset),
                                        code->address - code->origin + setup->offset);
        return setup->refers.kind;
    }
    if (index == 0 || smv_code_at(code, index - 1)->unreadable)
        return false;
    const instruction *what = code_decode(code, index - 1).what;
    *setup = (call_operand){call - what->size, what->size, what->refers};
    if (what->operation == OP_ADDRESS)
        setup->refers.kind = REFERS_TO_CODE;
    return (what->operation == OP_MOVE || what->operation == OP_ADDRESS) && !what->conditional &&
           what->refers.kind == REFERS_TO_MEMORY && operand_is_register(what->operands, reg) &&
           what->operands[0].access == ACCESS_WRITE &&
           what->operands[0].size == code->unit->part.target.slot_size;
}

/*
 * A relocation of a load names either the function, whose slot the linker will make, or a slot.
 * One that another object defines may be any variable, but COFF names an import's "__imp_poll".
 */
static bool follow_loaded_symbol(smv_code *code, image_reference loaded, code_callee *callee)
{
    static const char import[] = "__imp_";
    if (loaded.through_got)
        return !loaded.addend;
    if (callee->located)
        return follow_slot(code, callee->address, 0, callee);
    if (code->unit->binary->container != SMV_COFF || loaded.addend ||
        strncmp(loaded.symbol, import, strlen(import)) != 0)
        return false;
    *callee = by_symbol(code, loaded.symbol + strlen(import), 0);
    return true;
}

static bool follow(smv_code *code, call_operand from, code_callee *callee)
{
    uint64_t address = from.refers.address + code->origin;
    image_reference named =
        image_reference_in(code->unit->binary, code->address + from.offset, from.size);
    if (named.symbol) {
        *callee = by_symbol(code, named.symbol, named.addend);
        return from.refers.kind == REFERS_TO_CODE || follow_loaded_symbol(code, named, callee);
    }
    if (from.refers.kind == REFERS_TO_MEMORY)
        return follow_slot(code, address, 0, callee);
    if (address - code->address < code->bytes.size)
        *callee = (code_callee){.address = address, .located = true};
    else
        follow_code(code, address, 0, callee);
    return true;
}

bool code_find_callee(smv_code *code, uint32_t index, code_callee *callee)
{
    const smv_instruction *place = smv_code_at(code, index);
    if (place->unreadable)
        return false;
    const instruction *what = code_decode(code, index).what;
    if (what->branch != BRANCH_CALL && what->branch != BRANCH_JUMP)
        return false;
    call_operand from = {place->offset, place->size, what->refers};
    if (!from.refers.kind &&
        !(what->operand_count == 1 && what->operands[0].kind == OPERAND_REGISTER &&
          find_setup(code, index, what->operands[0].reg, &from)))
        return false;
    if (!follow(code, from, callee))
        return false;
    /* Of all that stays inside the function, only a call of its start is a call of anything. */
    uint64_t offset = callee->address - code->address;
    if (callee->located && offset < code->bytes.size && (offset || !place->call))
        return false;
    /* A jump past the setup may bring another value in the register. */
    return from.offset == place->offset || !code_is_jumped_into(code, from.offset, place->offset);
}

bool code_callee_before(smv_code *code, uint64_t offset, code_callee *callee)
{
    uint32_t index = smv_code_ending_at(code, offset);
    return index != SMV_NONE && smv_code_at(code, index)->call &&
           code_find_callee(code, index, callee);
}
