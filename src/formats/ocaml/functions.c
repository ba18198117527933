/* Frame tables list no functions: a descriptor belongs to the symbol that it returns into. */
#include <ctype.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/search.h"
#include "formats/ocaml/descriptor.h"
#include "formats/ocaml/names.h"

/* Of several symbols at one address, the first of these names the code. */
typedef enum { COMPILED, RUNTIME, FOREIGN, BOUNDARY } symbol_rank;

typedef struct {
    const char *name;
    uint64_t address;
    uint64_t size;
    symbol_rank rank;
} code_symbol;

typedef struct {
    ml_program *program;
    ARRAY(code_symbol) symbols;
    bool out_of_memory;
} function_lister;

static symbol_rank rank_of(const char *name)
{
    /* What the compiler writes into a program's startup module. */
    static const char *const generated[] = {"_apply", "_curry", "_send", "_tuplify"};
    const char *bare = ml_bare_symbol(name);
    if (!bare)
        return FOREIGN;
    if (ml_separator_before(bare, "code_begin") || ml_separator_before(bare, "code_end"))
        return BOUNDARY;
    const char *rest = bare + strlen("caml");
    for (size_t i = 0; i < COUNT_OF(generated); i++) {
        size_t length = strlen(generated[i]);
        if (strncmp(rest, generated[i], length) == 0 && isdigit((unsigned char)rest[length]))
            return COMPILED;
    }
    return isupper((unsigned char)*rest) || strcmp(rest, "_program") == 0 ? COMPILED : RUNTIME;
}

static bool collect(void *context, const image_symbol *symbol)
{
    function_lister *list = context;
    const image_section *section = image_section_at(list->program->binary, symbol->address);
    if (!section || !section->executable)
        return true;
    code_symbol code = {symbol->name, symbol->address, symbol->size, rank_of(symbol->name)};
    if (symbol->function || code.rank != FOREIGN)
        list->out_of_memory = !ARRAY_PUSH(&list->symbols, code);
    return !list->out_of_memory;
}

static int compare_symbols(const void *left, const void *right)
{
    enum { NAME_COMPARED = 256 };
    const code_symbol *a = left, *b = right;
    if (a->address != b->address)
        return a->address < b->address ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return strncmp(a->name, b->name, NAME_COMPARED);
}

/* Leaves one symbol an address. Where the container records no size, it reaches to the next. */
static void settle_symbols(function_lister *list)
{
    code_symbol *symbols = list->symbols.items;
    if (!list->symbols.count)
        return;
    qsort(symbols, list->symbols.count, sizeof *symbols, compare_symbols);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < list->symbols.count; i++) {
        uint64_t distance = symbols[i].address - symbols[kept - 1].address;
        bool is_inner_label = !symbols[i].size && distance < symbols[kept - 1].size;
        if (distance && !is_inner_label)
            symbols[kept++] = symbols[i];
    }
    list->symbols.count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        if (symbols[i].size || symbols[i].rank == BOUNDARY)
            continue;
        uint64_t room = image_bytes_at(list->program->binary, symbols[i].address).size;
        uint64_t distance = i + 1 < kept ? symbols[i + 1].address - symbols[i].address : room;
        symbols[i].size = distance < room ? distance : room;
    }
}

/* The index of a symbol, or past those, of the table. A return address can be a function's end. */
static uint32_t owner_of(const function_lister *list, const ml_walk *walk)
{
    const ml_descriptor *d = &walk->descriptor;
    const code_symbol *symbols = list->symbols.items;
    uint32_t at;
    SEARCH(at, 0, list->symbols.count, symbols[at].address < d->return_address);
    bool covered = at && d->fault != ML_CUT_SHORT && d->fault != ML_NOT_CODE &&
                   d->return_address - symbols[at - 1].address <= symbols[at - 1].size;
    return covered ? at - 1 : list->symbols.count + walk->table;
}

static bool add_runs(const function_lister *list, uint32_t table)
{
    ml_program *program = list->program;
    ml_run *run = NULL;
    for (ml_walk walk = ml_walk_table(program, table); ml_walk_next(&walk);) {
        uint32_t owner = owner_of(list, &walk);
        uint64_t address = walk.descriptor.return_address;
        if (!run || run->owner != owner || run->count == ML_LONGEST_RUN) {
            if (!ARRAY_PUSH(&program->runs,
                            (ml_run){owner, table, walk.descriptor.position, 0, address, address}))
                return false;
            run = &program->runs.items[program->runs.count - 1];
        }
        run->count++;
        run->lowest = address < run->lowest ? address : run->lowest;
        run->highest = address > run->highest ? address : run->highest;
        program->descriptor_count += !walk.descriptor.fault;
        program->debug_count += walk.descriptor.debug_count != 0;
    }
    return true;
}

static int compare_runs(const void *left, const void *right)
{
    const ml_run *a = left, *b = right;
    if (a->owner != b->owner)
        return a->owner < b->owner ? -1 : 1;
    if (a->table != b->table)
        return a->table < b->table ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

static bool add_function(const function_lister *list, format_unit *unit, uint32_t index,
                         ml_owner owner)
{
    ml_program *program = list->program;
    format_function function = {.handle = program->owners.count, .has_map = owner.run_count != 0};
    const code_symbol *symbol = index < list->symbols.count ? &list->symbols.items[index] : NULL;
    if (!function.has_map && !(symbol && symbol->rank == COMPILED))
        return true;
    if (symbol) {
        owner.name = symbol->name;
        function.address = symbol->address;
        function.size = symbol->size;
        function.located = true;
        function.size_known = symbol->size <= image_bytes_at(program->binary, symbol->address).size;
    } else {
        const char *name = program->tables.items[index - list->symbols.count].name;
        owner.name = *name ? name : "caml_frametable";
    }
    return ARRAY_PUSH(&program->owners, owner) && ARRAY_PUSH(&unit->functions, function);
}

static bool add_functions(const function_lister *list, format_unit *unit)
{
    ml_program *program = list->program;
    for (uint32_t table = 0; table < program->tables.count; table++)
        if (!add_runs(list, table))
            return false;
    if (program->runs.count)
        qsort(program->runs.items, program->runs.count, sizeof(ml_run), compare_runs);
    uint32_t run = 0;
    for (uint32_t index = 0; index < list->symbols.count + program->tables.count; index++) {
        ml_owner owner = {.first_run = run};
        for (; run < program->runs.count && program->runs.items[run].owner == index; run++)
            owner.run_count++;
        if (!add_function(list, unit, index, owner))
            return false;
    }
    return true;
}

smv_status ml_list_functions(ml_program *program, format_unit *unit, smv_error *error)
{
    function_lister list = {.program = program};
    image_visit_symbols(program->binary, collect, &list);
    settle_symbols(&list);
    bool listed = !list.out_of_memory && add_functions(&list, unit);
    free(list.symbols.items);
    return listed ? SMV_OK : error_no_memory(error);
}
