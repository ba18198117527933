#include "tui/browser/edit.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "base/error.h"
#include "smview/build.h"

/* A meaning that can be changed. The selected row's uses are copied to the end, to grow there. */
typedef struct {
    const view_state *view;
    smv_meaning meaning;
    ARRAY(smv_row) rows;
    ARRAY(smv_use) uses;
    smv_row *row; /* NULL if none is selected */
    edited_map *made;
    smv_error *error;
} draft;

static smv_status begin(draft *d)
{
    const smv_meaning *from = d->view->meaning;
    *d->made = (edited_map){.at = d->view->at};
    if (smv_map_error(d->view->map))
        return error_set(d->error, SMV_INVALID,
                         "The map is broken, so it has no meaning to change. "
                         "Undo with u first.");
    if (!ARRAY_RESERVE(&d->rows, (uint64_t)from->row_count + 1) ||
        !ARRAY_RESERVE(&d->uses, 2 * (uint64_t)from->use_count + 1))
        return error_no_memory(d->error);
    d->meaning = *from;
    for (; d->rows.count < from->row_count; d->rows.count++)
        d->rows.items[d->rows.count] = from->rows[d->rows.count];
    for (; d->uses.count < from->use_count; d->uses.count++)
        d->uses.items[d->uses.count] = from->uses[d->uses.count];
    if (d->view->at.row == SMV_NONE)
        return SMV_OK;
    d->row = &d->rows.items[d->view->at.row];
    for (uint32_t i = 0; i < d->row->use_count; i++)
        d->uses.items[d->uses.count++] = from->uses[d->row->first_use + i];
    d->row->first_use = from->use_count;
    return SMV_OK;
}

static smv_status finish(draft *d, smv_status status)
{
    const smv_part *part = d->view->part;
    d->meaning.rows = d->rows.items;
    d->meaning.row_count = d->rows.count;
    d->meaning.uses = d->uses.items;
    d->meaning.use_count = d->uses.count;
    if (status == SMV_OK)
        status = smv_encode_like(part, &d->meaning, &d->made->bytes, &d->made->size, d->error);
    free(d->rows.items);
    free(d->uses.items);
    return status;
}

static smv_status need_row(const draft *d)
{
    return d->row ? SMV_OK
                  : error_set(d->error, SMV_INVALID, "Select a row first, or add one: row 0x10");
}

static smv_status read_location(const draft *d, const char *text, smv_location *location)
{
    if (smv_location_parse(d->view->arch, text, location))
        return SMV_OK;
    return error_set(d->error, SMV_INVALID, "'%.60s' is not a register or a slot such as [%s-16].",
                     text, smv_register_name(d->view->arch, d->meaning.frame.base));
}

static smv_status add_use(draft *d, smv_role role, char *text)
{
    smv_use use = {.role = (uint8_t)role};
    char *from = strcasestr(text, " from ");
    smv_status status = need_row(d);
    if (status == SMV_OK && role == SMV_DERIVED && !from)
        status = error_set(d->error, SMV_INVALID, "Say which root: derived r12 from rbx");
    if (status == SMV_OK && role == SMV_DERIVED) {
        *from = '\0';
        status = read_location(d, from + strlen(" from "), &use.base);
    }
    if (status == SMV_OK)
        status = read_location(d, text, &use.at);
    if (status != SMV_OK)
        return status;
    d->uses.items[d->uses.count++] = use;
    d->row->use_count++;
    d->made->at.has_location = true;
    d->made->at.location = use.at;
    return SMV_OK;
}

static smv_status add_number(draft *d, const char *what, const char *text)
{
    char *end;
    text += strspn(text, " +");
    uint64_t number = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
    if (!isdigit((unsigned char)*text) || end[strspn(end, " ")] || number > UINT32_MAX)
        return error_set(d->error, SMV_INVALID,
                         "%s takes a number of up to 32 bits, decimal or with 0x, not '%.60s'.",
                         what, text);
    d->made->at.has_location = false;
    if (strcmp(what, "frame") == 0) {
        d->meaning.frame.size = (uint32_t)number;
    } else if (strcmp(what, "row") == 0) {
        d->rows.items[d->rows.count++] = (smv_row){.offset = number};
        d->made->at.has_pc = true;
        d->made->at.pc = number;
    } else if (d->row) {
        d->row->line = (uint32_t)number;
    } else {
        return need_row(d);
    }
    return SMV_OK;
}

/* What follows `word` at the start of `text`, or NULL. */
static char *after_word(char *text, const char *word)
{
    size_t length = strlen(word);
    bool matches = strncasecmp(text, word, length) == 0 && !isalpha((unsigned char)text[length]);
    return matches ? text + length + strspn(text + length, " ") : NULL;
}

static smv_status add(draft *d, char *text)
{
    static const struct {
        const char *word;
        smv_role role; /* SMV_ROLE_COUNT if a number follows */
    } words[] = {
        {"root", SMV_ROOT},
        {"derived", SMV_DERIVED},
        {"stack pointer", SMV_STACK_POINTER},
        {"stack", SMV_STACK_POINTER},
        {"row", SMV_ROLE_COUNT},
        {"line", SMV_ROLE_COUNT},
        {"frame", SMV_ROLE_COUNT},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *rest = after_word(text, words[i].word);
        if (rest && words[i].role == SMV_ROLE_COUNT)
            return add_number(d, words[i].word, rest);
        if (rest)
            return add_use(d, words[i].role, rest);
    }
    return add_use(d, SMV_ROOT, text);
}

smv_status edit_add(const view_state *view, const char *command, edited_map *made, smv_error *error)
{
    char text[256];
    snprintf(text, sizeof text, "%s", command + strspn(command, " "));
    draft d = {.view = view, .made = made, .error = error};
    smv_status status = begin(&d);
    return finish(&d, status == SMV_OK ? add(&d, text) : status);
}

static smv_status remove_selected(draft *d)
{
    const selection *at = &d->view->at;
    d->made->at.has_location = false;
    if (!d->row)
        return need_row(d);
    if (!at->has_location) {
        *d->row = d->rows.items[--d->rows.count];
        d->made->at.has_pc = false;
        return SMV_OK;
    }
    smv_use *uses = &d->uses.items[d->row->first_use];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < d->row->use_count; i++) {
        bool orphan =
            uses[i].role == SMV_DERIVED && smv_location_compare(uses[i].base, at->location) == 0;
        if (!orphan && smv_location_compare(uses[i].at, at->location) != 0)
            uses[kept++] = uses[i];
    }
    if (kept == d->row->use_count)
        return error_set(d->error, SMV_INVALID, "The selected row does not name that location.");
    d->row->use_count = kept;
    return SMV_OK;
}

smv_status edit_remove(const view_state *view, edited_map *made, smv_error *error)
{
    draft d = {.view = view, .made = made, .error = error};
    smv_status status = begin(&d);
    return finish(&d, status == SMV_OK ? remove_selected(&d) : status);
}
