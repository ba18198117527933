/*
 * catch [-v] [-n CHANGES] [-s SEED] FILE...: plants faults in each file's maps, one at a time, and
 * prints what share of them the verifier catches. -v lists those that give no error.
 */
#include "config.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "changes.h"
#include "smview/map.h"
#include "smview/verify.h"

static const char *const change_names[CHANGE_KINDS] = {"drop", "add", "frame"};

typedef struct {
    uint32_t function;
    uint32_t row; /* SMV_NONE for the frame */
} site;

typedef struct {
    bool verbose;
    uint32_t changes; /* of each kind */
    uint64_t seed;
} settings;

typedef struct {
    settings asked;
    smv_file *file;
    smv_verifier *verifier;
    smv_map *map;
    smv_code *code;
    smv_verify_progress untouched;
    ARRAY(site) sites[CHANGE_KINDS];
    /* Of the function that was loaded last. */
    frame_layout frame;
    ARRAY(smv_verify_finding) known;
} trial;

static void need(bool memory)
{
    if (!memory) {
        fputs("catch: out of memory\n", stderr);
        exit(2);
    }
}

static bool run(trial *t, uint32_t function, const smv_meaning *edited)
{
    smv_error error;
    smv_status status = smv_verifier_run(t->verifier, function, edited, &error);
    need(status != SMV_NO_MEMORY);
    return status == SMV_OK;
}

/* Verifies the function as it is. False if it is skipped. */
static bool load(trial *t, uint32_t function)
{
    if (!run(t, function, NULL) || smv_map_read(t->map, t->file, function, SMV_READ_ROWS) != SMV_OK)
        return false;
    t->frame = frame_of(t->file, function, smv_map_meaning(t->map), t->code);
    t->known.count = 0;
    for (uint32_t i = 0; i < smv_verifier_count(t->verifier); i++)
        need(ARRAY_PUSH(&t->known, *smv_verifier_at(t->verifier, i)));
    return true;
}

static bool has_format(const trial *t, uint32_t function, const char *format)
{
    return strcmp(smv_function_part(t->file, function)->format, format) == 0;
}

static bool is_go_runtime(const trial *t, uint32_t function)
{
    return has_format(t, function, "go") &&
           strncmp(smv_function_label(t->file, function), "runtime.", strlen("runtime.")) == 0;
}

/* Counts what the untouched file gives, and lists where it can be changed. */
static void survey(trial *t, uint32_t function)
{
    if (!smv_function_has_map(t->file, function) || is_go_runtime(t, function))
        return;
    t->untouched.function_count++;
    if (!load(t, function))
        return;
    const smv_meaning *own = smv_map_meaning(t->map);
    t->untouched.analysed++;
    t->untouched.rows += own->row_count;
    for (uint32_t i = 0; i < t->known.count; i++) {
        t->untouched.errors += t->known.items[i].severity == SMV_ERROR;
        t->untouched.warnings += t->known.items[i].severity == SMV_WARNING;
    }
    for (uint32_t row = 0; row < own->row_count; row++) {
        t->untouched.rows_unreached += !smv_verifier_covers(t->verifier, row);
        for (change_kind kind = DROP_ROOT; kind <= ADD_SLOT; kind++)
            if (change_choices(kind, own, &t->frame, row))
                need(ARRAY_PUSH(&t->sites[kind], (site){function, row}));
    }
    if (has_format(t, function, "cangjie"))
        need(ARRAY_PUSH(&t->sites[MOVE_FRAME], (site){function, SMV_NONE}));
}

static bool is_known(const trial *t, const smv_verify_finding *found)
{
    for (uint32_t i = 0; i < t->known.count; i++) {
        const smv_verify_finding *old = &t->known.items[i];
        if (old->severity == found->severity && strcmp(old->kind, found->kind) == 0 &&
            old->offset == found->offset && old->has_location == found->has_location &&
            (!old->has_location || smv_location_compare(old->location, found->location) == 0))
            return true;
    }
    return false;
}

typedef enum { MISSED, WARNED, CAUGHT, OUTCOMES } outcome;

static outcome judge(trial *t, uint32_t function, const smv_meaning *edited)
{
    outcome best = MISSED;
    uint32_t count = run(t, function, edited) ? smv_verifier_count(t->verifier) : 0;
    for (uint32_t i = 0; i < count && best != CAUGHT; i++) {
        const smv_verify_finding *found = smv_verifier_at(t->verifier, i);
        if (!is_known(t, found))
            best = found->severity == SMV_ERROR ? CAUGHT : WARNED;
    }
    return best;
}

