/* The name of a type. Where the DWARF gives none, it is put together as C would write it. */
#include <dwarf.h>
#include <inttypes.h>

#include "image/dwarf/types.h"

enum { DECLARATOR = 256 };

/* What stands on each side of the place where a declaration has its name: "(*" and ")[3]". */
typedef struct {
    char left[DECLARATOR], right[DECLARATOR];
    bool constant; /* what comes next is const */
} declarator;

static void wrap(declarator *d, const char *left, const char *right)
{
    declarator old = *d;
    strbuf words = STRBUF(d->left);
    strbuf_add(&words, "%s%s", left, old.left);
    words = STRBUF(d->right);
    strbuf_add(&words, "%s%s", old.right, right);
}

static void wrap_suffix(declarator *d, const char *suffix)
{
    if (*d->left == '*' || *d->left == '&')
        wrap(d, "(", ")");
    wrap(d, "", suffix);
}

static void wrap_array(type_reader *r, Dwarf_Die *array, declarator *d)
{
    uint64_t lengths[MOST_DIMENSIONS];
    char text[DECLARATOR];
    strbuf words = STRBUF(text);
    for (unsigned i = 0, count = type_dimensions(r, array, lengths); i < count; i++)
        strbuf_add(&words, "[%.0" PRIu64 "]", lengths[i]);
    wrap_suffix(d, text);
}

static const char *keyword_of(int tag)
{
    return tag == DW_TAG_structure_type     ? "struct "
           : tag == DW_TAG_class_type       ? "class "
           : tag == DW_TAG_union_type       ? "union "
           : tag == DW_TAG_enumeration_type ? "enum "
                                            : "";
}

/* False for a type that is not made from another. */
static bool wrap_derived(type_reader *r, Dwarf_Die *type, declarator *d)
{
    int tag = dwarf_tag(type);
    if (type_is_qualifier(tag)) {
        d->constant |= tag == DW_TAG_const_type && *d->left;
    } else if (tag == DW_TAG_pointer_type) {
        if (!r->traits->references)
            wrap(d, d->constant ? "*const " : "*", "");
        d->constant = false;
    } else if (tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type) {
        wrap(d, tag == DW_TAG_reference_type ? "&" : "&&", "");
    } else if (tag == DW_TAG_array_type) {
        wrap_array(r, type, d);
    } else if (tag == DW_TAG_subroutine_type) {
        wrap_suffix(d, dwarf_haschildren(type) ? "(…)" : "()");
    } else {
        return false;
    }
    return true;
}

void type_name(type_reader *r, Dwarf_Die type, bool pointer, strbuf *words)
{
    declarator d = {0};
    if (pointer && r->traits->star_first)
        strbuf_put(words, "*");
    else if (pointer)
        wrap(&d, "*", "");
    const char *name, *keyword = "";
    for (unsigned depth = 0;; depth++) {
        name = dwarf_diename(&type);
        if (name || !wrap_derived(r, &type, &d)) {
            keyword = keyword_of(dwarf_tag(&type));
            break;
        }
        r->damaged |= depth == MOST_TYPE_DEPTH;
        if (r->damaged || !type_of(r, &type, &type)) {
            name = r->traits->references || dwarf_hasattr(&type, DW_AT_type) ? NULL : "void";
            break;
        }
    }
    if (name || *keyword)
        strbuf_add(words, "%s%s%.*s%s%s%s", d.constant ? "const " : "",
                   r->traits->tags_types || !name ? keyword : "", (int)words->capacity,
                   name ? name : "{…}", *d.left ? " " : "", d.left, d.right);
}
