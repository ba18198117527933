/* What a call leads to: one of the runtime's helpers, a function of the file, or an import. */
#include <stdlib.h>

#include "analysis/code/callee.h"
#include "analysis/flow/body.h"

enum { KNOWN_BITS = 11 };

static bool name_matches(const char *pattern, const char *name)
{
    for (; *pattern && *pattern == *name; pattern++)
        name++;
    return *pattern == '*' || *pattern == *name;
}

static void apply_name(const format_unit *unit, const char *name, flow_callee *callee)
{
    const runtime_conventions *conventions = unit->format->conventions;
    name += unit->part.container == SMV_MACHO && *name == '_';
    for (const runtime_helper *helper = conventions->helpers; helper->name; helper++) {
        if (name_matches(helper->name, name)) {
            callee->helper = helper;
            callee->traits = helper->traits;
            callee->returns = !(helper->traits & HELPER_NEVER_RETURNS);
            callee->own = false;
            return;
        }
    }
    for (const char *const *prefix = conventions->own_prefixes; prefix && *prefix; prefix++)
        callee->own |= strncmp(name, *prefix, strlen(*prefix)) == 0;
}

static flow_callee look_up(smv_code *code, uint32_t index)
{
    const format_unit *unit = code->unit;
    code_callee found;
    if (!code_find_callee(code, index, &found))
        return (flow_callee){.function = SMV_NONE, .own = true};
    flow_callee callee = {
        .symbol = found.symbol, .address = found.address, .function = SMV_NONE, .direct = true};
    uint32_t holder = found.located ? code_function_holding(code, found.address) : SMV_NONE;
    uint64_t start = holder == SMV_NONE ? found.address : unit_function(unit, holder)->address;
    if (holder != SMV_NONE && start == found.address) {
        callee.function = holder;
        callee.own = true;
    }
    const image_symbol *symbol = found.symbol ? NULL : image_symbol_at(unit->binary, start);
    callee.named = holder != SMV_NONE || found.symbol || symbol;
    char text[SMV_MAX_NAME];
    /* Where symbols and the map's own tables both name a function, the tables survive `strip`. */
    if (holder != SMV_NONE && !unit->format->conventions->own_prefixes)
        apply_name(unit, smv_function_peek_name(code->file, holder, text), &callee);
    else if (found.symbol || symbol)
        apply_name(unit, symbol ? symbol->name : found.symbol, &callee);
    else if (holder == SMV_NONE)
        callee.traits =
            HELPER_KEEPS_STACK | HELPER_TAKES_NO_REFERENCE; /* perhaps a stripped allocator */
    return callee;
}

flow_callee body_callee(flow_body *body, uint32_t index, const instruction *what)
{
    smv_code *code = body->code;
    uint64_t target = what->refers.address;
    if (!body->known)
        body->known = calloc(1 << KNOWN_BITS, sizeof *body->known);
    if (!body->known || !code->unit->part.linked || what->refers.kind != REFERS_TO_CODE ||
        target - code->address < code->bytes.size)
        return look_up(code, index);
    recent_callee *known = &body->known[target * UINT64_C(0x9e3779b97f4a7c15) >> (64 - KNOWN_BITS)];
    if (known->target != target || known->unit != code->unit)
        *known = (recent_callee){target, code->unit, look_up(code, index)};
    return known->callee;
}

bool body_may_return(flow_body *body)
{
    smv_code *code = body->code;
    uint32_t count = smv_code_count(code);
    for (uint32_t i = 0; i < count; i++) {
        const smv_instruction *place = smv_code_at(code, i);
        if (place->unreadable || code->arch->code->is_return(span_from(code->bytes, place->offset)))
            return true;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!code_may_jump(code, i))
            continue;
        const instruction *what = code_decode(code, i).what;
        code_callee beyond;
        if (what->branch == BRANCH_JUMP && (what->indirect || code_find_callee(code, i, &beyond)))
            return true;
    }
    return false;
}
