/* The fields of a function's record in words. */
#include <inttypes.h>

#include "formats/go/describe.h"
#include "formats/go/frame.h"
#include "formats/go/objects.h"

static const char *const pcdata_names[] = {"unsafe points", "stack map index", "inlining",
                                           "argument liveness", "failed bounds checks"};
static const char *const funcdata_names[] = {
    "argument bitmaps",  "local bitmaps",   "stack objects",     "inline tree",
    "open-coded defers", "argument layout", "argument liveness", "wrapped function"};

static void tell_offset(go_describer *t, const char *what, bool funcdata)
{
    const go_module *module = t->layout->record.module;
    uint64_t value = t->field->value;
    uint64_t base = funcdata ? module->funcdata.address : module->tables[GO_PC_TABLES].address;
    if (value == (funcdata ? GO_NO_FUNCDATA : 0)) {
        strbuf_add(&t->summary, "no %s", what);
        strbuf_add(&t->why, " → no %s: %s", what,
                   funcdata ? "all ones stands for none"
                            : "0 stands for a table whose value is -1 everywhere");
        return;
    }
    strbuf_add(&t->summary, "0x%" PRIx64 " → %s", value, what);
    strbuf_add(&t->why, " → %s at 0x%" PRIx64 " + 0x%" PRIx64 " = 0x%" PRIx64 ", in the %s%s", what,
               base, value, base + value, funcdata ? "funcdata" : "pc tables",
               t->field->link_width ? "" : "; not shown here");
}

static void tell_listed_offset(go_describer *t, const char *const *names, size_t count,
                               bool funcdata)
{
    uint32_t number = t->field->number;
    tell_offset(t, number < count ? names[number] : "data of an unknown kind", funcdata);
}

static void tell_flags(go_describer *t)
{
    static const char *const names[] = {"top frame", "writes sp", "assembly"};
    for (unsigned bit = 0; bit < COUNT_OF(names); bit++)
        if (t->field->value >> bit & 1)
            strbuf_add(&t->summary, "%s%s", t->summary.length ? ", " : "", names[bit]);
    if (!t->summary.length)
        strbuf_add(&t->summary, "none");
    strbuf_add(&t->why,
               " → %s. 1: a stack ends at this frame; 2: it sets the stack pointer in ways that "
               "the sp deltas do not follow; 4: written in assembly",
               t->summary.text);
}

static void tell_argument_bytes(go_describer *t)
{
    int32_t bytes = (int32_t)t->field->value;
    if (bytes < 0) {
        strbuf_add(&t->summary, "unknown");
        strbuf_add(&t->why, " → not declared, so no argument bitmap is read");
        if (go_is_reflect_stub(&t->layout->record))
            strbuf_add(&t->why, "; the runtime knows this stub by name, asks reflect for the "
                                "bitmap, and takes the saved argument registers as a stack object");
        return;
    }
    strbuf_add(&t->summary, "%" PRId32, bytes);
    strbuf_add(&t->why,
               " → %" PRId32 " word%s in the caller's frame, from [%s+%" PRId64
               "], for arguments, results and spilled register arguments",
               bytes / GO_WORD, plural((uint32_t)bytes / GO_WORD),
               smv_register_name(t->layout->arch, t->layout->sp),
               go_arguments_start(t->layout->frame_size));
}

/* The fields whose summary is just their number. */
static void tell_count(go_describer *t)
{
    uint64_t value = t->field->value;
    strbuf_add(&t->summary, "%" PRIu64, value);
    switch (t->field->kind) {
    case GO_PCDATA_COUNT:
    case GO_FUNCDATA_COUNT:
        strbuf_add(&t->why, " → the record lists %" PRIu64 " offset%s of %s; any later one is none",
                   value, plural(value),
                   t->field->kind == GO_PCDATA_COUNT ? "pc-value tables" : "funcdata");
        break;
    case GO_UNIT:
        strbuf_add(&t->why, " → file n of this function is entry %" PRIu64 "+n of the unit files",
                   value);
        break;
    case GO_START_LINE:
        strbuf_add(&t->why, " → the func keyword or TEXT directive is on line %" PRIu64, value);
        break;
    default:
        strbuf_add(&t->why, " → %s",
                   value ? "a wrapper, or a function that the runtime's unwinder treats specially; "
                           "the numbers change between releases"
                         : "an ordinary function");
    }
}

static void tell_list(go_describer *t, const char *purpose)
{
    uint32_t count = t->field->width / 32;
    strbuf_add(&t->summary, "%" PRIu32 " offset%s", count, plural(count));
    strbuf_add(&t->why, ": %s; an offset's place in the list says what it leads to", purpose);
}

void go_tell_record(go_describer *t)
{
    const go_record *record = &t->layout->record;
    uint64_t value = t->field->value;
    if (t->field->leaf)
        strbuf_add(&t->why, " = %" PRIu64, value);
    switch (t->field->kind) {
    case GO_RECORD:
        strbuf_add(&t->summary, "%" PRIu32 " bytes", t->field->width / 8);
        strbuf_add(&t->why, ": the runtime's _func. Its offsets lead to the tables below, which "
                            "lie elsewhere in the file and may be shared with other functions");
        break;
    case GO_ENTRY:
        strbuf_add(&t->summary, "text+0x%" PRIx64, value);
        strbuf_add(&t->why, " → the function starts 0x%" PRIx64 " bytes into the module's code",
                   value);
        break;
    case GO_NAME:
        go_add_name(&t->summary, go_function_name(record, (char[SMV_MAX_NAME]){0}));
        strbuf_add(&t->why, " → byte %" PRIu64 " of the names: %s", value, t->summary.text);
        break;
    case GO_ARGUMENT_BYTES:
        tell_argument_bytes(t);
        break;
    case GO_DEFER_RETURN:
        if (value) {
            strbuf_add(&t->summary, "+0x%" PRIx64, value);
            strbuf_add(&t->why,
                       " → after a recovered panic the function goes on at +0x%" PRIx64
                       ", which calls runtime.deferreturn",
                       value);
        } else {
            strbuf_add(&t->summary, "none");
            strbuf_add(&t->why, " → it does not call runtime.deferreturn");
        }
        break;
    case GO_SP_OFFSET:
        tell_offset(t, go_kinds[GO_SP_DELTAS].label, false);
        break;
    case GO_FILE_OFFSET:
        tell_offset(t, go_kinds[GO_FILES].label, false);
        break;
    case GO_LINE_OFFSET:
        tell_offset(t, go_kinds[GO_LINES].label, false);
        break;
    case GO_FLAGS:
        tell_flags(t);
        break;
    case GO_PCDATA:
        tell_list(t, "tables whose value depends on the PC");
        break;
    case GO_FUNCDATA:
        tell_list(t, "data about the whole function");
        break;
    case GO_PCDATA_OFFSET:
        tell_listed_offset(t, pcdata_names, COUNT_OF(pcdata_names), false);
        break;
    case GO_FUNCDATA_OFFSET:
        tell_listed_offset(t, funcdata_names, COUNT_OF(funcdata_names), true);
        break;
    default:
        tell_count(t);
    }
}
