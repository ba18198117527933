#include "image/exceptions.h"

#include "base/search.h"
#include "base/sort.h"
#include "base/stream.h"

/* DWARF's encodings of a pointer. */
enum { POINTER, ULEB128, UDATA2, UDATA4, UDATA8, SIGNED = 8, PC_RELATIVE = 0x10, OMITTED = 0xff };

static uint64_t take_encoded(number_stream *in, unsigned encoding)
{
    static const uint8_t sizes[8] = {[POINTER] = 8, [UDATA2] = 2, [UDATA4] = 4, [UDATA8] = 8};
    if (encoding % 8 == ULEB128)
        return stream_leb128(in, encoding & SIGNED);
    in->cut_short |= !sizes[encoding % 8];
    return stream_fixed(in, sizes[encoding % 8]);
}

bool image_visit_call_sites(image *binary, uint64_t address, call_site_visitor *visit,
                            void *context)
{
    number_stream in = {image_bytes_at(binary, address), false};
    /* Pads that count from elsewhere are in another piece of the function. */
    if (stream_fixed(&in, 1) != OMITTED)
        return false;
    if (stream_fixed(&in, 1) != OMITTED)
        stream_leb128(&in, false);
    unsigned encoding = (unsigned)stream_fixed(&in, 1);
    uint64_t size = stream_leb128(&in, false);
    if (size > in.rest.size)
        return false;
    for (in.rest.size = (size_t)size; in.rest.size;) {
        call_site site = {.start = take_encoded(&in, encoding)};
        site.end = site.start + take_encoded(&in, encoding);
        site.pad = take_encoded(&in, encoding);
        stream_leb128(&in, false);
        if (in.cut_short || (site.pad && !visit(context, site)))
            return false;
    }
    return !in.cut_short;
}

/* How the entries under one CIE write their function and their LSDA. */
typedef struct {
    unsigned function, table;
} entry_encodings;

static entry_encodings read_cie(span entry)
{
    enum { AUGMENTATION_AT = 9, LONGEST_AUGMENTATION = 8 };
    entry_encodings found = {POINTER, OMITTED};
    const char *letters = span_string(span_clip(entry, AUGMENTATION_AT, LONGEST_AUGMENTATION), 0);
    if (!letters || *letters != 'z')
        return found;
    /* No real header is longer, and every entry reads it again. */
    number_stream in = {span_clip(entry, AUGMENTATION_AT + strlen(letters) + 1, 64), false};
    /* Two alignments, the return address's register, and the size of what follows. */
    for (int i = 0; i < 4; i++)
        stream_leb128(&in, false);
    while (*++letters) {
        if (*letters == 'P')
            take_encoded(&in, (unsigned)stream_fixed(&in, 1));
        else if (*letters == 'L')
            found.table = (unsigned)stream_fixed(&in, 1);
        else if (*letters == 'R')
            found.function = (unsigned)stream_fixed(&in, 1);
    }
    return found;
}

/* 0 for none, and for one that cannot be read. */
static uint64_t take_pointer(image *binary, const image_section *section, number_stream *in,
                             unsigned encoding)
{
    if (!in->rest.size)
        return 0;
    uint64_t field = section->address + (uint64_t)(in->rest.data - section->bytes.data);
    uint64_t value = take_encoded(in, encoding);
    int64_t distance = (int64_t)value;
    if (!binary->linked) {
        image_reference named = image_reference_in(binary, field, 1);
        if (encoding % 8 != UDATA4 || !(encoding & PC_RELATIVE))
            return named.located ? named.address : 0;
    }
    if (encoding % 8 == UDATA4 && !image_read_relative32(binary, field, &distance))
        return 0;
    return encoding & PC_RELATIVE && distance ? field + (uint64_t)distance : value;
}

static int compare_functions(const void *left, const void *right)
{
    const exception_table *a = left, *b = right;
    return compare_numbers(a->function, b->function);
}

bool image_list_exception_tables(image *binary, exception_tables *tables)
{
    const image_section *section = image_section_named(binary, ".eh_frame");
    tables->count = 0;
    span bytes = section ? section->bytes : (span){0};
    for (uint64_t at = 0, size; (size = span_u32(bytes, at)); at += 4 + size) {
        uint32_t back = span_u32(bytes, at + 4);
        if (!back || size < 4)
            continue;
        entry_encodings encodings = read_cie(span_from(bytes, at + 4 - back));
        if (encodings.table == OMITTED)
            continue;
        number_stream in = {span_clip(bytes, at + 8, size - 4), false};
        exception_table found = {take_pointer(binary, section, &in, encodings.function), 0};
        take_encoded(&in, encodings.function);
        stream_leb128(&in, false);
        found.table = take_pointer(binary, section, &in, encodings.table);
        if (found.table && !in.cut_short && !ARRAY_PUSH(tables, found))
            return false;
    }
    sort_if_needed(tables->items, tables->count, sizeof *tables->items, compare_functions);
    return true;
}

uint64_t exception_table_of(const exception_tables *tables, uint64_t address)
{
    uint32_t at;
    SEARCH(at, 0, tables->count, tables->items[at].function < address);
    return at < tables->count && tables->items[at].function == address ? tables->items[at].table
                                                                       : 0;
}
