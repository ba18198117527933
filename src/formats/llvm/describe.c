/* Each field in words, from its own numbers. This is what teaches the format. */
#include <inttypes.h>

#include "formats/common/describe.h"
#include "formats/llvm/describe.h"

static void tell_count(llvm_describer *t, const char *noun, const char *rest)
{
    uint64_t count = t->field->value;
    strbuf_add(&t->summary, "%" PRIu64, count);
    strbuf_add(&t->why, " → %" PRIu64 " %s%s %s", count, noun, plural(count), rest);
}

static void tell_header(llvm_describer *t)
{
    const llvm_table *table = t->map->table;
    strbuf_add(&t->summary, "table %" PRIu32 " of %" PRIu32, t->map->function->table + 1,
               t->map->state->tables.count);
    strbuf_add(&t->why,
               " → %s, at file offset 0x%" PRIx64 ". Each object file brings one table, and the "
               "linker joins them end to end; this header serves %" PRIu32 " function%s.",
               t->summary.text, table->file_offset, table->function_count,
               plural(table->function_count));
}

static void tell_address(llvm_describer *t)
{
    const format_function *code = t->map->code;
    if (!code->located) {
        strbuf_add(&t->summary, "unknown");
        char cause[256] = "";
        strbuf words = STRBUF(cause);
        llvm_explain_address(t->map->unit, code, &words);
        strbuf_add(&t->why, " → it cannot be read: %s", cause);
    } else if (!t->map->unit->part.linked) {
        strbuf_add(&t->summary, "by relocation");
        strbuf_add(&t->why, " → a relocation names the function; the linker fills in its address");
    } else {
        strbuf_add(&t->summary, "0x%" PRIx64, code->address);
        strbuf_add(&t->why, " → %s 0x%" PRIx64 ", which each record's pc offset counts from",
                   code->address == t->field->value ? "the function starts at"
                                                    : "the loader fixes this up to stand for",
                   code->address);
    }
}

static void tell_stack_size(llvm_describer *t)
{
    uint64_t size = t->field->value;
    if (size == UINT64_MAX) {
        strbuf_add(&t->summary, "dynamic");
        strbuf_add(&t->why, " → all ones: the frame has no fixed size, as the function realigns "
                            "the stack or allocates on it at run time");
        return;
    }
    strbuf_add(&t->summary, "%" PRIu64 " bytes", size);
    strbuf_add(&t->why, " → the prologue lowers the stack pointer by %" PRIu64 " bytes", size);
    if (arch_call_pushes(t->map->state->arch))
        strbuf_add(
            &t->why, ", so the return address is at [%s+%" PRIu64 "]",
            smv_register_name(t->map->unit->part.target.arch, t->map->state->arch->stack_pointer),
            size);
}

static void tell_record(llvm_describer *t, const llvm_record *record, llvm_reading reading)
{
    strbuf_add(&t->summary, "+0x%" PRIx32 " %s", llvm_record_pc(record),
               reading.statepoint       ? "statepoint"
               : record->live_out_count ? "patchpoint"
                                        : "stackmap");
    if (t->map->unit->options.records != SMV_RECORDS_AUTO && !reading.objection)
        strbuf_add(&t->why, " → %s, as --records asks", t->summary.text);
    else if (reading.statepoint)
        strbuf_add(&t->why,
                   " → %s. No field says so, but it has the shape: three constants, the deopt "
                   "values that the third counts (%" PRIu32 "), then pairs",
                   t->summary.text, reading.first_pair - LLVM_FIRST_DEOPT);
    else
        strbuf_add(&t->why, " → %s, and no statepoint: %s", t->summary.text, reading.objection);
}

static void tell_id(llvm_describer *t)
{
    uint64_t id = t->field->value;
    strbuf_add(&t->summary, "%" PRIu64, id);
    strbuf_add(&t->why, " → 0x%" PRIx64 ", %s", id,
               id == 0xabcdef00 ? "which LLVM gives a statepoint that has no id of its own"
                                : "chosen by the front end; LLVM passes it on, unique or not");
}

static void tell_locations(llvm_describer *t, const llvm_record *record, llvm_reading reading)
{
    strbuf_add(&t->summary, "%" PRIu32 " × %d bytes", record->location_count, LLVM_LOCATION_SIZE);
    if (reading.statepoint)
        strbuf_add(
            &t->why, " → 3 constants, %" PRIu32 " for deopt values and %" PRIu32 " for references",
            reading.first_pair - LLVM_FIRST_DEOPT, record->location_count - reading.first_pair);
    else
        strbuf_add(&t->why, " → where each operand of the intrinsic is, in their order");
}

static void tell_record_part(llvm_describer *t)
{
    llvm_record record;
    llvm_record_at(llvm_bytes_of(t, llvm_field_start(t->field)), &record);
    llvm_reading reading = llvm_read_as(&record, t->map->unit->options.records);
    if (t->field->kind == LF_RECORD) {
        tell_record(t, &record, reading);
    } else if (t->field->kind == LF_LOCATIONS) {
        tell_locations(t, &record, reading);
    } else {
        strbuf_add(&t->summary, "0x%" PRIx64, t->field->value);
        strbuf_add(&t->why, " → %s is at +0x%" PRIx64 " in the function",
                   reading.statepoint ? "the call's return address"
                                      : "the first byte that may be patched",
                   t->field->value);
    }
}

