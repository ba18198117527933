/* Finding frame tables. They lie among ordinary data, and only symbols lead to them. */
#include <stdlib.h>

#include "base/error.h"
#include "formats/ocaml/names.h"

enum { MAX_TABLE_SIZE = INT32_MAX };

typedef struct {
    ml_program *program;
    uint64_t list; /* caml_frametable: the address of each table, then 0 */
    uint64_t sys_begin;
    uint64_t sys_end;
    bool out_of_memory;
} table_search;

static void add_table(table_search *s, const char *name, uint64_t address, uint64_t size)
{
    const image_section *section = image_section_at(s->program->binary, address);
    if (!section)
        return;
    uint64_t start = address - section->address;
    size = size && size < MAX_TABLE_SIZE ? size : MAX_TABLE_SIZE;
    ml_table table = {name, address, section->file_offset + start,
                      span_clip(section->bytes, start, size)};
    s->out_of_memory |= !ARRAY_PUSH(&s->program->tables, table);
}

static bool is_of_sys(const char *bare, const char *word)
{
    static const char *const modules[] = {"camlStdlib__Sys", "camlStdlib__sys", "camlSys"};
    const char *separator = ml_separator_before(bare, word);
    for (size_t i = 0; separator && i < COUNT_OF(modules); i++) {
        size_t length = strlen(modules[i]);
        if (strncmp(bare, modules[i], length) == 0 &&
            strlen(bare) == length + strlen(separator) + strlen(word))
            return true;
    }
    return false;
}

static bool visit_symbol(void *context, const image_symbol *symbol)
{
    table_search *s = context;
    const char *bare = ml_bare_symbol(symbol->name);
    if (!bare || symbol->function)
        return true;
    const char *separator = ml_separator_before(bare, "frametable");
    if (separator) {
        add_table(s, symbol->name, symbol->address, symbol->size);
        /* The runtime's own table is written by hand, and need not follow the compiler. */
        if (!s->program->separator || strncmp(bare, "caml_system", strlen("caml_system")) != 0)
            s->program->separator = separator;
    } else if (strcmp(bare, "caml_frametable") == 0) {
        s->list = symbol->address;
    } else if (is_of_sys(bare, "data_begin")) {
        s->sys_begin = symbol->address;
    } else if (is_of_sys(bare, "data_end")) {
        s->sys_end = symbol->address;
    }
    return !s->out_of_memory;
}

/* At one address, the table with a name comes first. */
static int compare_tables(const void *left, const void *right)
{
    const ml_table *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    return strncmp(b->name, a->name, SMV_MAX_NAME);
}

/* Tables that keep to themselves bound the work of walking them by the size of the file. */
static void separate_tables(ml_program *program)
{
    ml_table *tables = program->tables.items;
    qsort(tables, program->tables.count, sizeof *tables, compare_tables);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < program->tables.count; i++) {
        ml_table *before = &tables[kept - 1];
        if (tables[i].address == before->address)
            continue;
        before->bytes = span_clip(before->bytes, 0, tables[i].address - before->address);
        tables[kept++] = tables[i];
    }
    program->tables.count = kept;
}

smv_status ml_find_tables(ml_program *program, smv_error *error)
{
    table_search s = {.program = program};
    image_visit_symbols(program->binary, visit_symbol, &s);
    uint64_t address;
    for (uint64_t at = s.list;
         at && !s.out_of_memory && image_read_pointer(program->binary, at, &address) && address;
         at += program->binary->target.slot_size)
        add_table(&s, "", address, 0);
    if (s.out_of_memory)
        return error_no_memory(error);
    if (!program->tables.count)
        return SMV_NOT_FOUND;
    separate_tables(program);
    if (s.sys_begin && s.sys_begin < s.sys_end)
        program->sys_data =
            span_clip(image_bytes_at(program->binary, s.sys_begin), 0, s.sys_end - s.sys_begin);
    return ml_index_modules(program) ? SMV_OK : error_no_memory(error);
}

bool ml_is_native_program(const image *binary)
{
    /*
     * ocamlopt puts this string block, header first, in every program; bytecode marshals it. In
     * one piece here, it would make this library pass for OCaml.
     */
    enum { HEADER = 0xbfc };
    static const char text[] = "Out_of_memory\0\0\2";
    for (uint32_t i = 0; binary->linked && i < binary->sections.count; i++) {
        const image_section *section = &binary->sections.items[i];
        if (!section->loaded || section->executable)
            continue;
        for (uint64_t at = -section->address % ML_WORD; at < section->bytes.size; at += ML_WORD)
            if (span_u64(section->bytes, at) == HEADER &&
                span_matches(section->bytes, at + ML_WORD, text, sizeof text - 1))
                return true;
    }
    return false;
}
