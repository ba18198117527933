/* Reading a spec into a program. Each map is encoded as soon as it is read. */
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "formats/cangjie/encode/program.h"
#include "formats/cangjie/encode/spec_map.h"
#include "formats/common/spec_text.h"

typedef struct {
    cj_program *program;
    smv_container container;
    spec_text text;
    json_t *head; /* the top-level members; null stands for the functions */
    size_t functions_at;
    bool functions_read;
    spec_map map;
} spec;

static bool read_string(spec *s, json_t *object, const char *key, spec_need need, const char **kept,
                        smv_error *error)
{
    if (!spec_string(object, key, need, kept, error))
        return false;
    size_t length = strlen(*kept);
    if (length >= SMV_MAX_NAME) {
        error_format(error, SMV_TOO_LARGE, "%s: has %zu bytes; the limit is %d", key, length,
                     SMV_MAX_NAME - 1);
        return false;
    }
    *kept = arena_copy(&s->program->storage, *kept, length);
    return *kept || spec_no_memory(error);
}

static bool read_code(spec *s, json_t *object, cj_routine *routine, smv_error *error)
{
    const char *hex = "";
    if (!spec_string(object, "code", SPEC_OPTIONAL, &hex, error))
        return false;
    /* The copy serves as room for the bytes. */
    uint8_t *code = (uint8_t *)arena_copy(&s->program->storage, hex, strlen(hex) / 2);
    if (!code)
        return spec_no_memory(error);
    size_t size = 0;
    for (const char *at = hex; *(at += strspn(at, " \t\r\n")); at += 2) {
        if (!isxdigit((unsigned char)at[0]) || !isxdigit((unsigned char)at[1]))
            return spec_refuse(error, "code", "expected two hex digits at character %td",
                               at - hex + 1);
        code[size++] = (uint8_t)strtoul((char[]){at[0], at[1], '\0'}, NULL, 16);
    }
    if (size > SMV_MAX_BUILT_FUNCTION) {
        error_format(error, SMV_TOO_LARGE, "code: has %zu bytes; the limit is %d MiB", size,
                     SMV_MAX_BUILT_FUNCTION >> 20);
        return false;
    }
    routine->code = (span){code, size};
    return true;
}

/* What functions and bare symbols have in common. */
static bool read_routine(spec *s, json_t *object, cj_routine *routine, smv_error *error)
{
    *routine = (cj_routine){.strings = {"", "", ""}};
    if (!read_string(s, object, "name", SPEC_REQUIRED, &routine->strings[CJ_NAME], error) ||
        !spec_address(object, &routine->has_address, &routine->address, error) ||
        !read_code(s, object, routine, error))
        return false;
    int64_t size = (int64_t)routine->code.size;
    if (!spec_integer(object, "size", SPEC_OPTIONAL, 0, UINT32_MAX, &size, error))
        return false;
    routine->size = (uint32_t)size;
    if (size && routine->code.size > routine->size)
        return spec_refuse(error, "code", "has %zu bytes, but size is %u", routine->code.size,
                           (unsigned)size);
    return true;
}

static bool read_symbol(void *context, json_t *object, smv_error *error)
{
    spec *s = context;
    cj_routine symbol;
    return read_routine(s, object, &symbol, error) &&
           (ARRAY_PUSH(&s->program->routines, symbol) || spec_no_memory(error));
}

/* Refuses a map that would say something else in an ELF file. */
static bool check_container(const spec *s, const smv_meaning *meaning, smv_error *error)
{
    bool slots = false;
    for (uint32_t i = 0; i < meaning->use_count; i++)
        slots |= meaning->uses[i].at.place == SMV_IN_SLOT;
    bool windows = s->container == SMV_PE || s->container == SMV_COFF;
    if (windows && (meaning->frame.size || meaning->saved_count || slots))
        return spec_refuse(error,
                           meaning->frame.size    ? "frame_size"
                           : meaning->saved_count ? "saved"
                                                  : "safepoints",
                           "in %s, frames are measured from Windows' frame address and save "
                           "other registers; build writes ELF, whose maps cannot say that",
                           smv_container_title(s->container));
    smv_arch arch = s->program->target.arch;
    const cj_abi *abi = cj_abi_of(s->program->target);
    if (s->container == SMV_MACHO && meaning->saved_count &&
        cj_abi_of(smv_target_of(arch, SMV_OS_APPLE))->saved_direction != abi->saved_direction)
        return spec_refuse(error, "saved",
                           "in Mach-O, %s registers are saved below %s; build writes ELF, "
                           "whose maps can only put them above it",
                           smv_arch_title(arch), smv_register_name(arch, abi->frame_base));
    return true;
}

static bool read_map(spec *s, json_t *object, cj_routine *function, smv_error *error)
{
    cj_program *program = s->program;
    const smv_meaning *meaning = &s->map.meaning;
    if (!spec_map_read(&s->map, object, error) || !check_container(s, meaning, error))
        return false;
    if (!meaning->has_frame)
        return true;
    uint8_t *bytes;
    size_t size;
    if (smv_encode_map(meaning, program->target, program->stack_pointer_columns, &bytes, &size,
                       error) != SMV_OK)
        return false;
    function->map = (span){(uint8_t *)arena_copy(&program->storage, (char *)bytes, size), size};
    free(bytes);
    for (uint32_t i = 0; i < meaning->row_count; i++)
        if (meaning->rows[i].offset > function->reach)
            function->reach = (uint32_t)meaning->rows[i].offset;
    program->row_count += meaning->row_count;
    program->map_bytes += size;
    if (program->map_bytes > SMV_MAX_BUILT_SECTION) {
        error_format(error, SMV_TOO_LARGE, "safepoints: the maps so far pass the limit of %d MiB",
                     SMV_MAX_BUILT_SECTION >> 20);
        return false;
    }
    return function->map.data || spec_no_memory(error);
}

