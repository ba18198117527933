/* Names and paths, which are stored as the numbers of pieces in a dictionary. */
#ifndef SMVIEW_FORMATS_CANGJIE_LOCATE_DICTIONARY_H
#define SMVIEW_FORMATS_CANGJIE_LOCATE_DICTIONARY_H

#include "formats/cangjie/locate/descriptors.h"

/* The dictionaries met so far, each indexed as far as it was needed. All zero is empty. */
typedef struct {
    void *tree;
    struct cj_dictionary *newest;
    struct cj_dictionary *last_used; /* neighbouring functions share theirs */
    uint64_t bytes_left;             /* that may still be indexed; set with the first dictionary */
} cj_dictionaries;

/* Writes the string that a descriptor's field leads to; "" if there is none or it is damaged. */
smv_status cj_read_string(cj_dictionaries *known, image *binary, uint64_t descriptor,
                          cj_descriptor_field field, char text[SMV_MAX_NAME], smv_error *error);
void cj_dictionaries_free(cj_dictionaries *known);

#endif
