#include "output/words.h"

#include <inttypes.h>
#include <string.h>

#include "base/digits.h"
#include "output/text.h"
#include "smview/map.h"

bool words_alias(const smv_frame *frame, smv_location location, smv_location *alias)
{
    if (location.shift) {
        *alias = smv_location_usual(location);
        return !alias->shift;
    }
    int64_t offset = location.offset + frame->alias_bias;
    *alias = (smv_location){(int32_t)offset, frame->alias, SMV_IN_SLOT, 0};
    return frame->has_alias && location.place == SMV_IN_SLOT && location.reg == frame->base &&
           alias->offset == offset;
}

const char *words_location(smv_arch arch, const smv_frame *frame, smv_location location,
                           char text[WORDS_LOCATION])
{
    smv_location_text(arch, location, text);
    smv_location alias;
    if (words_alias(frame, location, &alias))
        smv_location_text(arch, alias, stpcpy(text + strlen(text), "="));
    return text;
}

const char *words_use(smv_arch arch, const smv_frame *frame, const smv_use *use,
                      char text[WORDS_USE])
{
    words_location(arch, frame, use->at, text);
    if (use->undefined)
        stpcpy(text, "undef");
    else if (use->at.place == SMV_IS_CONSTANT)
        snprintf(text, WORDS_LOCATION, "#%" PRId64, use->constant);
    if (use->role == SMV_STACK_OBJECT)
        snprintf(text + strlen(text), WORDS_LOCATION, ":%" PRIu32, use->size);
    for (smv_use_flag flag = 0; use->flags >> flag && flag < SMV_USE_FLAG_COUNT; flag++)
        if (use->flags >> flag & 1)
            snprintf(text + strlen(text), WORDS_LOCATION, "%s%s%s",
                     use->flags % (1 << flag) ? "," : "(", smv_use_flag_name(flag),
                     use->flags >> flag > 1 ? "" : ")");
    if (use->base_undefined)
        stpcpy(text + strlen(text), " ← undef");
    else if (use->role == SMV_DERIVED && use->base.place == SMV_IS_CONSTANT)
        snprintf(text + strlen(text), WORDS_LOCATION, " ← #%" PRId64, use->base_constant);
    else if (use->role == SMV_DERIVED)
        words_location(arch, frame, use->base, stpcpy(text + strlen(text), " ← "));
    return text;
}

const char *words_frame(smv_arch arch, const smv_frame *frame, char text[WORDS_FRAME])
{
    if (frame->dynamic)
        return "frame of dynamic size";
    if (frame->has_alias)
        snprintf(text, WORDS_FRAME, "%s = %s-%" PRIu32, smv_register_name(arch, frame->alias),
                 smv_register_name(arch, frame->base), frame->size);
    else
        stpcpy(digits_unsigned(stpcpy(text, "frame "), frame->size, 10), " bytes");
    return text;
}

const char *words_note(const smv_note *note, char text[WORDS_NOTE])
{
    if (note->text)
        return note->text;
    if (note->end)
        digits_unsigned(stpcpy(digits_unsigned(stpcpy(text, "0x"), note->number, 16), "-0x"),
                        note->end - 1, 16);
    else
        digits_unsigned(text, note->number, 10);
    return text;
}

void words_notes(strbuf *words, const smv_meaning *meaning, uint32_t row)
{
    const smv_row *safepoint = &meaning->rows[row];
    size_t start = words->length;
    /* The file comes first, so that the line is not taken for one of the function's own file. */
    if (safepoint->source) {
        strbuf_put(words, "in ");
        strbuf_put(words, safepoint->source);
    }
    if (safepoint->end)
        strbuf_add(words, "%sup to +0x%" PRIx64, words->length > start ? "; " : "", safepoint->end);
    if (safepoint->kind != SMV_ROW_CALL)
        strbuf_add(words, "%skind %s", words->length > start ? "; " : "",
                   smv_row_kind_name(safepoint->kind));
    for (uint32_t i = 0; i < safepoint->note_count && !words->full; i++) {
        const smv_note *note = &meaning->notes[safepoint->first_note + i];
        char value[WORDS_NOTE];
        if (i == 0 || strcmp(note->name, note[-1].name) != 0) {
            strbuf_put(words, words->length > start ? "; " : "");
            strbuf_put(words, note->name);
        }
        strbuf_put(words, " ");
        strbuf_put(words, words_note(note, value));
    }
}

