#include "formats/cangjie/names/fragments.h"

enum { UNNUMBERED = CJ_MAX_FRAGMENTS };

size_t cj_open_fragment(struct cj_reader *reader, const char *start)
{
    if (reader->rereading || reader->fragment_count == CJ_MAX_FRAGMENTS)
        return UNNUMBERED;
    reader->fragments[reader->fragment_count] = (struct cj_cursor){start, start};
    return reader->fragment_count++;
}

void cj_close_fragment(struct cj_reader *reader, size_t number)
{
    if (number == UNNUMBERED)
        return;
    struct cj_cursor *fragment = &reader->fragments[number];
    fragment->end = reader->input.at;

    /* A repeat that is spelt out is too short to hold a reference, so its bytes tell. */
    size_t length = cj_remaining(fragment);
    for (const struct cj_cursor *earlier = reader->fragments; earlier != fragment; earlier++) {
        if (cj_remaining(earlier) == length && memcmp(earlier->at, fragment->at, length) == 0) {
            reader->fragment_count = number;
            return;
        }
    }
}

void cj_add_fragment(struct cj_reader *reader, const char *start)
{
    if (*start != 'Y')
        cj_close_fragment(reader, cj_open_fragment(reader, start));
}

bool cj_reread(struct cj_reader *reader, struct cj_cursor slice, cj_rule *rule)
{
    bool was_rereading = reader->rereading;
    reader->rereading = true;
    bool ok = cj_read_slice(reader, slice, rule);
    reader->rereading = was_rereading;
    return ok;
}

bool cj_read_reference(struct cj_reader *reader, cj_rule *rule)
{
    uint32_t number;
    if (!cj_accept(&reader->input, 'Y') || !cj_take_number(&reader->input, &number) ||
        number >= reader->fragment_count)
        return false;
    struct cj_cursor fragment = reader->fragments[number];
    if (cj_remaining(&fragment) == 0)
        return false; /* still open: the reference is inside it */
    return reader->label.muted || cj_reread(reader, fragment, rule);
}
