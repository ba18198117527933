/*
 * The simulated collector, on random programs of three functions that call each other, and on the
 * samples. What it should have done is worked out here from the maps alone.
 */
#include "lib/unit.h"

#include <stdio.h>
#include <string.h>

#include "smview/build.h"
#include "teach/collector/collection.h"
#include "teach/quiz/specimen.h"

enum { PROGRAMS = 150, FUNCTIONS = 3, FIRST_SLOT = 56, SLOTS = 8, SPACING = 32 };

static const char *const savable[] = {"rbx", "r12", "r13", "r14", "r15"};

/* Each place is a register that the function has saved, or a slot. */
static void put_place(FILE *out, unsigned place)
{
    if (place < COUNT_OF(savable))
        fprintf(out, "{\"register\": \"%s\"}", savable[place]);
    else
        fprintf(out, "{\"base\": \"rbp\", \"offset\": %d}",
                -FIRST_SLOT - 8 * (int)(place - COUNT_OF(savable)));
}

static void put_row(FILE *out, unsigned saved, dice *d)
{
    unsigned roles[COUNT_OF(savable) + SLOTS], roots[COUNT_OF(roles)], root_count = 0;
    for (unsigned i = 0; i < COUNT_OF(roles); i++) {
        static const unsigned odds[] = {SMV_ROOT, SMV_ROOT, SMV_ROOT, SMV_DERIVED,
                                        SMV_STACK_POINTER};
        uint32_t thrown = dice_throw(d, 2 * COUNT_OF(odds));
        bool usable = i >= COUNT_OF(savable) || saved >> i & 1;
        roles[i] = usable && thrown < COUNT_OF(odds) ? odds[thrown] : SMV_ROLE_COUNT;
        if (roles[i] == SMV_ROOT)
            roots[root_count++] = i;
    }
    fputs("{\"offset\": 6, \"line\": 1", out);
    for (smv_role role = SMV_ROOT; role <= SMV_STACK_POINTER; role++) {
        const char *comma = "";
        fprintf(out, ", \"%s\": [", smv_role_about(role)->list_key);
        for (unsigned i = 0; i < COUNT_OF(roles); i++) {
            if (roles[i] != role || (role == SMV_DERIVED && !root_count))
                continue;
            fprintf(out, "%s%s", comma, role == SMV_DERIVED ? "{\"location\": " : "");
            put_place(out, i);
            if (role == SMV_DERIVED) {
                fputs(", \"base\": ", out);
                put_place(out, roots[dice_throw(d, root_count)]);
                putc('}', out);
            }
            comma = ", ";
        }
        putc(']', out);
    }
    putc('}', out);
}

/* Each function is "push rbp; call the next; ret". */
static smv_built random_program(dice *d)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    require(out);
    fputs("{\"arch\": \"x86_64\", \"stack_pointer_columns\": true, \"functions\": [", out);
    for (int f = 0; f < FUNCTIONS; f++) {
        unsigned saved = dice_throw(d, 1U << COUNT_OF(savable));
        fprintf(out,
                "%s{\"name\": \"f%d\", \"address\": \"0x%x\", \"code\": \"55e8%02x000000c3\", "
                "\"frame_size\": 160, \"saved\": [",
                f ? ", " : "", f, 0x1004 + SPACING * f, SPACING - 6);
        for (unsigned i = 0; i < COUNT_OF(savable); i++)
            if (saved >> i & 1)
                fprintf(out, "%s{\"register\": \"%s\", \"offset\": %d}",
                        saved & ((1U << i) - 1) ? ", " : "", savable[i], -16 - 8 * (int)i);
        fputs("], \"safepoints\": [", out);
        put_row(out, saved, d);
        fputs("]}", out);
    }
    fputs("]}", out);
    require(fclose(out) == 0);
    smv_built built;
    smv_error error;
    if (smv_build(text, size, &built, &error) != SMV_OK)
        fail_msg("%s", error.message);
    free(text);
    return built;
}

/* Where a frame's location is, by the prologues of its callees. */
static const machine_word *word_of(const machine *m, unsigned frame, smv_location at)
{
    unsigned holder = at.place == SMV_IN_REGISTER ? m->frame_count : frame;
    for (unsigned callee = m->frame_count; holder != frame && --callee > frame;) {
        const smv_meaning *meaning = smv_map_meaning(m->frames[callee].original.map);
        for (uint32_t i = 0; i < meaning->saved_count; i++) {
            if (meaning->saved[i].reg == at.reg) {
                holder = callee;
                at = (smv_location){meaning->saved[i].slot.offset, at.reg, SMV_IN_SLOT, 0};
            }
        }
    }
    for (uint32_t i = 0; i < m->words.count; i++) {
        const machine_word *word = &m->words.items[i];
        bool same = at.place == SMV_IN_REGISTER ? word->at.reg == at.reg
                                                : word->at.offset == at.offset + at.shift;
        if (word->frame == holder && !word->unplaced && same)
            return word;
    }
    fail_msg("the location has no word");
    return NULL;
}

