/* Turning the events of a path into the steps that people read. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "analysis/verify/verifier.h"

place_name evidence_spell(const smv_verifier *v, smv_location location)
{
    const dataflow *f = v->f;
    place_name name;
    if (location.reg == SMV_FRAME_ADDRESS && f->map->frame.has_alias &&
        f->frame.pointer_site != SMV_NONE) {
        location.reg = f->arch->frame_pointer;
        location.offset = (int32_t)(location.offset - FLOW_WORD - f->frame.pointer);
    }
    smv_location_text(f->arch->id, location, name.text);
    return name;
}

place_name evidence_name(const smv_verifier *v, uint32_t safepoint, flow_place place)
{
    const dataflow *f = v->f;
    place_name name = {"a slot"};
    smv_location location;
    if (flow_location_of(f, flow_state_at(f, safepoint), f->safepoints.items[safepoint].row, place,
                         &location))
        name = evidence_spell(v, location);
    return name;
}

void evidence_add(const smv_verifier *v, evidence_list *list, uint32_t site, const char *why,
                  const char *pattern, ...)
{
    /* The last step is the one that matters most. */
    list->count -= list->count == SMV_MAX_EVIDENCE;
    smv_evidence *step = &list->steps[list->count++];
    step->offset = step->instruction = flow_instruction_at(v->f, site)->offset;
    step->why = why;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(step->text, sizeof step->text, pattern, arguments);
    va_end(arguments);
}

void evidence_add_row(const smv_verifier *v, evidence_list *list, uint32_t safepoint,
                      const char *name, bool listed)
{
    const flow_safepoint *point = &v->f->safepoints.items[safepoint];
    evidence_add(v, list, point->instruction, listed ? "listed" : "not-listed", "%s is %slisted%s",
                 name, listed ? "" : "not ", point->row == SMV_NONE ? ": there is no row" : "");
    list->steps[list->count - 1].offset = point->offset;
}

uint32_t evidence_offset(const smv_verifier *v, uint32_t event)
{
    const flow_event *about = &v->f->events.items[event];
    return event_is_listing(about) ? v->f->safepoints.items[about->index].offset
                                   : flow_instruction_at(v->f, about->instruction)->offset;
}

static void add_write(const smv_verifier *v, evidence_list *list, const flow_event *event,
                      const char *name)
{
    const flow_origin *origin = values_at(&v->f->values, event->value, 0);
    bool slot = event->place >= PLACE_SLOTS;
    uint32_t at = event->instruction;
    if (event->how == SET_COPIED && slot)
        evidence_add(v, list, at, "stored", "stored in %s", name);
    else if (event->how == SET_COPIED)
        evidence_add(v, list, at, "copied", "%s %s",
                     event->source != SMV_NONE && event->source >= PLACE_SLOTS ? "loaded into"
                                                                               : "copied to",
                     name);
    else if (origin->kind == ORIGIN_FILLED)
        evidence_add(v, list, at, "stored", "%s is written through a pointer", name);
    else if (origin->kind == ORIGIN_UNWRITTEN)
        evidence_add(v, list, at, "clobbered", "%s is given up", name);
    else if (slot)
        evidence_add(v, list, at, "stored", "%s is written", name);
    else if (origin->kind == ORIGIN_RESULT)
        evidence_add(v, list, at, "made", "the call returns it in %s", name);
    else
        evidence_add(v, list, at, "made", "%s %s",
                     origin->kind == ORIGIN_LOADED      ? "loaded into"
                     : origin->kind == ORIGIN_ALLOCATED ? "a new object, in"
                                                        : "computed in",
                     name);
}

void evidence_add_path(const smv_verifier *v, evidence_list *list, uint32_t safepoint,
                       const flow_path *path)
{
    for (uint32_t i = 0; i < path->count; i++) {
        const flow_event *event = &v->f->events.items[path->events[i]];
        if (event->kind == EVENT_CLOBBER) {
            evidence_add(v, list, event->instruction, "clobbered",
                         "the call does not keep the register");
            continue;
        }
        if (event->place == PLACE_SPARE)
            continue;
        place_name name =
            evidence_name(v, event_is_listing(event) ? event->index : safepoint, event->place);
        if (event_is_listing(event))
            evidence_add_row(v, list, event->index, name.text, true);
        else if (event->kind == EVENT_USE)
            evidence_add(v, list, event->instruction, "used", "%s is %s", name.text,
                         words_of_use(event));
        else
            add_write(v, list, event, name.text);
    }
}

void evidence_add_source(smv_verifier *v, evidence_list *list, uint32_t safepoint, flow_place place,
                         flow_value origin)
{
    flow_path path;
    if (!paths_find_source(&v->finder, v->f, v->f->safepoints.items[safepoint].event, place, origin,
                           &path))
        return;
    if (path.entry != SMV_NONE)
        evidence_add(v, list, 0, "entry",
                     origin == ORIGIN_UNWRITTEN ? "%s is not written yet" : "it arrives in %s",
                     evidence_name(v, safepoint, path.entry).text);
    evidence_add_path(v, list, safepoint, &path);
}
