/* Setting a step up, as its settings say. */
#include "tui/learn/steps.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/error.h"
#include "output/save.h"
#include "output/words.h"
#include "smview/explain.h"
#include "teach/quiz/fields.h"
#include "teach/quiz/probes.h"
#include "tui/browser/edit.h"

static const char separators[] = " \t,";

/* A failure is blamed on the setting that was taken last. */
static const char *take(player *p, step_setting which)
{
    if (step_setting_of(p, which))
        p->blamed_line = p->played->steps.items[p->step].lines[which];
    return step_setting_of(p, which);
}

static smv_status open_subject(player *p)
{
    const char *value = take(p, STEP_EXPLAIN);
    const char *name = take(p, STEP_FILE);
    if (p->file && p->opened == (name ? name : value))
        return SMV_OK;
    smv_close(p->file);
    p->opened = name ? name : value;
    if (value) {
        snprintf(p->path, sizeof p->path, "%.*s", (int)strcspn(value, " "), value);
        value += strlen(p->path);
        value += strspn(value, " ");
        p->file = smv_explain(p->path, value, strlen(value), NULL, &p->error);
    }
    for (size_t i = 0; name && i < COUNT_OF(p->folders); i++) {
        snprintf(p->path, sizeof p->path, "%s/%s", *name == '/' ? "" : p->folders[i], name);
        if (access(p->path, F_OK) == 0)
            break;
    }
    if (name)
        p->file = smv_open(p->path, NULL, &p->error);
    if (!p->file)
        return error_prefix(&p->error, "%s", name ? name : p->path);
    struct stat about;
    if (name && stat(p->path, &about) == 0 && !save_guard_for_good(&about))
        return error_no_memory(&p->error);
    return SMV_OK;
}

static smv_status browse(player *p, smv_file *file)
{
    browser_free(p->shown);
    p->shown = browser_new(file, &(browser_options){.path = p->path,
                                                    .source_root = p->folders[1],
                                                    .plain_bytes = !step_setting_of(p, STEP_BITS)});
    if (!p->shown)
        return error_no_memory(&p->error);
    browser_enter(p->shown, &p->mode);
    browser_wait(p->shown);
    return SMV_OK;
}

static void doubt_namesakes(player *p, const char *at, uint32_t taken)
{
    const smv_lookup *lookup = p->shown->view.found.asked.lookup;
    for (uint32_t i = 0; i < smv_lookup_answer_count(lookup) && !*p->doubt.message; i++) {
        uint32_t other = smv_lookup_answer_at(lookup, i)->function;
        if (other != taken && other != SMV_NONE)
            error_format(&p->doubt, SMV_OK,
                         "line %u: @at %.60s fits several functions, and %.100s is taken",
                         p->blamed_line, at, words_function(p->file, taken, true));
    }
}

static smv_status select_place(player *p)
{
    if (browse(p, p->file) != SMV_OK)
        return p->error.status;
    view_state *view = &p->shown->view;
    const char *at = take(p, STEP_AT);
    if (!at)
        return SMV_OK;
    result_line found;
    if (!results_pose(&view->found, SMV_NONE, at, strlen(at)))
        return error_no_memory(&p->error);
    results_search(&view->found, NULL);
    smv_status status = results_best(&view->found, &found, &p->error);
    if (status != SMV_OK)
        return status;
    if (found.function == SMV_NONE)
        return error_set(&p->error, SMV_INVALID, "@at %.80s: %.200s", at,
                         found.answer ? found.answer->how : "it names no place");
    doubt_namesakes(p, at, found.function);
    browser_show(p->shown, found.function, found.within);
    browser_wait(p->shown);
    return SMV_OK;
}

static smv_status keep_map(player *p)
{
    if (!take(p, STEP_EDIT) && !take(p, STEP_ASK))
        return SMV_OK;
    p->map = smv_map_new();
    if (!p->map ||
        smv_map_read(p->map, p->file, p->shown->view.at.function, SMV_READ_FIELDS) == SMV_NO_MEMORY)
        return error_no_memory(&p->error);
    return SMV_OK;
}

static smv_status select_location(player *p, const char *name)
{
    smv_location location;
    if (!smv_location_parse(p->shown->view.arch, name, &location))
        return error_set(&p->error, SMV_INVALID, "'%.40s' is not a register or a slot", name);
    view_choose(&p->shown->view, choose_location(location).select);
    return SMV_OK;
}

