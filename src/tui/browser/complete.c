/* Tab in the prompt of go to: the names that start so, one after the other. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tui/browser/state.h"

enum { NAMES_OFFERED = 8, OFFER_CELLS = 36 };

static void offer(browser *b)
{
    const completion *own = &b->completing;
    listed_name names[NAMES_OFFERED];
    size_t count = 0;
    for (uint32_t i = own->current; count < NAMES_OFFERED && i < own->offered.count; i++)
        names[count++] = (listed_name){.text = view_name(&b->view, own->offered.functions[i])};
    names_fit(names, count, OFFER_CELLS);
    strbuf words = STRBUF(b->notice);
    b->notice_style = INK_PLAIN;
    strbuf_add(&words, "%" PRIu32 " of %" PRIu32 "%s", own->current + 1, own->offered.count,
               count > 1 ? "; Tab gives" : "");
    for (size_t i = 1; i < count; i++)
        strbuf_add(&words, "%s %s", i > 1 ? " ·" : "", names[i].shown);
}

static void put_name(browser *b)
{
    completion *own = &b->completing;
    uint32_t function = own->offered.functions[own->current];
    const char *name = view_name(&b->view, function);
    if (strlen(name) < PROMPT_CAPACITY / 2)
        snprintf(own->given, sizeof own->given, "%s", name);
    else
        snprintf(own->given, sizeof own->given, "#%" PRIu32, function);
    prompt_replace(&b->line, own->given);
    offer(b);
}

static void take_text(void *context)
{
    browser *b = context;
    snprintf(b->completing.text, sizeof b->completing.text, "%s", b->line.text);
}

/* The program's own functions go first, and otherwise the order stays. */
static void put_own_first(smv_file *file, smv_matches names)
{
    for (uint32_t i = 0, own = 0; i < names.count; i++) {
        uint32_t function = names.functions[i];
        if (smv_function_origin(file, function) == SMV_LIBRARY)
            continue;
        memmove(names.functions + own + 1, names.functions + own, (i - own) * sizeof function);
        names.functions[own++] = function;
    }
}

static void find_names(void *context, job *task)
{
    (void)task;
    browser *b = context;
    completion *own = &b->completing;
    free(own->found.functions);
    own->found = (smv_matches){0};
    own->error.status = smv_complete_name(b->view.file, own->text, &own->found, &own->error);
    if (own->error.status == SMV_OK)
        put_own_first(b->view.file, own->found);
}

static void take_names(void *context)
{
    browser *b = context;
    completion *own = &b->completing;
    if (!b->asking || strcmp(b->line.text, own->text) != 0)
        return;
    if (own->error.status != SMV_OK) {
        browser_notice(b, INK_BAD, "%s", own->error.message);
        return;
    }
    free(own->offered.functions);
    own->offered = own->found;
    own->found = (smv_matches){0};
    own->current = 0;
    put_name(b);
}

const job_type browser_completing = {.prepare = take_text, .run = find_names, .finish = take_names};

void browser_complete(browser *b, int direction)
{
    completion *own = &b->completing;
    uint32_t count = own->offered.count;
    if (count && strcmp(b->line.text, own->given) == 0) {
        own->current = (own->current + (direction > 0 ? 1 : count - 1)) % count;
        put_name(b);
    } else if (b->line.text[strspn(b->line.text, " ")]) {
        job_start(&own->working, "completing", JOB_BRIEF);
    } else {
        browser_notice(b, INK_FAINT, "Type the start of a name first.");
    }
}
