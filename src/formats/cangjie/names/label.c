#include "formats/cangjie/names/label.h"

#include <inttypes.h>
#include <stdio.h>

bool cj_put_decimal(struct cj_label *label, uint32_t value)
{
    char digits[sizeof "4294967295"];
    snprintf(digits, sizeof digits, "%" PRIu32, value);
    return cj_put(label, digits);
}

bool cj_put_identifier(struct cj_label *label, struct cj_cursor identifier)
{
    struct cj_cursor inside = identifier;
    bool is_bracketed =
        cj_accept(&inside, '<') && cj_accept_suffix(&inside, ">") && cj_remaining(&inside) > 0;
    return cj_put_slice(label, is_bracketed ? inside : identifier);
}

bool cj_put_package(struct cj_label *label, struct cj_cursor package)
{
    while (cj_remaining(&package) > 0) {
        struct cj_cursor plain = {package.at, package.at};
        while (plain.end != package.end && *plain.end != '$' && *plain.end != ':')
            plain.end++;
        package.at = plain.end;

        const char *separator = "";
        if (cj_accept_prefix(&package, "$FS$") || cj_accept(&package, '$'))
            separator = "/";
        else if (cj_accept(&package, ':'))
            separator = "::";
        if (!cj_put_slice(label, plain) || !cj_put(label, separator))
            return false;
    }
    return true;
}

bool cj_put_dimensions(struct cj_label *label, uint32_t count)
{
    /* A muted label never fills up, so nothing else would cut a huge count short. */
    if (label->muted)
        return true;
    for (; count > 0; count--) {
        if (!cj_put(label, "[]"))
            return false;
    }
    return true;
}

static void reverse(char *bytes, size_t start, size_t end)
{
    while (start + 1 < end) {
        char first = bytes[start];
        bytes[start++] = bytes[--end];
        bytes[end] = first;
    }
}

void cj_move_tail(struct cj_label *label, size_t tail, size_t position)
{
    reverse(label->bytes, position, tail);
    reverse(label->bytes, tail, label->length);
    reverse(label->bytes, position, label->length);
}
