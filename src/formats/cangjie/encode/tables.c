#include "formats/cangjie/encode/tables.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/cangjie/map/abi.h"

/* Ranks order places as a map does: a register's is its bit, and slots follow, highest first. */
enum { FIRST_SLOT_RANK = 32 };

typedef struct {
    uint64_t base; /* 0 unless derived */
    uint64_t at;
    uint32_t origin; /* its index in the row */
    uint8_t role;
} ranked_use;

typedef struct {
    cj_tables *tables;
    const cj_abi *abi;
    const smv_meaning *meaning;
    smv_error *error;
    /* The row at hand. */
    uint32_t row;
    const smv_use *uses;
    ARRAY(ranked_use) ranked;
    ARRAY(uint32_t) words;
} filler;

static uint32_t little_endian(uint32_t word)
{
    return span_u32((span){(const uint8_t *)&word, sizeof word}, 0);
}

/* `count` if it is not there. */
static unsigned bit_of(const smv_register *registers, unsigned count, smv_register reg)
{
    unsigned bit = 0;
    while (bit < count && registers[bit] != reg)
        bit++;
    return bit;
}

static smv_status refuse(const filler *f, smv_location place, const char *cause)
{
    char text[SMV_LOCATION_TEXT];
    return error_set(f->error, SMV_INVALID, "%s %s",
                     smv_location_text(f->tables->target.arch, place, text), cause);
}

static smv_status check_slot(const filler *f, smv_location slot)
{
    smv_target target = f->tables->target;
    char text[SMV_LOCATION_TEXT];
    if (slot.reg != f->abi->frame_base)
        return error_set(f->error, SMV_INVALID, "%s is not counted from the frame base, %s",
                         smv_location_text(target.arch, slot, text),
                         smv_register_name(target.arch, f->abi->frame_base));
    if (slot.offset % (int32_t)target.slot_size)
        return error_set(f->error, SMV_INVALID, "%s is misaligned: slots are multiples of %u",
                         smv_location_text(target.arch, slot, text), target.slot_size);
    return SMV_OK;
}

static smv_status enter_saved(const filler *f, const smv_saved *saved)
{
    smv_location reg = {.reg = saved->reg, .place = SMV_IN_REGISTER};
    unsigned bit = bit_of(f->abi->saved, f->abi->saved_count, saved->reg);
    if (bit == f->abi->saved_count)
        return refuse(f, reg, "is not a callee-saved register of this target");
    if (f->tables->saved_mask >> bit & 1)
        return refuse(f, reg, "is listed twice");
    if (check_slot(f, saved->slot) != SMV_OK)
        return SMV_INVALID;
    /* Where the code and the runtime disagree on the side, both readings have the same bits. */
    int64_t distance = (int64_t)saved->slot.offset * cj_saved_side(f->abi, saved->reg);
    if (distance < 0)
        distance = (int64_t)saved->slot.offset * f->abi->saved_direction;
    if (distance < 0)
        return refuse(f, saved->slot,
                      f->abi->saved_direction < 0
                          ? "is above the frame base, and this target saves registers below it"
                          : "is below the frame base, and this target saves registers above it");
    f->tables->saved_mask |= UINT32_C(1) << bit;
    f->tables->saved_distances[bit] = (uint32_t)(distance / f->tables->target.slot_size);
    return SMV_OK;
}

static smv_status rank_place(const filler *f, smv_location place, uint64_t *rank)
{
    if (place.place == SMV_IN_SLOT) {
        *rank = FIRST_SLOT_RANK + (uint64_t)((int64_t)INT32_MAX - place.offset);
        return check_slot(f, place);
    }
    *rank = bit_of(f->abi->registers, f->abi->register_count, place.reg);
    return *rank < f->abi->register_count ? SMV_OK
                                          : refuse(f, place, "has no bit in a register mask");
}

static int compare_uses(const void *left, const void *right)
{
    const ranked_use *a = left, *b = right;
    if (a->role != b->role)
        return a->role < b->role ? -1 : 1;
    if (a->base != b->base)
        return a->base < b->base ? -1 : 1;
    return (a->at > b->at) - (a->at < b->at);
}

/* Puts the path of one of the row's uses before the message. */
static smv_status blame_use(const filler *f, uint32_t use)
{
    uint32_t index = 0;
    for (uint32_t i = 0; i < use; i++)
        index += f->uses[i].role == f->uses[use].role;
    return error_prefix(f->error, "safepoints[%" PRIu32 "].%s[%" PRIu32 "]", f->row,
                        smv_role_about(f->uses[use].role)->list_key, index);
}

static smv_status refuse_use(const filler *f, uint32_t use, smv_location place, const char *cause)
{
    refuse(f, place, cause);
    return blame_use(f, use);
}

static smv_status rank_uses(filler *f, uint32_t count)
{
    f->ranked.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const smv_use *use = &f->uses[i];
        ranked_use ranked = {.origin = i, .role = use->role};
        if (rank_place(f, use->at, &ranked.at) != SMV_OK ||
            (use->role == SMV_DERIVED && rank_place(f, use->base, &ranked.base) != SMV_OK))
            return blame_use(f, i);
        if (use->role == SMV_STACK_POINTER && !f->tables->stack_pointer_columns)
            return refuse_use(f, i, use->at, "needs stack_pointer_columns to be true");
        if (!ARRAY_PUSH(&f->ranked, ranked))
            return error_no_memory(f->error);
    }
    if (count > 1)
        qsort(f->ranked.items, count, sizeof *f->ranked.items, compare_uses);
    for (uint32_t i = 1; i < count; i++) {
        const ranked_use *a = &f->ranked.items[i - 1], *b = a + 1;
        uint32_t later = a->origin > b->origin ? a->origin : b->origin;
        if (compare_uses(a, b) == 0)
            return refuse_use(f, later, f->uses[later].at, "is listed twice");
    }
    return SMV_OK;
}

