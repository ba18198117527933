#include "formats/common/describe.h"

#include <inttypes.h>

strbuf describe_start(smv_description *description, const smv_field *field, const char *qualifier,
                      const char *label)
{
    strbuf title = STRBUF(description->label), why = STRBUF(description->explanation);
    strbuf_put(&title, label);
    if (!field->name)
        strbuf_add(&title, " %" PRIu32, field->number);
    if (qualifier)
        strbuf_add(&why, "%s ", qualifier);
    if (field->width > 1)
        strbuf_add(&why, "%s: bits %" PRIu32 "–%" PRIu32, description->label, field->bit,
                   field->bit + field->width - 1);
    else
        strbuf_add(&why, "%s: bit %" PRIu32, description->label, field->bit);
    return why;
}
