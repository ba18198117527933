/* Everything is reached from the runtime's moduledata, which is found without symbols. */
#include "formats/go/module.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/strbuf.h"

/* Words of moduledata. Go 1.20 put two more before RODATA, and 1.26 one more after FUNCDATA. */
enum {
    HEADER_WORD = 0,
    FIRST_SLICE_WORD = 1,
    SLICE_WORDS = 3,
    SLICE_COUNT = 6,
    FUNCTIONS_SIZE_WORD = 14,
    TEXT_WORD = 22,
    RODATA_WORD = 37,
    FUNCDATA_WORD = 38,
    COVERAGE_WORDS = 2,
};

/* Bytes of the pc-line table's header. */
enum { QUANTUM_AT = 6, POINTER_SIZE_AT = 7, COUNT_AT = 8, OFFSETS_AT = 32, HEADER_SIZE = 72 };
enum { INDEX_ENTRY_SIZE = 8, MOST_TEXT_SECTIONS = 64, TEXT_SECTION_WORDS = 3 };

typedef struct {
    go_module *module;
    go_extent data; /* moduledata */
    /* Offsets of functions count through these as if they were one. */
    struct {
        uint64_t start;
        uint64_t address;
    } text[MOST_TEXT_SECTIONS];
    unsigned text_count;
} opening;

static go_extent extent_at(const image *binary, uint64_t address)
{
    const image_section *section = image_section_at(binary, address);
    if (!section)
        return (go_extent){.address = address};
    go_extent whole = {section->bytes, section->address, section->file_offset};
    return go_within(whole, address - section->address, UINT64_MAX);
}

static uint64_t number_in(go_extent words, uint64_t word)
{
    return span_u64(words.bytes, word * GO_WORD);
}

static uint64_t pointer_in(image *binary, go_extent words, uint64_t word)
{
    uint64_t value;
    return image_read_pointer(binary, words.address + word * GO_WORD, &value) ? value : 0;
}

static bool is_full_slice(go_extent words, uint64_t word)
{
    uint64_t length = number_in(words, word + 1);
    return length && length == number_in(words, word + 2);
}

/* Lengths need no relocation, so they rule out nearly every place before a pointer is read. */
static bool is_moduledata(image *binary, go_extent words)
{
    for (unsigned slice = 0; slice < SLICE_COUNT; slice++)
        if (!is_full_slice(words, FIRST_SLICE_WORD + slice * SLICE_WORDS))
            return false;
    go_extent header = extent_at(binary, pointer_in(binary, words, HEADER_WORD));
    return span_u8(header.bytes, POINTER_SIZE_AT) == GO_WORD &&
           pointer_in(binary, words, FIRST_SLICE_WORD) - header.address - HEADER_SIZE < HEADER_SIZE;
}

/* It is writable data, which comes late. */
static bool find_moduledata(image *binary, go_extent *found)
{
    for (uint32_t i = binary->sections.count; i--;) {
        const image_section *section = &binary->sections.items[i];
        go_extent whole = {section->bytes, section->address, section->file_offset};
        if (!section->loaded || section->executable)
            continue;
        for (uint64_t at = -whole.address % GO_WORD; at < whole.bytes.size; at += GO_WORD) {
            *found = go_within(whole, at, UINT64_MAX);
            if (is_moduledata(binary, *found))
                return true;
        }
    }
    return false;
}

static const char *const table_names[GO_TABLE_COUNT] = {"header",     "names",     "unit files",
                                                        "file names", "pc tables", "records"};

static smv_status cut_tables(opening *o, go_extent whole, smv_error *error)
{
    uint64_t start = 0;
    for (go_table table = 0; table < GO_TABLE_COUNT; table++) {
        bool last = table == GO_FUNCTIONS;
        go_extent bound = last
                              ? go_within(o->data, (uint64_t)FUNCTIONS_SIZE_WORD * GO_WORD, GO_WORD)
                              : go_within(whole, OFFSETS_AT + (uint64_t)table * GO_WORD, GO_WORD);
        uint64_t end = number_in(bound, 0) + (last ? start : 0);
        if (end < start || end > whole.bytes.size)
            return error_set(error, SMV_DAMAGED,
                             "file offset 0x%" PRIx64 ": the Go pc-line table's %s would run from "
                             "byte %" PRIu64 " to %" PRIu64 " of the %zu in its section",
                             bound.file_offset, table_names[table], start, end, whole.bytes.size);
        o->module->tables[table] = go_within(whole, start, end - start);
        start = end;
    }
    return SMV_OK;
}