static bool enter_word(byte_pool *pool, uint32_t word, uint32_t *index)
{
    uint32_t stored = little_endian(word);
    return byte_pool_enter(pool, &stored, word ? sizeof stored : 0, index);
}

/* Enters the run of uses at `*next` that have this role and base, and steps past it. */
static bool enter_places(filler *f, uint32_t *next, smv_role role, uint64_t base,
                         cj_place_indexes *places)
{
    uint32_t mask = 0;
    f->words.count = 0;
    for (; *next < f->ranked.count; ++*next) {
        const ranked_use *use = &f->ranked.items[*next];
        if (use->role != role || use->base != base)
            break;
        if (use->at < FIRST_SLOT_RANK)
            mask |= UINT32_C(1) << use->at;
        else if (!ARRAY_PUSH(&f->words, little_endian((uint32_t)f->uses[use->origin].at.offset)))
            return false;
    }
    return enter_word(&f->tables->registers, mask, &places->registers) &&
           byte_pool_enter(&f->tables->slots, f->words.items, f->words.count * sizeof(uint32_t),
                           &places->slots);
}

static bool derived_at(const filler *f, uint32_t next)
{
    return next < f->ranked.count && f->ranked.items[next].role == SMV_DERIVED;
}

/* The order of entry decides the indexes, so it is the compiler's. */
static smv_status enter_row(filler *f, cj_table_row *row)
{
    const smv_row *source = &f->meaning->rows[row->origin];
    f->row = row->origin;
    f->uses = source->use_count ? &f->meaning->uses[source->first_use] : NULL;
    smv_status status = rank_uses(f, source->use_count);
    if (status != SMV_OK)
        return status;

    uint32_t next = 0;
    if (!enter_places(f, &next, SMV_ROOT, 0, &row->roots))
        return error_no_memory(f->error);
    if (derived_at(f, next)) {
        row->derived = f->tables->derived.count + 1;
        for (uint32_t root = 0, roots = next; root < roots; root++) {
            cj_place_indexes entry;
            if (!enter_places(f, &next, SMV_DERIVED, f->ranked.items[root].at, &entry) ||
                !ARRAY_PUSH(&f->tables->derived, entry))
                return error_no_memory(f->error);
        }
    }
    if (derived_at(f, next)) {
        uint32_t orphan = f->ranked.items[next].origin;
        return refuse_use(f, orphan, f->uses[orphan].base,
                          "is its base, but is not a root of this safepoint");
    }
    if (!enter_places(f, &next, SMV_STACK_POINTER, 0, &row->stack_pointers) ||
        !enter_word(&f->tables->lines, source->line, &row->line))
        return error_no_memory(f->error);
    return SMV_OK;
}

static int compare_rows(const void *left, const void *right)
{
    const cj_table_row *a = left, *b = right;
    if (a->pc != b->pc)
        return a->pc < b->pc ? -1 : 1;
    return (a->origin > b->origin) - (a->origin < b->origin);
}

static smv_status sort_rows(cj_tables *tables, const smv_meaning *meaning, smv_error *error)
{
    uint64_t uses = 0;
    for (uint32_t i = 0; i < meaning->row_count; i++) {
        const smv_row *row = &meaning->rows[i];
        uses += row->use_count;
        if (i == SMV_MAX_ROWS || row->use_count > SMV_MAX_ROW_USES || uses > SMV_MAX_MAP_USES)
            return error_set(error, SMV_TOO_LARGE,
                             "safepoints[%" PRIu32 "]: a map holds at most %d safepoints, with %d "
                             "locations in one and %d in all",
                             i, SMV_MAX_ROWS, SMV_MAX_ROW_USES, SMV_MAX_MAP_USES);
        if (row->offset > UINT32_MAX)
            return error_set(error, SMV_INVALID,
                             "safepoints[%" PRIu32 "].offset: %" PRIu64 " does not fit 32 bits", i,
                             row->offset);
        if (!ARRAY_PUSH(&tables->rows, (cj_table_row){.pc = (uint32_t)row->offset, .origin = i}))
            return error_no_memory(error);
    }
    cj_table_row *rows = tables->rows.items;
    if (tables->rows.count > 1)
        qsort(rows, tables->rows.count, sizeof *rows, compare_rows);
    for (uint32_t i = 1; i < tables->rows.count; i++)
        if (rows[i].pc == rows[i - 1].pc)
            return error_set(error, SMV_INVALID,
                             "safepoints[%" PRIu32 "].offset: %" PRIu32
                             " repeats that of safepoints[%" PRIu32 "]",
                             rows[i].origin, rows[i].pc, rows[i - 1].origin);
    return SMV_OK;
}

smv_status cj_tables_fill(cj_tables *tables, const smv_meaning *meaning, smv_error *error)
{
    filler f = {
        .tables = tables, .abi = cj_abi_of(tables->target), .meaning = meaning, .error = error};
    tables->frame_size = meaning->frame.size;
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        if (enter_saved(&f, &meaning->saved[i]) != SMV_OK)
            return error_prefix(error, "saved[%" PRIu32 "]", i);
    smv_status status = sort_rows(tables, meaning, error);
    for (uint32_t i = 0; status == SMV_OK && i < tables->rows.count; i++)
        status = enter_row(&f, &tables->rows.items[i]);
    free(f.ranked.items);
    free(f.words.items);
    return status;
}

void cj_tables_free(cj_tables *tables)
{
    free(tables->rows.items);
    byte_pool_free(&tables->registers);
    byte_pool_free(&tables->slots);
    byte_pool_free(&tables->lines);
    free(tables->derived.items);
}
