#include "formats/cangjie/names/codes.h"

#define LETTER(letter) ((letter) - 'a')

enum { LETTER_COUNT = 26 };

static const char *const primitives[LETTER_COUNT] = {
    [LETTER('a')] = "Int8",       [LETTER('b')] = "Bool",    [LETTER('c')] = "Rune",
    [LETTER('d')] = "Float64",    [LETTER('f')] = "Float32", [LETTER('h')] = "UInt8",
    [LETTER('i')] = "Int32",      [LETTER('j')] = "UInt32",  [LETTER('l')] = "Int64",
    [LETTER('m')] = "UInt64",     [LETTER('n')] = "Nothing", [LETTER('q')] = "IntNative",
    [LETTER('r')] = "UIntNative", [LETTER('s')] = "Int16",   [LETTER('t')] = "UInt16",
    [LETTER('u')] = "Unit",
};

static const struct {
    const char *code;
    const char *symbol;
} operators[] = {
    {"pl", "+"},  {"ng", "-"}, {"ml", "*"},  {"dv", "/"},  {"rm", "%"},  {"pw", "**"}, {"eq", "=="},
    {"ne", "!="}, {"lt", "<"}, {"le", "<="}, {"gt", ">"},  {"ge", ">="}, {"nt", "!"},  {"an", "&"},
    {"or", "|"},  {"eo", "^"}, {"ls", "<<"}, {"rs", ">>"}, {"ix", "[]"}, {"cl", "()"},
};

/* By first letter (a, b, c), then by second. */
static const char *const packages[][LETTER_COUNT] = {
    {
        [LETTER('a')] = "std.ad",         [LETTER('b')] = "std.sync",
        [LETTER('c')] = "std.collection", [LETTER('d')] = "std.deriving",
        [LETTER('e')] = "std.database",   [LETTER('f')] = "std.net",
        [LETTER('g')] = "std.chirad",     [LETTER('h')] = "std.io",
        [LETTER('i')] = "std.convert",    [LETTER('j')] = "std.ffi",
        [LETTER('k')] = "std.argopt",     [LETTER('l')] = "std.objectpool",
        [LETTER('m')] = "std.reflect",    [LETTER('n')] = "std.fs",
        [LETTER('o')] = "std.runtime",    [LETTER('p')] = "std.overflow",
        [LETTER('q')] = "std.unittest",   [LETTER('r')] = "std.binary",
        [LETTER('s')] = "std.unicode",    [LETTER('t')] = "std.core",
        [LETTER('u')] = "std.console",    [LETTER('v')] = "std.random",
        [LETTER('w')] = "std.sort",       [LETTER('x')] = "std.ast",
        [LETTER('y')] = "std.env",
    },
    {
        [LETTER('a')] = "std.process",
        [LETTER('b')] = "std.time",
        [LETTER('c')] = "std.regex",
        [LETTER('d')] = "std.posix",
        [LETTER('e')] = "std.crypto",
        [LETTER('f')] = "std.ref",
        [LETTER('g')] = "std.math",
        [LETTER('h')] = "std.collection.concurrent",
        [LETTER('i')] = "std.collection.concurrent.native",
        [LETTER('j')] = "std.deriving.impl",
        [LETTER('k')] = "std.deriving.builtins",
        [LETTER('l')] = "std.deriving.api",
        [LETTER('m')] = "std.deriving.resolve",
        [LETTER('n')] = "std.database.sql",
        [LETTER('o')] = "std.net.native",
        [LETTER('p')] = "std.net.native.cjvm",
        [LETTER('q')] = "std.convert.native",
        [LETTER('r')] = "std.ffi.java",
        [LETTER('s')] = "std.objectpool.native",
        [LETTER('t')] = "std.fs.native",
        [LETTER('u')] = "std.runtime.native",
        [LETTER('v')] = "std.unittest.mock",
        [LETTER('w')] = "std.unittest.testmacro",
        [LETTER('x')] = "std.unittest.prop_test",
        [LETTER('y')] = "std.unittest.common",
    },
    {
        [LETTER('a')] = "std.unittest.native",
        [LETTER('b')] = "std.unittest.diff",
        [LETTER('c')] = "std.unittest.mock.mockmacro",
        [LETTER('d')] = "std.unittest.mock.internal",
        [LETTER('e')] = "std.core.native",
        [LETTER('f')] = "std.random.native",
        [LETTER('g')] = "std.ast.native",
        [LETTER('h')] = "std.env.native",
        [LETTER('i')] = "std.process.native",
        [LETTER('j')] = "std.time.native",
        [LETTER('k')] = "std.regex.native",
        [LETTER('l')] = "std.posix.native",
        [LETTER('m')] = "std.crypto.digest",
        [LETTER('n')] = "std.crypto.cipher",
        [LETTER('o')] = "std.math.numeric",
        [LETTER('p')] = "std.math.native",
        [LETTER('q')] = "std.math.numeric.native",
    },
};

static const char *take_by_letter(struct cj_cursor *cursor, size_t code_length,
                                  const char *const meanings[LETTER_COUNT])
{
    char letter = cj_peek_ahead(cursor, code_length - 1);
    if (letter < 'a' || letter > 'z' || !meanings[LETTER(letter)])
        return NULL;
    cursor->at += code_length;
    return meanings[LETTER(letter)];
}

const char *cj_take_primitive(struct cj_cursor *cursor)
{
    if (cj_accept_prefix(cursor, "Dh"))
        return "Float16";
    return take_by_letter(cursor, 1, primitives);
}

const char *cj_take_operator(struct cj_cursor *cursor)
{
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        if (cj_accept_prefix(cursor, operators[i].code))
            return operators[i].symbol;
    }
    return NULL;
}

const char *cj_take_standard_package(struct cj_cursor *cursor)
{
    char first = cj_peek(cursor);
    if (first < 'a' || first > 'c')
        return NULL;
    return take_by_letter(cursor, 2, packages[LETTER(first)]);
}
