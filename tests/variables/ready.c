/* Prints whether a file's first function is ready before and after its read, as 0 or 1. */
#include <stdio.h>

#include "smview/map.h"
#include "smview/variables.h"

int main(int argc, char **argv)
{
    smv_error error;
    smv_file *file = argc == 2 ? smv_open(argv[1], NULL, &error) : NULL;
    if (!file)
        return 2;
    smv_map *map = smv_map_new();
    smv_variables *reader = smv_variables_new(file), *other = smv_variables_new(file);
    if (map && reader && other && smv_map_read(map, file, 0, SMV_READ_ROWS) == SMV_OK) {
        printf("%d", smv_variables_are_ready(other, 0));
        smv_variables_read(reader, 0, smv_map_meaning(map), &error);
        printf(" %d\n", smv_variables_are_ready(other, 0));
    }
    smv_variables_free(other);
    smv_variables_free(reader);
    smv_map_free(map);
    smv_close(file);
    return 0;
}
