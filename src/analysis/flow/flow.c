/* Setting a function up, and the order of the passes. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/flow/machine.h"
#include "base/error.h"
#include "base/search.h"

void flow_free(dataflow *f)
{
    body_free(&f->body);
    values_free(&f->values);
    free(f->taken.items);
    free(f->opaque.items);
    free(f->exposed.items);
    free(f->blocks.items);
    free(f->events.items);
    free(f->safepoints.items);
    free(f->listings.items);
    free(f->states.items);
    free(f->live.items);
    free(f->frame.saves.items);
    free(f->scratch.items);
}

void flow_fail(dataflow *f, smv_status status, const char *pattern, ...)
{
    if (f->error.status != SMV_OK)
        return;
    char message[sizeof f->error.message];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(message, sizeof message, pattern, arguments);
    va_end(arguments);
    error_format(&f->error, status, "%s", message);
}

bool flow_lack_memory(dataflow *f)
{
    flow_fail(f, SMV_NO_MEMORY, "%s", error_out_of_memory.message);
    return false;
}

void flow_exceed_memory(dataflow *f)
{
    flow_fail(f, SMV_TOO_LARGE, "following it takes more than the limit of memory");
}

bool flow_spend(dataflow *f, uint64_t steps)
{
    f->work += steps;
    if (f->values.out_of_memory)
        flow_lack_memory(f);
    if (f->work > f->most_work || f->values.sets.count > FLOW_MAX_SETS)
        flow_fail(f, SMV_TOO_LARGE, "following it takes more than the limit of work");
    return f->error.status == SMV_OK;
}

const flow_block *flow_block_of(const dataflow *f, uint32_t index)
{
    uint32_t next;
    SEARCH(next, 1, f->blocks.count, f->blocks.items[next].instruction <= index);
    return &f->blocks.items[next - 1];
}

bool flow_is_complete(const dataflow *f)
{
    for (uint32_t at = 0; at < f->body.instructions.count; at++) {
        const flow_instruction *each = flow_instruction_at(f, at);
        bool filler =
            each->operation == OP_NOTHING || each->branch == BRANCH_TRAP || !each->readable;
        if (!each->reached && !filler)
            return false;
    }
    return !f->frame.handed_on;
}

static smv_status take_conventions(dataflow *f, const format_unit *unit, uint32_t function)
{
    const format *kind = unit->format;
    smv_target target = unit->part.target;
    if (!unit->binary)
        return error_set(&f->error, SMV_NOT_FOUND, "a bare map comes without code");
    f->conventions = kind->conventions;
    f->registers = f->conventions ? f->conventions->registers(target) : NULL;
    if (!f->registers)
        return error_set(&f->error, SMV_UNSUPPORTED, "%s's code for %s is not followed",
                         kind->title, smv_arch_title(target.arch));
    f->arch = arch_of(target.arch);
    f->c_calls = f->arch->calls[target.os];
    f->calls = f->registers->calls ? f->registers->calls : f->c_calls;
    f->fixed = flow_register_mask(f->registers->fixed);
    const char *exemption =
        kind->exemption ? kind->exemption(unit, unit_function(unit, function), f->map) : NULL;
    return exemption ? error_set(&f->error, SMV_UNSUPPORTED, "%s", exemption) : SMV_OK;
}

smv_status flow_open(dataflow *f, smv_file *file, uint32_t function, const smv_meaning *map)
{
    f->error = (smv_error){0};
    f->map = map;
    f->work = 0;
    if (take_conventions(f, file_unit(file, function), function) != SMV_OK ||
        body_open(&f->body, file, function, &f->error) != SMV_OK)
        return f->error.status;
    f->work = smv_code_count(f->body.code);

    return body_read(&f->body, function, map, &f->error);
}

/* The memory that a load reads; NULL for any other instruction. */
static const operand *loaded_from(const flow_instruction *load)
{
    const operand *memory = &load->operands[1];
    return load->operation == OP_MOVE && load->operand_count == 2 &&
                   memory->kind == OPERAND_MEMORY && memory->access == ACCESS_READ
               ? memory
               : NULL;
}

static bool is_poll(const dataflow *f, uint32_t at)
{
    const operand *page = loaded_from(flow_instruction_at(f, at));
    const operand *flag = at ? loaded_from(flow_instruction_at(f, at - 1)) : NULL;
    return f->conventions->polls_by_loading && page && flag && !page->value &&
           page->reg == flow_instruction_at(f, at - 1)->operands[0].reg &&
           flag->reg < PLACE_VECTORS && f->fixed >> flag->reg & 1;
}

