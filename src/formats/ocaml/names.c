#include "formats/ocaml/names.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/strbuf.h"

static const char prefix[] = "caml";
enum { PREFIX_LENGTH = sizeof prefix - 1, MAX_MODULE_LENGTH = 512 };

const char *ml_bare_symbol(const char *name)
{
    name += *name == '_';
    return strncmp(name, prefix, PREFIX_LENGTH) == 0 ? name : NULL;
}

const char *ml_separator_before(const char *bare, const char *word)
{
    static const char *const separators[] = {"__", ".", "$"};
    size_t length = strnlen(bare, SMV_MAX_NAME);
    size_t word_length = strlen(word);
    if (length < PREFIX_LENGTH + 2 + word_length || length == SMV_MAX_NAME ||
        strcmp(bare + length - word_length, word) != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        size_t size = strlen(separators[i]);
        if (strncmp(bare + length - word_length - size, separators[i], size) == 0)
            return separators[i];
    }
    return NULL;
}

static int compare_modules(const void *left, const void *right)
{
    const ml_module *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

bool ml_index_modules(ml_program *program)
{
    static const char word[] = "frametable";
    for (uint32_t i = 0; i < program->tables.count; i++) {
        const char *bare = ml_bare_symbol(program->tables.items[i].name);
        /* caml_startup and caml_system are no modules. */
        if (!bare || bare[PREFIX_LENGTH] == '_')
            continue;
        size_t length = strlen(bare) - strlen(word) - strlen(ml_separator_before(bare, word));
        if (!ARRAY_PUSH(&program->modules, (ml_module){bare, length}))
            return false;
    }
    if (program->modules.count)
        qsort(program->modules.items, program->modules.count, sizeof(ml_module), compare_modules);
    return true;
}

/* Modules and names may both contain the separator, so the longest module in the file wins. */
static size_t module_length(const ml_program *program, const char *bare)
{
    if (!program->modules.count)
        return 0;
    size_t separator_length = strlen(program->separator);
    ml_module module = {bare, strnlen(bare, MAX_MODULE_LENGTH)};
    for (; module.length > PREFIX_LENGTH; module.length--)
        if (strncmp(bare + module.length, program->separator, separator_length) == 0 &&
            bsearch(&module, program->modules.items, program->modules.count, sizeof module,
                    compare_modules))
            return module.length;
    return 0;
}

/* Takes one character, which may be written "$2b", or "$$2b" where "$" is the separator. */
static char take_character(const char **text, const char *end)
{
    const char *at = *text;
    const char *digits = at + 1 + (end - at > 1 && at[1] == '$');
    if (*at == '$' && end - digits >= 2 && isxdigit((unsigned char)digits[0]) &&
        isxdigit((unsigned char)digits[1])) {
        long code = strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16);
        if (code) {
            *text = digits + 2;
            return (char)code;
        }
    }
    return *(*text)++;
}

static void add_module(strbuf *label, const char *text, const char *end)
{
    /* Up to 4.12 the standard library wrote "Stdlib__list". */
    static const char library[] = "Stdlib__";
    if (end - text >= (ptrdiff_t)sizeof library && strncmp(text, library, strlen(library)) == 0) {
        strbuf_add(label, "Stdlib.%c", toupper((unsigned char)text[strlen(library)]));
        text += sizeof library;
    }
    while (text < end) {
        /* Libraries call their module Cart "Shop__Cart". */
        bool nested = end - text > 2 && text[0] == '_' && text[1] == '_';
        text += nested ? 2 : 0;
        strbuf_add(label, "%c", nested ? '.' : take_character(&text, end));
    }
}

/* Where the stamp starts. It stays on anonymous functions, which have nothing else of their own. */
static const char *end_of_name(const char *name)
{
    const char *end = name + strlen(name);
    const char *stamp = strrchr(name, '_');
    if (!stamp || stamp == name || !stamp[1] || stamp + 1 + strspn(stamp + 1, "0123456789") != end)
        return end;
    return stamp - name == 3 && strncmp(name, "fun", 3) == 0 ? end : stamp;
}

bool ml_demangle(const ml_program *program, const char *name, char label[SMV_MAX_NAME],
                 size_t *package_length)
{
    const char *bare = ml_bare_symbol(name);
    size_t length = bare ? module_length(program, bare) : 0;
    if (!length)
        return false;
    strbuf words = strbuf_over(label, SMV_MAX_NAME);
    add_module(&words, bare + PREFIX_LENGTH, bare + length);
    *package_length = words.length;

    const char *text = bare + length + strlen(program->separator);
    const char *end = end_of_name(text);
    if (text == end)
        return false;
    char first = take_character(&text, end);
    bool is_operator = first != '_' && ispunct((unsigned char)first);
    strbuf_add(&words, ".%s%c", is_operator ? "(" : "", first);
    while (text < end)
        strbuf_add(&words, "%c", take_character(&text, end));
    strbuf_add(&words, "%s", is_operator ? ")" : "");
    return !words.full;
}

size_t ml_lasting_length(const char *label)
{
    static const char anonymous[] = ".fun_";
    const char *name = strrchr(label, '.');
    if (!name || strncmp(name, anonymous, strlen(anonymous)) != 0)
        return strlen(label);
    const char *stamp = name + strlen(anonymous);
    return stamp[strspn(stamp, "0123456789")] ? strlen(label) : (size_t)(stamp - label);
}
