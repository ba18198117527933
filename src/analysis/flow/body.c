#include "analysis/flow/body.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"

enum { LONGEST_INLINE_HELPER = 512 }; /* instructions */

void body_free(flow_body *body)
{
    smv_code_free(body->code);
    free(body->instructions.items);
    free(body->callees.items);
    free(body->known);
    free(body->tables.items);
}

smv_status body_open(flow_body *body, smv_file *file, uint32_t function, smv_error *error)
{
    body->code = body->code ? body->code : smv_code_new();
    return body->code ? smv_code_read(body->code, file, function, error) : error_no_memory(error);
}

uint32_t body_find(const flow_body *body, uint64_t offset)
{
    const flow_instruction *all = body->instructions.items;
    uint32_t at;
    SEARCH(at, 0, body->instructions.count, all[at].offset < offset);
    return at < body->instructions.count && all[at].offset == offset ? at : SMV_NONE;
}

static uint32_t mask_of(const register_set *set, unsigned first, unsigned count)
{
    return (uint32_t)(set->words[first / 64] >> first % 64 & ((UINT64_C(1) << count) - 1));
}

static void keep(flow_instruction *kept, const architecture *arch, const instruction *what,
                 uint32_t offset)
{
    bool fits = what->operand_count <= FLOW_OPERANDS;
    *kept = (flow_instruction){
        .offset = offset,
        .reads = mask_of(&what->reads, 0, arch->general_count),
        .writes = mask_of(&what->writes, 0, arch->general_count),
        .writes_vectors = mask_of(&what->writes, arch->first_vector, arch->vector_count),
        .target = SMV_NONE,
        .callee = SMV_NONE,
        .row = SMV_NONE,
        .block = SMV_NONE,
        .stack_change = what->stack_change,
        .size = what->size,
        .operation = fits ? what->operation : OP_OTHER,
        .branch = what->branch,
        .condition = what->condition,
        .operand_count = fits ? what->operand_count : FLOW_OPERANDS,
        .readable = what->readable,
        .conditional = what->conditional,
        .indirect = what->indirect,
    };
    /* Of too many operands, the last ones matter: they include the memory. */
    memcpy(kept->operands, what->operands + what->operand_count - kept->operand_count,
           kept->operand_count * sizeof(operand));
}

/*
 * In an object, an operand that is an address is a placeholder. It becomes the address that the
 * relocation names, or 0, so that the page of a pair adds nothing to its second half.
 */
static void relocate(flow_instruction *kept, const smv_code *code, image_reference named)
{
    uint64_t address = named.located && !named.through_got ? named.address : 0;
    /* What the linker's slot holds is an address too. */
    if (named.through_got && kept->operation == OP_MOVE && kept->operand_count == 2) {
        kept->operation = OP_ADDRESS;
        kept->operands[1].access = 0;
        kept->operands[1].reg = ARCH_NO_REGISTER;
    }
    for (operand *op = kept->operands; op < kept->operands + kept->operand_count; op++) {
        if (op->kind != OPERAND_MEMORY)
            continue;
        if (op->reg == ARCH_NO_REGISTER) {
            op->value = (int64_t)(named.relocated ? address : (uint64_t)op->value + code->origin);
            return;
        }
    }
    operand *source = &kept->operands[1];
    if (named.relocated && kept->operation == OP_MOVE && source->kind == OPERAND_IMMEDIATE &&
        kept->operand_count == 2) {
        bool to_register = kept->operands[0].kind == OPERAND_REGISTER;
        kept->operation = to_register ? OP_ADDRESS : OP_OTHER;
        if (to_register)
            *source = (operand){(int64_t)address, 1, ARCH_NO_REGISTER, ARCH_NO_REGISTER,
                                .kind = OPERAND_MEMORY};
    }
}

static flow_instruction *append(flow_body *body, const instruction *what, uint32_t offset)
{
    if (!ARRAY_RESERVE(&body->instructions, (uint64_t)body->instructions.count + 1))
        return NULL;
    flow_instruction *kept = &body->instructions.items[body->instructions.count++];
    keep(kept, body->code->arch, what, offset);
    return kept;
}

/*
 * Puts the helper's instructions after its call, which then does nothing. False unless they are
 * straight code. A jump at their end becomes a call of something not known.
 */
