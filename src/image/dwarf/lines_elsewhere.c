/* Signs that a file has source lines which this build cannot reach. */
#include "config.h"

#include "image/dwarf/debug_file.h"
#include "image/dwarf/lines.h"

static bool has(const image *binary, const char *name)
{
    const image_section *section = image_section_named(binary, name);
    return section && section->bytes.size;
}

const char *image_lines_elsewhere(image *binary)
{
    if (has(binary, ".debug_line") || has(binary, ".zdebug_line") || has(binary, "__debug_line")) {
#ifdef HAVE_LIBDW
        return NULL;
#else
        return "in DWARF, which needs a build with libdw";
#endif
    }
    if (!has(binary, ".gnu_debuglink"))
        return NULL;
#ifdef HAVE_LIBDW
    return debug_file_holder(binary) == binary ? "in a separate debug file, which was not found"
                                               : NULL;
#else
    return "in a separate debug file, which needs a build with libdw";
#endif
}
