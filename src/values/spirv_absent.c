/* Stands in for the SPIR-V kind in a build without SPIRV-Tools. */
#include "base/error.h"
#include "values/value.h"

static smv_status refuse(format_unit *unit, span input, const smv_options *options,
                         smv_error *error)
{
    (void)unit, (void)input, (void)options;
    return error_set(
        error, SMV_UNSUPPORTED,
        "this smview was built without SPIRV-Tools, which it needs for SPIR-V; install "
        "that (Debian: spirv-tools) and build with ./configure --with-spirv-tools");
}

const format spirv_format = VALUE_FORMAT("spirv", "SPIR-V", refuse);
