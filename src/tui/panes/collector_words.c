/* What the collector does at each step, and what each word holds. Each fits two lines of 80. */
#include <inttypes.h>
#include <stdio.h>

#include "tui/panes/collector.h"

enum { LETTERS = 26, MOST_LISTED = 4 };

spelled collector_object_name(uint32_t object)
{
    spelled name;
    snprintf(name.text, sizeof name.text, "%c%.0" PRIu32, (char)('A' + object % LETTERS),
             object < LETTERS ? 0 : object / LETTERS + 1);
    return name;
}

/* Each frame has its own alias. */
static spelled spell_in(const view_state *view, const machine *m, unsigned frame, smv_location at)
{
    speller how = view_speller(view);
    if (frame < m->frame_count && frame != m->asked)
        how.frame = &smv_map_meaning(m->frames[frame].read.map)->frame;
    return spell_location(how, at);
}

spelled collector_word_name(const view_state *view, const machine *m, uint32_t word)
{
    const machine_word *own = &m->words.items[word];
    return own->unplaced ? (spelled){"a local"} : spell_in(view, m, own->frame, own->at);
}

const char *collector_fault(const machine *m, uint32_t index)
{
    const machine_word *word = &m->words.items[index];
    if (machine_is_intact(m, index))
        return NULL;
    if (word->content == HOLDS_STACK_ADDRESS)
        return word->value == word->first_value ? "! the old stack" : "! corrupted";
    return word->content == HOLDS_NUMBER      ? "! a number, moved"
           : word->value == word->first_value ? "! dangling"
                                              : "! corrupted";
}

static void tell_start(strbuf *words, const view_state *view, const machine *m)
{
    strbuf_put(words, m->roles >> SMV_ROOT & 1
                          ? "The program has stopped for a collection. "
                          : "The stack is full, and the program has stopped. ");
    if (view->part->objects_stay)
        strbuf_add(words,
                   "The values are made up, and so is the copying: %s's collector moves no object.",
                   view->part->title);
    else if (m->frames[m->asked].read.file != m->frames[m->asked].original.file)
        strbuf_put(words, "One frame's map is a copy that can be edited; the values are made up.");
    else
        strbuf_put(words, "The frames and their maps are the file's; the values are made up.");
}

static void tell_row(strbuf *words, const view_state *view, const machine *m, unsigned number)
{
    const machine_frame *frame = &m->frames[number];
    strbuf_add(words, "%s will go on at +0x%" PRIx64 ". ",
               number + 1 < m->frame_count ? "The caller" : "The innermost function",
               frame->offset);
    if (frame->search != SMV_OK) {
        strbuf_add(words, "The search %s, so the collector sees no roots in this frame.",
                   frame->search == SMV_NOT_FOUND ? "finds no row for that"
                                                  : "meets a damaged map");
        return;
    }
    uint32_t roots = 0;
    for (uint32_t i = 0; i < frame->named.count; i++)
        roots += frame->named.items[i].role == SMV_ROOT;
    strbuf_add(words, "The row for that offset names %" PRIu32 " root%s%s", roots, plural(roots),
               roots && roots <= MOST_LISTED ? ":" : "");
    for (uint32_t i = 0; roots <= MOST_LISTED && i < frame->named.count; i++)
        if (frame->named.items[i].role == SMV_ROOT)
            strbuf_add(words, " %s", spell_in(view, m, number, frame->named.items[i].at).text);
    strbuf_put(words, ".");
}

static void put_subject(strbuf *words, const view_state *view, const machine *m,
                        const gc_step *step)
{
    unsigned holder = m->words.items[step->word].frame;
    strbuf_put(words, spell_in(view, m, step->frame, step->use.at).text);
    if (holder != step->frame && holder < m->frame_count)
        strbuf_add(words, ", which a callee saved at %s,",
                   collector_word_name(view, m, step->word).text);
}

static void tell_root(strbuf *words, const machine *m, const gc_step *step)
{
    spelled object = collector_object_name(step->object == SMV_NONE ? 0 : step->object);
    if (step->action == GC_PASS)
        strbuf_add(words, " is a root, but %" PRIu64 " is not in the old heap, so it stays.",
                   step->before);
    else if (step->action == GC_MISREAD)
        strbuf_add(words,
                   " is called a root, but %" PRIu64 " lies inside %s. A collector that "
                   "expects an object's start there may crash.",
                   step->before, object.text);
    else if (m->words.items[step->word].content == HOLDS_NUMBER)
        strbuf_add(words,
                   " is called a root, and its number %" PRIu64 " looks like the address of "
                   "%s. So garbage is kept, and the number becomes %" PRIu64 ".",
                   step->before, object.text, step->after);
    else if (step->action == GC_COPY)
        strbuf_add(words,
                   " is a root. Its object %s is copied from %" PRIu64 " to %" PRIu64
                   ", and the root is rewritten.",
                   object.text, step->before, step->after);
    else
        strbuf_add(words,
                   " is a root. %s has been copied already, so the root is only rewritten, "
                   "to %" PRIu64 ".",
                   object.text, step->after);
}

static bool has_misread(const collection *shown)
{
    for (uint32_t i = 0; i < shown->at; i++)
        if (shown->steps.items[i].action == GC_MISREAD)
            return true;
    return false;
}

