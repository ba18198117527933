#include "tui/widgets/names.h"

#include <stdio.h>
#include <string.h>

#include "base/strbuf.h"
#include "output/text.h"
#include "tui/widgets/name_parts.h"

/* The longest of the parts up to `level` that start at a byte, or NULL. */
static const name_part *dropped_at(const parsed_name *name, size_t at, int level)
{
    const name_part *longest = NULL;
    for (const name_part *part = name->parts; part < name->parts + name->count; part++)
        if (part->from == at && (int)part->kind <= level && !part->kept &&
            (!longest || part->to > longest->to))
            longest = part;
    return longest;
}

/* Returns where the telling byte has come to lie in `words`, or SIZE_MAX. */
static size_t write_without(const parsed_name *name, int level, strbuf *words)
{
    size_t telling = SIZE_MAX;
    for (size_t at = name->start; at < name->length && !words->full;) {
        const name_part *part = dropped_at(name, at, level);
        bool marked = part && part->kind != PART_QUALIFIER && part->kind != PART_PACKAGE &&
                      part->kind < PART_BRACKETS;
        if (at == name->telling)
            telling = words->length;
        /* Two letters say more than "…", for one cell more. */
        if (marked && part->to - at <= 2)
            part = NULL;
        strbuf_put(words, !part ? (char[]){name->text[at], 0} : marked ? "…" : "");
        at = part ? part->to : at + 1;
    }
    return telling;
}

/* The end of the longest start of `text` that fits. */
static const char *head_of(const char *text, int room)
{
    while (*text) {
        text_glyph glyph = text_glyph_at(text, !text_is_unicode());
        if ((room -= (int)glyph.width) < 0)
            break;
        text += glyph.length;
    }
    return text;
}

/* The longest end of `text` that fits. */
static const char *tail_of(const char *text, int room)
{
    for (int width = canvas_width(text); *text;) {
        text_glyph glyph = text_glyph_at(text, !text_is_unicode());
        if (width <= room && glyph.width)
            break;
        width -= (int)glyph.width;
        text += glyph.length;
    }
    return text;
}

/* A method's own name is worth more than its type's, and a word is easier to know by its start. */
static const char *tail_to_keep(const char *text, int room)
{
    const char *dot = memrchr(text, '.', strcspn(text, " "));
    if (*text == '[')
        return tail_of(text, room / 2);
    if (!dot || canvas_width(dot) > room)
        return tail_of(text, dot ? room - 1 : room / 3);
    return canvas_width(dot) < room / 3 ? tail_of(text, room / 3)
                                        : dot + (canvas_width(dot) == room);
}

/* Adds the word that holds `telling`, and what fits after it. Returns the rest. */
static const char *add_telling(strbuf *words, const char *text, const char *telling, int room)
{
    const char *from = telling;
    while (from > text &&
           ((*from & 0xc0) == 0x80 || (in_word(from[-1]) && telling - from < room / 2)))
        from--;
    const char *end = head_of(from, canvas_width(from) <= room ? room : room - 1);
    strbuf_add(words, "…%.*s%s", (int)(end - from), from, *end ? "…" : "");
    return end;
}

/* Keeps both ends; or, if the telling byte would go, the function's own word and that byte's. */
static void cut_middle(const parsed_name *name, const char *text, size_t telling, int room,
                       strbuf *words)
{
    if (canvas_width(text) <= room || room < 1) {
        strbuf_put(words, room < 1 ? "" : text);
        return;
    }
    const char *tail = tail_to_keep(text, room);
    const char *head = head_of(text, room - 1 - canvas_width(tail));
    bool before = name->telling < name->own_from, after = name->telling >= name->own_to;
    if (telling == SIZE_MAX || text + telling < head || (text + telling >= tail && !after)) {
        strbuf_add(words, "%.*s…%s", (int)(head - text), text, tail);
        return;
    }
    /* What stands before the parameters or the role, or else the function's own word. */
    char own[NAME_TEXT];
    const char *end = strpbrk(text + 1, "( ");
    if (after)
        snprintf(own, sizeof own, "%.*s", end ? (int)(end - text) : 0, text);
    else
        snprintf(own, sizeof own, "%.*s", before ? (int)(name->own_to - name->own_from) : 0,
                 name->text + name->own_from);
    const char *word = own, *dot = strrchr(own, '.');
    if (dot && canvas_width(own) > room * 3 / 5)
        word = dot + 1;
    own[head_of(word, room * 3 / 5) - own] = '\0';
    strbuf_put(words, after ? word : "");
    if (*add_telling(words, text, text + telling, room - 1 - canvas_width(word)) && before)
        strbuf_put(words, word);
}

