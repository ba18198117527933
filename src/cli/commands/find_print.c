/* The hits of `find`, for people and as JSON. */
#include "base/digits.h"
#include "cli/commands/find.h"
#include "output/json_map.h"
#include "output/text.h"
#include "output/words.h"

/* A longer name pushes the rest of its own line along, rather than that of every line. */
enum { WIDEST_CALLEE = 100 };

static const char no_callee[] = "-";

static long larger(long a, long b)
{
    return a > b ? a : b;
}

static long count_digits(uint64_t value, unsigned radix)
{
    char text[DIGITS_TEXT];
    return digits_unsigned(text, value, radix) - text;
}

find_columns find_measure(const smv_search *search)
{
    smv_hit most = {0};
    for (uint32_t i = 0, count = smv_search_count(search); i < count; i++) {
        const smv_hit *hit = smv_search_at(search, i);
        most.offset |= hit->offset;
        most.line = hit->line > most.line ? hit->line : most.line;
        most.roots = hit->roots > most.roots ? hit->roots : most.roots;
    }
    return (find_columns){count_digits(most.offset, 16), larger(count_digits(most.line, 10), 2),
                          count_digits(most.roots, 10), 0};
}

long find_measure_callees(const smv_hit *const *hits, uint32_t count)
{
    long widest = 0;
    for (uint32_t i = 0; i < count && hits[i]->function == hits[0]->function; i++) {
        long width = (long)text_width(hits[i]->callee ? hits[i]->callee : no_callee);
        widest = width > WIDEST_CALLEE ? widest : larger(widest, width);
    }
    return widest;
}

static void put_heading(printer *out, const printed_hit *p)
{
    uint32_t function = p->hit->function;
    const char *source = smv_function_source(p->file, function);
    const char *member = smv_function_part(p->file, function)->member;
    uint64_t address;
    text_print(out, words_function(p->file, function, false));
    if (smv_function_address(p->file, function, &address)) {
        print_text(out, "  at 0x");
        print_hex(out, address, 0);
    }
    if (*source) {
        print_text(out, "  ");
        text_print(out, words_base_name(source));
    }
    if (member) {
        print_text(out, "  member ");
        text_print(out, member);
    }
    print_char(out, '\n');
}

/* Returns whether the row has any. The first is indented by `gap`. */
static bool put_uses(printer *out, const printed_hit *p, long gap)
{
    smv_arch arch = smv_function_part(p->file, p->hit->function)->target.arch;
    uint32_t count = smv_row_use_count(p->meaning, p->hit->row), role = SMV_ROLE_COUNT;
    for (uint32_t i = 0; i < count; i++) {
        char text[WORDS_USE];
        smv_use use;
        /* A frame's objects are the same in every row, and would bury what differs. */
        if (!smv_row_use(p->meaning, p->hit->row, i, &use) || smv_role_about(use.role)->of_function)
            continue;
        if (role == SMV_ROLE_COUNT)
            print_spaces(out, gap);
        else
            print_text(out, use.role != role ? "; " : use.role == SMV_DERIVED ? ", " : " ");
        if (use.role != role) {
            print_text(out, smv_role_about(use.role)->plural);
            print_char(out, ' ');
        }
        role = use.role;
        text_print(out, words_use(arch, &p->meaning->frame, &use, text));
    }
    return role != SMV_ROLE_COUNT;
}

void find_put_text(printer *out, const printed_hit *p, find_columns columns)
{
    const smv_hit *hit = p->hit;
    const smv_row *row = &p->meaning->rows[hit->row];
    const char *callee = hit->callee ? hit->callee : no_callee;
    if (p->starts_function)
        put_heading(out, p);
    print_text(out, "  +0x");
    print_hex(out, row->offset, columns.offset);
    print_text(out, hit->line ? "  line " : "  no line");
    if (hit->line)
        print_decimal(out, hit->line, columns.line);
    else
        print_spaces(out, columns.line - 2);
    print_decimal_right(out, hit->roots, columns.roots + 2);
    print_text(out, hit->roots == 1 ? " root   after " : " roots  after ");
    text_print(out, callee);
    long gap = larger(columns.callee - (long)text_width(callee), 0) + 2;
    bool has_uses = put_uses(out, p, gap);
    if (row->source) {
        print_spaces(out, has_uses ? 0 : gap);
        print_text(out, has_uses ? "; in " : "in ");
        text_print(out, words_base_name(row->source));
    }
    print_char(out, '\n');
}

void find_end_text(printer *out, const smv_search *search)
{
    uint32_t count = smv_search_count(search), functions = 0;
    for (uint32_t i = 0; i < count; i++)
        functions +=
            !i || smv_search_at(search, i)->function != smv_search_at(search, i - 1)->function;
    char text[64];
    snprintf(text, sizeof text, "\n%u safepoint%s in %u function%s\n", (unsigned)count,
             plural(count), (unsigned)functions, plural(functions));
    print_text(out, text);
}

void find_begin_json(printer *out)
{
    json_writer json = json_start(out);
    json_begin_object(&json, NULL);
    json_begin_array(&json, "results");
}

void find_put_json(printer *out, const printed_hit *p)
{
    uint32_t function = p->hit->function;
    json_writer json = json_resume(out, p->position);
    json_break(&json, 2);
    json_begin_object(&json, NULL);
    json_add_names(&json, "function", p->file, function);
    json_add_address(&json, p->file, function);
    json_add_member(&json, p->file, function);
    json_put_string(&json, "callee", p->hit->callee);
    json_put_whole_row(&json, "safepoint", smv_function_part(p->file, function)->target.arch,
                       p->meaning, p->hit->row, NULL);
    json_end_object(&json);
}

void find_end_json(printer *out, const smv_file *file, const smv_search *search,
                   const smv_error *stop)
{
    json_writer json = json_resume(out, 0);
    json_end_array(&json);
    json_break(&json, 1);
    json_put_unsigned(&json, "unread", smv_search_unread_count(search));
    json_begin_array(&json, "problems");
    for (uint32_t i = 0; i < smv_problem_count(file); i++)
        json_put_string(&json, NULL, smv_problem_at(file, i)->message);
    if (stop)
        json_put_string(&json, NULL, stop->message);
    json_end_array(&json);
    json_end_object(&json);
    json_finish(&json);
}