const char *words_function(smv_file *file, uint32_t function, bool raw)
{
    const char *name = raw ? smv_function_name(file, function) : smv_function_label(file, function);
    return *name ? name : "(no name)";
}

const char *words_base_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if ((*at == '/' || *at == '\\') && at[1])
            path = at + 1;
    return path;
}

static const char *own_path(const smv_module *module)
{
    return module->member ? module->member : module->path;
}

void words_module(strbuf *words, const smv_file *file, uint32_t module)
{
    const smv_module *wanted = smv_module_at(file, module);
    smv_arch arch = smv_part_at(file, wanted->first_part)->target.arch;
    bool name_repeats = false, path_repeats = false, slice = false;
    for (uint32_t i = 0; i < smv_module_count(file); i++) {
        const smv_module *other = smv_module_at(file, i);
        if (strcmp(other->path, wanted->path) == 0 &&
            strcmp(own_path(other), own_path(wanted)) == 0 &&
            smv_part_at(file, other->first_part)->target.arch != arch) {
            slice = true;
            continue;
        }
        name_repeats |= i != module && strcmp(other->name, wanted->name) == 0;
        path_repeats |= i != module && strcmp(own_path(other), own_path(wanted)) == 0;
    }
    if (path_repeats && wanted->member)
        strbuf_add(words, "%s/", wanted->path);
    const char *text = name_repeats ? own_path(wanted) : wanted->name;
    strbuf_put(words, *text ? text : "standard input");
    if (slice)
        strbuf_add(words, " (%s)", smv_arch_name(arch));
}

void words_path(strbuf *words, smv_file *file, uint32_t function)
{
    const char *directory = smv_function_directory(file, function);
    const char *source = smv_function_source(file, function);
    size_t length = strlen(directory);
    if (length && *source && *source != '/') {
        const char *separator = strchr(directory, '\\') ? "\\" : "/";
        strbuf_put(words, directory);
        strbuf_put(words, strchr("/\\", directory[length - 1]) ? "" : separator);
    }
    strbuf_put(words, source);
}

const char *words_severity(smv_severity severity)
{
    return severity == SMV_ERROR ? "error" : "warning";
}

void words_part(strbuf *words, const smv_part *part)
{
    strbuf_add(words, "%s%s%s", part->title, *part->version ? " " : "", part->version);
    if (part->has_target)
        strbuf_add(words, " · %s %s%s", smv_arch_title(part->target.arch),
                   smv_container_title(part->container),
                   part->member && !part->linked ? " archive" : "");
}

static void describe_table(strbuf *words, const smv_part *part, const smv_table *table)
{
    strbuf_add(words, "%9" PRIu64 " byte%s at file offset 0x%" PRIx64, table->size,
               plural(table->size), table->file_offset);
    if (part->linked)
        strbuf_add(words, ", address 0x%" PRIx64, table->address);
    if (*table->section)
        strbuf_add(words, ", in %s", table->section);
}

void words_overview(const smv_part *part,
                    void (*line)(void *context, const char *name, const char *value), void *context)
{
    static const char *const systems[] = {"", ", Windows", ", Apple"};
    char value[256];
    if (part->member)
        line(context, "member", part->member);
    snprintf(value, sizeof value, "%s%s", smv_container_title(part->container),
             part->linked || part->container == SMV_RAW ? "" : " object");
    line(context, "container", value);
    snprintf(value, sizeof value, "%s%s, %u-byte slots", smv_arch_title(part->target.arch),
             systems[part->target.os], part->target.slot_size);
    line(context, "target", value);
    snprintf(value, sizeof value, "%s%s%s", part->title,
             *part->version ? " " : ", version not recorded", part->version);
    line(context, "compiler", value);
    for (uint32_t i = 0; i < part->fact_count; i++)
        line(context, part->facts[i].name, part->facts[i].value);
    snprintf(value, sizeof value, "%" PRIu32, part->function_count);
    line(context, "functions", value);
    for (uint32_t i = 0; i < part->table_count; i++) {
        strbuf words = STRBUF(value);
        describe_table(&words, part, &part->tables[i]);
        line(context, part->tables[i].name, value);
    }
}

