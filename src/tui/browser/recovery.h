/* Edits that the user had no chance to save, kept as bare maps under XDG_STATE_HOME. */
#ifndef SMVIEW_TUI_BROWSER_RECOVERY_H
#define SMVIEW_TUI_BROWSER_RECOVERY_H

#include "base/strbuf.h"
#include "smview/file.h"

/* Until this is called nothing is kept, so screens that are only replayed write no file. */
void recovery_start(void);
/* Writes a new private file. `options` are those that open the map, and `label` says whose it is.
 */
void recovery_keep(const char *label, const smv_options *options, const uint8_t *bytes,
                   size_t size);
/* Whether anything was to be kept since the last call; `*failure` is 0, or why it was not. */
bool recovery_take_attempt(int *failure);
/* Names the newest file that waits, with the command that opens it. False if there is none. */
bool recovery_describe(strbuf *words);

#endif
