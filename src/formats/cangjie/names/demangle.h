/* Readable names for the symbols that the Cangjie compiler writes. */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_DEMANGLE_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_DEMANGLE_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Writes the readable form of `name` and its NUL to `out`. Returns false, with `out` unspecified,
 * for a name that is not mangled, cannot be read, nests too deeply or does not fit `capacity`.
 * On success `*package_length` is the length of the package that `out` begins with
 * ("std.core" in "std.core.String.clone()"), or 0 if it begins with none.
 * `name` is untrusted. Nothing is allocated.
 */
bool cj_demangle(const char *name, char *out, size_t capacity, size_t *package_length);

#endif
