#include "formats/cangjie/names/reader.h"

bool cj_read_nested(struct cj_reader *reader, cj_rule *rule)
{
    if (reader->depth == CJ_MAX_DEPTH)
        return false;
    reader->depth++;
    bool ok = rule(reader);
    reader->depth--;
    return ok;
}

bool cj_read_muted(struct cj_reader *reader, cj_rule *rule)
{
    bool was_muted = reader->label.muted;
    reader->label.muted = true;
    bool ok = rule(reader);
    reader->label.muted = was_muted;
    return ok;
}

bool cj_read_slice(struct cj_reader *reader, struct cj_cursor slice, cj_rule *rule)
{
    struct cj_cursor resume = reader->input;
    reader->input = slice;
    bool ok = cj_read_nested(reader, rule) && cj_remaining(&reader->input) == 0;
    reader->input = resume;
    return ok;
}

bool cj_read_list(struct cj_reader *reader, cj_rule *item, const char *separator,
                  const char *terminators)
{
    do {
        if (!item(reader))
            return false;
        /* strchr also finds the NUL that stands for the end of the input. */
        if (strchr(terminators, cj_peek(&reader->input)))
            return true;
    } while (cj_put(&reader->label, separator));
    return false;
}

bool cj_read_signature(struct cj_reader *reader, cj_rule *result, cj_rule *parameters)
{
    struct cj_label *label = &reader->label;
    size_t result_start = label->length;
    if (!cj_put(label, " -> ") || !result(reader))
        return false;
    size_t parameters_start = label->length;
    if (!parameters(reader))
        return false;
    cj_move_tail(label, parameters_start, result_start);
    return true;
}

bool cj_read_suffix(struct cj_reader *reader)
{
    struct cj_cursor *input = &reader->input;
    if (cj_remaining(input) == 0)
        return true;
    if (!cj_accept(input, '.') && !cj_accept(input, '$') && !cj_accept(input, '_'))
        return false;
    struct cj_cursor suffix = *input;
    input->at = input->end;
    return cj_remaining(&suffix) > 0 && cj_put(&reader->label, " [") &&
           cj_put_slice(&reader->label, suffix) && cj_put(&reader->label, "]");
}
