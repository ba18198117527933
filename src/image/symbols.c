/* Symbols and imports by address. Each index is built on first use. */
#include <stdlib.h>

#include "base/search.h"
#include "base/sort.h"
#include "image/reader.h"

span names_trim(span table)
{
    while (table.size && table.data[table.size - 1])
        table.size--;
    return table;
}

void image_visit_symbols(image *binary, image_symbol_visitor *visit, void *context)
{
    binary->inner->reader->visit_symbols(binary, visit, context);
}

typedef struct {
    symbol_index *index;
    bool out_of_memory;
} symbol_collector;

static bool collect(void *context, const image_symbol *symbol)
{
    symbol_collector *collector = context;
    collector->out_of_memory |= !ARRAY_PUSH(&collector->index->sorted, *symbol);
    return !collector->out_of_memory;
}

/* At one address: functions, then sized symbols, then by name so that the choice is stable. */
static int compare_symbols(const void *left, const void *right)
{
    enum { NAME_COMPARED = 256 };
    const image_symbol *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    if (a->function != b->function)
        return a->function ? -1 : 1;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    if ((*a->name == '.') != (*b->name == '.'))
        return *a->name == '.' ? 1 : -1;
    return strncmp(a->name, b->name, NAME_COMPARED);
}

typedef void symbol_lister(image *binary, image_symbol_visitor *visit, void *context);

static void read_index(image *binary, symbol_index *index, symbol_lister *list)
{
    pthread_mutex_lock(&binary->inner->symbols_lock);
    if (!index->read) {
        symbol_collector collector = {.index = index};
        list(binary, collect, &collector);
        if (collector.out_of_memory)
            binary->inner->set->out_of_memory = true;
        sort_if_needed(index->sorted.items, index->sorted.count, sizeof(image_symbol),
                       compare_symbols);
        index->read = true;
    }
    pthread_mutex_unlock(&binary->inner->symbols_lock);
}

/* How many symbols lie below `address`. */
static uint32_t count_below(image *binary, symbol_index *index, symbol_lister *list,
                            uint64_t address)
{
    if (!index->read && list)
        read_index(binary, index, list);
    const image_symbol *symbols = index->sorted.items;
    uint32_t at;
    SEARCH(at, 0, index->sorted.count, symbols[at].address < address);
    return at;
}

static const image_symbol *find(image *binary, symbol_index *index, symbol_lister *list,
                                uint64_t address)
{
    uint32_t at = count_below(binary, index, list, address);
    const image_symbol *symbols = index->sorted.items;
    return at < index->sorted.count && symbols[at].address == address ? &symbols[at] : NULL;
}

const image_symbol *image_symbol_at(image *binary, uint64_t address)
{
    struct image_inner *inner = binary->inner;
    return find(binary, &inner->symbols, inner->reader->visit_symbols, address);
}

const image_symbol *image_symbol_around(image *binary, uint64_t address)
{
    enum { LABELS_PASSED = 1 << 12 };
    struct image_inner *inner = binary->inner;
    const image_section *section = image_section_at(binary, address);
    if (!section || !section->executable)
        return NULL;
    uint32_t end = count_below(binary, &inner->symbols, inner->reader->visit_symbols, address + 1);
    for (uint32_t at = end; at > 0 && end - at < LABELS_PASSED; at--) {
        const image_symbol *symbol = &inner->symbols.sorted.items[at - 1];
        if (symbol->address < section->address)
            break;
        if (!symbol->function)
            continue;
        symbol = image_symbol_at(binary, symbol->address);
        return !symbol->size || address - symbol->address < symbol->size ? symbol : NULL;
    }
    return NULL;
}

void image_name_library(image *binary, const char *path)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    const char *name = slash ? slash + 1 : path;
    binary->soname = name && *name ? name : NULL;
}

const char *image_import_at(image *binary, uint64_t slot_address)
{
    struct image_inner *inner = binary->inner;
    const image_symbol *import =
        find(binary, &inner->imports, inner->reader->visit_imports, slot_address);
    return import ? import->name : NULL;
}
