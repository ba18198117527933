#include "teach/quiz/excerpt_runs.h"

#include <stdio.h>
#include <string.h>

#include "teach/quiz/fields.h"

typedef struct {
    const smv_map *map;
    const excerpt_choice *choice;
    uint32_t longest;
    bool elides;
    run_list made;
} run_cutter;

static void add_run(run_cutter *c, bit_run run)
{
    bool elided = run.elided;
    for (uint32_t end = run.bit + run.width; run.bit < end && !c->made.cut; run.bit += run.width) {
        run.width = end - run.bit < c->longest ? end - run.bit : c->longest;
        run.elided = elided && run.bit + run.width == end;
        c->made.bits += run.width;
        c->made.cut = c->made.bits > EXCERPT_MAX_BITS || !ARRAY_PUSH(&c->made.runs, run);
        *run.label = '\0';
        run.joined = false;
    }
}

/* The same for all chosen fields of one kind, so that they stand in columns. */
static uint32_t width_shown(const run_cutter *c, const smv_field *field)
{
    uint32_t width = c->elides ? field_significant_width(field) : field->width;
    for (unsigned i = 0; i < c->choice->count && width < field->width; i++) {
        uint32_t first = c->choice->fields[i], end = smv_map_field(c->map, first)->end;
        for (uint32_t at = first; at < end && at - first < EXCERPT_MAX_BITS; at++) {
            const smv_field *other = smv_map_field(c->map, at);
            if (other->kind == field->kind && other->width == field->width &&
                field_significant_width(other) > width)
                width = field_significant_width(other);
        }
    }
    return width;
}

/* The innermost numbered branch that holds it, or SMV_NONE. */
static uint32_t line_owner(const smv_map *map, uint32_t field)
{
    while (field != SMV_NONE &&
           (smv_map_field(map, field)->name || field_is_cell(smv_map_field(map, field))))
        field = smv_map_field(map, field)->parent;
    return field;
}

static void add_leaf(run_cutter *c, uint32_t leaf)
{
    const smv_field *field = smv_map_field(c->map, leaf);
    uint32_t cell = field_cell(c->map, leaf);
    smv_description words;
    smv_map_describe(c->map, cell, &words);
    bit_run run = {field->bit,
                   width_shown(c, field),
                   leaf,
                   field_top(c->map, leaf),
                   line_owner(c->map, leaf),
                   .form = words.form};
    run.joined = leaf > cell + 1 && c->made.runs.count &&
                 c->made.runs.items[c->made.runs.count - 1].leaf == leaf - 1;
    run.elided = run.width < field->width;
    if (!run.joined)
        memcpy(run.label, words.label, sizeof run.label);
    add_run(c, run);
}

static void add_field(run_cutter *c, uint32_t field)
{
    const smv_field *own = smv_map_field(c->map, field);
    uint32_t first_entry = field + 1;
    while (first_entry < own->end && smv_map_field(c->map, first_entry)->name)
        first_entry = smv_map_field(c->map, first_entry)->end;
    bool is_table = own->parent == SMV_NONE && first_entry < own->end;
    for (uint32_t i = is_table ? first_entry : field; i < own->end && !c->made.cut; i++) {
        const smv_field *inner = smv_map_field(c->map, i);
        if (inner->leaf && (i == field || inner->group != SMV_GROUP_PADDING))
            add_leaf(c, i);
    }
}

run_list excerpt_runs(const smv_map *map, const excerpt_choice *choice, uint32_t longest,
                      bool elides)
{
    run_cutter c = {map, choice, longest, elides, {.bits = 0}};
    for (uint32_t i = choice->first_byte;
         i < choice->first_byte + choice->byte_count && !c.made.cut; i++) {
        bit_run run = {8 * i, 8, SMV_NONE, SMV_NONE, SMV_NONE, .form = SMV_FORM_NUMBER};
        snprintf(run.label, sizeof run.label, "%02x", smv_map_byte(map, i));
        add_run(&c, run);
    }
    for (unsigned i = 0; i < choice->count; i++)
        add_field(&c, choice->fields[i]);
    return c.made;
}
