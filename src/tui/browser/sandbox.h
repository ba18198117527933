/* Playing with a copy of one map. The file that it came from is never written. */
#ifndef SMVIEW_TUI_BROWSER_SANDBOX_H
#define SMVIEW_TUI_BROWSER_SANDBOX_H

#include "tui/browser/browser.h"

/* A sandbox on the function that `origin` has selected; no screen after telling it why not. */
screen sandbox_open(browser *origin);

#endif
