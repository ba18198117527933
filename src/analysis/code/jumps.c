/* Finding a function's jumps without decoding every instruction. */
#include <stdlib.h>

#include "analysis/code/callee.h"
#include "base/search.h"
#include "base/sort.h"

enum { FORM_BITS = 14 };

bool code_may_jump(smv_code *code, uint32_t index)
{
    const smv_instruction *place = smv_code_at(code, index);
    const struct arch_code *table = code->arch->code;
    if (place->unreadable || place->call)
        return false;
    if (!code->memo.forms)
        code->memo.forms = calloc(1 << FORM_BITS, sizeof *code->memo.forms);
    uint64_t form = table->outline && code->memo.forms
                        ? table->outline(span_from(code->bytes, place->offset)).form
                        : 0;
    if (!form)
        return true;
    code_form *known = &code->memo.forms[form * UINT64_C(0x9e3779b97f4a7c15) >> (64 - FORM_BITS)];
    if (known->form != form)
        *known = (code_form){form, code_decode(code, index).what->branch == BRANCH_JUMP};
    return known->jumps;
}

static int compare_offsets(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void find_landings(smv_code *code)
{
    code_memo *memo = &code->memo;
    memo->landings_found = true;
    memo->landings.count = 0;
    for (uint32_t i = 0; i < code->instructions.count; i++) {
        if (!code_may_jump(code, i))
            continue;
        const instruction *what = code_decode(code, i).what;
        uint64_t offset = what->refers.address + code->origin - code->address;
        if (what->branch == BRANCH_JUMP && what->refers.kind == REFERS_TO_CODE &&
            offset < code->bytes.size && !ARRAY_PUSH(&memo->landings, (uint32_t)offset))
            code_lacks_memory(code);
    }
    sort_if_needed(memo->landings.items, memo->landings.count, sizeof(uint32_t), compare_offsets);
}

bool code_is_jumped_into(smv_code *code, uint32_t after, uint32_t last)
{
    if (!code->memo.landings_found)
        find_landings(code);
    const uint32_t *landings = code->memo.landings.items;
    uint32_t at;
    SEARCH(at, 0, code->memo.landings.count, landings[at] <= after);
    return at < code->memo.landings.count && landings[at] <= last;
}
