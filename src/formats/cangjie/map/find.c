/*
 * Looking up one row, with short cuts for an ordinary, sound map. They report no faults: anything
 * unusual is left to layout.c and decode.c. tests/formats/cangjie/find-row.c compares the two ways.
 */
#include "formats/cangjie/map/layout.h"

/* Within these no sum below overflows, no slot is out of range, and a row's indices fit a word. */
enum {
    MAX_BYTES = 1 << 28,
    MAX_DISTANCE = 1 << 16,
    MAX_BASE_WIDTH = 16,
    MAX_INDEX_WIDTH = 32,
    WORD_BITS = 56,
    MAX_PLAIN_BITMAP = 1024,
};

/* Takes several varints from each word that it loads. */
typedef struct {
    const uint8_t *data;
    uint64_t size; /* in bits, and a word short of the real end */
    uint64_t bit;  /* where `word` was loaded from */
    uint64_t word;
    uint32_t used; /* of its bits */
} skimmer;

/* At least WORD_BITS bits. The 8 bytes from that bit's must exist. */
static inline uint64_t word_at(const uint8_t *data, uint64_t bit)
{
    return span_known_number(data + bit / 8, sizeof(uint64_t)) >> bit % 8;
}

static inline uint64_t low_bits(uint64_t word, uint64_t width)
{
    return word & ~(UINT64_MAX << width);
}

/* False if the varints so far overran their word, or `skipped` bits after them overrun the data. */
static inline bool load(skimmer *s, uint64_t skipped)
{
    s->bit += s->used + skipped;
    if (s->used > WORD_BITS || s->bit > s->size)
        return false;
    s->word = word_at(s->data, s->bit);
    s->used = 0;
    return true;
}

static inline uint32_t consume(skimmer *s, cj_varint varint)
{
    s->word >>= varint.width;
    s->used += varint.width;
    return varint.value;
}

/* Nearly all are one of the two shortest forms, whose shifts are then by constants. */
static inline uint32_t take(skimmer *s)
{
    uint32_t tag = s->word & 15;
    if (__builtin_expect(tag <= CJ_LARGEST_PLAIN_TAG, true))
        return consume(s, (cj_varint){tag, CJ_TAG_WIDTH});
    if (tag == CJ_LARGEST_PLAIN_TAG + 1)
        return consume(s, (cj_varint){(uint8_t)(s->word >> CJ_TAG_WIDTH), CJ_TAG_WIDTH + 8});
    return consume(s, cj_varint_in(s->word));
}

static inline bool step_over(skimmer *s, cj_table *table, uint32_t count, uint32_t width)
{
    *table = (cj_table){(uint32_t)s->bit + s->used, count, width};
    return load(s, (uint64_t)count * width);
}

static inline bool skim_prologue(skimmer *s, const cj_abi *abi)
{
    uint32_t mask = take(s);
    if (mask >> abi->saved_count)
        return false;
    for (; mask; mask &= mask - 1)
        if (take(s) >= MAX_DISTANCE || (s->used > WORD_BITS - 12 && !load(s, 0)))
            return false;
    return load(s, 0);
}

static inline bool skim_rows(skimmer *s, cj_layout *layout)
{
    uint32_t count = take(s), width = CJ_PC_WIDTH;
#pragma GCC unroll 6
    for (unsigned column = 0; column < CJ_MAX_COLUMNS; column++) {
        uint32_t own = column < CJ_TABLES || layout->column_count > CJ_TABLES ? take(s) : 0;
        if (own >= MAX_INDEX_WIDTH)
            return false;
        layout->column_start[column] = width;
        layout->column_width[column] = own;
        width += own;
    }
    uint32_t padding = take(s);
    s->bit += padding;
    return count && count <= SMV_MAX_ROWS && width <= CJ_PC_WIDTH + WORD_BITS && padding < 8 &&
           (width | (s->bit + s->used)) % 8 == 0 && step_over(s, &layout->rows, count, width);
}

/* The table of register masks, or that of lines. */
static inline bool skim_values(skimmer *s, cj_table *table)
{
    uint32_t count = take(s), width = take(s);
    return width <= CJ_MAX_VALUE_WIDTH && step_over(s, table, count, width);
}

static inline bool skim_slots(skimmer *s, cj_layout *layout)
{
    uint32_t count = take(s), base = take(s), bitmap = take(s);
    layout->base_width = base;
    return (base == 8 || base == MAX_BASE_WIDTH) && bitmap <= MAX_PLAIN_BITMAP &&
           step_over(s, &layout->tables[CJ_SLOTS], count, base + bitmap);
}

/* If true, `layout` lacks only `end`, and a word can be read at any bit of the map. */
static bool skim(cj_layout *layout, const cj_source *source)
{
    span bytes = source->bytes;
    if (bytes.size < sizeof(uint64_t) || bytes.size > MAX_BYTES)
        return false;
    skimmer s = {bytes.data, (bytes.size - sizeof(uint64_t)) * 8, .word = word_at(bytes.data, 0)};
    layout->source = source;
    layout->abi = source->abi;
    layout->whole = true;
    layout->column_count = source->stack_pointer_columns ? CJ_MAX_COLUMNS : CJ_TABLES;
    layout->frame_size = take(&s);
    layout->run_length = take(&s) != 0;
    return skim_prologue(&s, layout->abi) && skim_rows(&s, layout) &&
           skim_values(&s, &layout->tables[CJ_REGISTERS]) && skim_slots(&s, layout) &&
           skim_values(&s, &layout->tables[CJ_LINES]) &&
           step_over(&s, &layout->tables[CJ_DERIVED], take(&s),
                     layout->column_width[CJ_REGISTERS] + layout->column_width[CJ_SLOTS]);
}

