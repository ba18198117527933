#include "teach/quiz/answer.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"
#include "output/words.h"

uint32_t answer_find(const quiz_answer *answer, smv_location place)
{
    for (uint32_t i = 0; i < answer->count; i++)
        if (smv_location_compare(answer->places[i], place) == 0)
            return i;
    return SMV_NONE;
}

bool answer_add(quiz_answer *answer, smv_location place)
{
    if (answer_find(answer, place) != SMV_NONE)
        return true;
    if (answer->count == ANSWER_MAX_PLACES)
        return false;
    answer->places[answer->count++] = place;
    return true;
}

bool answer_equals(const quiz_answer *a, const quiz_answer *b)
{
    if (a->is_number || b->is_number)
        return a->is_number == b->is_number && a->is_huge == b->is_huge && a->number == b->number;
    for (uint32_t i = 0; i < a->count; i++)
        if (answer_find(b, a->places[i]) == SMV_NONE)
            return false;
    return a->count == b->count;
}

void answer_put(strbuf *words, const quiz_answer *answer, smv_arch arch, const smv_frame *frame)
{
    char text[WORDS_LOCATION];
    if (answer->is_huge)
        strbuf_add(words, "%" PRIu64, (uint64_t)answer->number);
    else if (answer->is_number)
        strbuf_add(words, "%" PRId64, answer->number);
    else if (answer->count == 0)
        strbuf_put(words, "none");
    for (uint32_t i = 0; i < answer->count; i++)
        strbuf_add(words, "%s%s", i ? " " : "",
                   words_location(arch, frame, answer->places[i], text));
}

bool answer_read_number(const char *text, int64_t *number)
{
    text += strspn(text, " +");
    bool negative = *text == '-';
    text += negative;
    int base = strncasecmp(text, "0x", 2) == 0 ? 16 : strncasecmp(text, "0b", 2) == 0 ? 2 : 10;
    text += base == 10 ? 0 : 2;
    char *end;
    errno = 0;
    uint64_t size = strtoull(text, &end, base);
    *number = (int64_t)(negative ? 0 - size : size);
    return isxdigit((unsigned char)*text) && end > text && !end[strspn(end, " .")] && !errno;
}

/*
 * Takes the spaces out of "[rbp - 40]", so that those left separate places. Dashes become "-", and
 * what assemblers add to "%rbx" and "[x29, #-16]" goes.
 */
static void tighten(char *out, const char *text, size_t capacity)
{
    static const char minus[] = "−", dash[] = "–";
    size_t length = 0;
    for (; *text && length + 2 < capacity; text++) {
        bool typeset =
            strncmp(text, minus, strlen(minus)) == 0 || strncmp(text, dash, strlen(dash)) == 0;
        text += typeset ? strlen(minus) - 1 : 0;
        char letter = (char)(typeset ? '-' : isspace((unsigned char)*text) ? ' ' : *text);
        if (letter == '%' || (letter == '#' && text[1] == '-'))
            continue;
        letter = (char)(letter == '#' ? '+' : letter);
        while (strchr("]+-", letter) && length && strchr(" ,", out[length - 1]))
            length--;
        if (letter == '[' && length && out[length - 1] == ']')
            out[length++] = ' ';
        if (letter != ' ' || (length && !strchr("[+-", out[length - 1])))
            out[length++] = letter;
    }
    out[length] = '\0';
}

static bool is_filler(const char *word)
{
    static const char *const fillers[] = {"",     "and",   "none", "nothing", "line",  "bit",
                                          "bits", "bytes", "byte", "probes",  "probe", "&"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++)
        if (strcasecmp(word, fillers[i]) == 0)
            return true;
    return false;
}

bool answer_read(quiz_answer *answer, const char *text, smv_arch arch, const smv_frame *frame,
                 strbuf *why)
{
    char tight[1024];
    char *rest = tight;
    /* A sum that is written out ends in its answer. */
    const char *result = strrchr(text, '=');
    bool is_sum = result && answer_read_number(result + 1, &(int64_t){0});
    tighten(tight, is_sum ? result + 1 : text, sizeof tight);
    *answer = (quiz_answer){0};
    for (char *word; (word = strsep(&rest, " ,;"));) {
        smv_location place;
        /* A full stop, or a slot's second name. */
        word[strcspn(word, answer_read_number(word, &(int64_t){0}) ? "" : ".=")] = '\0';
        if (is_filler(word))
            continue;
        if (!answer->is_number && !answer->count && answer_read_number(word, &answer->number)) {
            answer->is_number = true;
            answer->is_huge = answer->number < 0 && !strchr(word, '-');
            continue;
        }
        if (answer->is_number || !smv_location_parse(arch, word, &place)) {
            strbuf_add(why, "'%.60s'", answer->is_number ? text : word);
            return false;
        }
        if (frame->has_alias && place.place == SMV_IN_SLOT && place.reg == frame->alias) {
            place.reg = frame->base;
            place.offset = (int32_t)(place.offset - frame->alias_bias);
        }
        answer_add(answer, place);
    }
    return true;
}