/* Whether it points where it did, in the copy of its object or in the new stack. */
static bool has_followed(const machine *m, const machine_word *word)
{
    if (word->first_value >= m->old_stack)
        return m->stack_moved && word->value - m->new_stack == word->first_value - m->old_stack;
    for (uint32_t i = 0; i < m->objects.count; i++) {
        const heap_object *object = &m->objects.items[i];
        uint64_t within = word->first_value - object->address;
        if (within < OBJECT_SIZE)
            return object->copy >= m->new_heap && word->value == object->copy + within;
    }
    return false;
}

/* The pointers that the original maps name, and how many of them went astray. */
typedef struct {
    unsigned named, lost, in_callees;
} pointer_tally;

static pointer_tally tally(const machine *m)
{
    pointer_tally counted = {0};
    for (unsigned frame = 0; frame < m->frame_count; frame++) {
        const smv_meaning *meaning = smv_map_meaning(m->frames[frame].original.map);
        uint32_t row = 0;
        while (meaning->rows[row].offset != m->frames[frame].offset)
            row++;
        smv_use use;
        for (uint32_t i = 0; i < smv_row_use_count(meaning, row); i++) {
            if (!smv_row_use(meaning, row, i, &use) || !smv_role_about(use.role)->is_pointer)
                continue;
            const machine_word *word = word_of(m, frame, use.at);
            counted.named++;
            counted.lost += !has_followed(m, word);
            counted.in_callees += word->frame > frame && word->frame < m->frame_count;
            assert_int_equal(has_followed(m, word),
                             machine_is_intact(m, (uint32_t)(word - m->words.items)));
        }
    }
    return counted;
}

static void run_to_end(collection *c, mapped_function original, mapped_function read,
                       uint64_t offset)
{
    smv_error error;
    if (collection_plan(c, &(machine_request){original, read, offset, ~0U}, &error) != SMV_OK)
        fail_msg("%s", error.message);
    collection_go(c, SMV_NONE);
    assert_true(c->state.heap_freed);
}

static pointer_tally collect_soundly(mapped_function function, uint64_t offset, unsigned *frames)
{
    collection c;
    run_to_end(&c, function, function, offset);
    const machine *m = &c.state;
    pointer_tally counted = tally(m);
    assert_int_equal(counted.lost, 0);
    *frames = m->frame_count;
    for (uint32_t i = 0; i < m->objects.count; i++) {
        const machine_word *first = &m->words.items[m->objects.items[i].word];
        assert_int_equal(m->objects.items[i].copy == 0, first->content == HOLDS_NUMBER);
        assert_true(first->content != HOLDS_NUMBER || first->value == first->first_value);
        for (uint32_t j = 0; j < i && m->objects.items[i].copy; j++)
            assert_int_not_equal(m->objects.items[i].copy, m->objects.items[j].copy);
    }
    collection_go(&c, 0);
    for (uint32_t i = 0; i < m->words.count; i++)
        assert_int_equal(m->words.items[i].value, m->words.items[i].first_value);
    collection_free(&c);
    return counted;
}

/* Collects with the function's one row changed: without a use, or with `added`. */
static void collect_edited(collection *c, specimen *edited, mapped_function function,
                           uint32_t dropped, const smv_use *added)
{
    smv_meaning meaning = *smv_map_meaning(function.map);
    smv_use uses[COUNT_OF(savable) + SLOTS + 1];
    smv_row row = {.offset = meaning.rows->offset, .line = 1};
    for (uint32_t i = 0; i < meaning.use_count; i++) {
        bool orphan = !added && meaning.uses[i].role == SMV_DERIVED &&
                      smv_location_compare(meaning.uses[i].base, meaning.uses[dropped].at) == 0;
        if (i != dropped && !orphan)
            uses[row.use_count++] = meaning.uses[i];
    }
    if (added)
        uses[row.use_count++] = *added;
    meaning.rows = &row;
    meaning.uses = uses;
    meaning.use_count = row.use_count;
    smv_error error;
    require(specimen_encode(edited, smv_part_at(function.file, 0), &meaning, &error) == SMV_OK);
    run_to_end(c, function, (mapped_function){edited->file, 0, edited->map}, row.offset);
}

