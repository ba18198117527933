/* Relocations that are stored as differences: Android's APS2, and LLVM's CREL. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/stream.h"
#include "image/elf/read.h"

static uint64_t take_signed(number_stream *in)
{
    return stream_leb128(in, true);
}

/* APS2 has groups of relocations. The fields that a group shares come once, at its start. */
static void unpack_android(number_stream *in, bool wide, GElf_Rela *entries, uint32_t count)
{
    enum { SAME_INFO = 1, SAME_STEP = 2, SAME_ADDEND = 4, HAS_ADDEND = 8 };
    uint64_t offset = take_signed(in), addend = 0;
    for (uint32_t done = 0; done < count && !in->cut_short;) {
        uint64_t members = take_signed(in);
        uint64_t flags = take_signed(in);
        uint64_t step = flags & SAME_STEP ? take_signed(in) : 0;
        uint64_t info = flags & SAME_INFO ? take_signed(in) : 0;
        if (!(flags & HAS_ADDEND))
            addend = 0;
        else if (flags & SAME_ADDEND)
            addend += take_signed(in);
        for (; members && done < count; members--) {
            offset += flags & SAME_STEP ? step : take_signed(in);
            info = flags & SAME_INFO ? info : take_signed(in);
            addend += flags & HAS_ADDEND && !(flags & SAME_ADDEND) ? take_signed(in) : 0;
            entries[done++] = (GElf_Rela){
                wide ? offset : (uint32_t)offset,
                wide ? info : GELF_R_INFO(ELF32_R_SYM((uint32_t)info), ELF32_R_TYPE(info)),
                (int64_t)addend};
        }
    }
}

enum { CREL_SCALE = 3, CREL_HAS_ADDENDS = 4, CREL_COUNT_SHIFT = 3 };

/* An entry's first byte has a flag for each field that changes, then the low bits of its step. */
static void unpack_compact(number_stream *in, bool wide, uint64_t header, GElf_Rela *entries)
{
    enum { NEW_SYMBOL = 1, NEW_TYPE = 2, NEW_ADDEND = 4 };
    unsigned flag_bits = header & CREL_HAS_ADDENDS ? 3 : 2;
    uint64_t offset = 0, addend = 0;
    uint32_t symbol = 0, type = 0;
    for (uint64_t i = 0; i < header >> CREL_COUNT_SHIFT && !in->cut_short; i++) {
        uint8_t first = (uint8_t)stream_fixed(in, 1);
        offset += (first & 0x7fU) >> flag_bits;
        offset += first & 0x80 ? stream_leb128(in, false) << (7 - flag_bits) : 0;
        symbol += first & NEW_SYMBOL ? (uint32_t)take_signed(in) : 0;
        type += first & NEW_TYPE ? (uint32_t)take_signed(in) : 0;
        addend += header & CREL_HAS_ADDENDS && first & NEW_ADDEND ? take_signed(in) : 0;
        uint64_t place = offset << (header & CREL_SCALE);
        entries[i] = (GElf_Rela){wide ? place : (uint32_t)place, GELF_R_INFO(symbol, type),
                                 sign_extend(addend, wide ? 64 : 32)};
    }
}

smv_status elf_unpack_relocations(image *binary, span packed, elf_packing packing,
                                  relocation_table *table, smv_error *error)
{
    elf_state *state = binary->inner->state;
    span file = binary->inner->file.bytes;
    uint64_t at = packed.size ? (uint64_t)(packed.data - file.data) : 0;
    bool compact = packing == ELF_COMPACT, wide = binary->target.slot_size == 8;
    if (!compact && !span_matches(packed, 0, "APS2", 4))
        return error_set(error, SMV_UNSUPPORTED, "packed relocations are not of the kind APS2");
    number_stream in = {.rest = span_from(packed, compact ? 0 : 4)};
    uint64_t header = stream_leb128(&in, !compact);
    uint64_t count = compact ? header >> CREL_COUNT_SHIFT : header;
    /* A packed entry can take 0 bytes. But each fills in a field, so the file's size is a bound. */
    if (count > INT32_MAX || state->unpacked_count + count > file.size / 2)
        return image_damaged(binary, at, error,
                             "%" PRIu64 " packed relocations are more than the file can need",
                             count);
    state->unpacked_count += count;
    GElf_Rela *entries = calloc((size_t)count + 1, sizeof *entries);
    if (!entries || !ARRAY_PUSH(&state->unpacked, entries)) {
        free(entries);
        return error_no_memory(error);
    }
    if (compact)
        unpack_compact(&in, wide, header, entries);
    else
        unpack_android(&in, wide, entries, (uint32_t)count);
    if (in.cut_short)
        return image_damaged(binary, at, error, "the packed relocations are cut short");
    *table = (relocation_table){.entries = entries,
                                .count = (uint32_t)count,
                                .unpacked = true,
                                .has_addends = compact ? (header & CREL_HAS_ADDENDS) != 0
                                                       : packing == ELF_ANDROID_RELA};
    return SMV_OK;
}
