/* Decoding the selected function one read at a time. */
#ifndef SMVIEW_TUI_BROWSER_STEPPER_H
#define SMVIEW_TUI_BROWSER_STEPPER_H

#include "tui/browser/browser.h"

/* Enters the mode, or tells the browser why not. */
void stepper_start(browser *b);

#endif