static bool inline_helper(flow_body *body, uint64_t address, bool may_jump)
{
    uint32_t call = body->instructions.count - 1, offset = body->instructions.items[call].offset;
    span rest = image_bytes_at(body->code->unit->binary, address);
    for (unsigned i = 0; i < LONGEST_INLINE_HELPER && rest.size; i++) {
        const instruction *what = decoder_read(body->code->reader, rest, address).what;
        bool jumps = what->branch == BRANCH_JUMP && !what->conditional && may_jump;
        if (!what->readable || (what->branch && what->branch != BRANCH_RETURN && !jumps))
            break;
        flow_instruction *kept = append(body, what, offset);
        if (!kept)
            break;
        kept->size = 0;
        if (what->branch) {
            kept->branch = jumps ? BRANCH_CALL : BRANCH_NONE;
            kept->operation = jumps ? OP_OTHER : OP_NOTHING;
            kept->callee = jumps ? body->instructions.items[call].callee : SMV_NONE;
            body->instructions.items[call].branch = BRANCH_NONE;
            body->instructions.items[call].operation = OP_NOTHING;
            return true;
        }
        rest = span_from(rest, what->size);
        address += what->size;
    }
    body->instructions.count = call + 1;
    return false;
}

/* Until all instructions are there, `target` is an offset. */
static smv_status add(flow_body *body, uint32_t index, smv_error *error)
{
    smv_code *code = body->code;
    const smv_instruction *place = smv_code_at(code, index);
    instruction unreadable;
    const struct arch_code *table = code->arch->code;
    if (place->unreadable &&
        !(table->describe_unread &&
          table->describe_unread(span_from(code->bytes, place->offset), &unreadable)))
        unreadable = (instruction){.size = place->size};
    const instruction *what = place->unreadable ? &unreadable : code_decode(code, index).what;
    flow_instruction *kept = append(body, what, place->offset);
    if (!kept)
        return error_no_memory(error);
    uint64_t target = what->refers.address + code->origin;
    image_reference named = {0};
    if (!code->unit->part.linked) {
        named = image_reference_in(code->unit->binary, code->address + place->offset, place->size);
        relocate(kept, code, named);
        target = named.relocated ? (named.located ? named.address : UINT64_MAX) : target;
    }
    if (what->branch != BRANCH_CALL && what->branch != BRANCH_JUMP)
        return SMV_OK;
    uint64_t offset = what->indirect ? UINT64_MAX : target - code->address;
    if (what->branch == BRANCH_JUMP && offset < code->bytes.size) {
        kept->target = (uint32_t)offset;
        return SMV_OK;
    }
    kept->pushes_address = what->branch == BRANCH_CALL && offset == place->offset + place->size &&
                           offset < code->bytes.size && arch_call_pushes(code->arch);
    if (kept->pushes_address)
        return SMV_OK;
    flow_callee callee = body_callee(body, index, what);
    kept->callee = body->callees.count;
    if (!ARRAY_PUSH(&body->callees, callee))
        return error_no_memory(error);
    if (what->branch != BRANCH_CALL)
        return SMV_OK;
    /* Code that a compiler has moved out of line may have lost its name. */
    bool nameless = callee.address && !callee.named && !arch_call_pushes(code->arch);
    bool expected = callee.traits & HELPER_INLINE;
    if ((expected || nameless) && !inline_helper(body, callee.address, expected) && expected)
        return error_set(error, SMV_UNSUPPORTED,
                         "the helper that it calls at +0x%" PRIx32
                         " is not the straight code expected",
                         place->offset);
    return SMV_OK;
}

static uint32_t stepped_by(const flow_instruction *each)
{
    const operand *first = each->operands,
                  *last = first + (each->operand_count ? each->operand_count - 1 : 0);
    bool adds = each->operation == OP_ADD && last > first && last->kind == OPERAND_IMMEDIATE &&
                first->kind == OPERAND_REGISTER && last[-1].reg == first->reg;
    smv_register reg = adds               ? first->reg
                       : first->writeback ? first->reg
                       : last->writeback  ? last->reg
                                          : ARCH_NO_REGISTER;
    return reg < 32 ? UINT32_C(1) << reg : 0;
}

