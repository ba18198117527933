/* Signs that a file has source lines which this build cannot reach. */
#include "config.h"

#include "image/dwarf/lines.h"

static bool has(const image *binary, const char *name)
{
    const image_section *section = image_section_named(binary, name);
    return section && section->bytes.size;
}

const char *image_lines_elsewhere(const image *binary)
{
    if (has(binary, ".debug_line") || has(binary, ".zdebug_line") || has(binary, "__debug_line")) {
#ifdef HAVE_LIBDW
        return NULL;
#else
        return "in DWARF, which needs a build with libdw";
#endif
    }
    return has(binary, ".gnu_debuglink") ? "in a separate debug file" : NULL;
}