static void put_miss(const trial *t, change_kind kind, site at, const changed_map *changed,
                     outcome result)
{
    smv_arch arch = smv_function_part(t->file, at.function)->target.arch;
    char text[SMV_LOCATION_TEXT];
    uint64_t address;
    printf("%s %s ", result == WARNED ? "warned" : "missed", change_names[kind]);
    if (smv_function_address(t->file, at.function, &address))
        printf("0x%" PRIx64, address);
    else
        printf("#%" PRIu32, at.function);
    if (at.row != SMV_NONE)
        printf(" +0x%" PRIx64, changed->meaning.rows[at.row].offset);
    if (changed->has_location)
        printf(" %s\n", smv_location_text(arch, changed->location, text));
    else
        printf(" size %" PRIu32 "\n", changed->meaning.frame.size);
}

static outcome try_change(trial *t, change_kind kind, site at, uint64_t *seed)
{
    const smv_meaning *own = smv_map_meaning(t->map);
    uint32_t choice = random_below(seed, change_choices(kind, own, &t->frame, at.row));
    changed_map changed;
    need(change_make(&changed, kind, own, &t->frame, at.row, choice));
    outcome result = judge(t, at.function, &changed.meaning);
    if (result != CAUGHT && t->asked.verbose)
        put_miss(t, kind, at, &changed, result);
    change_free(&changed);
    return result;
}

/* Draws the sites first, and then visits them in order, so that each function is loaded once. */
static void try_changes(trial *t, change_kind kind, uint32_t outcomes[OUTCOMES])
{
    uint32_t count = t->sites[kind].count, loaded = SMV_NONE;
    uint32_t *draws = calloc(count + 1, sizeof *draws);
    uint64_t seed = t->asked.seed * CHANGE_KINDS + kind;
    need(draws);
    for (uint32_t i = 0; count && i < t->asked.changes; i++)
        draws[random_below(&seed, count)]++;
    for (uint32_t i = 0; i < count; i++) {
        site at = t->sites[kind].items[i];
        if (draws[i] && at.function != loaded)
            need(load(t, loaded = at.function));
        for (uint32_t n = 0; n < draws[i]; n++)
            outcomes[try_change(t, kind, at, &seed)]++;
    }
    free(draws);
}

/* One line of KEY=VALUE. A rate is "errors/errors or warnings", in per cent. */
static void measure(trial *t, const char *path)
{
    uint32_t outcomes[CHANGE_KINDS][OUTCOMES] = {{0}};
    for (uint32_t function = 0; function < smv_function_count(t->file); function++)
        survey(t, function);
    for (change_kind kind = 0; kind < CHANGE_KINDS; kind++)
        try_changes(t, kind, outcomes[kind]);
    const smv_part *part = smv_part_at(t->file, 0);
    const smv_verify_progress *own = &t->untouched;
    printf("format=%s arch=%s functions=%" PRIu32 " analysed=%" PRIu32 " rows=%" PRIu64
           " unreached=%" PRIu64 " errors=%" PRIu64 " warnings=%" PRIu64,
           part->format, smv_arch_name(part->target.arch), own->function_count, own->analysed,
           own->rows, own->rows_unreached, own->errors, own->warnings);
    for (change_kind kind = 0; kind < CHANGE_KINDS; kind++)
        if (t->sites[kind].count)
            printf(" %s=%.1f/%.1f", change_names[kind],
                   100.0 * outcomes[kind][CAUGHT] / t->asked.changes,
                   100.0 * (outcomes[kind][CAUGHT] + outcomes[kind][WARNED]) / t->asked.changes);
    printf(" file=%s\n", path);
}

static bool measure_file(const char *path, settings asked)
{
    smv_error error;
    trial t = {.asked = asked, .file = smv_open(path, NULL, &error)};
    if (!t.file) {
        fprintf(stderr, "catch: %s: %s\n", path, error.message);
        return false;
    }
    t.verifier = smv_verifier_new(t.file, NULL);
    t.map = smv_map_new();
    t.code = smv_code_new();
    need(t.verifier && t.map && t.code);
    measure(&t, path);
    for (change_kind kind = 0; kind < CHANGE_KINDS; kind++)
        free(t.sites[kind].items);
    free(t.known.items);
    smv_code_free(t.code);
    smv_map_free(t.map);
    smv_verifier_free(t.verifier);
    smv_close(t.file);
    return true;
}

int main(int argc, char **argv)
{
    settings asked = {.changes = 1000, .seed = 1};
    bool sound = true;
    for (int letter; (letter = getopt(argc, argv, "vn:s:")) != -1;) {
        asked.verbose |= letter == 'v';
        if (letter == 'n')
            asked.changes = (uint32_t)strtoul(optarg, NULL, 10);
        if (letter == 's')
            asked.seed = strtoull(optarg, NULL, 10);
        sound &= letter != '?';
    }
    if (!sound || !asked.changes || optind == argc) {
        fputs("usage: catch [-v] [-n CHANGES] [-s SEED] FILE...\n", stderr);
        return 2;
    }
    for (int i = optind; i < argc; i++)
        sound &= measure_file(argv[i], asked);
    return sound ? 0 : 2;
}
