/* Pairing the functions of two files by name, a slice at a time. */
#include "analysis/diff/pairs.h"

#include <stdlib.h>

#include "analysis/diff/tokens.h"
#include "base/search.h"
#include "model/file.h"

/* A raw name may hold a serial number, which any edit above the function changes. */
enum { INDEX_NAMES, MATCH_NAMES, INDEX_LABELS, MATCH_LABELS, LIST_ADDED, PASS_COUNT };

typedef struct {
    span name; /* the part that counts */
    smv_arch arch;
    uint32_t scope;
} function_key;

static bool is_counterpart(const smv_file *old_file, const smv_module *a, const smv_file *new_file,
                           const smv_module *b, bool by_member)
{
    bool named_alike = by_member ? a->member && b->member && strcmp(a->member, b->member) == 0
                                 : strcmp(a->name, b->name) == 0;
    return named_alike && smv_part_at(old_file, a->first_part)->target.arch ==
                              smv_part_at(new_file, b->first_part)->target.arch;
}

/* Libraries have functions of the same name, and two packages need not list them in one order. */
static void pair_modules(diff_pairing *p, bool by_member)
{
    const smv_file *old_file = p->files[SMV_OLD], *new_file = p->files[SMV_NEW];
    uint32_t *old_scopes = p->scopes[SMV_OLD], *new_scopes = p->scopes[SMV_NEW];
    for (uint32_t i = 0; i < smv_module_count(old_file); i++)
        for (uint32_t j = 0; !old_scopes[i] && j < smv_module_count(new_file); j++)
            if (!new_scopes[j] && is_counterpart(old_file, smv_module_at(old_file, i), new_file,
                                                 smv_module_at(new_file, j), by_member))
                old_scopes[i] = new_scopes[j] = i + 1;
}

bool pairing_begin(diff_pairing *p, smv_file *old_file, smv_file *new_file)
{
    size_t old_count = smv_function_count(old_file), new_count = smv_function_count(new_file);
    *p = (diff_pairing){.files = {old_file, new_file},
                        .pairs = calloc(old_count + new_count + 1, sizeof *p->pairs),
                        .scopes = {calloc(smv_module_count(old_file), sizeof(uint32_t)),
                                   calloc(smv_module_count(new_file), sizeof(uint32_t))},
                        .taken = calloc(new_count + 1, sizeof(bool)),
                        .buckets = calloc(new_count + 1, sizeof(uint32_t)),
                        .links = calloc(new_count + 1, sizeof(uint32_t))};
    if (!p->pairs || !p->scopes[SMV_OLD] || !p->scopes[SMV_NEW] || !p->taken || !p->buckets ||
        !p->links)
        return false;
    pair_modules(p, true);
    pair_modules(p, false);
    return true;
}

void pairing_free(diff_pairing *p)
{
    free(p->pairs);
    free(p->scopes[SMV_OLD]);
    free(p->scopes[SMV_NEW]);
    free(p->taken);
    free(p->buckets);
    free(p->links);
}

static function_key key_of(const diff_pairing *p, smv_side side, uint32_t function)
{
    smv_file *file = p->files[side];
    const format_unit *unit = file_unit(file, function);
    bool by_label = p->pass >= INDEX_LABELS;
    const char *name =
        by_label ? smv_function_label(file, function) : smv_function_name(file, function);
    size_t length = by_label && unit->format->lasting_length ? unit->format->lasting_length(name)
                                                             : strlen(name);
    return (function_key){{(const uint8_t *)name, length},
                          unit->part.target.arch,
                          p->scopes[side][smv_function_module(file, function)]};
}

static bool same_key(function_key a, function_key b)
{
    return a.arch == b.arch && a.scope == b.scope && a.name.size == b.name.size &&
           memcmp(a.name.data, b.name.data, a.name.size) == 0;
}

static uint32_t *bucket_of(const diff_pairing *p, function_key key)
{
    /* An address as the seed keeps a file from choosing names that collide. */
    uint64_t hash = diff_mix((uintptr_t)p->buckets, (uint64_t)key.scope << 8 | key.arch);
    for (size_t at = 0; at < key.name.size; at += sizeof hash)
        hash = diff_mix(hash, span_u64(key.name, at));
    return &p->buckets[hash % (smv_function_count(p->files[SMV_NEW]) + 1ULL)];
}

static void index_new(diff_pairing *p, uint32_t function)
{
    if (p->taken[function])
        return;
    uint32_t *bucket = bucket_of(p, key_of(p, SMV_NEW, function));
    p->links[function] = *bucket;
    *bucket = function + 1;
}

/* Takes the first unpaired function of that name, so that namesakes pair off in order. */
static void match_old(diff_pairing *p, uint32_t function)
{
    if (p->pass == MATCH_NAMES)
        p->pairs[p->count++] = (smv_function_pair){.function = {function, SMV_NONE}};
    if (p->pairs[function].function[SMV_NEW] != SMV_NONE)
        return;
    function_key key = key_of(p, SMV_OLD, function);
    uint32_t *link = bucket_of(p, key);
    while (*link && !same_key(key, key_of(p, SMV_NEW, *link - 1)))
        link = &p->links[*link - 1];
    if (!*link)
        return;
    uint32_t twin = *link - 1;
    *link = p->links[twin];
    p->taken[twin] = true;
    p->pairs[function].function[SMV_NEW] = twin;
}

static bool is_matching(const diff_pairing *p)
{
    return p->pass == MATCH_NAMES || p->pass == MATCH_LABELS;
}

static uint32_t pass_length(const diff_pairing *p)
{
    return smv_function_count(p->files[is_matching(p) ? SMV_OLD : SMV_NEW]);
}

void pairing_continue(diff_pairing *p, uint64_t steps)
{
    for (; steps && p->pass < PASS_COUNT; steps--) {
        uint32_t length = pass_length(p), at = p->at++;
        if (at == length) {
            p->at = 0;
            if (++p->pass == INDEX_LABELS)
                memset(p->buckets, 0, (pass_length(p) + (size_t)1) * sizeof *p->buckets);
        } else if (is_matching(p)) {
            match_old(p, at);
        } else if (p->pass != LIST_ADDED) {
            index_new(p, length - 1 - at);
        } else if (!p->taken[at]) {
            p->pairs[p->count++] = (smv_function_pair){.function = {SMV_NONE, at}};
        }
    }
}

unsigned pairing_percent(const diff_pairing *p)
{
    return (unsigned)((100ULL * p->pass + 100ULL * p->at / (pass_length(p) + 1ULL)) / PASS_COUNT);
}

void pairing_keep(diff_pairing *p, const smv_matches wanted[SMV_SIDE_COUNT])
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        bool keep = false;
        for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
            uint32_t function = p->pairs[i].function[side], at;
            SEARCH(at, 0, wanted[side].count, wanted[side].functions[at] < function);
            keep |= at < wanted[side].count && wanted[side].functions[at] == function;
        }
        if (keep)
            p->pairs[kept++] = p->pairs[i];
    }
    p->count = kept;
}
