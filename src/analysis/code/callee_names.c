/* From a callee to its names, and from a name to what the image defines. */
#include <inttypes.h>

#include "analysis/code/callee.h"
#include "base/search.h"
#include "base/sort.h"
#include "smview/search.h"

uint32_t code_function_holding(const smv_code *code, uint64_t address)
{
    uint64_t start;
    uint32_t function = addresses_from(code->file, code->unit, address, &start);
    if (function != SMV_NONE && start == address)
        return function;
    uint32_t rank = addresses_rank(code->file, code->unit, address);
    function = rank ? addresses_function(code->unit, rank - 1) : SMV_NONE;
    if (function == SMV_NONE)
        return SMV_NONE;
    const format_function *record = unit_function(code->unit, function);
    return record->size_known && address - record->address < record->size ? function : SMV_NONE;
}

static bool list_symbol(void *context, const image_symbol *symbol)
{
    smv_code *code = context;
    if (ARRAY_PUSH(&code->memo.symbols, *symbol))
        return true;
    code_lacks_memory(code);
    return false;
}

static int compare_names(const void *left, const void *right)
{
    const image_symbol *a = left, *b = right;
    int order = a->name == b->name ? 0 : strncmp(a->name, b->name, SMV_MAX_NAME);
    return order ? order : (a->address > b->address) - (a->address < b->address);
}

const image_symbol *code_symbol_named(smv_code *code, const char *name)
{
    code_memo *memo = &code->memo;
    if (memo->listed != code->unit->binary) {
        memo->listed = code->unit->binary;
        memo->symbols.count = 0;
        image_visit_symbols(code->unit->binary, list_symbol, code);
        sort_if_needed(memo->symbols.items, memo->symbols.count, sizeof(image_symbol),
                       compare_names);
    }
    const image_symbol *symbols = memo->symbols.items;
    uint32_t at;
    SEARCH(at, 0, memo->symbols.count, strncmp(symbols[at].name, name, SMV_MAX_NAME) < 0);
    return at < memo->symbols.count && strncmp(symbols[at].name, name, SMV_MAX_NAME) == 0
               ? &symbols[at]
               : NULL;
}

/* The symbol's readable name, which may be in `text`. */
static const char *demangle(const format_unit *unit, const char *symbol, char text[SMV_MAX_NAME])
{
    if (strnlen(symbol, SMV_MAX_NAME) == SMV_MAX_NAME) {
        strbuf words = strbuf_over(text, SMV_MAX_NAME);
        strbuf_add(&words, "%.*s", SMV_MAX_NAME, symbol);
        return text;
    }
    bool readable =
        unit->format->demangle && unit->format->demangle(unit, symbol, text, &(size_t){0});
    return readable ? text : symbol;
}

callee_names code_name_callee(const smv_code *code, const code_callee *callee,
                              char text[SMV_MAX_NAME])
{
    callee_names names = {
        "", "", callee->located ? code_function_holding(code, callee->address) : SMV_NONE};
    const char *symbol = callee->symbol;
    int64_t addend = callee->addend;
    if (!symbol && names.function != SMV_NONE) {
        names.label = smv_function_label(code->file, names.function);
        names.raw = smv_function_name(code->file, names.function);
        addend = (int64_t)(callee->address - unit_function(code->unit, names.function)->address);
    }
    const image_symbol *there = !symbol && (addend || !*names.label)
                                    ? image_symbol_at(code->unit->binary, callee->address)
                                    : NULL;
    if (there) {
        symbol = there->name;
        addend = 0;
    }
    if (symbol) {
        names.label = demangle(code->unit, symbol, text);
        names.raw = strnlen(symbol, SMV_MAX_NAME) < SMV_MAX_NAME ? symbol : "";
    }
    if (*names.label && !addend)
        return names;
    char label[SMV_MAX_NAME];
    strbuf words = STRBUF(label);
    if (*names.label)
        strbuf_add(&words, "%s%c0x%" PRIx64, names.label, addend < 0 ? '-' : '+',
                   addend < 0 ? -(uint64_t)addend : (uint64_t)addend);
    else
        strbuf_add(&words, "0x%" PRIx64, callee->address - code->origin);
    names.label = memcpy(text, label, words.length + 1);
    return names;
}

const char *smv_code_callee(smv_code *code, uint64_t offset, char text[SMV_MAX_NAME],
                            uint32_t *function)
{
    code_callee callee;
    callee_names names = {NULL, NULL, SMV_NONE};
    if (code_callee_before(code, offset, &callee))
        names = code_name_callee(code, &callee, text);
    if (function)
        *function = names.function;
    return names.label;
}
