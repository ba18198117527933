/* A map's fields as a table, as JSON and as a figure, for `fields` and `explain`. */
#ifndef SMVIEW_CLI_COMMANDS_FIELDS_H
#define SMVIEW_CLI_COMMANDS_FIELDS_H

#include "cli/cli.h"

void fields_put_table(const smv_map *map);
/* The elements of a "fields" list, their bits counted from `first_bit`; `any` if some went before.
 */
void fields_put_json(const smv_map *map, uint64_t first_bit, bool *any);
/* Ends the object that holds that list, with the error if there is one. */
void fields_end_json(const smv_error *error);
/* Draws `count` functions from `first` on. Complains, of `path`, if they are too large or damaged.
 */
cli_exit fields_put_svg(const char *path, smv_file *file, uint32_t first, uint32_t count,
                        const char *title, const char *subtitle);

#endif
