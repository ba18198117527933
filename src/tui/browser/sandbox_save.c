/* Saving the sandbox's map, as a spec or bare. */
#include <sys/stat.h>

#include "output/json_map.h"
#include "output/save.h"
#include "smview/build.h"
#include "smview/check.h"
#include "tui/browser/sandbox_state.h"

static bool put_spec(const sandbox *box, FILE *out)
{
    const view_state *view = &box->shown->view;
    const view_state *origin = box->origin;
    if (smv_map_error(view->map) || view->part->target.os != SMV_OS_OTHER) {
        browser_notice(box->shown, INK_BAD, "A spec cannot describe %s; save it as a bare map.",
                       smv_map_error(view->map) ? "a broken map" : "Windows' or Apple's frames");
        return false;
    }
    printer spec = PRINTER(out);
    json_writer json = json_start(&spec);
    json_begin_object(&json, NULL);
    json_put_unsigned(&json, "schema", 1);
    json_put_string(&json, "arch", smv_arch_name(view->arch));
    json_put_string(&json, "container", "elf");
    json_put_bool(&json, "stack_pointer_columns", view->part->has_role[SMV_STACK_POINTER]);
    json_break(&json, 1);
    json_begin_array(&json, "functions");
    json_begin_object(&json, NULL);
    json_put_string(&json, "format", view->part->format);
    json_put_string(&json, "name", smv_function_name(origin->file, origin->at.function));
    json_put_known(&json, "file", smv_function_source(origin->file, origin->at.function));
    json_put_unsigned(&json, "size", smv_function_size(origin->file, origin->at.function));
    json_add_frame(&json, view->arch, view->meaning);
    json_add_rows(&json, view->arch, view->meaning);
    json_end_object(&json);
    json_end_array(&json);
    json_end_object(&json);
    json_finish(&json);
    return true;
}

static bool put_saved(browser *b, const char *path, FILE *out)
{
    const sandbox *box = b->mode->owner;
    if (save_has_ending(path, ".json"))
        return put_spec(box, out);
    const edited_map *version = &box->versions.items[box->current];
    fwrite(version->bytes, 1, version->size, out);
    return true;
}

static bool holds_version(const char *path, const edited_map *version)
{
    FILE *in = fopen(path, "rbe");
    if (!in)
        return false;
    size_t at = 0;
    while (at < version->size && getc(in) == version->bytes[at])
        at++;
    bool same = at == version->size && getc(in) == EOF;
    fclose(in);
    return same;
}

/* Nothing marks a bare map as one, but no other file decodes to its very end without a finding. */
static bool holds_sound_map(const char *path, const smv_part *like)
{
    smv_options options = smv_bare_options(like);
    smv_error error;
    struct stat about;
    smv_file *file = smv_open(path, &options, &error);
    smv_map *map = smv_map_new();
    bool whole = file && map && smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK &&
                 stat(path, &about) == 0 && about.st_size == smv_map_size(map);
    smv_check *check = whole ? smv_check_new(file) : NULL;
    while (check && smv_check_step(check, 1))
        continue;
    bool sound = check && !smv_check_error(check) && !smv_check_count(check);
    smv_check_free(check);
    smv_map_free(map);
    smv_close(file);
    return sound;
}

static bool is_saved_map(browser *b, const char *path)
{
    const sandbox *box = b->mode->owner;
    for (uint32_t i = 0; i < box->versions.count; i++)
        if (holds_version(path, &box->versions.items[i]))
            return true;
    return holds_sound_map(path, b->view.part);
}

static void note_saved(browser *b)
{
    sandbox *box = b->mode->owner;
    box->saved = box->current;
}

void sandbox_ask_to_save(sandbox *box)
{
    static const saving map = {
        .put = put_saved,
        .saved = note_saved,
        .wrote = is_saved_map,
        .suggestion = "sandbox.json",
        .help = "A name that ends in .json saves a spec for `smview build`; any other saves the "
                "bare map, for --raw."};
    browser_ask_to_save(box->shown, &map);
}
