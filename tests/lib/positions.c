/* Prints "FUNCTION+0xOFFSET|DEPTH|NAME|FILE:LINE[|COLUMN-END]" for each position of each row. */
#include <inttypes.h>
#include <stdio.h>

#include "smview/map.h"

typedef struct {
    const char *function;
    uint64_t offset;
} row_name;

static void print_position(void *context, const smv_position *at)
{
    const row_name *row = context;
    printf("%s+0x%" PRIx64 "|%" PRIu32 "|%s|%s:%" PRIu32, row->function, row->offset, at->depth,
           at->function ? at->function : "", at->file ? at->file : "", at->line);
    if (at->has_columns)
        printf("|%" PRIu32 "-%" PRIu32, at->column, at->end_column);
    putchar('\n');
}

int main(int argc, char **argv)
{
    smv_error error;
    smv_file *file = argc == 2 ? smv_open(argv[1], NULL, &error) : NULL;
    smv_map *map = smv_map_new();
    bool sound = file && map;
    for (uint32_t function = 0; sound && function < smv_function_count(file); function++) {
        sound = smv_map_read(map, file, function, SMV_READ_ROWS) == SMV_OK;
        const smv_meaning *meaning = smv_map_meaning(map);
        for (uint32_t i = 0; sound && i < meaning->row_count; i++) {
            row_name row = {smv_function_label(file, function), meaning->rows[i].offset};
            smv_function_positions(file, function, row.offset, print_position, &row);
        }
    }
    smv_map_free(map);
    smv_close(file);
    return !sound;
}
