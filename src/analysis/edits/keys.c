#include "analysis/edits/keys.h"

#include <string.h>

/* What `dump --json` prints with any option, and what `build` takes. A message offers `usual`. */
static const struct {
    const char *noun, *usual, *others;
} owners[] = {
    [KEYS_OF_SPEC] = {"a spec", "arch, functions",
                      "schema, container, stack_pointer_columns, overview, problems, compiler, "
                      "symbols"},
    [KEYS_OF_FUNCTION] = {"a function", "address, name, member, frame_size, saved, safepoints",
                          "format, demangled, file, directory, size, error, code, no_variables, "
                          "source_lines, no_code, instructions"},
    [KEYS_OF_SAVED] = {"a saved register", "register, offset", ""},
    [KEYS_OF_ROW] = {"a safepoint", "offset, line, roots, derived, stack_pointers",
                     "end, file, kind"},
    [KEYS_OF_DERIVED] = {"a derived pointer", "location, base", ""},
    [KEYS_OF_LOCATION] = {"a location", "register, base, offset",
                          "direct, constant, undef, size, variable, type"},
};

static bool is_listed(const char *key, const char *list)
{
    for (size_t length; (length = strcspn(list, ",")); list += length + strspn(list + length, ", "))
        if (strncmp(list, key, length) == 0 && !key[length])
            return true;
    return false;
}

/* The names of roles and flags stand in the model's tables. */
static bool is_in_model(keys_owner owner, const char *key)
{
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        const smv_role_info *about = smv_role_about(role);
        if (owner == (about->of_function ? KEYS_OF_FUNCTION : KEYS_OF_ROW) &&
            strcmp(key, about->list_key) == 0)
            return true;
    }
    for (smv_use_flag flag = 0; owner == KEYS_OF_LOCATION && flag < SMV_USE_FLAG_COUNT; flag++)
        if (strcmp(key, smv_use_flag_name(flag)) == 0)
            return true;
    return false;
}

bool keys_allow(keys_owner owner, const char *key, json_t *also, smv_error *error)
{
    if (is_listed(key, owners[owner].usual) || json_object_get(also, key) ||
        is_listed(key, owners[owner].others) || is_in_model(owner, key))
        return true;
    error_format(error, SMV_INVALID, "%.40s: unknown key; %s has %s%s", key, owners[owner].noun,
                 owners[owner].usual, *owners[owner].others ? ", …" : "");
    return false;
}

bool keys_allow_all(keys_owner owner, json_t *object, json_t *also, smv_error *error)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!keys_allow(owner, json_object_iter_key(at), also, error))
            return false;
    return true;
}