static bool read_function(void *context, json_t *object, smv_error *error)
{
    static const char *const keys[CJ_STRINGS] = {"name", "directory", "file"};
    spec *s = context;
    const char *format = "cangjie";
    const char *damage = json_string_value(json_object_get(object, "error"));
    if (!spec_string(object, "format", SPEC_OPTIONAL, &format, error))
        return false;
    if (strcasecmp(format, "cangjie") != 0)
        return spec_refuse(error, "format", "build writes only cangjie maps, not \"%.40s\"",
                           format);
    if (damage)
        return spec_refuse(error, "error", "this map was damaged, so its dump is incomplete: %s",
                           damage);
    cj_routine function;
    if (!read_routine(s, object, &function, error))
        return false;
    for (unsigned i = 0; i < CJ_STRINGS; i++) {
        if (i != CJ_NAME &&
            !read_string(s, object, keys[i], SPEC_OPTIONAL, &function.strings[i], error))
            return false;
        if (strchr(function.strings[i], ','))
            return spec_refuse(error, keys[i],
                               "cannot hold a comma, which ends a piece in Cangjie's dictionary");
    }
    return read_map(s, object, &function, error) &&
           (ARRAY_PUSH(&s->program->routines, function) || spec_no_memory(error));
}

static bool read_container(spec *s, smv_error *error)
{
    const char *name = smv_container_name(SMV_ELF);
    if (!spec_string(s->head, "container", SPEC_OPTIONAL, &name, error))
        return false;
    for (s->container = SMV_ELF; s->container <= SMV_RAW; s->container++)
        if (strcasecmp(name, smv_container_name(s->container)) == 0)
            return true;
    return spec_refuse(error, "container", "\"%.40s\" is not elf, pe, coff, macho or raw", name);
}

/* The top-level members that reading a function depends on. */
static bool read_settings(spec *s, smv_error *error)
{
    cj_program *program = s->program;
    const char *name = "";
    smv_arch arch;
    program->stack_pointer_columns = true;
    if (!spec_schema(s->head, error) ||
        !spec_string(s->head, "arch", SPEC_REQUIRED, &name, error) || !read_container(s, error) ||
        !spec_boolean(s->head, "stack_pointer_columns", &program->stack_pointer_columns, error))
        return false;
    if (!smv_arch_parse(name, &arch) || !cj_abi_of(smv_target_of(arch, SMV_OS_OTHER)))
        return spec_refuse(error, "arch", "\"%.40s\" is not %s", name, cj_architecture_names);
    s->map.target = program->target = smv_target_of(arch, SMV_OS_OTHER);
    return true;
}

static smv_status visit_function(void *context)
{
    spec *s = context;
    json_t *function;
    smv_status status = spec_text_value(&s->text, &function);
    if (status == SMV_OK && s->functions_read &&
        !spec_element(function, "functions", s->program->function_count++, read_function, s,
                      s->text.error))
        status = s->text.error->status;
    json_decref(function);
    return status;
}

static smv_status visit_member(void *context, const char *key)
{
    spec *s = context;
    smv_error *error = s->text.error;
    if (json_object_get(s->head, key))
        return error_set(error, SMV_INVALID, "%.40s: the key is repeated", key);
    json_t *value = json_null();
    smv_status status;
    if (strcmp(key, "functions") == 0) {
        /* In dump's order of keys, one pass is enough. Otherwise this one only checks syntax. */
        s->functions_at = s->text.at;
        s->functions_read = json_object_get(s->head, "arch") &&
                            json_object_get(s->head, "container") &&
                            json_object_get(s->head, "stack_pointer_columns");
        if (s->functions_read && !read_settings(s, error))
            return error->status;
        status = spec_text_elements(&s->text, visit_function, s);
    } else {
        status = spec_text_value(&s->text, &value);
    }
    if (status == SMV_OK && json_object_set_new(s->head, key, value) != 0)
        return error_no_memory(error);
    return status;
}

static bool read_all(spec *s, span bytes, smv_error *error)
{
    if (spec_text_open(&s->text, bytes, error) != SMV_OK ||
        spec_text_members(&s->text, visit_member, s) != SMV_OK ||
        spec_text_close(&s->text) != SMV_OK || !read_settings(s, error))
        return false;
    if (s->functions_at && !s->functions_read) {
        s->text.at = s->functions_at;
        s->functions_read = true;
        if (spec_text_elements(&s->text, visit_function, s) != SMV_OK)
            return false;
    }
    if (!s->program->function_count)
        return spec_refuse(error, "functions", "a spec needs a list of at least one");
    s->program->compiler = "synthetic";
    return read_string(s, s->head, "compiler", SPEC_OPTIONAL, &s->program->compiler, error) &&
           spec_list(s->head, "symbols", read_symbol, s, error);
}

smv_status cj_read_spec(cj_program *program, const char *text, size_t size, smv_error *error)
{
    spec s = {.program = program, .head = json_object()};
    if (!s.head)
        return error_no_memory(error);
    bool read = read_all(&s, (span){(const uint8_t *)text, size}, error);
    json_decref(s.head);
    spec_map_free(&s.map);
    return read ? SMV_OK : error->status;
}
