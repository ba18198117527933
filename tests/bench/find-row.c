/* find-row FILE: looks up every row of FILE once, for callgrind to count, and prints how many. */
#include <stdio.h>

#include "smview/map.h"

enum { MAX_USES = 1024 };

int main(int argc, char **argv)
{
    static smv_use uses[MAX_USES];
    smv_error error = {.message = "usage: find-row FILE"};
    smv_file *file = argc == 2 ? smv_open(argv[1], NULL, &error) : NULL;
    smv_map *map = smv_map_new();
    unsigned long found = 0;
    bool sound = file && map;
    for (uint32_t function = 0; sound && function < smv_function_count(file); function++) {
        smv_map_read(map, file, function, SMV_READ_ROWS);
        const smv_meaning *meaning = smv_map_meaning(map);
        for (uint32_t i = 0; sound && i < meaning->row_count; i++, found++) {
            smv_row row;
            sound = smv_function_find_row(file, function, meaning->rows[i].offset, &row, uses,
                                          MAX_USES, &error) == SMV_OK;
        }
    }
    smv_map_free(map);
    smv_close(file);
    if (sound)
        printf("%lu\n", found);
    else
        fprintf(stderr, "find-row: %s\n", error.message);
    return !sound;
}