static inline uint64_t entry_of(const cj_layout *layout, cj_column table, uint32_t index)
{
    const cj_table *entries = &layout->tables[table];
    return index ? low_bits(word_at(layout->source->bytes.data, cj_entry_bit(entries, index)),
                            entries->width)
                 : 0;
}

typedef struct {
    const cj_layout *layout;
    const map_sink *sink;
    smv_use use;
    uint32_t count;
    smv_status status;
} place_reporter;

static inline void report(place_reporter *r, smv_location at, uint32_t bit)
{
    r->use.at = at;
    r->use.bit = bit;
    r->count++;
    if (r->status == SMV_OK)
        r->status = r->sink->use(r->sink->context, &r->use);
}

static inline void report_registers(place_reporter *r, uint32_t index, uint64_t mask)
{
    for (; mask; mask &= mask - 1) {
        uint32_t position = (uint32_t)__builtin_ctzll(mask);
        report(r, (smv_location){.reg = r->layout->abi->registers[position]},
               cj_entry_bit(&r->layout->tables[CJ_REGISTERS], index) + position);
    }
}

static void report_slots(place_reporter *r, uint32_t index)
{
    const cj_layout *layout = r->layout;
    const uint8_t *data = layout->source->bytes.data;
    uint32_t entry = cj_entry_bit(&layout->tables[CJ_SLOTS], index);
    uint32_t first = entry + layout->base_width, end = entry + layout->tables[CJ_SLOTS].width;
    int32_t base = (int32_t)sign_extend(word_at(data, entry), layout->base_width);
    for (uint32_t chunk = first; chunk < end; chunk += WORD_BITS) {
        uint64_t bits =
            low_bits(word_at(data, chunk), end - chunk < WORD_BITS ? end - chunk : WORD_BITS);
        for (; bits; bits &= bits - 1) {
            uint32_t bit = chunk + (uint32_t)__builtin_ctzll(bits);
            int32_t offset = base - (int32_t)((bit - first) * layout->source->target.slot_size);
            report(r, (smv_location){offset, layout->abi->frame_base, SMV_IN_SLOT, 0}, bit);
        }
    }
}

/* False, with nothing reported, for derived pointers, run-length bitmaps and faults. */
static bool report_plain_row(const cj_layout *layout, uint32_t number, uint64_t offset,
                             const map_sink *sink, smv_status *status)
{
    uint32_t bit = cj_row_bit(layout, number), index[CJ_MAX_COLUMNS];
    uint64_t indices =
        span_known_number(layout->source->bytes.data + (bit + CJ_PC_WIDTH) / 8, sizeof indices);
    bool ignored = !low_bits(indices, layout->rows.width - CJ_PC_WIDTH);
#pragma GCC unroll 6
    for (cj_column column = 0; column < CJ_MAX_COLUMNS; column++) {
        index[column] = (uint32_t)low_bits(indices, layout->column_width[column]);
        indices >>= layout->column_width[column];
        if (index[column] > layout->tables[cj_table_of(column)].count)
            return false;
    }
    bool run_length = layout->run_length && (index[CJ_SLOTS] || index[CJ_STACK_SLOTS]);
    uint64_t roots = entry_of(layout, CJ_REGISTERS, index[CJ_REGISTERS]);
    uint64_t pointers = entry_of(layout, CJ_REGISTERS, index[CJ_STACK_REGISTERS]);
    if (index[CJ_DERIVED] || run_length || (roots | pointers) >> layout->abi->register_count)
        return false;

    place_reporter r = {.layout = layout, .sink = sink, .use.role = SMV_ROOT};
    report_registers(&r, index[CJ_REGISTERS], roots);
    if (index[CJ_SLOTS])
        report_slots(&r, index[CJ_SLOTS]);
    r.use.role = SMV_STACK_POINTER;
    report_registers(&r, index[CJ_STACK_REGISTERS], pointers);
    if (index[CJ_STACK_SLOTS])
        report_slots(&r, index[CJ_STACK_SLOTS]);
    smv_row row = {.offset = offset,
                   .line = (uint32_t)entry_of(layout, CJ_LINES, index[CJ_LINES]),
                   .use_count = r.count,
                   .bit = bit,
                   .width = layout->rows.width,
                   .ignored = ignored};
    *status = r.status == SMV_OK ? sink->row(sink->context, &row) : r.status;
    return true;
}

/*
 * The runtime's own search, probe for probe, so that unsorted rows are missed as it would miss
 * them. The layout is whole, so each row's offset is there to be read.
 */
static uint32_t search_rows(const cj_layout *layout, uint64_t offset)
{
    const uint8_t *rows = layout->source->bytes.data + layout->rows.bit / 8;
    size_t row_size = layout->rows.width / 8;
    for (size_t low = 0, high = layout->rows.count; low < high;) {
        size_t middle = (low + high) / 2;
        uint64_t probed = span_known_number(rows + middle * row_size, CJ_PC_WIDTH / 8);
        if (probed == offset)
            return (uint32_t)middle;
        if (probed < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return SMV_NONE;
}

__attribute__((flatten)) smv_status cj_find_row(const cj_source *source, uint64_t offset,
                                                const map_sink *sink, smv_error *error)
{
    cj_layout layout;
    bool skimmed = skim(&layout, source);
    smv_status status = skimmed ? SMV_OK : cj_layout_read(&layout, source, error);
    if (status != SMV_OK)
        return status;
    uint32_t number = search_rows(&layout, offset);
    if (number == SMV_NONE)
        return SMV_NOT_FOUND;
    if (skimmed && report_plain_row(&layout, number, offset, sink, &status))
        return status;
    return cj_decode_row(&layout, number, sink, error);
}
