/*
 * frame-mismatch: each row lies where the code can stop, which is after a call or a poll. The
 * runtime finds a row by its exact offset, so any other is lost.
 */
#include <inttypes.h>

#include "analysis/verify/verifier.h"
#include "base/search.h"

static void report(smv_verifier *v, uint32_t row, uint32_t site, const char *cause)
{
    kept_finding *kept = verifier_report(v, "frame-mismatch", SMV_ERROR, SMV_NONE, NULL);
    if (!kept)
        return;
    kept->finding.row = row;
    kept->finding.offset = (uint32_t)v->f->map->rows[row].offset;
    strbuf words = STRBUF(kept->message);
    strbuf_add(&words, "the row %s, so no return address can equal its offset", cause);
    evidence_add(v, &kept->evidence, site, "frame", "the row %s", cause);
}

/* Where polls are loads, there is also a row before each division, for its fault. */
static bool may_stop_after(const dataflow *f, uint32_t site)
{
    const flow_instruction *before = flow_instruction_at(f, site);
    if (!f->conventions->polls_by_loading || before->safepoint == SMV_NONE)
        return false;
    bool polls = !(f->safepoints.items[before->safepoint].traits & HELPER_OMITS_ROOTS);
    return polls || (site + 1 < f->body.instructions.count && !before[1].branch &&
                     (before[1].operation == OP_MULTIPLY || before[1].operation == OP_OTHER));
}

void verify_offsets(smv_verifier *v)
{
    const dataflow *f = v->f;
    const flow_instruction *all = f->body.instructions.items;
    for (uint32_t row = 0; row < f->map->row_count; row++) {
        uint64_t offset = f->map->rows[row].offset;
        uint32_t next;
        SEARCH(next, 1, f->body.instructions.count, all[next].offset < offset);
        uint32_t site = body_find(&f->body, all[next - 1].offset);
        uint64_t end = all[site].offset + all[site].size;
        if (offset > end || !offset)
            report(v, row, site,
                   offset ? "lies past the function's end" : "lies before the first instruction");
        else if (all[site].reached && offset < end)
            report(v, row, site, "lies inside an instruction");
        else if (all[site].reached && all[site].callee == SMV_NONE && !may_stop_after(f, site))
            report(v, row, site, "follows no call or poll");
    }
}
