/* `diff` for people. */
#include "cli/commands/diff.h"
#include "output/text.h"
#include "output/words.h"

enum { STATE_COLUMN = 8 };

static void put_sign(printer *out, smv_side side)
{
    print_text(out, side == SMV_OLD ? "  - " : "  + ");
}

static void put_frame_size(printer *out, smv_arch arch, const smv_meaning *meaning)
{
    char size[WORDS_FRAME];
    if (meaning->has_frame) {
        print_text(out, words_frame(arch, &meaning->frame, size));
        print_text(out, ", slots from ");
        print_text(out, smv_register_name(arch, meaning->frame.base));
    } else {
        print_text(out, "no map");
    }
}

/* What only this side says of the whole function. */
static void put_frame(printer *out, const shown_pair *shown, smv_side side)
{
    const smv_meaning *meaning = shown->meanings[side];
    char text[WORDS_USE];
    if (shown->pair->differs & (SMV_DIFFERS_MAP | SMV_DIFFERS_FRAME)) {
        put_sign(out, side);
        put_frame_size(out, shown->arch, meaning);
        print_char(out, '\n');
    }
    for (uint32_t i = 0; i < meaning->saved_count; i++) {
        if (!smv_diff_saved_only_in(shown->diff, side, i))
            continue;
        put_sign(out, side);
        print_text(out, "saved ");
        print_text(out, smv_register_name(shown->arch, meaning->saved[i].reg));
        print_char(out, ' ');
        print_text(out, words_location(shown->arch, &meaning->frame, meaning->saved[i].slot, text));
        print_char(out, '\n');
    }
    for (uint32_t i = 0; i < meaning->function_use_count; i++) {
        if (!smv_diff_use_only_in(shown->diff, side, i))
            continue;
        put_sign(out, side);
        print_text(out, smv_role_about(meaning->uses[i].role)->name);
        print_char(out, ' ');
        text_print(out, words_use(shown->arch, &meaning->frame, &meaning->uses[i], text));
        print_char(out, '\n');
    }
}

static void put_line_number(printer *out, const char *before, uint32_t line)
{
    text_print(out, before);
    if (line)
        print_decimal(out, line, 0);
    else
        print_text(out, "none");
}

static void put_place(printer *out, const smv_row *old_row, const smv_row *new_row)
{
    print_text(out, "  ~ +0x");
    print_hex(out, old_row->offset, 0);
    if (new_row->offset != old_row->offset) {
        text_print(out, " → +0x");
        print_hex(out, new_row->offset, 0);
    }
    if (old_row->line || new_row->line)
        put_line_number(out, " line ", old_row->line);
    if (new_row->line != old_row->line)
        put_line_number(out, " → ", new_row->line);
}

static void put_notes(printer *out, const shown_pair *shown, const smv_row_pair *rows,
                      const char *separator)
{
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        char notes[1024];
        strbuf words = STRBUF(notes);
        words_notes(&words, shown->meanings[side], rows->row[side]);
        text_print(out, side == SMV_OLD ? separator : " →");
        print_text(out, " (");
        text_print(out, words.length ? notes : "nothing noted");
        print_char(out, ')');
    }
}

/* Without its size, a value that only changed in size would be lost and gained in the same words.
 */
static void put_use(printer *out, smv_arch arch, const smv_frame *frame, const smv_use *use)
{
    char text[WORDS_USE];
    text_print(out, words_use(arch, frame, use, text));
    if (!smv_role_about(use->role)->aligned && use->size && use->at.place != SMV_IS_CONSTANT) {
        print_char(out, ':');
        print_decimal(out, use->size, 0);
    }
}

static void put_change(printer *out, const shown_pair *shown, const smv_row_pair *rows, bool moved)
{
    put_place(out, &shown->meanings[SMV_OLD]->rows[rows->row[SMV_OLD]],
              &shown->meanings[SMV_NEW]->rows[rows->row[SMV_NEW]]);
    if (moved)
        print_text(out, " (moved)");
    const char *separator = ":";
    for (smv_side side = 0; side < SMV_SIDE_COUNT; side++) {
        const smv_meaning *meaning = shown->meanings[side];
        const smv_row *row = &meaning->rows[rows->row[side]];
        unsigned role = SMV_ROLE_COUNT;
        for (uint32_t use = row->first_use; use < row->first_use + row->use_count; use++) {
            if (!smv_diff_use_only_in(shown->diff, side, use))
                continue;
            if (meaning->uses[use].role == role) {
                print_char(out, ',');
            } else {
                role = meaning->uses[use].role;
                print_text(out, separator);
                print_text(out, side == SMV_OLD ? " lost " : " gained ");
                print_text(out, smv_role_about(role)->name);
                separator = ";";
            }
            print_char(out, ' ');
            put_use(out, shown->arch, &meaning->frame, &meaning->uses[use]);
        }
    }
    if (rows->differs & SMV_DIFFERS_NOTES)
        put_notes(out, shown, rows, separator);
}

