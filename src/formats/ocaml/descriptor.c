#include "formats/ocaml/descriptor.h"

bool ml_live_location(const ml_program *program, uint16_t live, smv_location *location)
{
    if (live % 2 == 0) {
        *location = (smv_location){live, program->sp, SMV_IN_SLOT, 0};
        return true;
    }
    if (live / 2U >= program->abi->register_count)
        return false;
    *location = (smv_location){0, program->abi->registers[live / 2], SMV_IN_REGISTER, 0};
    return true;
}

/* The runtime aligns addresses, not positions. */
static uint32_t aligned(const ml_descriptor *d, uint32_t at, unsigned alignment)
{
    return at + (uint32_t)(-(d->table->address + d->position + at) % alignment);
}

static ml_fault read_lists(ml_descriptor *d, span rest)
{
    uint16_t frame = span_u16(rest, ML_FRAME_AT);
    d->callback = frame == ML_CALLBACK;
    if (d->callback)
        frame = 0;
    if (frame & ML_SPARE_FLAG)
        return ML_UNKNOWN_FLAG;
    d->frame_size = frame & ~(unsigned)(ML_DEBUG_FLAG | ML_ALLOC_FLAG);
    d->allocates = frame & ML_ALLOC_FLAG;
    d->live_count = span_u16(rest, ML_LIVE_COUNT_AT);
    d->end = d->allocs_at = ML_LIVE_AT + d->live_count * 2;
    if (d->allocates) {
        d->alloc_count = span_u8(rest, d->allocs_at);
        d->end += 1 + d->alloc_count;
    }
    d->debug_at = d->end;
    if (frame & ML_DEBUG_FLAG) {
        d->debug_count = d->allocates ? d->alloc_count : 1;
        d->debug_at = aligned(d, d->end, 4);
        d->end = d->debug_at + d->debug_count * 4;
    }
    return d->end <= rest.size ? ML_SOUND : ML_OVERRUN;
}

/* A call can be the last instruction of its section, so the byte before the address counts. */
static bool returns_to_code(const ml_program *program, ml_descriptor *d)
{
    if (!image_read_pointer(program->binary, d->table->address + d->position, &d->return_address))
        return false;
    const image_section *code = image_section_at(program->binary, d->return_address - 1);
    return code && code->executable;
}

ml_descriptor ml_descriptor_at(const ml_program *program, uint32_t table, uint32_t position)
{
    ml_descriptor d = {.table = &program->tables.items[table], .position = position};
    span rest = span_from(d.table->bytes, position);
    d.fault = rest.size < ML_LIVE_AT          ? ML_CUT_SHORT
              : !returns_to_code(program, &d) ? ML_NOT_CODE
                                              : read_lists(&d, rest);
    if (d.fault) {
        d.bytes = span_clip(rest, 0, ML_LIVE_AT);
        d.live_count = d.alloc_count = d.debug_count = 0;
        return d;
    }
    uint32_t size = aligned(&d, d.end, ML_WORD);
    d.next = position + size;
    /* The runtime's hand-written table ends unpadded, so other data can follow at once. */
    bool unpadded = d.callback && span_number(rest, d.end, size - d.end) != 0;
    d.bytes = span_clip(rest, 0, unpadded ? d.end : size);
    return d;
}

ml_walk ml_walk_table(const ml_program *program, uint32_t table)
{
    span bytes = program->tables.items[table].bytes;
    /* A table without room for its count has a fault to report too. */
    uint64_t count = bytes.size < ML_WORD ? 1 : span_u64(bytes, 0);
    return (ml_walk){.program = program, .table = table, .position = ML_WORD, .left = count};
}

ml_walk ml_walk_run(const ml_program *program, const ml_run *run)
{
    return (ml_walk){
        .program = program, .table = run->table, .position = run->position, .left = run->count};
}

bool ml_walk_next(ml_walk *walk)
{
    if (!walk->left)
        return false;
    walk->descriptor = ml_descriptor_at(walk->program, walk->table, walk->position);
    walk->position = walk->descriptor.next;
    walk->left = walk->descriptor.fault ? 0 : walk->left - 1;
    return true;
}

uint64_t ml_debug_target(const ml_descriptor *descriptor, uint32_t index)
{
    uint64_t at = descriptor->debug_at + (uint64_t)index * 4;
    uint32_t offset = span_u32(descriptor->bytes, at);
    /* Only an allocation may go without; elsewhere 0 is an offset like any other. */
    return offset || !descriptor->allocates ? descriptor->position + at + offset : 0;
}