static smv_status edit(player *p)
{
    const char *change = take(p, STEP_EDIT);
    if (!change)
        return SMV_OK;
    const view_state *view = &p->shown->view;
    if (*change != '+' && *change != '-')
        return error_set(&p->error, SMV_INVALID, "@edit begins with + or -, as in: -[rbp-40]");
    if (*change == '-' && change[1] && select_location(p, change + 1) != SMV_OK)
        return p->error.status;
    edited_map made;
    selection at = view->at;
    if ((*change == '+' ? edit_add(view, change + 1, &made, &p->error)
                        : edit_remove(view, &made, &p->error)) != SMV_OK)
        return p->error.status;
    smv_status status = specimen_open(&p->edited, view->part, made.bytes, made.size, &p->error);
    free(made.bytes);
    p->mode.overlay.original = (mapped_function){p->file, at.function, p->map};
    if (status != SMV_OK || browse(p, p->edited.file) != SMV_OK)
        return p->error.status;
    view_choose(&p->shown->view, (choice){.kind = SELECT_PC, .value = at.pc});
    return SMV_OK;
}

/* The first whose title begins so, of those that are always there. */
static pane_id pane_called(const char *name, size_t length)
{
    for (pane_id id = PANE_FUNCTIONS; id < PANE_COUNT; id++) {
        const pane *each = panes[id];
        const char *other = each->also_called ? each->also_called : each->short_title;
        if (each->where != PLACE_PAGE && !each->exists &&
            (strncasecmp(each->title, name, length) == 0 ||
             (other && strncasecmp(other, name, length) == 0)))
            return id;
    }
    return PANE_NONE;
}

static smv_status choose_panes(player *p)
{
    const char *names = take(p, STEP_SHOW) ? step_setting_of(p, STEP_SHOW) : "tables bits";
    pane_id first = PANE_NONE;
    while (*(names += strspn(names, separators))) {
        size_t length = strcspn(names, separators);
        pane_id id = pane_called(names, length);
        if (id == PANE_NONE)
            return error_set(&p->error, SMV_INVALID, "there is no pane '%.*s'", (int)length, names);
        p->mode.panes |= 1U << id;
        first = first == PANE_NONE ? id : first;
        names += length;
    }
    if (first == PANE_NONE)
        return error_set(&p->error, SMV_INVALID, "@show names no pane");
    p->shown->view.options.watching = p->mode.panes >> PANE_COLLECTOR & 1;
    browser_focus(p->shown, first);
    return SMV_OK;
}

static smv_status choose_pointers(player *p)
{
    const char *names = take(p, STEP_POINTERS);
    p->mode.overlay.hidden_roles = names ? ~0U : 0;
    while (names && *(names += strspn(names, separators))) {
        size_t length = strcspn(names, separators);
        smv_role role = SMV_ROOT;
        while (role <= SMV_STACK_POINTER &&
               strncasecmp(smv_role_about(role)->plural, names, length) != 0)
            role++;
        if (role > SMV_STACK_POINTER)
            return error_set(&p->error, SMV_INVALID,
                             "@pointers takes roots, derived and stack, not '%.*s'", (int)length,
                             names);
        p->mode.overlay.hidden_roles &= ~(1U << role);
        /* A derived pointer needs its base. */
        if (role == SMV_DERIVED)
            p->mode.overlay.hidden_roles &= ~(1U << SMV_ROOT);
        names += length;
    }
    return SMV_OK;
}

static void show_excerpt(player *p)
{
    view_state *view = &p->shown->view;
    p->mode.overlay.excerpt = &p->bits;
    p->mode.overlay.excerpt_function = view->at.function;
    /* Whatever was selected may not be among them. */
    view->at.field = SMV_NONE;
    view->at.bit = p->bits.byte_count || !p->bits.count
                       ? 8 * p->bits.first_byte
                       : smv_map_field(view->map, p->bits.fields[0])->bit;
    /* Bare bytes come before any field has a meaning. */
    p->mode.overlay.hides_answers = !p->bits.count;
    view->pointed.count = 0;
}

static smv_status select_detail(player *p)
{
    view_state *view = &p->shown->view;
    const char *paths = take(p, STEP_BITS);
    if (paths && excerpt_parse(&p->bits, view->map, paths, &p->error) != SMV_OK)
        return p->error.status;
    if (paths)
        show_excerpt(p);
    const char *path = take(p, STEP_FIELD);
    uint32_t field = path ? field_at_path(view->map, path) : SMV_NONE;
    if (path && field == SMV_NONE)
        return error_set(&p->error, SMV_INVALID, "there is no field '%.80s'", path);
    if (path)
        view_choose(view, choose(SELECT_FIELD, field).select);
    const char *name = take(p, STEP_LOCATION);
    return name ? select_location(p, name) : SMV_OK;
}

static smv_status prepare_search(player *p)
{
    const char *search = take(p, STEP_SEARCH);
    int64_t offset = 0;
    uint32_t rows[MAX_PROBES];
    if (search && !answer_read_number(search, &offset))
        return error_set(&p->error, SMV_INVALID, "'%.40s' is not an offset", search);
    p->sought = (uint64_t)offset;
    p->probes_made = 0;
    p->probe_count = search ? list_probes(p->shown->view.meaning, p->sought, rows) : 0;
    return SMV_OK;
}

