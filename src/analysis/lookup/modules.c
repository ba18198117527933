/* Which of the modules in a trace are open. A name, a build id or the frames must show it. */
#include <stdio.h>
#include <stdlib.h>

#include "analysis/lookup/state.h"
#include "base/search.h"
#include "base/strbuf.h"

enum { ID_TEXT = 128 + sizeof "…" };

static slice name_of(slice path)
{
    /* Android: "base.apk!libapp.so" */
    slice name = slice_base_name(path);
    const char *bang = slice_find_last(name, "!");
    return (slice){bang ? bang + 1 : name.start, name.end};
}

static bool is_spelt(const char *own, slice name)
{
    /* WinDbg leaves out the extension, and writes '_' for punctuation. */
    slice stem = slice_of(own);
    bool windbg = slice_length(stem) != slice_length(name) &&
                  (scan_suffix(&stem, ".exe") || scan_suffix(&stem, ".dll") ||
                   scan_suffix(&stem, ".EXE") || scan_suffix(&stem, ".DLL"));
    if (slice_length(stem) != slice_length(name))
        return false;
    for (size_t i = 0; i < slice_length(name); i++)
        if (scan_lower(name.start[i]) != scan_lower(own[i]) &&
            !(windbg && name.start[i] == '_' && !scan_is_word(own[i])))
            return false;
    return true;
}

bool modules_is_called(const open_module *module, slice name)
{
    name = name_of(name);
    for (uint32_t i = 0; !module->renamed && i < module->about->other_name_count; i++)
        if (is_spelt(module->about->other_names[i], name))
            return true;
    return (module->name && is_spelt(module->name, name)) ||
           (!module->renamed && module->about->soname && is_spelt(module->about->soname, name));
}

static const char *id_of(const open_module *module, char id[ID_TEXT])
{
    strbuf digits = strbuf_over(id, ID_TEXT);
    for (size_t i = 0; i < module->about->build_id_size && !digits.full; i++)
        strbuf_add(&digits, "%02x", module->about->build_id[i]);
    return id;
}

/* Tools shorten build ids, and pad short ones. */
static bool has_id(const open_module *module, slice pasted)
{
    char id[ID_TEXT];
    size_t i = 0;
    for (id_of(module, id); i < slice_length(pasted) && scan_is_hex(id[i]); i++)
        if (scan_lower(pasted.start[i]) != id[i])
            return false;
    return i > 0;
}

static void claim(smv_lookup *lookup, pasted_module *pasted, uint32_t module)
{
    if (!pasted->count)
        pasted->first = lookup->scopes.count;
    pasted->count += !LOOKUP_PUSH(lookup, &lookup->scopes, module);
    lookup->modules[module].claimed = true;
}

/* A package keeps a library for each architecture, in "libs/arm64-v8a" and the like. */
static bool is_for_other_machine(const open_module *module, slice path)
{
    slice folders = {path.start, slice_base_name(path).start};
    scan_suffix(&folders, "/");
    slice folder = slice_base_name(folders);
    slice parent = {folders.start, folder.start};
    char triple[32];
    smv_target target;
    snprintf(triple, sizeof triple, "%.*s",
             slice_length(folder) < sizeof triple ? (int)slice_length(folder) : 0, folder.start);
    return !module->renamed &&
           (slice_ends_with(parent, "libs/") || slice_ends_with(parent, "lib/")) &&
           smv_target_parse(triple, &target) && target.arch != module->arch;
}

/* How well the pasted path names the module: more than 1 if their folders agree too. */
static unsigned likeness_of_path(const open_module *module, slice path)
{
    const char *own = module->about->member ? module->about->member : module->about->path;
    if (!modules_is_called(module, path) || is_for_other_machine(module, path))
        return 0;
    return strchr(own, '/') && slice_find(path, "/") && paths_compare(own, path.start) == PATH_END
               ? 2
               : 1;
}

