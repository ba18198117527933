/*
 * Packages of the 1.x scheme: a two-letter code, an identifier, or "0" for none. The package of a
 * private declaration is followed by its file, which labels leave out.
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_PACKAGES_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_PACKAGES_H

#include "formats/cangjie/names/reader.h"

/* The package alone. It takes no fragment number. */
bool cj_read_package_name(struct cj_reader *reader);

/* Package and file at the start of a declaration: up to three fragments. */
bool cj_read_declaring_package(struct cj_reader *reader);

/* Package and file inside a type: one fragment, or a reference to one. */
bool cj_read_type_package(struct cj_reader *reader);

#endif
