/* A map's fields as a table, as JSON and as a figure, for `fields` and `explain`. */
#ifndef SMVIEW_CLI_COMMANDS_FIELDS_H
#define SMVIEW_CLI_COMMANDS_FIELDS_H

#include "cli/cli.h"
#include "output/json.h"

void fields_put_table(const smv_map *map);
/* Begins the outermost object, and its array "fields". */
void fields_begin_json(json_writer *json);
/* Elements of that array, with their bits counted from `first_bit`. */
void fields_put_json(json_writer *json, const smv_map *map, uint64_t first_bit);
/* Ends the object, after the caller has ended the array. `error` may be NULL. */
void fields_end_json(json_writer *json, const smv_error *error);
/* Draws `count` functions from `first` on. Fails, naming `path`, if too large or damaged. */
cli_exit fields_put_svg(const char *path, smv_file *file, uint32_t first, uint32_t count,
                        const char *title, const char *subtitle);

#endif