static void put_heading(printer *out, const shown_pair *shown)
{
    smv_file *file = shown->files[shown->named];
    uint32_t function = shown->pair->function[shown->named];
    const char *state = diff_state_names[shown->pair->state];
    const char *member = smv_function_part(file, function)->member;
    uint64_t address;
    print_text(out, state);
    print_spaces(out, STATE_COLUMN - (long)strlen(state));
    text_print(out, words_function(file, function, false));
    if (smv_function_address(file, function, &address)) {
        print_text(out, "  at 0x");
        print_hex(out, address, 0);
    }
    if (member) {
        print_text(out, "  in ");
        text_print(out, member);
    }
    print_char(out, '\n');
}

/* "bytes 45 → 44 (-1), rows 3, …". `pair` is SMV_NONE for all of them. */
static void put_sums(printer *out, const char *before, const smv_diff *diff, uint32_t pair)
{
    for (smv_measure measure = 0; measure < SMV_MEASURE_COUNT; measure++) {
        int64_t change = smv_diff_change(diff, pair, measure);
        print_text(out, measure ? ", " : before);
        print_text(out, smv_measure_name(measure));
        print_char(out, ' ');
        print_decimal(out, smv_diff_sum(diff, pair, SMV_OLD, measure), 0);
        if (!change)
            continue;
        text_print(out, " → ");
        print_decimal(out, smv_diff_sum(diff, pair, SMV_NEW, measure), 0);
        print_text(out, change > 0 ? " (+" : " (");
        print_signed(out, change);
        print_char(out, ')');
    }
    print_char(out, '\n');
}

/* As a comment, like the target of a call in `dump --disassemble`. */
static void put_callee(printer *out, const shown_pair *shown, uint32_t row_pair)
{
    char name[SMV_MAX_NAME];
    smv_callee_kind kind = smv_diff_callee(shown->diff, row_pair, name);
    if (kind == SMV_CALLEE_NAMED || kind == SMV_CALLEE_INDIRECT) {
        print_text(out, "  ; ");
        text_print(out, kind == SMV_CALLEE_NAMED ? name : "(indirect)");
    }
}

void diff_text_pair(printer *out, const shown_pair *shown)
{
    put_heading(out, shown);
    if (shown->pair->state != SMV_DIFF_DAMAGED)
        put_sums(out, "  ", shown->diff, shown->number);
    if (!shown->pair->differs)
        return;
    put_frame(out, shown, SMV_OLD);
    put_frame(out, shown, SMV_NEW);
    for (uint32_t i = 0; i < smv_diff_row_count(shown->diff); i++) {
        const smv_row_pair *rows = smv_diff_row(shown->diff, i);
        if (!rows->differs)
            continue;
        if (rows->differs == SMV_DIFFERS_ROW) {
            smv_side side = rows->row[SMV_OLD] == SMV_NONE ? SMV_NEW : SMV_OLD;
            put_sign(out, side);
            words_print_row(out, shown->arch, shown->meanings[side], rows->row[side]);
        } else {
            put_change(out, shown, rows, smv_diff_row_moved(shown->diff, i));
        }
        put_callee(out, shown, i);
        print_char(out, '\n');
    }
}

void diff_text_counts(printer *out, const smv_diff *diff)
{
    put_sums(out, "\ntotal: ", diff, SMV_NONE);
    for (smv_diff_state state = 0; state < SMV_DIFF_STATE_COUNT; state++) {
        uint32_t count = smv_diff_state_count(diff, state);
        if (!count && state != SMV_DIFF_SAME)
            continue;
        print_text(out, state == SMV_DIFF_SAME ? "functions: " : ", ");
        print_decimal(out, count, 0);
        print_char(out, ' ');
        print_text(out, diff_state_names[state]);
    }
    print_char(out, '\n');
    printer_flush(out);
}