static void for_each_function(void (*test)(mapped_function function))
{
    dice d = {1};
    smv_map *map = smv_map_new();
    for (int i = 0; i < PROGRAMS; i++) {
        smv_error error;
        smv_built built = random_program(&d);
        smv_file *file = smv_open_memory(built.bytes, built.size, NULL, &error);
        uint32_t function = (uint32_t)i % FUNCTIONS;
        require(file && map && smv_map_read(map, file, function, SMV_READ_FIELDS) == SMV_OK);
        test((mapped_function){file, function, map});
        smv_close(file);
        free(built.bytes);
    }
    smv_map_free(map);
}

static pointer_tally seen;

static void check_soundness(mapped_function function)
{
    unsigned frames;
    pointer_tally counted = collect_soundly(function, 6, &frames);
    assert_int_equal(frames, FUNCTIONS);
    seen.named += counted.named;
    seen.in_callees += counted.in_callees;
}

static void every_named_pointer_reaches_its_object(void **state)
{
    (void)state;
    seen = (pointer_tally){0};
    for_each_function(check_soundness);
    assert_true(seen.named > 10 * PROGRAMS && seen.in_callees > PROGRAMS / 2);
}

static void drop_each(mapped_function function)
{
    const smv_meaning *meaning = smv_map_meaning(function.map);
    for (uint32_t i = 0; i < meaning->use_count; i++) {
        collection c;
        specimen edited = {0};
        collect_edited(&c, &edited, function, i, NULL);
        const machine_word *word = word_of(&c.state, c.state.asked, meaning->uses[i].at);
        unsigned orphans = 0;
        for (uint32_t j = 0; j < meaning->use_count; j++)
            orphans += meaning->uses[j].role == SMV_DERIVED &&
                       smv_location_compare(meaning->uses[j].base, meaning->uses[i].at) == 0;
        assert_int_equal(word->value, word->first_value);
        assert_int_equal(tally(&c.state).lost, 1 + orphans);
        seen.lost++;
        collection_free(&c);
        specimen_free(&edited);
    }
}

static void dropping_a_pointer_loses_it_and_no_other(void **state)
{
    (void)state;
    seen = (pointer_tally){0};
    for_each_function(drop_each);
    assert_true(seen.lost > 3 * PROGRAMS);
}

static void add_a_number(mapped_function function)
{
    collection c;
    specimen edited = {0};
    smv_use added = {
        .at = {-FIRST_SLOT - 8 * SLOTS, smv_map_meaning(function.map)->frame.base, SMV_IN_SLOT, 0}};
    collect_edited(&c, &edited, function, SMV_NONE, &added);
    const machine_word *word = word_of(&c.state, c.state.asked, added.at);
    assert_int_equal(word->content, HOLDS_NUMBER);
    assert_int_not_equal(word->value, word->first_value);
    assert_false(machine_is_intact(&c.state, (uint32_t)(word - c.state.words.items)));
    assert_int_equal(tally(&c.state).lost, 0);
    collection_free(&c);
    specimen_free(&edited);
}

static void adding_a_root_moves_a_number(void **state)
{
    (void)state;
    for_each_function(add_a_number);
}

static unsigned collect_everywhere(const char *path)
{
    smv_error error;
    smv_file *file = smv_open(path, NULL, &error);
    smv_map *map = smv_map_new();
    unsigned named = 0, frames;
    require(file && map);
    for (uint32_t function = 0; function < smv_function_count(file); function++) {
        require(smv_map_read(map, file, function, SMV_READ_FIELDS) == SMV_OK);
        const smv_meaning *meaning = smv_map_meaning(map);
        for (uint32_t row = 0; row < meaning->row_count; row++)
            named += collect_soundly((mapped_function){file, function, map},
                                     meaning->rows[row].offset, &frames)
                         .named;
    }
    smv_map_free(map);
    smv_close(file);
    return named;
}

/* The last three are real compiler output. */
static void it_holds_at_every_row_of_the_samples(void **state)
{
    (void)state;
    static const char *const samples[] = {"shop-x86_64",  "mail-aarch64", "meter-arm",
                                          "pair-cangjie", "pair-llvm",    "pair-go",
                                          "pair-ocaml"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/data/%s.elf", getenv("BUILD_DIR"), samples[i]);
        assert_true(collect_everywhere(path) >= 2);
    }
}

RUN_TESTS(TEST(every_named_pointer_reaches_its_object),
          TEST(dropping_a_pointer_loses_it_and_no_other), TEST(adding_a_root_moves_a_number),
          TEST(it_holds_at_every_row_of_the_samples))
