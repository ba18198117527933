#include "output/state_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool state_path(const char *name, bool make, char path[STATE_PATH])
{
    const char *chosen = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    bool is_chosen = chosen && *chosen == '/';
    errno = ENOENT;
    if ((!is_chosen && (!home || !*home)) ||
        snprintf(path, STATE_PATH, "%s%s/smview/%s", is_chosen ? chosen : home,
                 is_chosen ? "" : "/.local/state", name) >= STATE_PATH)
        return false;
    for (char *slash = path; make && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    return true;
}
