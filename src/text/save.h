/* Writing a file so that readers see the old one or the new one, never a part. */
#ifndef SMVIEW_TEXT_SAVE_H
#define SMVIEW_TEXT_SAVE_H

#include <stdbool.h>
#include <stddef.h>

/* False with the cause in errno, and `path` as it was. */
bool save_file(const char *path, const void *bytes, size_t size);

#endif
