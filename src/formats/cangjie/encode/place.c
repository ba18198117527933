/* Addresses for a program's code and metadata. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "formats/cangjie/encode/program.h"
#include "image/elf/write.h"

enum { FIRST_ADDRESS = 0x1000, PATH_TEXT = 32 };

typedef struct {
    uint64_t start; /* of its link word, if it has one */
    uint64_t end;
    uint32_t routine;
} claim;

static const char *path_of(const cj_program *program, uint32_t routine, char path[PATH_TEXT])
{
    bool function = routine < program->function_count;
    snprintf(path, PATH_TEXT, "%s[%" PRIu32 "]", function ? "functions" : "symbols",
             function ? routine : routine - program->function_count);
    return path;
}

uint32_t cj_routine_extent(const cj_routine *routine)
{
    uint32_t size = routine->size <= SMV_MAX_BUILT_FUNCTION ? routine->size : 0;
    return size > routine->code.size ? size : (uint32_t)routine->code.size;
}

static claim claim_of(const cj_program *program, uint32_t index)
{
    const cj_routine *routine = &program->routines.items[index];
    uint32_t extent = cj_routine_extent(routine);
    return (claim){routine->address - (index < program->function_count ? CJ_LINK_WORD : 0),
                   routine->address + (extent ? extent : 1), index};
}

/* Where there is room, safepoints past a routine's size get code to stand in too. */
static uint64_t wanted_end(const cj_program *program, uint32_t index)
{
    const cj_routine *routine = &program->routines.items[index];
    uint64_t end = claim_of(program, index).end;
    uint64_t reach = routine->reach <= SMV_MAX_BUILT_FUNCTION ? routine->reach : 0;
    return routine->address + reach > end ? routine->address + reach : end;
}

static int compare_claims(const void *left, const void *right)
{
    const claim *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->routine > b->routine) - (a->routine < b->routine);
}

static smv_status check_address(const cj_program *program, uint32_t index, smv_error *error)
{
    /* The top of the address space is left for the sections that follow the code. */
    uint64_t highest = (program->target.slot_size == 4 ? UINT32_MAX : INT64_MAX) - INT32_MAX;
    uint64_t lowest = ELF_WRITE_HEADERS + CJ_LINK_WORD;
    uint64_t address = program->routines.items[index].address;
    char path[PATH_TEXT];
    if (address % CJ_LINK_WORD)
        return error_set(error, SMV_INVALID, "%s.address: 0x%" PRIx64 " is not a multiple of 4",
                         path_of(program, index, path), address);
    if (address < lowest || address > highest)
        return error_set(error, SMV_INVALID,
                         "%s.address: 0x%" PRIx64 " is outside the room for code, 0x%" PRIx64
                         " to 0x%" PRIx64,
                         path_of(program, index, path), address, lowest, highest);
    return SMV_OK;
}

static smv_status check_given(const cj_program *program, claim *claims, smv_error *error)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->routines.count; i++) {
        if (!program->routines.items[i].has_address)
            continue;
        if (check_address(program, i, error) != SMV_OK)
            return SMV_INVALID;
        claims[count++] = claim_of(program, i);
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    for (uint32_t i = 1; i < count; i++) {
        const claim *before = &claims[i - 1];
        char path[PATH_TEXT], other[PATH_TEXT];
        if (claims[i].start < before->end)
            return error_set(error, SMV_INVALID,
                             "%s.address: 0x%" PRIx64 " overlaps %s, which ends at 0x%" PRIx64
                             " (a function also takes the 4 bytes before it)",
                             path_of(program, claims[i].routine, path),
                             program->routines.items[claims[i].routine].address,
                             path_of(program, before->routine, other), before->end);
    }
    return SMV_OK;
}

static void cover(const cj_program *program, uint32_t index, uint64_t *start, uint64_t *end)
{
    if (claim_of(program, index).start < *start)
        *start = claim_of(program, index).start;
    if (wanted_end(program, index) > *end)
        *end = wanted_end(program, index);
}

smv_status cj_place(cj_program *program, smv_error *error)
{
    claim *claims = calloc(program->routines.count, sizeof *claims);
    smv_status status =
        claims ? check_given(program, claims, error) : (smv_status)error_no_memory(error);
    free(claims);
    if (status != SMV_OK)
        return status;

    uint64_t start = UINT64_MAX, end = 0;
    for (uint32_t i = 0; i < program->routines.count; i++)
        if (program->routines.items[i].has_address)
            cover(program, i, &start, &end);
    /* The compiler aligns the link word, not the code after it. */
    unsigned unit = cj_abi_of(program->target)->function_alignment;
    for (uint32_t i = 0; i < program->routines.count; i++) {
        if (program->routines.items[i].has_address)
            continue;
        uint64_t word = end ? (end + unit - 1) / unit * unit : FIRST_ADDRESS;
        program->routines.items[i].address = word + CJ_LINK_WORD;
        cover(program, i, &start, &end);
    }
    if (end - start > SMV_MAX_BUILT_SECTION)
        return error_set(error, SMV_TOO_LARGE,
                         "functions: the code would run from 0x%" PRIx64 " to 0x%" PRIx64
                         "; the limit is %d MiB, gaps included",
                         start, end, SMV_MAX_BUILT_SECTION >> 20);
    program->code_address = start;
    program->code_size = end - start;
    program->metadata_address = (end / ELF_WRITE_PAGE + 1) * ELF_WRITE_PAGE;
    return SMV_OK;
}
