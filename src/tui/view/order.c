/* A bottom-up merge sort, because qsort() cannot stop to let a key through. */
#include "tui/view/order.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEYS_IN_SLICE = 512, MOVES_IN_SLICE = 2048 };

struct order_job {
    smv_file *file;
    order_rule rule;
    uint32_t count;
    uint64_t *keys;
    uint32_t *from, *to;
    uint32_t keyed;
    uint64_t run;         /* the length of the runs being merged */
    uint64_t left, right; /* the next of each run of the pair, */
    uint64_t out;         /* and where it goes */
};

order_name order_group_of(smv_file *file, order_group group, uint32_t function)
{
    if (group == BY_PACKAGE)
        return (order_name){smv_function_label(file, function),
                            smv_function_package_length(file, function), 0};
    const char *name = group == BY_FILE     ? smv_function_source(file, function)
                       : group == BY_MEMBER ? smv_function_part(file, function)->member
                                            : NULL;
    uint32_t module = group == BY_MEMBER ? smv_function_module(file, function) : 0;
    return name ? (order_name){name, strlen(name), module} : (order_name){"", 0, module};
}

int order_compare_names(order_name a, order_name b)
{
    if (a.module != b.module)
        return a.module < b.module ? -1 : 1;
    /* The nameless group goes last. */
    if (!a.length || !b.length)
        return !a.length - !b.length;
    int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

order_job *order_begin(smv_file *file, order_rule rule)
{
    order_job *job = malloc(sizeof *job);
    if (!job)
        return NULL;
    uint32_t count = smv_function_count(file);
    *job = (order_job){.file = file, .rule = rule, .count = count, .run = 1};
    job->keys = calloc(count, sizeof *job->keys);
    job->from = calloc(count, sizeof *job->from);
    job->to = calloc(count, sizeof *job->to);
    if (job->keys && job->from && job->to)
        return job;
    order_end(job);
    return NULL;
}

void order_end(order_job *job)
{
    if (!job)
        return;
    free(job->keys);
    free(job->from);
    free(job->to);
    free(job);
}

static const char *name_of(const order_job *job, uint32_t function)
{
    return (job->rule.raw_names ? smv_function_name : smv_function_label)(job->file, function);
}

/* Also reads the names that comparing will need, which is the slow part. */
static uint64_t key_of(const order_job *job, uint32_t function)
{
    uint64_t address;
    uint32_t rows;
    order_group_of(job->file, job->rule.group, function);
    switch (job->rule.key) {
    case BY_ROWS:
        smv_function_row_count(job->file, function, &rows);
        return ~(uint64_t)rows;
    case BY_SIZE:
        return ~smv_function_size(job->file, function);
    case BY_NAME:
        return !*name_of(job, function);
    default:
        return smv_function_address(job->file, function, &address) ? address : UINT64_MAX;
    }
}

static bool goes_first(const order_job *job, uint32_t a, uint32_t b)
{
    int order = order_compare_names(order_group_of(job->file, job->rule.group, a),
                                    order_group_of(job->file, job->rule.group, b));
    if (order)
        return order < 0;
    /* Each module has addresses of its own. */
    if (job->rule.key == BY_ADDRESS &&
        smv_function_module(job->file, a) != smv_function_module(job->file, b))
        return (a < b) != job->rule.reversed;
    order = (job->keys[a] > job->keys[b]) - (job->keys[a] < job->keys[b]);
    if (!order && job->rule.key == BY_NAME)
        order = strcasecmp(name_of(job, a), name_of(job, b));
    return (order ? order < 0 : a < b) != job->rule.reversed;
}

static void merge_one(order_job *job)
{
    uint64_t start = job->out - job->out % (2 * job->run);
    uint64_t middle = start + job->run < job->count ? start + job->run : job->count;
    uint64_t end = middle + job->run < job->count ? middle + job->run : job->count;
    if (job->out == start) {
        job->left = start;
        job->right = middle;
    }
    bool left = job->left < middle &&
                (job->right == end || goes_first(job, job->from[job->left], job->from[job->right]));
    job->to[job->out++] = job->from[left ? job->left++ : job->right++];
    if (job->out == job->count) {
        uint32_t *merged = job->to;
        job->to = job->from;
        job->from = merged;
        job->run *= 2;
        job->out = 0;
    }
}

bool order_step(order_job *job, uint32_t *sorted)
{
    if (job->keyed < job->count) {
        for (int i = 0; i < KEYS_IN_SLICE && job->keyed < job->count; i++, job->keyed++) {
            job->keys[job->keyed] = key_of(job, job->keyed);
            job->from[job->keyed] = job->keyed;
        }
        return true;
    }
    for (int i = 0; i < MOVES_IN_SLICE && job->run < job->count; i++)
        merge_one(job);
    if (job->run < job->count)
        return true;
    memcpy(sorted, job->from, job->count * sizeof *sorted);
    return false;
}

unsigned order_percent(const order_job *job)
{
    unsigned passes = 32 - (unsigned)__builtin_clz(job->count | 1);
    return (unsigned)(50ULL * job->keyed / job->count) +
           50 * (unsigned)__builtin_ctzll(job->run) / passes;
}
