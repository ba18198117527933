/* Words for how a frame led to a place, and for what it contradicts there. */
#include <inttypes.h>

#include "analysis/lookup/spelling.h"
#include "analysis/lookup/state.h"
#include "base/strbuf.h"

static void add_line(smv_lookup *lookup, const candidate *place, strbuf *how)
{
    const trace_frame *frame = lookup->asked;
    strbuf_add(how, "line %" PRIu32, frame->line);
    if (frame->has_columns)
        strbuf_add(how, ", columns %" PRIu32 "-%" PRIu32, frame->column, frame->end_column);
    if (!slice_is_empty(frame->source))
        strbuf_add(how, " of %.200s", scan_base_name(frame->source.start));
    strbuf_put(how, place->path == PATH_LOOSE ? ", ignoring case" : "");
    strbuf_put(how, slice_is_empty(frame->name) ? "" : ", in the named function");
}

static void add_route(smv_lookup *lookup, const candidate *place, strbuf *how)
{
    const trace_frame *frame = lookup->asked;
    switch (place->route) {
    case ROUTE_ADDRESS:
        strbuf_put(how, "hex address in the file");
        break;
    case ROUTE_RELATIVE:
        strbuf_add(how, "hex offset from the file's lowest address, 0x%" PRIx64,
                   lookup_module_of(lookup, place->at.function)->about->lowest_address);
        break;
    case ROUTE_FILE_OFFSET:
        strbuf_put(how, "hex offset in the file");
        break;
    case ROUTE_BASE:
        strbuf_add(how, "hex PC with load base 0x%" PRIx64 " (%s)", place->base.address,
                   bases_origin_name(place->base.origin));
        break;
    case ROUTE_NEAREST_SYMBOL:
        strbuf_put(how, "offset from the nearest symbol, which is an earlier function's");
        break;
    case ROUTE_INNER:
        strbuf_put(how, "the PC of the frame before, which is inlined here");
        break;
    case ROUTE_OFFSET:
        strbuf_add(how, "name and %s offset", radix_name(frame->offset));
        break;
    case ROUTE_START:
        strbuf_put(how, slice_is_empty(frame->name)
                            ? "hex PC minus the start, in a function with its low 12 bits"
                            : "name, and hex PC minus the start");
        break;
    case ROUTE_LOW_BITS:
        strbuf_put(how, "name and the low 12 bits of the hex PC");
        break;
    case ROUTE_LINE:
        add_line(lookup, place, how);
        strbuf_put(how, frame->pc ? ", and the low 12 bits of the hex PC" : "");
        break;
    case ROUTE_MARK:
        strbuf_put(how, "the call that was inlined at ");
        add_line(lookup, place, how);
        break;
    case ROUTE_NAME:
        if (frame->line && !place->faulted)
            add_line(lookup, place, how);
        else
            strbuf_put(how, "the name alone, as the frame tells no more");
        break;
    case ROUTE_ANYWHERE:
        strbuf_put(how, "the low 12 bits of the hex PC alone; give --base, or paste the frames "
                        "after it");
        break;
    }
}

void explain_route(smv_lookup *lookup, const candidate *place, char how[HOW_TEXT])
{
    const trace_frame *frame = lookup->asked;
    strbuf words = strbuf_over(how, HOW_TEXT);
    add_route(lookup, place, &words);
    strbuf_put(&words, place->bits_off ? place->bits_off : "");
    if (place->path == PATH_ELSEWHERE && !place->conflict)
        strbuf_put(&words, ", recorded in another directory");
    uint64_t base;
    if (frame->pc && place->route >= ROUTE_OFFSET && !place->conflict &&
        bases_implied(lookup, place, &base))
        strbuf_add(&words, "; load base 0x%" PRIx64 " (a guess)", base);
    if (place->route <= ROUTE_BASE && !place->conflict && frame->offset.digits &&
        !slice_is_empty(frame->name))
        strbuf_add(&words, "; the name and %s offset agree", radix_name(frame->offset));
    if (place->added && place->route != ROUTE_INNER)
        strbuf_add(&words, "; %u added back, as a caller's PC is printed inside its call",
                   place->added);
}

/* The row's source position at the inlining level that the frame names, or else the outermost. */
static void add_position(smv_lookup *lookup, const candidate *place, strbuf *words)
{
    const trace_frame *frame = lookup->asked;
    char path[PATH_TEXT];
    const brief_map *map = rows_of(lookup, place->at.function);
    levels_clear(lookup);
    if (place->route != ROUTE_NAME)
        levels_add_recorded(lookup, place->at);
    if (!lookup->levels.count)
        levels_add(lookup, paths_of(lookup->file, place->at.function, path),
                   place->row == SMV_NONE ? 0 : map->rows[place->row].line);
    if (!lookup->levels.count)
        return;
    const source_level *level = lookup->levels.items;
    while (level + 1 < lookup->levels.items + lookup->levels.count && level[1].depth &&
           !spelling_agrees(level_text(lookup, level->function), frame->name.start))
        level++;
    if (place->conflict == CONFLICT_FILE)
        strbuf_add(words, "the frame says %.200s, but this code is from %.200s",
                   frame->source.start, level_text(lookup, level->file));
    else if (place->conflict == CONFLICT_COLUMNS)
        strbuf_add(words,
                   "the frame says columns %" PRIu32 "-%" PRIu32 ", but the row has %" PRIu32
                   "-%" PRIu32,
                   frame->column, frame->end_column, level->column, level->end_column);
    else if (level->line)
        strbuf_add(words, "the frame says line %" PRIu32 ", but the row has line %" PRIu32,
                   frame->line, level->line);
    else
        strbuf_add(words, "the frame says line %" PRIu32 ", but the row has none", frame->line);
}

const char *explain_conflict(smv_lookup *lookup, const candidate *place)
{
    const trace_frame *frame = lookup->asked;
    char text[2 * HOW_TEXT];
    strbuf words = STRBUF(text);
    uint64_t address = 0;
    smv_function_address(lookup->file, place->at.function, &address);
    switch (place->conflict) {
    case CONFLICT_NAME:
        strbuf_add(&words, "the frame says %.200s, but its PC is in %.200s", frame->name.start,
                   smv_function_label(lookup->file, place->at.function));
        break;
    case CONFLICT_PARAMETERS:
        return "the frame's function has other parameters";
    case CONFLICT_INLINED:
        return "the inlined frames before it are not at this row's lines";
    case CONFLICT_OFFSET:
        strbuf_add(&words, "the frame says +0x%" PRIx64 ", but its PC is at +0x%" PRIx64,
                   frame->offset.digits ? frame->offset.value : frame->pc - frame->start,
                   place->at.offset - place->added);
        break;
    case CONFLICT_PC:
        strbuf_add(&words, "no load base puts the PC 0x%" PRIx64 " at 0x%" PRIx64 ", where this is",
                   frame->pc, address + place->at.offset - place->added);
        if (bases_are_fixed(lookup_module_of(lookup, place->at.function)))
            strbuf_put(&words, ", as this program is not position-independent");
        break;
    case CONFLICT_FRAME_SIZE:
        strbuf_add(&words,
                   "the frame has %" PRId64 " bytes from sp to fp, but this row's has %" PRIu64,
                   (int64_t)(frame->frame_pointer - frame->stack_pointer),
                   judge_frame_span(lookup, place));
        break;
    case CONFLICT_BASES:
        return "no one load base fits the frames of this stack";
    case CONFLICT_BUILD_ID:
        return "the frame has another build id than this file";
    default:
        add_position(lookup, place, &words);
    }
    return lookup_keep(lookup, slice_of(text));
}
