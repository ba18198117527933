#include "teach/quiz/question.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "teach/quiz/fault.h"
#include "teach/quiz/fields.h"
#include "teach/quiz/probes.h"

enum { MOST_ENTRIES_SHOWN = 6 };

static bool add_place(question *q, smv_location place, uint32_t bit)
{
    uint32_t count = q->right.count;
    bool fits = answer_add(&q->right, place);
    if (q->right.count > count)
        q->bits[count] = bit;
    return fits;
}

static bool add_named(question *q, const smv_meaning *meaning, const smv_field *field)
{
    smv_field named = *field;
    if (field->link_width)
        named = (smv_field){.bit = field->link_bit, .width = field->link_width};
    bool fits = true;
    for (uint32_t i = 0; fits && i < meaning->use_count; i++)
        if (field_holds(&named, meaning->uses[i].bit))
            fits = add_place(q, meaning->uses[i].at, meaning->uses[i].bit);
    for (uint32_t i = 0; fits && i < meaning->saved_count; i++)
        if (field_holds(&named, meaning->saved[i].bit))
            fits = add_place(q, meaning->saved[i].slot, meaning->saved[i].bit);
    return fits;
}

static bool add_role(question *q, const smv_meaning *meaning)
{
    bool fits = true;
    smv_use use;
    for (uint32_t i = 0; fits && i < smv_row_use_count(meaning, q->row); i++)
        if (smv_row_use(meaning, q->row, i, &use) && use.role == q->role)
            fits = add_place(q, use.at, use.bit);
    return fits;
}

static int64_t right_number(const question *q, const smv_meaning *meaning)
{
    uint32_t rows[MAX_PROBES];
    if (q->kind == ASK_PROBES)
        return list_probes(meaning, q->sought, rows);
    if (q->kind == ASK_LINE)
        return meaning->rows[q->row].line;
    const smv_field *field = smv_map_field(q->map, q->field);
    return q->kind == ASK_WIDTH ? field->width
           : q->kind == ASK_SIGNED
               ? field_signed(q->map, q->field, field->value)
               : (int64_t)form_unsigned(field_form(q->map, q->field), field->value);
}

/* The decoder ties locations only to bits that a row uses, so "none" may be for want of that. */
static bool surely_names_nothing(const question *q)
{
    uint32_t target = field_target(q->map, q->field),
             first = target == SMV_NONE ? q->field : target;
    for (uint32_t i = first; i < smv_map_field(q->map, first)->end; i++) {
        const smv_field *field = smv_map_field(q->map, i);
        if (field->leaf && field->group != SMV_GROUP_PADDING &&
            (field->value || field->width > 64) &&
            (!q->part->bit_packed || field_form(q->map, field_cell(q->map, i)) >= SMV_FORM_MASK))
            return false;
    }
    return true;
}

smv_status question_solve(question *q, smv_error *error)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    if (q->kind >= ASK_ROLE)
        q->field = q->kind == ASK_PROBES ? SMV_NONE : field_of_row(q->map, q->row);
    if (q->kind == ASK_FAULT)
        return fault_solve(q, error);
    q->right = (quiz_answer){.is_number = q->kind != ASK_NAMES && q->kind != ASK_ROLE};
    if (q->right.is_number)
        q->right.number = right_number(q, meaning);
    else if (q->kind == ASK_ROLE ? !add_role(q, meaning)
                                 : !add_named(q, meaning, smv_map_field(q->map, q->field)))
        return error_set(error, SMV_TOO_LARGE, "the answer has more than %d locations to type",
                         ANSWER_MAX_PLACES);
    q->right.is_huge = q->kind == ASK_VALUE && q->right.number < 0;
    if (q->kind == ASK_NAMES && !q->right.count && !surely_names_nothing(q))
        return error_set(error, SMV_UNSUPPORTED,
                         "smview cannot tell what this field names, as no row's location comes "
                         "from its bits alone");
    return SMV_OK;
}

static smv_status parse_on_row(question *q, const char *asked, smv_error *error)
{
    if (q->row == SMV_NONE)
        return error_set(error, SMV_INVALID, "@ask %.40s needs @at a safepoint", asked);
    q->kind = strcmp(asked, "line") == 0    ? ASK_LINE
              : strcmp(asked, "fault") == 0 ? ASK_FAULT
                                            : ASK_ROLE;
    q->role = 0;
    while (q->role < SMV_ROLE_COUNT && strcmp(asked, smv_role_about(q->role)->plural) != 0)
        q->role++;
    if (q->kind == ASK_ROLE && q->role == SMV_ROLE_COUNT)
        return error_set(error, SMV_INVALID,
                         "there is no question '%.40s'; there are value, signed, width, names, "
                         "roots, derived, stack pointers, line, probes and fault",
                         asked);
    return question_solve(q, error);
}

smv_status question_parse(question *q, const char *asked, smv_error *error)
{
    static const char *const names[] = {"value", "signed", "width", "names"};
    char word[16];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(asked, " "), asked);
    const char *operand = asked + strlen(word);
    operand += strspn(operand, " ");
    for (q->kind = 0; q->kind < COUNT_OF(names); q->kind++) {
        if (strcmp(word, names[q->kind]) != 0)
            continue;
        q->field = field_at_path(q->map, operand);
        return q->field == SMV_NONE
                   ? error_set(error, SMV_INVALID, "there is no field '%.80s'", operand)
                   : question_solve(q, error);
    }
    if (strcmp(word, "probes") != 0)
        return parse_on_row(q, asked, error);
    int64_t offset;
    if (!answer_read_number(operand, &offset))
        return error_set(error, SMV_INVALID, "'%.40s' is not an offset", operand);
    q->kind = ASK_PROBES;
    q->sought = (uint64_t)offset;
    return question_solve(q, error);
}