static void print_use(printer *out, smv_arch arch, const smv_frame *frame, const smv_use *use)
{
    char text[WORDS_USE];
    print_char(out, ' ');
    words_use(arch, frame, use, text);
    /* The words are our own, and only the arrow depends on the locale. */
    if (use->role == SMV_DERIVED)
        text_print(out, text);
    else
        print_text(out, text);
}

void words_print_function_uses(printer *out, smv_arch arch, const smv_meaning *meaning)
{
    for (uint32_t i = 0; i < meaning->function_use_count; i++) {
        const smv_use *use = &meaning->uses[i];
        if (i == 0 || use->role != use[-1].role) {
            print_text(out, i ? "; " : "");
            print_text(out, smv_role_about(use->role)->plural);
        }
        print_use(out, arch, &meaning->frame, use);
    }
}

/* With the first `count` of its uses, as smv_row_use() numbers them. */
static void print_row(printer *out, smv_arch arch, const smv_meaning *meaning, uint32_t row,
                      uint32_t count)
{
    const smv_row *safepoint = &meaning->rows[row];
    print_text(out, "+0x");
    print_hex(out, safepoint->offset, 4);
    if (safepoint->line) {
        print_text(out, " line ");
        print_decimal(out, safepoint->line, 4);
    } else {
        print_text(out, " no line  ");
    }
    if (safepoint->use_count == 0)
        print_text(out, safepoint->ignored ? " holds nothing" : " no roots");
    for (uint32_t i = 0, role = SMV_ROLE_COUNT; i < count; i++) {
        smv_use use;
        if (!smv_row_use(meaning, row, i, &use))
            continue;
        if (use.role != role) {
            if (i || !safepoint->use_count)
                print_char(out, ';');
            print_char(out, ' ');
            print_text(out, smv_role_about(use.role)->plural);
        } else if (use.role == SMV_DERIVED) {
            print_char(out, ',');
        }
        role = use.role;
        print_use(out, arch, &meaning->frame, &use);
    }
    char notes[1024];
    strbuf words = STRBUF(notes);
    words_notes(&words, meaning, row);
    if (words.length) {
        print_text(out, "; ");
        text_print(out, notes);
    }
}

void words_print_row(printer *out, smv_arch arch, const smv_meaning *meaning, uint32_t row)
{
    print_row(out, arch, meaning, row, meaning->rows[row].use_count);
}

void words_put_whole_row(FILE *stream, smv_arch arch, const smv_meaning *meaning, uint32_t row)
{
    char buffer[PRINTER_BUFFER];
    printer out = printer_to_stream(stream, buffer, sizeof buffer);
    print_row(&out, arch, meaning, row, smv_row_use_count(meaning, row));
    printer_flush(&out);
}

/* A location can have several roles in a row, and its variable is the same in each. */
static bool is_repeated(const smv_meaning *meaning, uint32_t row, uint32_t index)
{
    enum { FARTHEST = 256 };
    if (row == SMV_NONE || index >= meaning->rows[row].use_count)
        return false;
    const smv_use *uses = &meaning->uses[meaning->rows[row].first_use];
    for (uint32_t i = 0; i < index && i < FARTHEST; i++)
        if (smv_location_compare(uses[i].at, uses[index].at) == 0)
            return true;
    return false;
}

void words_print_variables(printer *out, const char *indent, smv_arch arch,
                           const smv_meaning *meaning, const smv_variables *variables, uint32_t row,
                           uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        smv_use use;
        smv_variable variable;
        if (row == SMV_NONE)
            use = meaning->uses[i];
        else if (!smv_row_use(meaning, row, i, &use))
            continue;
        if (!smv_variables_of_use(variables, row, &use, &variable) || is_repeated(meaning, row, i))
            continue;
        char place[SMV_LOCATION_TEXT];
        print_text(out, indent);
        print_text(out, smv_location_text(arch, use.at, place));
        if (use.role == SMV_STACK_OBJECT) {
            print_char(out, ':');
            print_decimal(out, use.size, 0);
        }
        print_char(out, ' ');
        text_print(out, variable.name);
        print_text(out, *variable.type ? ": " : "");
        text_print(out, variable.type);
        print_char(out, '\n');
    }
}