/* True if the slice at `word` lists the text sections, the first of which is known. */
static bool read_text_sections(opening *o, uint64_t word)
{
    image *binary = o->module->binary;
    go_extent list = extent_at(binary, pointer_in(binary, o->data, word));
    uint64_t count = number_in(o->data, word + 1);
    if (!is_full_slice(o->data, word) || count > MOST_TEXT_SECTIONS)
        return false;
    o->text_count = (unsigned)count;
    for (uint64_t i = 0; i < count; i++) {
        o->text[i].start = number_in(list, i * TEXT_SECTION_WORDS);
        o->text[i].address = pointer_in(binary, list, i * TEXT_SECTION_WORDS + 2);
    }
    return o->text[0].address && o->text[0].address == pointer_in(binary, o->data, TEXT_WORD);
}

/* The text sections follow the funcdata pointer, so finding them proves where that is. */
static smv_status read_bases(opening *o, smv_error *error)
{
    go_module *module = o->module;
    image *binary = module->binary;
    uint64_t shift = module->release >= GO_1_20 ? COVERAGE_WORDS : 0;
    uint64_t word = FUNCDATA_WORD + shift;
    if (!read_text_sections(o, word + 1) && !read_text_sections(o, word + 2))
        return error_set(error, SMV_UNSUPPORTED,
                         "file offset 0x%" PRIx64 ": Go's moduledata is damaged, or not laid out "
                         "as in Go 1.18 to 1.26: it does not list the text sections",
                         o->data.file_offset);
    module->rodata = extent_at(binary, pointer_in(binary, o->data, RODATA_WORD + shift));
    module->funcdata = extent_at(binary, pointer_in(binary, o->data, word));
    if (!module->funcdata.bytes.size)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64
                         ": Go's moduledata puts the funcdata at 0x%" PRIx64 ", outside the file",
                         o->data.file_offset + word * GO_WORD, module->funcdata.address);
    return SMV_OK;
}

static uint64_t text_address(const opening *o, uint32_t offset)
{
    unsigned section = o->text_count - 1;
    while (section && o->text[section].start > offset)
        section--;
    return o->text[section].address + (offset - o->text[section].start);
}

/* The index has one entry more than there are functions, for the end of the last. */
static smv_status list_functions(const opening *o, format_unit *unit, smv_error *error)
{
    enum { SP_TABLE_AT = 16 };
    go_extent header = o->module->tables[GO_HEADER], index = o->module->tables[GO_FUNCTIONS];
    uint64_t count = span_u64(header.bytes, COUNT_AT);
    if (count >= index.bytes.size / INDEX_ENTRY_SIZE)
        return error_set(error, SMV_DAMAGED,
                         "file offset 0x%" PRIx64 ": %" PRIu64
                         " Go functions overrun the %zu bytes of their table",
                         header.file_offset + COUNT_AT, count, index.bytes.size);
    if (!ARRAY_RESERVE(&unit->functions, count))
        return error_no_memory(error);
    for (uint64_t at = 0; at < count * INDEX_ENTRY_SIZE; at += INDEX_ENTRY_SIZE) {
        uint32_t start = span_u32(index.bytes, at);
        uint32_t end = span_u32(index.bytes, at + INDEX_ENTRY_SIZE);
        if (end < start)
            return error_set(error, SMV_DAMAGED,
                             "file offset 0x%" PRIx64
                             ": Go's functions are out of order: +0x%" PRIx32
                             " comes after +0x%" PRIx32,
                             index.file_offset + at + INDEX_ENTRY_SIZE, end, start);
        format_function function = {.handle = span_u32(index.bytes, at + 4),
                                    .address = text_address(o, start),
                                    .size = end - start,
                                    .located = true};
        function.size_known =
            function.size && function.size <= image_bytes_at(unit->binary, function.address).size;
        /* C code and the linker's markers have records without tables. A lost record is damage. */
        function.has_map = !span_holds(index.bytes, function.handle + SP_TABLE_AT, 4) ||
                           span_u32(index.bytes, function.handle + SP_TABLE_AT);
        unit->functions.items[unit->functions.count++] = function;
    }
    return SMV_OK;
}