static void identify(smv_lookup *lookup, pasted_module *pasted)
{
    for (uint32_t i = 0; i < lookup->module_count && !slice_is_empty(pasted->build_id); i++)
        if (has_id(&lookup->modules[i], pasted->build_id))
            claim(lookup, pasted, i);
    if (pasted->count)
        return;
    bool all_differ = !slice_is_empty(pasted->build_id);
    unsigned best = 1;
    for (uint32_t i = 0; i < lookup->module_count && best == 1; i++)
        best += likeness_of_path(&lookup->modules[i], pasted->path) > 1;
    for (uint32_t i = 0; i < lookup->module_count; i++) {
        const open_module *module = &lookup->modules[i];
        if (likeness_of_path(module, pasted->path) < best)
            continue;
        claim(lookup, pasted, i);
        all_differ &= module->about->build_id != NULL;
        char id[ID_TEXT];
        if (!slice_is_empty(pasted->build_id))
            lookup_warn(lookup, "the pasted build id is %.200s, but %.200s%s%s",
                        pasted->build_id.start, module->name ? module->name : "this file",
                        module->about->build_id ? "'s is " : " has none", id_of(module, id));
    }
    pasted->other_build = pasted->count && all_differ;
}

static uint32_t find_pasted(smv_lookup *lookup, slice path, slice build_id)
{
    /* The frames of one module tend to come together. */
    for (uint32_t i = lookup->pasted.count; i--; lookup->index.steps++)
        if (strcmp(lookup->pasted.items[i].path.start, path.start) == 0 &&
            strcmp(lookup->pasted.items[i].build_id.start, build_id.start) == 0)
            return i;
    pasted_module pasted = {path, build_id, .likeness = SMV_NONE};
    identify(lookup, &pasted);
    lookup->index.steps += lookup->module_count;
    return LOOKUP_PUSH(lookup, &lookup->pasted, pasted) ? SMV_NONE : lookup->pasted.count - 1;
}

