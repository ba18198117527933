#include "formats/cangjie/names/packages.h"

#include "formats/cangjie/names/codes.h"
#include "formats/cangjie/names/fragments.h"

bool cj_read_package_name(struct cj_reader *reader)
{
    const char *standard = cj_take_standard_package(&reader->input);
    if (standard)
        return cj_put(&reader->label, standard);
    if (cj_accept(&reader->input, '0'))
        return true;
    struct cj_cursor package;
    return cj_take_identifier(&reader->input, &package) && cj_put_package(&reader->label, package);
}

bool cj_read_declaring_package(struct cj_reader *reader)
{
    const char *start = reader->input.at;
    if (!cj_read_package_name(reader))
        return false;
    if (cj_peek(&reader->input) != 'U') {
        cj_add_fragment(reader, start);
        return true;
    }

    size_t whole = cj_open_fragment(reader, start);
    cj_add_fragment(reader, start);
    const char *file_start = reader->input.at;
    struct cj_cursor file;
    if (!cj_take_file(&reader->input, &file))
        return false;
    cj_add_fragment(reader, file_start);
    cj_close_fragment(reader, whole);
    return true;
}

bool cj_read_type_package(struct cj_reader *reader)
{
    if (cj_peek(&reader->input) == 'Y')
        return cj_read_reference(reader, cj_read_type_package);
    const char *start = reader->input.at;
    struct cj_cursor file;
    if (!cj_read_package_name(reader) ||
        (cj_peek(&reader->input) == 'U' && !cj_take_file(&reader->input, &file)))
        return false;
    cj_add_fragment(reader, start);
    return true;
}
