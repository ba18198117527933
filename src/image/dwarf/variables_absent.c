/* Stands in for the readers of variables in a build without libdw, where no function has any. */
#include "image/dwarf/variables.h"
#include "image/reader.h"

void image_functions_free(struct dwarf_functions *index)
{
    (void)index;
}

void image_debug_file_free(struct debug_file *file)
{
    (void)file;
}

bool image_variables_are_ready(image *binary, uint64_t address, bool large)
{
    (void)binary, (void)address, (void)large;
    return true;
}

smv_status image_read_variables(image *binary, uint64_t address, image_variables *found,
                                smv_error *error)
{
    (void)binary, (void)address, (void)found, (void)error;
    return SMV_OK;
}

const char *image_variables_absence(image *binary)
{
    (void)binary;
    return "reading DWARF needs a build with libdw";
}

image_part image_name_part(image *binary, image_variables *found, uint32_t variable,
                           image_part_query query, strbuf *name, strbuf *type)
{
    (void)binary, (void)found, (void)variable, (void)query, (void)name, (void)type;
    return PART_UNCLEAR;
}