/* False unless the collector may see the frame after that instruction. */
static bool find_traits(const dataflow *f, uint32_t at, uint16_t *traits)
{
    const flow_instruction *before = flow_instruction_at(f, at);
    bool has_row = before->row != SMV_NONE;
    if (before->callee != SMV_NONE && before->branch == BRANCH_NONE)
        return false;
    if (before->callee == SMV_NONE || (before->branch == BRANCH_JUMP)) {
        /* Any other row that follows no call is for a fault, which throws. */
        *traits = HELPER_KEEPS_REGISTERS | HELPER_KEEPS_STACK |
                  (has_row && is_poll(f, at) ? 0 : HELPER_OMITS_ROOTS);
        return has_row;
    }
    const flow_callee *callee = &f->body.callees.items[before->callee];
    *traits = callee->traits;
    if (callee->traits & HELPER_NEVER_COLLECTS)
        return false;
    return has_row || callee->traits & HELPER_COLLECTS ||
           (callee->own && (callee->direct || f->conventions->indirect_calls_collect));
}

static bool list_safepoints(dataflow *f)
{
    uint32_t listings = 0;
    f->safepoints.count = 0;
    for (uint32_t at = 0; at < f->body.instructions.count; at++) {
        flow_instruction *before = &f->body.instructions.items[at];
        flow_safepoint point = {at, before->offset + before->size, before->row,
                                .first_listing = listings};
        before->safepoint = find_traits(f, at, &point.traits) ? f->safepoints.count : SMV_NONE;
        if (before->safepoint == SMV_NONE)
            continue;
        point.listing_count = point.row == SMV_NONE ? 0 : f->map->rows[point.row].use_count;
        listings += point.listing_count;
        if (!ARRAY_PUSH(&f->safepoints, point))
            return false;
    }
    return ARRAY_RESERVE(&f->listings, listings);
}

/* An address that the function goes on to use itself may be a field's, inside a variable. */
static bool is_dereferenced(const dataflow *f, uint32_t at, smv_register reg)
{
    enum { REACH = 6 };
    for (uint32_t i = at + 1; i <= at + REACH && i < f->body.instructions.count; i++) {
        const flow_instruction *next = flow_instruction_at(f, i);
        for (const operand *op = next->operands; op < next->operands + next->operand_count; op++)
            if (op->kind == OPERAND_MEMORY && op->access && op->reg == reg)
                return true;
        if (next->branch || reg >= PLACE_VECTORS || next->writes >> reg & 1)
            break;
    }
    return false;
}

static bool list_taken_addresses(dataflow *f)
{
    f->taken.count = 0;
    for (uint32_t at = 0; at < f->body.instructions.count; at++) {
        const flow_instruction *each = flow_instruction_at(f, at);
        const operand *from = &each->operands[1], *amount = &each->operands[2];
        taken_address taken = {from->reg, from->value};
        bool adds = (each->operation == OP_ADD || each->operation == OP_SUBTRACT) &&
                    each->operand_count == 3 && amount->kind == OPERAND_IMMEDIATE;
        if (adds)
            taken.offset = each->operation == OP_ADD ? (int32_t)amount->value
                                                     : -(int64_t)(int32_t)amount->value;
        bool copies = each->operation == OP_MOVE && from->kind == OPERAND_REGISTER &&
                      each->operands[0].kind == OPERAND_REGISTER && each->operand_count == 2;
        if ((adds || copies || each->operation == OP_ADDRESS) &&
            (from->reg == f->arch->stack_pointer || from->reg == f->arch->frame_pointer) &&
            each->operands[0].reg != f->arch->stack_pointer &&
            each->operands[0].reg != f->arch->frame_pointer &&
            !is_dereferenced(f, at, each->operands[0].reg) && !ARRAY_PUSH(&f->taken, taken))
            return false;
    }
    return true;
}

static int64_t find_lowest_listed(const smv_meaning *map)
{
    int64_t lowest = 0;
    for (uint32_t i = 0; i < map->use_count; i++) {
        int64_t offset = (int64_t)map->uses[i].at.offset + map->uses[i].at.shift - map->frame.size;
        lowest = map->uses[i].at.place == SMV_IN_SLOT && offset < lowest ? offset : lowest;
    }
    return lowest;
}

smv_status flow_analyse(dataflow *f)
{
    f->lowest_listed = find_lowest_listed(f->map);
    if (!list_safepoints(f) || !list_taken_addresses(f))
        return error_no_memory(&f->error);

    if (flow_run_forward(f) != SMV_OK || flow_find_liveness(f) != SMV_OK)
        return f->error.status;
    flow_find_kinds(f);
    flow_spend(f, 0);
    return f->error.status;
}
