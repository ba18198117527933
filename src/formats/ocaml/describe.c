/* Each field in words, from its own numbers. This is what teaches the format. */
#include <inttypes.h>

#include "formats/common/describe.h"
#include "formats/ocaml/map.h"

typedef struct {
    const ml_layout *layout;
    const smv_field *field;
    smv_arch arch;
    const ml_piece *piece; /* that the field is in */
    uint32_t value;
    strbuf summary;
    strbuf why;
} ocaml_describer;

/* Descriptions are the library's own text, so only plain ASCII is quoted from the file. */
static void add_plain(strbuf *words, const char *text)
{
    for (; *text && !words->full; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= ' ' && byte <= '~')
            strbuf_add(words, "%c", byte);
        else
            strbuf_add(words, "\\x%02x", byte);
    }
}

static void add_chain(const ocaml_describer *t, strbuf *words, const ml_descriptor *d,
                      uint32_t index)
{
    char text[1024];
    strbuf raw = STRBUF(text);
    ml_chain chain = ml_chain_of(t->layout->program, d, index);
    ml_add_chain(&raw, &chain);
    add_plain(words, text);
}

static void add_roots(const ocaml_describer *t, strbuf *words, const ml_descriptor *d,
                      uint32_t first, uint32_t count)
{
    for (uint32_t i = first; i < first + count && !words->full; i++) {
        char text[SMV_LOCATION_TEXT];
        smv_location at;
        bool known = ml_live_location(t->layout->program, ml_live(d, i), &at);
        strbuf_add(words, "%s%s", i > first ? " " : "",
                   known ? smv_location_text(t->arch, at, text) : "(no such register)");
    }
    if (!count)
        strbuf_add(words, "no roots");
}

/* Says which entry an offset leads to, and returns that entry or NULL. */
static const ml_piece *tell_link(ocaml_describer *t, ml_list list, ml_kind entry, uint64_t position)
{
    const ml_piece *target = ml_piece_at(t->layout, list, t->piece->table, position);
    if (!target) {
        strbuf_add(&t->summary, " (damaged)");
        strbuf_add(&t->why, ", where there is no sound %s", ml_kinds[entry].label);
        return NULL;
    }
    strbuf_add(&t->summary, " → ");
    strbuf_add(&t->why, " is %s %td: ", ml_kinds[entry].label,
               target - t->layout->lists[list].items);
    return target;
}

static void tell_text(ocaml_describer *t, const ml_piece *piece, uint32_t at)
{
    const ml_program *program = t->layout->program;
    ml_string string =
        ml_string_at(program, &program->tables.items[piece->table], piece->position + at);
    char text[sizeof(smv_description)];
    strbuf joined = STRBUF(text);
    ml_add_string(&joined, string);
    add_plain(&t->summary, text);
    if (string.printed && strlen(string.printed) + 1 < string.size)
        strbuf_add(&t->why,
                   "in parts of %d bytes, of which a backtrace prints the first: ", ML_PART_LENGTH);
    add_plain(&t->why, text);
}

static void tell_return_address(ocaml_describer *t, const ml_descriptor *d)
{
    const format_function *function = t->layout->function;
    if (d->fault == ML_NOT_CODE) {
        strbuf_add(&t->summary, "0x%" PRIx64 " (not in code)", d->return_address);
        strbuf_add(&t->why, " → no code is there, so this is no descriptor");
        return;
    }
    strbuf_add(&t->summary, "+0x%" PRIx64, t->piece->offset);
    if (!function->located)
        strbuf_add(&t->why, " → 0x%" PRIx64 ", in code that no symbol names", d->return_address);
    else if (t->layout->program->binary->linked)
        strbuf_add(&t->why, " → 0x%" PRIx64 " - the function at 0x%" PRIx64 " = +0x%" PRIx64,
                   d->return_address, function->address, t->piece->offset);
    else
        strbuf_add(&t->why, " → the linker fills this in; its relocation says +0x%" PRIx64,
                   t->piece->offset);
    strbuf_add(&t->why, "; the runtime finds the descriptor by hashing this address");
}

