#include "formats/ocaml/strings.h"

#include <stdlib.h>

/* Where the word at `position` points, if it can be the start of a name: back at a path. */
static bool points_back(span table, uint64_t position, uint64_t *target)
{
    *target = position + (uint64_t)sign_extend(span_u32(table, position), 32);
    return position % 4 == 0 && *target < position;
}

static bool follows_whole_part(span table, uint64_t position)
{
    if (position <= ML_PART_LENGTH || span_u8(table, position - 1))
        return false;
    const char *part = span_string(span_clip(table, 0, position), position - ML_PART_LENGTH - 1);
    return part && strlen(part) == ML_PART_LENGTH;
}

static int compare_addresses(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

bool ml_find_path_starts(ml_program *program)
{
    if (!program->abi->splits_strings)
        return true;
    for (uint32_t i = 0; i < program->tables.count; i++) {
        const ml_table *table = &program->tables.items[i];
        for (uint64_t at = 0, path; at < table->bytes.size; at += 4)
            if (points_back(table->bytes, at, &path) && follows_whole_part(table->bytes, path) &&
                !ARRAY_PUSH(&program->path_starts, table->address + path))
                return false;
    }
    if (program->path_starts.count)
        qsort(program->path_starts.items, program->path_starts.count, sizeof(uint64_t),
              compare_addresses);
    return true;
}

/* A string that ends with a whole part is followed by padding, a name or another path. */
static bool goes_on(const ml_program *program, const ml_table *table, uint64_t position)
{
    uint64_t address = table->address + position, path;
    return program->abi->splits_strings && span_u8(table->bytes, position) &&
           !points_back(table->bytes, position, &path) &&
           !(program->path_starts.count &&
             bsearch(&address, program->path_starts.items, program->path_starts.count,
                     sizeof address, compare_addresses));
}

ml_string ml_string_at(const ml_program *program, const ml_table *table, uint64_t position)
{
    span room = span_clip(table->bytes, position, SMV_MAX_NAME);
    ml_string string = {span_string(room, 0), 0};
    size_t length;
    do {
        const char *part = span_string(room, string.size);
        if (!part)
            return (ml_string){0};
        length = strlen(part);
        string.size += (uint32_t)length + 1;
    } while (length == ML_PART_LENGTH && goes_on(program, table, position + string.size));
    return string;
}

bool ml_same_string(ml_string a, ml_string b)
{
    return a.size == b.size && (!a.size || memcmp(a.printed, b.printed, a.size) == 0);
}

void ml_add_string(strbuf *words, ml_string string)
{
    for (size_t at = 0; at < string.size && !words->full; at += strlen(string.printed + at) + 1)
        strbuf_put(words, string.printed + at);
}
