#include "teach/collector/calls.h"

#include <string.h>

#include "smview/search.h"

enum {
    LARGEST_FUNCTION = 32 << 10, /* bytes of code */
    MOST_ROWS = 512,
    CODE_SEARCHED = 48 << 10,
    NEIGHBOURS = 256,
    ENOUGH_USES = 4, /* more would only crowd the picture */
};

typedef struct {
    smv_file *file;
    smv_code *code;
    smv_map *map;
    call_chain chain;
} chain_finder;

static bool read_small(chain_finder *f, uint32_t function)
{
    uint32_t rows;
    return smv_function_size(f->file, function) <= LARGEST_FUNCTION &&
           smv_function_row_count(f->file, function, &rows) && rows && rows <= MOST_ROWS &&
           smv_map_read(f->map, f->file, function, SMV_READ_ROWS) == SMV_OK;
}

static uint32_t callee_at(chain_finder *f, uint64_t offset)
{
    char name[SMV_MAX_NAME];
    uint32_t callee = SMV_NONE;
    return smv_code_callee(f->code, offset, name, &callee) ? callee : SMV_NONE;
}

/* A row that names a few locations teaches the most, and a register more than a slot. */
static unsigned worth(const smv_meaning *meaning, const smv_row *row)
{
    if (row->use_count > ENOUGH_USES)
        return 2;
    unsigned sum = 1;
    for (uint32_t i = 0; i < row->use_count; i++) {
        const smv_use *use = &meaning->uses[row->first_use + i];
        sum += use->role != SMV_ROOT ? 0U : use->at.place == SMV_IN_REGISTER ? 3U : 2U;
    }
    return sum;
}

/* Two frames of one function could not be told apart on the screen. */
static bool is_on_chain(const call_chain *chain, uint32_t function)
{
    for (unsigned i = 0; i < chain->count; i++)
        if (chain->calls[i].function == function)
            return true;
    return false;
}

static void add_callee(chain_finder *f)
{
    call_chain *chain = &f->chain;
    waiting_call last = chain->calls[chain->count - 1];
    smv_error ignored;
    if (smv_function_size(f->file, last.function) > LARGEST_FUNCTION ||
        smv_code_read(f->code, f->file, last.function, &ignored) != SMV_OK)
        return;
    waiting_call next = {.function = callee_at(f, last.offset)};
    if (next.function == SMV_NONE || is_on_chain(chain, next.function) ||
        !read_small(f, next.function))
        return;
    const smv_meaning *meaning = smv_map_meaning(f->map);
    unsigned best = 0;
    for (const smv_row *row = meaning->rows; row < meaning->rows + meaning->row_count; row++) {
        if (!row->ignored && worth(meaning, row) > best) {
            best = worth(meaning, row);
            next.offset = row->offset;
        }
    }
    if (best)
        chain->calls[chain->count++] = next;
}

/* Returns the worth of the best row in `found->function` that calls `callee`, or 0. */
static unsigned find_call(chain_finder *f, uint32_t callee, waiting_call *found)
{
    const smv_meaning *meaning = smv_map_meaning(f->map);
    unsigned best = 0;
    for (const smv_row *row = meaning->rows; row < meaning->rows + meaning->row_count; row++) {
        if (worth(meaning, row) > best && callee_at(f, row->offset) == callee) {
            best = worth(meaning, row);
            found->offset = row->offset;
        }
    }
    return best;
}

static bool add_caller(chain_finder *f)
{
    call_chain *chain = &f->chain;
    uint32_t callee = chain->calls[0].function, searched = 0;
    smv_error ignored;
    for (uint32_t i = 2; i < NEIGHBOURS && searched < CODE_SEARCHED; i++) {
        waiting_call call = {.function = i % 2 ? callee - i / 2 : callee + i / 2};
        if (call.function >= smv_function_count(f->file) || is_on_chain(chain, call.function) ||
            !read_small(f, call.function) ||
            smv_code_read(f->code, f->file, call.function, &ignored) != SMV_OK ||
            !smv_code_count(f->code))
            continue;
        searched += smv_code_at(f->code, smv_code_count(f->code) - 1)->offset;
        if (find_call(f, callee, &call)) {
            memmove(chain->calls + 1, chain->calls, chain->count++ * sizeof call);
            chain->calls[0] = call;
            chain->given++;
            return true;
        }
    }
    return false;
}

call_chain calls_around(smv_file *file, waiting_call given)
{
    chain_finder f = {file, smv_code_new(), smv_map_new(), {{given}, 1, 0}};
    if (f.code && f.map) {
        add_callee(&f);
        if (!add_caller(&f))
            add_callee(&f);
        else if (f.chain.count < MAX_CALLS)
            add_caller(&f);
    }
    smv_code_free(f.code);
    smv_map_free(f.map);
    return f.chain;
}
