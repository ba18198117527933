/* Frames that name a file in quotes, a PC in brackets, or a module before "!". */
#include "analysis/lookup/clue.h"

static slice last_word(slice text)
{
    text = slice_trim(text);
    const char *space = slice_find_last(text, " ");
    return (slice){space ? space + 1 : text.start, text.end};
}

/* OCaml: `Called from M.f in file "m.ml" (inlined), lines 3-5, characters 4-9`. */
bool clue_read_quoted_file(clue *read, slice line)
{
    static const char opening[] = " file \"";
    const char *file = slice_find(line, opening);
    if (!file)
        return false;
    slice rest = {file + strlen(opening), line.end};
    read->source = (slice){rest.start, slice_find(rest, "\"")};
    if (!read->source.end)
        return false;
    rest.start = read->source.end + 1;
    read->quoted = true;
    read->inlined = scan_literal(&rest, "(inlined)");
    scanned_number number;
    if (!scan_literal(&rest, ",") ||
        !(scan_literal(&rest, "lines") || scan_literal(&rest, "line")) ||
        !scan_number(&rest, 10, &number) || !number.value || number.value > UINT32_MAX)
        return false;
    read->line = (uint32_t)number.value;
    /* A name without a dot is a module's, and inlined code is in another function. */
    slice name = last_word((slice){line.start, last_word((slice){line.start, file}).start});
    if (!read->inlined && slice_find(name, "."))
        read->name = name;
    return true;
}

/* A row has the innermost line, so the calls around that have no rows of their own. */
void clue_join_inlined(clue *read, clue *previous)
{
    if (!read->quoted || !previous || !previous->quoted || !previous->inlined)
        return;
    read->kind = CLUE_USED;
    previous->name = read->name;
}

/* glibc: "./app(foo+0x5c) [0x55555559e15c]", "./app(+0x4a15c)[0x…]" and "./app[0x44a15c]". */
bool clue_read_bracketed_pc(clue *read, slice line)
{
    const char *open = slice_find_last(line, "[0x");
    scanned_number pc, offset = {0};
    if (!open || line.end[-1] != ']' || !scan_only_number((slice){open + 1, line.end - 1}, 16, &pc))
        return false;
    slice rest = {line.start, open};
    slice symbol;
    bool grouped = scan_last_group(&rest, &symbol);
    if (grouped && slice_length(symbol) && !scan_last_offset(&symbol, &offset))
        return false;
    read->module = last_word(rest);
    read->pc = pc.value;
    read->pc_kind = PC_PROCESS;
    if (offset.digits && slice_length(symbol)) {
        read->name = symbol;
        read->offset = offset;
    } else if (offset.digits) {
        read->pc = offset.value;
        read->pc_kind = PC_MODULE;
    }
    return grouped ? slice_length(read->module) != 0 : slice_find(read->module, "/") != NULL;
}

/* WinDbg: "app!foo+0x5c", alone or among the columns of a stack listing. */
bool clue_read_module_bang(clue *read, slice line)
{
    const char *bang = slice_find_last(line, "!");
    if (!bang || bang == line.start || !scan_is_word(bang[-1]) || !scan_is_word(bang[1]))
        return false;
    read->module = last_word((slice){line.start, bang});
    const char *plus = slice_find((slice){bang, line.end}, "+0x");
    if (!plus)
        return false;
    read->name = (slice){bang + 1, plus};
    slice rest = {plus + 1, line.end};
    return scan_number(&rest, 16, &read->offset);
}