void question_put(strbuf *words, const question *q)
{
    static const char *const sentences[][2] = {
        [ASK_VALUE] = {"What number is in the field \"", "\"?"},
        [ASK_SIGNED] = {"What signed number is in the field \"", "\"?"},
        [ASK_WIDTH] = {"How many bits does the field \"", "\" take?"},
        [ASK_NAMES] = {"Which registers or slots does the field \"", "\" name?"},
    };
    const smv_meaning *meaning = smv_map_meaning(q->map);
    if (q->kind == ASK_PROBES) {
        strbuf_add(words,
                   "The rows are numbered 0 to %" PRIu32
                   ". How many probes does it take to find +0x%" PRIx64 "?",
                   meaning->row_count - 1, q->sought);
    } else if (q->kind == ASK_FAULT) {
        strbuf_add(words, "Which register or slot does the row at +0x%" PRIx64 " get wrong?",
                   meaning->rows[q->row].offset);
    } else if (q->kind >= ASK_ROLE) {
        strbuf_add(words, "Which %s%s does the row at +0x%" PRIx64 " have?",
                   q->kind == ASK_LINE ? "source line" : smv_role_about(q->role)->plural,
                   q->kind == ASK_ROLE && q->role == SMV_DERIVED ? " pointers" : "",
                   meaning->rows[q->row].offset);
    } else if (q->kind == ASK_NAMES && q->right.count == 1 &&
               smv_map_field(q->map, q->field)->group == SMV_GROUP_PROLOGUE &&
               field_is_cell(smv_map_field(q->map, q->field))) {
        strbuf_put(words, "In which slot is ");
        field_put_title(words, q->map, q->field);
        strbuf_put(words, " saved?");
    } else {
        strbuf_put(words, sentences[q->kind][0]);
        field_put_title(words, q->map, q->field);
        strbuf_put(words, sentences[q->kind][1]);
    }
}

void question_put_answer(strbuf *words, const question *q)
{
    answer_put(words, &q->right, q->part->target.arch, &smv_map_meaning(q->map)->frame);
}

/* All of a small table, so that there is an entry to find; of a large one, only the right ones. */
static void pick_linked(const smv_map *map, uint32_t index, excerpt_choice *bits)
{
    const smv_field *field = smv_map_field(map, index);
    uint32_t entry = field_target(map, index);
    if (entry == SMV_NONE)
        return;
    uint32_t table = smv_map_field(map, entry)->parent;
    if (table != SMV_NONE && field_sibling(map, entry, MOST_ENTRIES_SHOWN + 1) == SMV_NONE)
        excerpt_pick(bits, map, table);
    for (; entry < smv_map_field_count(map) &&
           smv_map_field(map, entry)->bit - field->link_bit < field->link_width;
         entry = smv_map_field(map, entry)->end)
        excerpt_pick(bits, map, entry);
}

static void pick_for_role(const question *q, excerpt_choice *bits)
{
    const smv_meaning *meaning = smv_map_meaning(q->map);
    /* The other formats have too much in a row, or reach a bitmap only from their first. */
    for (uint32_t i = 0; !q->part->bit_packed && i < q->right.count; i++)
        if (field_naming(q->map, q->bits[i]) != SMV_NONE)
            excerpt_pick(bits, q->map, field_naming(q->map, q->bits[i]));
    if (!q->part->bit_packed)
        return;
    excerpt_pick(bits, q->map, q->field);
    smv_use use;
    for (uint32_t i = 0; i < smv_row_use_count(meaning, q->row) && i < ANSWER_MAX_PLACES; i++) {
        uint32_t indices[MAX_INDICES];
        /* The roots decide which derived entries count. */
        if (!smv_row_use(meaning, q->row, i, &use) ||
            (use.role != q->role && (use.role != SMV_ROOT || q->role != SMV_DERIVED)))
            continue;
        for (unsigned n = field_indices_to(q->map, q->field, use.role, use.bit, indices); n--;)
            pick_linked(q->map, indices[n], bits);
    }
}

void question_pick_bits(const question *q, excerpt_choice *bits)
{
    if (q->field == SMV_NONE || q->kind == ASK_FAULT)
        return;
    uint32_t index = q->kind == ASK_LINE ? field_line_index(q->map, q->row) : q->field;
    if (index == SMV_NONE)
        return;
    if (q->kind == ASK_ROLE) {
        pick_for_role(q, bits);
    } else if (q->kind < ASK_NAMES) {
        excerpt_pick(bits, q->map, q->field);
    } else if (field_target(q->map, index) == SMV_NONE) {
        uint32_t entry = field_entry(q->map, index);
        excerpt_pick(bits, q->map, smv_map_field(q->map, entry)->row == SMV_NONE ? entry : index);
    } else {
        excerpt_pick(bits, q->map, index);
        pick_linked(q->map, index, bits);
    }
}
