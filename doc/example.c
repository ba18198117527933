/* Prints the roots at each safepoint. cc example.c $(pkg-config --cflags --libs smview) */
#include <inttypes.h>
#include <smview/smview.h>
#include <stdio.h>

static void print_roots(smv_file *file, uint32_t function, const smv_meaning *meaning)
{
    smv_arch arch = smv_function_part(file, function)->target.arch;
    char text[SMV_LOCATION_TEXT];
    for (uint32_t r = 0; r < meaning->row_count; r++) {
        const smv_row *row = &meaning->rows[r];
        printf("#%" PRIu32 "+0x%" PRIx64 ":", function, row->offset);
        for (uint32_t u = row->first_use; u < row->first_use + row->use_count; u++)
            if (meaning->uses[u].role == SMV_ROOT)
                printf(" %s", smv_location_text(arch, meaning->uses[u].at, text));
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    smv_error error;
    smv_file *file = smv_open(argc == 2 ? argv[1] : "a.out", NULL, &error);
    smv_map *map = smv_map_new();
    smv_status status = !file ? error.status : !map ? SMV_NO_MEMORY : SMV_OK;
    for (uint32_t f = 0; status == SMV_OK && f < smv_function_count(file); f++)
        if ((status = smv_map_read(map, file, f, SMV_READ_ROWS)) == SMV_OK)
            print_roots(file, f, smv_map_meaning(map));
    if (status != SMV_OK)
        fputs("cannot read the stack maps\n", stderr);
    smv_map_free(map);
    smv_close(file);
    return status != SMV_OK;
}