static void add_place(smv_part *part, const char *name, go_extent place)
{
    strbuf words = format_add_fact(part, name);
    strbuf_add(&words, "at file offset 0x%" PRIx64, place.file_offset);
    if (part->linked)
        strbuf_add(&words, ", address 0x%" PRIx64, place.address);
}

static void describe_module(const opening *o, smv_part *part)
{
    const go_module *module = o->module;
    part->has_role[SMV_ROOT] = part->has_role[SMV_STACK_OBJECT] = true;
    part->rows_have_sources = part->objects_stay = true;
    part->facts[part->fact_count++] = module->release == GO_1_18
                                          ? (smv_fact){"layout", "Go 1.18 and 1.19"}
                                          : (smv_fact){"layout", "Go 1.20 and later"};
    part->facts[part->fact_count++] =
        (smv_fact){"rows", "one for each call in the code; the maps cover ranges of PCs"};
    add_place(part, "moduledata", o->data);
    add_place(part, "funcdata", module->funcdata);
    const image_section *section =
        image_section_at(module->binary, module->tables[GO_HEADER].address);
    for (go_table table = 0; table < GO_TABLE_COUNT; table++)
        part->tables[part->table_count++] =
            (smv_table){.name = table_names[table],
                        .section = section->name,
                        .address = module->tables[table].address,
                        .file_offset = module->tables[table].file_offset,
                        .size = module->tables[table].bytes.size};
}

static bool lacks_section_names(const image *binary)
{
    for (uint32_t i = 0; i < binary->sections.count; i++)
        if (*binary->sections.items[i].name)
            return false;
    return true;
}

smv_status go_open_module(format_unit *unit, go_module *module, smv_error *error)
{
    image *binary = module->binary = unit->binary;
    opening o = {.module = module};
    smv_status status = go_recognise(binary, &unit->part, module->main_module, error);
    /* Without section headers, an old plugin has no mark but its moduledata. */
    if (status != SMV_OK && (status != SMV_NOT_FOUND || !lacks_section_names(binary)))
        return status;
    bool found = find_moduledata(binary, &o.data);
    if (!found && status == SMV_NOT_FOUND)
        return status;
    module->abi = go_abi_of(binary->target.arch, error);
    if (!module->abi)
        return error->status;
    if (!found)
        return error_set(error, SMV_DAMAGED,
                         "Go linked this file, but its data holds no moduledata that points at a "
                         "pc-line table");
    go_extent whole = extent_at(binary, pointer_in(binary, o.data, HEADER_WORD));
    status = go_table_release(whole.bytes, whole.file_offset, &module->release, error);
    module->quantum = arch_of(binary->target.arch)->instruction_alignment;
    if (status == SMV_OK && span_u8(whole.bytes, QUANTUM_AT) != module->quantum)
        status = error_set(error, SMV_DAMAGED,
                           "file offset 0x%" PRIx64 ": Go's pc-line table counts PCs in units of "
                           "%u bytes, and %s needs %u",
                           whole.file_offset + QUANTUM_AT, span_u8(whole.bytes, QUANTUM_AT),
                           smv_arch_title(binary->target.arch), module->quantum);
    if (status == SMV_OK)
        status = cut_tables(&o, whole, error);
    if (status == SMV_OK)
        status = read_bases(&o, error);
    if (status == SMV_OK)
        status = list_functions(&o, unit, error);
    if (status == SMV_OK)
        describe_module(&o, &unit->part);
    return status;
}