static void shorten(const parsed_name *name, int first_level, int room, char shown[NAME_TEXT])
{
    char text[NAME_TEXT];
    const char *fitted = name->text + name->start;
    size_t telling = name->telling - name->start;
    for (int level = first_level; level < PART_KINDS && name->length < MAX_PARSED; level++) {
        strbuf words = STRBUF(text);
        telling = write_without(name, level, &words);
        fitted = text;
        if (canvas_width(text) <= room)
            break;
    }
    strbuf words = strbuf_over(shown, NAME_TEXT);
    cut_middle(name, fitted, name->telling == SIZE_MAX ? SIZE_MAX : telling, room, &words);
}

/* Keeps the parts that hold the first byte at which `other` differs. */
static void tell_from(parsed_name *name, const char *other)
{
    size_t at = 0;
    while (name->text[at] && name->text[at] == other[at])
        at++;
    for (name_part *part = name->parts; part < name->parts + name->count; part++) {
        /* The types' own names nearly always differ too. */
        if (part->kind == PART_QUALIFIER && part->from && at - part->from < part->to - part->from &&
            strcmp(name->text + part->to, other + at + strcspn(other + at, ".")) != 0)
            at = part->to;
    }
    for (name_part *part = name->parts; part < name->parts + name->count; part++)
        part->kept |= part->from <= at &&
                      at < part->to + (part->kind > PART_PACKAGE && part->kind < PART_BRACKETS);
    if (name->telling == SIZE_MAX || at > name->telling)
        name->telling = at;
}

/* For each name, the first of the list that looks the same. */
static void find_alike(const listed_name *names, size_t count, size_t *first_alike)
{
    for (size_t i = 0; i < count; i++) {
        first_alike[i] = 0;
        while (strcmp(names[first_alike[i]].shown, names[i].shown) != 0)
            first_alike[i]++;
    }
}

static void fit_among(listed_name *names, size_t count, const size_t *first_alike, size_t i,
                      int room)
{
    parsed_name parsed;
    listed_name *name = &names[i];
    name_parse(&parsed, name->text, name->package, name->package_implied);
    for (size_t other = 0; other < count; other++)
        if (first_alike[other] == first_alike[i] && strcmp(name->text, names[other].text) != 0 &&
            strncmp(name->text, names[other].text, parsed.start) == 0)
            tell_from(&parsed, names[other].text);
    shorten(&parsed, -1, room, name->shown);
}

static bool has_alike(const size_t *first_alike, size_t count, size_t i)
{
    for (size_t other = 0; other < count; other++)
        if (other != i && first_alike[other] == first_alike[i])
            return true;
    return false;
}

void names_fit(listed_name *names, size_t count, int room)
{
    size_t alike[MAX_FITTED_NAMES] = {0}, still_alike[MAX_FITTED_NAMES];
    for (size_t i = 0; i < count; i++)
        fit_among(names, 0, alike, i, room);
    find_alike(names, count, alike);
    for (size_t i = 0; i < count; i++)
        if (has_alike(alike, count, i))
            fit_among(names, count, alike, i, room);
    find_alike(names, count, still_alike);
    for (size_t i = 0; i < count; i++) {
        names[i].needs_tag = *names[i].tag && has_alike(still_alike, count, i);
        if (names[i].needs_tag)
            fit_among(names, count, alike, i, room - canvas_width(names[i].tag));
    }
}

void pen_name(pen *p, style look, const char *name)
{
    listed_name one = {.text = name};
    names_fit(&one, 1, pen_room(p));
    pen_text(p, look, one.shown);
}

void pen_brief_name(pen *p, style look, const char *name, size_t package, bool implied)
{
    parsed_name parsed;
    char shown[NAME_TEXT];
    name_parse(&parsed, name, package, false);
    for (const name_part *part = parsed.parts; part < parsed.parts + parsed.count; part++)
        if (part->kind == PART_PARENTHESES && part->from < parsed.length)
            parsed.length = part->from;
    size_t own = (package ? package : name_guess_package(name)) + 1;
    bool is_method = own < parsed.length && memchr(name + own, '.', parsed.length - own);
    shorten(&parsed, implied || is_method ? PART_PACKAGE : PART_QUALIFIER, pen_room(p), shown);
    pen_text(p, look, shown);
}

void pen_path(pen *p, style look, const char *text)
{
    int room = pen_room(p);
    if (room && canvas_width(text) > room) {
        const char *tail = tail_of(text, room - 1 - room / 5);
        pen_format(p, look, "%.*s…", (int)(head_of(text, room - 1 - canvas_width(tail)) - text),
                   text);
        text = tail;
    }
    pen_text(p, look, text);
}
