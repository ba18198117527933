/* Archives and universal files, which hold several images, and how they add them to a set. */
#ifndef SMVIEW_IMAGE_SET_H
#define SMVIEW_IMAGE_SET_H

#include "image/reader.h"

bool image_recognise(span bytes);
/* Whether image_set_open() would try a file that starts with these bytes. */
bool image_set_recognise(span start);
/* Reads a recognised `part` and adds it. `member` is its name in an archive, or NULL. */
smv_status image_set_add(image_set *set, file_part part, const char *member, smv_error *error);

bool archive_recognise(span bytes);
smv_status archive_read(image_set *set, file_part archive, smv_error *error);

bool universal_recognise(span bytes);
/* Narrows `file` to the slice for `arch`, or to the only usable one if that is NULL. */
smv_status universal_pick(file_part *file, const smv_arch *arch, smv_error *error);

#endif
