#include "model/uses.h"

#include "smview/map.h"

uint32_t smv_row_use_count(const smv_meaning *meaning, uint32_t row)
{
    return row < meaning->row_count ? meaning->rows[row].use_count + meaning->function_use_count
                                    : 0;
}

bool smv_row_use(const smv_meaning *meaning, uint32_t row, uint32_t index, smv_use *use)
{
    const smv_row *safepoint = &meaning->rows[row];
    if (index < safepoint->use_count) {
        *use = meaning->uses[safepoint->first_use + index];
        return true;
    }
    *use = meaning->uses[index - safepoint->use_count];
    if (!is_in_frame(use->at, safepoint->shift))
        return false;
    if (use->at.place == SMV_IN_SLOT) {
        use->at.offset -= safepoint->shift;
        use->at.shift = safepoint->shift;
    }
    return true;
}

bool smv_row_holds(const smv_row *row, uint64_t offset)
{
    return offset == row->offset || (offset > row->offset && offset < row->end);
}