static void tell_list(llvm_describer *t, unsigned size, const char *meaning)
{
    strbuf_add(&t->summary, "%" PRIu32 " × %u bytes", t->field->width / 8 / size, size);
    strbuf_add(&t->why, " → %s", meaning);
}

static void tell_padding(llvm_describer *t)
{
    bool aligns = t->field->kind == LF_ALIGNMENT || t->field->kind == LF_TAIL;
    strbuf_add(&t->summary, "%s", t->field->value ? "not zero" : "zero");
    strbuf_add(&t->why, " → %s; LLVM writes zeros",
               aligns ? "pads to a multiple of 8 bytes" : "reserved");
}

static void tell(llvm_describer *t)
{
    const llvm_function *function = t->map->function;
    switch ((llvm_field_kind)t->field->kind) {
    case LF_HEADER:
        tell_header(t);
        break;
    case LF_VERSION:
        strbuf_add(&t->summary, "%" PRIu64, t->field->value);
        strbuf_add(&t->why, " → the version of the table's layout, not of LLVM");
        break;
    case LF_FUNCTION_COUNT:
        tell_count(t, "function", "in the list after this header, at 24 bytes each");
        break;
    case LF_CONSTANT_COUNT:
        tell_count(t, "constant", "in the pool after the functions, at 8 bytes each");
        break;
    case LF_RECORD_TOTAL:
        tell_count(t, "record", "after the pool, for all of the table's functions");
        break;
    case LF_FUNCTION:
        strbuf_add(&t->summary, "entry %" PRIu32 " of %" PRIu32, function->entry + 1,
                   t->map->table->function_count);
        strbuf_add(&t->why, " → %s in the table's list of functions", t->summary.text);
        break;
    case LF_ADDRESS:
        tell_address(t);
        break;
    case LF_STACK_SIZE:
        tell_stack_size(t);
        break;
    case LF_RECORD_COUNT:
        tell_count(t, "record", "of its own, found by stepping over those of earlier functions");
        break;
    case LF_CONSTANTS:
        tell_list(t, LLVM_CONSTANT_SIZE, "the entries of the table's pool that this function uses");
        break;
    case LF_CONSTANT:
        strbuf_add(&t->summary, "#%" PRId64, (int64_t)t->field->value);
        strbuf_add(&t->why, " → %s, pooled as a location has room for 32 signed bits only",
                   t->summary.text);
        break;
    case LF_RECORDS:
        strbuf_add(&t->summary, "%" PRIu32 " in %zu bytes", function->record_count,
                   t->map->records.size);
        strbuf_add(&t->why, " → one for each statepoint, stackmap or patchpoint, %s",
                   function->unsorted ? "not in order of pc offset" : "in order of pc offset");
        break;
    case LF_RECORD:
    case LF_PC_OFFSET:
    case LF_LOCATIONS:
        tell_record_part(t);
        break;
    case LF_ID:
        tell_id(t);
        break;
    case LF_LOCATION_COUNT:
        tell_count(t, "location", "next, at 12 bytes each");
        break;
    case LF_LOCATION:
    case LF_KIND:
    case LF_SIZE:
    case LF_REGISTER:
    case LF_OFFSET:
        llvm_tell_location(t);
        break;
    case LF_LIVE_OUT_COUNT:
        tell_count(t, "live-out", "next, at 4 bytes each; only patchpoints have any");
        break;
    case LF_LIVE_OUTS:
        tell_list(t, LLVM_LIVE_OUT_SIZE, "the registers that are live after the patchpoint");
        break;
    case LF_LIVE_OUT:
    case LF_LIVE_REGISTER:
    case LF_LIVE_SIZE:
        llvm_tell_live_out(t);
        break;
    default:
        tell_padding(t);
        break;
    }
}

void llvm_describe(const llvm_map *map, const smv_field *field, smv_description *description)
{
    llvm_describer t = {map, field, STRBUF(description->summary),
                        describe_start(description, field, NULL, llvm_kinds[field->kind].label)};
    if (field->leaf)
        strbuf_add(&t.why, field->value > INT32_MAX ? " = 0x%" PRIx64 : " = %" PRIu64,
                   field->value);
    if (field->kind == LF_OFFSET || field->kind == LF_CONSTANT)
        description->form = SMV_FORM_SIGNED;
    if (field->kind == LF_SIZE && field->value > sizeof(uint64_t))
        description->rule = "A size of 8×n bytes covers n slots, from that address upwards.";
    if (field->kind == LF_KIND)
        description->rule =
            "Kind 1 is the register, 2 the address register + offset, 3 the slot at "
            "that address, and 4 the offset as a constant.";
    tell(&t);
}
