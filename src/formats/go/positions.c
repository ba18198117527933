#include "formats/go/positions.h"

#include "formats/go/names.h"
#include "formats/go/record.h"

/* Each level spends some of the inliner's budget, which is 2,000 with a profile. */
enum { MOST_LEVELS = 1024 };

static int32_t value_at(const go_record *record, go_kind table, uint64_t size, uint64_t pc)
{
    go_pairs pairs = go_record_pairs(record, table, size);
    return go_pairs_value(&pairs, pc);
}

void go_visit_positions(const go_module *module, const format_function *function, uint64_t offset,
                        smv_position_visitor visit, void *context)
{
    if (!function->size_known || offset == 0 || offset > function->size)
        return;
    go_record record = go_record_of(module, function);
    uint64_t pc = offset - 1;
    int64_t inner = INT64_MAX;
    for (uint32_t depth = 0; depth < MOST_LEVELS && inner >= 0; depth++) {
        int32_t entry = value_at(&record, GO_INLINING, function->size, pc);
        char room[SMV_MAX_NAME];
        go_inlined_call call = go_inlined_call_at(&record, entry, room);
        const char *name = entry < 0 ? go_function_name(&record, room) : call.name;
        /* The compiler lists a call before those that it inlines there. */
        if (!name || entry >= inner)
            return;
        char label[SMV_MAX_NAME];
        size_t package_length;
        go_label(name, label, &package_length);
        int32_t file = value_at(&record, GO_FILES, function->size, pc);
        int32_t line = value_at(&record, GO_LINES, function->size, pc);
        visit(context, &(smv_position){.function = label,
                                       .file = go_file_name(&record, file),
                                       .line = line > 0 ? (uint32_t)line : 0,
                                       .depth = depth});
        inner = entry;
        pc = call.parent_pc;
    }
}