static int compare_mappings(const void *left, const void *right)
{
    const trace_mapping *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* The module of the pasted mapping that holds `pc`, or "". */
static slice mapped_at(const trace *read, uint64_t pc)
{
    uint32_t at;
    SEARCH(at, 0, read->mappings.count, read->mappings.items[at].start <= pc);
    return at && pc < read->mappings.items[at - 1].end ? read->mappings.items[at - 1].module
                                                       : slice_of("");
}

void modules_ask(smv_lookup *lookup, const trace_frame *frame)
{
    uint32_t pasted = lookup->pasted_of.items[frame - lookup->read.frames.items];
    lookup->asked = frame;
    lookup->scope = pasted == SMV_NONE ? NULL : &lookup->pasted.items[pasted];
    lookup->inner_count = 0;
}

bool modules_allow(const smv_lookup *lookup, uint32_t module)
{
    for (uint32_t i = 0; lookup->scope && i < lookup->scope->count; i++)
        if (lookup->scopes.items[lookup->scope->first + i] == module)
            return true;
    return !lookup->scope;
}

/* Whether the module surely has no such C function. A stripped module cannot tell. */
static bool lacks_name(smv_lookup *lookup, open_module *module, const char *name)
{
    const char *own = smv_function_name(lookup->file, module->about->first_function);
    own += module->binary && module->binary->container == SMV_MACHO && *own == '_';
    return symbols_include(lookup, module, own) && !symbols_include(lookup, module, name) &&
           !strpbrk(name, ":( ");
}

/* Records whether one frame supports that its module is an open one under another name. */
static void weigh(smv_lookup *lookup, pasted_module *pasted, const trace_frame *frame,
                  bool unknown_names)
{
    if (slice_is_empty(frame->name) || frame->kind == PC_FAULT ||
        frame->traits & (FRAME_MADE_UP | FRAME_INLINED) ||
        (!frame->offset.digits && !frame->pc && !frame->address_kind))
        return;
    modules_ask(lookup, frame);
    lookup->scope = NULL;
    candidates_find(lookup, SEARCH_UNAIDED);
    const candidate *best = lookup->candidates.count ? lookup->candidates.items : NULL;
    if (unknown_names) {
        pasted->unlike |= !lookup->name_match && !(best && !best->conflict) &&
                          lacks_name(lookup, &lookup->modules[pasted->likeness], frame->name.start);
    } else if (best && !best->conflict && best->row != SMV_NONE) {
        /* A name's suffix and a PC's low bits can both match by chance. */
        if (lookup->name_match == NAME_END && best->route == ROUTE_LOW_BITS && !best->line_agrees)
            return;
        uint32_t module = smv_function_module(lookup->file, best->at.function);
        pasted->unlike |= pasted->likeness != SMV_NONE && pasted->likeness != module;
        pasted->likeness = module;
    } else if (lookup->name_match) {
        pasted->unlike |=
            !best || best->conflict || smv_function_has_map(lookup->file, best->at.function);
    }
}

static bool is_likely(const smv_lookup *lookup, const pasted_module *pasted)
{
    if (pasted->count || pasted->unlike || pasted->likeness == SMV_NONE)
        return false;
    const open_module *module = &lookup->modules[pasted->likeness];
    return !module->claimed && !module->renamed && !is_for_other_machine(module, pasted->path) &&
           (slice_is_empty(pasted->build_id) || !module->about->build_id);
}

/* Files get renamed. A module is an open one if all its named frames land on that one's rows. */
static void identify_by_frames(smv_lookup *lookup)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < lookup->read.frames.count && lookup_going(lookup); i++) {
            uint32_t number = lookup->pasted_of.items[i];
            pasted_module *pasted = number == SMV_NONE ? NULL : &lookup->pasted.items[number];
            if (pasted && (pass ? is_likely(lookup, pasted) : !pasted->count && !pasted->unlike))
                weigh(lookup, pasted, &lookup->read.frames.items[i], pass);
        }
    }
    for (uint32_t i = 0; i < lookup->pasted.count && lookup_going(lookup); i++) {
        pasted_module *pasted = &lookup->pasted.items[i];
        bool likely = is_likely(lookup, pasted);
        for (uint32_t j = 0; likely && j < lookup->pasted.count; j++, lookup->index.steps++)
            likely = j == i || lookup->pasted.items[j].likeness != pasted->likeness ||
                     !is_likely(lookup, &lookup->pasted.items[j]);
        if (!likely)
            continue;
        const char *name = lookup->modules[pasted->likeness].name;
        lookup_warn(lookup,
                    "the pasted module is %.200s, not %.200s; taking it for this file, as its "
                    "frames all land on rows",
                    pasted->path.start, name ? name : "known by name");
        claim(lookup, pasted, pasted->likeness);
    }
}

/* The load base is the start of the mapping at file offset 0. */
static void take_bases(smv_lookup *lookup)
{
    const trace *read = &lookup->read;
    for (uint32_t i = 0; i < read->mappings.count && lookup_going(lookup); i++) {
        const trace_mapping *mapping = &read->mappings.items[i];
        if (slice_is_empty(mapping->module) || mapping->file_offset)
            continue;
        uint32_t number = find_pasted(lookup, mapping->module, slice_of(""));
        if (number == SMV_NONE)
            return;
        const pasted_module *pasted = &lookup->pasted.items[number];
        for (uint32_t j = 0; j < pasted->count; j++) {
            open_module *module = &lookup->modules[lookup->scopes.items[pasted->first + j]];
            if (!module->base.origin)
                module->base = (load_base){mapping->start, BASE_MAPPED};
        }
    }
}

void modules_identify(smv_lookup *lookup)
{
    trace *read = &lookup->read;
    if (read->mappings.count)
        qsort(read->mappings.items, read->mappings.count, sizeof(trace_mapping), compare_mappings);
    for (uint32_t i = 0; i < read->frames.count && lookup_going(lookup); i++) {
        const trace_frame *frame = &read->frames.items[i];
        slice path = frame->module;
        if (slice_is_empty(path) && frame->pc)
            path = mapped_at(read, frame->pc);
        uint32_t pasted =
            slice_is_empty(path) ? SMV_NONE : find_pasted(lookup, path, frame->build_id);
        LOOKUP_PUSH(lookup, &lookup->pasted_of, pasted);
    }
    identify_by_frames(lookup);
    take_bases(lookup);
}
