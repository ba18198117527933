#include "analysis/diff/tokens.h"

#include <string.h>

#include "analysis/trace/scan.h"
#include "base/span.h"

uint64_t diff_hash_text(const char *text, size_t length)
{
    span bytes = {(const uint8_t *)text, length};
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at += sizeof hash)
        hash = diff_mix(hash, span_u64(bytes, at));
    return hash;
}

static uint64_t location_key(smv_location at)
{
    return (uint64_t)(uint32_t)at.offset << 32 | (uint64_t)at.reg << 8 | at.place;
}

static uint64_t location_shape(smv_location at)
{
    return diff_is_slot(at) ? at.place : location_key(at);
}

uint64_t diff_use_shape(const smv_use *use)
{
    uint64_t hash = diff_mix((uint64_t)use->flags << 40 | (uint64_t)use->size << 8 | use->role, 0);
    hash = diff_mix(hash, location_shape(use->at));
    if (use->role == SMV_DERIVED)
        hash = diff_mix(hash, location_shape(use->base));
    return use->at.place == SMV_IS_CONSTANT ? diff_mix(hash, (uint64_t)use->constant) : hash;
}

/* Rows that name the same locations may still be told apart by an id. */
static uint64_t hash_notes(const smv_meaning *meaning, const smv_row *row)
{
    uint64_t hash = row->kind;
    for (uint32_t i = 0; i < row->note_count; i++) {
        const smv_note *note = &meaning->notes[row->first_note + i];
        if (note->positional)
            continue;
        hash = diff_mix(hash, note->number);
        if (note->text)
            hash = diff_mix(hash, diff_hash_text(note->text, strlen(note->text)));
    }
    return hash;
}

/* Two builds are often made in different folders. */
static uint64_t hash_source(const char *path)
{
    slice name = slice_base_name(slice_of(path));
    return diff_hash_text(name.start, slice_length(name));
}

void diff_make_tokens(const smv_meaning *meaning, const uint64_t *callees, diff_token *tokens)
{
    for (uint32_t r = 0; r < meaning->row_count; r++) {
        const smv_row *row = &meaning->rows[r];
        uint64_t notes = hash_notes(meaning, row);
        diff_token *token = &tokens[r];
        *token = (diff_token){.callee = callees ? callees[r] : CALLEE_UNKNOWN,
                              .source = row->source ? hash_source(row->source) : 0,
                              .uses = notes,
                              .shape = notes,
                              .row = r,
                              .twin = SMV_NONE,
                              .line = row->line,
                              .most_line = UINT32_MAX,
                              .offset = (uint32_t)row->offset,
                              .offset_step = (uint32_t)(row->offset - (r ? row[-1].offset : 0))};
        /* A row with an id can stand anywhere, and follow a call in one build only by chance. */
        if (token->callee == CALLEE_NONE && notes != row->kind)
            token->callee = CALLEE_UNKNOWN;
        for (uint32_t i = 0; i < row->use_count; i++) {
            const smv_use *use = &meaning->uses[row->first_use + i];
            uint64_t shape = diff_use_shape(use), hash = diff_mix(shape, location_key(use->at));
            if (use->role == SMV_DERIVED)
                hash = diff_mix(hash, location_key(use->base));
            token->shape += shape;
            token->uses += hash;
            token->sketch |= UINT64_C(1) << hash % 64;
        }
    }
}
