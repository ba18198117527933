#include "output/json_map.h"

#include "output/words.h"
#include "smview/map.h"

static void add_place(json_writer *json, smv_arch arch, smv_location location, int64_t constant)
{
    if (location.place == SMV_IS_CONSTANT) {
        json_put_signed(json, "constant", constant);
    } else if (location.place == SMV_IN_REGISTER) {
        json_put_string(json, "register", smv_register_name(arch, location.reg));
    } else {
        json_put_string(json, "base", smv_register_name(arch, location.reg));
        json_put_signed(json, "offset", location.offset);
        if (location.place == SMV_IS_ADDRESS)
            json_put_bool(json, "direct", true);
    }
}

void json_put_location(json_writer *json, const char *key, smv_arch arch, smv_location location)
{
    json_begin_object(json, key);
    add_place(json, arch, location, location.offset);
    json_end_object(json);
}

void json_put_saved(json_writer *json, const char *key, smv_arch arch, const smv_saved *saved)
{
    json_begin_object(json, key);
    json_put_string(json, "register", smv_register_name(arch, saved->reg));
    json_put_signed(json, "offset", saved->slot.offset);
    json_end_object(json);
}

static void put_use_at(json_writer *json, const char *key, smv_arch arch, const smv_use *use,
                       const json_use_keys *more)
{
    json_begin_object(json, key);
    add_place(json, arch, use->at, use->constant);
    if (use->undefined)
        json_put_bool(json, "undef", true);
    if (use->size && !smv_role_about(use->role)->is_pointer)
        json_put_unsigned(json, "size", use->size);
    for (smv_use_flag flag = 0; use->flags >> flag && flag < SMV_USE_FLAG_COUNT; flag++)
        if (use->flags >> flag & 1)
            json_put_bool(json, smv_use_flag_name(flag), true);
    if (more)
        more->add(more->context, json, use, JSON_USE_AT);
    json_end_object(json);
}

static void add_use(json_writer *json, smv_arch arch, const smv_use *use, const json_use_keys *more)
{
    put_use_at(json, "location", arch, use, more);
    if (use->role != SMV_DERIVED)
        return;
    json_begin_object(json, "base");
    add_place(json, arch, use->base, use->base_constant);
    if (use->base_undefined)
        json_put_bool(json, "undef", true);
    if (more)
        more->add(more->context, json, use, JSON_USE_BASE);
    json_end_object(json);
}

void json_add_use(json_writer *json, smv_arch arch, const smv_use *use)
{
    add_use(json, arch, use, NULL);
}

/* An element of a role's list: a bare location, unless it has a base as well. */
static void put_listed_use(json_writer *json, smv_arch arch, const smv_use *use,
                           const json_use_keys *more)
{
    if (use->role != SMV_DERIVED) {
        put_use_at(json, NULL, arch, use, more);
        return;
    }
    json_begin_object(json, NULL);
    add_use(json, arch, use, more);
    json_end_object(json);
}

static void add_notes(json_writer *json, const smv_note *notes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const smv_note *note = &notes[i];
        if (note->listed && (i == 0 || strcmp(note->name, note[-1].name) != 0))
            json_begin_array(json, note->name);
        const char *key = note->listed ? NULL : note->name;
        char value[WORDS_NOTE];
        if (note->text || note->end)
            json_put_string(json, key, words_note(note, value));
        else
            json_put_unsigned(json, key, note->number);
        if (note->listed && (i + 1 == count || strcmp(note->name, note[1].name) != 0))
            json_end_array(json);
    }
}

/* A list for each role. `alone` adds the function's uses to the row's. */
static void add_row_uses(json_writer *json, smv_arch arch, const smv_meaning *meaning, uint32_t row,
                         bool alone, const json_use_keys *more)
{
    const smv_row *safepoint = &meaning->rows[row];
    uint32_t own = 0, count = alone ? smv_row_use_count(meaning, row) : safepoint->use_count;
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        const smv_role_info *about = smv_role_about(role);
        uint32_t first = own; /* the row's own uses are ordered by role */
        while (own < safepoint->use_count && meaning->uses[safepoint->first_use + own].role == role)
            own++;
        if ((!about->is_pointer && !(meaning->roles >> role & 1)) || (about->of_function && !alone))
            continue;
        json_begin_array(json, about->list_key);
        for (uint32_t i = first; i < own; i++)
            put_listed_use(json, arch, &meaning->uses[safepoint->first_use + i], more);
        for (uint32_t i = safepoint->use_count; i < count; i++) {
            smv_use use;
            if (smv_row_use(meaning, row, i, &use) && use.role == role)
                put_listed_use(json, arch, &use, more);
        }
        json_end_array(json);
    }
}

