/*
 * Whole 1.x symbols. After "_C", a tag gives the kind; a function that the compiler derives from
 * another is that function's name with one more tag in front and details after a "$".
 */
#ifndef SMVIEW_FORMATS_CANGJIE_NAMES_SYMBOLS_H
#define SMVIEW_FORMATS_CANGJIE_NAMES_SYMBOLS_H

#include "formats/cangjie/names/reader.h"

/* Reads everything after the "_C". */
bool cj_read_symbol(struct cj_reader *reader);

#endif