static void tell_root(ocaml_describer *t, const ml_descriptor *d)
{
    strbuf_add(&t->summary, " → ");
    add_roots(t, &t->summary, d, t->field->number, 1);
    if (t->value % 2)
        strbuf_add(&t->why,
                   " → odd, so register %" PRIu32 ">>1 = %" PRIu32 " in OCaml's own numbering: ",
                   t->value, t->value / 2);
    else
        strbuf_add(&t->why, " → even, so %" PRIu32 " bytes above the stack pointer: ", t->value);
    add_roots(t, &t->why, d, t->field->number, 1);
}

static void tell_debug_offset(ocaml_describer *t, const ml_descriptor *d)
{
    uint64_t target = ml_debug_target(d, t->field->number);
    if (!target) {
        strbuf_add(&t->summary, " (none)");
        strbuf_add(&t->why, " → block %" PRIu32 " has no location", t->field->number);
        return;
    }
    strbuf_add(&t->why, " → %" PRIu32 " bytes on from this field", t->value);
    if (tell_link(t, ML_LOCATION_PIECES, ML_LOCATION, target)) {
        add_chain(t, &t->summary, d, t->field->number);
        add_chain(t, &t->why, d, t->field->number);
    }
}

static void tell_allocations(ocaml_describer *t, const ml_descriptor *d)
{
    uint32_t words = 0;
    for (uint32_t i = 0; i < d->alloc_count; i++) {
        strbuf_add(&t->summary, "%s%" PRIu32, i ? " + " : "", ml_alloc_words(d, i));
        words += ml_alloc_words(d, i) + 1;
    }
    strbuf_add(&t->summary, " word%s", plural(words - d->alloc_count));
    strbuf_add(&t->why,
               " → %" PRIu32 " block%s taken from the minor heap in one step: %" PRIu32
               " bytes with a header word each",
               d->alloc_count, plural(d->alloc_count), words * ML_WORD);
}

static void tell_row(ocaml_describer *t, const ml_descriptor *d)
{
    if (d->fault) {
        strbuf_add(&t->summary, "(damaged)");
        strbuf_add(&t->why, " → this descriptor cannot be read, nor those after it in its table");
        return;
    }
    strbuf_add(&t->summary, "+0x%" PRIx64 " ", t->piece->offset);
    add_roots(t, &t->summary, d, 0, d->live_count);
    strbuf_add(&t->why, " → when the call returns to +0x%" PRIx64 ", ", t->piece->offset);
    if (d->callback) {
        strbuf_add(&t->why, "the OCaml frames end");
        return;
    }
    strbuf_add(&t->why, "the frame has %" PRIu32 " bytes and the collector visits ", d->frame_size);
    add_roots(t, &t->why, d, 0, d->live_count);
}

static void tell_descriptor(ocaml_describer *t, ml_kind kind)
{
    ml_descriptor d = ml_descriptor_at(t->layout->program, t->piece->table, t->piece->position);
    switch (kind) {
    case ML_ROW:
        tell_row(t, &d);
        break;
    case ML_RETURN_ADDRESS:
        tell_return_address(t, &d);
        break;
    case ML_FRAME_SIZE:
        strbuf_add(&t->summary, " → %" PRIu32 " bytes", t->value * 4);
        strbuf_add(&t->why,
                   " → %" PRIu32 "×4 = %" PRIu32
                   " bytes from the stack pointer to the caller's, return address included",
                   t->value, t->value * 4);
        break;
    case ML_LIVE_COUNT:
        strbuf_add(&t->why, " → %" PRIu32 " root%s of 16 bits", t->value, plural(t->value));
        break;
    case ML_LIVE_LIST:
        add_roots(t, &t->summary, &d, 0, d.live_count);
        strbuf_add(&t->why, " → odd numbers are registers and even ones stack slots: ");
        add_roots(t, &t->why, &d, 0, d.live_count);
        break;
    case ML_LIVE:
        tell_root(t, &d);
        break;
    case ML_ALLOC_COUNT:
        if (t->value)
            strbuf_add(&t->why, " → %" PRIu32 " length%s of one byte", t->value, plural(t->value));
        else
            strbuf_add(&t->why, " → a poll: it lets the collector run, and allocates nothing");
        break;
    case ML_ALLOC_LIST:
        tell_allocations(t, &d);
        break;
    case ML_ALLOC:
        strbuf_add(&t->summary, " → %" PRIu32 " word%s", t->value + 1, plural(t->value + 1));
        strbuf_add(&t->why, " → a block of %" PRIu32 "+1 = %" PRIu32 " word%s, and its header",
                   t->value, t->value + 1, plural(t->value + 1));
        break;
    case ML_DEBUG_LIST:
        for (uint32_t i = 0; i < d.debug_count && !t->summary.full; i++) {
            strbuf_add(&t->summary, "%s", i ? ", " : "");
            add_chain(t, &t->summary, &d, i);
        }
        strbuf_add(&t->why, " → the way to the source location of %s",
                   d.allocates ? "each block" : "the call");
        break;
    default:
        tell_debug_offset(t, &d);
    }
}

