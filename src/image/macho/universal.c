/* Universal Mach-O files: a big-endian list of slices, one for each architecture. */
#include <inttypes.h>

#include "base/error.h"
#include "base/strbuf.h"
#include "image/macho/macho.h"
#include "image/set.h"

enum { HEADER_SIZE = 8 };

static uint32_t big_u32(span bytes, uint64_t offset)
{
    return __builtin_bswap32(span_u32(bytes, offset));
}

static bool is_wide(span bytes)
{
    return big_u32(bytes, 0) == 0xcafebabf;
}

bool universal_recognise(span bytes)
{
    /* A Java class has the same magic, followed by a version of at least 45. */
    return (big_u32(bytes, 0) == 0xcafebabe || is_wide(bytes)) && big_u32(bytes, 4) < 45;
}

static void add_cpu(strbuf *words, uint32_t cpu)
{
    strbuf_add(words, "%s", words->length ? ", " : "");
    const architecture *arch = arch_of_machine(SMV_MACHO, cpu);
    if (arch)
        strbuf_put(words, arch->macho.name);
    else
        strbuf_add(words, "unsupported CPU type 0x%" PRIx32, cpu);
}

static smv_status take_slice(file_part *file, span entry, smv_error *error)
{
    bool wide = is_wide(file->bytes);
    uint64_t offset = wide ? __builtin_bswap64(span_u64(entry, 8)) : big_u32(entry, 8);
    uint64_t size = wide ? __builtin_bswap64(span_u64(entry, 16)) : big_u32(entry, 12);
    smv_status status = part_take(*file, offset, size, "slice", &file->bytes, error);
    file->offset = offset;
    if (status == SMV_OK && !macho_recognise(file->bytes) && !archive_recognise(file->bytes))
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": the slice is no Mach-O file and no archive",
                         offset);
    return status;
}

smv_status universal_pick(file_part *file, const smv_arch *arch, smv_error *error)
{
    uint64_t entry_size = is_wide(file->bytes) ? 32 : 20;
    span entries, chosen = {NULL, 0};
    smv_status status = part_take(*file, HEADER_SIZE, big_u32(file->bytes, 4) * entry_size,
                                  "list of slices", &entries, error);
    if (status != SMV_OK)
        return status;
    char list[200];
    strbuf slices = STRBUF(list);
    bool ambiguous = false;
    for (span entry = entries; entry.size; entry = span_from(entry, entry_size)) {
        uint32_t cpu = big_u32(entry, 0);
        add_cpu(&slices, cpu);
        const architecture *own = arch_of_machine(SMV_MACHO, cpu);
        bool usable = own && (!arch || *arch == own->id);
        /* --arch cannot tell arm64 from arm64e, so the first of such a pair is taken. */
        ambiguous |= usable && chosen.size && big_u32(chosen, 0) != cpu;
        if (usable && !chosen.size)
            chosen = entry;
    }
    if (!entries.size)
        return error_set(error, SMV_DAMAGED, "file offset 0x4: a universal file without slices");
    if (ambiguous)
        return error_set(error, SMV_INVALID, "a universal file: choose a slice with --arch (%s)",
                         list);
    if (!chosen.size)
        return error_set(error, SMV_UNSUPPORTED, "no %s slice in this universal file (%s)",
                         arch ? smv_arch_name(*arch) : "supported", list);
    return take_slice(file, chosen, error);
}