static void put_row(json_writer *json, const char *key, smv_arch arch, const smv_meaning *meaning,
                    uint32_t row, bool alone, const json_use_keys *more)
{
    if (row == SMV_NONE) {
        json_put_null(json, key);
        return;
    }
    const smv_row *safepoint = &meaning->rows[row];
    json_begin_object(json, key);
    json_put_unsigned(json, "offset", safepoint->offset);
    if (safepoint->end)
        json_put_unsigned(json, "end", safepoint->end);
    json_put_optional(json, "line", safepoint->line, safepoint->line);
    add_row_uses(json, arch, meaning, row, alone, more);
    if (safepoint->source)
        json_put_string(json, "file", safepoint->source);
    if (safepoint->kind != SMV_ROW_CALL)
        json_put_string(json, "kind", smv_row_kind_name(safepoint->kind));
    if (safepoint->note_count)
        add_notes(json, &meaning->notes[safepoint->first_note], safepoint->note_count);
    json_end_object(json);
}

void json_put_row(json_writer *json, const char *key, smv_arch arch, const smv_meaning *meaning,
                  uint32_t row)
{
    put_row(json, key, arch, meaning, row, false, NULL);
}

void json_put_whole_row(json_writer *json, const char *key, smv_arch arch,
                        const smv_meaning *meaning, uint32_t row, const json_use_keys *more)
{
    put_row(json, key, arch, meaning, row, true, more);
}

void json_add_names(json_writer *json, const char *key, smv_file *file, uint32_t function)
{
    bool none = function == SMV_NONE;
    json_put_string(json, key, none ? NULL : smv_function_name(file, function));
    json_put_string(json, "demangled", none ? NULL : smv_function_label(file, function));
}

void json_add_address(json_writer *json, const smv_file *file, uint32_t function)
{
    uint64_t address;
    if (function != SMV_NONE && smv_function_address(file, function, &address))
        json_put_hex(json, "address", address);
    else
        json_put_null(json, "address");
}

void json_add_member(json_writer *json, const smv_file *file, uint32_t function)
{
    json_put_string(json, "member",
                    function == SMV_NONE ? NULL : smv_function_part(file, function)->member);
}

void json_add_frame_size(json_writer *json, const smv_meaning *meaning)
{
    json_put_optional(json, "frame_size", meaning->has_frame && !meaning->frame.dynamic,
                      meaning->frame.size);
}

void json_add_variable(const void *context, json_writer *json, const smv_use *use,
                       json_use_place place)
{
    const json_variables *at = context;
    smv_variable found;
    if (!at->variables)
        return;
    if (place == JSON_USE_AT ? smv_variables_of_use(at->variables, at->row, use, &found)
                             : smv_variables_at_row(at->variables, at->row, use->base, &found)) {
        json_put_string(json, "variable", found.name);
        json_put_known(json, "type", found.type);
    }
}

/* The function's uses in roles that rows have too. Most formats have none, and so no key. */
static void add_untracked(json_writer *json, smv_arch arch, const smv_meaning *meaning,
                          const json_use_keys *more)
{
    uint32_t listed = 0;
    for (uint32_t i = 0; i < meaning->function_use_count; i++) {
        if (smv_role_about(meaning->uses[i].role)->of_function)
            continue;
        if (listed++ == 0)
            json_begin_array(json, smv_use_flag_name(SMV_UNTRACKED));
        put_listed_use(json, arch, &meaning->uses[i], more);
    }
    if (listed)
        json_end_array(json);
}

void json_add_frame(json_writer *json, smv_arch arch, const smv_meaning *meaning)
{
    json_add_named_frame(json, arch, meaning, NULL);
}

void json_add_named_frame(json_writer *json, smv_arch arch, const smv_meaning *meaning,
                          const smv_variables *variables)
{
    json_use_keys keys = {json_add_variable, &(json_variables){variables, SMV_NONE}};
    const json_use_keys *more = variables ? &keys : NULL;
    json_add_frame_size(json, meaning);
    json_begin_array(json, "saved");
    for (uint32_t i = 0; i < meaning->saved_count; i++)
        json_put_saved(json, NULL, arch, &meaning->saved[i]);
    json_end_array(json);
    for (smv_role role = 0; role < SMV_ROLE_COUNT; role++) {
        if (!(meaning->roles >> role & 1) || !smv_role_about(role)->of_function)
            continue;
        json_begin_array(json, smv_role_about(role)->list_key);
        for (uint32_t i = 0; i < meaning->function_use_count; i++)
            if (meaning->uses[i].role == role)
                put_listed_use(json, arch, &meaning->uses[i], more);
        json_end_array(json);
    }
    add_untracked(json, arch, meaning, more);
}

void json_add_rows(json_writer *json, smv_arch arch, const smv_meaning *meaning)
{
    json_add_named_rows(json, arch, meaning, NULL);
}

void json_add_named_rows(json_writer *json, smv_arch arch, const smv_meaning *meaning,
                         const smv_variables *variables)
{
    json_break(json, 3);
    json_begin_array(json, "safepoints");
    for (uint32_t row = 0; row < meaning->row_count; row++) {
        json_break(json, 4);
        json_use_keys keys = {json_add_variable, &(json_variables){variables, row}};
        put_row(json, NULL, arch, meaning, row, false, variables ? &keys : NULL);
    }
    json_end_array(json);
}