static void tell_location(ocaml_describer *t, ml_kind kind)
{
    const ml_program *program = t->layout->program;
    ml_location at;
    ml_location_at(program, &program->tables.items[t->piece->table], t->piece->position, &at);
    char text[1024];
    strbuf raw = STRBUF(text);
    switch (kind) {
    case ML_LOCATION:
        ml_add_location(&raw, &at);
        add_plain(&t->summary, text);
        strbuf_add(&t->why, " → %s in ", at.raises ? "a raise" : "a call or allocation");
        add_plain(&t->why, text);
        strbuf_add(&t->why, "%s", at.inlined ? ", inlined in the next location" : "");
        break;
    case ML_NAME_OFFSET: {
        strbuf_add(&t->why, " → %" PRIu32 "×4 = %" PRIu32 " bytes on from this location", t->value,
                   t->value * 4);
        const ml_piece *name = tell_link(t, ML_NAME_PIECES, ML_NAME, at.name_position);
        if (name)
            tell_text(t, name, ml_name_text_at(name->extended));
        break;
    }
    case ML_MORE_LINES:
        strbuf_add(&t->why, " → the expression ends on line %" PRIu32 "+%" PRIu32 " = %" PRIu32,
                   at.line, t->value, at.end_line);
        break;
    default:
        strbuf_add(&t->why,
                   " → the expression ends %" PRIu32 " bytes after the start of line %" PRIu32,
                   t->value, at.end_line);
    }
}

static void tell_name(ocaml_describer *t, ml_kind kind)
{
    if (kind == ML_FILE_OFFSET) {
        int64_t distance = sign_extend(t->value, 32);
        strbuf_add(&t->summary, "%" PRId64, distance);
        strbuf_add(&t->why, " → signed: %" PRId64 " bytes from this field", distance);
        const ml_piece *file =
            tell_link(t, ML_FILE_PIECES, ML_FILE, t->piece->position + (uint64_t)distance);
        if (file)
            tell_text(t, file, 0);
        return;
    }
    strbuf_add(&t->why, " → %s: ",
               kind == ML_FILE   ? "the path given to the compiler, ended by a zero byte"
               : kind == ML_NAME ? "a definition and the way to its file"
                                 : "the definition as a backtrace names it, ended by a zero byte");
    tell_text(t, t->piece, kind == ML_FILE ? 0 : ml_name_text_at(t->piece->extended));
}

static void tell_list(ocaml_describer *t, ml_list list)
{
    static const char *const purposes[ML_LISTS] = {
        "one for each return address, sorted here; the file has them in its module's frame table",
        "the source positions that the descriptors lead to; inlining makes a chain of them",
        "the definitions that the locations are in, shared within the module",
        "the source files of those definitions, shared within the module"};
    uint32_t count = t->layout->lists[list].count;
    strbuf_add(&t->summary, "%" PRIu32 " in %" PRIu32 " bytes", count, t->field->width / 8);
    strbuf_add(&t->why, " → %" PRIu32 " of them: %s", count, purposes[list]);
}