static smv_status prepare_collection(player *p)
{
    const char *how = take(p, STEP_COLLECT), *reason = "it needs the collector in @show";
    if (!how)
        return SMV_OK;
    view_state *view = &p->shown->view;
    collection *planned = view->options.watching ? view_collection(view, &reason) : NULL;
    if (strcasecmp(how, "steps") != 0 && strcasecmp(how, "end") != 0)
        return error_set(&p->error, SMV_INVALID, "@collect takes steps or end, not '%.40s'", how);
    if (!planned)
        return error_set(&p->error, SMV_INVALID, "@collect: %.200s", reason);
    collection_go(planned, strcasecmp(how, "end") == 0 ? SMV_NONE : 0);
    return SMV_OK;
}

static smv_status prepare_path(player *p)
{
    const char *what = take(p, STEP_VERIFY);
    browser *b = p->shown;
    if (!what)
        return SMV_OK;
    if (!browser_offers(b, PANE_CODE))
        return error_set(&p->error, SMV_INVALID, "@verify needs the code in @show");
    if (strcasecmp(what, "map") == 0)
        browser_verify(b);
    else if (select_location(p, what) != SMV_OK)
        return p->error.status;
    else if (b->view.at.row == SMV_NONE)
        return error_set(&p->error, SMV_INVALID, "@verify %.40s needs @at a safepoint", what);
    else
        browser_explain(b, b->view.at.location);
    browser_wait(b);
    return SMV_OK;
}

static smv_status prepare_question(player *p)
{
    const view_state *view = &p->shown->view;
    const char *asked = take(p, STEP_ASK);
    if (!asked)
        return SMV_OK;
    if (strcmp(asked, "fault") == 0 && !(p->verifier = smv_verifier_new(p->file, NULL)))
        return error_no_memory(&p->error);
    p->posed = (question){p->edited.map ? p->edited.map : p->map, view->part, .row = view->at.row,
                          .verifier = p->verifier, .function = view_original(view).function};
    smv_status status = question_parse(&p->posed, asked, &p->error);
    if (status == SMV_OK)
        question_open(p, &p->posed, view->at.function);
    if (status != SMV_UNSUPPORTED)
        return status;
    browser_notice(p->shown, INK_BAD, "No answer is asked for: %s.", p->error.message);
    error_format(&p->doubt, SMV_OK, "line %u: no answer is asked for: %.200s", p->blamed_line,
                 p->error.message);
    p->solved += p->solved == p->step;
    return SMV_OK;
}

smv_status step_set_up(player *p)
{
    static smv_status (*const setups[])(player *) = {
        open_subject,       select_place,    keep_map,         edit,
        choose_panes,       choose_pointers, select_detail,    prepare_search,
        prepare_collection, prepare_path,    prepare_question,
    };
    for (size_t i = 0; i < COUNT_OF(setups); i++)
        if (setups[i](p) != SMV_OK)
            return error_prefix(&p->error, "line %u", p->blamed_line);
    return SMV_OK;
}

void step_take_down(player *p)
{
    browser_free(p->shown);
    specimen_free(&p->fresh.own);
    specimen_free(&p->edited);
    smv_map_free(p->map);
    smv_verifier_free(p->verifier);
    p->verifier = NULL;
    p->shown = NULL;
    p->map = NULL;
    p->asking = QUESTION_NONE;
}

smv_status step_show_fresh(player *p)
{
    const question *asked = &p->fresh.asked;
    p->mode.overlay = (view_overlay){.hidden_roles = p->mode.overlay.hidden_roles};
    if (asked->kind == ASK_FAULT) {
        if (smv_map_read(p->map, p->file, asked->function, SMV_READ_FIELDS) == SMV_NO_MEMORY)
            return error_no_memory(&p->error);
        p->mode.overlay.original = (mapped_function){p->file, asked->function, p->map};
    }
    if (browse(p, p->fresh.file) != SMV_OK)
        return p->error.status;
    view_state *view = &p->shown->view;
    browser_show(p->shown, p->fresh.function, (choice){0});
    browser_wait(p->shown);
    if (asked->kind == ASK_ROLE || asked->kind == ASK_LINE || asked->kind == ASK_FAULT)
        view_choose(view, choose(SELECT_ROW, asked->row).select);
    if (choose_panes(p) != SMV_OK)
        return p->error.status;
    p->bits = (excerpt_choice){0};
    question_pick_bits(asked, &p->bits);
    if (p->bits.count) {
        /* A made-up map has no code, so its bits must do. */
        if (p->fresh.file != p->file && p->mode.panes == 1U << PANE_CODE) {
            p->mode.panes = 1U << PANE_BITS;
            browser_focus(p->shown, PANE_BITS);
        }
        view->options.plain_bytes = false;
        show_excerpt(p);
    }
    if (asked->field != SMV_NONE)
        view_choose(view, choose(SELECT_FIELD, asked->kind == ASK_LINE && p->bits.count
                                                   ? p->bits.fields[0]
                                                   : asked->field)
                              .select);
    return SMV_OK;
}
