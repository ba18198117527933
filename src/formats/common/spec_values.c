#include "formats/common/spec_values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool wrong_type(smv_error *error, const char *key, const char *wanted, const json_t *value)
{
    static const char *const types[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",    [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a fraction", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return spec_refuse(error, key, "expected %s, not %s", wanted, types[json_typeof(value)]);
}

/* Whether two keys differ only in case, separators or a final "s". */
static bool resembles(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_- ");
        b += strspn(b, "_- ");
        if (!*a || !*b)
            return strcmp(*a ? a : b, "s") == 0 || *a == *b;
        if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return false;
    }
}

bool spec_member(json_t *object, const char *key, spec_need need, json_t **value, smv_error *error)
{
    *value = json_object_get(object, key);
    if (!*value) {
        /* Unknown keys are ignored, so a slip such as "root" would silently drop data. */
        for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
            if (resembles(json_object_iter_key(at), key))
                return spec_refuse(error, json_object_iter_key(at), "the key is spelled \"%s\"",
                                   key);
    }
    if (json_is_null(*value))
        *value = NULL;
    return *value || need == SPEC_OPTIONAL || spec_refuse(error, key, "is missing");
}

bool spec_integer(json_t *object, const char *key, spec_need need, int64_t lowest, int64_t highest,
                  int64_t *value, smv_error *error)
{
    json_t *member;
    if (!spec_member(object, key, need, &member, error))
        return false;
    if (!member)
        return true;
    if (!json_is_number(member))
        return wrong_type(error, key, "a number", member);
    /* Every range here fits a double exactly, and some tools write 72 as 72.0. */
    double number = json_number_value(member);
    if (number < (double)lowest || number > (double)highest || number != (double)(int64_t)number)
        return spec_refuse(error, key, "%.15g is not a whole number from %" PRId64 " to %" PRId64,
                           number, lowest, highest);
    *value = (int64_t)number;
    return true;
}

bool spec_string(json_t *object, const char *key, spec_need need, const char **value,
                 smv_error *error)
{
    json_t *member;
    if (!spec_member(object, key, need, &member, error))
        return false;
    if (json_is_string(member))
        *value = json_string_value(member);
    return !member || json_is_string(member) || wrong_type(error, key, "a string", member);
}

bool spec_boolean(json_t *object, const char *key, bool *value, smv_error *error)
{
    json_t *member;
    if (!spec_member(object, key, SPEC_OPTIONAL, &member, error))
        return false;
    if (member)
        *value = json_is_true(member);
    return !member || json_is_boolean(member) || wrong_type(error, key, "true or false", member);
}

bool spec_register(json_t *object, const char *key, smv_arch arch, smv_register *reg,
                   smv_error *error)
{
    const char *name = "";
    if (!spec_string(object, key, SPEC_REQUIRED, &name, error))
        return false;
    return smv_register_parse(arch, name, reg) ||
           spec_refuse(error, key, "%s has no register \"%.40s\"", smv_arch_title(arch), name);
}

bool spec_schema(json_t *head, smv_error *error)
{
    int64_t schema = 1;
    return spec_integer(head, "schema", SPEC_OPTIONAL, 0, UINT32_MAX, &schema, error) &&
           (schema == 1 ||
            spec_refuse(error, "schema", "only schema 1 is known, not %u", (unsigned)schema));
}

bool spec_address(json_t *function, bool *given, uint64_t *address, smv_error *error)
{
    const char *text = NULL;
    if (!spec_string(function, "address", SPEC_OPTIONAL, &text, error))
        return false;
    *given = text != NULL;
    if (!text)
        return true;
    char *end;
    text += strspn(text, " ");
    errno = 0;
    *address = strtoull(text, &end, 16);
    if (strncasecmp(text, "0x", 2) != 0 || errno || end[strspn(end, " ")])
        return spec_refuse(error, "address", "\"%.40s\" is not 0x and up to 16 hex digits", text);
    return true;
}

static bool read_slot_offset(json_t *object, smv_location *slot, smv_error *error)
{
    int64_t offset = 0;
    if (!spec_integer(object, "offset", SPEC_REQUIRED, INT32_MIN, INT32_MAX, &offset, error))
        return false;
    slot->place = SMV_IN_SLOT;
    slot->offset = (int32_t)offset;
    return true;
}

bool spec_location(json_t *object, smv_arch arch, smv_location *location, smv_error *error)
{
    *location = (smv_location){.place = SMV_IN_REGISTER};
    if (!json_object_get(object, "base") && !json_object_get(object, "offset"))
        return spec_register(object, "register", arch, &location->reg, error);
    if (json_object_get(object, "register"))
        return spec_refuse(error, "register", "a location has this, or else base and offset");
    return spec_register(object, "base", arch, &location->reg, error) &&
           read_slot_offset(object, location, error);
}

bool spec_saved(json_t *object, smv_arch arch, smv_register base, smv_saved *saved,
                smv_error *error)
{
    *saved = (smv_saved){.slot.reg = base};
    return spec_register(object, "register", arch, &saved->reg, error) &&
           read_slot_offset(object, &saved->slot, error);
}

/* Puts `step` and a dot before the path that begins the message. */
static bool failed_inside(const char *step, smv_error *error)
{
    if (error->status != SMV_NO_MEMORY) {
        smv_error inner = *error;
        error_format(error, inner.status, "%s.%s", step, inner.message);
    }
    return false;
}

bool spec_object(json_t *object, const char *key, spec_reader *read, void *context,
                 smv_error *error)
{
    json_t *member;
    if (!spec_member(object, key, SPEC_REQUIRED, &member, error))
        return false;
    if (!json_is_object(member))
        return wrong_type(error, key, "an object", member);
    return read(context, member, error) || failed_inside(key, error);
}

bool spec_element(json_t *element, const char *key, size_t index, spec_reader *read, void *context,
                  smv_error *error)
{
    if (json_is_object(element) && read(context, element, error))
        return true;
    char step[48];
    snprintf(step, sizeof step, "%s[%zu]", key, index);
    return json_is_object(element) ? failed_inside(step, error)
                                   : wrong_type(error, step, "an object", element);
}

bool spec_list(json_t *object, const char *key, spec_reader *read, void *context, smv_error *error)
{
    json_t *list;
    if (!spec_member(object, key, SPEC_OPTIONAL, &list, error))
        return false;
    if (list && !json_is_array(list))
        return wrong_type(error, key, "a list", list);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!spec_element(json_array_get(list, i), key, i, read, context, error))
            return false;
    return true;
}
