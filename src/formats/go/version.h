/* Whether an image was linked by Go, and by which release. */
#ifndef SMVIEW_FORMATS_GO_VERSION_H
#define SMVIEW_FORMATS_GO_VERSION_H

#include "image/image.h"
#include "smview/types.h"

/* A Go release that changed the tables, as the 18 of 1.18. */
typedef enum { GO_1_18 = 18, GO_1_20 = 20, GO_NEWEST_KNOWN = 26 } go_release;

enum { GO_MODULE_PATH = 256 };

/*
 * Fills in part->version and `main_module` if the image records them. SMV_NOT_FOUND, without a
 * message, if Go did not link it; SMV_UNSUPPORTED for a release that is too old or too new.
 */
smv_status go_recognise(const image *binary, smv_part *part, char main_module[GO_MODULE_PATH],
                        smv_error *error);
/* The release that brought in the pc-line table which starts with `header`. */
smv_status go_table_release(span header, uint64_t file_offset, go_release *release,
                            smv_error *error);

#endif