/* Fixed explanations: the first for 0, and the second, if there is one, for other values. */
static const char *const fixed_texts[ML_KIND_COUNT][2] = {
    [ML_HAS_DEBUG] = {"no source location is recorded",
                      "the descriptor ends with the way to its source location"},
    [ML_HAS_ALLOCS] = {"an ordinary call, not one from an allocation or a poll",
                       "a call of the collector: the lengths of the blocks follow the roots"},
    [ML_SENTINEL] = {"0xffff is no frame size: C or a fiber called OCaml here, and the collector "
                     "goes on at the next stretch of OCaml frames"},
    [ML_PADDING] = {"zero bytes that align what follows", "this should be zero"},
    [ML_REMAINS] = {"the table ends here, too soon for the descriptors that it counts"},
    [ML_INLINED] = {"the last location of its chain, in the function itself",
                    "this code was inlined: the next location is the call that it replaced"},
    [ML_RAISE] = {"a call or an allocation", "a raise"},
    [ML_LAST_LINE_OFFSET] = {"the expression starts and ends on one line",
                             "its last line starts that many bytes after its first"},
    [ML_START_COLUMN] = {"the expression starts that many bytes into its line"},
    [ML_LINE] = {"no line is known", "the expression starts on that line"},
    [ML_EXTENDED] = {"the whole position fits in these 64 bits",
                     "the columns did not fit, and are kept with the name"},
    [ML_POSITION] = {"line and columns; nothing in this file says whether they are packed as in "
                     "OCaml 5.1 or as in 5.2"},
    [ML_WIDE_START] = {"the expression starts that many bytes into its first line"},
    [ML_WIDE_END] = {"the expression ends that many bytes into its last line"},
    [ML_WIDE_END_OFFSET] =
        {"the expression ends that many bytes after the start of its first line"},
};

/* The list that a field is in; sets its piece too. */
static ml_list locate(ocaml_describer *t)
{
    const smv_field *field = t->field;
    const ml_pieces *lists = t->layout->lists;
    /* A descriptor past the table's end has no bits, so its bit is that of the next list. */
    ml_list list = field->row == SMV_NONE ? ML_FILE_PIECES : ML_ROW_PIECES;
    while (list != ML_ROW_PIECES && (!lists[list].count || lists[list].items->bit > field->bit))
        list--;
    t->piece = &lists[list].items[field->row == SMV_NONE ? field->number : field->row];
    return list;
}

void ml_describe(const ml_layout *layout, const smv_field *field, smv_description *description)
{
    ml_kind kind = field->kind;
    ocaml_describer t = {.layout = layout,
                         .field = field,
                         .arch = layout->program->binary->target.arch,
                         .value = (uint32_t)field->value,
                         .summary = STRBUF(description->summary),
                         .why = describe_start(description, field, NULL, ml_kinds[kind].label)};
    ml_list list = locate(&t);
    if (kind == ML_FILE_OFFSET)
        description->form = SMV_FORM_SIGNED;
    if (kind == ML_LIVE)
        description->rule =
            "An even root is a slot's offset in bytes, and an odd one, 2n + 1, is register n.";
    if (kind == ML_RETURN_ADDRESS) {
        strbuf_add(&t.why, " = 0x%" PRIx64, field->value);
    } else if (field->leaf && kind != ML_NAME_TEXT && kind != ML_FILE) {
        strbuf_add(&t.why, " = %" PRIu64, field->value);
        if (kind != ML_FILE_OFFSET)
            strbuf_add(&t.summary, "%" PRIu64, field->value);
    }

    if (fixed_texts[kind][0])
        strbuf_add(&t.why, " → %s", fixed_texts[kind][field->value && fixed_texts[kind][1]]);
    else if (field->parent == SMV_NONE)
        tell_list(&t, list);
    else if (list == ML_ROW_PIECES)
        tell_descriptor(&t, kind);
    else if (list == ML_LOCATION_PIECES)
        tell_location(&t, kind);
    else
        tell_name(&t, kind);
}