static void mark_loop(flow_instruction *first, flow_instruction *last, smv_register stack_pointer)
{
    enum { LONGEST = 24 };
    uint32_t stepped = 0;
    if (first > last || last - first > LONGEST)
        return;
    for (const flow_instruction *each = first; each < last; each++)
        stepped |= stepped_by(each);
    for (; first < last; first++)
        first->stepped |= stepped & ~(UINT32_C(1) << stack_pointer);
}

static void link_jumps(flow_body *body)
{
    flow_instruction *all = body->instructions.items;
    for (flow_instruction *jump = all; jump < all + body->instructions.count; jump++) {
        if (jump->target == SMV_NONE)
            continue;
        jump->target = body_find(body, jump->target);
        /* A jump into an instruction is code that is not understood. */
        if (jump->target == SMV_NONE) {
            jump->readable = false;
            continue;
        }
        all[jump->target].starts_block = true;
        mark_loop(&all[jump->target], jump, body->code->arch->stack_pointer);
    }
}

static smv_status attach_rows(flow_body *body, const smv_meaning *map, smv_error *error)
{
    for (uint32_t i = 0; i < map->row_count; i++) {
        uint64_t offset = map->rows[i].offset;
        uint32_t before = smv_code_ending_at(body->code, offset);
        if (before == SMV_NONE)
            continue;
        uint32_t at = body_find(body, smv_code_at(body->code, before)->offset);
        if (body->instructions.items[at].row != SMV_NONE)
            return error_set(error, SMV_DAMAGED, "it has two rows at +0x%" PRIx64, offset);
        if (body->instructions.items[at].operation == OP_NOTHING &&
            body->instructions.items[at].callee == SMV_NONE &&
            !body->code->unit->format->conventions->polls_by_loading)
            return error_set(error, SMV_UNSUPPORTED,
                             "its row at +0x%" PRIx64
                             " follows room for a call that is patched in later",
                             offset);
        body->instructions.items[at].row = i;
    }
    return SMV_OK;
}

typedef struct {
    flow_body *body;
    uint32_t next; /* sites are in order, so no instruction before this is in another */
} site_reader;

static bool attach_site(void *context, call_site site)
{
    site_reader *reader = context;
    flow_instruction *all = reader->body->instructions.items;
    uint32_t pad = body_find(reader->body, site.pad);
    if (pad == SMV_NONE)
        return false;
    all[pad].starts_block = all[pad].is_pad = true;
    for (; reader->next < reader->body->instructions.count; reader->next++) {
        flow_instruction *call = &all[reader->next];
        if (call->offset >= site.end)
            break;
        if (call->offset >= site.start && call->branch == BRANCH_CALL)
            call->target = pad;
    }
    return true;
}

static smv_status attach_pads(flow_body *body, uint32_t function, smv_error *error)
{
    const format_unit *unit = body->code->unit;
    handler_scheme scheme = unit->format->conventions->handlers;
    uint64_t table = 0;
    if (scheme == HANDLERS_IN_TABLE)
        table = unit->format->exception_table(unit, unit_function(unit, function));
    if (scheme == HANDLERS_IN_EH_FRAME) {
        if (body->searched != unit->binary &&
            !image_list_exception_tables(unit->binary, &body->tables))
            return error_no_memory(error);
        body->searched = unit->binary;
        table = exception_table_of(&body->tables, body->code->address);
    }
    site_reader reader = {body, 0};
    if (table && !image_visit_call_sites(unit->binary, table, attach_site, &reader))
        return error_set(error, SMV_DAMAGED, "its exception table cannot be read");
    return SMV_OK;
}

smv_status body_read(flow_body *body, uint32_t function, const smv_meaning *map, smv_error *error)
{
    body->instructions.count = body->callees.count = 0;
    for (uint32_t i = 0, count = smv_code_count(body->code); i < count; i++) {
        if (count > FLOW_MAX_INSTRUCTIONS || body->instructions.count > FLOW_MAX_INSTRUCTIONS)
            return error_set(error, SMV_TOO_LARGE, "it has more than the limit of %d instructions",
                             FLOW_MAX_INSTRUCTIONS);
        if (add(body, i, error) != SMV_OK)
            return error->status;
    }
    if (!body->instructions.count)
        return error_set(error, SMV_NOT_FOUND, "it has no code");
    body->instructions.items[0].starts_block = true;
    link_jumps(body);
    smv_status status = attach_rows(body, map, error);
    return status == SMV_OK ? attach_pads(body, function, error) : status;
}
