/*
 * The 0.x scheme, written in the notation of the 1.x labels. It has no back-references.
 *
 *   _ZN package (identifier [I type+] [S scope])+ E [parameters [$name_index parameters]]
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_LEGACY_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_LEGACY_H

#include "formats/cangjie/names/reader.h"

/* Reads a whole "_ZN" symbol. Parameters that cannot be read are written as "(...)". */
bool cj_read_legacy_symbol(struct cj_reader *reader);

/* Reads the whole name of a 0.x lambda or initialiser, which is not in the "_ZN" form. */
bool cj_read_legacy_generated(struct cj_reader *reader);

#endif
