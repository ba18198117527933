#include "tui/learn/quiz.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "output/words.h"

bool quiz_number(const char *text, int64_t *number)
{
    text += strspn(text, " +");
    bool negative = *text == '-';
    text += negative;
    int base = strncasecmp(text, "0x", 2) == 0 ? 16 : strncasecmp(text, "0b", 2) == 0 ? 2 : 10;
    text += base == 10 ? 0 : 2;
    char *end;
    errno = 0;
    *number = strtoll(text, &end, base);
    bool whole = isxdigit((unsigned char)*text) && end > text && !end[strspn(end, " .")] && !errno;
    *number = whole && negative ? -*number : *number;
    return whole;
}

uint32_t quiz_field(const smv_map *map, const char *path)
{
    for (uint32_t i = 0; i < smv_map_field_count(map); i++) {
        char own[SMV_PATH_TEXT];
        if (strcmp(smv_map_field_path(map, i, own), path) == 0)
            return i;
    }
    return SMV_NONE;
}

/* It tries both ends, and only then halves all rows, those two included. */
unsigned quiz_probes(const smv_meaning *meaning, uint64_t offset, uint32_t rows[QUIZ_MAX_PROBES])
{
    unsigned count = 0;
    int64_t low = 0;
    int64_t high = (int64_t)meaning->row_count - 1;
    if (high < 0)
        return 0;
    rows[count++] = 0;
    if (meaning->rows[0].offset == offset)
        return count;
    rows[count++] = (uint32_t)high;
    if (offset < meaning->rows[0].offset || offset >= meaning->rows[high].offset)
        return count;
    while (low <= high) {
        int64_t middle = (low + high) / 2;
        rows[count++] = (uint32_t)middle;
        if (meaning->rows[middle].offset == offset)
            break;
        if (meaning->rows[middle].offset < offset)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return count;
}

static bool has_place(const quiz *posed, smv_location place)
{
    for (uint32_t i = 0; i < posed->place_count; i++)
        if (smv_location_compare(posed->places[i], place) == 0)
            return true;
    return false;
}

static void add_place(quiz *posed, smv_location place)
{
    if (!has_place(posed, place) && posed->place_count < QUIZ_MAX_PLACES)
        posed->places[posed->place_count++] = place;
}

static void add_named(quiz *posed, const view_state *view, const smv_field *field)
{
    uint32_t bit = field->link_width ? field->link_bit : field->bit;
    uint32_t width = field->link_width ? field->link_width : field->width;
    for (uint32_t i = 0; i < view->meaning->use_count; i++)
        if (view->meaning->uses[i].bit - bit < width)
            add_place(posed, view->meaning->uses[i].at);
    for (uint32_t i = 0; i < view->meaning->saved_count; i++)
        if (view->meaning->saved[i].bit - bit < width)
            add_place(posed, view->meaning->saved[i].slot);
}

static smv_status pose_on_field(quiz *posed, const view_state *view, const char *kind,
                                const char *path, smv_error *error)
{
    posed->field = quiz_field(view->map, path);
    if (posed->field == SMV_NONE)
        return error_set(error, SMV_INVALID, "there is no field '%.80s'", path);
    const smv_field *field = smv_map_field(view->map, posed->field);
    posed->wants_places = strcmp(kind, "names") == 0;
    posed->number = strcmp(kind, "width") == 0 ? field->width : (int64_t)field->value;
    if (posed->wants_places)
        add_named(posed, view, field);
    return SMV_OK;
}

static smv_status pose_on_row(quiz *posed, const view_state *view, const char *asked,
                              smv_error *error)
{
    if (view->at.row == SMV_NONE)
        return error_set(error, SMV_INVALID, "@ask %.40s needs @at a safepoint", asked);
    const smv_row *row = &view->meaning->rows[view->at.row];
    posed->field = row_field(view->map, view->at.row);
    posed->number = row->line;
    posed->wants_places = strcmp(asked, "line") != 0;
    smv_role role = 0;
    while (role < SMV_ROLE_COUNT && strcmp(asked, smv_role_about(role)->plural) != 0)
        role++;
    if (posed->wants_places && role == SMV_ROLE_COUNT)
        return error_set(error, SMV_INVALID,
                         "there is no question '%.40s'; there are value, width, names, roots, "
                         "derived, stack pointers, line and probes",
                         asked);
    for (uint32_t i = row->first_use; i < row->first_use + row->use_count; i++)
        if (view->meaning->uses[i].role == role)
            add_place(posed, view->meaning->uses[i].at);
    return SMV_OK;
}

smv_status quiz_pose(quiz *posed, const view_state *view, const char *asked, smv_error *error)
{
    char kind[16];
    snprintf(kind, sizeof kind, "%.*s", (int)strcspn(asked, " "), asked);
    const char *operand = asked + strlen(kind);
    operand += strspn(operand, " ");
    *posed = (quiz){.arch = view->arch, .field = SMV_NONE};
    if (strcmp(kind, "value") == 0 || strcmp(kind, "width") == 0 || strcmp(kind, "names") == 0)
        return pose_on_field(posed, view, kind, operand, error);
    if (strcmp(kind, "probes") != 0)
        return pose_on_row(posed, view, asked, error);
    uint32_t rows[QUIZ_MAX_PROBES];
    int64_t offset;
    if (!quiz_number(operand, &offset))
        return error_set(error, SMV_INVALID, "'%.40s' is not an offset", operand);
    posed->number = quiz_probes(view->meaning, (uint64_t)offset, rows);
    return SMV_OK;
}

/* Takes the spaces out of "[rbp - 40]", so that those left separate places. */
static void tighten(char *out, const char *text)
{
    for (char before = ' '; *text; text++) {
        char after = text[strspn(text, " ")];
        if (*text != ' ' || !(strchr("[+-", before) || (after && strchr("]+-", after))))
            before = *out++ = *text;
    }
    *out = '\0';
}

static bool accepts_places(const quiz *posed, const char *answer, strbuf *words)
{
    char text[1024];
    char *rest = text;
    snprintf(text, sizeof text, "%s", answer);
    tighten(text, text);
    quiz given = {0};
    for (const char *word; (word = strsep(&rest, " ,;"));) {
        smv_location place;
        if (!*word || strcasecmp(word, "and") == 0 || strcasecmp(word, "none") == 0)
            continue;
        if (!smv_location_parse(posed->arch, word, &place)) {
            strbuf_add(words, "'%s' is not a register, nor a slot written like [rbp-16].", word);
            return false;
        }
        if (!has_place(posed, place)) {
            strbuf_add(words, "No: %s is not one of them.", word);
            return false;
        }
        add_place(&given, place);
    }
    uint32_t missing = posed->place_count - given.place_count;
    if (missing)
        strbuf_add(words, "%s %s %" PRIu32 " more; give them all at once.",
                   given.place_count ? "Right so far, but there" : "No: there",
                   missing == 1 ? "is" : "are", missing);
    return missing == 0;
}

bool quiz_accepts(const quiz *posed, const char *answer, strbuf *words)
{
    int64_t number;
    if (posed->wants_places)
        return accepts_places(posed, answer, words);
    if (!quiz_number(answer, &number)) {
        strbuf_add(words, "'%s' is not a number: write it in decimal, or in hex with 0x.", answer);
        return false;
    }
    if (number != posed->number)
        strbuf_add(words, "No, it is not %" PRId64 ".", number);
    return number == posed->number;
}

void quiz_tell(const quiz *posed, strbuf *words)
{
    char text[SMV_LOCATION_TEXT];
    if (!posed->wants_places)
        strbuf_add(words, "%" PRId64, posed->number);
    else if (posed->place_count == 0)
        strbuf_add(words, "none");
    for (uint32_t i = 0; posed->wants_places && i < posed->place_count; i++)
        strbuf_add(words, "%s%s", i ? " " : "",
                   smv_location_text(posed->arch, posed->places[i], text));
}
