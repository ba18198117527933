#include "formats/cangjie/format.h"

const format *const format_registry[] = {
    &cangjie_format,
    NULL,
};
