#include "image/dwarf/locations.h"

#include <dwarf.h>

/* Past all real registers, and below the bases that stand for something else. */
enum { REGISTER_LIMIT = 1 << 12 };

static location_piece counted_from(uint64_t base, uint64_t offset)
{
    return (location_piece){PIECE_IN_MEMORY, (smv_register)base, (int64_t)offset, 0};
}

static location_piece read_base(const Dwarf_Op *op)
{
    if (op->atom >= DW_OP_reg0 && op->atom <= DW_OP_reg31)
        return (location_piece){.kind = PIECE_IN_REGISTER, .base = op->atom - DW_OP_reg0};
    if (op->atom == DW_OP_regx && op->number < REGISTER_LIMIT)
        return (location_piece){.kind = PIECE_IN_REGISTER, .base = (smv_register)op->number};
    if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31)
        return counted_from(op->atom - DW_OP_breg0, op->number);
    if (op->atom == DW_OP_bregx && op->number < REGISTER_LIMIT)
        return counted_from(op->number, op->number2);
    if (op->atom == DW_OP_fbreg)
        return counted_from(PIECE_FRAME_BASE, op->number);
    if (op->atom == DW_OP_call_frame_cfa)
        return counted_from(IMAGE_CFA, 0);
    return (location_piece){0};
}

/* How many operations, from `op` on, add a constant, and which. */
static unsigned read_sum(const Dwarf_Op *op, const Dwarf_Op *end, uint64_t *amount)
{
    *amount = op->number;
    if (op->atom == DW_OP_plus_uconst)
        return 1;
    if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
        *amount = op->atom - DW_OP_lit0;
    else if (op->atom < DW_OP_const1u || op->atom > DW_OP_consts)
        return 0;
    if (op + 1 == end || (op[1].atom != DW_OP_plus && op[1].atom != DW_OP_minus))
        return 0;
    *amount = op[1].atom == DW_OP_plus ? *amount : -*amount;
    return 2;
}

static location_piece read_piece(const Dwarf_Op *op, const Dwarf_Op *end)
{
    location_piece piece = op < end ? read_base(op++) : (location_piece){0};
    uint64_t amount;
    for (unsigned length;
         piece.kind == PIECE_IN_MEMORY && op < end && (length = read_sum(op, end, &amount));
         op += length)
        piece.offset = (int64_t)((uint64_t)piece.offset + amount);
    if (piece.kind == PIECE_IN_MEMORY && op < end && op->atom == DW_OP_deref) {
        /* A value that is loaded from a slot and left as it is lies in that slot. */
        bool loaded = ++op < end && op->atom == DW_OP_stack_value;
        piece.kind = loaded ? PIECE_IN_MEMORY : PIECE_BEHIND;
        op += loaded;
    }
    return op == end && piece.offset == (int32_t)piece.offset ? piece : (location_piece){0};
}

unsigned location_read(const Dwarf_Op *operations, size_t count, location_piece pieces[MOST_PIECES])
{
    unsigned done = 0;
    size_t first = 0;
    for (size_t i = 0; i < count && done < MOST_PIECES; i++) {
        const Dwarf_Op *op = &operations[i];
        if (op->atom == DW_OP_bit_piece || (op->atom == DW_OP_piece && op->number > UINT32_MAX))
            return done;
        if (op->atom != DW_OP_piece)
            continue;
        pieces[done] = read_piece(operations + first, op);
        pieces[done].size = op->number;
        done += op->number != 0;
        first = i + 1;
    }
    if (count && first == 0)
        pieces[done++] = read_piece(operations, operations + count);
    return done;
}

static bool same_piece(const location_piece *a, const location_piece *b)
{
    return a->kind == b->kind && a->base == b->base && a->offset == b->offset && a->size == b->size;
}

bool location_tighten(location_piece *pieces, unsigned *count, uint64_t size)
{
    uint64_t total = 0;
    for (unsigned i = 0; i < *count; i++)
        total += pieces[i].size;
    if (total == size)
        return true;
    if (total != 2 * size || *count % 2)
        return false;
    for (size_t i = 0; i < *count; i += 2)
        if (!same_piece(&pieces[i], &pieces[i + 1]))
            return false;
    *count /= 2;
    for (size_t i = 0; i < *count; i++)
        pieces[i] = pieces[2 * i];
    return true;
}