static void tell_faults(strbuf *words, const view_state *view, const collection *shown,
                        const char *if_none)
{
    const machine *m = &shown->state;
    uint32_t first = SMV_NONE, count = 0;
    for (uint32_t i = m->words.count; i--;) {
        if (!machine_is_intact(m, i)) {
            first = i;
            count++;
        }
    }
    if (count)
        collector_tell_word(words, view, m, first);
    else
        strbuf_put(words, has_misread(shown)
                              ? "But a root pointed into the middle of an object, which a real "
                                "collector may not survive."
                              : if_none);
    if (count > 1)
        strbuf_add(words, " %" PRIu32 " more %s wrong.", count - 1, count == 2 ? "is" : "are");
}

void collector_tell_step(strbuf *words, const view_state *view, const collection *shown)
{
    const machine *m = &shown->state;
    const gc_step *step = &shown->steps.items[shown->at];
    if (step->word != SMV_NONE && step->action != GC_SAVED)
        put_subject(words, view, m, step);
    switch (step->action) {
    case GC_STOP:
        tell_start(words, view, m);
        break;
    case GC_FIND_ROW:
        tell_row(words, view, m, step->frame);
        break;
    case GC_DERIVE:
        strbuf_add(words,
                   " is derived from %s, so it moves as far as that did: from %" PRIu64
                   " to %" PRIu64 ".",
                   spell_in(view, m, step->frame, step->use.base).text, step->before, step->after);
        break;
    case GC_SAVED:
        strbuf_add(
            words,
            "This function saved %s at %s. So where a caller's row says %s, it means that slot.",
            smv_register_name(view->arch, step->use.base.reg),
            collector_word_name(view, m, step->word).text,
            smv_register_name(view->arch, step->use.base.reg));
        break;
    case GC_FREE:
        strbuf_put(words, "The old heap is freed. ");
        tell_faults(words, view, shown,
                    "Every reference reaches its object's copy, and the garbage is gone.");
        break;
    case GC_GROW:
        strbuf_add(words,
                   "%she stack is copied from %" PRIu64 " to a larger place at %" PRIu64
                   ". Pointers into it still lead to the old one.",
                   m->heap_freed ? "Later the stack fills up. T" : "T", m->old_stack, m->new_stack);
        break;
    case GC_CORRECT:
        if (step->after == step->before)
            strbuf_add(words,
                       " is a stack pointer, but %" PRIu64 " is not in the old stack, so it stays.",
                       step->before);
        else
            strbuf_add(words,
                       " is a stack pointer, so it moves as far as the stack did: from %" PRIu64
                       " to %" PRIu64 ".",
                       step->before, step->after);
        break;
    case GC_RESUME:
        strbuf_put(words, "The program goes on. ");
        tell_faults(words, view, shown, "Every pointer still reaches what it pointed at.");
        break;
    default:
        tell_root(words, m, step);
    }
}

static const smv_use *derived_use(const use_list *uses, smv_location at)
{
    for (uint32_t i = 0; i < uses->count; i++)
        if (uses->items[i].role == SMV_DERIVED && smv_location_compare(uses->items[i].at, at) == 0)
            return &uses->items[i];
    return NULL;
}

static void tell_wrong_distance(strbuf *words, const view_state *view, const machine *m,
                                const machine_word *word)
{
    const machine_frame *frame = &m->frames[word->owner];
    const smv_use *meant = derived_use(&frame->held, word->owner_calls_it),
                  *read = derived_use(&frame->named, word->owner_calls_it);
    if (meant && read && smv_location_compare(meant->base, read->base) != 0)
        strbuf_add(
            words,
            " moved with %s, not %s: a map pairs them by the root's number, and that has changed.",
            spell_in(view, m, word->owner, read->base).text,
            spell_in(view, m, word->owner, meant->base).text);
    else
        strbuf_add(words, " was moved by the wrong distance, from %" PRIu64 " to %" PRIu64 ".",
                   word->first_value, word->value);
}

void collector_tell_word(strbuf *words, const view_state *view, const machine *m, uint32_t index)
{
    const machine_word *word = &m->words.items[index];
    bool intact = machine_is_intact(m, index),
         saved = word->owner != word->frame && word->frame < m->frame_count;
    spelled object = collector_object_name(word->target);
    strbuf_put(words, word->unplaced ? "This local" : collector_word_name(view, m, index).text);
    if (saved)
        strbuf_add(words, ", a caller's %s,",
                   smv_register_name(view->arch, word->owner_calls_it.reg));
    if (word->content == HOLDS_NUMBER && intact)
        strbuf_add(words, " holds the number %" PRIu64 ", which only looks like an address.",
                   word->value);
    else if (word->content == HOLDS_NUMBER)
        strbuf_add(words,
                   " held the number %" PRIu64 " and now holds %" PRIu64
                   ": the map called it a pointer.",
                   word->first_value, word->value);
    else if (!intact && word->value == word->first_value)
        strbuf_add(words, " dangles: it still holds %" PRIu64 ", where %s was.", word->value,
                   word->content == HOLDS_STACK_ADDRESS ? "a local" : object.text);
    else if (!intact)
        tell_wrong_distance(words, view, m, word);
    else if (word->content == HOLDS_STACK_ADDRESS)
        strbuf_add(words, " holds %" PRIu64 ", the address of a local variable.", word->value);
    else
        strbuf_add(words, " holds %" PRIu64 ", %s %s.", word->value,
                   word->content == HOLDS_DERIVED ? "a place inside" : "the address of",
                   object.text);
}
