/* The readable name as it grows in the caller's buffer. */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_LABEL_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_LABEL_H

#include "formats/cangjie/names/cursor.h"

struct cj_label {
    char *bytes;
    size_t length;
    size_t limit; /* the most `length` may reach */
    size_t package_length;
    bool muted; /* while set, writes succeed and do nothing */
};

/* Every cj_put function returns false when the text does not fit. None writes a NUL. */
static inline bool cj_put_bytes(struct cj_label *label, const char *bytes, size_t count)
{
    if (label->muted)
        return true;
    if (count > label->limit - label->length)
        return false;
    memcpy(label->bytes + label->length, bytes, count);
    label->length += count;
    return true;
}

static inline bool cj_put(struct cj_label *label, const char *text)
{
    return cj_put_bytes(label, text, strlen(text));
}

static inline bool cj_put_slice(struct cj_label *label, struct cj_cursor slice)
{
    return cj_put_bytes(label, slice.at, cj_remaining(&slice));
}

bool cj_put_decimal(struct cj_label *label, uint32_t value);

/* Without the angle brackets that mark a name as the compiler's: "<init>" gives "init". */
bool cj_put_identifier(struct cj_label *label, struct cj_cursor identifier);

/* With "/" for the module separators "$" and "$FS$", and "::" after an organisation. */
bool cj_put_package(struct cj_label *label, struct cj_cursor package);

/* One "[]" for each dimension. */
bool cj_put_dimensions(struct cj_label *label, uint32_t count);

/* Moves the text from `tail` on to `position`, for what is mangled later than it is shown. */
void cj_move_tail(struct cj_label *label, size_t tail, size_t position);

#endif
